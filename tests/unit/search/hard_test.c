/* The hardest boards known. Their steps come from breadth-first searches that are too slow to
 * repeat here. */
#include "lib/search/analysis.h"
#include "unit/search/layouts.h"

static const struct {
    const char *rows;
    enum turn turn;
    int steps;
} known[] = {
    {"BBBWO/BWWOW/BBWWW/WBWWB/BWBBB", TURN_ANY, 11},
    {"WWWBB/BBBWW/BBBWW/BBBWO/WBWWO", TURN_ANY, 11},
    {"WBBWWW/BBWWWB/WWWBBB/WBBBBB/WWWWBO/BWWBBO", TURN_ANY, 16},
    {"BWBBBBB/WWBWBBB/WBBWBBW/BBWWWWW/BBWWWWB/BWBWWWB/BBWWWOO", TURN_ANY, 18},
    {"WWWBBBW/WBBBWBB/WBBBWBB/BBWBWWW/BBWWWWW/BBBWWWB/BBWWOOW", TURN_ANY, 20},
    {"WBBWWWW/BBWWWWB/BWWBBWB/WWBBBBB/WWBWBBW/WWWBBBB/BWWBBOO", TURN_ANY, 21},
    {"BWWBBBWW/BWBWWBOO/BWBWWBBB/WWBWWBBB/WWBWWBBW/WWWBBBBW/BWBBBWWW/BBBWWWWB", TURN_ANY, 19},
    {"BBWWWWBO/WBBWWBBO/BWWWWWBB/WBWBBWBB/BWWWWBBB/BWBWWBBB/BBBWBWWW/WWBBBWWW", TURN_ANY, 20},
    {"BWBWWWOO/BWWBBWWW/WWWBBBBW/WWBBBBBW/WBWWWBBB/BWBBWBWB/BWWWBWWB/BBBBWWBW", TURN_ANY, 20},
    {"BBWWWWBO/WBBWWBBO/BWWWWWBB/WWWBBBBB/WWWWBBBB/WWBWWBBB/BBBWBWWB/WWBBBWWW", TURN_ANY, 21},
    {"BBWWWWBO/WBBWWBBO/WWWWWBBB/WBWBBBBB/WWWWWBBB/WBBWWBWB/BBBWBWWB/WWBBBWWW", TURN_ANY, 22},
    {"BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO", TURN_ANY, 24},
    {"WBBBWBB/WBWWWBB/BBWBBWW/WWBBBBB/WWWWBBB/OWWWBBW/WOWWWBB", TURN_ANY, STEPS_NONE},
    {"WBBBWBB/WBWWWBB/BBWBBWW/WWBBBBB/WWWWBBB/OWWWBBW/WOWWWBB", TURN_BLACK, STEPS_NONE},
    {"WWWBW/BWWWB/WBBBB/BWBBO/WWBBO", TURN_ANY, STEPS_NONE},
    {"BBBWO/BWWOW/BBWWW/WBWWB/BWBBB", TURN_BLACK, STEPS_NONE},
    {"BBBWO/BWWOW/BBWWW/WBWWB/BWBBB", TURN_WHITE, 11},
    {"WWWBO/WBBOB/WWBBB/BWBBW/WBWWW", TURN_ANY, 11},

    /* From climbs for the most steps and for the most nodes. */
    {"OBWWW/BWOBB/BWWWB/WWWBB/BBBBW", TURN_BLACK, 11},
    {"WWWBW/BBBBW/BBWWW/OBWWB/OBWWB", TURN_ANY, 12},
    {"BBBWW/WWBBW/WWBBB/BWWWB/OOWWB", TURN_BLACK, 13},
    {"BOBWWB/WBBBBW/BBWBBW/WWBWWB/OWWWWB/WBWWBB", TURN_BLACK, 13},
    {"OBWBBW/OBBBBW/BBBBWW/BBWWWW/BBWWWB/WWWWBW", TURN_ANY, 17},
    {"OOBBWW/BWBBWW/BBBBWW/BBBBWW/WBWWBB/WWWWBW", TURN_BLACK, 17},
    {"BBOBWWW/BOWBWWB/BWBWWBB/WWWWWWB/WWWWBBB/WBBWWBW/BBBBBBW", TURN_BLACK, 16},
    {"OBWBBWW/OBBBWWW/BBBWBWW/BBWBWWB/WWWWBBB/WWWWWBB/BBBBBWW", TURN_ANY, 21},
    {"WWWWBBWW/BWWBWWWB/BWBWWWBB/BWBBWBWW/WBWBBBBW/OBBWBBWW/BOWBWWBW/BBBBWBWB", TURN_ANY, 18},
    {"WWWWBBWW/BWWBWWWB/BWBWWWBB/WBBBWBWW/WBWBBBBW/OBBWBBWW/BOWBWWBW/BBBBWBWB", TURN_BLACK, 19},
    {"WBBBBWWW/WWBBBWWO/WWBBBWOW/WWBBBBBB/WWBWBBBB/WWWWBBBB/BBWWWWBB/BBWWWWWW", TURN_ANY, 24},
    {"OBBBBWWB/OBBBBWWW/WBBBBBWW/BBBBBWWW/BBWBBWWW/BWBWWWWB/WWWWWWBB/WWWWBBBW", TURN_BLACK, 26},
    {"WWBBWWWO/WBBBBWWO/WWBBBBWW/WWBBBBBB/WWWWBBBB/WWWBBBBB/BBWWWWWB/BBBWWWWW", TURN_ANY, 26},
    {"BWWBBBBO/WWWBBBBO/WWWBBBBW/WWWBBBBB/WBWWBBBB/BBBWWWWW/WBBBWWWW/WWBWWWWB", TURN_BLACK, 28},
    {"BBWWWWO/BBWWWBO/BBWWWWW/BBWWWWW/WBBWWBB/WWBBBBB/BWBBBBB", TURN_WHITE, 22},
    {"WBBBBWWW/WWBBBWWW/WWBBBWOO/WWBBBBBB/WWBWBBBB/BWWWBBBW/BWWWWWBB/BBBWWWWW", TURN_ANY, 23},
};

START_TEST(known_boards_are_solved_well_within_the_default_limit)
{
    struct layout layout = layout_of(known[_i].rows);
    struct work work = {.limit = WORK_DEFAULT_LIMIT / 100};
    struct solution solution;
    enum outcome outcome = solver_solve(NULL, ALGORITHM_IDDFS, board_of_layout(&layout),
                                        known[_i].turn, &work, &solution);
    ck_assert_int_eq(outcome, known[_i].steps == STEPS_NONE ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED);
    ck_assert_int_eq(solution.steps, known[_i].steps);
    expect_replay(&layout, known[_i].turn, &solution);
    expect_counts_add_up(&solution, &work);
}
END_TEST

START_TEST(known_boards_are_analysed_within_the_default_limit)
{
    struct work work = {.limit = WORK_DEFAULT_LIMIT};
    struct analysis analysis;
    ck_assert(analysis_run(NULL, board_of_rows(known[_i].rows), known[_i].turn, &work, &analysis) !=
              OUTCOME_STOPPED);
    ck_assert_int_eq(analysis.steps, known[_i].steps);
    ck_assert_int_eq(analysis.solutions > 0, known[_i].steps != STEPS_NONE);
}
END_TEST

START_TEST(ten_thousand_random_boards_fit_the_default_limit)
{
    unsigned long long seed = 1;
    struct work work = {.limit = WORK_DEFAULT_LIMIT};
    for (int i = 0; i < 10000; i++) {
        struct layout layout = random_layout(BOARD_SIZE_MAX, &seed);
        struct solution solution;
        EXPECT(solver_solve(NULL, ALGORITHM_IDDFS, board_of_layout(&layout), TURN_ANY, &work,
                            &solution) != OUTCOME_STOPPED,
               "stopped at board %d", i);
        expect_replay(&layout, TURN_ANY, &solution);
    }
}
END_TEST

TEST_GROUP("search", "hard")
{
    tcase_add_loop_test(tests, known_boards_are_solved_well_within_the_default_limit, 0,
                        COUNT_OF(known));
    tcase_add_loop_test(tests, known_boards_are_analysed_within_the_default_limit, 0,
                        COUNT_OF(known));
    tcase_add_test(tests, ten_thousand_random_boards_fit_the_default_limit);
}
