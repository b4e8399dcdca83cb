#include "solver/bound.h"

int bound_by_lines(struct position position)
{
    int size = position.size;
    int best = STEPS_UNREACHABLE;
    for (int i = 0; i < board_line_count(size); i++) {
        cell_set line = board_line(size, i);
        int movers = cells_count(position.mover & line);
        int waiters = cells_count(position.waiter & line);
        bool full = movers + waiters == size;

        /* The mover has the odd steps, and loses its first if no cell is free to enter. */
        int by_mover = 2 * (size - movers) + (full ? 1 : -1);
        int by_waiter = 2 * (size - waiters);
        if (by_mover < best) {
            best = by_mover;
        }
        if (by_waiter < best) {
            best = by_waiter;
        }
    }
    return best;
}
