#include "config.h"
#include "lib/api/endpoints/endpoints.h"
#include "lib/base/json.h"

enum call_result endpoint_health(struct call *call)
{
    bool stopping = call->service->stopping != NULL && atomic_load(call->service->stopping);
    struct buffer *out = &call->reply.buffer;
    json_begin_object(out, NULL);
    json_add_string(out, "status", stopping ? "shutting_down" : "ok");
    json_add_string(out, "version", PACKAGE_VERSION);
    json_end_object(out);
    call->reply.status = stopping ? 503 : 200;
    call->cache_control = "no-store";
    return call_finish_json(call);
}
