#include "lib/search/bound.h"

int bound_by_lines(const struct position *position)
{
    int best = STEPS_UNREACHABLE;
    for (int i = 0; i < CLASSIC_LINES; i++) {
        cell_set line = board_line(CLASSIC_SIZE, i);
        int movers = cells_count(position->mover & line);
        int waiters = cells_count(position->waiter & line);
        bool full = movers + waiters == CLASSIC_SIZE;

        /* The mover has the odd steps, and loses its first if no cell is free to enter. */
        int by_mover = 2 * (CLASSIC_SIZE - movers) + (full ? 1 : -1);
        int by_waiter = 2 * (CLASSIC_SIZE - waiters);
        if (by_mover < best) {
            best = by_mover;
        }
        if (by_waiter < best) {
            best = by_waiter;
        }
    }
    return best;
}
