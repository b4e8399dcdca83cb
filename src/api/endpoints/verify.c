#include <stdio.h>

#include "api/endpoints/endpoints.h"
#include "solver/attempt.h"
#include "wire/render.h"

enum { ATTEMPT_MOVES_MAX = 256 };
enum { BOARD, TURN, MOVES, FIELD_COUNT };

static const struct {
    const char *code;
    const char *reason;
} faults[] = {
    [MOVE_ALREADY_WON] = {"already_won", "the board is already won; expected no more moves"},
    [MOVE_NO_STONE] = {"no_stone", "it starts on a blank; expected a stone"},
    [MOVE_WRONG_TURN] = {"wrong_turn", "it is not that colour's turn; expected the other colour"},
    [MOVE_NOT_ADJACENT] = {"not_adjacent",
                           "the cells share no edge; expected one step up, down, left or right"},
    [MOVE_OCCUPIED] = {"occupied", "it ends on a stone; expected a blank"},
};

static bool play_move(struct attempt *attempt, const struct field *item, struct problem *problem)
{
    /* All but the first two are what /solve and /analyze put on a move, and are ignored. */
    struct field members[] = {
        {.name = "from"}, {.name = "to"},       {.name = "color"}, {.name = "board"},
        {.name = "turn"}, {.name = "solvable"}, {.name = "steps"}, {.name = "optimal"},
    };
    int from = 0;
    int to = 0;
    if (!decode_object(item, members, sizeof members / sizeof members[0], problem) ||
        !decode_cell(&members[0], &from, problem) || !decode_cell(&members[1], &to, problem)) {
        return false;
    }
    attempt_play(attempt, from, to);
    return true;
}

static void render_fault(struct buffer *out, const struct attempt *attempt)
{
    char member[PROBLEM_DETAIL_SIZE];
    snprintf(member, sizeof member,
             ",\"illegal_move\":{\"index\":%d,\"code\":\"%s\","
             "\"detail\":\"the move from row %d, col %d to row %d, col %d is illegal: %s\"}",
             attempt->steps, faults[attempt->fault].code, attempt->fault_from / BOARD_SIDE,
             attempt->fault_from % BOARD_SIDE, attempt->fault_to / BOARD_SIDE,
             attempt->fault_to % BOARD_SIDE, faults[attempt->fault].reason);
    buffer_add_text(out, member);
}

static void render_attempt(struct buffer *out, const struct attempt *attempt)
{
    buffer_add_text(out, "{\"legal\":");
    render_boolean(out, attempt->fault == MOVE_LEGAL);
    buffer_add_text(out, ",\"solved\":");
    render_boolean(out, board_is_won(attempt->board));
    buffer_add_text(out, ",\"optimal\":");
    render_boolean(out, attempt_is_optimal(attempt));
    buffer_add_text(out, ",\"steps\":");
    buffer_add_number(out, (unsigned)attempt->steps);
    buffer_add_text(out, ",\"best_steps\":");
    render_steps(out, attempt->best_steps);
    buffer_add_text(out, ",\"board\":");
    render_board(out, attempt->board);
    if (attempt->fault != MOVE_LEGAL) {
        render_fault(out, attempt);
    }
    buffer_add_char(out, '}');
}

bool endpoint_verify(struct call *call)
{
    struct field fields[FIELD_COUNT] = {
        [BOARD].name = "board",
        [TURN].name = "turn",
        [MOVES].name = "moves",
    };
    struct board board;
    enum turn turn = TURN_ANY;
    if (!call_read_fields(call, fields, FIELD_COUNT, FORM_JSON) ||
        !decode_board(&fields[BOARD], &board, call->problem) ||
        !decode_turn(&fields[TURN], &turn, call->problem) ||
        !decode_array(&fields[MOVES], cJSON_GetArraySize(fields[MOVES].json), ATTEMPT_MOVES_MAX,
                      call->problem)) {
        return false;
    }
    struct attempt attempt = attempt_begin(call->service->table, board, turn);
    struct field item = {.parent = &fields[MOVES]};
    cJSON_ArrayForEach (item.json, fields[MOVES].json) {
        if (!play_move(&attempt, &item, call->problem)) {
            return false;
        }
        item.index++;
    }
    render_attempt(&call->reply.buffer, &attempt);
    return call_finish_json(call);
}
