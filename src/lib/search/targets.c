#include "lib/search/targets.h"

struct blanks {
    int first;
    int second;
};

static struct blanks blanks_of(const struct position *position)
{
    cell_set blanks = position_blanks(*position);
    return (struct blanks){cells_first(blanks), cells_last(blanks)};
}

/* The mover has the odd steps, and the waiter the even ones. */
static cell_set finisher_of(const struct position *position, int steps)
{
    return steps % 2 == 1 ? position->mover : position->waiter;
}

static bool is_diagonal(const struct geometry *geometry, int line)
{
    return line >= 2 * geometry->size;
}

/* The set must not be empty, nor hold the cell. */
static inline int distance_to_nearest(const struct geometry *geometry, int cell, cell_set cells)
{
    /* It is nearly always 1, 2 or 3, and adding is quicker than branching on which. */
    int distance = 1;
    distance += (geometry->within[1][cell] & cells) == 0;
    distance += (geometry->within[2][cell] & cells) == 0;
    while ((geometry->within[distance][cell] & cells) == 0) {
        distance++;
    }
    return distance;
}

/* Describes a line that the finisher's stones do not fill yet. */
static inline void survey(const struct geometry *geometry, int line, cell_set stones,
                          struct target *target)
{
    cell_set gaps = geometry->lines[line] & ~stones;
    cell_set outside = stones & ~geometry->lines[line];
    cell_set zone = 0;
    cell_set watched = geometry->lines[line];
    int own_steps = 0;
    int gap_count = 0;
    for (cell_set rest = gaps; rest != 0; rest &= rest - 1) {
        int gap = cells_first(rest);
        int supply = distance_to_nearest(geometry, gap, outside);
        zone |= geometry->within[supply - 1][gap];
        watched |= geometry->within[supply][gap];
        own_steps += supply;
        gap_count++;
    }
    /* A blank goes from one end gap to the other. At a row or a column it also steps out once for
     * each gap, and back in between. On a diagonal the way along does that, all but the last. */
    int along = geometry->distances[cells_first(gaps)][cells_last(gaps)];
    int across = is_diagonal(geometry, line) ? 1 : 2 * gap_count - 1;
    *target = (struct target){
        .gaps = gaps,
        .zone = zone,
        .watched = watched,
        .line = (uint8_t)line,
        .own_steps = (uint8_t)own_steps,
        .tour = (uint8_t)(along + across),
    };
}

/* The finisher has every other step, and none of them is of use until a blank is in the zone. */
static inline bool can_supply(const struct geometry *geometry, const struct target *target,
                              struct blanks blanks, int steps)
{
    int spare = steps - (2 * target->own_steps - 1);
    if (spare < 0) {
        return false;
    }
    const cell_set *reach = geometry->within[least(spare, DISTANCE_MAX)];
    return ((reach[blanks.first] | reach[blanks.second]) & target->zone) != 0;
}

/* Every gap needs a visit from a blank, and each step moves one blank by one cell. */
static inline bool can_tour(const struct geometry *geometry, const struct target *target,
                            struct blanks blanks, int steps)
{
    const uint8_t *one = geometry->distances[blanks.first];
    const uint8_t *other = geometry->distances[blanks.second];
    int first = cells_first(target->gaps);
    int last = cells_last(target->gaps);
    int spare = steps - target->tour;
    if (least(least(one[first], one[last]), least(other[first], other[last])) <= spare) {
        return true;
    }

    /* The blanks may share the work: one takes the gaps up to `before`, and the other those from
     * `after`. Both must then come to the line, but neither travels between those two gaps. That
     * saves a step back in at a row or a column, and costs a second step out of a diagonal. */
    spare += is_diagonal(geometry, target->line) ? -1 : 1;
    int before = first;
    for (cell_set rest = target->gaps & (target->gaps - 1); rest != 0; rest &= rest - 1) {
        int after = cells_first(rest);
        int one_leads = least(one[first], one[before]) + least(other[after], other[last]);
        int other_leads = least(other[first], other[before]) + least(one[after], one[last]);
        if (least(one_leads, other_leads) - geometry->distances[before][after] <= spare) {
            return true;
        }
        before = after;
    }
    return false;
}

static inline bool can_meet(const struct geometry *geometry, const struct target *target,
                            struct blanks blanks, int steps)
{
    return can_supply(geometry, target, blanks, steps) && can_tour(geometry, target, blanks, steps);
}

int targets_bound(const struct geometry *geometry, const struct position *position)
{
    if (position_is_won(*position)) {
        return 0;
    }
    struct blanks blanks = blanks_of(position);
    int best = STEPS_UNREACHABLE;
    for (int line = 0; line < board_line_count(geometry->size); line++) {
        for (int first_own_step = 1; first_own_step <= 2; first_own_step++) {
            struct target target;
            survey(geometry, line, finisher_of(position, first_own_step), &target);
            int steps = first_own_step + 2 * (target.own_steps - 1);
            while (steps < best && !can_meet(geometry, &target, blanks, steps)) {
                steps += 2;
            }
            best = least(best, steps);
        }
    }
    return best;
}

void targets_narrow(const struct geometry *geometry, const struct targets *before,
                    const struct position *position, int steps, struct targets *after)
{
    struct blanks blanks = blanks_of(position);
    cell_set stones = finisher_of(position, steps);
    int candidates = before != NULL ? before->count : board_line_count(geometry->size);
    int count = 0;
    for (int i = 0; i < candidates; i++) {
        struct target *target = &after->list[count];
        if (before == NULL) {
            survey(geometry, i, stones, target);
        } else if (before->list[i].watched & (before->stones ^ stones)) {
            survey(geometry, before->list[i].line, stones, target);
        } else {
            *target = before->list[i];
        }
        count += can_meet(geometry, target, blanks, steps);
    }
    after->stones = stones;
    after->count = count;
}
