#include "lib/input/draft.h"

#include <string.h>

struct draft draft_of(struct board board)
{
    struct draft draft = {.size = board.size, .row_count = board.size};
    for (int row = 0; row < board.size; row++) {
        board_row_letters(board, row, draft.rows[row]);
    }
    return draft;
}

void draft_add_stones(struct draft *draft, struct board stones)
{
    stones.size = draft->size;
    board_row_letters(stones, 0, draft->rows[draft->row_count++]);
}

static void note_fault(struct draft *draft, enum reason fault, size_t line_number)
{
    draft->fault = fault;
    draft->row = draft->row_count;
    draft->line = line_number;
}

static void check_row(struct draft *draft, const struct text_line *line, size_t start, size_t end,
                      size_t line_number)
{
    bool extra = draft->row_count >= draft->size;
    for (size_t i = start; i < end && i < TEXT_LINE_KEPT; i++) {
        if (!mark_is_cell(line->marks[i])) {
            note_fault(draft, extra ? REASON_EXTRA_TEXT : REASON_BAD_CELL, line_number);
            draft->column = (int)(i - start);
            draft->stray = line->marks[i];
            return;
        }
    }
    if (!extra && end - start != (size_t)draft->size) {
        note_fault(draft, REASON_ROW_LENGTH, line_number);
        draft->found = end - start;
    }
}

void draft_add_row(struct draft *draft, const struct text_line *line, size_t start, size_t end,
                   size_t line_number)
{
    if (draft->fault == REASON_NONE) {
        check_row(draft, line, start, end, line_number);
    }
    for (size_t i = start; i < end && i < TEXT_LINE_KEPT; i++) {
        if (draft->row_count < DRAFT_ROWS_MAX && i - start < DRAFT_COLUMNS_MAX) {
            int32_t mark = line->marks[i];
            draft->rows[draft->row_count][i - start] = (char)(mark_is_cell(mark) ? mark : '?');
        }
    }
    draft->row_count++;
}

void draft_add_line(struct draft *draft, const struct text_line *line, size_t line_number)
{
    size_t ends[TEXT_LINE_KEPT];
    int count = text_line_split(line, draft->size, ends);
    for (int i = 0; i < count; i++) {
        draft_add_row(draft, line, i > 0 ? ends[i - 1] : 0, ends[i], line_number);
    }
}

void draft_fail_row_count(struct draft *draft)
{
    draft->fault = REASON_ROW_COUNT;
    draft->found = (size_t)draft->row_count;
}

/* The stones in the first rows, read as a board of the given size. */
static struct board draft_stones(const struct draft *draft, int size)
{
    struct board board = {.size = size};
    for (int cell = 0; cell < size * size; cell++) {
        char letter = draft->rows[cell / size][cell % size];
        board.black |= (cell_set)(letter == 'B') << cell;
        board.white |= (cell_set)(letter == 'W') << cell;
    }
    return board;
}

bool draft_finish(struct draft *draft, struct board *board)
{
    if (draft->fault != REASON_NONE) {
        return false;
    }
    *board = draft_stones(draft, draft->size);
    bool right_counts = board_has_right_counts(*board);
    /* With rows enough for two boards, the first is judged by itself. */
    if (!right_counts && (draft->row_count == draft->size || draft->row_count >= 2 * draft->size)) {
        draft->fault = REASON_STONE_COUNT;
    } else if (draft->row_count != draft->size) {
        draft_fail_row_count(draft);
    }
    return draft->fault == REASON_NONE;
}

void draft_try_other_size(struct draft *draft)
{
    int size = draft->row_count;
    if (size < BOARD_SIZE_MIN || size > BOARD_SIZE_MAX) {
        return;
    }
    for (int row = 0; row < size; row++) {
        if (strlen(draft->rows[row]) != (size_t)size || strchr(draft->rows[row], '?') != NULL) {
            return;
        }
    }
    if (board_has_right_counts(draft_stones(draft, size))) {
        draft->fault = REASON_OTHER_SIZE;
        draft->found = (size_t)size;
    }
}

static struct stone_counts counts_found(const struct draft *draft)
{
    struct board board = draft_stones(draft, draft->size);
    return (struct stone_counts){cells_count(board.black), cells_count(board.white),
                                 cells_count(board_blanks(board))};
}

/* At an odd size either colour may have one more, so the nearer of the two is the one to name. */
static struct stone_counts counts_expected(const struct draft *draft)
{
    struct stone_counts found = counts_found(draft);
    int stones = draft->size * draft->size - BOARD_BLANKS;
    int black = found.black >= found.white ? (stones + 1) / 2 : stones / 2;
    return (struct stone_counts){black, stones - black, BOARD_BLANKS};
}

enum { FAULT_FACTS_MAX = 3 };

static void list_facts(const struct draft *draft, struct fact facts[FAULT_FACTS_MAX])
{
    if (draft->fault == REASON_BAD_CELL) {
        facts[0] = fact_number("row", draft->row);
        facts[1] = fact_number("col", draft->column);
        facts[2] = fact_character("found", draft->stray);
    } else if (draft->fault == REASON_STONE_COUNT) {
        facts[0] = fact_stones("found", counts_found(draft));
        facts[1] = fact_stones("expected", counts_expected(draft));
    } else if (draft->fault == REASON_ROW_LENGTH || draft->fault == REASON_ROW_COUNT ||
               draft->fault == REASON_OTHER_SIZE) {
        facts[0] = fact_if(draft->fault == REASON_ROW_LENGTH, fact_number("row", draft->row));
        facts[1] = fact_number("found", (long long)draft->found);
        facts[2] = fact_number("expected", draft->size);
    } else {
        facts[0] = fact_if(draft->text[0] != '\0', fact_quote("found", draft->text));
    }
}

bool draft_describe(const struct draft *draft, struct problem *problem)
{
    if (draft->fault == REASON_NOT_UTF8) {
        return problem_set(problem, REASON_NOT_UTF8, NO_FACTS);
    }
    const char *rows[DRAFT_ROWS_MAX];
    int row_count = draft->row_count < DRAFT_ROWS_MAX ? draft->row_count : DRAFT_ROWS_MAX;
    for (int row = 0; row < row_count; row++) {
        rows[row] = draft->rows[row];
    }
    struct fact facts[] = {
        [FAULT_FACTS_MAX] = fact_if(draft->line > 0, fact_number("line", (long long)draft->line)),
        fact_list("rows", rows, row_count),
        fact_if(draft->lacks_header, fact_term("hint", TERM_TABLE_HEADER)),
    };
    list_facts(draft, facts);
    return problem_set(problem, draft->fault,
                       (struct facts){facts, sizeof facts / sizeof facts[0]});
}
