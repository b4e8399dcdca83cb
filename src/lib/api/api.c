#include "lib/api/api.h"

#include "lib/api/call_input.h"

static bool fail_route(const struct request *request, struct problem *problem)
{
    const char *paths[ROUTE_COUNT];
    for (int i = 0; i < ROUTE_COUNT; i++) {
        paths[i] = routes[i].path;
    }
    return problem_set(
        problem, REASON_UNKNOWN_ROUTE,
        FACTS(fact_quote("found", request->target), fact_list("expected", paths, ROUTE_COUNT)));
}

static bool admit(const struct route *route, const struct request *request, struct problem *problem)
{
    if (route == NULL) {
        return fail_route(request, problem);
    }
    const struct methods *methods = route->methods;
    if (!route_allows(route, request->method)) {
        return problem_set(problem, REASON_WRONG_METHOD,
                           FACTS(fact_word("route", route->path),
                                 fact_quote("found", request->method),
                                 fact_list("expected", methods->names, methods->count)));
    }
    if (request->body_length > route->body_limit) {
        return problem_set(problem, REASON_LONG_BODY,
                           FACTS(fact_word("route", route->path),
                                 fact_number("found", (long long)request->body_length),
                                 fact_number("max", (long long)route->body_limit)));
    }
    return true;
}

/* An unknown path passes too, so that a page gets to read the 404 that follows. */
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

static void refuse(struct call *call, const struct problem *problem)
{
    reply_set_problem(&call->reply, problem);
    if (problem->reason == REASON_WRONG_METHOD) {
        reply_add_header(&call->reply, "Allow", call->route->methods->header);
    }
}

static void answer(struct call *call)
{
    if (strcmp(call->request.method, "OPTIONS") == 0) {
        answer_preflight(call->route, &call->reply);
        return;
    }
    struct problem problem;
    call->problem = &problem;
    call->body = (struct body){.converted.budget = call->reply.buffer.budget};
    call->query.budget = call->reply.buffer.budget;

    bool answered = admit(call->route, &call->request, &problem) && call->route->answer(call);
    call->problem = NULL;
    call_free_input(call);
    if (call->deferred) {
        return;
    }
    if (!answered) {
        refuse(call, &problem);
    }
    add_cache_control(call);
}

bool api_answer_quickly(struct call *call)
{
    answer(call);
    return !call->deferred;
}

void api_answer_fully(struct call *call, const atomic_bool *cancelled)
{
    /* The count starts afresh, so that the reply does not depend on the trial before it. */
    call->work = (struct work){.cancelled = cancelled};
    call->on_search_thread = true;
    call->deferred = false;
    answer(call);
}
