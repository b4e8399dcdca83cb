/* /solve: one search of one board, answered as JSON or as the text that the command prints. */
#include "lib/api/endpoints/endpoints.h"
#include "lib/search/render.h"

/* A stopped search has statistics too: a student of the algorithms wants to see how far it got. */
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

bool endpoint_solve(struct call *call)
{
    struct problem *problem = call->problem;
    struct board board = call->input->board;
    struct render_options options = options_for_render(&call->input->options);
    call_plan_search(call, board.size, options.algorithm);

    call->work.trace = options.trace ? trace_new() : NULL;
    if (options.trace && call->work.trace == NULL) {
        return problem_set_no_memory(problem);
    }
    struct solution solution;
    if (solver_solve(call->service->table, options.algorithm, board, options.turn, &call->work,
                     &solution) == OUTCOME_STOPPED) {
        call_fail_search(call, board, solution.steps_at_least);
        bool gave_up = reason_wordings[problem->reason].code == PROBLEM_SEARCH_LIMIT;
        problem->trace = gave_up ? solution.trace : NULL;
        if (gave_up && options.board) {
            problem_add_facts(problem, FACTS(fact_word("turn", turn_names[options.turn])));
        }
        if (gave_up && options.stats) {
            add_stats(problem, options.algorithm, &solution);
        }
        return false;
    }
    if (call->input->options.format == FORMAT_TEXT) {
        struct canvas canvas = {.out = &call->reply.buffer, .language = call->language};
        draw_answer(canvas, board, &solution, options);
        reply_finish(&call->reply, "text/plain; charset=utf-8");
        return true;
    }
    render_solution(&call->reply.buffer, board, &solution, options);
    return call_finish_json(call);
}
