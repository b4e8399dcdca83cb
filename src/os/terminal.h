/* The command's surroundings: its arguments, its standard streams and its user's language. */
#ifndef FOURLINE_OS_TERMINAL_H
#define FOURLINE_OS_TERMINAL_H

#include <stdbool.h>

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

/* Calls `run` with the arguments after the program's name, and returns what that does. Meanwhile
 * the arguments and the standard streams are UTF-8 on every system, line ends pass unchanged, and
 * a terminal understands the ANSI escapes for colours. */
int terminal_run(int argc, char **argv, int (*run)(char **words));

/* Whether STANDARD_INPUT, STANDARD_OUTPUT or STANDARD_ERROR is a terminal. */
bool terminal_is_attached(int stream);

/* The name of the user's locale for messages, such as zh_CN.UTF-8; or "". */
const char *terminal_locale(void);

#endif
