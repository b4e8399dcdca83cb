#include "api/endpoints/endpoints.h"
#include "solver/analysis.h"
#include "wire/render.h"

enum { BOARD, TURN, FIELD_COUNT };

static void render_rated_move(struct buffer *out, struct board board, struct rated_move rated)
{
    buffer_add_char(out, '{');
    render_move_members(out, rated.move, board_after(board, rated.move));
    buffer_add_text(out, ",\"turn\":\"");
    buffer_add_char(out, color_letter(color_other(rated.move.color)));
    buffer_add_text(out, "\",");
    render_outcome_members(out, rated.steps);
    buffer_add_text(out, ",\"optimal\":");
    render_boolean(out, rated.optimal);
    buffer_add_char(out, '}');
}

bool endpoint_analyze(struct call *call)
{
    struct field fields[FIELD_COUNT] = {[BOARD].name = "board", [TURN].name = "turn"};
    struct board board;
    enum turn turn = TURN_ANY;
    if (!call_read_fields(call, fields, FIELD_COUNT, FORM_JSON_OR_TEXT) ||
        !decode_board(&fields[BOARD], &board, call->problem) ||
        !decode_turn(&fields[TURN], &turn, call->problem)) {
        return false;
    }
    struct analysis analysis;
    analysis_run(call->service->table, board, turn, &analysis);

    struct buffer *out = &call->reply.buffer;
    buffer_add_char(out, '{');
    render_outcome_members(out, analysis.steps);
    buffer_add_text(out, ",\"lines\":");
    render_lines(out, board);
    buffer_add_text(out, ",\"solutions\":");
    buffer_add_number(out, analysis.solutions);
    buffer_add_text(out, ",\"legal_moves\":[");
    for (int i = 0; i < analysis.move_count; i++) {
        if (i > 0) {
            buffer_add_char(out, ',');
        }
        render_rated_move(out, board, analysis.moves[i]);
    }
    buffer_add_text(out, "]}");
    return call_finish_json(call);
}
