/* /puzzles: checks that enough boards match the request, and then draws them by the seed.
 * /stats counts the 4x4 boards that there are to draw from. */
#include "lib/api/endpoints/endpoints.h"
#include "lib/generate/random.h"
#include "lib/search/render.h"

enum { CLASSIC_PUZZLES_MAX = 1000, LARGER_PUZZLES_MAX = 20 };

static bool read_filter(struct call *call, struct puzzle_filter *filter)
{
    const struct option_values *given = &call->input->options;
    struct problem *problem = call->problem;
    if (!options_read_filter(given, filter, problem)) {
        const char *name = given->steps != STEPS_NOT_GIVEN ? "steps" : "min_steps";
        return field_blame(&(struct field){name, .problem = problem});
    }
    const struct field count = {"count", .problem = problem};
    int most = filter->size == CLASSIC_SIZE ? CLASSIC_PUZZLES_MAX : LARGER_PUZZLES_MAX;
    if (given->count > most) {
        return field_fail(&count, REASON_TOO_MANY_PUZZLES,
                          FACTS(fact_number("found", given->count), fact_number("max", most)));
    }
    if (problem_check_matches(problem, call->service->puzzle_index, *filter,
                              (size_t)given->count)) {
        return true;
    }
    return problem->reason == REASON_FEW_MATCHES && field_blame(&count);
}

static void render_puzzles(struct buffer *out, const char *seed, const struct puzzle *puzzles,
                           size_t count)
{
    json_begin_object(out, NULL);
    json_add_string(out, "seed", seed);
    json_add_number(out, "size", puzzles[0].board.size);
    json_begin_array(out, "puzzles");
    for (size_t i = 0; i < count; i++) {
        json_begin_object(out, NULL);
        render_board(out, "board", puzzles[i].board);
        render_steps(out, "steps", puzzles[i].steps);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

static uint64_t typical_cost(struct puzzle_filter filter, long steps, size_t count)
{
    long most = puzzles_steps_max(filter.size);
    long doublings = (steps < most ? steps : most) - filter.size;
    uint64_t each = filter.unique ? COST_OF_UNIQUE_PUZZLE : COST_OF_PUZZLE;
    return filter.size == CLASSIC_SIZE ? 0 : count * each << (doublings > 0 ? doublings : 0);
}

static bool draw(struct call *call, struct puzzle_filter filter, const char *seed, size_t count)
{
    uint64_t least = typical_cost(filter, filter.min_steps, count);
    call_plan_search(call, filter.size, ALGORITHM_IDDFS);
    call->is_long = least / PUZZLE_LUCK > SHORT_ALLOWANCE;
    /* To shuffle a board takes time but no nodes, so a trial would not notice that cost. */
    if (call->lane == LANE_WORKER && least > WORKER_ALLOWANCE) {
        return call_defer(call);
    }
    struct puzzle puzzles[CLASSIC_PUZZLES_MAX];
    if (!puzzles_draw(call->service->puzzle_index, filter, seed, &call->work, puzzles, count)) {
        call->stopped_searches++;
        return problem_set_stopped_drawing(call->problem, &call->work);
    }
    render_puzzles(&call->reply.buffer, seed, puzzles, count);
    return call_finish_json(call);
}

bool endpoint_puzzles(struct call *call)
{
    struct puzzle_filter filter;
    if (!read_filter(call, &filter)) {
        return false;
    }
    char new_seed[RANDOM_SEED_SIZE];
    const char *seed = call->input->options.seed.value.start;
    if (seed == NULL) {
        if (!random_new_seed(new_seed)) {
            return problem_set(call->problem, REASON_NO_RANDOMNESS, NO_FACTS);
        }
        seed = new_seed;
        call->cache_control = "no-store";
    }
    return draw(call, filter, seed, (size_t)call->input->options.count);
}

static long long count_boards(const struct call *call, int min_steps, int max_steps)
{
    struct puzzle_filter filter = {.min_steps = min_steps, .max_steps = max_steps};
    return (long long)puzzle_index_count(call->service->puzzle_index, filter);
}

bool endpoint_stats(struct call *call)
{
    struct buffer *out = &call->reply.buffer;
    json_begin_object(out, NULL);
    json_add_number(out, "boards", count_boards(call, 0, CLASSIC_STEPS_MAX));
    json_begin_array(out, "by_steps");
    for (int steps = 0; steps <= CLASSIC_STEPS_MAX; steps++) {
        json_add_number(out, NULL, count_boards(call, steps, steps));
    }
    json_end_array(out);
    json_end_object(out);
    return call_finish_json(call);
}
