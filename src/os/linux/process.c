/* Each program leads a session of its own. That keeps it away from the user's terminal, and lets
 * one signal reach its whole process group. */
#include "os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "os/linux/launch.h"
#include "os/linux/usage.h"

struct process {
    pid_t id; /* 0 in a free slot */
    int input;
    int pipes[PROCESS_STREAMS]; /* each is -1 once it is closed */
};

struct processes {
    int signals; /* a signalfd */
    sigset_t old_mask;
    int stop_signal;
    microseconds last_reading;
    microseconds suspended;
    int count;
    struct process slots[];
};

static sigset_t set_of(int signal)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal);
    return set;
}

/* A signal that is being ignored, as under nohup, stays so. */
static bool watch_signals(struct processes *processes)
{
    static const int watched[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGTSTP};
    sigset_t set = set_of(SIGCHLD);
    for (size_t i = 0; i < sizeof watched / sizeof watched[0]; i++) {
        struct sigaction action;
        if (sigaction(watched[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&set, watched[i]);
        }
    }
    processes->signals = signalfd(-1, &set, SFD_CLOEXEC);
    sigaddset(&set, SIGCONT); /* It stays pending until the clock is read. */
    return processes->signals >= 0 && signal(SIGCHLD, SIG_DFL) != SIG_ERR &&
           sigprocmask(SIG_BLOCK, &set, &processes->old_mask) == 0;
}

/* The programs inherit these. One that always crashes must not leave a hundred core files. */
static bool set_limits(void)
{
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0) {
        return false;
    }
    if (stack.rlim_cur < PROCESS_STACK_SIZE) {
        stack.rlim_cur = stack.rlim_max < PROCESS_STACK_SIZE ? stack.rlim_max : PROCESS_STACK_SIZE;
    }
    return setrlimit(RLIMIT_STACK, &stack) == 0 &&
           setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0;
}

/* A CPU is idle while we wait for our turn to start the next program. From Linux 6.12, a process
 * that asks for a short time slice gets its turn sooner. A failure does no harm. */
static void ask_for_short_slice(void)
{
    enum { NORMAL_POLICY = 0, RESET_ON_FORK = 1, SLICE_NANOSECONDS = 100000 };
    /* Few C libraries declare struct sched_attr. */
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t runtime, deadline, period;
    } wish = {0};
    if (syscall(SYS_sched_getattr, 0, &wish, sizeof wish, 0) == 0 && wish.policy == NORMAL_POLICY) {
        wish.flags = RESET_ON_FORK;
        wish.runtime = SLICE_NANOSECONDS;
        (void)syscall(SYS_sched_setattr, 0, &wish, 0);
    }
}

struct processes *processes_open(int slots)
{
    struct processes *processes =
        calloc(1, sizeof *processes + (size_t)slots * sizeof(struct process));
    if (processes == NULL) {
        return NULL;
    }
    processes->count = slots;
    processes->signals = -1;
    processes->last_reading = clock_now();
    ask_for_short_slice();
    /* A descendant whose parent dies is to become our child, so that it can be found. */
    if (set_limits() && prctl(PR_SET_CHILD_SUBREAPER, 1L) == 0 && watch_signals(processes)) {
        return processes;
    }
    close_if_open(&processes->signals);
    free(processes);
    return NULL;
}

void processes_close(struct processes *processes)
{
    /* Only a death by the signal itself makes a shell script that called us stop too. If either
     * call fails, the exit status still tells of a failure. */
    (void)sigprocmask(SIG_SETMASK, &processes->old_mask, NULL);
    if (processes->stop_signal != 0) {
        (void)raise(processes->stop_signal);
    }
    close(processes->signals);
    free(processes);
}

microseconds processes_clock(struct processes *processes)
{
    /* The time is read first, so that a suspension between the two calls is not missed. */
    microseconds now = clock_now();
    sigset_t resumed = set_of(SIGCONT);
    while (sigtimedwait(&resumed, NULL, &(struct timespec){0}) == SIGCONT) {
        now = clock_now();
        processes->suspended += now - processes->last_reading;
        processes->last_reading = now;
    }
    processes->last_reading = now;
    return now - processes->suspended;
}

/* Until the leader is reaped its number cannot be reused, so this never hits a stranger. It fails
 * only when nothing is left that may be signalled. */
static void signal_group(const struct process *process, int signal)
{
    if (process->id != 0) {
        (void)kill(-process->id, signal);
    }
}

/* The terminal's Ctrl-Z does not reach other sessions, so it is passed on. */
static bool suspend(struct processes *processes)
{
    for (int slot = 0; slot < processes->count; slot++) {
        signal_group(&processes->slots[slot], SIGSTOP);
    }
    sigset_t set = set_of(SIGTSTP);
    bool resumed = raise(SIGTSTP) == 0 && sigprocmask(SIG_UNBLOCK, &set, NULL) == 0 &&
                   sigprocmask(SIG_BLOCK, &set, NULL) == 0;
    for (int slot = 0; slot < processes->count; slot++) {
        signal_group(&processes->slots[slot], SIGCONT);
    }
    return resumed;
}

static enum wait_outcome take_signal(struct processes *processes)
{
    struct signalfd_siginfo taken;
    if (read(processes->signals, &taken, sizeof taken) != (ssize_t)sizeof taken) {
        return WAIT_BROKEN;
    }
    switch (taken.ssi_signo) {
    case SIGCHLD:
        return WAIT_OVER;
    case SIGTSTP:
        return suspend(processes) ? WAIT_OVER : WAIT_BROKEN;
    default:
        processes->stop_signal = (int)taken.ssi_signo;
        return WAIT_INTERRUPTED;
    }
}

enum wait_outcome processes_wait(struct processes *processes, int milliseconds)
{
    struct pollfd watched[1 + PROCESSES_MAX * PROCESS_STREAMS];
    nfds_t count = 0;
    watched[count++] = (struct pollfd){.fd = processes->signals, .events = POLLIN};
    for (int slot = 0; slot < processes->count; slot++) {
        const struct process *process = &processes->slots[slot];
        for (int stream = 0; process->id != 0 && stream < PROCESS_STREAMS; stream++) {
            watched[count++] = (struct pollfd){.fd = process->pipes[stream], .events = POLLIN};
        }
    }
    if (poll(watched, count, milliseconds) < 0 && errno != EINTR) {
        return WAIT_BROKEN;
    }
    return watched[0].revents == 0 ? WAIT_OVER : take_signal(processes);
}

int processes_find_ended(struct processes *processes)
{
    siginfo_t ended;
    do {
        ended = (siginfo_t){0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == 0) {
            break;
        }
        for (int slot = 0; slot < processes->count; slot++) {
            if (processes->slots[slot].id == ended.si_pid) {
                return slot;
            }
        }
    } while (waitpid(ended.si_pid, NULL, 0) > 0); /* It was an adopted orphan. */
    return NO_SLOT;
}

/* waitid() accepts only children. One in our own session came from the shell, as >(tee) does. */
static bool kill_if_stray(void *context, const char *name)
{
    bool *has_killed = context;
    pid_t id = id_named(name);
    siginfo_t state;
    if (id > 0 && waitid(P_PID, (id_t)id, &state, WEXITED | WNOHANG | WNOWAIT) == 0 &&
        getsid(id) != getsid(0)) {
        *has_killed |= kill(id, SIGKILL) == 0 && waitpid(id, NULL, 0) > 0;
    }
    return true;
}

void processes_kill_strays(void)
{
    /* Each death hands us the children of the dead. */
    for (bool has_killed = true; has_killed;) {
        has_killed = false;
        (void)folder_visit("/proc", kill_if_stray, &has_killed);
    }
}

/* Leaves the file's position at its start. */
static bool open_input(const char *text, int *file)
{
    *file = memfd_create("input", MFD_CLOEXEC);
    return *file >= 0 && pwrite(*file, text, strlen(text), 0) == (ssize_t)strlen(text);
}

static bool open_pipe(int *read_end, int *write_end)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    *read_end = ends[0];
    *write_end = ends[1];
    return fcntl(*read_end, F_SETFL, O_NONBLOCK) == 0;
}

static void release(struct process *process)
{
    close_if_open(&process->input);
    close_if_open(&process->pipes[PROCESS_OUTPUT]);
    close_if_open(&process->pipes[PROCESS_ERRORS]);
    process->id = 0;
}

enum start_outcome process_start(struct processes *processes, int slot, struct launch launch)
{
    struct process *process = &processes->slots[slot];
    *process = (struct process){.pipes = {-1, -1}};
    int output = -1;
    int errors = -1;
    enum start_outcome outcome = START_UNPREPARED;
    if (open_input(launch.input, &process->input) &&
        open_pipe(&process->pipes[PROCESS_OUTPUT], &output) &&
        open_pipe(&process->pipes[PROCESS_ERRORS], &errors)) {
        const int streams[] = {process->input, output, launch.merges_errors ? output : errors};
        outcome = spawn(&process->id, launch, streams);
    }
    close_if_open(&output);
    close_if_open(&errors);
    if (outcome != START_DONE) {
        release(process);
    }
    return outcome;
}

size_t process_read(struct processes *processes, int slot, int stream, char *bytes, size_t size)
{
    int *source = &processes->slots[slot].pipes[stream];
    if (*source < 0) {
        return 0;
    }
    ssize_t length = read(*source, bytes, size);
    if (length == 0 || (length < 0 && errno != EAGAIN)) {
        close_if_open(source);
    }
    return length > 0 ? (size_t)length : 0;
}

struct process_usage process_usage(struct processes *processes, int slot)
{
    return session_usage(processes->slots[slot].id);
}

void process_kill(struct processes *processes, int slot)
{
    signal_group(&processes->slots[slot], SIGKILL);
}

struct process_end process_finish(struct processes *processes, int slot)
{
    struct process *process = &processes->slots[slot];
    struct process_end end = {0};
    int status = 0;
    struct rusage used = {0};
    if (wait4(process->id, &status, 0, &used) < 0) {
        end.signal = SIGKILL;
    } else if (WIFSIGNALED(status)) {
        end.signal = WTERMSIG(status);
    } else {
        end.exit_status = WEXITSTATUS(status);
    }
    end.cpu_time = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * SECOND + used.ru_utime.tv_usec +
                   used.ru_stime.tv_usec;
    end.has_read_input = lseek(process->input, 0, SEEK_CUR) > 0;
    release(process);
    return end;
}
