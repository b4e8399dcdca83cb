#include "lib/search/analysis.h"
#include "unit/support.h"

/* Steps, with dead ends last, and then tie order. */
static int rank_of(struct rated_move rated)
{
    int steps = rated.steps == STEPS_NONE ? 99 : rated.steps;
    return ((steps * 2 + (int)rated.move.color) * 16 + rated.move.from) * 16 + rated.move.to;
}

START_TEST(analysis_matches_on_every_position)
{
    char turn = turn_letters[_i];
    for (int i = 0; i < NAIVE_BOARDS; i++) {
        const struct grid *grid = &naive.grids[i];
        struct analysis analysis;
        analysis_run(table, board_of(grid->cells), (enum turn)_i, UNLIMITED, &analysis);

        struct slide slides[8];
        int best = naive_steps(&naive, grid, turn);
        EXPECT(analysis.steps == best, "steps of %s", grid->cells);
        EXPECT((int)analysis.solutions == naive_solutions(&naive, grid, turn), "%s", grid->cells);
        EXPECT(analysis.move_count == (best == 0 ? 0 : naive_slides(grid, turn, slides)),
               "moves of %s", grid->cells);
        for (int m = 0; m < analysis.move_count; m++) {
            struct rated_move rated = analysis.moves[m];
            struct grid after = *grid;
            char next = naive_play(&after, (struct slide){rated.move.from, rated.move.to});
            int left = naive_steps(&naive, &after, next);
            EXPECT(rated.steps == left && rated.optimal == (left == best - 1), "%s", grid->cells);
            EXPECT(m == 0 || rank_of(analysis.moves[m - 1]) < rank_of(rated), "%s", grid->cells);
        }
    }
}
END_TEST

START_TEST(known_solution_counts_hold)
{
    struct analysis analysis;
    analysis_run(table, board_of(SAMPLE), TURN_ANY, UNLIMITED, &analysis);
    ck_assert_uint_eq(analysis.solutions, 4);
    analysis_run(table, board_of("WWOOBWWBWBWBWBBB"), TURN_ANY, UNLIMITED, &analysis);
    ck_assert_uint_eq(analysis.solutions, 51);
}
END_TEST

TEST_GROUP("search", "analysis")
{
    tcase_add_test(tests, known_solution_counts_hold);
}

SWEEP_GROUP("search", "analysis")
{
    tcase_add_loop_test(tests, analysis_matches_on_every_position, 0, TURN_COUNT);
}
