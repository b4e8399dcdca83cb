/* The public interface, as a thin layer over the API that the server uses too. */

/* Everything else in the library is compiled as hidden. */
#pragma GCC visibility push(default)
#include "fourline.h"
#pragma GCC visibility pop

#include <stdlib.h>
#include <string.h>

#include "lib/api/api.h"
#include "lib/input/reader.h"
#include "lib/problem/problem.h"
#include "lib/search/solver.h"

_Static_assert((int)STEPS_MAX <= FOURLINE_STEPS_MAX, "every solution must fit");

struct fourline {
    struct service service;
};

struct fourline *fourline_new(void)
{
    struct fourline *engine = malloc(sizeof *engine);
    if (engine != NULL && !service_init(&engine->service)) {
        fourline_free(engine);
        return NULL;
    }
    return engine;
}

void fourline_free(struct fourline *engine)
{
    if (engine != NULL) {
        service_free(&engine->service);
        free(engine);
    }
}

static char *copy_with_nul(const char *bytes, size_t length)
{
    char *copy = malloc(length + 1);
    if (copy != NULL) {
        memcpy(copy, length > 0 ? bytes : "", length);
        copy[length] = '\0';
    }
    return copy;
}

int fourline_request(const struct fourline *engine, const char *method, const char *target,
                     const char *body, size_t length, char **reply)
{
    struct call call = {.service = &engine->service, .route = route_find(target)};
    reply_init(&call.reply, NULL);
    /* A body that is too long is refused by its length alone, and so needs no copy. */
    char *copy = copy_with_nul(body, length <= route_body_limit(call.route) ? length : 0);
    *reply = NULL;
    if (copy != NULL) {
        call.request = (struct request){method, target, copy, .body_length = length};
        api_answer(&call);
        bool has_body = strcmp(method, "HEAD") != 0;
        *reply = copy_with_nul(call.reply.body, has_body ? call.reply.body_length : 0);
    }
    if (*reply == NULL) {
        reply_set_fixed_problem(&call.reply, REASON_OUT_OF_MEMORY);
        *reply = (char *)call.reply.body;
    }
    free(copy);
    reply_free(&call.reply);
    return (int)call.reply.status;
}

void fourline_free_reply(char *reply)
{
    if (reply != problem_fixed_body(REASON_OUT_OF_MEMORY)) {
        free(reply);
    }
}

static bool check_range(const char *name, long long found, long long min, long long max,
                        struct problem *problem)
{
    return (found >= min && found <= max) ||
           problem_set(problem, REASON_BAD_NUMBER,
                       FACTS(fact_word("field", name), fact_number("found", found),
                             fact_number("min", min), fact_number("max", max)));
}

static bool read_options(const struct fourline_options *given, enum turn *turn, struct work *work,
                         struct problem *problem)
{
    /* A caller that was compiled with an earlier header has a shorter struct, and gets the defaults
     * for the rest. One with a later header may be asking for something that this release lacks.
     * A new member must lie past the padding after `turn`, which such a caller never set. */
    struct fourline_options options = {0};
    if (given != NULL) {
        size_t first_size = offsetof(struct fourline_options, turn) + sizeof options.turn;
        if (!check_range("struct_size", (long long)given->struct_size, (long long)first_size,
                         sizeof options, problem)) {
            return false;
        }
        memcpy(&options, given, given->struct_size);
    }
    const char letter[] = {options.turn, '\0'};
    if (options.turn == 'B' || options.turn == 'W') {
        *turn = options.turn == 'B' ? TURN_BLACK : TURN_WHITE;
    } else if (options.turn != 0) {
        return problem_set(problem, REASON_BAD_CHOICE,
                           FACTS(fact_word("field", "turn"), fact_quote("found", letter),
                                 fact_list("expected", &turn_names[TURN_BLACK], 2)));
    }
    work->limit = options.max_nodes != 0 ? options.max_nodes : WORK_DEFAULT_LIMIT;
    return true;
}

static bool read_rows(const char *const rows[], int size, struct board *board,
                      struct problem *problem)
{
    if (!check_range("size", size, BOARD_SIZE_MIN, BOARD_SIZE_MAX, problem)) {
        return false;
    }
    struct buffer text = {0};
    int count = 0;
    for (; rows != NULL && count < size && rows[count] != NULL; count++) {
        buffer_add_text(&text, rows[count]);
        buffer_add_char(&text, '\n');
    }
    const char *lines = buffer_string(&text);
    struct facts counts = FACTS(fact_number("found", count), fact_number("expected", size));
    bool valid = text.state != BUFFER_OK ? problem_set_no_memory(problem)
                 : count < size
                     ? problem_set(problem, REASON_ROW_COUNT, counts)
                     : board_read_text(lines, (struct reading){.size = size}, board, problem);
    buffer_free(&text);
    return valid;
}

static enum fourline_result fail(struct fourline_solution *solution, const struct problem *problem,
                                 enum fourline_result result)
{
    struct buffer message = buffer_over(solution->message, sizeof solution->message);
    struct fact room[MESSAGE_FACTS_MAX];
    sentence_add(&message, LANGUAGE_ENGLISH, problem->message.key,
                 message_facts(&problem->message, room));
    buffer_string(&message);
    return problem->reason == REASON_OUT_OF_MEMORY ? FOURLINE_NO_MEMORY : result;
}

enum fourline_result fourline_solve(const struct fourline *engine, const char *const rows[],
                                    int size, const struct fourline_options *options,
                                    struct fourline_solution *solution)
{
    solution->steps = STEPS_NONE;
    solution->message[0] = '\0';
    enum turn turn = TURN_ANY;
    struct work work = {0};
    struct board board = {0};
    struct problem problem;
    if (!read_options(options, &turn, &work, &problem) ||
        !read_rows(rows, size, &board, &problem)) {
        return fail(solution, &problem, FOURLINE_INVALID);
    }

    struct solution found;
    enum outcome outcome =
        solver_solve(engine->service.table, ALGORITHM_IDDFS, board, turn, &work, &found);
    if (outcome == OUTCOME_STOPPED) {
        problem_set_stopped_search(&problem, &work, board, found.steps_at_least);
        return fail(solution, &problem, FOURLINE_LIMIT);
    }
    solution->steps = found.steps;
    for (int step = 0; step < found.steps; step++) {
        struct move move = found.moves[step];
        solution->moves[step] =
            (struct fourline_move){color_letter(move.color), move.from / size, move.from % size,
                                   move.to / size, move.to % size};
    }
    return outcome == OUTCOME_SOLVED ? FOURLINE_SOLVED : FOURLINE_UNSOLVABLE;
}
