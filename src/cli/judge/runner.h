/* Runs programs, several at a time and each within its limits, and keeps what they write. It also
 * owns the one temporary folder in which everything is built and run.
 *
 * After Ctrl-C, or if the system will not let it watch its programs, the runner ends this process.
 * Any exit closes the runner first, so no program and no temporary file is left behind. */
#ifndef FOURLINE_CLI_JUDGE_RUNNER_H
#define FOURLINE_CLI_JUDGE_RUNNER_H

#include "cli/judge/program.h"
#include "lib/check/result.h"

enum { FLOOD_SIZE = 1024 * 1024, ERRORS_KEPT = 128 * 1024 };

#define MEBIBYTE (UINT64_C(1) << 20)

struct limits {
    /* CPU time, so that a busy machine changes no verdict. For the user's own command, which may
     * hand its work to some other process, it is real time. */
    microseconds time;
    /* The bytes that a run may hold in memory, and as many in its folder; or 0 for any number. */
    uint64_t memory;
};

/* Output is kept until it becomes a flood. Of standard error, at least the last ERRORS_KEPT are. */
struct capture {
    size_t total;
    struct buffer kept;
};

struct run {
    const struct program *program;
    size_t task; /* the caller's number for it */
    struct limits limits;
    bool is_live;
    microseconds started;
    microseconds next_measurement;
    char own_folder[PATH_SIZE]; /* or empty; it may be kept for the next run */

    microseconds elapsed; /* in the kind of time that is limited */
    struct ending ending;
    bool is_over_memory; /* it then ends as a crash or, if it filled its folder, as a flood */
    bool has_read_input;
    struct capture streams[PROCESS_STREAMS]; /* an output file stands in for standard output */
    char made_file[PATH_SIZE];               /* one that a silent run left in its own folder */
};

struct runner {
    long jobs;
    long running;      /* started, and not yet collected */
    bool is_sandboxed; /* see runner_try_sandbox() */
    struct processes *processes;
    struct run *runs;       /* one for each job */
    char folder[PATH_SIZE]; /* empty until it is needed */
    unsigned folders_made;
};

/* Says why if it fails. Only an open runner is to be closed, and only one may be open. */
bool runner_open(struct runner *runner, long jobs);

/* Turns the sandbox on if a program can run in it, and can neither read nor make a file outside. A
 * kernel may lack it, a container may forbid it, and Wine only pretends to have one. Returns false
 * only if that could not be tried, and has then said why. */
bool runner_try_sandbox(struct runner *runner);

/* Makes an empty temporary folder, which lasts at most until the runner is closed. Says why if it
 * fails, and leaves the path empty and the reason in errno. */
bool runner_make_folder(struct runner *runner, char path[PATH_SIZE]);

/* Whether the temporary folder can still take what a compiler makes. If not, errno says why. */
bool runner_has_room(const struct runner *runner);

/* Fewer than `jobs` must be running. After a failure errno has the reason. It has been told, but
 * for START_REFUSED. */
enum start_outcome runner_start(struct runner *runner, const struct program *program,
                                struct limits limits, size_t task, const char *input);

/* Returns a run that has ended, valid until the next start. Unless it may wait, that is NULL when
 * none has. */
struct run *runner_collect(struct runner *runner, bool may_wait);

/* Both in one, while nothing else is running. Returns NULL if the start fails. */
struct run *runner_run(struct runner *runner, const struct program *program, struct limits limits,
                       const char *input);

static inline bool run_has_succeeded(const struct run *run)
{
    return run != NULL && run->ending.cutoff == CUTOFF_NONE && run->ending.signal == 0 &&
           run->ending.exit_status == 0;
}

/* Its standard output, with a NUL after it. */
const char *run_output(struct run *run);

/* Drops the runs that are live, and leaves no process behind. */
void runner_clear(struct runner *runner);

/* Leaves no temporary file either. */
void runner_close(struct runner *runner);

/* Names the first file in the folder that has been written since the date, other than this
 * process's own output. The name is empty if there is none. */
void find_new_file(const char *folder, microseconds since, char name[PATH_SIZE]);

#endif
