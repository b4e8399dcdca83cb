#include "cli/judge/submission.h"

#include <errno.h>

#include "cli/console.h"
#include "cli/output.h"
#include "lib/base/text.h"

enum {
    SOURCE_MEBIBYTES = 1,
    MESSAGE_LINES_MAX = 30,
    MESSAGES_SIZE_MAX = 6000,
    PRECOMPILE_FROM = 3, /* sources for each job: the header alone takes as long as two */
    COMPILE_SECONDS = 60,
    COMPILE_MEBIBYTES = 2048,
    STORE_STUB_STATUS = 9009, /* of the python.exe that Windows has when Python is not installed */
};

static const struct limits compile_limits = {COMPILE_SECONDS * SECOND, COMPILE_MEBIBYTES *MEBIBYTE};

/* Most sources include this header, and it takes most of the time to compile them. The old MinGW
 * that schools have may crash if it is precompiled. */
#define SLOW_HEADER "bits/stdc++.h"

#ifdef _WIN32
#define PROGRAM_NAME "program.exe"
#define MAY_PRECOMPILE false
#else
#define PROGRAM_NAME "program"
#define MAY_PRECOMPILE true
#endif

/* What the submissions that are compiled together share. */
struct batch {
    struct runner *runner;
    long slow_header_users;
    char headers[PATH_SIZE]; /* a folder with that header precompiled; or empty */
};

struct submission submission_of(const char *path, const struct settings *settings)
{
    const struct programming_language *known = language_of(path);
    return (struct submission){
        .path = path,
        .compile_command = settings->compile_command,
        .program = {settings->input_file, settings->output_file},
        .language = known != NULL ? known : &other_language,
        .names.stem = "main",
    };
}

/* A compiler may not cope with the student's own name for the file, and Python would take
 * queue.py for its library's. */
static void name_source(const struct submission *submission, char name[PATH_SIZE])
{
    const char *usual = submission->language->endings[0];
    snprintf(name, PATH_SIZE, "%s%s", submission->names.stem,
             usual != NULL ? usual : path_ending(submission->path));
}

/* Notepad may save UTF-16, or put a byte order mark before UTF-8, and a Chinese editor saves GBK.
 * Compilers take plain UTF-8 best, and it is what a judge gets when a source is pasted. */
static void convert_to_utf8(struct buffer *source, const char *encoding_mark)
{
    const char *bytes = buffer_string(source);
    struct text text = text_of(bytes, source->length, TEXT_UNDECIDED);
    if (text_decide_encoding(&text) && text.encoding != TEXT_UTF8) {
        struct buffer utf8 = {0};
        text_convert(&text, &utf8);
        buffer_free(source);
        *source = utf8;
    } else if (encoding_mark == NULL || strstr(bytes, encoding_mark) == NULL) {
        recode_if_gbk(source);
    }
    static const char mark[] = "\xEF\xBB\xBF";
    if (strncmp(buffer_string(source), mark, strlen(mark)) == 0) {
        source->length -= strlen(mark);
        memmove(source->data, source->data + strlen(mark), source->length);
    }
}

/* What is wrong with one source stops no other. */
static bool note_unreadable(struct submission *submission)
{
    submission->state = errno == EFBIG ? SUBMISSION_TOO_LARGE : SUBMISSION_UNREADABLE;
    submission->error = errno;
    return errno != ENOMEM || console_fail_no_memory();
}

static bool save_source(struct batch *batch, struct submission *submission, struct buffer *source)
{
    convert_to_utf8(source, submission->language->encoding_mark);
    const char *text = buffer_string(source);
    if (source->state != BUFFER_OK) {
        return console_fail_no_memory();
    }
    if (submission->language->find_names != NULL) {
        submission->language->find_names(text, &submission->names);
    }
    batch->slow_header_users +=
        submission->compile_command == NULL && strstr(text, SLOW_HEADER) != NULL;
    char name[PATH_SIZE];
    char path[PATH_SIZE];
    name_source(submission, name);
    if (!output_make_temporary_folder(submission->folder)) {
        return false;
    }
    if (path_join(path, submission->folder, name) && file_save(path, text, source->length, false)) {
        return true;
    }
    /* A name that is too long is a Java class's. */
    return errno == ENAMETOOLONG ? note_unreadable(submission)
                                 : say_errno("run.cannot_prepare", NULL);
}

static bool copy_source(struct batch *batch, struct submission *submission)
{
    struct buffer source = {0};
    bool going = file_load(submission->path, SOURCE_MEBIBYTES * MEBIBYTE, &source)
                     ? save_source(batch, submission, &source)
                     : note_unreadable(submission);
    buffer_free(&source);
    return going;
}

/* The command for an attempt, or NULL if there are not so many. */
static const char *compiler_for(const struct submission *submission, int attempt)
{
    if (submission->compile_command != NULL) {
        return attempt == 0 ? submission->compile_command : NULL;
    }
    return attempt < COMPILERS_MAX ? submission->language->compilers[attempt] : NULL;
}

/* The compiler runs in the folder, and is given bare names, which hold nothing that could upset
 * it. A typed command that does not place the source gets the language's usual arguments. */
static bool write_compile_command(const struct batch *batch, struct submission *submission,
                                  const char *compiler)
{
    char source[PATH_SIZE];
    char origin[PATH_SIZE];
    name_source(submission, source);
    if (!path_absolute(origin, submission->path)) {
        return say_errno("run.no_current_folder", NULL);
    }
    origin[path_name(origin) - origin] = '\0';
    bool is_precompiled = batch->headers[0] != '\0' && submission->attempts == 1;
    const struct placeholder placeholders[] = {
        {"{source}", source}, {"{program}", PROGRAM_NAME},
        {"{origin}", origin}, {"{headers}", is_precompiled ? batch->headers : "."},
        {NULL, NULL},
    };
    const char *arguments =
        strstr(compiler, "{source}") == NULL ? submission->language->compiler_arguments : "";
    struct program *compilation = &submission->compilation;
    string_list_free(&compilation->command);
    compilation->folder = submission->folder;
    compilation->merges_errors = true;
    return program_add_line(compilation, compiler, submission->compile_command != NULL,
                            placeholders) &&
           program_add_line(compilation, arguments, false, placeholders);
}

static bool write_run_command(struct submission *submission)
{
    char name[PATH_SIZE];
    char source[PATH_SIZE];
    char program[PATH_SIZE];
    name_source(submission, name);
    if (!path_join(source, submission->folder, name) ||
        !path_join(program, submission->folder, PROGRAM_NAME)) {
        return say_errno("run.cannot_prepare", NULL);
    }
    const struct placeholder placeholders[] = {
        {"{source}", source},
        {"{program}", program},
        {"{folder}", submission->folder},
        {"{entry}", submission->names.entry},
        {"{compiler}", submission->compilation.command.items[0]},
        {NULL, NULL},
    };
    if (strcmp(submission->language->run, "{program}") == 0 &&
        path_status(program).kind != PATH_FILE) {
        submission->state = SUBMISSION_NO_PROGRAM;
    }
    submission->program.is_isolated = true;
    return program_add_line(&submission->program, submission->language->run, false, placeholders);
}

/* Of several failures, the first that a compiler found in the source is the one to show. */
static bool note_failure(struct submission *submission, enum submission_state state)
{
    bool is_news = submission->state == SUBMISSION_WAITING ||
                   (submission->state == SUBMISSION_NO_COMPILER && state != SUBMISSION_NO_COMPILER);
    if (is_news) {
        submission->state = state;
        submission->compiler = compiler_for(submission, submission->attempts - 1);
    }
    return is_news;
}

/* Starts the next compiler that there is to try, if any. */
static bool start_attempt(struct batch *batch, struct submission *submission, size_t index)
{
    for (const char *compiler; (compiler = compiler_for(submission, submission->attempts));) {
        submission->attempts++;
        if (!write_compile_command(batch, submission, compiler)) {
            return false;
        }
        enum start_outcome outcome =
            runner_start(batch->runner, &submission->compilation, compile_limits, index, "");
        if (outcome != START_REFUSED) {
            return outcome == START_DONE;
        }
        submission->error = errno;
        note_failure(submission, SUBMISSION_NO_COMPILER);
    }
    return true;
}

/* The first error is the one to mend. The file gets its own name back. */
static bool keep_messages(struct submission *submission, struct buffer *output)
{
    char name[PATH_SIZE];
    name_source(submission, name);
    recode_if_gbk(output);
    struct buffer *messages = &submission->messages;
    const char *next = buffer_string(output);
    const char *end =
        next + (output->length < MESSAGES_SIZE_MAX ? output->length : MESSAGES_SIZE_MAX);
    for (int lines = 0; next < end && lines < MESSAGE_LINES_MAX;) {
        if (strncmp(next, name, strlen(name)) == 0) {
            buffer_add_text(messages, path_name(submission->path));
            next += strlen(name);
        } else {
            lines += *next == '\n';
            buffer_add_char(messages, *next++);
        }
    }
    return (output->state == BUFFER_OK && messages->state == BUFFER_OK) || console_fail_no_memory();
}

static bool has_succeeded(const struct run *run)
{
    struct ending ending = run->ending;
    return ending.cutoff == CUTOFF_NONE && ending.signal == 0 && ending.exit_status == 0;
}

static bool finish_attempt(struct batch *batch, struct submission *submission, struct run *run)
{
    struct ending ending = run->ending;
    if (run->is_over_memory || ending.cutoff == CUTOFF_TIME) {
        note_failure(submission, SUBMISSION_COMPILE_CUT_OFF);
        return true;
    }
    if (has_succeeded(run)) {
        submission->rejected_by =
            submission->state == SUBMISSION_COMPILE_ERROR ? submission->compiler : NULL;
        submission->compiler = compiler_for(submission, submission->attempts - 1);
        submission->state = SUBMISSION_READY;
        buffer_free(&submission->messages);
        return write_run_command(submission);
    }
    if (ending.exit_status == STORE_STUB_STATUS) {
        submission->error = ENOENT;
        note_failure(submission, SUBMISSION_NO_COMPILER);
    } else if (note_failure(submission, SUBMISSION_COMPILE_ERROR) &&
               !keep_messages(submission, &run->streams[PROCESS_OUTPUT].kept)) {
        return false;
    }
    return start_attempt(batch, submission, run->task);
}

/* GCC takes NAME.gch in place of a header where that changes nothing, and then compiles a short
 * program three times as fast. If the header does not compile, the sources do without. */
static bool precompile(struct batch *batch)
{
    char bits[PATH_SIZE];
    if (!output_make_temporary_folder(batch->headers)) {
        return false;
    }
    if (!path_join(bits, batch->headers, "bits") || !folder_make(bits)) {
        return true;
    }
    static const struct placeholder none[] = {{NULL, NULL}};
    struct program compiler = {.folder = batch->headers};
    enum start_outcome outcome = START_UNPREPARED;
    if (program_add_line(&compiler, language_of(".cpp")->compilers[0], false, none) &&
        program_add_line(&compiler, "-DONLINE_JUDGE -pipe -x c++-header - -o " SLOW_HEADER ".gch",
                         false, none)) {
        outcome = runner_start(batch->runner, &compiler, compile_limits, 0,
                               "#include <" SLOW_HEADER ">\n");
    }
    struct run *ended = NULL;
    bool going = outcome == START_DONE ? runner_collect(batch->runner, true, &ended)
                                       : outcome == START_REFUSED;
    if (ended != NULL && !has_succeeded(ended)) {
        folder_remove(bits); /* It may be half written. */
    }
    runner_clear(batch->runner);
    string_list_free(&compiler.command);
    return going;
}

static void show_progress(long long done, size_t count)
{
    console_show_progress("compile.progress",
                          FACTS(fact_number("done", done), fact_number("count", (long long)count)));
}

bool submissions_prepare(struct runner *runner, struct submission *submissions, size_t count)
{
    struct batch batch = {.runner = runner};
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        going = submissions[i].state != SUBMISSION_WAITING || copy_source(&batch, &submissions[i]);
    }
    if (going && MAY_PRECOMPILE && batch.slow_header_users >= PRECOMPILE_FROM * runner->jobs) {
        show_progress(0, count);
        going = precompile(&batch);
    }
    for (size_t started = 0; going && (started < count || runner->running > 0);) {
        struct run *ended = NULL;
        if (started < count && runner->running < runner->jobs) {
            struct submission *next = &submissions[started];
            going = next->state != SUBMISSION_WAITING || start_attempt(&batch, next, started);
            started++;
        } else {
            show_progress((long long)started - runner->running, count);
            going = runner_collect(runner, true, &ended) &&
                    finish_attempt(&batch, &submissions[ended->task], ended);
        }
    }
    console_clear_progress();
    runner_clear(runner);
    if (batch.headers[0] != '\0') {
        folder_remove(batch.headers);
    }
    return going;
}

void submission_describe(struct buffer *out, enum language language,
                         const struct submission *submission)
{
    static const char *const keys[] = {
        [SUBMISSION_READY] = "compile.other_compiler",
        [SUBMISSION_NO_SOURCE] = "compile.no_source",
        [SUBMISSION_SEVERAL_SOURCES] = "compile.several_sources",
        [SUBMISSION_UNREADABLE] = "compile.unreadable",
        [SUBMISSION_TOO_LARGE] = "compile.too_large",
        [SUBMISSION_NO_COMPILER] = "compile.no_compiler",
        [SUBMISSION_COMPILE_ERROR] = "compile.error",
        [SUBMISSION_COMPILE_CUT_OFF] = "compile.cut_off",
        [SUBMISSION_NO_PROGRAM] = "compile.no_program",
    };
    enum submission_state state = submission->state;
    if (state == SUBMISSION_READY && submission->rejected_by == NULL) {
        return;
    }
    const char *compiler = state == SUBMISSION_NO_COMPILER
                               ? submission->compilation.command.items[0]
                               : submission->compiler;
    bool is_missing = state == SUBMISSION_NO_COMPILER && submission->error == ENOENT;
    sentence_add(
        out, language, keys[state],
        FACTS(fact_word("file", path_name(submission->path)),
              fact_if(compiler != NULL, fact_word("compiler", compiler)),
              fact_if(submission->rejected_by != NULL, fact_word("usual", submission->rejected_by)),
              fact_if(!is_missing, fact_errno("error", submission->error)),
              fact_number("size", SOURCE_MEBIBYTES), fact_number("seconds", COMPILE_SECONDS),
              fact_number("memory", COMPILE_MEBIBYTES)));
}

void submission_free(struct submission *submission)
{
    if (submission->folder[0] != '\0') {
        folder_remove(submission->folder);
        submission->folder[0] = '\0';
    }
    string_list_free(&submission->program.command);
    string_list_free(&submission->compilation.command);
    buffer_free(&submission->messages);
}
