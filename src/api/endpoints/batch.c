#include "api/endpoints/endpoints.h"
#include "solver/iddfs.h"
#include "wire/render.h"

enum {
    BOARDS_MAX = 10000,
    BOARDS_PER_SLICE = 250, /* between slices the worker serves its other connections */
};
enum { BOARDS, TURN, INCLUDE_MOVES, FIELD_COUNT };

/* Always by the table, so that a slice's work stays small. */
static void answer_board(struct buffer *out, const struct table *table, const struct field *item,
                         enum turn turn, struct render_options options)
{
    struct board board;
    struct problem problem;
    if (!decode_board(item, &board, &problem)) {
        buffer_add_text(out, "{\"error\":");
        problem_render(out, &problem);
        buffer_add_char(out, '}');
        return;
    }
    struct solution solution;
    if (options.moves) {
        iddfs_solve(board, turn, bound_by_table, table, &solution);
    } else {
        solution.steps = table_steps(table, board, turn);
    }
    render_solution(out, board, &solution, options);
}

bool endpoint_batch(struct call *call)
{
    struct field fields[FIELD_COUNT] = {
        [BOARDS].name = "boards",
        [TURN].name = "turn",
        [INCLUDE_MOVES].name = "include_moves",
    };
    enum turn turn = TURN_ANY;
    struct render_options options = {0};
    if (!call_read_fields(call, fields, FIELD_COUNT, FORM_JSON_WITH_LIST) ||
        !decode_array(&fields[BOARDS], call->body.list.count, BOARDS_MAX, call->problem) ||
        !decode_turn(&fields[TURN], &turn, call->problem) ||
        !decode_boolean(&fields[INCLUDE_MOVES], &options.moves, call->problem)) {
        return false;
    }
    struct buffer *out = &call->reply.buffer;
    struct body *body = &call->body;
    if (body->items_taken == 0) {
        buffer_add_text(out, "{\"results\":[");
    }
    for (int done = 0; body->items_taken < body->list.count && out->state == BUFFER_OK; done++) {
        if (done == BOARDS_PER_SLICE) {
            call->unfinished = true;
            return true;
        }
        int index = body->items_taken;
        cJSON *json = body_next_item(body);
        if (json == NULL) {
            return problem_set_no_memory(call->problem);
        }
        if (index > 0) {
            buffer_add_char(out, ',');
        }
        struct field item = {.index = index, .parent = &fields[BOARDS], .json = json};
        answer_board(out, call->service->table, &item, turn, options);
        cJSON_Delete(json);
    }
    buffer_add_text(out, "]}");
    return call_finish_json(call);
}
