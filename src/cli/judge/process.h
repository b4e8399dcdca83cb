/* One run of the program under test: feeding it, hearing it out, and killing it. */
#ifndef FOURLINE_CLI_JUDGE_PROCESS_H
#define FOURLINE_CLI_JUDGE_PROCESS_H

#include "cli/judge/capture.h"
#include "cli/judge/folder.h"
#include "cli/judge/program.h"
#include "lib/check/result.h"

enum { PROCESS_OUTPUT, PROCESS_ERRORS, PROCESS_STREAMS };

/* It starts as all zeros, and serves for one run after another. */
struct process {
    pid_t id; /* 0 when nothing is running */
    size_t test;
    microseconds started;
    microseconds elapsed; /* once it is finished */
    struct ending ending;
    struct capture streams[PROCESS_STREAMS];
    char folder[PATH_MAX]; /* empty unless the program opens files */
};

/* Starts the program with `input` waiting for it. Says why if it fails. */
bool process_start(struct process *process, const struct program *program, const char *input);

/* Takes what it has written so far, without waiting, and cuts off a flood. */
void process_listen(struct process *process);

/* Kills it and its process group. It must still be finished. */
void process_cut_off(struct process *process, enum cutoff reason);

/* Kills whatever is left of its group, and collects how it ended and all that it wrote. A
 * program's output file then stands in for its standard output. */
void process_finish(struct process *process, const struct program *program);

void process_free(struct process *process);

#endif
