#include "server/signals.h"

#include <errno.h>
#include <signal.h>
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
