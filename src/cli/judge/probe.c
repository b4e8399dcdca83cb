#include "cli/judge/probe.h"

#include <errno.h>

#include "cli/console.h"

#define SECRET "unreachable"

static bool has_file(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    return path_join(path, folder, name) && path_status(path).kind == PATH_FILE;
}

bool probe_sandbox(struct runner *runner)
{
    char folder[PATH_SIZE];
    char secret[PATH_SIZE];
    if (!runner_make_folder(runner, folder)) {
        return false;
    }
    if (!path_join(secret, runner->folder, "secret") ||
        !file_save(secret, SECRET "\n", strlen(SECRET "\n"))) {
        return say_errno("output.cannot_write", secret);
    }
    struct program probe = {.folder = folder, .may_fail = true, .role = ROLE_PROGRAM};
    for (const char *const *word = sandbox_probe; *word != NULL; word++) {
        need_added(&probe.command, *word);
    }
    runner->is_sandboxed = true;
    struct run *run = runner_run(runner, &probe, (struct limits){.time = 60 * SECOND}, "");
    need_memory(run != NULL || errno != ENOMEM);
    runner->is_sandboxed = run != NULL && has_file(folder, "ran") &&
                           !has_file(runner->folder, "escaped") &&
                           strstr(run_output(run), SECRET) == NULL;
    string_list_free(&probe.command);
    return !runner->has_stopped;
}
