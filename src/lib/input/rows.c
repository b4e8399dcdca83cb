#include "lib/input/rows.h"

#include <assert.h>

/* What stands between two rows is summed up as a number, so that gaps can be compared. Within a
 * line every separator counts. Between lines only closing brackets and empty lines do, which are
 * summed in the upper half, since spaces at the end of a line are invisible. */
typedef uint64_t gap;
#define GAP_OF(class)                                                                              \
    (((class) & IS_SEPARATOR) / IS_SPACE + ((gap)((class) & (IS_CLOSE | IS_BREAK)) << 12))

/* Moves past characters of these classes, and returns the next. */
static inline struct character skip_gap(const char **next, uint32_t classes, gap *sum,
                                        struct rows *rows)
{
    struct character it = character_at(*next);
    for (; (it.class & classes) != 0; it = character_at(*next)) {
        *sum += GAP_OF(it.class);
        if ((it.class & (IS_OPEN | IS_CLOSE)) != 0) {
            rows->lists_opened += (it.class & IS_OPEN) != 0 ? 1 : -1;
        }
        *next = it.end + (it.code == '\r' && *it.end == '\n');
    }
    return it;
}

/* Reads a row from its first character: cells that stand all together or each apart. Returns their
 * end, or NULL. `stones` gets the black ones in its low byte, and the white ones in the next. */
static inline const char *read_row(struct character it, int size, uint32_t *stones)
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
            it = character_at(next);
            gaps += (it.class & IS_CELL) == 0;
            while ((it.class & (IS_SPACE | IS_BAR | IS_QUOTE)) != 0) {
                it = character_at(it.end);
            }
        }
        *stones |= it.class << column;
    }
    return (it.class & IS_CELL) != 0 && (gaps == 0 || gaps == size - 1) ? it.end : NULL;
}

const char *skip_row_number(const char *place)
{
    const char *end = skip_classes(place, IS_DIGIT);
    end += *end == '.';
    return end != place && *place != '.' && (character_at(end).class & IS_SEPARATOR) != 0 ? end
                                                                                          : NULL;
}

const char *skip_ruled_line(const char *next)
{
    int marks = 0;
    struct character it = character_at(next);
    for (; (it.class & (IS_RULE | IS_SEPARATOR)) != 0 && it.code != '/';
         it = character_at(next = it.end)) {
        marks += (it.class & IS_RULE) != 0;
    }
    return marks >= RULE_LENGTH_MIN && (it.class & IS_END) != 0 ? next : NULL;
}

/* Moves from a line's first mark past any ruled lines, and past the row's number. */
static const char *skip_grid(const char *next, gap *sum, struct rows *rows)
{
    for (const char *end; next != rows->first && (character_at(next).class & IS_RULE) != 0 &&
                          (end = skip_ruled_line(next)) != NULL;) {
        /* Markdown has its rule under the first row, where it is no gap. */
        *sum -= memchr(next, '|', (size_t)(end - next)) != NULL ? GAP_OF(IS_BREAK) : 0;
        next = end;
        skip_gap(&next, IS_SEPARATOR | IS_BREAK, sum, rows);
    }
    const char *row = skip_row_number(next);
    /* A 0 is a blank, unless it would be one cell too many. */
    if (row != NULL && (character_at(next).class & IS_CELL) != 0) {
        const char *end = read_row(character_at(skip_classes(row, IS_SEPARATOR)), rows->board.size,
                                   &(uint32_t){0});
        row = end != NULL && character_at(skip_classes(end, IS_SEPARATOR)).class & IS_END ? row
                                                                                          : NULL;
    }
    if (row != NULL) {
        rows->numbers++;
        next = row;
        skip_gap(&next, IS_SEPARATOR, sum, rows);
    }
    return next;
}

/* Reads a row at a time, each with the gap before it. */
static inline __attribute__((always_inline)) bool read_rows(struct rows *rows, const char *next,
                                                            int size)
{
    gap gaps[BOARD_SIZE_MAX];
    struct board board = {.size = size};
    int lines = 0;
    assert(size >= BOARD_SIZE_MIN);
    rows->board.size = size;
    rows->numbers = rows->lists_opened = 0;
#pragma GCC unroll 4
    for (int row = 0; row < size; row++) {
        gap sum = 0;
        struct character it =
            skip_gap(&next, row > 0 ? IS_SEPARATOR | IS_BREAK : IS_SEPARATOR, &sum, rows);
        bool starts_line = row == 0 || sum >= GAP_OF(IS_BREAK);
        rows->first = row == 0 ? next : rows->first;
        gaps[row] = sum - (row > 0 && starts_line ? GAP_OF(IS_BREAK) : 0);
        lines += starts_line;
        if (__builtin_expect((it.class & (IS_DIGIT | IS_RULE)) != 0 && starts_line, 0)) {
            next = skip_grid(next, &gaps[row], rows);
            it = character_at(next);
        }
        uint32_t stones = 0;
        rows->stop = next;
        next = read_row(it, size, &stones);
        /* Dots, zeros or underscores alone are no first row, but a title or a ruled line. */
        if (next == NULL || (row == 0 && (uint16_t)stones == 0 && (it.code | 0x20) != 'o')) {
            return false;
        }
        board.black |= (cell_set)(uint8_t)stones << row * size;
        board.white |= (cell_set)(uint8_t)(stones / IS_WHITE) << row * size;
    }
    /* The odd gap is the first if the next two agree, and else the first that differs from it. */
    gap least = lines > 1 ? UINT32_MAX : 1;
    int even = 2;
    while (even < size && (gaps[even] ^ gaps[1]) < least) {
        even++;
    }
    rows->even_rows = even == 2 && (gaps[2] ^ gaps[3]) < least ? 1 : even;
    rows->board = board;
    rows->lines = lines;
    rows->end = next;
    rows->ends_line = (skip_gap(&next, IS_SEPARATOR, gaps, rows).class & IS_END) != 0;
    rows->stop = next;
    /* Only a board of one line may have more on that line, and then only another board. */
    return (rows->numbers == 0 || rows->numbers == size) &&
           (rows->ends_line || (lines == 1 && is_board_sized(next, NULL, size)));
}

bool rows_read(struct rows *rows, const char *start, int size)
{
    /* Only at the classic size is reading slower than solving, and a constant halves its cost. */
    return size == CLASSIC_SIZE ? read_rows(rows, start, CLASSIC_SIZE)
                                : read_rows(rows, start, size);
}

bool rows_are_board(const char *text, int size, struct board *board)
{
    struct rows rows;
    bool is_all = rows_read(&rows, text, size) && *rows.stop == '\0' && rows.even_rows == size;
    if (is_all) {
        *board = rows.board;
    }
    return is_all && board_has_right_counts(*board);
}
