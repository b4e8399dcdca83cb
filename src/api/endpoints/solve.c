#include "api/endpoints/endpoints.h"
#include "wire/render.h"

enum { BOARD, TURN, INCLUDE_MOVES, INCLUDE_STATS, ALGORITHM, FIELD_COUNT };

bool endpoint_solve(struct call *call)
{
    struct field fields[FIELD_COUNT] = {
        [BOARD].name = "board",
        [TURN].name = "turn",
        [INCLUDE_MOVES].name = "include_moves",
        [INCLUDE_STATS].name = "include_stats",
        [ALGORITHM].name = "algorithm",
    };
    struct board board;
    enum turn turn = TURN_ANY;
    int algorithm = ALGORITHM_IDDFS;
    struct render_options options = {0};
    struct problem *problem = call->problem;
    if (!call_read_fields(call, fields, FIELD_COUNT, FORM_JSON_OR_TEXT) ||
        !decode_board(&fields[BOARD], &board, problem) ||
        !decode_turn(&fields[TURN], &turn, problem) ||
        !decode_boolean(&fields[INCLUDE_MOVES], &options.moves, problem) ||
        !decode_boolean(&fields[INCLUDE_STATS], &options.stats, problem) ||
        !decode_choice(&fields[ALGORITHM], algorithm_names, ALGORITHM_COUNT, &algorithm, problem)) {
        return false;
    }
    options.algorithm = (enum algorithm)algorithm;

    struct solution solution;
    if (!solver_solve(call->service->table, options.algorithm, board, turn, &solution)) {
        return problem_set_no_memory(problem);
    }
    render_solution(&call->reply.buffer, board, &solution, options);
    return call_finish_json(call);
}
