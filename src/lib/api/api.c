/* One try of a call: check its route, method and length, read it, run its endpoint, and turn a
 * refusal into a reply. A try that needs more work than its lane allows leaves no reply, and is
 * made again. */
#include "lib/api/api.h"

#include <stdlib.h>

static bool fail_route(const struct call *call, struct problem *problem)
{
    const char *paths[ROUTE_COUNT];
    int count = 0;
    for (int i = 0; i < ROUTE_COUNT; i++) {
        paths[count] = routes[i].path;
        count += (routes[i].kind & call->hidden_routes) == 0;
    }
    return problem_set(
        problem, REASON_UNKNOWN_ROUTE,
        FACTS(fact_quote("found", call->request.target), fact_list("expected", paths, count)));
}

static bool admit(const struct call *call, struct problem *problem)
{
    const struct route *route = call->route;
    const struct request *request = &call->request;
    if (route == NULL) {
        return fail_route(call, problem);
    }
    const struct methods *methods = route->methods;
    int index = 0;
    while (index < methods->count && strcmp(methods->names[index], request->method) != 0) {
        index++;
    }
    if (index == methods->count) {
        return problem_set(problem, REASON_WRONG_METHOD,
                           FACTS(fact_word("route", route->path),
                                 fact_quote("found", request->method),
                                 fact_list("expected", methods->names, methods->count)));
    }
    if (request->body_length > route_body_limit(route)) {
        return problem_set(problem, REASON_LONG_BODY,
                           FACTS(fact_word("route", route->path),
                                 fact_number("found", (long long)request->body_length),
                                 fact_number("max", (long long)route_body_limit(route))));
    }
    return true;
}

/* A preflight for an unknown path succeeds too, so that a page can read the 404 that follows. */
static void answer_preflight(const struct route *route, struct reply *reply)
{
    reply->status = 204;
    if (route != NULL) {
        reply_add_header(reply, "Allow", route->methods->header);
        reply_add_header(reply, "Access-Control-Allow-Methods", route->methods->header);
    }
    /* The wildcard does not cover Authorization, which a proxy in front may ask for. */
    reply_add_header(reply, "Access-Control-Allow-Headers", "Content-Type, Authorization, *");
    reply_add_header(reply, "Access-Control-Max-Age", "86400");
}

static void add_cache_control(struct call *call)
{
    const char *method = call->request.method;
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0) {
        return;
    }
    /* A later release, or a server with other limits, may answer what this one refuses. */
    bool refused = call->reply.status >= 400;
    const char *value = call->cache_control != NULL ? call->cache_control : "public, max-age=3600";
    reply_add_header(&call->reply, "Cache-Control", refused ? "no-store" : value);
}

static bool read_and_answer(struct call *call)
{
    const struct route *route = call->route;
    const struct request *request = &call->request;
    bool is_post = strcmp(request->method, "POST") == 0;
    /* To ignore it would be to answer another question than the one that was asked. */
    if (!is_post && request->body_length > 0) {
        return problem_set(call->problem, REASON_BODY_ON_GET, NO_FACTS);
    }
    struct request_input input;
    /* A board fits in a query, but a list can only be a body. */
    input.shape = is_post || route->items_max == 0 ? route->shape : BODY_NONE;
    input.items_max = (size_t)route->items_max;
    input.nodes_max = call->service->max_nodes;
    input.budget = call->reply.buffer.budget;
    input.problem = call->problem;
    const char *mark = strchr(request->target, '?');
    bool is_read = request_read(&input, route->user, mark != NULL ? mark + 1 : "",
                                is_post ? request->body : NULL, request->body_length);
    call->language = (enum language)input.options.lang;
    call->work.limit = (uint64_t)input.options.max_nodes;
    call->input = &input;
    bool answered = is_read && route->answer(call);
    call->input = NULL;
    request_free(&input);
    return answered;
}

static bool run_endpoint(struct call *call)
{
    if (call->lane == LANE_WORKER && call->request.body_length > WORKER_BODY_MAX) {
        return call_defer(call);
    }
    bool answered = call->route->user != 0 ? read_and_answer(call) : call->route->answer(call);
    /* An endpoint cannot tell its lane's limit from the request's own. */
    if (call->limited_by_lane && call->work.stop == STOP_NODE_LIMIT) {
        return call_defer(call);
    }
    return answered;
}

bool api_try(struct call *call, const atomic_bool *interrupted)
{
    if (strcmp(call->request.method, "OPTIONS") == 0) {
        answer_preflight(call->route, &call->reply);
        return true;
    }
    /* The count starts afresh, so that the reply does not depend on the tries before it. */
    call->work = (struct work){.cancelled = interrupted};
    call->node_cost = 0;
    call->limited_by_lane = false;
    struct problem problem;
    call->problem = &problem;
    bool answered = admit(call, &problem) && run_endpoint(call);
    call->problem = NULL;
    bool deferred = call->work.stop == STOP_CANCELLED; /* by call_defer(), or by an interruption */
    if (!answered && !deferred) {
        call_set_problem(call, &problem);
        if (problem.reason == REASON_WRONG_METHOD) {
            reply_add_header(&call->reply, "Allow", call->route->methods->header);
        }
    }
    free(call->work.trace);
    if (deferred) {
        reply_clear(&call->reply);
        call->failed_boards = 0;
        call->stopped_searches = 0;
        return false;
    }
    add_cache_control(call);
    return true;
}

void api_answer(struct call *call)
{
    call->lane = LANE_LONG;
    (void)api_try(call, NULL); /* that lane has no limit, and nothing interrupts it */
}
