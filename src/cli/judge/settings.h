/* The flags on how programs are compiled and run, which `check` and `mark` share. */
#ifndef FOURLINE_CLI_JUDGE_SETTINGS_H
#define FOURLINE_CLI_JUDGE_SETTINGS_H

#include "os/flags.h"

/* They come first among a command's flags. */
enum {
    SETTING_TIMEOUT,
    SETTING_JOBS,
    SETTING_INPUT_FILE,
    SETTING_OUTPUT_FILE,
    SETTING_COMPILE,
    SETTING_NO_SANDBOX,
    SETTING_COUNT,
};

struct settings {
    microseconds time_limit;
    long jobs;
    bool wants_sandbox;
    const char *input_file; /* each of these is NULL unless it was given */
    const char *output_file;
    const char *compile_command;
};

void settings_declare(struct flag flags[SETTING_COUNT]);
bool settings_read(const struct flag flags[SETTING_COUNT], struct settings *settings,
                   struct failure *failure);

#endif
