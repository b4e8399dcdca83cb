/* /solve/batch: the boards are read, solved and written one at a time, so that a long list is never
 * in memory as a tree. */
#include "lib/api/endpoints/endpoints.h"
#include "lib/search/render.h"

static bool solve_item(struct call *call, int index, struct item *item)
{
    if (!request_board(call->input, (size_t)index, item)) {
        return false;
    }
    const struct table *table = call->service->table;
    struct render_options options = options_for_render(&call->input->options);
    struct solution solution;
    enum outcome outcome =
        options.moves ? solver_solve(table, ALGORITHM_IDDFS, item->board, options.turn, &call->work,
                                     &solution)
                      : solver_steps(table, item->board, options.turn, &call->work, &solution);
    if (outcome == OUTCOME_STOPPED) {
        call_fail_search(call, item->board, solution.steps_at_least);
        return field_blame(
            &(struct field){NULL, index, call->input->fields, .problem = call->problem});
    }
    render_solution(&call->reply.buffer, item->board, &solution, options);
    return true;
}

/* A fault of one board is that board's result. A fault of the server fails the whole call. */
static bool answer_item(struct call *call, int index, struct item *item)
{
    struct buffer *out = &call->reply.buffer;
    if (solve_item(call, index, item)) {
        item_add_id(item, out);
        return true;
    }
    json_begin_object(out, NULL);
    problem_render(out, "error", call->problem, call->language);
    json_end_object(out);
    item_add_id(item, out);
    call->failed_boards++;
    return problem_code_of(call->problem->reason)->status < 500;
}

bool endpoint_batch(struct call *call)
{
    call_plan_search(call, (int)call->input->options.size, ALGORITHM_IDDFS);
    struct buffer *out = &call->reply.buffer;
    json_begin_object(out, NULL);
    json_begin_array(out, "results");
    struct item item = {0};
    for (size_t index = 0; index < call->input->body.count && out->state == BUFFER_OK; index++) {
        /* An item may cost much without visiting a node, as one that is no board does. */
        if (work_is_cancelled(&call->work)) {
            return work_stop(&call->work, STOP_CANCELLED);
        }
        if (call_outgrew_lane(call)) {
            return call_defer(call);
        }
        if (!answer_item(call, (int)index, &item)) {
            return false;
        }
    }
    json_end_array(out);
    json_end_object(out);
    return call_finish_json(call);
}
