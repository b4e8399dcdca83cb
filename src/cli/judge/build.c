#include "cli/judge/build.h"

#include <errno.h>
#include <stdlib.h>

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
#define PROGRAM_ENDING ".exe"
#else
#define MAY_PRECOMPILE true
#define PROGRAM_ENDING ""
#endif

#define PROGRAM_NAME "program" PROGRAM_ENDING
#define REBUILT_NAME "checked" PROGRAM_ENDING

static const struct limits compile_limits = {.time = COMPILE_SECONDS * SECOND,
                                             .memory = COMPILE_MEBIBYTES * MEBIBYTE};

/* What the submissions that are compiled together share. */
struct batch {
    struct runner *runner;
    struct submission *submissions;
    size_t count;
    long long done;
    char headers[PATH_SIZE]; /* a folder with that header precompiled; or empty */
};

/* The query runs no student's code, so it is not sandboxed. If it gets no answer, the interpreter
 * goes by its usual name, and fails later with a message of its own. */
static void find_runtime(struct runner *runner, struct submission *submission)
{
    const struct runtime_query *query = &submission->language->runtime;
    const char *found = NULL;
    for (int i = 0; found == NULL && submission->compilers[i] != NULL; i++) {
        struct program compiler = {.folder = submission->folder};
        struct program asker = {.folder = submission->folder, .merges_errors = true};
        if (program_add_line(&compiler, submission->compilers[i], true, NULL)) {
            const struct placeholder names[] = {{"{compiler}", compiler.command.items[0]}, {0}};
            program_add_line(&asker, query->command, false, names);
            snprintf(submission->runtime, PATH_SIZE, "%s", asker.command.items[0]);
            struct run *run =
                runner_run(runner, &asker, (struct limits){.time = compile_limits.time}, "");
            found = run_has_succeeded(run) ? strstr(run_output(run), query->marker) : NULL;
        }
        string_list_free(&compiler.command);
        string_list_free(&asker.command);
    }
    if (found != NULL) {
        found += strlen(query->marker);
        snprintf(submission->runtime, PATH_SIZE, "%.*s%s", (int)strcspn(found, "\r\n"), found,
                 query->suffix);
    }
}

/* The compiler runs in the folder, and is given bare names, which hold nothing that could upset
 * it. A typed command that does not place the source gets the language's usual arguments. */
static bool write_compile_command(const struct submission *submission, const char *headers,
                                  const char *made, struct program *compilation)
{
    const struct programming_language *language = submission->language;
    const char *compiler = submission->compilers[submission->attempt];
    const struct placeholder placeholders[] = {
        {"{source}", submission->file},   {"{program}", made},
        {"{origin}", submission->origin}, {"{name}", path_name(submission->path)},
        {"{headers}", headers},           {0},
    };
    string_list_free(&compilation->command);
    *compilation = (struct program){.folder = submission->folder,
                                    .merges_errors = true,
                                    .role = ROLE_TOOL,
                                    .readable = submission->compiler_reads.items};
    if (!program_add_line(compilation, compiler, submission->compile_command != NULL,
                          placeholders)) {
        return false;
    }
    char **words = compilation->command.items;
    if (language->is_interpreted) {
        free(words[0]);
        words[0] = strdup(submission->runtime);
        need_memory(words[0] != NULL);
    }
    compilation->toolchain = words[0];
    return strstr(compiler, "{source}") != NULL ||
           program_add_line(compilation, language->compiler_arguments, false, placeholders);
}

/* Returns false if the compiler has made no such program. */
static bool write_run_command(const struct submission *submission, const char *made,
                              struct program *program)
{
    char source[PATH_SIZE];
    char path[PATH_SIZE];
    bool has_runtime = submission->language->runtime.command != NULL;
    if (!path_join(source, submission->folder, submission->file) ||
        !path_join(path, submission->folder, made)) {
        return false;
    }
    const struct placeholder placeholders[] = {
        {"{source}", source},
        {"{program}", path},
        {"{folder}", submission->folder},
        {"{entry}", submission->names.entry},
        {"{runtime}", submission->runtime},
        {0},
    };
    program->is_isolated = true;
    program->drops_cr = submission->language->drops_cr;
    program->role = has_runtime ? ROLE_INTERPRETER : ROLE_PROGRAM;
    program->toolchain = has_runtime ? submission->runtime : submission->compilation.toolchain;
    return (has_runtime || (path_status(path).kind == PATH_FILE && !path_status(path).is_link &&
                            file_make_executable(path))) &&
           program_add_line(program, submission->language->run, false, placeholders);
}

static void start_rebuild(struct runner *runner, struct submission *submission, size_t index,
                          const char *flags)
{
    struct program *compilation = &submission->checked_compilation;
    if (submission->wants_checked &&
        write_compile_command(submission, ".", REBUILT_NAME, compilation) &&
        program_add_line(compilation, flags, false, NULL)) {
        /* The runner tells of a failure, which costs only the findings. */
        (void)runner_start(runner, compilation, compile_limits, index, "");
    }
}

void submissions_rebuild(struct runner *runner, struct submission *submissions, size_t count,
                         const char *flags)
{
    for (size_t next = 0; next < count || runner->running > 0;) {
        if (next < count && runner->running < runner->jobs) {
            start_rebuild(runner, &submissions[next], next, flags);
            next++;
            continue;
        }
        const struct run *ended = runner_collect(runner, true);
        struct submission *built = &submissions[ended->task];
        built->checked = (struct program){built->program.input_file, built->program.output_file,
                                          .readable = built->program.readable};
        built->wants_checked =
            !run_has_succeeded(ended) || !write_run_command(built, REBUILT_NAME, &built->checked);
    }
}

/* Returns whether the compiler has started. */
static bool start_attempt(struct batch *batch, size_t index)
{
    struct submission *submission = &batch->submissions[index];
    const char *headers = ".";
    if (submission->attempt == 0 && batch->headers[0] != '\0') {
        headers = batch->headers;
        need_added(&submission->compiler_reads, headers);
    }
    enum start_outcome outcome = START_UNPREPARED;
    if (write_compile_command(submission, headers, PROGRAM_NAME, &submission->compilation)) {
        outcome = runner_start(batch->runner, &submission->compilation, compile_limits, index, "");
    }
    if (outcome != START_DONE) {
        submission_fail(submission,
                        outcome == START_REFUSED ? SUBMISSION_NO_COMPILER : SUBMISSION_NO_ROOM);
    }
    return outcome == START_DONE;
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

static void take_program(struct submission *submission, const char *warnings)
{
    buffer_free(&submission->messages);
    need_memory(buffer_add_text(&submission->warnings, warnings) != NULL);
    submission->doubt = NULL;
    submission->program_reads[0] = submission->folder;
    submission->program.readable = submission->program_reads;
    submission->program.may_hang = strstr(warnings, "no return statement") != NULL;
    bool is_made = write_run_command(submission, PROGRAM_NAME, &submission->program);
    submission->state = is_made ? SUBMISSION_READY : SUBMISSION_NO_PROGRAM;
}

/* Returns whether another attempt has been started. */
static bool finish_attempt(struct batch *batch, struct run *run)
{
    struct submission *submission = &batch->submissions[run->task];
    if (run->is_over_memory || run->ending.cutoff == CUTOFF_TIME) {
        submission->state = SUBMISSION_COMPILE_CUT_OFF;
        return false;
    }
    if (run_has_succeeded(run)) {
        take_program(submission, run_output(run));
        return false;
    }
    if (!runner_has_room(batch->runner)) {
        submission_fail(submission, SUBMISSION_NO_ROOM);
        return false;
    }
    if (run->ending.exit_status == STORE_STUB_STATUS) {
        errno = ENOENT;
        submission_fail(submission, SUBMISSION_NO_COMPILER);
        return false;
    }
    submission->state = SUBMISSION_COMPILE_ERROR;
    if (submission->doubt == NULL) {
        bool has_died = run->ending.signal != 0 && run->ending.cutoff == CUTOFF_NONE;
        submission->doubt = has_died ? "doubt.compiler_died" : language_find_doubt(run_output(run));
    }
    if (submission->attempt == 0) {
        keep_messages(submission, &run->streams[PROCESS_OUTPUT].kept);
    }
    submission->attempt++;
    return submission->compilers[submission->attempt] != NULL && start_attempt(batch, run->task);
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
    for (size_t next = 0; next < batch->count || runner->running > 0;) {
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
        struct run *ended = runner_collect(runner, true);
        if (ended->task == batch->count) {
            has_succeeded = run_has_succeeded(ended);
        } else {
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

void submissions_prepare(struct runner *runner, struct submission *submissions, size_t count)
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
                find_runtime(runner, next);
                *known = next->runtime;
            }
        }
    }
    struct batch batch = {runner, submissions, .count = count};
    compile_all(&batch, slow_header_users >= PRECOMPILE_FROM);
    console_clear_progress();
}
