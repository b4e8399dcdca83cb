#include <limits.h>

#include "api/endpoints/endpoints.h"
#include "solver/random.h"
#include "wire/json_string.h"
#include "wire/render.h"

enum { PUZZLES_MAX = 1000 };
enum { STEPS, MIN_STEPS, MAX_STEPS, COUNT, SEED, UNIQUE, FIELD_COUNT };

static bool read_filter(const struct field *fields, struct puzzle_filter *filter,
                        struct problem *problem)
{
    long steps = CATALOG_NOT_GIVEN;
    long min_steps = CATALOG_NOT_GIVEN;
    long max_steps = CATALOG_NOT_GIVEN;
    if (!decode_number(&fields[STEPS], 0, LONG_MAX, &steps, problem) ||
        !decode_number(&fields[MIN_STEPS], 0, LONG_MAX, &min_steps, problem) ||
        !decode_number(&fields[MAX_STEPS], 0, LONG_MAX, &max_steps, problem) ||
        !decode_boolean(&fields[UNIQUE], &filter->unique, problem)) {
        return false;
    }
    const char *conflict = puzzle_filter_set_range(filter, steps, min_steps, max_steps);
    const struct field *culprit = &fields[steps != CATALOG_NOT_GIVEN ? STEPS : MIN_STEPS];
    return conflict == NULL || field_fail(culprit, problem, PROBLEM_INVALID_FIELD, "%s", conflict);
}

static bool read_count(const struct field *field, size_t matches, long *count,
                       struct problem *problem)
{
    if (!decode_number(field, 1, LONG_MAX, count, problem)) {
        return false;
    }
    if (*count > PUZZLES_MAX) {
        char quote[TEXT_QUOTE_SIZE];
        return field_fail(field, problem, PROBLEM_TOO_MANY, "count is %s; expected at most %d",
                          text_quote(field->text, quote), PUZZLES_MAX);
    }
    if (matches == 0) {
        return problem_set(problem, PROBLEM_NO_SUCH_PUZZLE, "%s", catalog_no_match);
    }
    if ((size_t)*count > matches) {
        return field_fail(field, problem, PROBLEM_NO_SUCH_PUZZLE,
                          "count is %ld; expected at most %zu, the number of boards that match",
                          *count, matches);
    }
    return true;
}

static void render_puzzles(struct call *call, const char *seed, const struct board *boards,
                           long count)
{
    struct buffer *out = &call->reply.buffer;
    buffer_add_text(out, "{\"seed\":");
    json_string_render(out, seed);
    buffer_add_text(out, ",\"puzzles\":[");
    for (long i = 0; i < count; i++) {
        buffer_add_text(out, i > 0 ? ",{\"board\":" : "{\"board\":");
        render_board(out, boards[i]);
        buffer_add_text(out, ",\"steps\":");
        render_steps(out, table_steps(call->service->table, boards[i], TURN_ANY));
        buffer_add_char(out, '}');
    }
    buffer_add_text(out, "]}");
}

bool endpoint_puzzles(struct call *call)
{
    struct field fields[FIELD_COUNT] = {
        [STEPS].name = "steps", [MIN_STEPS].name = "min_steps", [MAX_STEPS].name = "max_steps",
        [COUNT].name = "count", [SEED].name = "seed",           [UNIQUE].name = "unique",
    };
    const struct catalog *catalog = call->service->catalog;
    struct puzzle_filter filter = {0};
    long count = 1;
    if (!call_read_fields(call, fields, FIELD_COUNT, FORM_JSON) ||
        !read_filter(fields, &filter, call->problem) ||
        !read_count(&fields[COUNT], catalog_count(catalog, filter), &count, call->problem)) {
        return false;
    }
    char new_seed[RANDOM_SEED_SIZE];
    const char *seed = fields[SEED].text;
    if (seed == NULL) {
        if (!random_new_seed(new_seed)) {
            return problem_set(call->problem, PROBLEM_INTERNAL,
                               "the system has no randomness to give; send a seed");
        }
        seed = new_seed;
        call->cache_control = "no-store";
    }
    struct board boards[PUZZLES_MAX];
    if (!catalog_draw(catalog, filter, seed, boards, (size_t)count)) {
        return problem_set_no_memory(call->problem);
    }
    render_puzzles(call, seed, boards, count);
    return call_finish_json(call);
}
