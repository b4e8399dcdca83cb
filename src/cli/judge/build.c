#include "cli/judge/build.h"

#include <errno.h>

#include "cli/console.h"
#include "cli/judge/compilers.h"

enum {
    MESSAGE_LINES_MAX = 30,
    MESSAGES_SIZE_MAX = 6000,
    PRECOMPILE_FROM = 4,      /* sources: the header alone takes as long as two */
    STORE_STUB_STATUS = 9009, /* of the python.exe that Windows has when Python is not installed */
};

/* Most sources include this header, and it takes most of the time to compile them. The old MinGW
 * that schools have may crash if it is precompiled. */
#define SLOW_HEADER "bits/stdc++.h"

#ifdef _WIN32
#define MAY_PRECOMPILE false
#else
#define MAY_PRECOMPILE true
#endif

/* What the submissions that are compiled together share. */
struct batch {
    struct runner *runner;
    struct submission *submissions;
    size_t count;
    long long done;
    char headers[PATH_SIZE]; /* a folder with that header precompiled; or empty */
};

/* Of several failures, the first that a compiler found in the source is the one to show. */
static bool note_failure(struct submission *submission, enum submission_state state)
{
    bool is_news = submission->state == SUBMISSION_WAITING ||
                   (submission->state == SUBMISSION_NO_COMPILER && state != SUBMISSION_NO_COMPILER);
    if (is_news) {
        submission->state = state;
        submission->compiler = submission_compiler(submission, submission->attempts - 1);
    }
    return is_news;
}

/* Starts the next compiler that there is to try. Returns whether there was one. */
static bool start_attempt(struct batch *batch, size_t index)
{
    struct submission *submission = &batch->submissions[index];
    for (const char *compiler;
         (compiler = submission_compiler(submission, submission->attempts));) {
        bool is_precompiled = ++submission->attempts == 1 && batch->headers[0] != '\0';
        if (is_precompiled) {
            need_added(&submission->compiler_reads, batch->headers);
        }
        enum start_outcome outcome =
            submission_write_command(submission, compiler, is_precompiled ? batch->headers : ".")
                ? runner_start(batch->runner, &submission->compilation, compile_limits, index, "")
                : START_UNPREPARED;
        if (outcome == START_UNPREPARED) {
            submission_fail(submission, SUBMISSION_NO_ROOM);
        }
        if (outcome != START_REFUSED) {
            return outcome == START_DONE;
        }
        submission->error = errno;
        note_failure(submission, SUBMISSION_NO_COMPILER);
    }
    return false;
}

/* The first error is the one to fix. The file gets its own name back. */
static void keep_messages(struct submission *submission, struct buffer *output)
{
    recode_if_gbk(output);
    struct buffer *messages = &submission->messages;
    const char *next = need_text(output);
    const char *end =
        next + (output->length < MESSAGES_SIZE_MAX ? output->length : MESSAGES_SIZE_MAX);
    for (int lines = 0; next < end && lines < MESSAGE_LINES_MAX;) {
        if (strncmp(next, submission->file, strlen(submission->file)) == 0) {
            buffer_add_text(messages, path_name(submission->path));
            next += strlen(submission->file);
        } else {
            lines += *next == '\n';
            buffer_add_char(messages, *next++);
        }
    }
    need_text(messages);
}

/* Returns whether another attempt has been started. */
static bool finish_attempt(struct batch *batch, struct run *run)
{
    struct submission *submission = &batch->submissions[run->task];
    if (run->is_over_memory || run->ending.cutoff == CUTOFF_TIME) {
        note_failure(submission, SUBMISSION_COMPILE_CUT_OFF);
        return false;
    }
    if (run_has_succeeded(run)) {
        submission->rejected_by =
            submission->state == SUBMISSION_COMPILE_ERROR ? submission->compiler : NULL;
        submission->compiler = submission_compiler(submission, submission->attempts - 1);
        submission->doubt = NULL;
        buffer_free(&submission->messages);
        need_memory(buffer_add_text(&submission->warnings, run_output(run)) != NULL);
        submission_take_program(submission);
        return false;
    }
    if (!runner_has_room(batch->runner)) {
        submission_fail(submission, SUBMISSION_NO_ROOM);
        return false;
    }
    if (submission->doubt == NULL) {
        bool has_died = run->ending.signal != 0 && run->ending.cutoff == CUTOFF_NONE;
        submission->doubt = has_died ? "doubt.compiler_died" : language_find_doubt(run_output(run));
    }
    if (run->ending.exit_status == STORE_STUB_STATUS) {
        submission->error = ENOENT;
        note_failure(submission, SUBMISSION_NO_COMPILER);
    } else if (note_failure(submission, SUBMISSION_COMPILE_ERROR)) {
        keep_messages(submission, &run->streams[PROCESS_OUTPUT].kept);
    }
    return start_attempt(batch, run->task);
}

static bool uses_slow_header(struct submission *submission)
{
    return MAY_PRECOMPILE && submission->state == SUBMISSION_WAITING &&
           submission->compile_command == NULL &&
           strstr(buffer_string(&submission->source), SLOW_HEADER) != NULL;
}

/* Compiles the waiting sources that use the slow header, or those that do not. Returns false if a
 * run that the caller had started has failed. */
static bool compile_some(struct batch *batch, bool with_slow_header)
{
    struct runner *runner = batch->runner;
    bool has_succeeded = true;
    for (size_t next = 0; !runner->has_stopped && (next < batch->count || runner->running > 0);) {
        struct run *ended = NULL;
        if (next < batch->count && runner->running < runner->jobs) {
            struct submission *submission = &batch->submissions[next++];
            if (submission->state == SUBMISSION_WAITING &&
                uses_slow_header(submission) == with_slow_header) {
                batch->done += !start_attempt(batch, next - 1);
            }
            continue;
        }
        console_show_progress(
            "compile.progress",
            FACTS(fact_number("done", batch->done), fact_number("count", (long long)batch->count)));
        if (runner_collect(runner, true, &ended) && ended->task == batch->count) {
            has_succeeded = run_has_succeeded(ended);
        } else if (ended != NULL) {
            batch->done += !finish_attempt(batch, ended);
        }
    }
    return has_succeeded;
}

/* GCC takes NAME.gch in place of a header where that changes nothing, and then compiles a short
 * program three times as fast. The sources that do not use it are compiled meanwhile. If it does
 * not compile, or leaves no room, the others do without. */
static void compile_all(struct batch *batch, bool precompiles)
{
    static const char text[] = "#include <" SLOW_HEADER ">\n";
    char headers[PATH_SIZE] = "";
    char bits[PATH_SIZE];
    char source[PATH_SIZE];
    struct program compiler = {.folder = headers, .role = ROLE_TOOL};
    program_add_line(&compiler,
                     CPP_COMPILER " " GCC_FLAGS " -pipe -x c++-header all.h -o " SLOW_HEADER ".gch",
                     false, NULL);
    compiler.toolchain = compiler.command.items[0];
    bool is_started =
        precompiles && runner_make_folder(batch->runner, headers) &&
        path_join(bits, headers, "bits") && folder_make(bits) &&
        path_join(source, headers, "all.h") && file_save(source, text, strlen(text)) &&
        runner_start(batch->runner, &compiler, compile_limits, batch->count, "") == START_DONE;
    if (compile_some(batch, false) && is_started && runner_has_room(batch->runner)) {
        memcpy(batch->headers, headers, sizeof headers);
    } else if (is_started) {
        folder_remove(bits);
    }
    compile_some(batch, true);
    runner_clear(batch->runner);
    string_list_free(&compiler.command);
    if (is_started) {
        folder_remove(bits);
    }
}

bool submissions_prepare(struct runner *runner, struct submission *submissions, size_t count)
{
    const char *runtimes[PROGRAMMING_LANGUAGES] = {0};
    int slow_header_users = 0;
    for (struct submission *next = submissions; next < submissions + count; next++) {
        if (next->state == SUBMISSION_WAITING) {
            submission_copy(runner, next);
        }
        slow_header_users += uses_slow_header(next);
        if (next->state == SUBMISSION_WAITING && next->language->runtime.command != NULL) {
            const char **known = &runtimes[next->language - programming_languages];
            if (*known != NULL) {
                memcpy(next->runtime, *known, sizeof next->runtime);
            } else {
                submission_find_runtime(runner, next);
                *known = next->runtime;
            }
        }
    }
    struct batch batch = {runner, submissions, .count = count};
    compile_all(&batch, slow_header_users >= PRECOMPILE_FROM);
    console_clear_progress();
    return !runner->has_stopped;
}
