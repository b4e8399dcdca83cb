/* Puts a program through its boards: those asked for, some of them again in other layouts, and any
 * more that the diagnosis needs. */
#ifndef FOURLINE_CLI_JUDGE_TRIAL_H
#define FOURLINE_CLI_JUDGE_TRIAL_H

#include "cli/judge/runner.h"
#include "cli/judge/selection.h"
#include "lib/check/report.h"

/* The caller sets the first two members, and the rest to zero. */
struct trial {
    struct runner *runner;
    struct selection *selection;
    struct report report;

    /* These are about the plain runs. */
    size_t finished;
    size_t failed;
    size_t timed_out;
    bool has_printed;
    size_t slowest; /* an index in the suite, as is `simplest` */
    microseconds slowest_time;
    size_t simplest; /* the report's first failure */
    struct tail simplest_streams[PROCESS_STREAMS];

    size_t started; /* of the suite's runs, in any layout */
    char made_file[NAME_MAX + 1];
};

/* Ends with the report made. Says why if it fails. */
bool trial_run(struct trial *trial);

#endif
