/* What the command says to its user, from the catalogue and in the user's language. */
#ifndef FOURLINE_CLI_CONSOLE_H
#define FOURLINE_CLI_CONSOLE_H

#include <stdio.h>

#include "lib/base/sentence.h"
#include "os/files.h"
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

/* The same, with errno as the fact `error`, and a `path` that may be NULL. */
bool say_errno(const char *key, const char *path);

/* The first three are the exit statuses. main() turns the others into STATUS_DONE. */
enum status { STATUS_DONE, STATUS_FAILED, STATUS_BAD_USAGE, STATUS_HELP, STATUS_VERSION };

/* Whether the stream is a terminal whose user wants colour and progress. */
bool console_is_terminal(FILE *stream);

/* Keeps one line of standard error up to date, if that is such a terminal. */
void console_show_progress(const char *key, struct facts facts);
void console_clear_progress(void);

/* The command cannot go on without memory. Unless the call that needed some has succeeded, this
 * says so and exits, which also ends any programs that are running and removes their folders. */
void need_memory(bool has_succeeded);

/* The same for a buffer's appends, for calloc() and for a list. */
const char *need_text(struct buffer *buffer);
void *need_zeros(size_t count, size_t size);
void need_added(struct string_list *list, const char *string);

/* Reports flags that could not be read, unless they asked for the help or the version. */
enum status console_bad_usage(const struct failure *failure);

#endif
