/* /analyze: the legal moves of a position, with the steps that are left after each. */
#include "lib/api/endpoints/endpoints.h"
#include "lib/search/analysis.h"
#include "lib/search/render.h"

static void render_rated_move(struct buffer *out, struct board board, struct rated_move rated)
{
    json_begin_object(out, NULL);
    render_move_and_turn_members(out, rated.move, board_after(board, rated.move));
    render_outcome_members(out, rated.steps);
    json_add_boolean(out, "optimal", rated.optimal);
    json_end_object(out);
}

bool endpoint_analyze(struct call *call)
{
    struct board board = call->input->board;
    enum turn turn = (enum turn)call->input->options.turn;
    call_plan_search(call, board.size, ALGORITHM_IDDFS);
    struct analysis analysis;
    if (analysis_run(call->service->table, board, turn, &call->work, &analysis) ==
        OUTCOME_STOPPED) {
        return call_fail_search(call, board, analysis.steps_at_least);
    }
    struct buffer *out = &call->reply.buffer;
    json_begin_object(out, NULL);
    render_outcome_members(out, analysis.steps);
    render_lines(out, board);
    json_add_number(out, "solutions", (long long)analysis.solutions);
    json_begin_array(out, "legal_moves");
    for (int i = 0; i < analysis.move_count; i++) {
        render_rated_move(out, board, analysis.moves[i]);
    }
    json_end_array(out);
    render_board(out, "board", board);
    json_end_object(out);
    return call_finish_json(call);
}
