/* Puzzles from size 5, held to a second implementation of docs/puzzles.md. That one is written from
 * the page, on strings, with the independent solver. */
#include "lib/generate/puzzles.h"
#include "unit/search/layouts.h"

struct request {
    const char *seed;
    struct puzzle_filter filter;
    int count;
};

struct drawing {
    uint64_t state;
    int size;
    int steps;
    bool unique;
    int climbs_abandoned;
};

struct mark {
    int steps;
    unsigned long long solutions;
};

static int next_below(struct drawing *drawing, int limit)
{
    drawing->state += 0x9E3779B97F4A7C15;
    uint64_t z = (drawing->state ^ (drawing->state >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return (int)((z ^ (z >> 31)) % (unsigned)limit);
}

static void exchange(struct layout *layout, int a, int b)
{
    char letter = layout->cells[a];
    layout->cells[a] = layout->cells[b];
    layout->cells[b] = letter;
}

static struct layout shuffled(struct drawing *drawing)
{
    int cells = drawing->size * drawing->size;
    int black = (cells - 2 + next_below(drawing, 2)) / 2;
    struct layout layout = {.size = drawing->size};
    memset(layout.cells, 'O', (size_t)cells);
    memset(layout.cells, 'W', (size_t)cells - 2);
    memset(layout.cells, 'B', (size_t)black);
    for (int cell = cells - 1; cell >= 1; cell--) {
        exchange(&layout, cell, next_below(drawing, cell + 1));
    }
    return layout;
}

static struct mark mark_of(const struct drawing *drawing, const struct layout *layout)
{
    struct flood flood = flood_solve(layout, '?', drawing->steps);
    bool counts = drawing->unique && flood.steps == drawing->steps;
    return (struct mark){flood.steps, counts ? flood.solutions : 1};
}

static bool climb_once(struct drawing *drawing, struct layout *layout)
{
    *layout = shuffled(drawing);
    struct mark mark = mark_of(drawing, layout);
    if (mark.steps == FLOOD_NONE) {
        return false;
    }
    for (int tries = 0; mark.steps < drawing->steps || mark.solutions > 1; tries++) {
        if (tries == 1000) {
            drawing->climbs_abandoned++;
            return false;
        }
        int a = next_below(drawing, drawing->size * drawing->size);
        int b = next_below(drawing, drawing->size * drawing->size);
        exchange(layout, a, b);
        struct mark next = layout->cells[a] == layout->cells[b] ? mark : mark_of(drawing, layout);
        if (next.steps < mark.steps ||
            (next.steps == mark.steps && next.solutions > mark.solutions)) {
            exchange(layout, a, b);
        } else {
            mark = next;
        }
    }
    return true;
}

/* Returns how many climbs ran out of tries. No request here meets the same board twice. */
static int expect_documented_puzzles(struct request request)
{
    struct puzzle puzzles[20];
    ck_assert(puzzles_draw(NULL, request.filter, request.seed, UNLIMITED, puzzles,
                           (size_t)request.count));

    struct drawing drawing = {0xCBF29CE484222325, request.filter.size, 0, request.filter.unique, 0};
    for (const char *byte = request.seed; *byte != '\0'; byte++) {
        drawing.state = (drawing.state ^ (unsigned char)*byte) * 0x100000001B3;
    }
    int lowest = (int)request.filter.min_steps;
    int highest = request.filter.max_steps > 2L * drawing.size ? 2 * drawing.size
                                                               : (int)request.filter.max_steps;
    for (int i = 0; i < request.count; i++) {
        drawing.steps = lowest + next_below(&drawing, highest - lowest + 1);
        struct layout layout;
        while (!climb_once(&drawing, &layout)) {
        }
        struct board expected = board_of_layout(&layout);
        EXPECT(puzzles[i].board.black == expected.black &&
                   puzzles[i].board.white == expected.white &&
                   puzzles[i].board.size == expected.size && puzzles[i].steps == drawing.steps,
               "puzzle %d of \"%s\" should be %s", i, request.seed, layout.cells);
    }
    return drawing.climbs_abandoned;
}

/* The first eight are also pinned, in tests/e2e/api/puzzles.test.js. */
static const struct request requests[] = {
    {"2026-01-01", {5, 8, false, 5}, 20}, {"2026-01-01", {6, 10, false, 6}, 6},
    {"2026-01-01", {7, 12, false, 7}, 1}, {"2026-01-01", {8, 14, false, 8}, 1},
    {"四子连棋", {5, 5, true, 5}, 10},    {"四子连棋", {6, 6, true, 6}, 3},
    {"四子连棋", {7, 7, true, 7}, 3},     {"四子连棋", {8, 8, true, 8}, 2},
    {"", {9, 1000, false, 5}, 2},         {"easy", {0, 3, false, 8}, 20},
    {"easy", {0, 3, true, 7}, 20},
};

START_TEST(puzzles_are_drawn_as_documented)
{
    expect_documented_puzzles(requests[_i]);
}
END_TEST

START_TEST(a_climb_that_is_stuck_starts_afresh)
{
    ck_assert_int_gt(expect_documented_puzzles((struct request){"stuck", {9, 9, true, 5}, 1}), 0);
}
END_TEST

START_TEST(the_hardest_puzzles_fit_the_default_limit)
{
    struct puzzle_filter hardest = {2L * _i, 2L * _i, true, _i};
    struct puzzle puzzles[20];
    ck_assert(puzzles_draw(NULL, hardest, "hardest", &(struct work){.limit = WORK_DEFAULT_LIMIT},
                           puzzles, 1));

    struct puzzle_filter usual = {.size = _i};
    puzzle_filter_set_range(&usual, STEPS_NOT_GIVEN, STEPS_NOT_GIVEN, STEPS_NOT_GIVEN);
    ck_assert(usual.min_steps == _i && usual.max_steps == 2 * _i - 2);
    ck_assert(puzzles_draw(NULL, usual, "usual", &(struct work){.limit = WORK_DEFAULT_LIMIT},
                           puzzles, 20));
}
END_TEST

START_TEST(nothing_is_offered_above_twice_the_size)
{
    ck_assert_uint_ge(puzzles_count(NULL, (struct puzzle_filter){2L * _i, 99, true, _i}), 20);
    ck_assert_uint_eq(puzzles_count(NULL, (struct puzzle_filter){2L * _i + 1, 99, false, _i}), 0);
}
END_TEST

TEST_GROUP("generate", "climb")
{
    tcase_add_loop_test(tests, puzzles_are_drawn_as_documented, 0, COUNT_OF(requests));
    tcase_add_test(tests, a_climb_that_is_stuck_starts_afresh);
    tcase_add_loop_test(tests, the_hardest_puzzles_fit_the_default_limit, 5, 9);
    tcase_add_loop_test(tests, nothing_is_offered_above_twice_the_size, 5, 9);
}
