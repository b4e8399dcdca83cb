/* Boards of size 4, where the independent solver knows every answer. */
#include "lib/search/bound.h"
#include "lib/search/solver.h"
#include "unit/support.h"

/* Published figures: boards by steps, with those that have no solution first. */
static const int histograms[2][10] = {
    {0, 141536, 104256, 58096, 74512, 23184, 9248, 880, 128, 0},
    {4080, 141536, 57112, 73636, 64656, 48252, 17744, 4244, 500, 80},
};

START_TEST(the_table_matches_the_naive_solver_and_the_known_histogram)
{
    enum turn turn = (enum turn)_i;
    int counts[10] = {0};
    for (int i = 0; i < NAIVE_BOARDS; i++) {
        const struct grid *grid = &naive.grids[i];
        int steps = table_steps(table, board_of(grid->cells), turn);
        EXPECT(steps == naive_steps(&naive, grid, turn_letters[turn]), "%s", grid->cells);
        struct slide slides[8];
        bool blocked = !naive_won(grid) && naive_slides(grid, turn_letters[turn], slides) == 0;
        EXPECT((steps == STEPS_NONE) == blocked, "%s", grid->cells);
        counts[steps + 1]++;
    }
    ck_assert_mem_eq(counts, histograms[turn != TURN_ANY], sizeof counts);
}
END_TEST

static bool is_among(struct move move, const struct slide *slides, int count)
{
    for (int i = 0; i < count; i++) {
        if (slides[i].from == move.from && slides[i].to == move.to) {
            return true;
        }
    }
    return false;
}

/* Plays the path by the naive rules. With `in_tie_order`, no other path will do. */
static void replay(const struct grid *start, char turn, const struct solution *solution,
                   bool in_tie_order)
{
    struct grid grid = *start;
    for (int step = 0; step < solution->steps; step++) {
        struct move move = solution->moves[step];
        struct slide slides[8];
        int count = in_tie_order ? naive_best_slide(&naive, &grid, turn, slides)
                                 : naive_slides(&grid, turn, slides);
        EXPECT(is_among(move, slides, count), "step %d of %s", step, start->cells);
        EXPECT(grid.cells[move.from] == color_letter(move.color), "colour in %s", start->cells);
        turn = naive_play(&grid, (struct slide){move.from, move.to});
    }
    EXPECT(naive_won(&grid) == (solution->steps != STEPS_NONE), "end of %s", start->cells);
}

/* At size 4 users may rely on `nodes`, so its total over all boards is pinned. */
static const struct {
    enum algorithm algorithm;
    bool has_table;
    bool in_tie_order;
    uint64_t nodes[TURN_COUNT];
} searches[] = {
    {ALGORITHM_IDDFS, true, true, {2171023, 1941252, 1941252}},
    {ALGORITHM_IDDFS, false, true, {6572161, 5559056, 5559056}},
    {ALGORITHM_IDDFS_PLAIN, false, true, {13156819, 11178956, 11178956}},
    {ALGORITHM_BFS, false, false, {7653800, 6083296, 6083296}},
    {ALGORITHM_ASTAR, false, false, {1948050, 1770773, 1770773}},
};

START_TEST(each_search_is_right_on_every_position)
{
    enum turn turn = (enum turn)(_i % TURN_COUNT);
    int search = _i / TURN_COUNT;
    struct work work = {.limit = UINT64_MAX};
    for (int i = 0; i < NAIVE_BOARDS; i++) {
        const struct grid *grid = &naive.grids[i];
        struct solution solution;
        EXPECT(solver_solve(searches[search].has_table ? table : NULL, searches[search].algorithm,
                            board_of(grid->cells), turn, &work, &solution) != OUTCOME_STOPPED,
               "no memory");
        EXPECT(solution.steps == naive_steps(&naive, grid, turn_letters[turn]), "%s", grid->cells);
        EXPECT((long)solution.nodes > solution.steps && solution.nodes > 0, "%s", grid->cells);
        replay(grid, turn_letters[turn], &solution, searches[search].in_tie_order);
    }
    ck_assert_uint_eq(work.nodes, searches[search].nodes[turn]);
}
END_TEST

START_TEST(the_line_bound_never_overestimates)
{
    enum color color = (enum color)_i;
    for (int i = 0; i < NAIVE_BOARDS; i++) {
        const struct grid *grid = &naive.grids[i];
        int steps = naive_steps(&naive, grid, color_letter(color));
        if (steps > 0) {
            struct position position = position_of(board_of(grid->cells), color);
            int bound = bound_by_lines(&position);
            EXPECT(bound >= 1 && bound <= steps, "%s", grid->cells);
        }
    }
}
END_TEST

static const struct {
    const char *board;
    int steps[TURN_COUNT];
} known[] = {
    {SAMPLE, {5, 5, 5}},
    {"OOWWWWWWWBBBBBBB", {0, 0, 0}},
    {"BWWOWWOBWBBBBWBW", {4, 4, 4}}, /* 3 if a blank could swap with a blank */
    {"BBBWBWBBBWWWOWWO", {5, 6, 5}}, /* 4 if a blocked side could pass */
    {"OOWWWWWBWBBBWBBB", {3, STEPS_NONE, 3}},
    {"BBBWWWBBBWWBOOWW", {5, 8, 5}},
    {"WWOOBWWBWBWBWBBB", {7, 7, 7}},
};

static struct solution solve(enum algorithm algorithm, const char *cells, enum turn turn)
{
    struct solution solution;
    EXPECT(solver_solve(table, algorithm, board_of(cells), turn, UNLIMITED, &solution) !=
               OUTCOME_STOPPED,
           "no memory");
    return solution;
}

START_TEST(known_answers_hold)
{
    for (enum turn turn = TURN_ANY; turn < TURN_COUNT; turn++) {
        ck_assert_int_eq(solve(ALGORITHM_IDDFS, known[_i].board, turn).steps,
                         known[_i].steps[turn]);
    }
}
END_TEST

START_TEST(knowing_more_visits_less)
{
    const char *hardest = "WWOOBWWBWBWBWBBB";
    static const enum algorithm by_work[] = {ALGORITHM_IDDFS, ALGORITHM_ASTAR, ALGORITHM_BFS,
                                             ALGORITHM_IDDFS_PLAIN};
    for (int i = 1; i < COUNT_OF(by_work); i++) {
        ck_assert_uint_lt(solve(by_work[i - 1], hardest, TURN_ANY).nodes,
                          solve(by_work[i], hardest, TURN_ANY).nodes);
    }
}
END_TEST

START_TEST(symmetry_leaves_the_steps_alone)
{
    static const enum turn swapped_turns[] = {TURN_ANY, TURN_WHITE, TURN_BLACK};
    unsigned long long seed = 2346;
    for (int round = 0; round < 20000; round++) {
        const char *cells = naive.grids[next_random(&seed, NAIVE_BOARDS)].cells;
        enum turn turn = (enum turn)next_random(&seed, TURN_COUNT);
        enum algorithm algorithm = (enum algorithm)next_random(&seed, ALGORITHM_COUNT);
        char rotated[16];
        char mirrored[16];
        char swapped[16];
        for (int cell = 0; cell < 16; cell++) {
            rotated[cell % 4 * 4 + 3 - cell / 4] = cells[cell];
            mirrored[cell ^ 3] = cells[cell];
            swapped[cell] = (char)(cells[cell] == 'O' ? 'O' : 'B' + 'W' - cells[cell]);
        }
        int steps = solve(algorithm, cells, turn).steps;
        EXPECT(solve(algorithm, rotated, turn).steps == steps, "%s rotated", cells);
        EXPECT(solve(algorithm, mirrored, turn).steps == steps, "%s mirrored", cells);
        EXPECT(solve(algorithm, swapped, swapped_turns[turn]).steps == steps, "%s swapped", cells);
    }
}
END_TEST

TEST_GROUP("search", "search")
{
    tcase_add_loop_test(tests, the_table_matches_the_naive_solver_and_the_known_histogram, 0,
                        TURN_COUNT);
    tcase_add_loop_test(tests, the_line_bound_never_overestimates, COLOR_BLACK, COLOR_WHITE + 1);
    tcase_add_loop_test(tests, known_answers_hold, 0, COUNT_OF(known));
    tcase_add_test(tests, knowing_more_visits_less);
    tcase_add_test(tests, symmetry_leaves_the_steps_alone);
}

SWEEP_GROUP("search", "search")
{
    tcase_add_loop_test(tests, each_search_is_right_on_every_position, 0,
                        COUNT_OF(searches) * TURN_COUNT);
}
