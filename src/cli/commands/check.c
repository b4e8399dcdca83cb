#include "cli/commands/commands.h"
#include "cli/judge/build.h"
#include "cli/judge/findings.h"
#include "cli/judge/selection.h"
#include "cli/judge/text_report.h"

enum { COUNT = SETTING_COUNT, SEED, ALL, JSON, STRICT, FLAG_COUNT };

/* A script that the system can start as it is named is run that way, whatever its ending. */
static bool is_runnable_script(const char *path)
{
    if (path_name(path) == path || !path_status(path).is_executable) {
        return false;
    }
    struct buffer start = {0};
    (void)file_load(path, 0, &start); /* It stops early, having read some. */
    bool names_interpreter = strncmp(buffer_string(&start), "#!", 2) == 0;
    buffer_free(&start);
    return names_interpreter;
}

static bool is_source(char **words)
{
    return words[1] == NULL && language_of(words[0]) != NULL &&
           path_status(words[0]).kind != PATH_MISSING && !is_runnable_script(words[0]);
}

static bool compile(struct runner *runner, struct submission *submission)
{
    submissions_prepare(runner, submission, 1);
    struct document news = document_for(stderr);
    submission_describe(&news.text, news.language, submission);
    if (news.text.length > 0) {
        fputs("fourline: ", stderr);
        document_add(&news, "\n");
    }
    document_show(&news, "", buffer_string(&submission->messages), submission->messages.length);
    document_print(&news, stderr);
    return submission->state == SUBMISSION_READY;
}

static bool take_command(struct program *program, char **words)
{
    for (; *words != NULL; words++) {
        if (!program_add_typed_word(program, *words)) {
            return false;
        }
    }
    return true;
}

/* With JSON the time goes to standard error, so that the report is the same wherever it is made. */
static void print_report(const struct trial *trial, bool as_json)
{
    struct document out = document_for(stdout);
    if (!as_json) {
        text_report_add(&out, trial);
        document_print(&out, stdout);
        return;
    }
    report_render(&out.text, &trial->report, LANGUAGE_ENGLISH);
    document_add(&out, "\n");
    document_print(&out, stdout);
    struct document time = document_for(stderr);
    text_report_add_slowest(&time, trial);
    document_print(&time, stderr);
}

static bool check(char **words, const struct settings *settings, struct selection *selection,
                  const struct flag *flags)
{
    struct runner runner;
    if (!runner_open(&runner, settings->jobs)) {
        return false;
    }
    struct submission submission = submission_of(words[0], settings);
    struct trial trial = {&runner, &submission.program, &selection->suite,
                          .limits.time = settings->time_limit};
    bool has_run = false;
    if (settings->compile_command != NULL || is_source(words)) {
        has_run = (!settings->wants_sandbox || runner_try_sandbox(&runner)) &&
                  compile(&runner, &submission) && trial_run(&trial);
        if (has_run) {
            findings_look(&runner, &trial, &submission, 1);
        }
    } else {
        has_run = take_command(&submission.program, words) && trial_run(&trial);
    }
    submission_free(&submission);
    runner_close(&runner);
    if (has_run) {
        print_report(&trial, flags[JSON].given);
    }
    struct remark warnings[WARNINGS_MAX];
    return has_run && report_has_passed(&trial.report) &&
           !(flags[STRICT].given &&
             remarks_on_warnings(LANGUAGE_ENGLISH, &trial.report, warnings) > 0);
}

enum status command_check(char **words)
{
    struct flag flags[FLAG_COUNT] = {
        [COUNT] = {"--count", .takes_value = true},
        [SEED] = {"--seed", .takes_value = true},
        [ALL] = {.name = "--all"},
        [JSON] = {.name = "--json"},
        [STRICT] = {.name = "--strict"},
    };
    settings_declare(flags);
    struct settings settings;
    struct failure failure;
    if (!say_read_flags(words, flags, FLAG_COUNT, &failure) ||
        !settings_read(flags, &settings, &failure)) {
        return console_bad_usage(&failure);
    }
    if (words[0] == NULL) {
        say_error("check.no_program", NO_FACTS);
        return STATUS_BAD_USAGE;
    }
    if (settings.compile_command != NULL && words[1] != NULL) {
        say_error("check.several_sources", FACTS(fact_quote("word", words[1])));
        return STATUS_BAD_USAGE;
    }
    struct selection selection = {0};
    enum status status = selection_build(&selection, &flags[COUNT], &flags[SEED], flags[ALL].given);
    if (status == STATUS_DONE && !check(words, &settings, &selection, flags)) {
        status = STATUS_FAILED;
    }
    selection_free(&selection);
    return status;
}
