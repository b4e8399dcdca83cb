/* Runs programs, several at a time and each within its limits, and keeps what they write. */
#ifndef FOURLINE_CLI_JUDGE_RUNNER_H
#define FOURLINE_CLI_JUDGE_RUNNER_H

#include "cli/judge/program.h"
#include "lib/check/result.h"
#include "os/process.h"

enum { FLOOD_SIZE = 1024 * 1024, TAIL_SIZE = 1024 };

#define MEBIBYTE (UINT64_C(1) << 20)

struct limits {
    microseconds time;
    /* The bytes that a run may hold in memory, and as many in its folder; or 0 for any number. */
    uint64_t memory;
};

/* Output is kept until it becomes a flood. Of standard error, at least the tail is kept. */
struct capture {
    size_t total;
    struct buffer kept;
};

struct run {
    const struct program *program; /* NULL once the run has ended */
    size_t task;                   /* the caller's number for it */
    struct limits limits;
    microseconds started;
    microseconds next_measurement;
    char own_folder[PATH_SIZE]; /* or empty */

    microseconds elapsed;
    struct ending ending;
    bool is_over_memory; /* it then ends as a crash or, if it filled its folder, as a flood */
    bool has_read_input;
    struct capture streams[PROCESS_STREAMS]; /* an output file stands in for standard output */
    char made_file[PATH_SIZE];               /* one that a silent run left in its own folder */
};

struct runner {
    long jobs;
    long running;
    struct processes *processes;
    struct run *runs; /* one for each job */
};

/* Says why if it fails. Only an open runner is to be closed. While it is open, Ctrl-C makes
 * runner_collect() fail, so that the caller can remove its temporary files. */
bool runner_open(struct runner *runner, long jobs);

/* Fewer than `jobs` must be running. After START_REFUSED errno has the reason, and it is for the
 * caller to tell it. */
enum start_outcome runner_start(struct runner *runner, const struct program *program,
                                struct limits limits, size_t task, const char *input);

/* Sets `ended` to a run that has ended, valid until the next start. Unless it may wait, that is
 * NULL when none has. Returns false after Ctrl-C, or an error that it has told. */
bool runner_collect(struct runner *runner, bool may_wait, struct run **ended);

/* Leaves no process behind. */
void runner_clear(struct runner *runner);

/* It must be clear. After Ctrl-C, this process then dies of it. */
void runner_close(struct runner *runner);

/* Names the first file in the folder that has been written since the date, other than this
 * process's own output. The name is empty if there is none. */
void find_new_file(const char *folder, microseconds since, char name[PATH_SIZE]);

#endif
