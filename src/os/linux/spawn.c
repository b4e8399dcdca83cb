#include "os/linux/spawn.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "os/files.h"
#include "os/linux/sandbox.h"

const char *const sandbox_probe[] = {
    "/bin/sh", "-c", "echo >ran; echo >../escaped; read -r line <../secret; echo $line", NULL};

/* Looks for a program as a shell does. The path is empty if there is none. */
static void find_program(const char *name, char path[PATH_SIZE])
{
    const char *folders = getenv("PATH");
    folders = folders != NULL ? folders : "/usr/bin:/bin";
    snprintf(path, PATH_SIZE, "%s", name);
    for (bool is_found = path_name(name) != name; !is_found;) {
        char folder[PATH_SIZE];
        char joined[PATH_SIZE];
        size_t length = strcspn(folders, ":");
        snprintf(folder, sizeof folder, "%.*s", (int)length, folders);
        is_found = path_join(joined, folder, name) && access(joined, X_OK) == 0 &&
                   path_status(joined).kind == PATH_FILE && path_absolute(path, joined);
        if (!is_found && folders[length] == '\0') {
            path[0] = '\0';
            return;
        }
        folders += length + 1;
    }
}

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
        struct buffer setting = {0};
        if (settings[i][1] != NULL) {
            buffer_add_text(&setting, settings[i][0]);
            buffer_add_text(&setting, settings[i][1]);
            going =
                setting.state == BUFFER_OK && string_list_add(environment, buffer_string(&setting));
        }
        buffer_free(&setting);
    }
    return going;
}

/* All that a child needs is made before it, since it may make only system calls. */
struct child {
    struct launch launch;
    char program[PATH_SIZE];
    struct string_list environment;
    const int *streams;
    int rules;
    int report; /* a pipe for the reason why it could not start, which a start closes */
};

struct start_failure {
    enum start_outcome outcome;
    int error;
};

static _Noreturn void become(const struct child *child)
{
    const struct launch *launch = &child->launch;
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
    ready = ready && (!launch->is_sandboxed || sandbox_enter(child->rules, launch));
    if (ready) {
        execve(child->program, launch->command,
               launch->is_sandboxed ? child->environment.items : environ);
    }
    struct start_failure failure = {ready ? START_REFUSED : START_UNPREPARED, errno};
    _exit(write(child->report, &failure, sizeof failure) > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* posix_spawn() cannot enter a sandbox, and fork() would copy our page tables for every run. */
static pid_t start_child(const struct child *child)
{
    pid_t id = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
    if (id == 0) {
        become(child); /* NOLINT(clang-analyzer-unix.Vfork) */
    }
    return id;
}

enum start_outcome spawn(pid_t *id, struct launch launch, const int streams[STANDARD_STREAMS])
{
    struct child child = {.launch = launch, .streams = streams, .rules = -1};
    struct start_failure failure = {.outcome = START_DONE};
    int report[2] = {-1, -1};
    find_program(launch.command[0], child.program);
    char toolchain[PATH_SIZE] = "";
    if (launch.is_sandboxed && launch.toolchain != NULL) {
        find_program(launch.toolchain, toolchain);
    }
    child.launch.toolchain = toolchain;
    bool ready =
        (!launch.is_sandboxed || (make_environment(&child.environment, launch.folder) &&
                                  (child.rules = sandbox_make_rules(&child.launch)) >= 0)) &&
        pipe2(report, O_CLOEXEC) == 0;
    child.report = report[WRITE_END];
    *id = ready ? start_child(&child) : -1;
    close_if_open(&report[WRITE_END]);
    if (*id < 0 || read(report[READ_END], &failure, sizeof failure) < 0) {
        failure = (struct start_failure){START_UNPREPARED, errno};
    }
    if (*id > 0 && failure.outcome != START_DONE && kill(*id, SIGKILL) == 0) {
        waitpid(*id, NULL, 0);
    }
    close_if_open(&report[READ_END]);
    close_if_open(&child.rules);
    string_list_free(&child.environment);
    errno = failure.error;
    return failure.outcome;
}
