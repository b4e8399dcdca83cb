#include "lib/api/endpoints/endpoints.h"
#include "lib/search/render.h"

enum { BOARD, TURN, INCLUDE_MOVES, INCLUDE_STATS, ALGORITHM, SIZE, MAX_NODES, FIELD_COUNT };

/* How far a stopped search got is just what a student of the algorithms wants to see. */
static void add_stats(struct problem *problem, enum algorithm algorithm,
                      const struct solution *solution)
{
    struct buffer stats = {0};
    render_stats(&stats, NULL, algorithm, solution);
    if (stats.state != BUFFER_OK) {
        problem_set_no_memory(problem);
        return;
    }
    problem_add_facts(problem, FACTS(fact_literal("stats", buffer_string(&stats))));
    buffer_free(&stats);
}

enum call_result endpoint_solve(struct call *call)
{
    struct field fields[FIELD_COUNT] = {
        [BOARD].name = "board",
        [TURN].name = "turn",
        [INCLUDE_MOVES].name = "include_moves",
        [INCLUDE_STATS].name = "include_stats",
        [ALGORITHM].name = "algorithm",
        [SIZE].name = "size",
        [MAX_NODES].name = "max_nodes",
    };
    int size = 0;
    struct board board;
    enum turn turn = TURN_ANY;
    int algorithm = ALGORITHM_IDDFS;
    struct render_options options = {0};
    struct problem *problem = call->problem;
    if (!call_read_fields(call, fields, FIELD_COUNT, FORM_JSON_OR_TEXT) ||
        !decode_size(&fields[SIZE], &size, problem) ||
        !decode_board(&fields[BOARD], size, &board, problem) ||
        !call_read_max_nodes(call, &fields[MAX_NODES]) ||
        !decode_turn(&fields[TURN], &turn, problem) ||
        !decode_boolean(&fields[INCLUDE_MOVES], &options.moves, problem) ||
        !decode_boolean(&fields[INCLUDE_STATS], &options.stats, problem) ||
        !decode_choice(&fields[ALGORITHM], algorithm_names, ALGORITHM_COUNT, &algorithm, problem)) {
        return CALL_REFUSED;
    }
    options.algorithm = (enum algorithm)algorithm;
    /* Only the default algorithm is known to be quick on every board. */
    call_plan_search(call, size, options.algorithm,
                     algorithm == ALGORITHM_IDDFS ? FORECAST_SHORT : FORECAST_UNSURE);

    struct solution solution;
    if (solver_solve(call->service->table, options.algorithm, board, turn, &call->work,
                     &solution) == OUTCOME_STOPPED) {
        enum call_result result = call_fail_search(call, board, solution.steps_at_least);
        if (result == CALL_REFUSED && options.stats &&
            reason_wordings[problem->reason].code == PROBLEM_SEARCH_LIMIT) {
            add_stats(problem, options.algorithm, &solution);
        }
        return result;
    }
    render_solution(&call->reply.buffer, board, &solution, options);
    return call_finish_json(call);
}
