#include "lib/api/call.h"

static const uint64_t node_costs[ALGORITHM_COUNT] = {
    [ALGORITHM_IDDFS] = COST_OF_IDDFS_NODE,
    [ALGORITHM_IDDFS_PLAIN] = COST_OF_PLAIN_NODE,
    [ALGORITHM_BFS] = COST_OF_BFS_NODE,
    [ALGORITHM_ASTAR] = COST_OF_ASTAR_NODE,
};

bool service_init(struct service *service)
{
    *service = (struct service){.table = table_build(), .max_nodes = WORK_DEFAULT_LIMIT};
    service->puzzle_index = service->table != NULL ? puzzle_index_build(service->table) : NULL;
    return service->puzzle_index != NULL;
}

void service_free(struct service *service)
{
    puzzle_index_free(service->puzzle_index);
    table_free(service->table);
}

static uint64_t allowance_of(const struct call *call)
{
    if (call->lane == LANE_WORKER) {
        return WORKER_ALLOWANCE;
    }
    return call->lane == LANE_SHORT ? SHORT_ALLOWANCE : UINT64_MAX;
}

void call_limit_nodes(struct call *call, uint64_t node_cost)
{
    uint64_t allowed = allowance_of(call) / node_cost;
    call->node_cost = node_cost;
    call->limited_by_lane = allowed < call->work.limit;
    if (call->limited_by_lane) {
        call->work.limit = allowed;
    }
}

void call_plan_search(struct call *call, int size, enum algorithm algorithm)
{
    /* No search of a 4x4 board is long. */
    if (size != CLASSIC_SIZE) {
        /* Only the default algorithm is quick on every board. A crowd of the others, each tried to
         * the end of its allowance, would hold up the short lane. */
        call->is_long = algorithm != ALGORITHM_IDDFS &&
                        call->work.limit * node_costs[algorithm] > SHORT_ALLOWANCE;
        call_limit_nodes(call, node_costs[algorithm]);
    }
}

bool call_outgrew_lane(const struct call *call)
{
    uint64_t cost = call->work.nodes * call->node_cost +
                    (uint64_t)call->reply.buffer.length * COST_OF_REPLY_BYTE;
    /* Unless it searches larger boards, the limits on a body keep any call short. */
    return (call->lane == LANE_WORKER || call->node_cost > 0) && cost > allowance_of(call);
}

bool call_defer(struct call *call)
{
    enum lane last = call->is_diagnosis ? LANE_CHECK : LANE_LONG;
    call->lane = call->lane == LANE_WORKER && !call->is_long ? LANE_SHORT : last;
    return work_stop(&call->work, STOP_CANCELLED);
}

/* A call may be refused before its query has been read to the end, or read at all. */
static enum language language_of(const struct call *call)
{
    const char *mark = strchr(call->request.target, '?');
    for (; mark != NULL; mark = strchr(mark + 1, '&')) {
        char field[sizeof "lang=zh"] = "";
        size_t length = strcspn(mark + 1, "&");
        memcpy(field, mark + 1, length < sizeof field ? length : 0);
        int language = text_to_choice(field + strlen("lang="), language_names, LANGUAGE_COUNT);
        if (language >= 0 && strncmp(field, "lang=", strlen("lang=")) == 0) {
            return (enum language)language;
        }
    }
    return call->language;
}

void call_set_problem(struct call *call, const struct problem *problem)
{
    reply_set_problem(&call->reply, problem, language_of(call));
}

bool call_fail_search(struct call *call, struct board board, int steps_at_least)
{
    call->stopped_searches++;
    return problem_set_stopped_search(call->problem, &call->work, board, steps_at_least);
}

bool call_finish_json(struct call *call)
{
    /* The line end keeps a shell's prompt off the reply's line. */
    buffer_add_char(&call->reply.buffer, '\n');
    reply_finish(&call->reply, "application/json");
    return true;
}
