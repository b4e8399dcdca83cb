#include "cli/judge/runner.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/judge/strays.h"

static bool fail(const char *action)
{
    return console_fail("cannot %s: %s", action, strerror(errno));
}

/* A signal that is being ignored, as under nohup, stays so. */
static bool watch_signals(struct runner *runner)
{
    static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    for (size_t i = 0; i < sizeof stop_signals / sizeof stop_signals[0]; i++) {
        struct sigaction action;
        if (sigaction(stop_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&set, stop_signals[i]);
        }
    }
    runner->signals = signalfd(-1, &set, SFD_CLOEXEC);
    return runner->signals >= 0 && signal(SIGCHLD, SIG_DFL) != SIG_ERR &&
           sigprocmask(SIG_BLOCK, &set, &runner->old_mask) == 0;
}

bool runner_open(struct runner *runner)
{
    /* A program that always crashes must not leave a hundred core files. */
    const struct rlimit no_core = {0, 0};
    if (setrlimit(RLIMIT_CORE, &no_core) != 0 || !strays_adopt() || !watch_signals(runner)) {
        return fail("prepare to watch other programs");
    }
    runner->processes = calloc((size_t)runner->jobs, sizeof *runner->processes);
    return runner->processes != NULL || console_fail_no_memory();
}

/* An id of 0 finds a free place. */
static struct process *find_process(const struct runner *runner, pid_t id)
{
    for (long i = 0; i < runner->jobs; i++) {
        if (runner->processes[i].id == id) {
            return &runner->processes[i];
        }
    }
    return NULL;
}

bool runner_start(struct runner *runner, size_t test, const char *input)
{
    struct process *process = find_process(runner, 0);
    if (process == NULL || !process_start(process, &runner->program, input)) {
        return false;
    }
    process->test = test;
    runner->running++;
    return true;
}

/* A run ends when its first process does. The pipes may be closed sooner, or held open longer. */
static struct process *take_ended(struct runner *runner)
{
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == 0) {
            return NULL;
        }
        struct process *process = find_process(runner, ended.si_pid);
        if (process != NULL) {
            process_finish(process, &runner->program);
            /* It may have passed its limit since the deadlines were last looked at. */
            if (process->ending.cutoff == CUTOFF_NONE && process->elapsed > runner->time_limit) {
                process->ending.cutoff = CUTOFF_TIME;
            }
            runner->running--;
            return process;
        }
        /* An adopted orphan. */
        if (waitpid(ended.si_pid, NULL, 0) < 0) {
            return NULL;
        }
    }
}

/* Cuts off the runs that are overdue. Returns the milliseconds until the next might be. */
static int enforce_deadlines(struct runner *runner)
{
    microseconds now = clock_now();
    microseconds soonest = now + runner->time_limit;
    for (long i = 0; i < runner->jobs; i++) {
        struct process *process = &runner->processes[i];
        microseconds deadline = process->started + runner->time_limit;
        if (process->id != 0 && deadline <= now) {
            process_cut_off(process, CUTOFF_TIME);
        } else if (process->id != 0 && deadline < soonest) {
            soonest = deadline;
        }
    }
    return clock_milliseconds_until(soonest, now);
}

static bool take_signal(struct runner *runner)
{
    struct signalfd_siginfo taken;
    if (read(runner->signals, &taken, sizeof taken) != (ssize_t)sizeof taken) {
        return fail("read a signal");
    }
    if (taken.ssi_signo != SIGCHLD) {
        runner->stop_signal = (int)taken.ssi_signo;
    }
    return runner->stop_signal == 0;
}

static bool await_news(struct runner *runner, int milliseconds)
{
    struct pollfd watched[1 + JOBS_MAX * PROCESS_STREAMS];
    nfds_t count = 0;
    watched[count++] = (struct pollfd){.fd = runner->signals, .events = POLLIN};
    for (long i = 0; i < runner->jobs; i++) {
        const struct process *process = &runner->processes[i];
        for (int stream = 0; process->id != 0 && stream < PROCESS_STREAMS; stream++) {
            watched[count++] = (struct pollfd){process->streams[stream].source, .events = POLLIN};
        }
    }
    if (poll(watched, count, milliseconds) < 0 && errno != EINTR) {
        return fail("wait for the program");
    }
    for (long i = 0; i < runner->jobs; i++) {
        if (runner->processes[i].id != 0) {
            process_listen(&runner->processes[i]);
        }
    }
    return watched[0].revents == 0 || take_signal(runner);
}

bool runner_collect(struct runner *runner, bool may_wait, struct process **ended)
{
    /* The first look does not wait. So a Ctrl-C and the deadlines are both seen to, however fast
     * other runs are ending. */
    for (int milliseconds = 0; await_news(runner, milliseconds);) {
        *ended = take_ended(runner);
        milliseconds = enforce_deadlines(runner);
        if (*ended != NULL || !may_wait) {
            return true;
        }
    }
    return false;
}

void runner_close(struct runner *runner)
{
    for (long i = 0; i < runner->jobs; i++) {
        if (runner->processes[i].id != 0) {
            process_finish(&runner->processes[i], &runner->program);
        }
        process_free(&runner->processes[i]);
    }
    strays_kill();
    free(runner->processes);
    close(runner->signals);
    /* Only a death by the signal itself makes a shell script that called us stop too. */
    if (sigprocmask(SIG_SETMASK, &runner->old_mask, NULL) != 0 ||
        (runner->stop_signal != 0 && raise(runner->stop_signal) != 0)) {
        fail("restore the signals");
    }
}
