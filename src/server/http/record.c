#include "server/http/record.h"

#include "server/observe/log_line.h"

static void log_request(struct client *client, unsigned status, microseconds duration)
{
    struct worker_context *context = client->context;
    const struct exchange *exchange = &client->exchange;
    const struct reply *reply = &exchange->call.reply;
    bool replied = exchange->stage == STAGE_REPLY;
    bool has_body = replied && status != MHD_HTTP_NOT_MODIFIED &&
                    strcmp(exchange->method, MHD_HTTP_METHOD_HEAD) != 0;
    struct log_entry entry = {
        .method = exchange->method,
        .target = exchange->call.request.target,
        .status = status,
        .duration = duration,
        .bytes = has_body ? reply->body_length : 0,
        .code = replied ? reply->code : NULL,
        .failed_boards = status == MHD_HTTP_OK ? exchange->call.failed_boards : 0,
        .request_id = client->request_id,
    };
    calendar_update(&context->calendar);
    context->log_line.length = 0;
    log_line_render(&context->log_line, &context->calendar, &entry);
    if (context->log_line.state == BUFFER_OK) {
        log_sink_add(context->shared->log, context->log_line.data, context->log_line.length);
    } else {
        buffer_free(&context->log_line);
    }
}

void record_request(struct client *client, unsigned status, microseconds now)
{
    const struct call *call = &client->exchange.call;
    microseconds duration = now - client->exchange.started;
    counters_add_call(client->context->connections->counters, call, status, duration);
    if (client->context->shared->log != NULL && (call->route == NULL || !call->route->probe)) {
        log_request(client, status, duration);
    }
}
