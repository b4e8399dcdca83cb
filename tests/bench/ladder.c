/* Makes a copy of the server that does only the first steps of /solve, so that the benchmark can
 * see what each step costs. The linker's --wrap sends the calls here. LADDER_RUNG is the number of
 * steps to take, and LADDER_REPLY is sent in place of a written reply. */
#include <stdlib.h>

#include "lib/api/call.h"
#include "lib/search/render.h"

enum rung { RUNG_CONSTANT, RUNG_PARSE, RUNG_SEARCH };

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): they are set before main().
static enum rung rung;
static const char *constant;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

__attribute__((constructor)) static void read_settings(void)
{
    const char *number = getenv("LADDER_RUNG");
    constant = getenv("LADDER_REPLY");
    if (number == NULL || constant == NULL) {
        abort();
    }
    rung = (enum rung)(number[0] - '0');
}

endpoint __real_endpoint_solve, __wrap_endpoint_solve;
__typeof__(solver_solve) __real_solver_solve, __wrap_solver_solve;
__typeof__(render_solution) __wrap_render_solution;

enum call_result __wrap_endpoint_solve(struct call *call)
{
    if (rung >= RUNG_PARSE) {
        return __real_endpoint_solve(call);
    }
    buffer_add_text(&call->reply.buffer, constant);
    return call_finish_json(call);
}

enum outcome __wrap_solver_solve(const struct table *table, enum algorithm algorithm,
                                 struct board board, enum turn turn, struct work *work,
                                 struct solution *solution)
{
    return rung >= RUNG_SEARCH ? __real_solver_solve(table, algorithm, board, turn, work, solution)
                               : OUTCOME_UNSOLVABLE;
}

void __wrap_render_solution(struct buffer *out, struct board board, const struct solution *solution,
                            struct render_options options)
{
    (void)board;
    (void)solution;
    (void)options;
    buffer_add_text(out, constant);
}
