/* The boards that a user asks `check` or `testdata` for. */
#ifndef FOURLINE_CLI_JUDGE_SELECTION_H
#define FOURLINE_CLI_JUDGE_SELECTION_H

#include "cli/console.h"
#include "lib/check/suite.h"
#include "os/flags.h"

/* It starts as all zeros. */
struct selection {
    struct table *table;
    struct suite suite; /* it starts with the chosen boards */
};

/* Builds what --count, --seed and --all ask for, or says why it cannot. Free it either way. */
enum status selection_build(struct selection *selection, const struct flag *count,
                            const struct flag *seed, bool all);

void selection_free(struct selection *selection);

#endif
