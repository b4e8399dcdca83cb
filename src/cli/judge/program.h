/* The program under test, and how to start it. */
#ifndef FOURLINE_CLI_JUDGE_PROGRAM_H
#define FOURLINE_CLI_JUDGE_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { STANDARD_STREAMS = 3 };

struct program {
    char **command;
    const char *input_file; /* these are NULL for the standard streams */
    const char *output_file;
    char **anchored; /* the command as it is run in another folder, or NULL */
};

static inline bool program_opens_files(const struct program *program)
{
    return program->input_file != NULL || program->output_file != NULL;
}

/* Such a program runs in another folder, so this gives whole paths to the words of its command that
 * name files in this one. Says why if it fails. Free it either way. */
bool program_anchor(struct program *program);
void program_free(struct program *program);

/* Starts it in a session of its own, with these descriptors as its standard streams, and in
 * `folder` unless that is empty. Says why if it fails. */
bool program_start(const struct program *program, const int streams[STANDARD_STREAMS],
                   const char *folder, pid_t *id);

#endif
