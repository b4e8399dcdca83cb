/* What the command says to its user, from the catalogue and in the user's language. */
#ifndef FOURLINE_CLI_SAY_H
#define FOURLINE_CLI_SAY_H

#include <stdio.h>

#include "lib/base/sentence.h"
#include "os/flags.h"

#define LANGUAGE_FLAG "--lang"

/* flags_read() for a command. It adds --lang, which becomes the language of every stream. */
bool say_read_flags(char **words, struct flag *flags, int count, struct failure *failure);

/* The language of stdout or stderr: the one that was asked for, or else the locale's on a terminal
 * and English anywhere else. */
enum language say_language(FILE *stream);

void say(FILE *stream, const char *key, struct facts facts);
void say_line(FILE *stream, const char *key, struct facts facts);

/* Writes a line to stderr, after the output so far. Returns false, to be passed on. */
bool say_error(const char *key, struct facts facts);
bool say_message(const struct message *message);

/* Ends a line that already holds the label, which may be "", with the text, folded to fit a
 * terminal. */
__attribute__((nonnull)) void say_fold(struct buffer *out, const char *label, const char *text);

#endif
