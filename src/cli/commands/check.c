#include "cli/commands/commands.h"
#include "cli/judge/text_report.h"
#include "lib/check/report_json.h"
#include "os/cpus.h"

enum { COUNT, SEED, ALL, TIMEOUT, JOBS, JSON, STRICT, INPUT_FILE, OUTPUT_FILE, FLAG_COUNT };

enum { DEFAULT_JOBS_MAX = 8 };

#define DEFAULT_TIME_LIMIT (2 * SECOND)
#define TIME_LIMIT_MIN (10 * MILLISECOND)
#define TIME_LIMIT_MAX (3600 * SECOND)

static bool read_file_name(const struct flag *flag, const char **name, struct failure *failure)
{
    if (!flag->given) {
        return true;
    }
    *name = flag->value;
    bool plain = strchr(*name, '/') == NULL && strspn(*name, ".") < strlen(*name);
    return plain || flag_refuse(flag, "check.plain_file_name", failure);
}

static bool read_settings(const struct flag *flags, struct runner *runner, struct failure *failure)
{
    long cpus = cpus_usable();
    runner->jobs = cpus < DEFAULT_JOBS_MAX ? cpus : DEFAULT_JOBS_MAX;
    runner->time_limit = DEFAULT_TIME_LIMIT;
    return flag_seconds(&flags[TIMEOUT], TIME_LIMIT_MIN, TIME_LIMIT_MAX, &runner->time_limit,
                        failure) &&
           flag_number(&flags[JOBS], 1, JOBS_MAX, &runner->jobs, failure) &&
           read_file_name(&flags[INPUT_FILE], &runner->program.input_file, failure) &&
           read_file_name(&flags[OUTPUT_FILE], &runner->program.output_file, failure);
}

/* The time goes to standard error, so that the report is the same wherever it is made. */
static bool print_json(const struct trial *trial)
{
    struct buffer json = {0};
    report_render(&json, &trial->report);
    bool rendered = json.state == BUFFER_OK || console_fail_no_memory();
    if (rendered) {
        puts(buffer_string(&json));
        text_report_print_slowest(stderr, trial);
    }
    buffer_free(&json);
    return rendered;
}

static bool check(struct runner *runner, struct selection *selection, const struct flag *flags)
{
    struct trial trial = {.runner = runner, .selection = selection};
    if ((program_opens_files(&runner->program) && !program_anchor(&runner->program)) ||
        !trial_run(&trial)) {
        return false;
    }
    if (!flags[JSON].given) {
        text_report_print(&trial);
    } else if (!print_json(&trial)) {
        return false;
    }
    return report_has_passed(&trial.report) &&
           !(flags[STRICT].given && report_has_warnings(&trial.report));
}

enum status command_check(char **words)
{
    struct flag flags[FLAG_COUNT] = {
        [COUNT] = {"--count", .takes_value = true},
        [SEED] = {"--seed", .takes_value = true},
        [ALL] = {.name = "--all"},
        [TIMEOUT] = {"--timeout", .takes_value = true},
        [JOBS] = {"--jobs", .takes_value = true},
        [JSON] = {.name = "--json"},
        [STRICT] = {.name = "--strict"},
        [INPUT_FILE] = {"--input-file", .takes_value = true},
        [OUTPUT_FILE] = {"--output-file", .takes_value = true},
    };
    struct runner runner = {.program.command = words};
    struct failure failure;
    if (!flags_read(words, flags, FLAG_COUNT, &failure) ||
        !read_settings(flags, &runner, &failure)) {
        return console_bad_usage(&failure);
    }
    if (words[0] == NULL) {
        console_fail("found no program to check; expected one, as in: fourline check -- ./a.out");
        return STATUS_BAD_USAGE;
    }
    struct selection selection = {0};
    enum status status = selection_build(&selection, &flags[COUNT], &flags[SEED], flags[ALL].given);
    if (status == STATUS_DONE && !check(&runner, &selection, flags)) {
        status = STATUS_FAILED;
    }
    program_free(&runner.program);
    selection_free(&selection);
    return status;
}
