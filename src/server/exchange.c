#include "server/exchange.h"

#include <stdlib.h>

#include "api/api.h"
#include "server/headers.h"
#include "server/log_line.h"

enum {
    /* A client that is still sending when the socket closes sees a broken pipe and not the 413,
     * so an oversized body is read and thrown away, up to this much. */
    DISCARD_MAX = 16 * 1024 * 1024,
    METHOD_SIZE = 24,
};

struct exchange {
    struct connection *connection;
    microseconds started;
    char method[METHOD_SIZE]; /* empty until the headers are in */
    const char *origin;
    struct buffer body;
    struct call call; /* its request's body length counts what was thrown away too */
    bool answered;
    char target[];
};

void *exchange_begin(void *context, const char *target, struct MHD_Connection *mhd)
{
    struct desk *desk = context;
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_SOCKET_CONTEXT);
    if (target == NULL || info == NULL || info->socket_context == NULL) {
        return NULL;
    }
    size_t target_size = strlen(target) + 1;
    struct exchange *exchange = malloc(sizeof *exchange + target_size);
    if (exchange == NULL) {
        return NULL;
    }
    *exchange = (struct exchange){
        .connection = info->socket_context,
        .started = clock_now(),
        .body.budget = desk->budget,
        .call.service = desk->service,
        .call.route = route_find(target),
        .call.request = {.method = exchange->method, .target = exchange->target},
    };
    reply_init(&exchange->call.reply, desk->budget);
    memcpy(exchange->target, target, target_size);
    connections_set_phase(&desk->connections, exchange->connection, PHASE_RECEIVING,
                          exchange->started);
    return exchange;
}

/* The body must outlive the response. MHD_NO closes the connection, and no other. */
static enum MHD_Result send_reply(struct desk *desk, struct MHD_Connection *mhd,
                                  struct reply *reply, const char *origin)
{
    calendar_update(&desk->calendar);
    reply_add_header(reply, MHD_HTTP_HEADER_DATE, desk->calendar.http_date);
    cors_add_headers(desk->cors, origin, reply);

    struct MHD_Response *response = MHD_create_response_from_buffer(
        reply->body_length, (void *)reply->body, MHD_RESPMEM_PERSISTENT);
    if (response == NULL) {
        return MHD_NO;
    }
    enum MHD_Result result = MHD_YES;
    for (int i = 0; i < reply->header_count && result == MHD_YES; i++) {
        result = MHD_add_response_header(response, reply->headers[i].name, reply->headers[i].value);
    }
    if (result == MHD_YES) {
        result = MHD_queue_response(mhd, reply->status, response);
    }
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result send_no_memory(struct desk *desk, struct MHD_Connection *mhd)
{
    struct reply reply;
    reply_init(&reply, NULL);
    reply_set_fixed_problem(&reply, REASON_OUT_OF_MEMORY);
    const char *origin = MHD_lookup_connection_value(mhd, MHD_HEADER_KIND, MHD_HTTP_HEADER_ORIGIN);
    counters_add_request(desk->counters, NULL, reply.status, 0);
    return send_reply(desk, mhd, &reply, origin);
}

static enum MHD_Result send_answer(struct desk *desk, struct MHD_Connection *mhd,
                                   struct exchange *exchange)
{
    buffer_free(&exchange->body);
    exchange->answered = true;
    if (desk->connections.draining || !exchange->connection->admitted) {
        reply_add_header(&exchange->call.reply, MHD_HTTP_HEADER_CONNECTION, "close");
    }
    return send_reply(desk, mhd, &exchange->call.reply, exchange->origin);
}

static bool is_too_large(const struct exchange *exchange)
{
    return exchange->call.request.body_length > route_body_limit(exchange->call.route);
}

static enum MHD_Result answer(struct desk *desk, struct MHD_Connection *mhd,
                              struct exchange *exchange)
{
    connections_set_phase(&desk->connections, exchange->connection, PHASE_SENDING, clock_now());
    struct problem problem;
    if (!exchange->connection->admitted) {
        problem_set(&problem, REASON_CONNECTIONS_FULL,
                    FACTS(fact_number("max", desk->connections.rules->limit)));
        reply_set_problem(&exchange->call.reply, &problem);
    } else if (exchange->body.state != BUFFER_OK) {
        problem_set_buffer_failure(&problem, &exchange->body);
        reply_set_problem(&exchange->call.reply, &problem);
    } else {
        exchange->call.request.body = buffer_string(&exchange->body);
        if (!api_answer_quickly(&exchange->call)) {
            api_answer_fully(&exchange->call, NULL);
        }
    }
    return send_answer(desk, mhd, exchange);
}

/* A reply queued this early closes the connection, so only refusals are. */
static enum MHD_Result take_headers(struct desk *desk, struct MHD_Connection *mhd,
                                    struct exchange *exchange, const char *version)
{
    struct headers headers = headers_read(mhd, version);
    exchange->origin = headers.origin;
    if (headers.framing_fault != REASON_COUNT) {
        struct problem problem;
        problem_set(&problem, headers.framing_fault, NO_FACTS);
        reply_set_problem(&exchange->call.reply, &problem);
        return send_answer(desk, mhd, exchange);
    }
    if (headers.content_length > route_body_limit(exchange->call.route) &&
        (headers.expects_continue || headers.content_length > DISCARD_MAX)) {
        exchange->call.request.body_length = headers.content_length;
        return answer(desk, mhd, exchange);
    }
    return MHD_YES;
}

/* No reply can be queued in mid-upload, so a refusal has to wait for the end. */
static enum MHD_Result take_body(struct exchange *exchange, const char *upload, size_t size)
{
    exchange->call.request.body_length += size;
    if (is_too_large(exchange)) {
        buffer_free(&exchange->body);
    } else {
        buffer_add(&exchange->body, upload, size);
    }
    return exchange->call.request.body_length <= DISCARD_MAX ? MHD_YES : MHD_NO;
}

enum MHD_Result exchange_advance(void *context, struct MHD_Connection *mhd, const char *url,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state)
{
    (void)url;
    struct desk *desk = context;
    struct exchange *exchange = *state;
    desk->rounds_without_progress = 0;
    if (exchange == NULL) {
        return send_no_memory(desk, mhd);
    }
    if (exchange->method[0] == '\0') {
        memcpy(exchange->method, method, strnlen(method, METHOD_SIZE - 1));
        return method[0] != '\0' ? take_headers(desk, mhd, exchange, version) : MHD_NO;
    }
    if (*upload_size > 0) {
        size_t size = *upload_size;
        *upload_size = 0;
        return take_body(exchange, upload, size);
    }
    return answer(desk, mhd, exchange);
}

static unsigned status_of(const struct exchange *exchange)
{
    if (exchange->answered) {
        return exchange->call.reply.status;
    }
    if (exchange->call.request.body_length > DISCARD_MAX) {
        return problem_code_of(REASON_LONG_BODY)->status;
    }
    return exchange->connection->phase == PHASE_DROPPED ? STATUS_TIMED_OUT : STATUS_CLIENT_LEFT;
}

static void record(struct desk *desk, const struct exchange *exchange, microseconds now)
{
    bool head = strcmp(exchange->method, MHD_HTTP_METHOD_HEAD) == 0;
    struct log_entry entry = {
        .method = exchange->method,
        .target = exchange->target,
        .status = status_of(exchange),
        .duration = now - exchange->started,
        .bytes = head ? 0 : exchange->call.reply.body_length,
    };
    counters_add_request(desk->counters, exchange->call.route, entry.status, entry.duration);
    if (desk->log == NULL || (exchange->call.route != NULL && exchange->call.route->probe)) {
        return;
    }
    calendar_update(&desk->calendar);
    desk->log_line.length = 0;
    log_line_render(&desk->log_line, &desk->calendar, &entry);
    if (desk->log_line.state == BUFFER_OK) {
        log_sink_add(desk->log, desk->log_ring, desk->log_line.data, desk->log_line.length);
    } else {
        buffer_free(&desk->log_line);
    }
}

void exchange_end(void *context, struct MHD_Connection *mhd, void **state,
                  enum MHD_RequestTerminationCode how)
{
    (void)mhd;
    (void)how;
    struct desk *desk = context;
    struct exchange *exchange = *state;
    if (exchange == NULL) {
        return;
    }
    microseconds now = clock_now();
    if (exchange->method[0] != '\0') {
        record(desk, exchange, now);
    }
    connections_set_phase(&desk->connections, exchange->connection, PHASE_IDLE, now);
    buffer_free(&exchange->body);
    reply_free(&exchange->call.reply);
    free(exchange);
    *state = NULL;
}
