/* `fourline solve`: answers each board as soon as it has been read. */
#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/input.h"
#include "lib/problem/problem.h"
#include "lib/search/drawing.h"
#include "os/terminal.h"

enum {
    BOARDS_BEFORE_TABLE = 1000, /* fewer are searched in less time than the table takes to build */
};

struct solving {
    struct render_options options;
    bool json;
    bool only_steps;     /* so a board that is in the table needs no search */
    long long max_nodes; /* for each board */
    struct table *table; /* NULL until it pays */
    struct trace *trace; /* NULL unless it is asked for */
    size_t answered;
    struct canvas canvas;
};

static bool counts_nodes(const struct solving *solving)
{
    return solving->options.stats || solving->options.trace ||
           solving->max_nodes != WORK_DEFAULT_LIMIT;
}

static void build_table_if_it_pays(struct solving *solving, int size)
{
    struct render_options options = solving->options;
    /* The server always prunes by the table, so counting the same nodes takes it at once. */
    bool pays = size == CLASSIC_SIZE && options.algorithm == ALGORITHM_IDDFS &&
                (counts_nodes(solving) || solving->answered >= BOARDS_BEFORE_TABLE);
    if (pays && solving->table == NULL) {
        solving->table = table_build();
        need_memory(solving->table != NULL);
    }
}

/* The first visits of a search that gave up are worth as much as any others. */
static void print_stopped_trace(struct solving *solving, struct problem *problem)
{
    struct buffer *reply = solving->canvas.out;
    reply->length = 0;
    if (solving->json) {
        problem->trace = solving->trace;
        problem_render(reply, NULL, problem, solving->canvas.language);
        buffer_add_char(reply, '\n');
    } else {
        trace_draw(reply, solving->trace);
    }
    need_memory(reply->state == BUFFER_OK);
    terminal_write(stdout, buffer_string(reply));
}

static bool find_solution(struct solving *solving, const struct board *board,
                          struct solution *solution)
{
    build_table_if_it_pays(solving, board->size);
    struct render_options options = solving->options;
    struct work work = {.limit = (uint64_t)solving->max_nodes, .trace = solving->trace};
    if (work.trace != NULL) {
        work.trace->count = 0;
    }
    enum outcome outcome =
        solving->only_steps
            ? solver_steps(solving->table, *board, solving->options.turn, &work, solution)
            : solver_solve(solving->table, options.algorithm, *board, solving->options.turn, &work,
                           solution);
    if (outcome != OUTCOME_STOPPED) {
        return true;
    }
    need_memory(work.stop != STOP_NO_MEMORY);
    struct problem problem;
    problem_set_stopped_search(&problem, &work, *board, solution->steps_at_least);
    if (work.trace != NULL) {
        print_stopped_trace(solving, &problem);
    }
    return say_error("solve.stopped", FACTS(fact_number("board", (long long)solving->answered + 1),
                                            fact_message("fault", &problem.message)));
}

static void print(struct solving *solving, const struct item *item, const struct solution *solution)
{
    /* One digit is the usual answer, and drawing it would cost more than finding it did. */
    if (solving->only_steps && !solving->json && solution->steps >= 0 && solution->steps <= 9) {
        terminal_put_char('0' + solution->steps);
        terminal_put_char('\n');
        return;
    }
    struct buffer *reply = solving->canvas.out;
    reply->length = 0;
    if (solving->json) {
        render_solution(reply, item->board, solution, solving->options);
        item_add_id(item, reply);
        buffer_add_char(reply, '\n');
    } else {
        draw_answer(solving->canvas, item->board, solution, solving->options);
    }
    need_memory(reply->state == BUFFER_OK);
    terminal_write(stdout, buffer_string(reply));
}

static bool answer(void *context, const struct item *item)
{
    struct solving *solving = context;
    const struct board *board = &item->board;
    struct solution solution;
    solution.nodes = 0; /* A look-up in the table counts none. */
    if (solving->only_steps && solving->table != NULL) {
        solution.steps = table_steps(solving->table, *board, solving->options.turn);
    } else if (!find_solution(solving, board, &solution)) {
        return false;
    }
    solving->answered++;
    print(solving, item, &solution);
    return true;
}

enum status command_solve(char **words)
{
    struct flag json = {.name = "--json"};
    struct option_values given;
    struct failure failure;
    if (!read_option_flags(words, FOR_SOLVE, &json, &given, &failure)) {
        return console_bad_usage(&failure);
    }
    struct buffer reply = {0};
    struct solving solving = {
        .canvas = {&reply, say_language(stdout), console_is_terminal(stdout)},
        .options = options_for_render(&given),
        .json = json.given,
        .max_nodes = given.max_nodes,
        .trace = given.include_trace ? trace_new() : NULL,
    };
    need_memory(!given.include_trace || solving.trace != NULL);
    solving.only_steps =
        given.algorithm == ALGORITHM_IDDFS && !given.include_moves && !counts_nodes(&solving);
    bool solved = words[0] != NULL || read_boards("-", given.reading, answer, &solving);
    for (; solved && *words != NULL; words++) {
        solved = read_boards(*words, given.reading, answer, &solving);
    }
    free(solving.trace);
    table_free(solving.table);
    buffer_free(&reply);
    return solved ? STATUS_DONE : STATUS_FAILED;
}
