/* Each command takes the words after its name, ended by NULL, and returns the exit status. */
#ifndef FOURLINE_CLI_COMMANDS_H
#define FOURLINE_CLI_COMMANDS_H

#include "cli/console.h"

enum status command_solve(char **words);
enum status command_generate(char **words);
enum status command_table(char **words);
enum status command_check(char **words);
enum status command_mark(char **words);
enum status command_testdata(char **words);

/* Only on Windows, after a double click or when files are dropped on fourline.exe. The first says
 * whether that is how it was started. The second keeps the window open until Enter is pressed. */
bool welcome_is_due(char **words);
enum status welcome(char **paths);

#endif
