#include <stdio.h>
#include <stdlib.h>

#include "lib/generate/puzzles.h"
#include "unit/support.h"

static int compare_boards(const void *a, const void *b)
{
    return strcmp(grid_of(((const struct puzzle *)a)->board).cells,
                  grid_of(((const struct puzzle *)b)->board).cells);
}

START_TEST(a_full_draw_is_exactly_the_boards_that_match)
{
    struct puzzle_filter filter = {_i / 2, _i / 2, _i % 2, CLASSIC_SIZE};
    size_t count = puzzle_index_count(puzzle_index, filter);
    struct puzzle *drawn = malloc((count + 1) * sizeof *drawn);
    ck_assert(drawn != NULL && puzzles_draw(puzzle_index, filter, "all", UNLIMITED, drawn, count));
    qsort(drawn, count, sizeof *drawn, compare_boards);

    size_t matches = 0;
    for (int i = 0; i < NAIVE_BOARDS; i++) {
        const struct grid *grid = &naive.grids[i];
        if (naive_steps(&naive, grid, '?') == filter.min_steps &&
            (!filter.unique || naive_solutions(&naive, grid, '?') == 1)) {
            EXPECT(matches < count &&
                       strcmp(grid_of(drawn[matches].board).cells, grid->cells) == 0 &&
                       drawn[matches].steps == filter.min_steps,
                   "%s is missing", grid->cells);
            matches++;
        }
    }
    ck_assert_uint_eq(count, matches);
    free(drawn);
}
END_TEST

START_TEST(dates_as_seeds_draw_evenly)
{
    enum { BOARDS = 880 + 128, DRAWS_EACH = 100 };
    struct puzzle_filter filter = {6, 7, false, CLASSIC_SIZE};
    struct puzzle all[BOARDS];
    int counts[BOARDS] = {0};
    ck_assert(puzzles_draw(puzzle_index, filter, "", UNLIMITED, all, BOARDS));
    qsort(all, BOARDS, sizeof all[0], compare_boards);

    for (int day = 0; day < BOARDS * DRAWS_EACH; day++) {
        char seed[40];
        struct puzzle puzzle;
        snprintf(seed, sizeof seed, "%d-%02d-%02d", 2000 + day / 360, day / 30 % 12 + 1,
                 day % 30 + 1);
        EXPECT(puzzles_draw(puzzle_index, filter, seed, UNLIMITED, &puzzle, 1), "no memory");
        counts[(struct puzzle *)bsearch(&puzzle, all, BOARDS, sizeof puzzle, compare_boards) -
               all]++;
    }
    double chi_squared = 0;
    for (int i = 0; i < BOARDS; i++) {
        chi_squared += (double)(counts[i] - DRAWS_EACH) * (counts[i] - DRAWS_EACH) / DRAWS_EACH;
    }
    /* With 1,007 degrees of freedom the deviation is 45; this allows four of them. */
    ck_assert_double_eq_tol(chi_squared, BOARDS - 1, 180);
}
END_TEST

enum { ABSENT = STEPS_NOT_GIVEN, REFUSED = -2 };

static const long ranges[][5] = {
    /* steps, min_steps, max_steps; the range that they mean */
    {ABSENT, ABSENT, ABSENT, 3, 7},   {5, ABSENT, ABSENT, 5, 5},
    {ABSENT, 1, ABSENT, 1, 7},        {ABSENT, 9, ABSENT, 9, 9},
    {ABSENT, ABSENT, 4, 3, 4},        {ABSENT, ABSENT, 2, 2, 2},
    {ABSENT, 5, 4, REFUSED, REFUSED}, {5, 4, ABSENT, REFUSED, REFUSED},
    {5, ABSENT, 6, REFUSED, REFUSED},
};

START_TEST(choices_make_a_range)
{
    const long *row = ranges[_i];
    struct puzzle_filter filter = {REFUSED, REFUSED, false, 4};
    enum range_fault conflict = puzzle_filter_set_range(&filter, row[0], row[1], row[2]);
    ck_assert_int_eq(conflict != RANGE_VALID, row[3] == REFUSED);
    ck_assert_int_eq(filter.min_steps, row[3]);
    ck_assert_int_eq(filter.max_steps, row[4]);
}
END_TEST

TEST_GROUP("generate", "puzzle_index")
{
    tcase_add_test(tests, dates_as_seeds_draw_evenly);
    tcase_add_loop_test(tests, choices_make_a_range, 0, COUNT_OF(ranges));
}

SWEEP_GROUP("generate", "puzzle_index")
{
    tcase_add_loop_test(tests, a_full_draw_is_exactly_the_boards_that_match, 0, 2 * 9);
}
