/* Numbers the boards from 0 to CLASSIC_BOARDS - 1 in alphabetical order: B, then O, then W. Puzzle
 * seeds depend on that order, so it may never change.
 *
 * Read as digits 0, 1 and 2, the letters make each half of a board a number in base 3. A board's
 * number is that of the first board with its top half, plus the place of its bottom half among
 * those that hold the same stones. */
#ifndef FOURLINE_SEARCH_NUMBERING_H
#define FOURLINE_SEARCH_NUMBERING_H

#include "lib/rules/board.h"

enum {
    HALF_CELLS = CLASSIC_CELLS / 2,
    HALF_MASKS = 1 << HALF_CELLS,
    HALF_CODES = 6561,      /* 3^8 */
    HALVES_ALIKE_MAX = 560, /* three black, three white and two blank */
};

/* A 4x4 board, or half of one, as lists of them store it. */
struct packed_board {
    uint16_t black;
    uint16_t white;
};

static inline struct board board_unpack(struct packed_board packed)
{
    return (struct board){packed.black, packed.white, CLASSIC_SIZE};
}

/* The bottom halves that hold the same stones, in order. */
struct bottoms {
    uint16_t count;
    struct packed_board halves[HALVES_ALIKE_MAX];
};

struct numbering {
    uint16_t weights[HALF_MASKS]; /* the sum of a half's place values over a set of cells */
    uint32_t first_with_top[HALF_CODES];
    uint16_t place_of_bottom[HALF_CODES];
    struct packed_board tops[HALF_CODES];
    struct bottoms bottoms[CLASSIC_STONES + 1][BOARD_BLANKS + 1]; /* by black stones and blanks */
};

/* The struct must start as all zeros. */
void numbering_init(struct numbering *numbering);

static inline unsigned numbering_half_code(const struct numbering *numbering, unsigned black,
                                           unsigned white)
{
    const unsigned all_blank = HALF_CODES / 2;
    return all_blank - numbering->weights[black] + numbering->weights[white];
}

static inline uint32_t numbering_number(const struct numbering *numbering, unsigned black,
                                        unsigned white)
{
    unsigned top = numbering_half_code(numbering, black % HALF_MASKS, white % HALF_MASKS);
    unsigned bottom = numbering_half_code(numbering, black / HALF_MASKS, white / HALF_MASKS);
    return numbering->first_with_top[top] + numbering->place_of_bottom[bottom];
}

/* O sorts between B and W, so exchanging the colours reverses the order. */
static inline uint32_t numbering_exchange_colors(uint32_t number)
{
    return CLASSIC_BOARDS - 1 - number;
}

struct packed_board numbering_board(const struct numbering *numbering, uint32_t number);

/* Writes every board, in order. */
void numbering_list(const struct numbering *numbering, struct packed_board boards[CLASSIC_BOARDS]);

#endif
