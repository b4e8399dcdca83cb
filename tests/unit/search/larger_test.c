/* Boards of 5 to 8, held to the independent breadth-first search. */
#include "lib/generate/puzzles.h"
#include "lib/search/analysis.h"
#include "unit/search/layouts.h"

enum { BOARDS_EACH = 2000, PLAIN_STEPS_MAX = 8 };

/* By size. Random boards that need more would take the independent search too long. */
static const int random_steps_max[] = {[5] = 12, [6] = 11, [7] = 9, [8] = 8};

static int steps_of(const struct layout *layout, enum turn turn)
{
    struct solution solution;
    EXPECT(solver_steps(table, board_of_layout(layout), turn, UNLIMITED, &solution) !=
               OUTCOME_STOPPED,
           "%s", layout->cells);
    return solution.steps;
}

static void expect_same_path(const struct solution *solution, const struct flood *flood,
                             const struct layout *layout)
{
    for (int step = 0; step < solution->steps; step++) {
        EXPECT(solution->moves[step].from == flood->path[step].from &&
                   solution->moves[step].to == flood->path[step].to,
               "step %d of %s", step, layout->cells);
    }
}

static void expect_agreement(const struct layout *layout, enum turn turn, struct flood flood)
{
    for (enum algorithm algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++) {
        if (algorithm == ALGORITHM_IDDFS_PLAIN && flood.steps > PLAIN_STEPS_MAX) {
            continue;
        }
        struct work work = {.limit = WORK_DEFAULT_LIMIT};
        struct solution solution;
        enum outcome outcome =
            solver_solve(table, algorithm, board_of_layout(layout), turn, &work, &solution);
        EXPECT(outcome == (flood.steps == FLOOD_NONE ? OUTCOME_UNSOLVABLE : OUTCOME_SOLVED) &&
                   solution.steps == flood.steps,
               "%s of %s", algorithm_names[algorithm], layout->cells);
        expect_replay(layout, turn, &solution);
        expect_counts_add_up(&solution, &work);
        if (algorithm == ALGORITHM_IDDFS || algorithm == ALGORITHM_IDDFS_PLAIN) {
            expect_same_path(&solution, &flood, layout);
            EXPECT(outcome != OUTCOME_SOLVED ||
                       solution.rounds[solution.round_count - 1].limit == flood.steps,
                   "last round of %s", layout->cells);
        }
    }
}

/* The independent search chooses which boards are easy enough. If the solver under test chose them,
 * an answer that was too high would put its board among those that are not checked. */
START_TEST(every_search_agrees_on_random_boards)
{
    unsigned long long seed = (unsigned)_i;
    for (int i = 0; i < BOARDS_EACH; i++) {
        struct layout layout = random_layout(_i, &seed);
        enum turn turn = (enum turn)(i % TURN_COUNT);
        struct flood flood = flood_solve(&layout, turn_letters[turn], random_steps_max[_i]);
        if (flood.steps != FLOOD_NONE) {
            expect_agreement(&layout, turn, flood);
        } else {
            int steps = steps_of(&layout, turn);
            EXPECT(steps == STEPS_NONE || steps > random_steps_max[_i], "%s", layout.cells);
        }
    }
}
END_TEST

/* Random boards are mostly easy, and a bound that is too high might show only on long solutions. */
START_TEST(every_search_agrees_on_long_puzzles)
{
    enum { PUZZLES = 20, STEPS = 10 };
    struct puzzle puzzles[PUZZLES];
    struct puzzle_filter filter = {STEPS, STEPS, false, _i};
    ck_assert(puzzles_draw(NULL, filter, "long", UNLIMITED, puzzles, PUZZLES));
    for (int i = 0; i < PUZZLES; i++) {
        struct layout layout = {.size = _i};
        board_letters(puzzles[i].board, layout.cells);
        enum turn turn = (enum turn)(i % TURN_COUNT);
        expect_agreement(&layout, turn, flood_solve(&layout, turn_letters[turn], FLOOD_STEPS_MAX));
    }
}
END_TEST

static void expect_analysis(const struct layout *layout, enum turn turn)
{
    struct flood flood = flood_solve(layout, turn_letters[turn], FLOOD_STEPS_MAX);
    struct analysis analysis;
    enum outcome outcome = analysis_run(table, board_of_layout(layout), turn, UNLIMITED, &analysis);
    struct slide slides[8];
    int moves = flood.steps == 0 ? 0 : layout_slides(layout, turn_letters[turn], slides);
    EXPECT(outcome != OUTCOME_STOPPED && analysis.steps == flood.steps &&
               analysis.solutions == flood.solutions && analysis.move_count == moves,
           "%s", layout->cells);
    for (int i = 0; i < moves; i++) {
        struct rated_move rated = analysis.moves[i];
        struct layout after = *layout;
        char next = layout_play(&after, (struct slide){rated.move.from, rated.move.to});
        int left = flood_solve(&after, next, FLOOD_STEPS_MAX).steps;
        EXPECT(rated.steps == left && rated.optimal == (left >= 0 && left == flood.steps - 1),
               "move %d of %s", i, layout->cells);
    }
}

START_TEST(analysis_agrees_on_random_boards)
{
    enum { ANALYSES_EACH = 150, ANALYSIS_STEPS_MAX = 6 };
    unsigned long long seed = 100 + (unsigned)_i;
    for (int checked = 0; checked < ANALYSES_EACH;) {
        struct layout layout = random_layout(_i, &seed);
        enum turn turn = (enum turn)(checked % TURN_COUNT);
        if (flood_solve(&layout, turn_letters[turn], ANALYSIS_STEPS_MAX).steps != FLOOD_NONE) {
            expect_analysis(&layout, turn);
            checked++;
        }
    }
}
END_TEST

/* Found by hill climbing. Each has legal moves, and none leads to a win. */
static const struct {
    const char *rows;
    enum turn turn;
} closed_loops[] = {
    {"WBBBWBB/WBWWWBB/BBWBBWW/WWBBBBB/WWWWBBB/OWWWBBW/WOWWWBB", TURN_ANY},
    {"BWWWBBB/WBBBBWB/BBBWBBB/WBWBBBB/WWWWWWB/OWOWWBW/WWWWBBW", TURN_ANY},
    {"BBBBWBB/BOBBWWB/OBBBBWB/BBWWWBB/BWWWBWW/WWWWWBW/WWWWWBB", TURN_BLACK},
    {"OBBBW/BOBBW/BBBWW/WBWWB/WWBWW", TURN_BLACK},
    {"BWBWWW/WWBWWB/BWWBBW/BBWWWW/OBBWBB/BOBBBW", TURN_BLACK},
};

START_TEST(closed_loops_are_proved_unsolvable)
{
    struct layout layout = layout_of(closed_loops[_i].rows);
    enum turn turn = closed_loops[_i].turn;
    struct flood flood = flood_solve(&layout, turn_letters[turn], FLOOD_STEPS_MAX);
    ck_assert_int_eq(flood.steps, FLOOD_NONE);
    expect_agreement(&layout, turn, flood);
    expect_analysis(&layout, turn);
}
END_TEST

START_TEST(symmetry_leaves_the_steps_alone)
{
    static const enum turn exchanged_turns[] = {TURN_ANY, TURN_WHITE, TURN_BLACK};
    int size = _i;
    unsigned long long seed = 200 + (unsigned)size;
    for (int i = 0; i < BOARDS_EACH; i++) {
        struct layout layout = random_layout(size, &seed);
        enum turn turn = (enum turn)(i % TURN_COUNT);
        struct layout rotated = layout;
        struct layout mirrored = layout;
        struct layout exchanged = layout;
        for (int cell = 0; cell < size * size; cell++) {
            int row = cell / size;
            int column = cell % size;
            char letter = layout.cells[cell];
            rotated.cells[column * size + size - 1 - row] = letter;
            mirrored.cells[row * size + size - 1 - column] = letter;
            exchanged.cells[cell] = (char)(letter == 'O' ? 'O' : 'B' + 'W' - letter);
        }
        int steps = steps_of(&layout, turn);
        EXPECT(steps_of(&rotated, turn) == steps, "%s rotated", layout.cells);
        EXPECT(steps_of(&mirrored, turn) == steps, "%s mirrored", layout.cells);
        EXPECT(steps_of(&exchanged, exchanged_turns[turn]) == steps, "%s exchanged", layout.cells);
    }
}
END_TEST

TEST_GROUP("search", "larger")
{
    tcase_add_loop_test(tests, every_search_agrees_on_long_puzzles, 5, 6);
    tcase_add_loop_test(tests, analysis_agrees_on_random_boards, 5, 9);
    tcase_add_loop_test(tests, closed_loops_are_proved_unsolvable, 0, COUNT_OF(closed_loops));
    tcase_add_loop_test(tests, symmetry_leaves_the_steps_alone, 5, 9);
}

SWEEP_GROUP("search", "larger")
{
    tcase_add_loop_test(tests, every_search_agrees_on_random_boards, 5, 9);
    tcase_add_loop_test(tests, every_search_agrees_on_long_puzzles, 6, 9);
}
