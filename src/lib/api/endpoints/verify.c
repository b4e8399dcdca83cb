/* /verify: plays the moves of an attempt up to the first illegal one, and compares it with a
 * shortest solution. */
#include "lib/api/endpoints/endpoints.h"
#include "lib/search/render.h"

enum { ATTEMPT_MOVES_MAX = 256 };

static const char *const fault_codes[] = {
    [MOVE_ALREADY_WON] = "already_won", [MOVE_NO_STONE] = "no_stone",
    [MOVE_WRONG_TURN] = "wrong_turn",   [MOVE_NOT_ADJACENT] = "not_adjacent",
    [MOVE_OCCUPIED] = "occupied",
};

struct attempt {
    struct board start;
    struct board board; /* after the legal moves */
    enum turn turn;
    int steps;                             /* the number of legal moves */
    struct move played[ATTEMPT_MOVES_MAX]; /* those, and then the first illegal one */
    enum move_fault fault;                 /* of that one */
    int best_steps;
    int optimal_moves; /* how many from the start keep to a shortest solution */
};

static bool play_move(struct attempt *attempt, const struct field *item)
{
    /* All but the first two are what /solve and /analyze put on a move, and are ignored. */
    struct field members[] = {
        {.name = "from"}, {.name = "to"},       {.name = "color"}, {.name = "board"},
        {.name = "turn"}, {.name = "solvable"}, {.name = "steps"}, {.name = "optimal"},
    };
    int size = attempt->board.size;
    int from = 0;
    int to = 0;
    if (!field_read_members(item, members, sizeof members / sizeof members[0]) ||
        !field_read_cell(&members[0], size, &from) || !field_read_cell(&members[1], size, &to)) {
        return false;
    }
    if (attempt->fault != MOVE_LEGAL) {
        return true;
    }
    struct move *move = &attempt->played[attempt->steps];
    attempt->fault = board_check_move(attempt->board, attempt->turn, from, to, move);
    if (attempt->fault == MOVE_LEGAL) {
        attempt->board = board_after(attempt->board, *move);
        attempt->turn = turn_of(color_other(move->color));
        attempt->steps++;
    }
    return true;
}

/* False if a search was stopped. */
static bool count_optimal_moves(struct call *call, struct attempt *attempt)
{
    struct board board = attempt->start;
    for (int done = 1; done <= attempt->steps && done <= attempt->best_steps; done++) {
        struct move move = attempt->played[done - 1];
        board = board_after(board, move);
        struct solution rest;
        enum turn next = turn_of(color_other(move.color));
        if (solver_steps(call->service->table, board, next, &call->work, &rest) ==
            OUTCOME_STOPPED) {
            return false;
        }
        if (rest.steps != attempt->best_steps - done) {
            break;
        }
        attempt->optimal_moves = done;
    }
    return true;
}

static void render_played(struct buffer *out, const struct attempt *attempt)
{
    struct board board = attempt->start;
    json_begin_array(out, "moves");
    for (int i = 0; i < attempt->steps; i++) {
        board = board_after(board, attempt->played[i]);
        json_begin_object(out, NULL);
        render_move_and_turn_members(out, attempt->played[i], board);
        json_add_boolean(out, "optimal", i < attempt->optimal_moves);
        json_end_object(out);
    }
    json_end_array(out);
}

static void render_fault(struct buffer *out, const struct attempt *attempt, enum language language)
{
    int size = attempt->board.size;
    struct move move = attempt->played[attempt->steps];
    const char *code = fault_codes[attempt->fault];
    struct sentence detail = sentence_of(
        language, "verify.illegal_move",
        FACTS(fact_number("from_row", move.from / size), fact_number("from_col", move.from % size),
              fact_number("to_row", move.to / size), fact_number("to_col", move.to % size),
              fact_word("code", code)));
    json_begin_object(out, "illegal_move");
    json_add_number(out, "index", attempt->steps);
    json_add_string(out, "code", code);
    json_add_string(out, "detail", detail.text);
    render_cell(out, "from", move.from, size);
    render_cell(out, "to", move.to, size);
    json_end_object(out);
}

static void render_attempt(struct buffer *out, const struct attempt *attempt, bool with_moves,
                           enum language language)
{
    bool legal = attempt->fault == MOVE_LEGAL;
    bool solved = board_is_won(attempt->board);
    json_begin_object(out, NULL);
    json_add_boolean(out, "legal", legal);
    json_add_boolean(out, "solved", solved);
    json_add_boolean(out, "optimal", legal && solved && attempt->steps == attempt->best_steps);
    json_add_number(out, "steps", attempt->steps);
    render_steps(out, "best_steps", attempt->best_steps);
    render_board(out, "board", attempt->board);
    if (!legal) {
        render_fault(out, attempt, language);
    }
    if (with_moves) {
        render_played(out, attempt);
    }
    json_end_object(out);
}

bool endpoint_verify(struct call *call)
{
    struct board board = call->input->board;
    enum turn turn = (enum turn)call->input->options.turn;
    bool with_moves = call->input->options.include_moves;
    const struct field *moves = &call->input->options.moves;
    size_t count = moves->value.items;
    if (moves->value.type != '[') {
        return field_fail_type(moves, TERM_ARRAY);
    }
    if (!field_check_count(moves, count, ATTEMPT_MOVES_MAX)) {
        return false;
    }
    struct attempt attempt = {.start = board, .board = board, .turn = turn, .fault = MOVE_LEGAL};
    for (struct field item = {.parent = moves, .problem = call->problem};
         (size_t)item.index < count; item.index++) {
        item.value = json_next_item(moves->value, item.value);
        if (!play_move(&attempt, &item)) {
            return false;
        }
    }
    call_plan_search(call, board.size, ALGORITHM_IDDFS);
    struct solution best;
    if (solver_steps(call->service->table, board, turn, &call->work, &best) == OUTCOME_STOPPED) {
        return call_fail_search(call, board, best.steps_at_least);
    }
    attempt.best_steps = best.steps;
    if (with_moves && !count_optimal_moves(call, &attempt)) {
        return call_fail_search(call, board, best.steps);
    }
    render_attempt(&call->reply.buffer, &attempt, with_moves, call->language);
    return call_finish_json(call);
}
