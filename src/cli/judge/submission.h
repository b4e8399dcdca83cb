/* Makes programs of source files, as a judge does: each is copied to a temporary folder, and is
 * compiled there. The compiler may also read the student's own folder, for headers and modules. */
#ifndef FOURLINE_CLI_JUDGE_SUBMISSION_H
#define FOURLINE_CLI_JUDGE_SUBMISSION_H

#include "cli/judge/language.h"
#include "cli/judge/runner.h"
#include "cli/judge/settings.h"

enum submission_state {
    SUBMISSION_WAITING,
    SUBMISSION_READY,
    SUBMISSION_COMPILE_ERROR,
    SUBMISSION_COMPILE_CUT_OFF, /* the compiler took too much time or memory */
    SUBMISSION_NO_PROGRAM,      /* the compiler claimed success */
    /* From here on, no compiler has judged the source. */
    SUBMISSION_UNREADABLE,
    SUBMISSION_TOO_LARGE,
    SUBMISSION_NO_COMPILER,
    SUBMISSION_NO_ROOM, /* or some other trouble with the temporary folder */
};

/* It may not be moved once it has been prepared. */
struct submission {
    const char *path;
    const char *root;            /* the student's folder; NULL for the one that holds the source */
    const char *text;            /* NULL, or what to compile in place of a file */
    const char *compile_command; /* or NULL, if language_of() knows the path */
    struct program program;

    enum submission_state state;
    const struct programming_language *language;
    struct buffer source;    /* as it was compiled, in UTF-8 */
    struct buffer messages;  /* the start of what the compiler said when it failed: any bytes */
    struct buffer warnings;  /* all that it said when it succeeded */
    const char *doubt;       /* see language_find_doubt() */
    int error;               /* the reason for one of the last states */
    const char *compiler;    /* the command that led to the state */
    const char *rejected_by; /* the usual one, if it failed and a later one did not; or NULL */
    char folder[PATH_SIZE];
    char file[2 * SOURCE_NAME_SIZE]; /* the source's name in that folder */

    int attempts;
    struct source_names names;
    char origin[PATH_SIZE];  /* where the files that the source names are looked for */
    char runtime[PATH_SIZE]; /* its interpreter, if it has one */
    struct program compilation;
    struct string_list compiler_reads;
    char *program_reads[2];
};

struct submission submission_of(const char *path, const struct settings *settings);

/* The steps by which build.h prepares one. The first copies the source, and the second finds its
 * interpreter. */
void submission_copy(struct runner *runner, struct submission *submission);
void submission_find_runtime(struct runner *runner, struct submission *submission);

/* The compiler for an attempt, counted from 0, or NULL if there are not so many. */
const char *submission_compiler(const struct submission *submission, int attempt);

/* Fills in `compilation`, which is to run within these limits. Says why if it fails. */
bool submission_write_command(struct submission *submission, const char *compiler,
                              const char *headers);
extern const struct limits compile_limits;

/* These two end the preparation: after a compiler's success, and after a failure with an errno. */
void submission_take_program(struct submission *submission);
void submission_fail(struct submission *submission, enum submission_state state);

/* Compiles a ready submission once more, with `flags` last. The program has no command if that
 * fails; the caller frees one that it has. Returns false if the runner has stopped. */
bool submission_rebuild(struct runner *runner, const struct submission *submission,
                        const char *flags, struct program *program);

/* Adds a sentence on why it is not ready, or on the unusual compiler that it needed; or nothing. */
void submission_describe(struct buffer *out, enum language language,
                         const struct submission *submission);

/* Removes its folder too. */
void submission_free(struct submission *submission);

#endif
