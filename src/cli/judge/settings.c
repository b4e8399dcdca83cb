#include "cli/judge/settings.h"

#include "os/cpus.h"
#include "os/files.h"
#include "os/process.h"

enum { DEFAULT_JOBS_MAX = 8 };

#define DEFAULT_TIME_LIMIT (2 * SECOND)
#define TIME_LIMIT_MIN (10 * MILLISECOND)
#define TIME_LIMIT_MAX (3600 * SECOND)

void settings_declare(struct flag flags[SETTING_COUNT])
{
    flags[SETTING_TIMEOUT] = (struct flag){"--timeout", .takes_value = true};
    flags[SETTING_JOBS] = (struct flag){"--jobs", .takes_value = true};
    flags[SETTING_INPUT_FILE] = (struct flag){"--input-file", .takes_value = true};
    flags[SETTING_OUTPUT_FILE] = (struct flag){"--output-file", .takes_value = true};
    flags[SETTING_COMPILE] = (struct flag){"--compile", .takes_value = true};
    flags[SETTING_NO_SANDBOX] = (struct flag){.name = "--no-sandbox"};
}

static bool check_file_name(const struct flag *flag, struct failure *failure)
{
    const char *name = flag->value;
    return !flag->given || (path_name(name) == name && strspn(name, ".") < strlen(name)) ||
           flag_refuse(flag, "run.expected_file_name", failure);
}

static bool check_command(const struct flag *flag, struct failure *failure)
{
    return !flag->given || strspn(flag->value, " ") < strlen(flag->value) ||
           flag_refuse(flag, "compile.expected_command", failure);
}

bool settings_read(const struct flag flags[SETTING_COUNT], struct settings *settings,
                   struct failure *failure)
{
    long cpus = cpus_usable();
    *settings = (struct settings){
        .time_limit = DEFAULT_TIME_LIMIT,
        .jobs = cpus < DEFAULT_JOBS_MAX ? cpus : DEFAULT_JOBS_MAX,
        .wants_sandbox = !flags[SETTING_NO_SANDBOX].given,
        .input_file = flags[SETTING_INPUT_FILE].value,
        .output_file = flags[SETTING_OUTPUT_FILE].value,
        .compile_command = flags[SETTING_COMPILE].value,
    };
    return flag_seconds(&flags[SETTING_TIMEOUT], TIME_LIMIT_MIN, TIME_LIMIT_MAX,
                        &settings->time_limit, failure) &&
           flag_number(&flags[SETTING_JOBS], 1, PROCESSES_MAX, &settings->jobs, failure) &&
           check_file_name(&flags[SETTING_INPUT_FILE], failure) &&
           check_file_name(&flags[SETTING_OUTPUT_FILE], failure) &&
           check_command(&flags[SETTING_COMPILE], failure);
}
