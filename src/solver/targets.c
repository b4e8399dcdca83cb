#include "solver/targets.h"

#include <stdlib.h>

struct blanks {
    int first;
    int second;
};

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int greatest(int a, int b)
{
    return a > b ? a : b;
}

void geometry_init(struct geometry *geometry, int size)
{
    geometry->size = size;
    for (int line = 0; line < board_line_count(size); line++) {
        geometry->lines[line] = board_line(size, line);
    }
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            geometry->rows[row * size + column] = (uint8_t)row;
            geometry->columns[row * size + column] = (uint8_t)column;
        }
    }
}

static int distance(const struct geometry *geometry, int from, int to)
{
    return abs(geometry->rows[from] - geometry->rows[to]) +
           abs(geometry->columns[from] - geometry->columns[to]);
}

static struct blanks blanks_of(struct position position)
{
    cell_set blanks = position_blanks(position);
    return (struct blanks){cells_first(blanks), cells_last(blanks)};
}

static void survey(const struct geometry *geometry, int line, cell_set stones,
                   struct target *target)
{
    cell_set cells = geometry->lines[line];
    cell_set outside = stones & ~cells;
    *target = (struct target){.watched = cells, .line = (uint8_t)line};
    for (cell_set gaps = cells & ~stones; gaps != 0; gaps &= gaps - 1) {
        struct gap gap = {.cell = (uint8_t)cells_first(gaps)};
        cell_set near = cell_mask(gap.cell);
        for (; (near & outside) == 0; gap.supply++) {
            near |= cells_adjacent(near, geometry->size);
        }
        target->watched |= near;
        target->own_steps += gap.supply;
        target->gaps[target->gap_count++] = gap;
    }
}

static int steps_needed(const struct geometry *geometry, const struct target *target,
                        struct blanks blanks)
{
    int count = target->gap_count;
    if (count == 0) {
        return 0;
    }
    int a[BOARD_SIZE_MAX];
    int b[BOARD_SIZE_MAX];
    int wait = STEPS_UNREACHABLE;
    for (int i = 0; i < count; i++) {
        a[i] = distance(geometry, blanks.first, target->gaps[i].cell);
        b[i] = distance(geometry, blanks.second, target->gaps[i].cell);
        wait = least(wait, least(a[i], b[i]) - target->gaps[i].supply + 1);
    }
    int by_supply = greatest(wait, 0) + 2 * target->own_steps - 1;
    int last = count - 1;
    int span = distance(geometry, target->gaps[0].cell, target->gaps[last].cell);
    bool diagonal = target->line >= 2 * geometry->size;
    int sign = diagonal ? 1 : -1;
    int tour = least(least(a[0], a[last]), least(b[0], b[last])) + sign;
    for (int i = 1; i < count; i++) {
        int ab = least(a[0], a[i - 1]) + least(b[i], b[last]);
        int ba = least(b[0], b[i - 1]) + least(a[i], a[last]);
        tour = least(tour, least(ab, ba) + 2 * sign -
                               distance(geometry, target->gaps[i - 1].cell, target->gaps[i].cell));
    }
    return greatest(by_supply, tour + span + (diagonal ? 0 : 2 * count));
}

/* The mover has the odd steps, and the waiter the even ones. */
static cell_set finisher_of(struct position position, int steps)
{
    return steps % 2 == 1 ? position.mover : position.waiter;
}

int targets_bound(const struct geometry *geometry, struct position position)
{
    struct blanks blanks = blanks_of(position);
    int best = STEPS_UNREACHABLE;
    for (int parity = 0; parity < 2; parity++) {
        cell_set stones = finisher_of(position, parity);
        for (int line = 0; line < board_line_count(geometry->size); line++) {
            if (2 * cells_count(geometry->lines[line] & ~stones) - 1 >= best) {
                continue;
            }
            struct target target;
            survey(geometry, line, stones, &target);
            int steps = steps_needed(geometry, &target, blanks);
            best = least(best, steps == 0 ? 0 : steps + (steps + parity) % 2);
        }
    }
    return best;
}

void targets_list(const struct geometry *geometry, struct position position, int steps,
                  struct targets *targets)
{
    struct blanks blanks = blanks_of(position);
    cell_set stones = finisher_of(position, steps);
    targets->count = 0;
    for (int line = 0; line < board_line_count(geometry->size); line++) {
        if (2 * cells_count(geometry->lines[line] & ~stones) - 1 > steps) {
            continue;
        }
        struct target *target = &targets->list[targets->count];
        survey(geometry, line, stones, target);
        targets->count += steps_needed(geometry, target, blanks) <= steps;
    }
}

void targets_narrow(const struct geometry *geometry, const struct targets *before, struct move move,
                    struct position position, int steps, struct targets *after)
{
    struct blanks blanks = blanks_of(position);
    bool finisher_moved = steps % 2 == 0;
    cell_set changed = finisher_moved ? cell_mask(move.from) | cell_mask(move.to) : 0;
    after->count = 0;
    for (int i = 0; i < before->count; i++) {
        struct target *target = &after->list[after->count];
        *target = before->list[i];
        if (target->watched & changed) {
            survey(geometry, target->line, position.waiter, target);
        }
        after->count += steps_needed(geometry, target, blanks) <= steps;
    }
}
