#include "solver/bound.h"

int bound_by_nothing(const struct table *table, struct position position)
{
    (void)table;
    (void)position;
    return 1;
}

int bound_by_lines(const struct table *table, struct position position)
{
    (void)table;
    int best = STEPS_UNREACHABLE;
    for (int i = 0; i < board_line_count(position.size); i++) {
        int movers = cells_count(position.mover & board_line(position.size, i));
        int waiters = cells_count(position.waiter & board_line(position.size, i));
        bool full = movers + waiters == position.size;

        /* The mover has the odd steps, and loses its first if no cell is free to enter. */
        int by_mover = 2 * (position.size - movers) + (full ? 1 : -1);
        int by_waiter = 2 * (position.size - waiters);
        if (by_mover < best) {
            best = by_mover;
        }
        if (by_waiter < best) {
            best = by_waiter;
        }
    }
    return best;
}

int bound_by_table(const struct table *table, struct position position)
{
    return table_distance(table, position);
}
