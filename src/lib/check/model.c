#include "lib/check/model.h"

#include <stdlib.h>

#include "lib/search/solution.h"

enum {
    VISITED_SLOTS = 2 * MODEL_NODES_MAX,
    VISITED_NEVER = INT16_MAX, /* the depth of a key that has not been given one */
    ROUNDS_MAX = 16,
    NO_WIN = MODEL_DEPTH_MAX + 1, /* as a number of steps, it loses to every win */
};

struct slot {
    uint64_t key;
    uint32_t age;
    int16_t depth;
};

struct entry {
    struct state state;
    int16_t depth;
};

struct simulator {
    struct work *work;
    /* The modelled program's visited set is a hash table from a state's key to a depth. A slot of
     * another age is free, so raising the age empties the set. */
    struct slot visited[VISITED_SLOTS];
    uint32_t age;
    struct entry waiting[MODEL_NODES_MAX]; /* the queue or the stack */
};

/* One model at work on one board. */
struct run {
    struct simulator *simulator;
    const struct game *game;
    struct strategy strategy;
    struct state starts[2];
    int start_count;
    int limit;
    int best;
    int enough;     /* as in struct depths */
    int nodes_left; /* negative once the run has been cut short */
};

_Static_assert(VISITED_SLOTS == UINT16_MAX + 1,
               "a 16-bit slot number must wrap at the table's end");

struct simulator *simulator_new(struct work *work)
{
    struct simulator *simulator = calloc(1, sizeof *simulator);
    if (simulator == NULL) {
        work->stop = STOP_NO_MEMORY;
        return NULL;
    }
    simulator->work = work;
    return simulator;
}

static bool count_node(struct run *run)
{
    return --run->nodes_left >= 0;
}

/* Where the state's depth is kept. The set has room for twice the nodes that a run may visit. */
static int16_t *depth_when_visited(const struct run *run, const struct state *state)
{
    uint64_t key =
        (uint64_t)state->stones[COLOR_BLACK] << CLASSIC_CELLS | state->stones[COLOR_WHITE];
    if (!run->strategy.ignores_turn) {
        key = key << CHAR_BIT | (uint8_t)state->barred;
    }
    bool with_places = !run->strategy.ignores_turn && !run->strategy.ignores_places;
    if (with_places && game_has(run->game, RULE_CARRIES_PLACES)) {
        key = (key * PLACE_COUNT + (uint8_t)state->places[0]) * PLACE_COUNT +
              (uint8_t)state->places[1];
    }
    struct slot *visited = run->simulator->visited;
    uint32_t age = run->simulator->age;
    /* The top bits of a product with 2^64 divided by the golden ratio are well mixed. */
    uint16_t index = (uint16_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 48);
    while (visited[index].age == age && visited[index].key != key) {
        index++;
    }
    if (visited[index].age != age) {
        visited[index] = (struct slot){key, age, VISITED_NEVER};
    }
    return &visited[index].depth;
}

/* Whether the search goes on with the state, which is then marked. A start always goes on. */
static bool is_admitted(const struct run *run, const struct state *state, int depth)
{
    enum skipping skipping = run->strategy.skipping;
    if (skipping == SKIP_NEVER || (depth == 0 && run->strategy.forgets_start)) {
        return true;
    }
    int16_t *known = depth_when_visited(run, state);
    bool admitted = *known == VISITED_NEVER || depth == 0 ||
                    (skipping == SKIP_UNLESS_SOONER && depth < *known) ||
                    (skipping == SKIP_IF_LATER && depth <= *known);
    if (admitted) {
        *known = (int16_t)depth;
    }
    return admitted;
}

/* Searches with a queue or a stack, and returns the steps of the first win. */
static int search_with_list(struct run *run, const struct state *starts, int start_count)
{
    struct entry *waiting = run->simulator->waiting;
    bool late = run->strategy.tests_late;
    int first = 0;
    int end = 0;
    struct state next[STATE_MOVES_MAX] = {starts[0], starts[start_count - 1]};
    int count = start_count;
    for (int depth = 0;;) {
        for (int i = 0; i < count && count_node(run); i++) {
            if (!late && game_sees_win(run->game, &next[i], depth)) {
                return depth;
            }
            if (is_admitted(run, &next[i], depth)) {
                waiting[end++] = (struct entry){next[i], (int16_t)depth};
            }
        }
        if (first == end || run->nodes_left < 0) {
            return NO_WIN;
        }
        struct entry taken =
            run->strategy.method == METHOD_QUEUE ? waiting[first++] : waiting[--end];
        if (late && game_sees_win(run->game, &taken.state, taken.depth)) {
            return taken.depth;
        }
        bool goes_on = taken.depth < run->limit;
        count = goes_on ? game_moves(run->game, &run->strategy.order, &taken.state, next) : 0;
        depth = taken.depth + 1;
    }
}

static bool is_over(const struct run *run)
{
    return run->nodes_left < 0 || run->best < run->enough ||
           (run->best != NO_WIN && run->strategy.method != METHOD_KEEP_BEST);
}

/* Searches depth first, and leaves the steps of a win in `best`. */
static void descend(struct run *run, const struct state *state, int depth)
{
    bool late = run->strategy.tests_late;
    if (!count_node(run) || (late && !is_admitted(run, state, depth))) {
        return;
    }
    bool looks = depth == run->limit || run->strategy.early_win != EARLY_WIN_UNSEEN;
    if (looks && depth < run->best && game_sees_win(run->game, state, depth)) {
        run->best = depth;
    }
    bool goes_on = depth < run->best && depth < run->limit;
    if (!late && !(goes_on && is_admitted(run, state, depth))) {
        return;
    }
    struct state next[STATE_MOVES_MAX];
    int count = goes_on ? game_moves(run->game, &run->strategy.order, state, next) : 0;
    for (int i = 0; i < count && !is_over(run); i++) {
        descend(run, &next[i], depth + 1);
    }
    if (run->strategy.skipping == SKIP_ON_PATH) {
        *depth_when_visited(run, state) = VISITED_NEVER;
    }
}

static int search_from(struct run *run, const struct state *starts, int start_count)
{
    if (run->strategy.method == METHOD_QUEUE || run->strategy.method == METHOD_STACK) {
        return search_with_list(run, starts, start_count);
    }
    bool keeps_best =
        run->strategy.method == METHOD_KEEP_BEST && run->strategy.starting != START_APART;
    run->best = keeps_best ? run->best : NO_WIN;
    for (int i = 0; i < start_count && !is_over(run); i++) {
        descend(run, &starts[i], 0);
    }
    return run->best;
}

static bool searches_once(const struct run *run)
{
    bool prefers = game_has(run->game, RULE_PREFERS_BLACK | RULE_PREFERS_WHITE);
    return !prefers && run->strategy.starting <= START_MIXED;
}

static int search_all_starts(struct run *run)
{
    run->simulator->age++;
    if (searches_once(run)) {
        return search_from(run, run->starts, run->start_count);
    }
    int steps = search_from(run, &run->starts[0], 1);
    bool content = steps != NO_WIN && game_has(run->game, RULE_PREFERS_BLACK | RULE_PREFERS_WHITE);
    if (run->start_count == 1 || content) {
        return steps;
    }
    if (run->strategy.starting != START_SHARING) {
        run->simulator->age++;
    }
    return least(steps, search_from(run, &run->starts[1], 1));
}

/* One round of the search that works on a single board and takes its moves back wrongly. It tests
 * for a win only at the round's depth, and goes on to the end even when it has found one. */
static void descend_with_bad_undo(struct run *run, struct state *board, struct state at, int depth)
{
    if (!count_node(run)) {
        return;
    }
    if (depth == run->limit) {
        board->barred = at.barred;
        run->best = game_sees_win(run->game, board, depth) ? depth : run->best;
        return;
    }
    for (int turn = 0; turn < BOARD_BLANKS * run->game->heading_count; turn++) {
        int blank = turn % BOARD_BLANKS;
        int8_t to = at.places[blank];
        int8_t from = run->game->neighbours[to][turn / BOARD_BLANKS];
        if (from == PLACE_NONE || state_letter(board, from) == at.barred) {
            continue;
        }
        struct state next = at;
        next.places[blank] = from;
        next.barred = state_letter(board, from);
        state_put(board, to, next.barred);
        state_put(board, from, 'O');
        descend_with_bad_undo(run, board, next, depth + 1);
        state_put(board, from, next.barred);
        state_put(board, to, 'O');
    }
}

static int deepen(struct run *run, int first)
{
    struct state board = run->starts[0];
    int last = least(run->limit, ROUNDS_MAX);
    for (run->limit = first; run->limit <= last && run->nodes_left >= 0; run->limit++) {
        if (game_has(run->game, RULE_UNDO_WRITES_BLANK)) {
            for (int i = 0; i < run->start_count; i++) {
                descend_with_bad_undo(run, &board, run->starts[i], 0);
            }
        } else {
            search_all_starts(run);
        }
        if (run->best != NO_WIN) {
            return run->strategy.early_win == EARLY_WIN_COUNTS ? run->best : run->limit;
        }
    }
    return NO_WIN;
}

static void list_starts(struct run *run, struct board board)
{
    const struct game *game = run->game;
    bool white_first =
        game_has(game, RULE_ONLY_WHITE_STARTS | RULE_PREFERS_WHITE) ||
        (run->strategy.white_first && !game_has(game, RULE_ONLY_BLACK_STARTS | RULE_PREFERS_BLACK));
    run->starts[0] = state_at_start(board, white_first ? 'B' : 'W');
    run->starts[1] = state_at_start(board, white_first ? 'W' : 'B');
    run->start_count = 2;
    if (game_has(game, RULE_ONLY_BLACK_STARTS | RULE_ONLY_WHITE_STARTS)) {
        run->start_count = 1;
    } else if (run->strategy.starting == START_MIXED && searches_once(run)) {
        run->starts[0].barred = 'O';
        run->start_count = 1;
    }
}

static int search(struct run *run, struct depths depths)
{
    int limit =
        run->game->rules.depth_limit != 0 ? run->game->rules.depth_limit : run->strategy.limit;
    run->limit = limit != 0 ? limit : MODEL_DEPTH_MAX;
    bool deepens =
        run->strategy.method == METHOD_DEEPEN || game_has(run->game, RULE_UNDO_WRITES_BLANK);
    /* A lower limit changes no answer only if the search meets the shortest win first. */
    bool meets_shortest_first = deepens
                                    ? run->strategy.early_win != EARLY_WIN_COUNTS
                                    : run->strategy.method == METHOD_QUEUE && searches_once(run);
    if (meets_shortest_first) {
        run->limit = least(run->limit, depths.most);
    }
    return deepens ? deepen(run, depths.least) : search_all_starts(run);
}

static int number_printed(const struct game *game, int steps)
{
    if (steps == 0 && game_has(game, RULE_COUNTS_FROM_ONE)) {
        steps = 1;
    }
    if (steps == 0 && game_has(game, RULE_KEEPS_ZERO)) {
        return 0;
    }
    return steps + game->rules.offset;
}

int model_answer_within(struct simulator *simulator, const struct model *model, struct board board,
                        struct depths depths, int nodes)
{
    struct work *work = simulator->work;
    if (work_is_cancelled(work)) {
        work->stop = STOP_CANCELLED;
    }
    if (work->stop != STOP_NONE) {
        return MODEL_NO_WIN;
    }
    uint64_t spare = work->limit > work->nodes ? work->limit - work->nodes : 0;
    int allowed = spare < (uint64_t)nodes ? (int)spare : nodes;
    struct run run = {simulator,
                      &model->game,
                      model->strategy,
                      .best = NO_WIN,
                      .enough = depths.enough,
                      .nodes_left = allowed};
    list_starts(&run, board);
    int steps = search(&run, depths);

    bool cut_short = run.nodes_left < 0;
    work->nodes += (uint64_t)(cut_short ? allowed : allowed - run.nodes_left);
    if (cut_short && allowed < nodes) {
        work->stop = STOP_NODE_LIMIT;
    }
    if (cut_short) {
        return MODEL_UNFINISHED;
    }
    return steps == NO_WIN ? MODEL_NO_WIN : number_printed(&model->game, steps);
}

int model_answer(struct simulator *simulator, const struct model *model, struct board board,
                 struct depths depths)
{
    int answer = model_answer_within(simulator, model, board, depths, MODEL_NODES_MAX);
    return answer == MODEL_UNFINISHED ? MODEL_NO_WIN : answer;
}
