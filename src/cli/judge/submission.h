/* A source file on its way to becoming a program, as on a judge. It is copied to a temporary
 * folder, and build.h compiles it there. The compiler may also read the student's own folder, for
 * headers and modules. */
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

enum { COMPILE_SECONDS = 60, COMPILE_MEBIBYTES = 2048 };

/* It may not be moved once it has been copied. */
struct submission {
    const char *path;
    const char *root;            /* the student's folder; NULL for the one that holds the source */
    const char *text;            /* NULL, or what to compile in place of a file */
    const char *compile_command; /* as the user typed it; or NULL */
    const struct programming_language *language;
    const char *compilers[COMPILERS_MAX + 1]; /* that command, or the language's; ended by NULL */
    struct program program;

    enum submission_state state;
    int attempt;            /* how many of those compilers have rejected it */
    int error;              /* the reason for one of the last states */
    const char *doubt;      /* see language_find_doubt() */
    struct buffer source;   /* as it was compiled, in UTF-8 */
    struct buffer messages; /* the start of what the first compiler said if all failed: any bytes */
    struct buffer warnings; /* all that a compiler said when it succeeded */
    struct string_list named_files; /* see screening.h */
    bool wants_checked;             /* see checked_build.h */
    struct program checked;         /* it has no command until it is built */

    struct source_names names;
    char folder[PATH_SIZE];
    char file[2 * SOURCE_NAME_SIZE]; /* the source's name in that folder */
    char origin[PATH_SIZE];          /* where the files that the source names are looked for */
    char runtime[PATH_SIZE];         /* its interpreter, if it has one */
    struct program compilation;
    struct program checked_compilation;
    struct string_list compiler_reads;
    char *program_reads[2];
};

struct submission submission_of(const char *path, const struct settings *settings);

/* Its state is still SUBMISSION_WAITING if this succeeds. */
void submission_copy(struct runner *runner, struct submission *submission);

/* Gives it one of the last states, with errno as the reason. */
void submission_fail(struct submission *submission, enum submission_state state);

/* Adds a sentence on why it is not ready, or on the unusual compiler that it needed; or nothing. */
void submission_describe(struct buffer *out, enum language language,
                         const struct submission *submission);

/* Removes its folder too. */
void submission_free(struct submission *submission);

#endif
