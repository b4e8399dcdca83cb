#include "lib/api/call.h"

#include "lib/problem/search_problem.h"

/* Most larger boards end within this many, in less time than a hand-over would take. */
enum { TRIAL_NODES = 4000 };

bool service_init(struct service *service)
{
    *service = (struct service){.table = table_build(), .max_nodes = WORK_DEFAULT_LIMIT};
    service->catalog = service->table != NULL ? catalog_build(service->table) : NULL;
    return service->catalog != NULL;
}

void service_free(struct service *service)
{
    catalog_free(service->catalog);
    table_free(service->table);
}

bool call_defer(struct call *call)
{
    reply_free(&call->reply);
    call->failed_boards = 0;
    call->deferred = true;
    return false;
}

bool call_limit_work(struct call *call, const struct field *max_nodes, int size)
{
    long limit = call->service->max_nodes;
    if (!decode_number(max_nodes, 1, call->service->max_nodes, &limit, call->problem)) {
        return false;
    }
    /* No search of a 4x4 board is long, so those never wait behind the larger ones. */
    call->on_trial = !call->on_search_thread && size > CLASSIC_SIZE && limit > TRIAL_NODES;
    call->work.limit = (uint64_t)(call->on_trial ? TRIAL_NODES : limit);
    return true;
}

static bool outgrew_trial(const struct call *call)
{
    return call->on_trial && call->work.stop == STOP_NODE_LIMIT;
}

bool call_fail_search(struct call *call, struct board board, int steps_at_least)
{
    if (outgrew_trial(call)) {
        return call_defer(call);
    }
    call->stopped_searches++;
    return problem_set_stopped_search(call->problem, &call->work, board, steps_at_least);
}

bool call_fail_drawing(struct call *call)
{
    if (outgrew_trial(call)) {
        return call_defer(call);
    }
    call->stopped_searches++;
    return problem_set_stopped_drawing(call->problem, &call->work);
}

bool call_finish_json(struct call *call)
{
    /* The line end keeps a shell's prompt off the reply's line. */
    buffer_add_char(&call->reply.buffer, '\n');
    reply_finish(&call->reply, "application/json");
    return true;
}
