/* The target bound, held to true distances from the independent solvers. */
#include <stdlib.h>

#include "lib/search/iddfs.h"
#include "unit/search/layouts.h"

/* Boards that need more would take the independent search too long. */
enum { LONGEST = 12 };

/* Each cell takes the colour of the nearest of a few centres, as long as that colour has stones
 * left. The cells are taken in a random order, so the last few are scattered. */
static struct layout layout_of_regions(int size, unsigned long long *seed)
{
    int cells = size * size;
    int centres[6];
    int centre_count = 3 + (int)next_random(seed, 4);
    for (int i = 0; i < centre_count; i++) {
        centres[i] = (int)next_random(seed, (unsigned)cells);
    }
    int order[BOARD_CELLS_MAX] = {0};
    for (int cell = 0; cell < cells; cell++) {
        unsigned place = next_random(seed, (unsigned)cell + 1);
        order[cell] = order[place];
        order[place] = cell;
    }
    struct layout layout = {.size = size};
    int stones_left[2] = {(cells - 1) / 2, (cells - 2) / 2};
    for (int i = 0; i < cells; i++) {
        int cell = order[i];
        int color = 0;
        int nearest = cells;
        for (int centre = 0; centre < centre_count; centre++) {
            int distance = abs(cell / size - centres[centre] / size) +
                           abs(cell % size - centres[centre] % size);
            color = distance < nearest ? centre % 2 : color;
            nearest = least(nearest, distance);
        }
        color = stones_left[color] > 0 ? color : 1 - color;
        layout.cells[cell] = "BWO"[stones_left[color]-- > 0 ? color : 2];
    }
    return layout;
}

static bool has_a_line_of(const struct targets *targets, struct board won)
{
    for (int i = 0; i < targets->count; i++) {
        cell_set line = board_line(won.size, targets->list[i].line);
        if ((won.black & line) == line || (won.white & line) == line) {
            return true;
        }
    }
    return false;
}

static struct board board_at_end(struct layout layout, const struct flood *flood)
{
    for (int i = 0; i < flood->steps; i++) {
        layout_play(&layout, flood->path[i]);
    }
    return board_of_layout(&layout);
}

/* The true distance is known at every step of a shortest solution. The line that it fills must stay
 * among the targets, whether they are worked out afresh or carried along. */
static void expect_target_kept(const struct layout *start, const struct flood *flood,
                               struct one_blank_game *game)
{
    struct board won = board_at_end(*start, flood);
    struct layout layout = *start;
    struct targets carried = {0};
    for (int i = 0; i < flood->steps; i++) {
        struct slide slide = flood->path[i];
        int left = flood->steps - i;
        enum color color = layout.cells[slide.from] == 'B' ? COLOR_BLACK : COLOR_WHITE;
        struct board board = board_of_layout(&layout);
        struct survey survey;
        survey_board(&survey, board);
        int bound = survey_bound(&survey, turn_of(color));
        struct targets before;
        EXPECT(bound >= 1 && bound <= left && survey_targets(&survey, color, left, &before) &&
                   has_a_line_of(&before, won),
               "afresh, at step %d of %s", i, start->cells);
        before = i == 0 ? before : carried;
        EXPECT(has_a_line_of(&before, won), "carried, at step %d of %s", i, start->cells);

        struct move move = {color, (uint8_t)slide.from, (uint8_t)slide.to};
        struct step step = {
            .move = move,
            .position = position_after(position_of(board, color), move),
            .still_blank = cells_first(board_blanks(board) ^ cell_mask(slide.to)),
            .left = left - 1,
        };
        game->nodes = 0;
        EXPECT(targets_narrow(&before, &step, game, &carried), "step %d of %s", i, start->cells);
        layout_play(&layout, slide);
    }
}

/* A rule that dropped any shortest solution, and not just the first, would lower their count. */
START_TEST(no_rule_drops_a_shortest_solution)
{
    enum { BOARDS = 60 };
    int size = 5 + _i / 2;
    struct layout (*make_layout)(int, unsigned long long *) =
        _i % 2 ? layout_of_regions : random_layout;
    unsigned long long seed = 300 + (unsigned)_i;
    struct one_blank_game game = {0};
    struct iddfs search;
    struct work work = {.limit = UINT64_MAX};
    iddfs_begin(&search, NULL, size, &work);
    for (int checked = 0; checked < BOARDS;) {
        struct layout layout = make_layout(size, &seed);
        enum turn turn = (enum turn)(checked % TURN_COUNT);
        struct iddfs_query every_solution = {0, LONGEST, UINT64_MAX};
        struct iddfs_answer answer;
        iddfs_ask(&search, board_of_layout(&layout), turn, every_solution, &answer);
        /* Short boards are left to larger_test.c. A rule that is too strict can only lengthen an
         * answer, so skipping by the answer hides none of its faults. */
        if (answer.steps != STEPS_NONE && answer.steps < size + 2) {
            continue;
        }
        struct flood flood = flood_solve(&layout, turn_letters[turn], LONGEST);
        EXPECT(answer.steps == flood.steps && answer.solutions == flood.solutions, "%s",
               layout.cells);
        expect_target_kept(&layout, &flood, &game);
        checked++;
    }
    iddfs_end(&search);
    ck_assert_msg(game.has_table, "no board led to the game with one blank");
}
END_TEST

/* At size 4 every true distance is known, so the larger boards' search can meet them all. */
START_TEST(the_target_bound_is_right_on_every_small_position)
{
    struct work work = {.limit = UINT64_MAX};
    struct iddfs search;
    iddfs_begin(&search, NULL, CLASSIC_SIZE, &work);
    search.has_targets = true;
    for (int i = 0; i < NAIVE_BOARDS; i++) {
        const struct grid *grid = &naive.grids[i];
        struct iddfs_query every_solution = {0, STEPS_UNREACHABLE, UINT64_MAX};
        struct iddfs_answer answer;
        iddfs_ask(&search, board_of(grid->cells), TURN_BLACK, every_solution, &answer);
        EXPECT(answer.steps == naive_steps(&naive, grid, 'B') &&
                   (int)answer.solutions == naive_solutions(&naive, grid, 'B'),
               "%s", grid->cells);
    }
    iddfs_end(&search);
}
END_TEST

TEST_GROUP("search", "bound")
{
    tcase_add_loop_test(tests, no_rule_drops_a_shortest_solution, 0, 4); /* sizes 5 and 6 */
}

SWEEP_GROUP("search", "bound")
{
    tcase_add_loop_test(tests, no_rule_drops_a_shortest_solution, 4, 8);
    tcase_add_test(tests, the_target_bound_is_right_on_every_small_position);
}
