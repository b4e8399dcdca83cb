/* Replays traces by the independent rules. Each visit must be the one that its algorithm makes
 * next, and what it says of its position must be true. */
#include <stdlib.h>

#include "lib/search/trace.h"
#include "unit/search/layouts.h"

#define CLOSED_LOOP "WBBBWBB/WBWWWBB/BBWBBWW/WWBBBBB/WWWWBBB/OWWWBBW/WOWWWBB"

/* A bound is checked to this depth, beyond which the independent search would take too long. */
enum { PROOF_STEPS_MAX = 5, NODES_MAX = 20000 };

/* A position, as the independent rules reach it. */
struct spot {
    struct layout layout;
    char turn;
    int depth;
    int parent;
    int visit; /* in a graph search; TRACE_NONE until it is visited */
};

struct replay {
    const char *name; /* for messages */
    const struct trace *trace;
    enum algorithm algorithm;
    int next;
    int results[VISIT_BLOCKED + 1]; /* how many visits had each */
};

static bool is_at(const struct visit *visit, const struct spot *spot)
{
    struct board board = board_of_layout(&spot->layout);
    return "BW"[visit->position.color] == spot->turn &&
           visit->position.mover == (spot->turn == 'B' ? board.black : board.white) &&
           visit->position.waiter == (spot->turn == 'B' ? board.white : board.black);
}

static int children_of(const struct spot *spot, int visit, struct spot children[MOVES_MAX])
{
    struct slide slides[MOVES_MAX];
    int count = layout_slides(&spot->layout, spot->turn, slides);
    for (int i = 0; i < count; i++) {
        children[i] = (struct spot){spot->layout, 0, spot->depth + 1, visit, TRACE_NONE};
        children[i].turn = layout_play(&children[i].layout, slides[i]);
    }
    return count;
}

static bool was_searched(const struct replay *replay, const struct spot *spot, int steps_left)
{
    for (int i = 0; i < replay->next; i++) {
        const struct visit *earlier = &replay->trace->visits[i];
        bool went_on = earlier->result == VISIT_EXPANDED || earlier->result == VISIT_BLOCKED;
        if (went_on && earlier->limit - earlier->depth >= steps_left && is_at(earlier, spot)) {
            return true;
        }
    }
    return false;
}

static bool is_result_true(const struct replay *replay, const struct visit *visit,
                           const struct spot *spot)
{
    struct spot children[MOVES_MAX];
    bool can_move = children_of(spot, 0, children) > 0;
    int left = visit->limit == TRACE_NONE ? STEPS_UNREACHABLE : visit->limit - visit->depth;
    if (layout_won(&spot->layout)) {
        return visit->result == VISIT_WON;
    }
    switch (visit->result) {
    case VISIT_EXPANDED:
        return can_move && left > 0 && visit->bound <= left;
    case VISIT_LIMIT:
        return left == 0;
    case VISIT_BOUND:
        return visit->bound > left;
    case VISIT_SEEN:
        return was_searched(replay, spot, left);
    case VISIT_BLOCKED:
        return !can_move;
    default:
        return false;
    }
}

/* Takes the trace's next visit, which must be to this spot. */
static const struct visit *expect_visit(struct replay *replay, const struct spot *spot, int limit)
{
    const struct visit *visit = &replay->trace->visits[replay->next];
    EXPECT(is_at(visit, spot) && visit->parent == spot->parent && visit->depth == spot->depth &&
               visit->limit == limit,
           "visit %d of %s is out of order", replay->next, replay->name);
    EXPECT(is_result_true(replay, visit, spot), "the result of visit %d of %s", replay->next,
           replay->name);
    bool has_bound = replay->algorithm == ALGORITHM_IDDFS || replay->algorithm == ALGORITHM_ASTAR;
    EXPECT((visit->bound != TRACE_NONE) == has_bound || visit->result == VISIT_BLOCKED,
           "visit %d of %s", replay->next, replay->name);
    int too_few = least(visit->bound - 1, PROOF_STEPS_MAX);
    EXPECT(too_few < 0 || flood_solve(&spot->layout, spot->turn, too_few).steps == FLOOD_NONE,
           "the bound of visit %d of %s", replay->next, replay->name);
    replay->results[visit->result]++;
    replay->next++;
    return visit;
}

static bool has_ended(const struct replay *replay)
{
    return replay->next == replay->trace->count;
}

static void replay_depth_first(struct replay *replay, const struct spot *spot, int limit)
{
    if (has_ended(replay)) {
        return;
    }
    struct spot children[MOVES_MAX];
    int count = children_of(spot, replay->next, children);
    const struct visit *visit = expect_visit(replay, spot, limit);
    int stored = visit->held - (spot->depth + 1);
    int searched = replay->results[VISIT_EXPANDED] + replay->results[VISIT_BLOCKED];
    bool has_table = replay->algorithm == ALGORITHM_IDDFS && spot->layout.size > CLASSIC_SIZE;
    EXPECT(stored >= 0 && stored <= (has_table ? searched : 0), "the memory at visit %d of %s",
           replay->next - 1, replay->name);
    for (int i = 0; i < count && visit->result == VISIT_EXPANDED; i++) {
        replay_depth_first(replay, &children[i], limit);
    }
}

static bool is_as_near(const struct spot *spots, int count, const struct spot *spot)
{
    for (int i = 0; i < count; i++) {
        if (spots[i].turn == spot->turn && spots[i].depth <= spot->depth &&
            strcmp(spots[i].layout.cells, spot->layout.cells) == 0) {
            return true;
        }
    }
    return false;
}

/* Breadth-first search must take the oldest waiting spot. A* may take any, as far as this knows. */
static int take_waiting(const struct replay *replay, const struct spot *spots, int count)
{
    const struct visit *visit = &replay->trace->visits[replay->next];
    for (int i = 0; i < count; i++) {
        if (spots[i].visit == TRACE_NONE &&
            (replay->algorithm == ALGORITHM_BFS ||
             (spots[i].parent == visit->parent && is_at(visit, &spots[i])))) {
            return i;
        }
    }
    ck_abort_msg("visit %d of %s was not waiting", replay->next, replay->name);
}

/* While a position waited, A* must have taken none that had a higher estimate. */
static void expect_best_first(const struct replay *replay)
{
    const struct visit *visits = replay->trace->visits;
    for (int i = 0; i < replay->trace->count; i++) {
        for (int taken = visits[i].parent + 1; taken < i; taken++) {
            EXPECT(visits[taken].depth + visits[taken].bound <= visits[i].depth + visits[i].bound,
                   "visit %d of %s came before %d", taken, replay->name, i);
        }
    }
}

static void replay_graph_search(struct replay *replay, const struct spot *starts, int count)
{
    static struct spot spots[2 + TRACE_VISITS_MAX * MOVES_MAX];
    memcpy(spots, starts, (size_t)count * sizeof *starts);
    while (!has_ended(replay)) {
        struct spot *spot = &spots[take_waiting(replay, spots, count)];
        spot->visit = replay->next;
        const struct visit *visit = expect_visit(replay, spot, TRACE_NONE);
        struct spot children[MOVES_MAX];
        int moves = visit->result == VISIT_WON ? 0 : children_of(spot, spot->visit, children);
        int skipped = 0;
        for (int i = 0; i < moves; i++) {
            if (is_as_near(spots, count, &children[i])) {
                skipped++;
            } else {
                spots[count++] = children[i];
            }
        }
        EXPECT(visit->held == count && visit->skipped == skipped, "the memory at visit %d of %s",
               spot->visit, replay->name);
    }
    if (replay->algorithm == ALGORITHM_ASTAR) {
        expect_best_first(replay);
    }
}

static void expect_totals(const struct replay *replay, const struct solution *solution, int size)
{
    const struct trace *trace = replay->trace;
    int most_held = 0;
    for (int i = 0; i < trace->count; i++) {
        most_held = trace->visits[i].held > most_held ? trace->visits[i].held : most_held;
    }
    bool is_whole = trace->count < TRACE_VISITS_MAX;
    bool is_won = trace->visits[trace->count - 1].result == VISIT_WON;
    /* Above size 4, iterative deepening has helper searches, which count but are not traced. */
    bool may_have_helpers = size > CLASSIC_SIZE && solution->round_count > 0;
    EXPECT(replay->results[VISIT_WON] == is_won &&
               (!is_whole || is_won == (solution->steps != STEPS_NONE)),
           "the end of %s", replay->name);
    EXPECT(solution->nodes >= (uint64_t)trace->count && solution->peak_positions >= most_held,
           "the totals of %s", replay->name);
    if (is_whole && (!may_have_helpers || solution->nodes == (uint64_t)trace->count)) {
        EXPECT(solution->nodes == (uint64_t)trace->count && solution->peak_positions == most_held,
               "the totals of %s", replay->name);
    }
}

/* Returns the replay, for its counts of results. */
static struct replay expect_true_trace(const struct layout *layout, enum turn turn,
                                       enum algorithm algorithm)
{
    struct board board = board_of_layout(layout);
    struct work work = {.limit = NODES_MAX, .trace = trace_new()};
    struct solution untraced;
    struct solution solution;
    solver_solve(table, algorithm, board, turn, &(struct work){.limit = NODES_MAX}, &untraced);
    solver_solve(table, algorithm, board, turn, &work, &solution);
    EXPECT(solution.steps == untraced.steps && solution.nodes == untraced.nodes &&
               solution.peak_positions == untraced.peak_positions,
           "a trace changed the search of %s", layout->cells);

    struct spot starts[2] = {
        {*layout, turn == TURN_WHITE ? 'W' : 'B', 0, TRACE_NONE, TRACE_NONE},
        {*layout, 'W', 0, TRACE_NONE, TRACE_NONE},
    };
    int start_count = turn == TURN_ANY ? 2 : 1;
    struct replay replay = {.name = layout->cells, .trace = work.trace, .algorithm = algorithm};
    for (int i = 0; i < solution.round_count * start_count; i++) {
        replay_depth_first(&replay, &starts[i % start_count],
                           solution.rounds[i / start_count].limit);
    }
    if (solution.round_count == 0) {
        replay_graph_search(&replay, starts, start_count);
    }
    EXPECT(has_ended(&replay), "%s has visits left over", layout->cells);
    expect_totals(&replay, &solution, layout->size);
    free(work.trace);
    return replay;
}

START_TEST(traces_of_random_boards_are_true)
{
    int size = BOARD_SIZE_MIN + _i / ALGORITHM_COUNT;
    unsigned long long seed = 400 + (unsigned)size;
    for (int i = 0; i < (size == CLASSIC_SIZE ? 300 : 3); i++) {
        struct layout layout = random_layout(size, &seed);
        expect_true_trace(&layout, (enum turn)(i % TURN_COUNT),
                          (enum algorithm)(_i % ALGORITHM_COUNT));
    }
}
END_TEST

static const struct {
    const char *rows;
    enum turn turn;
    enum algorithm algorithm;
    enum visit_result shows;
} special[] = {
    {"OOWW/WWWB/WBBB/WBBB", TURN_BLACK, ALGORITHM_IDDFS, VISIT_BLOCKED},
    {"OOWW/WWWB/WBBB/WBBB", TURN_BLACK, ALGORITHM_IDDFS_PLAIN, VISIT_BLOCKED},
    {"OOWW/WWWB/WBBB/WBBB", TURN_BLACK, ALGORITHM_BFS, VISIT_BLOCKED},
    {"BBBBB/WWWWO/BWBWB/WBWBW/WBWWO", TURN_ANY, ALGORITHM_IDDFS, VISIT_WON},
    {"WBBWWW/BBWWWB/WWWBBB/WBBBBB/WWWWBO/BWWBBO", TURN_ANY, ALGORITHM_IDDFS, VISIT_SEEN},
    {CLOSED_LOOP, TURN_ANY, ALGORITHM_IDDFS, VISIT_BOUND},
    {CLOSED_LOOP, TURN_ANY, ALGORITHM_IDDFS_PLAIN, VISIT_LIMIT},
    {CLOSED_LOOP, TURN_ANY, ALGORITHM_ASTAR, VISIT_EXPANDED},
};

START_TEST(each_result_occurs_and_is_true)
{
    struct layout layout = layout_of(special[_i].rows);
    struct replay replay = expect_true_trace(&layout, special[_i].turn, special[_i].algorithm);
    ck_assert_int_gt(replay.results[special[_i].shows], 0);
}
END_TEST

START_TEST(a_long_search_keeps_its_first_2000_visits)
{
    struct layout layout =
        layout_of("WWBBWWWO/WBBBBWWO/WWBBBBWW/WWBBBBBB/WWWWBBBB/WWWBBBBB/BBWWWWWB/BBBWWWWW");
    ck_assert_int_eq(expect_true_trace(&layout, TURN_ANY, (enum algorithm)_i).next, 2000);
}
END_TEST

START_TEST(a_stopped_search_lists_only_the_visits_that_it_paid_for)
{
    struct work work = {.limit = 3, .trace = trace_new()};
    struct solution solution;
    solver_solve(table, (enum algorithm)_i, board_of_rows("BBBWO/BWWOW/BBWWW/WBWWB/BWBBB"),
                 TURN_WHITE, &work, &solution);
    ck_assert_int_eq(work.trace->count, 3);
    free(work.trace);
}
END_TEST

TEST_GROUP("search", "trace")
{
    tcase_add_loop_test(tests, traces_of_random_boards_are_true, 0, 5 * ALGORITHM_COUNT);
    tcase_add_loop_test(tests, each_result_occurs_and_is_true, 0, COUNT_OF(special));
    tcase_add_loop_test(tests, a_long_search_keeps_its_first_2000_visits, 0, ALGORITHM_COUNT);
    tcase_add_loop_test(tests, a_stopped_search_lists_only_the_visits_that_it_paid_for, 0,
                        ALGORITHM_COUNT);
}
