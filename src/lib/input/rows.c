#include "lib/input/rows.h"

#include <assert.h>

/* What stands between two rows is summed up as a number, so that gaps can be compared. Within a
 * line every separator counts. Between lines only closing brackets and empty lines do, which are
 * summed in the upper half, since spaces at the end of a line are invisible. */
typedef uint64_t gap;
_Static_assert((gap)IS_CLOSE << 12 > UINT32_MAX && IS_BREAK > IS_CLOSE, "the halves overlap");
#define GAP_OF(class)                                                                              \
    (((class) & IS_SEPARATOR) / IS_SPACE + ((gap)((class) & (IS_CLOSE | IS_BREAK)) << 12))

/* Moves past characters of these classes, and returns the next. */
static inline struct character skip_gap(struct rows *rows, const char **next, uint32_t classes,
                                        gap *sum)
{
    struct character it;
    while (((it = character_at(rows->source, *next)).class & classes) != 0) {
        *sum += GAP_OF(it.class);
        if ((it.class & (IS_OPEN | IS_CLOSE)) != 0) {
            rows->lists_opened += (it.class & IS_OPEN) != 0 ? 1 : -1;
        }
        *next = it.end + (it.code == '\r' && source_peek(rows->source, it.end) == '\n');
    }
    return it;
}

/* Reads a row from its first character: cells that stand all together or each apart. Returns their
 * end, or NULL. `stones` gets the black ones in its low byte, and the white ones in the next. */
static inline const char *read_row(struct source *source, struct character it, int size,
                                   uint32_t *stones)
{
    int gaps = 0;
    *stones = it.class;
#pragma GCC unroll 4
    for (int column = 1; column < size; column++) {
        if ((it.class & IS_CELL) == 0) {
            return NULL;
        }
        const char *next = it.end;
        it = (struct character){byte_classes[(unsigned char)*next], 0, next + 1};
        if (__builtin_expect((it.class & IS_CELL) == 0, 0)) {
            it = character_at(source, next);
            gaps += (it.class & IS_CELL) == 0;
            while ((it.class & (IS_SPACE | IS_BAR | IS_QUOTE)) != 0) {
                it = character_at(source, it.end);
            }
        }
        *stones |= it.class << column;
    }
    return (it.class & IS_CELL) != 0 && (gaps == 0 || gaps == size - 1) ? it.end : NULL;
}

static inline bool ends_line(struct source *source, const char *next)
{
    return (character_at(source, skip_classes(source, next, IS_SEPARATOR)).class & IS_END) != 0;
}

/* Moves from a line's first mark past any ruled lines, and past the row's number. */
static const char *skip_grid(struct rows *rows, const char *next, gap *sum)
{
    struct source *source = rows->source;
    for (const char *end; next != rows->first && (character_at(source, next).class & IS_RULE) &&
                          (end = skip_ruled_line(source, next)) != NULL;) {
        /* Markdown has its rule under the first row, where it is no gap. */
        *sum -= memchr(next, '|', (size_t)(end - next)) != NULL ? GAP_OF(IS_BREAK) : 0;
        next = end;
        skip_gap(rows, &next, IS_SEPARATOR | IS_BREAK, sum);
    }
    const char *row = skip_row_number(source, next);
    /* A 0 is a blank, unless it would be one cell too many. */
    if (row != NULL && (character_at(source, next).class & IS_CELL) != 0) {
        struct character first = character_at(source, skip_classes(source, row, IS_SEPARATOR));
        const char *end = read_row(source, first, rows->board.size, &(uint32_t){0});
        row = end != NULL && ends_line(source, end) ? row : NULL;
    }
    if (row != NULL) {
        rows->numbers++;
        skip_gap(rows, &row, IS_SEPARATOR, sum);
    }
    return row != NULL ? row : next;
}

/* Reads a row at a time, each with the gap before it. */
static inline __attribute__((always_inline)) bool read_rows(struct rows *rows, const char *next,
                                                            int size)
{
    gap gaps[BOARD_SIZE_MAX];
    struct board board = {.size = size};
    assert(size >= BOARD_SIZE_MIN);
#pragma GCC unroll 4
    for (int row = 0; row < size; row++) {
        gap sum = 0;
        struct character it = skip_gap(rows, &next, IS_SEPARATOR | (row > 0 ? IS_BREAK : 0), &sum);
        bool starts_line = row == 0 || sum >= GAP_OF(IS_BREAK);
        rows->first = row == 0 ? next : rows->first;
        gaps[row] = sum - (row > 0 && starts_line ? GAP_OF(IS_BREAK) : 0);
        rows->lines += starts_line;
        if (__builtin_expect((it.class & (IS_DIGIT | IS_RULE)) != 0 && starts_line, 0)) {
            it = character_at(rows->source, skip_grid(rows, next, &gaps[row]));
        }
        uint32_t stones = 0;
        next = read_row(rows->source, it, size, &stones);
        /* Dots, zeros or underscores alone are no first row, but a title or a ruled line. */
        if (next == NULL || (row == 0 && (uint16_t)stones == 0 && (it.code | 0x20) != 'o')) {
            return false;
        }
        board.black |= (cell_set)(uint8_t)stones << row * size;
        board.white |= (cell_set)(uint8_t)(stones / IS_WHITE) << row * size;
    }
    /* The odd gap is the first if the next two agree, and else the first that differs from it. */
    gap least = rows->lines > 1 ? UINT32_MAX : 1; /* of a difference that counts */
    int even = 2;
    while (even < size && (gaps[even] ^ gaps[1]) < least) {
        even++;
    }
    rows->even_rows = even == 2 && (gaps[2] ^ gaps[3]) < least ? 1 : even;
    rows->board = board;
    rows->end = next;
    rows->ends_line = ends_line(rows->source, next);
    /* Only a board of one line may have more on that line, and then only another board. */
    return (rows->numbers == 0 || rows->numbers == size) &&
           (rows->ends_line || (rows->lines == 1 && is_board_sized(rows->source, next, NULL)));
}

bool rows_read(struct rows *rows, struct source *source, const char *start, int size)
{
    *rows = (struct rows){source, .board.size = size};
    /* Only at the classic size is reading slower than solving, and a constant halves its cost. */
    return size == CLASSIC_SIZE ? read_rows(rows, start, CLASSIC_SIZE)
                                : read_rows(rows, start, size);
}

/* The stones are split evenly. At an odd size, the colour that has more gets the odd one. */
static inline struct stone_counts right_counts(struct board board)
{
    int stones = board.size * board.size - BOARD_BLANKS;
    int black = (stones + (cells_count(board.black) >= cells_count(board.white))) / 2;
    return (struct stone_counts){black, stones - black, BOARD_BLANKS};
}

static inline bool has_right_counts(struct board board)
{
    struct stone_counts right = right_counts(board);
    return cells_count(board.black) == right.black && cells_count(board.white) == right.white;
}

static bool fail_count(struct source *source, const char *start, enum reason reason, int found)
{
    struct fact expected = fact_number("expected", source->reading.size);
    return source_fail(source, start, reason, FACTS(fact_number("found", found), expected));
}

bool rows_blame_size(struct source *source, const char *start)
{
    for (int size = BOARD_SIZE_MIN; size <= BOARD_SIZE_MAX; size++) {
        struct rows rows;
        if (size != source->reading.size && rows_read(&rows, source, start, size) &&
            rows.ends_line && (rows.lines == size || rows.lines == 1) &&
            has_right_counts(rows.board)) {
            fail_count(source, start, REASON_OTHER_SIZE, size);
            problem_add_rows(source->problem, rows.board, size);
            return true;
        }
    }
    return false;
}

/* Moves to the next line that is not empty, if there is one. */
static enum line_kind read_next_line(struct line *line, struct source *source)
{
    enum line_kind kind = LINE_EMPTY;
    while (kind == LINE_EMPTY && *line->end != '\0') {
        kind = line_read(line, source, skip_line_end(source, line->end));
    }
    return kind;
}

bool rows_check(const struct rows *rows, const char *start)
{
    struct source *source = rows->source;
    struct board board = rows->board;
    /* A board that has lost a row would take the first of the next, from beyond a wider gap. */
    if (rows->even_rows < board.size) {
        struct line line = {.end = skip_classes(NULL, rows->end, IS_SEPARATOR)};
        if (!rows->ends_line || (rows->lines > 1 && read_next_line(&line, source) == LINE_ROWS)) {
            fail_count(source, start, REASON_ROW_COUNT, rows->even_rows);
            return problem_add_rows(source->problem, board, rows->even_rows);
        }
    }
    if (has_right_counts(board)) {
        return true;
    }
    struct stone_counts found = {cells_count(board.black), cells_count(board.white),
                                 cells_count(board_blanks(board))};
    source_fail(source, start, REASON_STONE_COUNT,
                FACTS(fact_stones("found", found), fact_stones("expected", right_counts(board))));
    return problem_add_rows(source->problem, board, board.size);
}

enum { SHOWN_MAX = 2 * BOARD_SIZE_MAX }; /* rows and cells past it are not shown */

/* Splits a line into rows where its author would: at its brackets if its words are single cells,
 * and else at its words. But words among a few cells belong to their row. */
static int find_row_end(const struct line *line, int start, int length, int size)
{
    if (line->cells < length && line->cells + 1 < 2L * size && length != size * size) {
        return length;
    }
    uint32_t row_ends = line->words == line->length ? IS_OPEN | IS_CLOSE : IS_SEPARATOR;
    int end = start + 1;
    while (end < length && (line->marks[end] & row_ends) == 0 && 2 * (end - start) <= 3 * size) {
        end++;
    }
    return 2 * (end - start) > 3 * size ? start + size : end; /* so long a piece has several rows */
}

/* `codes` are the row's marks, and `letters` has a ? for each that is no cell. */
static bool check_row(struct source *source, const char *line, int row, const int32_t *codes,
                      const char *letters, int length)
{
    int size = source->reading.size;
    int column = (int)strcspn(letters, "?");
    struct fact index = fact_number("row", row);
    if (letters[column] == '?') {
        struct facts cell =
            FACTS(index, fact_number("col", column), fact_character("found", codes[column]));
        return row < size ? source_fail(source, line, REASON_BAD_CELL, cell)
                          : source_fail(source, line, REASON_EXTRA_TEXT, NO_FACTS);
    }
    struct facts counts = FACTS(index, fact_number("found", length), fact_number("expected", size));
    return length == size || row >= size || source_fail(source, line, REASON_ROW_LENGTH, counts);
}

bool rows_explain(struct source *source, struct line *line)
{
    const char *first = line->start;
    const char *rows[SHOWN_MAX];
    char letters[SHOWN_MAX][SHOWN_MAX + 1] = {{0}};
    int size = source->reading.size;
    int count = 0;
    bool is_valid = true;
    for (bool is_row = true; is_row;) {
        int length = line->length < LINE_MARKS_KEPT ? (int)line->length : LINE_MARKS_KEPT;
        for (int start = 0, end = 0; end < length && count < SHOWN_MAX; start = end, count++) {
            end = find_row_end(line, start, length, size);
            for (int i = start; i < end && i - start < SHOWN_MAX; i++) {
                int letter = line->marks[i] & IS_BLACK   ? 'B'
                             : line->marks[i] & IS_WHITE ? 'W'
                                                         : 'O';
                letters[count][i - start] = (char)(line->marks[i] & IS_CELL ? letter : '?');
            }
            rows[count] = letters[count];
            is_valid = is_valid && check_row(source, line->start, count, line->codes + start,
                                             rows[count], end - start);
        }
        /* A title, or a whole board, ends a board that is too short. */
        enum line_kind kind = count < size ? read_next_line(line, source) : LINE_EMPTY;
        is_row = kind == LINE_ROWS ? line->length < (long)size * size
                                   : kind != LINE_EMPTY && line->length == size;
    }
    /* What is left to be wrong with the right count of rows is that only some have a number. */
    if (is_valid && count == size) {
        source_fail(source, first, REASON_ROW_NUMBERS, NO_FACTS);
    } else if (is_valid) {
        fail_count(source, first, REASON_ROW_COUNT, count);
    }
    /* A whole board among other fields is what a table has in a row, unless it is in a list. */
    bool is_table = (line->classes & IS_FIELD) != 0 && (line->marks[0] & IS_OPEN) == 0 &&
                    line->start == first && line->cells >= (long)size * size &&
                    line->cells < line->length && source->problem->reason != REASON_ROW_LENGTH;
    problem_add_facts(source->problem,
                      FACTS(fact_if(is_table, fact_term("hint", TERM_TABLE_HEADER)),
                            fact_list("rows", rows, count)));
    return false;
}
