#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/input.h"
#include "lib/problem/problem.h"
#include "lib/search/drawing.h"

static bool print_puzzles(const struct puzzle_index *index, struct puzzle_filter filter,
                          size_t count, const char *given_seed, struct work *work)
{
    struct problem problem;
    if (!problem_check_matches(&problem, index, filter, count)) {
        return say_message(&problem.message);
    }
    char spare[RANDOM_SEED_SIZE];
    const char *seed = read_seed(given_seed, spare);
    if (seed == NULL) {
        return false;
    }
    struct puzzle *puzzles = need_zeros(count, sizeof *puzzles);
    bool drawn = puzzles_draw(index, filter, seed, work, puzzles, count);
    for (size_t i = 0; drawn && i < count; i++) {
        char text[BOARD_TEXT_SIZE];
        printf("%s%s", i > 0 ? "\n" : "", draw_board(puzzles[i].board, text));
    }
    free(puzzles);
    if (!drawn) {
        need_memory(work->stop == STOP_NODE_LIMIT);
        problem_set_stopped_drawing(&problem, work);
        say_error("generate.stopped", FACTS(fact_message("fault", &problem.message)));
    }
    return drawn;
}

enum status command_generate(char **words)
{
    struct option_values given;
    struct failure failure;
    if (!read_option_flags(words, FOR_PUZZLES, NULL, &given, &failure) ||
        !flags_expect_end(words, "generate.only_options", &failure)) {
        return console_bad_usage(&failure);
    }
    struct puzzle_filter filter;
    struct problem problem;
    if (!options_read_filter(&given, &filter, &problem)) {
        say_message(&problem.message);
        return STATUS_BAD_USAGE;
    }
    bool needs_index = filter.size == CLASSIC_SIZE;
    struct table *table = needs_index ? table_build() : NULL;
    struct puzzle_index *index = table != NULL ? puzzle_index_build(table) : NULL;
    struct work work = {.limit = (uint64_t)given.max_nodes};
    need_memory(!needs_index || index != NULL);
    bool printed = print_puzzles(index, filter, (size_t)given.count, given.seed.value.start, &work);
    puzzle_index_free(index);
    table_free(table);
    return printed ? STATUS_DONE : STATUS_FAILED;
}
