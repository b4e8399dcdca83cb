#include "server/http/exchange.h"

#include <stdio.h>
#include <sys/eventfd.h>

#include "lib/api/api.h"

/* A client that is still sending when the socket closes sees a broken pipe and not the 413, so an
 * oversized body is read and thrown away, up to this much. */
enum { DISCARD_MAX = 16 * 1024 * 1024 };

/* The one way to change stage. False if the connection turns out to have been dropped. */
static bool enter(struct peer *peer, enum stage stage)
{
    static const enum phase phases[] = {
        [STAGE_IDLE] = PHASE_IDLE,        [STAGE_HEAD] = PHASE_RECEIVING,
        [STAGE_BODY] = PHASE_RECEIVING,   [STAGE_TRY] = PHASE_SENDING,
        [STAGE_SEARCH] = PHASE_SEARCHING, [STAGE_SEARCHED] = PHASE_SENDING,
        [STAGE_REPLY] = PHASE_SENDING,
    };
    struct exchange *exchange = &peer->exchange;
    bool same_phase = phases[stage] == phases[exchange->stage];
    exchange->stage = stage;
    if (same_phase) {
        return true;
    }
    exchange->changed = clock_now();
    return connections_set_phase(peer->context->connections, &peer->connection, phases[stage],
                                 exchange->changed);
}

static const struct client *client_of(const struct peer *peer)
{
    const struct client *forwarded = &peer->exchange.headers.forwarded;
    return forwarded->address[0] != '\0' ? forwarded : &peer->client;
}

/* If a long target cannot be kept, its beginning is, for the log. */
static const char *keep_target(struct peer *peer, const char *target)
{
    size_t length = strnlen(target, SHORT_TARGET_SIZE - 1);
    memcpy(peer->short_target, target, length);
    peer->short_target[length] = '\0';
    struct buffer *whole = &peer->exchange.long_target;
    if (target[length] != '\0' && buffer_add_text(whole, target) != NULL) {
        return buffer_string(whole);
    }
    return peer->short_target;
}

void *exchange_begin(void *unused, const char *target, struct MHD_Connection *mhd)
{
    (void)unused;
    struct peer *peer =
        MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    struct shared *shared = peer->context->shared;
    struct exchange *exchange = &peer->exchange;
    *exchange = (struct exchange){
        .long_target.budget = shared_budget_of(shared, &peer->client),
        .call.service = &shared->service,
        .call.hidden_routes = peer->hidden_routes,
        .call.request.method = exchange->method,
    };
    enter(peer, STAGE_HEAD);
    exchange->started = exchange->changed;
    exchange->call.request.target = keep_target(peer, target != NULL ? target : "");
    const struct route *route = route_find(exchange->call.request.target);
    exchange->call.route = route != NULL && (route->kind & peer->hidden_routes) == 0 ? route : NULL;
    return peer;
}

static void add_server_headers(struct peer *peer, struct reply *reply)
{
    struct worker_context *context = peer->context;
    const struct headers *headers = &peer->exchange.headers;
    if (context->connections->draining || !peer->connection.admitted) {
        reply_add_header(reply, MHD_HTTP_HEADER_CONNECTION, "close");
    }
    /* A shared cache would hand this client's id to the next. */
    bool has_id = headers->request_id[0] != '\0';
    const struct header *caching = has_id ? reply_find_header(reply, "Cache-Control") : NULL;
    has_id &= caching == NULL || strcmp(caching->value, "no-store") == 0;
    if (has_id) {
        reply_add_header(reply, "X-Request-Id", headers->request_id);
    }
    cors_add_headers(&context->shared->options->callers, headers->origin, headers->asked_headers,
                     has_id, reply);
}

/* The reply's body lasts until exchange_end(). MHD_NO closes the connection, and no other. */
static enum MHD_Result send_reply(struct peer *peer)
{
    struct reply *reply = &peer->exchange.call.reply;
    enter(peer, STAGE_REPLY);
    buffer_free(&peer->exchange.body);
    add_server_headers(peer, reply);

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
        result = MHD_queue_response(peer->mhd, reply->status, response);
    }
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct peer *peer, enum reason reason, struct facts facts)
{
    struct exchange *exchange = &peer->exchange;
    struct problem problem;
    problem_set(&problem, reason, facts);
    call_set_problem(&exchange->call, &problem);
    struct header *retry = reply_find_header(&exchange->call.reply, "Retry-After");
    if (reason == REASON_QUEUE_FULL && retry != NULL) {
        snprintf(exchange->retry_after, sizeof exchange->retry_after, "%d",
                 peer->job.retry_seconds);
        retry->value = exchange->retry_after;
    }
    return send_reply(peer);
}

static enum MHD_Result refuse_encoding(struct peer *peer)
{
    const char *encoding = peer->exchange.headers.content_encoding;
    return refuse(peer, REASON_CONTENT_ENCODING, FACTS(fact_quote("found", encoding)));
}

/* A coding that we have never heard of may be a mere label, so the body is tried as it is. If that
 * makes no sense, the coding is the likelier cause. */
static enum MHD_Result send_answer(struct peer *peer)
{
    const struct exchange *exchange = &peer->exchange;
    bool may_be_encoded = exchange->headers.content_encoding != NULL && exchange->body.length > 0;
    return may_be_encoded && reply_says_unreadable(&exchange->call.reply) ? refuse_encoding(peer)
                                                                          : send_reply(peer);
}

/* First come the refusals that are the server's to make, and not the API's. */
static enum MHD_Result answer(struct peer *peer)
{
    struct exchange *exchange = &peer->exchange;
    peer->connection.chunked = false;
    enter(peer, STAGE_TRY);
    if (!peer->connection.admitted) {
        int limit = peer->context->shared->rules.limit;
        return refuse(peer, REASON_CONNECTIONS_FULL, FACTS(fact_number("max", limit)));
    }
    enum buffer_state state =
        exchange->body.state != BUFFER_OK ? exchange->body.state : exchange->long_target.state;
    if (state != BUFFER_OK) {
        bool over_budget = state == BUFFER_OVER_BUDGET;
        return refuse(peer, over_budget ? REASON_BUFFERS_FULL : REASON_OUT_OF_MEMORY, NO_FACTS);
    }
    if (exchange->headers.surely_encoded && exchange->body.length > 0) {
        return refuse_encoding(peer);
    }
    exchange->call.request.body = buffer_string(&exchange->body);
    /* A real form begins with its boundary. Some clients put the label on a plain body. */
    if (exchange->headers.multipart && exchange->call.request.body[0] == '-') {
        return refuse(peer, REASON_MULTIPART, NO_FACTS);
    }
    if (api_try(&exchange->call, NULL)) {
        return send_answer(peer);
    }
    /* Suspended now, libmicrohttpd would read again on resuming, and take a client's half-close for
     * the end. Left without a reply, it stops reading and calls again in its next round. */
    return MHD_YES;
}

static enum lane run_job(struct job *job)
{
    struct call *call = &CONTAINER_OF(job, struct peer, job)->exchange.call;
    return api_try(call, &job->interrupted) ? LANE_WORKER : call->lane;
}

/* It wakes the worker under the lock, because a worker that has taken its last peer may close the
 * descriptor. The write fails only when the descriptor is readable already. */
void peer_post(struct peer *peer)
{
    struct worker_context *context = peer->context;
    pthread_mutex_lock(&context->inbox_lock);
    list_append(&context->inbox, &peer->arrival);
    (void)eventfd_write(context->wake, 1);
    pthread_mutex_unlock(&context->inbox_lock);
}

static void return_to_worker(struct job *job)
{
    peer_post(CONTAINER_OF(job, struct peer, job));
}

/* However the search ends, and even if the pool refuses it, the peer comes back through the inbox.
 * Until then, the worker leaves the call alone. */
static enum MHD_Result start_search(struct peer *peer)
{
    const struct exchange *exchange = &peer->exchange;
    if (peer->context->searches_closed || !enter(peer, STAGE_SEARCH)) {
        return refuse(peer, REASON_SEARCH_CANCELLED, NO_FACTS);
    }
    /* A FIN that came with the request must count before the job takes another's place. */
    peer->connection.input_ended = tcp_status(peer->connection.socket).input_ended;
    peer->job = (struct job){
        .run = run_job,
        .finish = return_to_worker,
        .lane = exchange->call.lane,
        .client = client_of(peer)->id,
        .bytes = exchange->body.capacity + exchange->long_target.capacity,
        .maybe_gone = peer->connection.input_ended,
    };
    MHD_suspend_connection(peer->mhd);
    search_pool_submit(peer->context->shared->searches, &peer->job);
    return MHD_YES;
}

void exchange_resume(struct peer *peer)
{
    if (peer->job.state == JOB_CANCELLED) {
        int reason = peer->exchange.client_left ? STOPPED_CLIENT_LEFT : STOPPED_SHUTDOWN;
        counter_add(&peer->context->connections->counters->stopped[reason], 1);
    }
    enter(peer, STAGE_SEARCHED);
    MHD_resume_connection(peer->mhd);
}

static enum MHD_Result finish_search(struct peer *peer)
{
    if (peer->exchange.client_left) {
        return MHD_NO;
    }
    switch (peer->job.state) {
    case JOB_DONE:
        return send_answer(peer);
    case JOB_REFUSED:
        return refuse(peer, REASON_QUEUE_FULL, FACTS(fact_number("max", peer->job.queue_length)));
    default:
        return refuse(peer, REASON_SEARCH_CANCELLED, NO_FACTS);
    }
}

/* A reply queued this early closes the connection, so only refusals are. */
static enum MHD_Result take_headers(struct peer *peer, const char *method, const char *version)
{
    struct exchange *exchange = &peer->exchange;
    struct headers *headers = &exchange->headers;
    struct request *request = &exchange->call.request;
    struct shared *shared = peer->context->shared;
    enter(peer, STAGE_BODY);
    memcpy(exchange->method, method, strnlen(method, METHOD_SIZE - 1));
    headers_read(peer->mhd, version, peer->is_proxy ? &shared->options->proxies : NULL, headers);
    request->if_none_match = headers->if_none_match;
    struct budget *budget = shared_budget_of(shared, client_of(peer));
    bool is_short = !headers->chunked && headers->content_length < SHORT_BODY_SIZE;
    exchange->body = is_short ? buffer_over(peer->short_body, SHORT_BODY_SIZE)
                              : (struct buffer){.budget = budget};
    reply_init(&exchange->call.reply, budget);

    if (headers->ambiguous) {
        return refuse(peer, headers->ambiguity, NO_FACTS);
    }
    if (headers->content_length > route_body_limit(exchange->call.route) &&
        (headers->expects_continue || headers->content_length > DISCARD_MAX)) {
        request->body_length = headers->content_length;
        return answer(peer);
    }
    peer->connection.chunked = headers->chunked;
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
    struct peer *peer = *state;
    peer->context->progressed = true;
    peer->connection.checks_since_body = 0;
    switch (peer->exchange.stage) {
    case STAGE_HEAD:
        return method[0] != '\0' ? take_headers(peer, method, version) : MHD_NO;
    case STAGE_BODY:
        return *upload_size > 0 ? receive_body(&peer->exchange, upload, upload_size) : answer(peer);
    case STAGE_TRY:
        return start_search(peer);
    default:
        return finish_search(peer);
    }
}

/* Machines poll the health and the metrics, so those stay out of the log. */
static bool is_logged(const struct peer *peer, unsigned status)
{
    enum logged logged = peer->context->shared->options->logged;
    const struct route *route = peer->exchange.call.route;
    return (logged == LOG_ALL || (logged == LOG_ERRORS && status >= MHD_HTTP_BAD_REQUEST)) &&
           (route == NULL || (route->kind & (ROUTE_HEALTH | ROUTE_METRICS)) == 0);
}

static void record_request(struct peer *peer, bool replied, bool dropped)
{
    struct worker_context *context = peer->context;
    const struct exchange *exchange = &peer->exchange;
    const struct call *call = &exchange->call;
    unsigned status = call->reply.status;
    if (!replied) {
        unsigned cut_short = dropped ? STATUS_TIMED_OUT : STATUS_CLIENT_LEFT;
        status = call->request.body_length > DISCARD_MAX ? MHD_HTTP_CONTENT_TOO_LARGE : cut_short;
    }
    microseconds duration = exchange->changed - exchange->started;
    counters_add_call(context->connections->counters, call, status, duration);
    if (!is_logged(peer, status)) {
        return;
    }
    bool has_body = replied && status != MHD_HTTP_NOT_MODIFIED &&
                    strcmp(exchange->method, MHD_HTTP_METHOD_HEAD) != 0;
    struct log_entry entry = {
        .date = clock_date(),
        .client = client_of(peer)->address,
        .method = exchange->method,
        .target = call->request.target,
        .status = status,
        .duration = duration,
        .bytes = has_body ? call->reply.body_length : 0,
        .code = replied ? call->reply.code : NULL,
        .failed_boards = status == MHD_HTTP_OK ? call->failed_boards : 0,
        .request_id = exchange->headers.request_id,
        .trace_id = exchange->headers.trace_id,
    };
    char room[LOG_LINE_SIZE];
    struct buffer line = buffer_over(room, sizeof room);
    log_line_render(&line, &context->calendar, &entry);
    log_sink_add(context->shared->log, line.data, line.length);
}

void exchange_end(void *unused, struct MHD_Connection *mhd, void **state,
                  enum MHD_RequestTerminationCode how)
{
    (void)unused;
    (void)mhd;
    (void)how;
    struct peer *peer = *state;
    if (peer == NULL) {
        return;
    }
    enum stage last = peer->exchange.stage;
    bool dropped = !enter(peer, STAGE_IDLE);
    if (last != STAGE_HEAD) {
        record_request(peer, last == STAGE_REPLY, dropped);
    }
    exchange_free(peer);
    *state = NULL;
}

void exchange_free(struct peer *peer)
{
    buffer_free(&peer->exchange.long_target);
    buffer_free(&peer->exchange.body);
    reply_free(&peer->exchange.call.reply);
}
