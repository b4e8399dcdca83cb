#include "lib/rules/board.h"

#define ALL(size) (UINT64_MAX >> (BOARD_CELLS_MAX - (size) * (size)))

/* One cell for each row, `stride` bits apart, starting at bit 0. */
#define NTH(size, stride, n) ((cell_set)((n) < (size)) << (n) * (stride))
#define SPACED(size, stride)                                                                       \
    (NTH(size, stride, 0) | NTH(size, stride, 1) | NTH(size, stride, 2) | NTH(size, stride, 3) |   \
     NTH(size, stride, 4) | NTH(size, stride, 5) | NTH(size, stride, 6) | NTH(size, stride, 7))

#define SHAPE(size)                                                                                \
    [size] = {                                                                                     \
        .all = ALL(size),                                                                          \
        .first_row = SPACED(size, 1),                                                              \
        .first_column = SPACED(size, size),                                                        \
        .last_column = SPACED(size, size) << ((size)-1),                                           \
        .falling_diagonal = SPACED(size, (size) + 1),                                              \
        .rising_diagonal = SPACED(size, (size)-1) << ((size)-1),                                   \
    }

const struct shape board_shapes[BOARD_SIZE_MAX + 1] = {
    SHAPE(4), SHAPE(5), SHAPE(6), SHAPE(7), SHAPE(8),
};

void board_letters(struct board board, char *letters)
{
    for (int cell = 0; cell < board.size * board.size; cell++) {
        letters[cell] = board_letter(board, cell);
    }
}
