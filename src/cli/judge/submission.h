/* Makes programs of source files, as a judge does: each is copied to a temporary folder, and is
 * compiled there. */
#ifndef FOURLINE_CLI_JUDGE_SUBMISSION_H
#define FOURLINE_CLI_JUDGE_SUBMISSION_H

#include "cli/judge/language.h"
#include "cli/judge/runner.h"
#include "cli/judge/settings.h"

enum submission_state {
    SUBMISSION_WAITING,
    SUBMISSION_READY,
    SUBMISSION_NO_SOURCE,
    SUBMISSION_SEVERAL_SOURCES,
    SUBMISSION_UNREADABLE,
    SUBMISSION_TOO_LARGE,
    SUBMISSION_NO_COMPILER,
    SUBMISSION_COMPILE_ERROR,
    SUBMISSION_COMPILE_CUT_OFF, /* the compiler took too much time or memory */
    SUBMISSION_NO_PROGRAM,      /* the compiler claimed success */
};

struct submission {
    const char *path;
    const char *compile_command; /* or NULL, if language_of() knows the path */
    struct program program;

    enum submission_state state;
    const struct programming_language *language;
    struct buffer messages;  /* the start of what the compiler said when it failed: any bytes */
    int error;               /* why the source could not be read, or the compiler started */
    const char *compiler;    /* the command that led to the state */
    const char *rejected_by; /* the usual one, if it failed and a later one did not; or NULL */

    int attempts;
    struct program compilation;
    struct source_names names;
    char folder[PATH_SIZE];
};

struct submission submission_of(const char *path, const struct settings *settings);

/* Compiles those that are waiting, side by side, with progress on a terminal. One that cannot be
 * compiled is no failure. Returns false after Ctrl-C, or an error that it has told. Free them
 * either way. */
bool submissions_prepare(struct runner *runner, struct submission *submissions, size_t count);

/* Adds a sentence on why it is not ready, or on the unusual compiler that it needed; or nothing. */
void submission_describe(struct buffer *out, enum language language,
                         const struct submission *submission);

/* Removes its folder too. */
void submission_free(struct submission *submission);

#endif
