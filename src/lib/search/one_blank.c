#include "lib/search/one_blank.h"

#include <string.h>

#include "lib/search/geometry.h"

/* The node limit is checked only between calls, so a longer call gives up and keeps the target. */
enum { NODES_MAX = 4096 };

struct region {
    struct one_blank_game *game;
    cell_set cells;
    const uint8_t *views;
    int size;
    uint32_t key;
};

struct state {
    cell_set stones; /* the finisher's, within the region */
    unsigned gaps;
    int blank;
};

static bool try_moves(const struct region *region, struct state state, int steps);

static inline bool can_fill(const struct region *region, struct state state, int steps)
{
    if (state.gaps == 0) {
        return steps >= 0;
    }
    if (tour_alone(&geometry_gaps[state.gaps], view_of(region->views, state.blank)) > steps) {
        return false;
    }
    struct one_blank_game *game = region->game;
    uint32_t key = region->key * BOARD_CELLS_MAX + (uint32_t)state.blank;
    struct one_blank_entry *slot =
        &game->table[cells_hash(state.stones, key, ONE_BLANK_TABLE_BITS)];
    struct one_blank_entry known = *slot;
    if (known.stones != state.stones || known.key != key) {
        known = (struct one_blank_entry){state.stones, key, 0, UINT8_MAX};
    } else if (steps <= known.too_few_steps || steps >= known.enough_steps) {
        return steps >= known.enough_steps;
    }
    bool fills = ++game->nodes >= NODES_MAX || try_moves(region, state, steps);
    if (fills) {
        known.enough_steps = (uint8_t)steps;
    } else {
        known.too_few_steps = (uint8_t)steps;
    }
    *slot = known;
    return fills;
}

/* Takes away whichever stone is in the cell, and leaves the blank there. */
static inline struct state with_blank_at(const struct region *region, struct state state, int cell)
{
    unsigned opened = view_of(region->views, cell)->place * (unsigned)(state.stones >> cell & 1);
    return (struct state){state.stones & ~cell_mask(cell), state.gaps | opened, cell};
}

static bool try_moves(const struct region *region, struct state state, int steps)
{
    cell_set beside = cells_adjacent(cell_mask(state.blank), region->size);
    cell_set own = beside & (state.stones | ~region->cells);
    cell_set other = beside & ~state.stones;
    bool is_own_turn = steps % 2 == 1;
    cell_set hole = cell_mask(state.blank) & region->cells;
    if (hole == 0) {
        /* Between two cells outside the region, the colour out of turn only wastes a step. */
        own &= is_own_turn ? beside : region->cells;
        other &= is_own_turn ? region->cells : beside;
    }
    struct state filled = {
        .stones = state.stones | hole,
        .gaps = state.gaps & ~view_of(region->views, state.blank)->place,
    };
    for (; own != 0; own &= own - 1) {
        if (can_fill(region, with_blank_at(region, filled, cells_first(own)),
                     steps - 2 + is_own_turn)) {
            return true;
        }
    }
    for (; other != 0; other &= other - 1) {
        state.blank = cells_first(other);
        if (can_fill(region, state, steps - 1 - is_own_turn)) {
            return true;
        }
    }
    return false;
}

/* The colour flood: the first visit of a blank to a cell moves the stone that is there now, so it
 * must wait for that colour's turn. The game starts at each cell where the flood meets the region.
 * None of those is a gap, so it needs more steps from there than the tour `from_a_gap`. */
static bool can_enter_and_fill(const struct region *region, const struct position *position,
                               struct state state, int steps, int from_a_gap)
{
    cell_set reached = position_blanks(*position);
    cell_set movers = position->mover;
    while (--steps > from_a_gap) {
        cell_set fresh = cells_adjacent(reached & ~region->cells, region->size) & movers & ~reached;
        reached |= fresh;
        movers ^= position->mover | position->waiter;
        for (fresh &= region->cells; fresh != 0; fresh &= fresh - 1) {
            if (can_fill(region, with_blank_at(region, state, cells_first(fresh)), steps)) {
                return true;
            }
        }
    }
    return false;
}

bool one_blank_can_fill(struct one_blank_game *game, const struct position *position, int steps,
                        int line, unsigned gaps)
{
    if (!game->has_table) {
        memset(game->table, 0, sizeof game->table);
        game->has_table = true;
    }
    cell_set stones = steps % 2 == 1 ? position->mover : position->waiter;
    cell_set cells = board_line(position->size, line);
    int first = cells_first(cells & ~stones);
    int last = cells_last(cells & ~stones);
    cell_set stretch = cells & (2 * cell_mask(last) - cell_mask(first));
    struct region region = {
        .game = game,
        .cells = stretch | cells_adjacent(stretch, position->size),
        .views = views_of_line(position->size, line),
        .size = position->size,
        .key = (uint32_t)(((1 + line) * BOARD_CELLS_MAX + first) * BOARD_CELLS_MAX + last),
    };
    struct state state = {.stones = stones & region.cells, .gaps = gaps};
    cell_set inside = position_blanks(*position) & region.cells;
    if (inside != 0) {
        state.blank = cells_first(inside);
        return can_fill(&region, state, steps);
    }
    int from_a_gap = tour_alone(&geometry_gaps[gaps], view_of(region.views, first));
    return can_enter_and_fill(&region, position, state, steps, from_a_gap);
}
