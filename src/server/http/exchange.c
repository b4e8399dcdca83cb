#include "server/http/exchange.h"

#include <stdio.h>

#include "lib/api/api.h"
#include "server/http/hand_off.h"
#include "server/observe/access_log.h"

/* A client that is still sending when the socket closes sees a broken pipe and not the 413, so an
 * oversized body is read and thrown away, up to this much. */
enum { DISCARD_MAX = 16 * 1024 * 1024 };

/* If a long target cannot be kept, its beginning is, for the log. */
static const char *keep_target(struct client *client, const char *target)
{
    size_t length = strnlen(target, SHORT_TARGET_SIZE - 1);
    memcpy(client->short_target, target, length);
    client->short_target[length] = '\0';
    struct buffer *whole = &client->exchange.long_target;
    if (target[length] != '\0' && buffer_add_text(whole, target) != NULL) {
        return buffer_string(whole);
    }
    return client->short_target;
}

void *exchange_begin(void *unused, const char *target, struct MHD_Connection *mhd)
{
    (void)unused;
    struct client *client =
        MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    struct shared *shared = client->context->shared;
    struct exchange *exchange = &client->exchange;
    *exchange = (struct exchange){
        .started = clock_now(),
        .long_target.budget = &shared->budget,
        .body.budget = &shared->budget,
        .call.service = &shared->service,
        .call.request.method = exchange->method,
    };
    exchange->call.request.target = keep_target(client, target != NULL ? target : "");
    exchange->call.route = route_find(exchange->call.request.target);
    reply_init(&exchange->call.reply, &shared->budget);
    connections_set_phase(client->context->connections, &client->connection, PHASE_RECEIVING,
                          exchange->started);
    return client;
}

static bool may_be_cached(struct reply *reply)
{
    const struct header *header = reply_find_header(reply, "Cache-Control");
    return header != NULL && strcmp(header->value, "no-store") != 0;
}

static void add_server_headers(struct client *client, struct reply *reply)
{
    struct worker_context *context = client->context;
    calendar_update(&context->calendar);
    reply_add_header(reply, MHD_HTTP_HEADER_DATE, context->calendar.http_date);
    if (context->draining || !client->connection.admitted) {
        reply_add_header(reply, MHD_HTTP_HEADER_CONNECTION, "close");
    }
    /* A shared cache would hand this client's id to the next. */
    bool has_id = client->request_id[0] != '\0' && !may_be_cached(reply);
    if (has_id) {
        reply_add_header(reply, "X-Request-Id", client->request_id);
    }
    cors_add_headers(&context->shared->options->cors, client->exchange.headers.origin, has_id,
                     reply);
}

/* The reply's body lasts until exchange_end(). MHD_NO closes the connection, and no other. */
static enum MHD_Result send_reply(struct client *client)
{
    struct reply *reply = &client->exchange.call.reply;
    client->exchange.stage = STAGE_REPLY;
    buffer_free(&client->exchange.body);
    add_server_headers(client, reply);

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
        result = MHD_queue_response(client->mhd, reply->status, response);
    }
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result send_problem(struct client *client, const struct problem *problem)
{
    call_set_problem(&client->exchange.call, problem);
    return send_reply(client);
}

static enum MHD_Result refuse(struct client *client, enum reason reason)
{
    struct problem problem;
    problem_set(&problem, reason, NO_FACTS);
    return send_problem(client, &problem);
}

static bool blame_encoding(const struct exchange *exchange, struct problem *problem)
{
    const char *encoding = exchange->headers.content_encoding;
    return problem_set(problem, REASON_CONTENT_ENCODING, FACTS(fact_quote("found", encoding)));
}

/* The refusals that are the server's to make, and not the API's. */
static bool can_be_answered(const struct client *client, struct problem *problem)
{
    const struct exchange *exchange = &client->exchange;
    if (!client->connection.admitted) {
        int limit = client->context->shared->rules.limit;
        return problem_set(problem, REASON_CONNECTIONS_FULL, FACTS(fact_number("max", limit)));
    }
    if (exchange->long_target.state != BUFFER_OK) {
        return problem_set_buffer_failure(problem, &exchange->long_target);
    }
    if (exchange->body.state != BUFFER_OK) {
        return problem_set_buffer_failure(problem, &exchange->body);
    }
    if (exchange->headers.surely_encoded && exchange->body.length > 0) {
        return blame_encoding(exchange, problem);
    }
    return true;
}

/* A coding that we have never heard of may be a mere label, so the body is tried as it is. If that
 * makes no sense, the coding is the likelier cause. */
static enum MHD_Result send_answer(struct client *client)
{
    const struct exchange *exchange = &client->exchange;
    if (exchange->headers.content_encoding != NULL && exchange->body.length > 0 &&
        reply_says_unreadable(&exchange->call.reply)) {
        struct problem problem;
        blame_encoding(exchange, &problem);
        return send_problem(client, &problem);
    }
    return send_reply(client);
}

static enum MHD_Result answer(struct client *client)
{
    struct exchange *exchange = &client->exchange;
    client->connection.chunked = false;
    connections_set_phase(client->context->connections, &client->connection, PHASE_SENDING,
                          clock_now());
    struct problem problem;
    if (!can_be_answered(client, &problem)) {
        return send_problem(client, &problem);
    }
    exchange->call.request.body = buffer_string(&exchange->body);
    if (api_try(&exchange->call, NULL)) {
        return send_answer(client);
    }
    /* Suspended now, libmicrohttpd would read again on resuming, and take a client's half-close for
     * the end. Left without a reply, it stops reading and calls again in its next round. */
    exchange->stage = STAGE_NEEDS_SEARCH;
    return MHD_YES;
}

static enum MHD_Result send_queue_full(struct client *client)
{
    struct exchange *exchange = &client->exchange;
    struct problem problem;
    problem_set(&problem, REASON_QUEUE_FULL, FACTS(fact_number("max", client->job.queue_length)));
    call_set_problem(&exchange->call, &problem);
    struct header *header = reply_find_header(&exchange->call.reply, "Retry-After");
    if (header != NULL) {
        snprintf(exchange->retry_after, sizeof exchange->retry_after, "%d",
                 client->job.retry_seconds);
        header->value = exchange->retry_after;
    }
    return send_reply(client);
}

static enum MHD_Result finish_search(struct client *client)
{
    if (client->exchange.client_left) {
        return MHD_NO;
    }
    switch (client->job.state) {
    case JOB_DONE:
        return send_answer(client);
    case JOB_REFUSED:
        return send_queue_full(client);
    default:
        return refuse(client, REASON_SEARCH_CANCELLED);
    }
}

/* A reply queued this early closes the connection, so only refusals are. */
static enum MHD_Result take_headers(struct client *client, const char *method, const char *version)
{
    struct exchange *exchange = &client->exchange;
    struct headers *headers = &exchange->headers;
    struct request *request = &exchange->call.request;
    exchange->stage = STAGE_BODY;
    memcpy(exchange->method, method, strnlen(method, METHOD_SIZE - 1));
    headers_read(client->mhd, version, headers);
    request->if_none_match = headers->if_none_match;
    if (headers->request_id != NULL) {
        memcpy(client->request_id, headers->request_id, headers->request_id_length);
    }
    client->request_id[headers->request_id_length] = '\0';

    if (headers->ambiguous) {
        return refuse(client, headers->ambiguity);
    }
    if (headers->content_length > route_body_limit(exchange->call.route) &&
        (headers->expects_continue || headers->content_length > DISCARD_MAX)) {
        request->body_length = headers->content_length;
        return answer(client);
    }
    client->connection.chunked = headers->chunked;
    return MHD_YES;
}

/* No reply can be queued in mid-upload, so a refusal has to wait for the end. */
static enum MHD_Result receive_body(struct exchange *exchange, const char *upload, size_t *size)
{
    struct request *request = &exchange->call.request;
    request->body_length += *size;
    if (request->body_length > route_body_limit(exchange->call.route)) {
        buffer_free(&exchange->body);
    } else {
        buffer_add(&exchange->body, upload, *size);
    }
    *size = 0;
    return request->body_length <= DISCARD_MAX ? MHD_YES : MHD_NO;
}

enum MHD_Result exchange_advance(void *unused, struct MHD_Connection *mhd, const char *url,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state)
{
    (void)unused;
    (void)mhd;
    (void)url;
    struct client *client = *state;
    client->context->progressed = true;
    client->connection.checks_since_body = 0;
    switch (client->exchange.stage) {
    case STAGE_HEAD:
        return method[0] != '\0' ? take_headers(client, method, version) : MHD_NO;
    case STAGE_BODY:
        return *upload_size > 0 ? receive_body(&client->exchange, upload, upload_size)
                                : answer(client);
    case STAGE_NEEDS_SEARCH:
        return hand_off_start(client) ? MHD_YES : refuse(client, REASON_SEARCH_CANCELLED);
    default:
        return finish_search(client);
    }
}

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

static void record_request(struct client *client, unsigned status, microseconds now)
{
    const struct call *call = &client->exchange.call;
    microseconds duration = now - client->exchange.started;
    counters_add_call(client->context->connections->counters, call, status, duration);
    if (client->context->shared->log != NULL && (call->route == NULL || !call->route->probe)) {
        log_request(client, status, duration);
    }
}

static unsigned status_of(const struct exchange *exchange, bool dropped)
{
    if (exchange->stage == STAGE_REPLY) {
        return exchange->call.reply.status;
    }
    if (exchange->call.request.body_length > DISCARD_MAX) {
        return MHD_HTTP_CONTENT_TOO_LARGE;
    }
    return dropped ? STATUS_TIMED_OUT : STATUS_CLIENT_LEFT;
}

void exchange_end(void *unused, struct MHD_Connection *mhd, void **state,
                  enum MHD_RequestTerminationCode how)
{
    (void)unused;
    (void)mhd;
    (void)how;
    struct client *client = *state;
    if (client == NULL) {
        return;
    }
    microseconds now = clock_now();
    bool dropped =
        !connections_set_phase(client->context->connections, &client->connection, PHASE_IDLE, now);
    if (client->exchange.stage != STAGE_HEAD) {
        record_request(client, status_of(&client->exchange, dropped), now);
    }
    exchange_free(client);
    *state = NULL;
}

void exchange_free(struct client *client)
{
    buffer_free(&client->exchange.long_target);
    buffer_free(&client->exchange.body);
    reply_free(&client->exchange.call.reply);
}
