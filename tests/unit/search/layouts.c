#include "unit/search/layouts.h"

struct board board_of_layout(const struct layout *layout)
{
    struct board board = {.size = layout->size};
    for (int cell = 0; layout->cells[cell] != '\0'; cell++) {
        board.black |= (uint64_t)(layout->cells[cell] == 'B') << cell;
        board.white |= (uint64_t)(layout->cells[cell] == 'W') << cell;
    }
    return board;
}

struct board board_of_rows(const char *rows)
{
    struct layout layout = layout_of(rows);
    return board_of_layout(&layout);
}

struct layout random_layout(int size, unsigned long long *seed)
{
    struct layout layout = {.size = size};
    const char *colors = next_random(seed, 2) ? "BW" : "WB";
    for (int cell = 0; cell < size * size; cell++) {
        unsigned place = next_random(seed, (unsigned)cell + 1);
        layout.cells[cell] = layout.cells[place];
        layout.cells[place] = (char)(cell < 2 ? 'O' : colors[cell % 2]);
    }
    return layout;
}

void expect_replay(const struct layout *start, enum turn turn, const struct solution *solution)
{
    struct layout layout = *start;
    char next = turn_letters[turn];
    for (int step = 0; step < solution->steps; step++) {
        struct move move = solution->moves[step];
        struct slide slides[8];
        bool legal = false;
        for (int i = layout_slides(&layout, next, slides) - 1; i >= 0; i--) {
            legal |= slides[i].from == move.from && slides[i].to == move.to;
        }
        EXPECT(legal && !layout_won(&layout) && layout.cells[move.from] == "BW"[move.color],
               "step %d of %s", step, start->cells);
        next = layout_play(&layout, (struct slide){move.from, move.to});
    }
    EXPECT(layout_won(&layout) == (solution->steps != STEPS_NONE), "end of %s", start->cells);
}

void expect_counts_add_up(const struct solution *solution, const struct work *work)
{
    uint64_t by_depth = 0;
    for (int depth = 0; depth < solution->depth_count; depth++) {
        by_depth += solution->by_depth[depth];
    }
    uint64_t by_round = 0;
    for (int round = 0; round < solution->round_count; round++) {
        by_round += solution->rounds[round].nodes;
        EXPECT(round == 0 || solution->rounds[round].limit > solution->rounds[round - 1].limit,
               "limits must rise");
    }
    EXPECT(solution->nodes == work->nodes && by_depth == work->nodes, "nodes by depth");
    EXPECT(solution->round_count == 0 || by_round == work->nodes, "nodes by round");
}
