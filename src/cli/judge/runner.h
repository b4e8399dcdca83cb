/* Runs programs, several at a time and each within its limits, and keeps what they write. It also
 * owns the one temporary folder in which everything is built and run. */
#ifndef FOURLINE_CLI_JUDGE_RUNNER_H
#define FOURLINE_CLI_JUDGE_RUNNER_H

#include "cli/judge/program.h"
#include "lib/check/result.h"

enum { FLOOD_SIZE = 1024 * 1024, ERRORS_KEPT = 128 * 1024, TAIL_SIZE = 1024 };

#define MEBIBYTE (UINT64_C(1) << 20)

struct limits {
    /* CPU time, so that a busy machine changes no verdict. For the user's own command, which may
     * hand its work to some other process, it is real time. */
    microseconds time;
    /* The bytes that a run may hold in memory, and as many in its folder; or 0 for any number. */
    uint64_t memory;
    /* A time-out may be the machine's doing. If this says so, the run is made again with no other
     * beside it, and only the second is reported. It may be NULL. */
    bool (*is_worth_repeating)(void *context, size_t task);
    void *context;
};

/* Output is kept until it becomes a flood. Of standard error, at least the last ERRORS_KEPT are. */
struct capture {
    size_t total;
    struct buffer kept;
};

enum run_state { RUN_FREE, RUN_LIVE, RUN_AWAITS_REPEAT };

struct run {
    enum run_state state;
    bool is_repeat;
    const struct program *program;
    size_t task; /* the caller's number for it */
    struct limits limits;
    struct buffer input;
    microseconds started;
    microseconds next_measurement;
    char own_folder[PATH_SIZE]; /* or empty */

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
    bool is_sandboxed; /* see probe.h */
    bool has_stopped;  /* by Ctrl-C or a failure of the machine; nothing starts any more */
    struct processes *processes;
    struct run *runs;       /* one for each job */
    char folder[PATH_SIZE]; /* empty until it is needed */
    unsigned folders_made;
};

/* Says why if it fails. Only an open runner is to be closed, and only one may be open. Meanwhile
 * Ctrl-C stops the runner and not this process, so that the temporary files can be removed. */
bool runner_open(struct runner *runner, long jobs);

/* Makes an empty temporary folder, which lasts at most until the runner is closed. Says why if it
 * fails, and leaves the path empty and the reason in errno. */
bool runner_make_folder(struct runner *runner, char path[PATH_SIZE]);

/* Whether the temporary folder can still take what a compiler makes. If not, errno says why. */
bool runner_has_room(const struct runner *runner);

/* Fewer than `jobs` must be running. After a failure errno has the reason. It has been told, but
 * for START_REFUSED. */
enum start_outcome runner_start(struct runner *runner, const struct program *program,
                                struct limits limits, size_t task, const char *input);

/* Sets `ended` to a run that has ended, valid until the next start. Unless it may wait, that is
 * NULL when none has. Returns false after Ctrl-C, or an error that it has told. */
bool runner_collect(struct runner *runner, bool may_wait, struct run **ended);

/* Both in one, while nothing else is running. Returns NULL if either fails. */
struct run *runner_run(struct runner *runner, const struct program *program, struct limits limits,
                       const char *input);

static inline bool run_has_succeeded(const struct run *run)
{
    return run != NULL && run->ending.cutoff == CUTOFF_NONE && run->ending.signal == 0 &&
           run->ending.exit_status == 0;
}

/* Its standard output, with a NUL after it. */
const char *run_output(struct run *run);

/* Leaves no process behind. */
void runner_clear(struct runner *runner);

/* Leaves no temporary file either. After Ctrl-C, this process then dies of it. */
void runner_close(struct runner *runner);

/* Names the first file in the folder that has been written since the date, other than this
 * process's own output. The name is empty if there is none. */
void find_new_file(const char *folder, microseconds since, char name[PATH_SIZE]);

#endif
