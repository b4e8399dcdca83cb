/* The programming languages in which a solution may be handed in, and how a judge treats each. */
#ifndef FOURLINE_CLI_JUDGE_LANGUAGE_H
#define FOURLINE_CLI_JUDGE_LANGUAGE_H

enum { ENDINGS_MAX = 4, COMPILERS_MAX = 3, SOURCE_NAME_SIZE = 256 };

/* What a source is called while it is compiled and run. */
struct source_names {
    char stem[SOURCE_NAME_SIZE];      /* of its file */
    char entry[2 * SOURCE_NAME_SIZE]; /* Java's main class, with its package */
};

/* The commands have placeholders, which submission.c fills in. */
struct programming_language {
    const char *name;
    const char *endings[ENDINGS_MAX];
    /* They are tried in turn until one compiles it. The user's --compile takes their place. */
    const char *compilers[COMPILERS_MAX];
    const char *compiler_arguments;
    const char *run;
    const char *encoding_mark; /* a word by which a source names its own encoding; or NULL */
    void (*find_names)(const char *source, struct source_names *names); /* NULL if any will do */
};

/* By the ending of the file's name, in either case. NULL if that is no known source's. */
const struct programming_language *language_of(const char *path);

/* What is assumed of any other source, for which the user gives the compiler. */
extern const struct programming_language other_language;

#endif
