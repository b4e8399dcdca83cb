/* The programming languages in which a solution may be handed in, and how a judge treats each. */
#ifndef FOURLINE_CLI_JUDGE_LANGUAGE_H
#define FOURLINE_CLI_JUDGE_LANGUAGE_H

#include <stdbool.h>
#include <stddef.h>

enum { PROGRAMMING_LANGUAGES = 5, ENDINGS_MAX = 4, COMPILERS_MAX = 3, SOURCE_NAME_SIZE = 256 };

/* What a source is called while it is compiled and run. */
struct source_names {
    char stem[SOURCE_NAME_SIZE];      /* of its file */
    char entry[2 * SOURCE_NAME_SIZE]; /* Java's main class, with its package */
};

/* A command that starts an interpreter may be a launcher, which could not start the real one from
 * the sandbox. So it is asked once where that is: the path is what follows `marker` on a line of
 * its output, and then `suffix`. */
struct runtime_query {
    const char *command;
    const char *marker;
    const char *suffix;
};

/* The commands have placeholders, which submission.c fills in. */
struct programming_language {
    const char *name;
    const char *endings[ENDINGS_MAX];
    const char *stem; /* of the file that is compiled */
    /* They are tried in turn until one compiles it. The user's --compile takes their place. */
    const char *compilers[COMPILERS_MAX];
    const char *compiler_arguments;
    const char *run;
    struct runtime_query runtime; /* all NULL if the compiler makes a program */
    bool is_interpreted;          /* its compiler is its runtime, and it may declare its encoding */
    bool drops_cr;                /* its programs read CR LF as LF */
    const char *reference;        /* a right program that prints the first line of its input */
    void (*find_names)(const char *source, struct source_names *names); /* NULL but for Java */
};

extern const struct programming_language programming_languages[PROGRAMMING_LANGUAGES];

/* What is assumed of any other source, for which the user gives the compiler. */
extern const struct programming_language other_language;

/* By the ending of the file's name, in either case, before any .txt that Notepad has added. NULL if
 * that is no known source's. */
const struct programming_language *language_of(const char *path);

/* How much of a file's name comes before that ending, or before any other. */
size_t language_stem_length(const char *name);

/* Some messages of a compiler show that a source may be right elsewhere. This
 * gives the key of the sentence that says why, or NULL. */
const char *language_find_doubt(const char *messages);

#endif
