#include "lib/api/endpoints/endpoints.h"

static size_t count_boards(const struct call *call, int min_steps, int max_steps)
{
    struct puzzle_filter filter = {.min_steps = min_steps, .max_steps = max_steps};
    return catalog_count(call->service->catalog, filter);
}

enum call_result endpoint_stats(struct call *call)
{
    if (!call_read_fields(call, NULL, 0, FORM_JSON)) {
        return CALL_REFUSED;
    }
    struct buffer *out = &call->reply.buffer;
    buffer_add_text(out, "{\"boards\":");
    buffer_add_number(out, count_boards(call, 0, CATALOG_STEPS_MAX));
    buffer_add_text(out, ",\"by_steps\":[");
    for (int steps = 0; steps <= CATALOG_STEPS_MAX; steps++) {
        if (steps > 0) {
            buffer_add_char(out, ',');
        }
        buffer_add_number(out, count_boards(call, steps, steps));
    }
    buffer_add_text(out, "]}");
    return call_finish_json(call);
}
