#include "lib/input/draft.h"

enum { DRAFT_SIZE_MAX = 2 * BOARD_SIZE_MAX }; /* rows and cells past it are not shown */

struct draft {
    int size; /* that it should have */
    int row_count;
    const char *place; /* of the line of the first fault, whose problem has been set; or NULL */
    char rows[DRAFT_SIZE_MAX][DRAFT_SIZE_MAX + 1]; /* B, W, O, or ? for another mark */
};

static bool show_rows(const struct draft *draft, struct problem *problem)
{
    const char *rows[DRAFT_SIZE_MAX];
    for (int row = 0; row < draft->row_count; row++) {
        rows[row] = draft->rows[row];
    }
    problem_add_facts(problem, FACTS(fact_list("rows", rows, draft->row_count)));
    return false;
}

bool fail_board(struct board board, int rows, enum reason reason, struct facts facts,
                struct problem *problem)
{
    struct draft draft = {.row_count = rows};
    for (int row = 0; row < rows; row++) {
        board_row_letters(board, row, draft.rows[row]);
    }
    problem_set(problem, reason, facts);
    return show_rows(&draft, problem);
}

bool fail_count(enum reason reason, struct board board, int rows, int found, int expected,
                struct problem *problem)
{
    struct facts facts = FACTS(fact_number("found", found), fact_number("expected", expected));
    return fail_board(board, rows, reason, facts, problem);
}

bool fail_text(const char *start, size_t length, enum reason reason, struct problem *problem)
{
    char text[TEXT_QUOTE_SIZE] = "";
    memcpy(text, start, length < sizeof text ? length : sizeof text - 1);
    struct facts facts = FACTS(fact_if(length > 0, fact_quote("found", text)));
    return fail_board(NO_BOARD, 0, reason, facts, problem);
}

static void fail_stone_count(struct board board, struct problem *problem)
{
    struct stone_counts found = {cells_count(board.black), cells_count(board.white),
                                 cells_count(board_blanks(board))};
    /* At an odd size either colour may have one more, so the nearer of the two is named. */
    int stones = board.size * board.size - BOARD_BLANKS;
    int black = found.black >= found.white ? (stones + 1) / 2 : stones / 2;
    struct stone_counts expected = {black, stones - black, BOARD_BLANKS};
    fail_board(board, board.size, REASON_STONE_COUNT,
               FACTS(fact_stones("found", found), fact_stones("expected", expected)), problem);
}

static void add_row(struct draft *draft, const struct line *line, size_t start, size_t end,
                    struct problem *problem)
{
    int row = draft->row_count++;
    for (size_t i = 0; i < end - start && i < DRAFT_SIZE_MAX; i++) {
        int32_t mark = line->marks[start + i];
        uint32_t class = class_of(mark);
        int letter = (class & IS_BLACK) != 0 ? 'B' : (class & IS_WHITE) != 0 ? 'W' : 'O';
        draft->rows[row][i] = (char)((class & IS_CELL) != 0 ? letter : '?');
        if ((class & IS_CELL) == 0 && draft->place == NULL) {
            struct facts facts = FACTS(fact_number("row", row), fact_number("col", (long long)i),
                                       fact_character("found", mark));
            problem_set(problem, row < draft->size ? REASON_BAD_CELL : REASON_EXTRA_TEXT,
                        row < draft->size ? facts : NO_FACTS);
            draft->place = line->start;
        }
    }
    if (draft->place == NULL && row < draft->size && end - start != (size_t)draft->size) {
        problem_set(problem, REASON_ROW_LENGTH,
                    FACTS(fact_number("row", row), fact_number("found", (long long)(end - start)),
                          fact_number("expected", draft->size)));
        draft->place = line->start;
    }
}

/* Splits a line into rows where its author would: at its brackets if its words are single cells or
 * whole rows, and else at its words. But words among a few cells belong to their row. */
static void add_line(struct draft *draft, const struct line *line, struct problem *problem)
{
    size_t size = (size_t)draft->size;
    size_t length = line->length < LINE_MARKS_KEPT ? line->length : LINE_MARKS_KEPT;
    bool is_one_row = line->cells < length && line->cells + 1 < 2 * size && length != size * size;
    bool is_even = !line->has_odd_word && (line->words == line->length || length % size == 0);
    uint32_t row_ends = is_one_row ? 0 : is_even ? IS_OPEN | IS_CLOSE : IS_SEPARATOR;
    for (size_t start = 0, end = 0; end < length && draft->row_count < DRAFT_SIZE_MAX;
         start = end) {
        for (end++; end < length && (line->gaps[end] & row_ends) == 0;) {
            end++;
        }
        /* A piece that is well over one row holds several. */
        end = !is_one_row && 2 * (end - start) > 3 * size ? start + size : end;
        add_row(draft, line, start, end, problem);
    }
    /* A whole board among other fields is what a table has in a row. */
    if (draft->row_count > 1 && (line->classes & IS_FIELD) != 0 && line->cells >= size * size &&
        line->cells < line->length && problem->reason != REASON_ROW_LENGTH) {
        problem_add_facts(problem, FACTS(fact_term("hint", TERM_TABLE_HEADER)));
    }
}

static const char *explain_lines(const char *start, int size, struct problem *problem)
{
    struct draft draft = {.size = size};
    struct line line;
    for (const char *next = start; *next != '\0' && draft.row_count < size;
         next = skip_line_end(line.end)) {
        line_read(&line, next, size);
        enum line_kind kind = line_kind(&line, (struct reading){size, true});
        /* A title, or a whole board, ends a board that is too short. */
        bool is_row = kind == LINE_ROWS ? line.length < (size_t)size * (size_t)size
                                        : line.length == (size_t)size;
        if (next == start || (is_row && kind != LINE_EMPTY)) {
            add_line(&draft, &line, problem);
        } else if (kind != LINE_EMPTY) {
            break;
        }
    }
    /* What is left to be wrong with the right count of rows is that only some have a number. */
    if (draft.place == NULL) {
        struct facts facts =
            FACTS(fact_number("found", draft.row_count), fact_number("expected", size));
        bool has_all = draft.row_count == size;
        problem_set(problem, has_all ? REASON_ROW_NUMBERS : REASON_ROW_COUNT,
                    has_all ? NO_FACTS : facts);
    }
    show_rows(&draft, problem);
    return draft.place != NULL ? draft.place : start;
}

bool draft_has_other_size(const char *start, int size, struct problem *problem)
{
    for (int other = BOARD_SIZE_MIN; other <= BOARD_SIZE_MAX; other++) {
        struct rows rows;
        if (other != size && rows_read(&rows, start, other) && board_has_right_counts(rows.board) &&
            (rows.lines == other || (rows.lines == 1 && rows.ends_line))) {
            return !fail_count(REASON_OTHER_SIZE, rows.board, other, other, size, problem);
        }
    }
    return false;
}

const char *draft_explain(const char *start, int size, bool is_short, struct problem *problem)
{
    struct rows rows;
    if (draft_has_other_size(start, size, problem)) {
        return start;
    }
    if (!rows_read(&rows, start, size)) {
        return explain_lines(start, size, problem);
    }
    if (is_short) {
        fail_count(REASON_ROW_COUNT, rows.board, rows.even_rows, rows.even_rows, size, problem);
    } else {
        fail_stone_count(rows.board, problem);
    }
    return start;
}
