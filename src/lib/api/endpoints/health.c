#include "config.h"
#include "lib/api/endpoints/endpoints.h"

enum call_result endpoint_health(struct call *call)
{
    bool stopping = call->service->stopping != NULL && atomic_load(call->service->stopping);
    struct buffer *out = &call->reply.buffer;
    buffer_add_text(out, "{\"status\":\"");
    buffer_add_text(out, stopping ? "shutting_down" : "ok");
    buffer_add_text(out, "\",\"version\":\"" PACKAGE_VERSION "\"}");
    call->reply.status = stopping ? 503 : 200;
    call->cache_control = "no-store";
    return call_finish_json(call);
}
