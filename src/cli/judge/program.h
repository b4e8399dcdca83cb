/* A program to be run: its command line, and where it finds its input and leaves its output. */
#ifndef FOURLINE_CLI_JUDGE_PROGRAM_H
#define FOURLINE_CLI_JUDGE_PROGRAM_H

#include "os/files.h"
#include "os/process.h"

/* It starts as all zeros, but for the files. */
struct program {
    const char *input_file; /* these two are NULL for the standard streams */
    const char *output_file;
    bool is_isolated;   /* each run gets an empty folder, even if no file is named */
    const char *folder; /* or all runs use this one, as a compiler does */
    bool merges_errors; /* into the output */
    bool may_fail;      /* so a launch that fails is not told */
    bool drops_cr;      /* it reads CR LF as LF */
    bool may_hang;      /* C++ runs on past the end of a function that has no return */
    struct string_list command;
    enum role role; /* these three are as in a launch, and the last two are borrowed */
    const char *toolchain;
    char **readable;
};

static inline bool program_opens_files(const struct program *program)
{
    return program->input_file != NULL || program->output_file != NULL;
}

/* Adds a word that the user typed. If the program runs in another folder, a word that names a file
 * in this one is given its whole path. Says why if it fails. */
bool program_add_typed_word(struct program *program, const char *word);

/* A list of these ends with a NULL name. */
struct placeholder {
    const char *name; /* with its braces */
    const char *value;
};

/* Adds the words of a line. Spaces separate them, except in quotes, and no shell reads it. The list
 * of placeholders may be NULL. Only a line that the user typed can fail, and it says why. */
bool program_add_line(struct program *program, const char *line, bool is_typed,
                      const struct placeholder *placeholders);

#endif
