/* The boards that a solution is tried on, with their answers. */
#ifndef FOURLINE_CLI_JUDGE_SUITE_H
#define FOURLINE_CLI_JUDGE_SUITE_H

#include <stddef.h>

#include "base/flags.h"
#include "cli/commands/commands.h"
#include "puzzle/board.h"

struct test {
    struct board board;
    int steps;
};

/* No board comes twice. */
struct suite {
    struct test *tests; /* the caller frees them, even after a failure */
    size_t chosen;      /* the first so many are chosen by rule, and sorted from the easiest */
    size_t count;
};

/* Builds what the user asked for with --count, --seed and --all, or says why it cannot. */
enum status suite_build(struct suite *suite, const struct flag *count, const struct flag *seed,
                        bool all);

#endif
