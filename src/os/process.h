/* Running other programs, several at a time, so that none outlives this one. Each has a slot,
 * numbered from 0. A function that fails leaves the reason in errno. */
#ifndef FOURLINE_OS_PROCESS_H
#define FOURLINE_OS_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

#include "os/clock.h"

enum { PROCESSES_MAX = 256, NO_SLOT = -1 };
enum { PROCESS_OUTPUT, PROCESS_ERRORS, PROCESS_STREAMS };

/* Judges let the stack take all of a program's memory. On Linux a program gets this much when it
 * starts. On Windows it has what it was linked with. */
#define PROCESS_STACK_SIZE 268435456

struct processes;

/* From now on Ctrl-C and its like do not end this process, but are reported by processes_wait().
 * Only one set may be open. Returns NULL if it fails. */
struct processes *processes_open(int slots);

/* Every slot must be free. If the user asked for a stop, this process then dies of it. */
void processes_close(struct processes *processes);

/* A steady clock that stands still while this process is suspended, as by Ctrl-Z. It is exact to
 * the time between two readings. */
microseconds processes_clock(struct processes *processes);

enum wait_outcome { WAIT_OVER, WAIT_INTERRUPTED, WAIT_BROKEN };

/* Returns when a program may have written or ended, and at the latest after that time. */
enum wait_outcome processes_wait(struct processes *processes, int milliseconds);

/* The slot of a program whose first process has ended, or NO_SLOT. */
int processes_find_ended(struct processes *processes);

/* Kills descendants that have escaped process_kill(), as daemons do. Every slot must be free. */
void processes_kill_strays(void);

/* What a program is there for, which decides what it may do. */
enum role {
    ROLE_COMMAND,     /* the user's own: it has the user's environment, and is never sandboxed */
    ROLE_TOOL,        /* a compiler or an archiver, which may start other processes */
    ROLE_INTERPRETER, /* it runs a student's source, and may start threads but no process */
    ROLE_PROGRAM,     /* compiled from a student's source, under the same rule */
};

/* In the sandbox a program can write only in its folder. It can read that, the system's programs
 * and libraries, its toolchain and what is `readable`. It has no network, cannot touch another
 * process, and gets a small environment, with its folder as the place for temporary files. */
struct launch {
    char **command;     /* ended by NULL; no shell reads it */
    const char *folder; /* NULL for the current one */
    const char *input;  /* it comes as a file, so that a program may map it or ask for its size */
    bool merges_errors; /* into the output */
    enum role role;
    bool is_sandboxed;      /* it then has a folder */
    const char *toolchain;  /* the name or path of its compiler or interpreter; or NULL */
    char **readable;        /* files and folders, ended by NULL; or NULL */
    uint64_t file_size_max; /* 0 for any. A system may ignore it, as the folder is measured too. */
};

/* A command that tries the sandbox. It makes the file `ran` in its folder, then tries to make
 * `escaped` in the folder above, and to print the file `secret` from there. */
extern const char *const sandbox_probe[];

enum start_outcome { START_DONE, START_UNPREPARED, START_REFUSED };

/* START_REFUSED means that the fault lies with the command. Where the system has no sandbox, a
 * sandboxed launch is START_UNPREPARED. */
enum start_outcome process_start(struct processes *processes, int slot, struct launch launch);

/* Never waits, and returns 0 when there is nothing to take. */
size_t process_read(struct processes *processes, int slot, int stream, char *bytes, size_t size);

/* Of a program and its descendants together. */
struct process_usage {
    uint64_t memory; /* the physical bytes that they hold now */
    microseconds cpu_time;
};

struct process_usage process_usage(struct processes *processes, int slot);

/* Kills it with its descendants. What they wrote can still be read. */
void process_kill(struct processes *processes, int slot);

struct process_end {
    int signal; /* 0 if it exited. A crash on Windows has the number that Linux would give it. */
    long exit_status;
    microseconds cpu_time;
    bool has_read_input;
};

/* Frees the slot of a program that has been killed, whether or not it had ended before. */
struct process_end process_finish(struct processes *processes, int slot);

#endif
