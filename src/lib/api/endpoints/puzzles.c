#include <limits.h>

#include "lib/api/endpoints/endpoints.h"
#include "lib/generate/random.h"
#include "lib/problem/search_problem.h"
#include "lib/search/render.h"

enum { CLASSIC_PUZZLES_MAX = 1000, LARGER_PUZZLES_MAX = 20 };
enum { STEPS, MIN_STEPS, MAX_STEPS, COUNT, SEED, UNIQUE, SIZE, MAX_NODES, FIELD_COUNT };

static bool read_filter(const struct field *fields, struct puzzle_filter *filter,
                        struct problem *problem)
{
    long steps = STEPS_NOT_GIVEN;
    long min_steps = STEPS_NOT_GIVEN;
    long max_steps = STEPS_NOT_GIVEN;
    if (!decode_size(&fields[SIZE], &filter->size, problem) ||
        !decode_number(&fields[STEPS], 0, LONG_MAX, &steps, problem) ||
        !decode_number(&fields[MIN_STEPS], 0, LONG_MAX, &min_steps, problem) ||
        !decode_number(&fields[MAX_STEPS], 0, LONG_MAX, &max_steps, problem) ||
        !decode_boolean(&fields[UNIQUE], &filter->unique, problem)) {
        return false;
    }
    enum range_fault fault = puzzle_filter_set_range(filter, steps, min_steps, max_steps);
    const struct field *culprit = &fields[steps != STEPS_NOT_GIVEN ? STEPS : MIN_STEPS];
    return problem_check_range(problem, fault) || field_blame(culprit, problem);
}

static bool read_count(struct call *call, const struct field *field, struct puzzle_filter filter,
                       long *count)
{
    struct problem *problem = call->problem;
    int most = filter.size == CLASSIC_SIZE ? CLASSIC_PUZZLES_MAX : LARGER_PUZZLES_MAX;
    if (!decode_number(field, 1, LONG_MAX, count, problem)) {
        return false;
    }
    if (*count > most) {
        return field_fail(field, problem, REASON_TOO_MANY_PUZZLES,
                          FACTS(fact_number("found", *count), fact_number("max", most)));
    }
    if (problem_check_matches(problem, call->service->catalog, filter, (size_t)*count)) {
        return true;
    }
    return problem->reason == REASON_FEW_MATCHES && field_blame(field, problem);
}

static void render_puzzles(struct buffer *out, const char *seed, const struct puzzle *puzzles,
                           size_t count)
{
    json_begin_object(out, NULL);
    json_add_string(out, "seed", seed);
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
    int most = puzzles_steps_max(filter.size);
    uint64_t each = filter.unique ? COST_OF_UNIQUE_PUZZLE : COST_OF_PUZZLE;
    return count * each << (steps < most ? steps : most);
}

static enum forecast forecast_of(struct puzzle_filter filter, size_t count)
{
    if (typical_cost(filter, filter.min_steps, count) / PUZZLE_LUCK > SHORT_ALLOWANCE) {
        return FORECAST_LONG;
    }
    bool fits = typical_cost(filter, filter.max_steps, count) <= SHORT_ALLOWANCE;
    return fits ? FORECAST_SHORT : FORECAST_UNSURE;
}

static enum call_result draw(struct call *call, struct puzzle_filter filter, const char *seed,
                             size_t count)
{
    call_plan_search(call, filter.size, ALGORITHM_IDDFS, forecast_of(filter, count));
    struct puzzle puzzles[CLASSIC_PUZZLES_MAX];
    if (!puzzles_draw(call->service->catalog, filter, seed, &call->work, puzzles, count)) {
        return call_fail_drawing(call);
    }
    render_puzzles(&call->reply.buffer, seed, puzzles, count);
    return call_finish_json(call);
}

enum call_result endpoint_puzzles(struct call *call)
{
    struct field fields[FIELD_COUNT] = {
        [STEPS].name = "steps", [MIN_STEPS].name = "min_steps", [MAX_STEPS].name = "max_steps",
        [COUNT].name = "count", [SEED].name = "seed",           [UNIQUE].name = "unique",
        [SIZE].name = "size",   [MAX_NODES].name = "max_nodes",
    };
    struct puzzle_filter filter = {0};
    long count = 1;
    if (!call_read_fields(call, fields, FIELD_COUNT, FORM_JSON) ||
        !read_filter(fields, &filter, call->problem) ||
        !read_count(call, &fields[COUNT], filter, &count) ||
        !call_read_max_nodes(call, &fields[MAX_NODES])) {
        return CALL_REFUSED;
    }
    char new_seed[RANDOM_SEED_SIZE];
    const char *seed = fields[SEED].text;
    if (seed == NULL) {
        if (!random_new_seed(new_seed)) {
            problem_set(call->problem, REASON_NO_RANDOMNESS, NO_FACTS);
            return CALL_REFUSED;
        }
        seed = new_seed;
        call->cache_control = "no-store";
    }
    return draw(call, filter, seed, (size_t)count);
}
