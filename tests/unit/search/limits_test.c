/* How searches stop: at the limit on work or memory, when cancelled, and when memory runs out. */
#include <stdlib.h>

#include "lib/generate/puzzles.h"
#include "lib/search/analysis.h"
#include "lib/search/transposition.h"
#include "unit/search/layouts.h"

#define ELEVEN_STEPS "BBBWO/BWWOW/BBWWW/WBWWB/BWBBB"
#define CLOSED_LOOP "WBBBWBB/WBWWWBB/BBWBBWW/WWBBBBB/WWWWBBB/OWWWBBW/WOWWWBB"
#define TWENTY_FOUR_STEPS "BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO"

static const struct {
    const char *rows;
    int steps;
} boards[] = {
    {"WWOO/BWWB/WBWB/WBBB", 7},
    {ELEVEN_STEPS, 11},
    {CLOSED_LOOP, STEPS_NONE},
};

START_TEST(a_limit_stops_a_search_at_just_that_node_with_a_true_bound)
{
    enum algorithm algorithm = (enum algorithm)(_i % ALGORITHM_COUNT);
    struct board board = board_of_rows(boards[_i / ALGORITHM_COUNT].rows);
    int steps = boards[_i / ALGORITHM_COUNT].steps;
    struct solution whole;
    solver_solve(table, algorithm, board, TURN_ANY, UNLIMITED, &whole);

    int proved = 0;
    for (uint64_t limit = 0; limit < whole.nodes; limit += 1 + limit / 50) {
        struct work work = {.limit = limit};
        struct solution part;
        EXPECT(solver_solve(table, algorithm, board, TURN_ANY, &work, &part) == OUTCOME_STOPPED &&
                   work.stop == STOP_NODE_LIMIT && work.nodes == limit && part.steps == STEPS_NONE,
               "limit %d", (int)limit);
        EXPECT(part.steps_at_least >= proved &&
                   (steps == STEPS_NONE || part.steps_at_least <= steps),
               "limit %d proved %d", (int)limit, part.steps_at_least);
        expect_counts_add_up(&part, &work);
        proved = part.steps_at_least;
    }
    ck_assert_int_ge(proved, steps - 1);

    /* Neither the limit nor the work of earlier searches changes the count. */
    struct work just_enough = {.limit = 1000 + whole.nodes, .nodes = 1000};
    struct solution again;
    ck_assert(solver_solve(table, algorithm, board, TURN_ANY, &just_enough, &again) !=
              OUTCOME_STOPPED);
    ck_assert_int_eq(again.steps, steps);
    ck_assert_uint_eq(again.nodes, whole.nodes);
    ck_assert_int_eq(just_enough.stop, STOP_NONE);
}
END_TEST

START_TEST(a_cancelled_search_visits_nothing_more)
{
    atomic_bool cancelled = true;
    struct work work = {.limit = UINT64_MAX, .cancelled = &cancelled};
    struct solution solution;
    struct board board = board_of_rows(ELEVEN_STEPS);
    ck_assert_int_eq(solver_solve(table, (enum algorithm)_i, board, TURN_ANY, &work, &solution),
                     OUTCOME_STOPPED);
    ck_assert_int_eq(work.stop, STOP_CANCELLED);
    ck_assert_uint_eq(work.nodes, 0);

    cancelled = false;
    solver_solve(table, (enum algorithm)_i, board, TURN_ANY, &work, &solution);
    ck_assert_int_eq(solution.steps, 11);
}
END_TEST

START_TEST(breadth_first_search_stops_at_its_memory_limit)
{
    struct work work = {.limit = WORK_DEFAULT_LIMIT};
    struct solution solution;
    ck_assert_int_eq(solver_solve(table, ALGORITHM_BFS, board_of_rows(TWENTY_FOUR_STEPS), TURN_ANY,
                                  &work, &solution),
                     OUTCOME_STOPPED);
    ck_assert_int_eq(work.stop, STOP_MEMORY_LIMIT);
    ck_assert(solution.steps_at_least > 15 && solution.steps_at_least <= 24);
}
END_TEST

START_TEST(a_stopped_analysis_keeps_a_true_bound)
{
    struct board board = board_of_rows(ELEVEN_STEPS);
    struct work whole = {.limit = UINT64_MAX};
    struct analysis analysis;
    ck_assert_int_eq(analysis_run(table, board, TURN_ANY, &whole, &analysis), OUTCOME_SOLVED);
    for (uint64_t limit = 0; limit < whole.nodes; limit++) {
        struct work work = {.limit = limit};
        EXPECT(analysis_run(table, board, TURN_ANY, &work, &analysis) == OUTCOME_STOPPED &&
                   work.nodes == limit && analysis.steps_at_least <= 11,
               "limit %d", (int)limit);
    }
    ck_assert_int_eq(analysis.steps_at_least, 11);
}
END_TEST

START_TEST(drawing_stops_at_the_limit)
{
    struct puzzle_filter filter = {7, 7, _i, 5};
    struct puzzle puzzles[2];
    struct work whole = {.limit = UINT64_MAX};
    ck_assert(puzzles_draw(NULL, filter, "limit", &whole, puzzles, 2));
    for (uint64_t limit = 0; limit < whole.nodes; limit += 1 + limit / 50) {
        struct work work = {.limit = limit};
        EXPECT(!puzzles_draw(NULL, filter, "limit", &work, puzzles, 2) &&
                   work.stop == STOP_NODE_LIMIT && work.nodes == limit,
               "limit %d", (int)limit);
    }
}
END_TEST

START_TEST(each_failed_allocation_stops_the_search_and_leaks_nothing)
{
    static const enum algorithm allocating[] = {ALGORITHM_IDDFS, ALGORITHM_BFS, ALGORITHM_ASTAR};
    struct board board = board_of_rows("WBBWWW/BBWWWB/WWWBBB/WBBBBB/WWWWBO/BWWBBO");
    long outstanding = allocations_outstanding();
    for (long successes = 0;; successes++) {
        struct work work = {.limit = UINT64_MAX};
        struct solution solution;
        allocations_fail_after(successes);
        enum outcome outcome =
            solver_solve(table, allocating[_i], board, TURN_ANY, &work, &solution);
        bool failed = allocations_have_failed();
        allocations_fail_after(-1);
        EXPECT(allocations_outstanding() == outstanding, "a leak");
        if (!failed) {
            ck_assert(successes > 1 && solution.steps == 16);
            break;
        }
        EXPECT(outcome == OUTCOME_STOPPED && work.stop == STOP_NO_MEMORY, "after %ld", successes);
    }
}
END_TEST

START_TEST(the_transposition_table_forgets_a_count_that_it_cannot_hold)
{
    struct transposition_table known = {0};
    struct position position = position_of(board_of_rows(ELEVEN_STEPS), COLOR_BLACK);
    ck_assert(transposition_store(&known, &position, 11, (uint64_t)UINT32_MAX + 1));
    ck_assert_ptr_null(transposition_find(&known, &position));
    ck_assert(transposition_store(&known, &position, 11, UINT32_MAX));
    ck_assert_uint_eq(transposition_find(&known, &position)->solutions, UINT32_MAX);
    free(known.slots);
}
END_TEST

TEST_GROUP("search", "limits")
{
    tcase_add_loop_test(tests, a_limit_stops_a_search_at_just_that_node_with_a_true_bound, 0,
                        COUNT_OF(boards) * ALGORITHM_COUNT);
    tcase_add_loop_test(tests, a_cancelled_search_visits_nothing_more, 0, ALGORITHM_COUNT);
    tcase_add_test(tests, breadth_first_search_stops_at_its_memory_limit);
    tcase_add_test(tests, a_stopped_analysis_keeps_a_true_bound);
    tcase_add_loop_test(tests, drawing_stops_at_the_limit, 0, 2);
    tcase_add_loop_test(tests, each_failed_allocation_stops_the_search_and_leaks_nothing, 0, 3);
    tcase_add_test(tests, the_transposition_table_forgets_a_count_that_it_cannot_hold);
}
