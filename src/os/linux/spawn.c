#include "os/linux/launch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

const char *const sandbox_probe[] = {
    "/bin/sh", "-c", "echo >ran; echo >../escaped; read -r line <../secret; echo $line", NULL};

/* The user's own environment may hold secrets. ccache would want its folder in the user's home. */
static bool make_environment(struct string_list *environment, const char *folder)
{
    const char *const settings[][2] = {
        {"HOME=", folder},         {"TMPDIR=", folder},
        {"LANG=", "C.UTF-8"},      {"CCACHE_DISABLE=", "1"},
        {"PATH=", getenv("PATH")}, {"LD_LIBRARY_PATH=", getenv("LD_LIBRARY_PATH")},
    };
    bool going = true;
    for (size_t i = 0; going && i < sizeof settings / sizeof settings[0]; i++) {
        if (settings[i][1] != NULL) {
            struct buffer setting = {0};
            going = buffer_add_text(&setting, settings[i][0]) != NULL &&
                    buffer_add_text(&setting, settings[i][1]) != NULL &&
                    string_list_add(environment, buffer_string(&setting));
            buffer_free(&setting);
        }
    }
    return going;
}

/* All that a child needs is made before it, since it may make only system calls. It shares our
 * memory until its program starts, so it leaves the reason for a failure here. */
struct child {
    const struct launch *launch;
    char program[PATH_SIZE];
    struct string_list environment;
    const int *streams;
    int rules;
    volatile enum start_outcome outcome;
    volatile int error;
};

static bool prepare_sandbox(struct child *child)
{
    child->rules = sandbox_make_rules(child->launch);
    return child->rules >= 0 && make_environment(&child->environment, child->launch->folder);
}

static _Noreturn void become(struct child *child)
{
    const struct launch *launch = child->launch;
    struct rlimit file_size = {launch->file_size_max, launch->file_size_max};
    sigset_t no_signals;
    sigemptyset(&no_signals);
    bool ready = setsid() > 0 && sigprocmask(SIG_SETMASK, &no_signals, NULL) == 0 &&
                 (launch->folder == NULL || chdir(launch->folder) == 0);
    for (int stream = 0; ready && stream < STANDARD_STREAMS; stream++) {
        ready = dup2(child->streams[stream], stream) == stream && fcntl(stream, F_SETFD, 0) == 0;
    }
    /* It fails where the user's own limit is lower still. */
    (void)(launch->file_size_max != 0 && setrlimit(RLIMIT_FSIZE, &file_size));
    ready = ready && (!launch->is_sandboxed || sandbox_enter(child->rules, launch->role));
    if (ready) {
        execve(child->program, launch->command,
               launch->is_sandboxed ? child->environment.items : environ);
    }
    child->outcome = ready ? START_REFUSED : START_UNPREPARED;
    child->error = errno;
    _exit(EXIT_FAILURE);
}

/* posix_spawn() cannot enter a sandbox, and fork() would copy our page tables for every run. */
static pid_t start_child(struct child *child)
{
    pid_t id = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
    if (id == 0) {
        become(child); /* NOLINT(clang-analyzer-unix.Vfork) */
    }
    return id;
}

enum start_outcome spawn(pid_t *id, struct launch launch, const int streams[STANDARD_STREAMS])
{
    struct child child = {&launch, .streams = streams, .rules = -1, .outcome = START_DONE};
    find_program(launch.command[0], child.program);
    *id = !launch.is_sandboxed || prepare_sandbox(&child) ? start_child(&child) : -1;
    if (*id < 0) {
        child.outcome = START_UNPREPARED;
        child.error = errno;
    } else if (child.outcome != START_DONE) {
        waitpid(*id, NULL, 0);
    }
    close_if_open(&child.rules);
    string_list_free(&child.environment);
    errno = child.error;
    return child.outcome;
}
