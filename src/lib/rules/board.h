/* The board, and what makes it won. A set of cells is a mask with bit `row * size + col` for each:
 *
 *      0  1  2  3         0  1  2  3  4
 *      4  5  6  7         5  6  7  8  9
 *      8  9 10 11        10 11 12 13 14
 *     12 13 14 15        15 16 17 18 19
 *                        20 21 22 23 24
 *
 * Rising bit order is therefore reading order. */
#ifndef FOURLINE_RULES_BOARD_H
#define FOURLINE_RULES_BOARD_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    BOARD_SIZE_MIN = 4,
    BOARD_SIZE_MAX = 8,
    BOARD_CELLS_MAX = BOARD_SIZE_MAX * BOARD_SIZE_MAX,
    BOARD_LINES_MAX = 2 * BOARD_SIZE_MAX + 2,
    BOARD_BLANKS = 2,
};

/* The original puzzle, which is the default and is small enough to list. */
enum {
    CLASSIC_SIZE = 4,
    CLASSIC_CELLS = 16,
    CLASSIC_STONES = 7, /* of each colour */
    CLASSIC_LINES = 10,
    CLASSIC_BOARDS = 411840, /* 16! / (7! 7! 2!) */
    CLASSIC_STEPS_MAX = 7,   /* of the hardest boards, when either colour may start */
};

typedef uint64_t cell_set;

_Static_assert(BOARD_CELLS_MAX <= sizeof(cell_set) * CHAR_BIT, "every cell needs a bit");

enum color { COLOR_BLACK, COLOR_WHITE };

struct board {
    cell_set black;
    cell_set white;
    int size;
};

/* The masks that follow from a size. */
struct shape {
    cell_set all;
    cell_set first_row;
    cell_set first_column;
    cell_set last_column;
    cell_set falling_diagonal;
    cell_set rising_diagonal;
};

/* Indexed by size. */
extern const struct shape board_shapes[BOARD_SIZE_MAX + 1];

static inline enum color color_other(enum color color)
{
    return color == COLOR_BLACK ? COLOR_WHITE : COLOR_BLACK;
}

static inline char color_letter(enum color color)
{
    return color == COLOR_BLACK ? 'B' : 'W';
}

static inline cell_set cell_mask(int cell)
{
    return (cell_set)1 << cell;
}

/* These two take a set that is not empty. */
static inline int cells_first(cell_set cells)
{
    return __builtin_ctzll(cells);
}

static inline int cells_last(cell_set cells)
{
    return BOARD_CELLS_MAX - 1 - __builtin_clzll(cells);
}

/* Counts by adding bits in pairs, nibbles and bytes: a portable build may not use popcnt. */
static inline int cells_count(cell_set cells)
{
    cells -= (cells >> 1) & UINT64_C(0x5555555555555555);
    cells = (cells & UINT64_C(0x3333333333333333)) + ((cells >> 2) & UINT64_C(0x3333333333333333));
    cells = (cells + (cells >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (int)(cells * UINT64_C(0x0101010101010101) >> 56);
}

/* A hash of so many bits, from 1 to 32, for the searches' tables. Every bit of both sets reaches
 * it. */
static inline uint32_t cells_hash(cell_set first, cell_set second, int bits)
{
    uint64_t mixed = first * UINT64_C(0x9E3779B97F4A7C15) + second;
    return (uint32_t)((mixed ^ mixed >> 32) * UINT64_C(0xBF58476D1CE4E5B9) >> (64 - bits));
}

/* Every cell that shares an edge with one of these. */
static inline cell_set cells_adjacent(cell_set cells, int size)
{
    const struct shape *shape = &board_shapes[size];
    cell_set left = (cells & ~shape->first_column) >> 1;
    cell_set right = (cells & ~shape->last_column) << 1;
    return (left | right | cells >> size | cells << size) & shape->all;
}

static inline bool cells_hold_line(cell_set cells, int size)
{
    const struct shape *shape = &board_shapes[size];
    cell_set rows = cells & shape->first_column;
    cell_set columns = cells;
    for (int step = 1; step < size; step++) {
        rows &= cells >> step;
        columns &= cells >> step * size;
    }
    cell_set falling = (cells & shape->falling_diagonal) == shape->falling_diagonal;
    cell_set rising = (cells & shape->rising_diagonal) == shape->rising_diagonal;
    return (rows | columns | falling | rising) != 0;
}

static inline int board_line_count(int size)
{
    return 2 * size + 2;
}

/* Rows from the top, columns from the left, the falling diagonal, the rising diagonal. */
static inline cell_set board_line(int size, int index)
{
    const struct shape *shape = &board_shapes[size];
    if (index < size) {
        return shape->first_row << index * size;
    }
    if (index < 2 * size) {
        return shape->first_column << (index - size);
    }
    return index == 2 * size ? shape->falling_diagonal : shape->rising_diagonal;
}

static inline cell_set board_stones(struct board board, enum color color)
{
    return color == COLOR_BLACK ? board.black : board.white;
}

static inline cell_set board_blanks(struct board board)
{
    return board_shapes[board.size].all & ~(board.black | board.white);
}

static inline bool boards_equal(struct board one, struct board other)
{
    return one.black == other.black && one.white == other.white;
}

static inline bool board_is_won(struct board board)
{
    return cells_hold_line(board.black, board.size) || cells_hold_line(board.white, board.size);
}

/* B, W or O. */
static inline char board_letter(struct board board, int cell)
{
    return "OBW"[(board.black >> cell & 1) + 2 * (board.white >> cell & 1)];
}

/* Writes the letters of four cells at once, each in a byte of one word. No byte carries into the
 * next, so the machine's byte order does not matter. */
static inline void board_four_letters(struct board board, int cell, char *letters)
{
    static const union {
        unsigned char bytes[4];
        uint32_t word;
    } bits_of[16] = {
        {{0, 0, 0, 0}}, {{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{1, 1, 0, 0}},
        {{0, 0, 1, 0}}, {{1, 0, 1, 0}}, {{0, 1, 1, 0}}, {{1, 1, 1, 0}},
        {{0, 0, 0, 1}}, {{1, 0, 0, 1}}, {{0, 1, 0, 1}}, {{1, 1, 0, 1}},
        {{0, 0, 1, 1}}, {{1, 0, 1, 1}}, {{0, 1, 1, 1}}, {{1, 1, 1, 1}},
    };
    uint32_t word = bits_of[15].word * 'O' - bits_of[board.black >> cell & 15].word * ('O' - 'B') +
                    bits_of[board.white >> cell & 15].word * ('W' - 'O');
    memcpy(letters, &word, sizeof word);
}

/* These two write a letter for each cell in reading order, with no terminator. */
static inline void board_row_letters(struct board board, int row, char *letters)
{
    board_four_letters(board, row * board.size, letters);
    int last_four = board.size - 4;
    if (last_four > 0) {
        board_four_letters(board, row * board.size + last_four, letters + last_four);
    }
}

void board_letters(struct board board, char *letters);

#endif
