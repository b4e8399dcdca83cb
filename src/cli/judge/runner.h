/* Runs a program on several boards at a time, each run under a time limit. */
#ifndef FOURLINE_CLI_JUDGE_RUNNER_H
#define FOURLINE_CLI_JUDGE_RUNNER_H

#include <signal.h>

#include "cli/judge/process.h"

enum { JOBS_MAX = 256 };

/* The caller sets the first three members, and the rest to zero. */
struct runner {
    struct program program;
    long jobs;
    microseconds time_limit;
    long running;
    struct process *processes; /* one for each job */
    int signals;               /* a signalfd */
    sigset_t old_mask;
    int stop_signal;
};

/* These say why when they fail. Only an open runner is to be closed. */
bool runner_open(struct runner *runner);

/* Fewer than `jobs` must be running. */
bool runner_start(struct runner *runner, size_t test, const char *input);

/* Sets `ended` to a run that has ended, valid until the next start. Unless it may wait, that is
 * NULL when none has. Returns false after an error or a Ctrl-C. */
bool runner_collect(struct runner *runner, bool may_wait, struct process **ended);

/* Leaves no process behind. If a signal asked for a stop, this process then dies of it. */
void runner_close(struct runner *runner);

#endif
