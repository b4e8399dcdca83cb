#include "lib/api/endpoints/endpoints.h"

enum call_result endpoint_metrics(struct call *call)
{
    if (call->service->write_metrics != NULL) {
        call->service->write_metrics(call->service->metrics_source, &call->reply.buffer);
    }
    call->cache_control = "no-store";
    reply_finish(&call->reply, "text/plain; version=0.0.4; charset=utf-8");
    return CALL_ANSWERED;
}
