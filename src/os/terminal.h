/* The command's surroundings: its arguments, its standard streams and its user's language. */
#ifndef FOURLINE_OS_TERMINAL_H
#define FOURLINE_OS_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* What ends typed input. */
#ifdef _WIN32
#define TERMINAL_END_KEY "Ctrl-Z Enter"
#else
#define TERMINAL_END_KEY "Ctrl-D"
#endif

/* putchar() without its lock, which would cost more than solving a board. */
#ifdef _WIN32
#define terminal_put_char _putchar_nolock
#else
#define terminal_put_char putchar_unlocked
#endif

/* Returns the arguments after the program's name, in UTF-8, or NULL if memory runs out. From then
 * on line ends pass through the standard streams unchanged. */
char **terminal_open(int argc, char **argv);

/* fputs() for what may not be plain ASCII: UTF-8, with ANSI escapes for colours. */
void terminal_write(FILE *stream, const char *text);

/* Whether STANDARD_INPUT, STANDARD_OUTPUT or STANDARD_ERROR is a terminal. */
bool terminal_is_attached(int stream);

/* Only on Windows: whether a window was opened for this process alone, and will close with it. */
bool terminal_is_own_window(void);

/* The name of the user's locale for messages, such as zh_CN.UTF-8; or "". */
const char *terminal_locale(void);

#endif
