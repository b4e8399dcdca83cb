/* A smaller game, for a line that one blank must fill alone. The other blank can then only use up
 * steps, so it is left out, and a move of the colour whose turn it is not takes two steps. Only a
 * region round the gaps is kept: a cell outside it holds whichever colour is wanted. Every real
 * solution is one of this game too, and the game has far fewer positions. */
#ifndef FOURLINE_SEARCH_ONE_BLANK_H
#define FOURLINE_SEARCH_ONE_BLANK_H

#include "lib/rules/move.h"

enum { ONE_BLANK_TABLE_BITS = 10 };

/* What is known of a position of the game. Any step can be wasted, so more are never worse. */
struct one_blank_entry {
    cell_set stones;
    uint32_t key; /* the region and the blank; 0 in a free slot */
    uint8_t too_few_steps;
    uint8_t enough_steps;
};

/* Serves one size of board. Begin by clearing `nodes` and `has_table`. */
struct one_blank_game {
    unsigned nodes; /* visited since the caller last cleared it */
    bool has_table; /* the table is cleared at its first use, which most searches never make */
    struct one_blank_entry table[1 << ONE_BLANK_TABLE_BITS];
};

/* False only if one blank cannot fill the line in the steps, while the other stays out of the
 * region. That is the line from its first gap to its last, and the cells beside those. */
bool one_blank_can_fill(struct one_blank_game *game, const struct position *position, int steps,
                        int line, unsigned gaps);

#endif
