#include "server/process.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* PID 1 has no default action to fall back on, so dying of a signal takes a handler. */
static void exit_at_once(int signal_number)
{
    _exit(128 + signal_number);
}

/* A closing terminal may send SIGHUP twice, so that one never ends the process at once. */
static sigset_t forceful_signals(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGINT);
    return set;
}

int signals_watch(struct failure *failure)
{
    sigset_t set = forceful_signals();
    /* nohup starts a program with SIGHUP ignored, and blocking it would undo that. */
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
        sigaddset(&set, SIGHUP);
    }
    struct sigaction leave = {.sa_handler = exit_at_once};
    struct sigaction ignore = {.sa_handler = SIG_IGN};
    int watch = -1;
    /* A closed log pipe or a full log file must cost log lines, not the process. */
    if (sigprocmask(SIG_BLOCK, &set, NULL) == 0 && sigaction(SIGTERM, &leave, NULL) == 0 &&
        sigaction(SIGINT, &leave, NULL) == 0 && sigaction(SIGPIPE, &ignore, NULL) == 0 &&
        sigaction(SIGXFSZ, &ignore, NULL) == 0) {
        watch = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
    }
    if (watch < 0) {
        failure_set_system(failure, "watch for signals", errno);
    }
    return watch;
}

const char *signals_accept_first(int watch)
{
    struct signalfd_siginfo first;
    if (read(watch, &first, sizeof first) != (ssize_t)sizeof first) {
        return "a signal"; /* It is still pending, and to unblock it would cut the drain short. */
    }
    sigset_t set = forceful_signals();
    (void)pthread_sigmask(SIG_UNBLOCK, &set, NULL);
    if (first.ssi_signo == SIGHUP) {
        return "SIGHUP";
    }
    return first.ssi_signo == SIGINT ? "SIGINT" : "SIGTERM";
}

enum { MAPPED_BLOCK_MIN = 128 * 1024 };

void allocator_configure(void)
{
#ifdef __GLIBC__
    /* Left alone, glibc raises this threshold after the first large block is freed. Later ones then
     * grow inside the heap, where they leave holes and are never given back. */
    (void)mallopt(M_MMAP_THRESHOLD, MAPPED_BLOCK_MIN);

    /* A thread's own heap reserves 64 MiB of addresses. Where a limit refuses that, glibc tries
     * again at every allocation and then maps each one separately. */
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY) {
        (void)mallopt(M_ARENA_MAX, 1);
    }
#endif
}

void allocator_trim(void)
{
#ifdef __GLIBC__
    (void)malloc_trim(0);
#endif
}

enum {
    WORKER_FILES = 4, /* its inbox, libmicrohttpd's two, and the copy of a socket that lingers */
    OTHER_FILES = 16, /* standard streams, listeners, signals, and a file of /proc */
    OVER_LIMIT_MAX = 256,
};

/* Raises the soft limit towards `wanted`, and returns how much of that may be opened. */
static long claim_files(long wanted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return 0;
    }
    struct rlimit raised = {MIN(limit.rlim_max, (rlim_t)wanted), limit.rlim_max};
    bool is_raised = raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0;
    return (long)(is_raised ? raised.rlim_cur : MIN(limit.rlim_cur, (rlim_t)wanted));
}

bool file_limit_fit(int workers, int *connections, int *sockets, struct failure *failure)
{
    int reserved = OTHER_FILES + workers * WORKER_FILES;
    int files = (int)claim_files(reserved + *connections + OVER_LIMIT_MAX);
    *sockets = files - reserved;
    *connections = MIN(*connections, *sockets - MIN(OVER_LIMIT_MAX, *sockets / 8 + 1));
    return *sockets >= 2 ||
           failure_set(failure, "the file limit is %d; expected at least %d for --workers %d",
                       files, reserved + 2, workers);
}

/* The default is too little on musl (128 KiB), and on glibc (8 MiB) it soon uses up a limit on
 * address space. */
enum { STACK_SIZE = 1024 * 1024 };

int thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error != 0) {
        return error;
    }
    error = pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (error == 0) {
        error = pthread_create(thread, &attributes, run, argument);
    }
    pthread_attr_destroy(&attributes);
    return error;
}
