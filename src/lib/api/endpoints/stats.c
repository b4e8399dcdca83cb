/* /stats: how many 4x4 boards need each number of steps. */
#include "lib/api/endpoints/endpoints.h"
#include "lib/base/json.h"

static long long count_boards(const struct call *call, int min_steps, int max_steps)
{
    struct puzzle_filter filter = {.min_steps = min_steps, .max_steps = max_steps};
    return (long long)puzzle_index_count(call->service->puzzle_index, filter);
}

enum call_result endpoint_stats(struct call *call)
{
    if (!call_read(call, BODY_NONE, FOR_OTHERS, 0)) {
        return CALL_REFUSED;
    }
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
