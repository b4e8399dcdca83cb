#include "cli/judge/program.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/console.h"

static bool is_same(const char *word, const char *name)
{
    return name != NULL && strcmp(word, name) == 0;
}

static bool needs_anchor(const struct program *program, size_t index)
{
    const char *word = program->command[index];
    if (index == 0 && strchr(word, '/') == NULL) {
        return false; /* it is looked for on the PATH */
    }
    return word[0] != '/' && access(word, F_OK) == 0 && !is_same(word, program->input_file) &&
           !is_same(word, program->output_file);
}

bool program_anchor(struct program *program)
{
    char here[PATH_MAX];
    if (getcwd(here, sizeof here) == NULL) {
        return console_fail("cannot find the current folder: %s", strerror(errno));
    }
    size_t count = 0;
    while (program->command[count] != NULL) {
        count++;
    }
    program->anchored = calloc(count + 1, sizeof *program->anchored);
    if (program->anchored == NULL) {
        return console_fail_no_memory();
    }
    for (size_t i = 0; i < count; i++) {
        bool anchor = needs_anchor(program, i);
        char *word = NULL;
        if (asprintf(&word, "%s%s%s", anchor ? here : "", anchor ? "/" : "", program->command[i]) <
            0) {
            return console_fail_no_memory();
        }
        program->anchored[i] = word;
    }
    return true;
}

void program_free(struct program *program)
{
    for (char **word = program->anchored; word != NULL && *word != NULL; word++) {
        free(*word);
    }
    free(program->anchored);
}

/* Returns an error number, or 0. A new session keeps the program away from the user's terminal. */
static int spawn(pid_t *id, char **command, const int streams[STANDARD_STREAMS], const char *folder)
{
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    sigset_t no_signals;
    sigemptyset(&no_signals);
    if (posix_spawnattr_init(&attributes) != 0) {
        return ENOMEM;
    }
    int error = posix_spawn_file_actions_init(&actions);
    if (error == 0) {
        bool ready =
            posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK) ==
                0 &&
            posix_spawnattr_setsigmask(&attributes, &no_signals) == 0 &&
            (folder[0] == '\0' || posix_spawn_file_actions_addchdir_np(&actions, folder) == 0);
        for (int stream = 0; ready && stream < STANDARD_STREAMS; stream++) {
            ready = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream) == 0;
        }
        error =
            ready ? posix_spawnp(id, command[0], &actions, &attributes, command, environ) : ENOMEM;
        posix_spawn_file_actions_destroy(&actions);
    }
    posix_spawnattr_destroy(&attributes);
    return error;
}

static const char *likely_cure(const char *program, int error)
{
    if (error == EACCES || error == ENOEXEC) {
        return "; compile it first, or put its interpreter in front, as in python3 solution.py";
    }
    if (error != ENOENT) {
        return "";
    }
    if (access(program, F_OK) != 0) {
        return strchr(program, ' ') != NULL ? "; no shell is used, so leave out the quotes" : "";
    }
    return strchr(program, '/') == NULL
               ? "; put ./ in front of a program in this folder"
               : "; its #! line names a missing interpreter, or has a Windows line end";
}

bool program_start(const struct program *program, const int streams[STANDARD_STREAMS],
                   const char *folder, pid_t *id)
{
    const char *name = program->command[0];
    int error = spawn(id, program->anchored != NULL ? program->anchored : program->command, streams,
                      folder);
    return error == 0 ||
           console_fail("cannot start '%s': %s%s", name, strerror(error), likely_cure(name, error));
}
