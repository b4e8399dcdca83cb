#include "lib/search/numbering.h"

static struct packed_board half_of(int code)
{
    struct packed_board half = {0, 0};
    for (int cell = HALF_CELLS - 1; cell >= 0; cell--, code /= 3) {
        half.black |= (uint16_t)((code % 3 == 0) << cell);
        half.white |= (uint16_t)((code % 3 == 2) << cell);
    }
    return half;
}

static bool fits_on_a_board(struct packed_board half)
{
    int black = cells_count(half.black);
    int white = cells_count(half.white);
    return black <= CLASSIC_STONES && white <= CLASSIC_STONES &&
           HALF_CELLS - black - white <= BOARD_BLANKS;
}

static int blanks_in(struct packed_board half)
{
    return HALF_CELLS - cells_count(half.black | half.white);
}

/* The bottom halves that complete a top half. */
static const struct bottoms *bottoms_under(const struct numbering *numbering,
                                           struct packed_board top)
{
    static const struct bottoms none = {0};
    if (!fits_on_a_board(top)) {
        return &none;
    }
    return &numbering
                ->bottoms[CLASSIC_STONES - cells_count(top.black)][BOARD_BLANKS - blanks_in(top)];
}

void numbering_init(struct numbering *numbering)
{
    for (int mask = 0; mask < HALF_MASKS; mask++) {
        for (int cell = 0; cell < HALF_CELLS; cell++) {
            numbering->weights[mask] =
                (uint16_t)(3 * numbering->weights[mask] + (mask >> cell & 1));
        }
    }
    for (int code = 0; code < HALF_CODES; code++) {
        struct packed_board half = half_of(code);
        numbering->tops[code] = half;
        if (fits_on_a_board(half)) {
            struct bottoms *alike = &numbering->bottoms[cells_count(half.black)][blanks_in(half)];
            numbering->place_of_bottom[code] = alike->count;
            alike->halves[alike->count++] = half;
        }
    }
    uint32_t boards = 0;
    for (int code = 0; code < HALF_CODES; code++) {
        numbering->first_with_top[code] = boards;
        boards += bottoms_under(numbering, numbering->tops[code])->count;
    }
}

static struct packed_board join(struct packed_board top, struct packed_board bottom)
{
    return (struct packed_board){
        .black = (uint16_t)(top.black | bottom.black << HALF_CELLS),
        .white = (uint16_t)(top.white | bottom.white << HALF_CELLS),
    };
}

struct packed_board numbering_board(const struct numbering *numbering, uint32_t number)
{
    /* Finds the last top half whose first board is not past this one. */
    int code = 0;
    for (int beyond = HALF_CODES; beyond - code > 1;) {
        int middle = (code + beyond) / 2;
        if (numbering->first_with_top[middle] <= number) {
            code = middle;
        } else {
            beyond = middle;
        }
    }
    struct packed_board top = numbering->tops[code];
    return join(top,
                bottoms_under(numbering, top)->halves[number - numbering->first_with_top[code]]);
}

void numbering_list(const struct numbering *numbering, struct packed_board boards[CLASSIC_BOARDS])
{
    for (int code = 0; code < HALF_CODES; code++) {
        const struct bottoms *bottoms = bottoms_under(numbering, numbering->tops[code]);
        for (int place = 0; place < bottoms->count; place++) {
            *boards++ = join(numbering->tops[code], bottoms->halves[place]);
        }
    }
}
