#include "lib/api/call.h"

#include <stdlib.h>

#include "lib/api/target.h"
#include "lib/problem/problem.h"

static const uint64_t node_costs[ALGORITHM_COUNT] = {
    [ALGORITHM_IDDFS] = COST_OF_IDDFS_NODE,
    [ALGORITHM_IDDFS_PLAIN] = COST_OF_PLAIN_NODE,
    [ALGORITHM_BFS] = COST_OF_BFS_NODE,
    [ALGORITHM_ASTAR] = COST_OF_ASTAR_NODE,
};

bool service_init(struct service *service)
{
    *service = (struct service){.table = table_build(), .max_nodes = WORK_DEFAULT_LIMIT};
    service->catalog = service->table != NULL ? catalog_build(service->table) : NULL;
    service->cache = calloc(1, sizeof *service->cache);
    return service->catalog != NULL && service->cache != NULL;
}

void service_free(struct service *service)
{
    if (service->cache != NULL) {
        free(atomic_load(&service->cache->chosen_boards));
    }
    free(service->cache);
    catalog_free(service->catalog);
    table_free(service->table);
}

/* An interruption does not refill the allowance, or a call could be interrupted for ever. */
static uint64_t allowance_of(const struct call *call, enum lane lane)
{
    if (lane == LANE_SHORT) {
        return call->cost_lost < SHORT_ALLOWANCE ? SHORT_ALLOWANCE - call->cost_lost : 0;
    }
    return lane == LANE_WORKER ? WORKER_ALLOWANCE : UINT64_MAX;
}

static uint64_t nodes_allowed(const struct call *call, enum lane lane, enum algorithm algorithm)
{
    uint64_t nodes = allowance_of(call, lane) / node_costs[algorithm];
    bool stores_nodes = algorithm == ALGORITHM_BFS || algorithm == ALGORITHM_ASTAR;
    bool too_many = stores_nodes && lane != LANE_LONG && nodes > TRIAL_STORED_NODES_MAX;
    return too_many ? TRIAL_STORED_NODES_MAX : nodes;
}

bool call_read(struct call *call, enum body_shape shape, enum option_user user, int items_max)
{
    const struct request *request = &call->request;
    bool is_post = strcmp(request->method, "POST") == 0;
    /* To ignore it would be to answer another question than the one that was asked. */
    if (!is_post && request->body_length > 0) {
        return problem_set(call->problem, REASON_BODY_ON_GET, NO_FACTS);
    }
    struct request_rules rules = {shape, user, items_max, call->service->max_nodes};
    if (!request_read(call->input, rules, target_query(request->target),
                      is_post ? request->body : NULL, request->body_length, call->problem)) {
        return false;
    }
    call->work.limit = (uint64_t)call->input->options.max_nodes;
    return true;
}

void call_plan_search(struct call *call, int size, enum algorithm algorithm, enum forecast forecast)
{
    /* No search of a 4x4 board is long. */
    if (size == CLASSIC_SIZE) {
        return;
    }
    bool surely_short = call->work.limit <= nodes_allowed(call, LANE_SHORT, algorithm);
    call->forecast = surely_short ? FORECAST_SHORT : forecast;
    call->node_cost = node_costs[algorithm];
    uint64_t allowed = nodes_allowed(call, call->lane, algorithm);
    call->limited_by_lane = allowed < call->work.limit;
    if (call->limited_by_lane) {
        call->work.limit = allowed;
    }
}

uint64_t call_cost(const struct call *call)
{
    return (uint64_t)call->request.body_length * COST_OF_BODY_BYTE +
           call->work.nodes * call->node_cost +
           (uint64_t)call->reply.buffer.length * COST_OF_REPLY_BYTE;
}

bool call_outgrew_lane(const struct call *call)
{
    /* Unless it searches larger boards, the limits on a body keep any call short. */
    bool can_be_long = call->node_cost > 0;
    return (call->lane == LANE_WORKER || can_be_long) &&
           call_cost(call) > allowance_of(call, call->lane);
}

enum call_result call_defer_to(struct call *call, enum lane lane)
{
    call->lane = lane;
    return CALL_DEFERRED;
}

enum call_result call_defer(struct call *call)
{
    bool may_be_short = call->lane == LANE_WORKER && call->forecast != FORECAST_LONG;
    return call_defer_to(call, may_be_short ? LANE_SHORT : LANE_LONG);
}

static bool was_stopped_by_lane(const struct call *call)
{
    return call->limited_by_lane && call->work.stop == STOP_NODE_LIMIT;
}

enum call_result call_fail_search(struct call *call, struct board board, int steps_at_least)
{
    if (was_stopped_by_lane(call)) {
        return call_defer(call);
    }
    call->stopped_searches++;
    problem_set_stopped_search(call->problem, &call->work, board, steps_at_least);
    return CALL_REFUSED;
}

enum call_result call_fail_drawing(struct call *call)
{
    if (was_stopped_by_lane(call)) {
        return call_defer(call);
    }
    call->stopped_searches++;
    problem_set_stopped_drawing(call->problem, &call->work);
    return CALL_REFUSED;
}

enum call_result call_finish_json(struct call *call)
{
    /* The line end keeps a shell's prompt off the reply's line. */
    buffer_add_char(&call->reply.buffer, '\n');
    reply_finish(&call->reply, "application/json");
    return CALL_ANSWERED;
}
