/* Puts a program through its boards: those asked for, some of them again in other layouts, and any
 * more that the diagnosis needs. */
#ifndef FOURLINE_CLI_JUDGE_TRIAL_H
#define FOURLINE_CLI_JUDGE_TRIAL_H

#include "cli/judge/runner.h"
#include "lib/check/boards.h"
#include "lib/check/report.h"

enum { TAIL_SIZE = 1024 };

/* The end of a stream, where an answer or the cause of a traceback is. */
struct tail {
    bool whole;
    size_t length;
    char bytes[TAIL_SIZE + 1]; /* a NUL follows them */
};

/* The simplest failure with one verdict. */
struct example_run {
    bool exists;
    size_t index; /* in the suite */
    bool is_over_memory;
    struct tail streams[PROCESS_STREAMS];
};

/* The caller sets the first five members, and the rest to zero. */
struct trial {
    struct runner *runner; /* open */
    const struct program *program;
    struct suite *suite; /* it starts with the chosen boards */
    struct limits limits;
    /* NULL unless a class is being marked. Then enough tests are run to settle a score, no progress
     * is shown, and the report names no flag, since a student cannot set one. */
    const struct scored_tests *scored;

    struct report report;

    /* These are about the plain runs. */
    size_t finished;
    size_t failed;
    size_t timed_out;
    size_t over_memory;
    bool has_printed;
    bool has_read_input; /* from standard input */
    size_t slowest;      /* an index in the suite */
    microseconds slowest_time;
    struct example_run examples[VERDICT_COUNT];
    char made_file[PATH_SIZE];
};

/* The run of the report's first failure, which must exist. */
static inline const struct example_run *trial_simplest(const struct trial *trial)
{
    return &trial->examples[trial->report.failures[0]->verdict];
}

/* Ends with the report made. It fails if the program cannot be started, and says why. */
bool trial_run(struct trial *trial);

#endif
