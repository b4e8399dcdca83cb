/* Works out every 4x4 position's distance from a win, by one breadth-first pass backwards from the
 * won boards. */
#ifndef FOURLINE_SEARCH_RETROGRADE_H
#define FOURLINE_SEARCH_RETROGRADE_H

#include "lib/search/numbering.h"

/* The parts of an entry. */
enum {
    ENTRY_DISTANCE = 0x0F,
    ENTRY_NO_WIN = 0x0F,  /* as a distance; no real one is above 8 */
    ENTRY_SEVERAL = 0x10, /* more than one shortest solution */
};

/* Fills in an entry for each board, by its number, with Black to move. False when memory runs
 * out. */
bool retrograde_run(const struct numbering *numbering, uint8_t entries[CLASSIC_BOARDS]);

#endif
