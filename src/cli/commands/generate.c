#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/draw.h"
#include "cli/seed.h"
#include "lib/problem/search_problem.h"

enum { STEPS, MIN_STEPS, MAX_STEPS, COUNT, SEED, UNIQUE, SIZE, MAX_NODES, FLAG_COUNT };

/* A limit above the hardest board does no harm, as on /puzzles. */
enum { STEPS_FLAG_MAX = 1000 };

static bool read_filter(const struct flag *flags, struct puzzle_filter *filter,
                        struct failure *failure)
{
    long range[MAX_STEPS + 1];
    for (int i = STEPS; i <= MAX_STEPS; i++) {
        range[i] = STEPS_NOT_GIVEN;
        if (!flag_number(&flags[i], 0, STEPS_FLAG_MAX, &range[i], failure)) {
            return false;
        }
    }
    long size = CLASSIC_SIZE;
    if (!flag_number(&flags[SIZE], BOARD_SIZE_MIN, BOARD_SIZE_MAX, &size, failure)) {
        return false;
    }
    *filter = (struct puzzle_filter){.unique = flags[UNIQUE].given, .size = (int)size};
    enum range_fault fault =
        puzzle_filter_set_range(filter, range[STEPS], range[MIN_STEPS], range[MAX_STEPS]);
    struct problem problem;
    return problem_check_range(&problem, fault) || failure_set_message(failure, &problem.message);
}

static bool print_puzzles(const struct catalog *catalog, struct puzzle_filter filter, size_t count,
                          const struct flag *seed_flag, struct work *work)
{
    struct problem problem;
    if (!problem_check_matches(&problem, catalog, filter, count)) {
        return say_message(&problem.message);
    }
    char spare[RANDOM_SEED_SIZE];
    const char *seed = seed_from_flag(seed_flag, spare);
    if (seed == NULL) {
        return false;
    }
    struct puzzle *puzzles = calloc(count, sizeof *puzzles);
    bool drawn = puzzles != NULL && puzzles_draw(catalog, filter, seed, work, puzzles, count);
    for (size_t i = 0; drawn && i < count; i++) {
        char text[BOARD_TEXT_SIZE];
        printf("%s%s", i > 0 ? "\n" : "", draw_board(puzzles[i].board, text));
    }
    free(puzzles);
    if (!drawn && work->stop == STOP_NODE_LIMIT) {
        problem_set_stopped_drawing(&problem, work);
        return console_fail("%s, or raise --max-nodes",
                            message_text(&problem.message, say_language(stderr)).text);
    }
    return drawn || console_fail_no_memory();
}

enum status command_generate(char **words)
{
    struct flag flags[FLAG_COUNT] = {
        [STEPS] = {"--steps", .takes_value = true},
        [MIN_STEPS] = {"--min-steps", .takes_value = true},
        [MAX_STEPS] = {"--max-steps", .takes_value = true},
        [COUNT] = {"--count", .takes_value = true},
        [SEED] = {"--seed", .takes_value = true},
        [UNIQUE] = {.name = "--unique"},
        [SIZE] = {"--size", .takes_value = true},
        [MAX_NODES] = {"--max-nodes", .takes_value = true},
    };
    struct puzzle_filter filter = {0};
    long count = 1;
    long max_nodes = WORK_DEFAULT_LIMIT;
    struct failure failure;
    if (!flags_read(words, flags, FLAG_COUNT, &failure) ||
        !flags_expect_end(words, "generate.only_options", &failure) ||
        !read_filter(flags, &filter, &failure) ||
        !flag_number(&flags[COUNT], 1, CLASSIC_BOARDS, &count, &failure) ||
        !flag_number(&flags[MAX_NODES], 1, WORK_LIMIT_MAX, &max_nodes, &failure)) {
        return console_bad_usage(&failure);
    }
    bool needs_catalog = filter.size == CLASSIC_SIZE;
    struct table *table = needs_catalog ? table_build() : NULL;
    struct catalog *catalog = table != NULL ? catalog_build(table) : NULL;
    struct work work = {.limit = (uint64_t)max_nodes};
    bool printed = needs_catalog && catalog == NULL
                       ? console_fail_no_memory()
                       : print_puzzles(catalog, filter, (size_t)count, &flags[SEED], &work);
    catalog_free(catalog);
    table_free(table);
    return printed ? STATUS_DONE : STATUS_FAILED;
}
