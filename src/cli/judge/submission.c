#include "cli/judge/submission.h"

#include <errno.h>

#include "cli/console.h"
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

#ifdef _WIN32
#define PROGRAM_NAME "program.exe"
#else
#define PROGRAM_NAME "program"
#endif

/* A compiler may not cope with the student's own name for the file, and Python would take
 * queue.py for its library's. */
static void name_source(const struct submission *submission, char name[PATH_SIZE])
{
    const char *usual = submission->language->endings[0];
    snprintf(name, PATH_SIZE, "%s%s", submission->names.stem,
             usual != NULL ? usual : ending_of(submission->path));
}

/* Notepad may save UTF-16, or put a byte order mark before UTF-8. Compilers take neither well. */
static bool load_source(const char *path, struct buffer *source)
{
    static const char mark[] = "\xEF\xBB\xBF";
    if (!file_load(path, SOURCE_MEBIBYTES * MEBIBYTE, source)) {
        return false;
    }
    struct text text = text_of(buffer_string(source), source->length, TEXT_UNDECIDED);
    if (text_decide_encoding(&text) && text.encoding != TEXT_UTF8) {
        struct buffer utf8 = {0};
        text_convert(&text, &utf8);
        buffer_free(source);
        *source = utf8;
    }
    if (strncmp(buffer_string(source), mark, strlen(mark)) == 0) {
        source->length -= strlen(mark);
        memmove(source->data, source->data + strlen(mark), source->length);
    }
    errno = ENOMEM;
    return source->state == BUFFER_OK;
}

static bool save_source(struct submission *submission, struct buffer *source)
{
    submission->names = (struct source_names){.stem = "main"};
    if (submission->language->find_names != NULL) {
        submission->language->find_names(buffer_string(source), &submission->names);
    }
    const char *header = submission->language->slow_header;
    submission->includes_slow_header = header != NULL && submission->compile_command == NULL &&
                                       strstr(buffer_string(source), header) != NULL;
    char name[PATH_SIZE];
    char path[PATH_SIZE];
    name_source(submission, name);
    if (!make_temporary_folder(submission->folder)) {
        return false;
    }
    if (path_join(path, submission->folder, name) &&
        file_save(path, source->data, source->length, false)) {
        return true;
    }
    if (errno == ENAMETOOLONG) { /* That is the fault of a Java class, and stops no other. */
        submission->state = SUBMISSION_UNREADABLE;
        submission->error = errno;
        return true;
    }
    return say_error("run.cannot_prepare", FACTS(fact_errno("reason", errno)));
}

static bool copy_source(struct submission *submission)
{
    const struct programming_language *known = language_of(submission->path);
    submission->language = known != NULL ? known : &other_language;
    struct buffer source = {0};
    bool copied = true;
    if (load_source(submission->path, &source)) {
        copied = save_source(submission, &source);
    } else if (errno == ENOMEM) {
        copied = console_fail_no_memory();
    } else {
        submission->state = SUBMISSION_UNREADABLE;
        submission->error = errno;
    }
    buffer_free(&source);
    return copied;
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
static bool write_compile_command(struct submission *submission, const char *compiler)
{
    char source[PATH_SIZE];
    char origin[PATH_SIZE];
    name_source(submission, source);
    if (!path_absolute(origin, submission->path)) {
        return say_error("run.no_current_folder", FACTS(fact_errno("reason", errno)));
    }
    origin[path_name(origin) - origin] = '\0';
    bool is_precompiled = submission->precompiled != NULL && submission->attempts == 1;
    const struct placeholder placeholders[] = {
        {"{source}", source}, {"{program}", PROGRAM_NAME},
        {"{origin}", origin}, {"{precompiled}", is_precompiled ? submission->precompiled : "."},
        {NULL, NULL},
    };
    const char *arguments =
        strstr(compiler, "{source}") == NULL ? submission->language->compiler_arguments : "";
    struct program *compilation = &submission->compilation;
    program_free(compilation);
    compilation->folder = submission->folder;
    compilation->merges_errors = true;
    return program_add_line(compilation, compiler, submission->compile_command != NULL,
                            placeholders) &&
           program_add_line(compilation, arguments, false, placeholders) &&
           program_complete(compilation);
}

static bool write_run_command(struct submission *submission)
{
    char name[PATH_SIZE];
    char source[PATH_SIZE];
    char program[PATH_SIZE];
    name_source(submission, name);
    if (!path_join(source, submission->folder, name) ||
        !path_join(program, submission->folder, PROGRAM_NAME)) {
        return say_error("run.cannot_prepare", FACTS(fact_errno("reason", errno)));
    }
    const struct placeholder placeholders[] = {
        {"{source}", source},
        {"{program}", program},
        {"{folder}", submission->folder},
        {"{entry}", submission->names.entry},
        {"{compiler}", submission->compilation.command[0]},
        {NULL, NULL},
    };
    if (strcmp(submission->language->run, "{program}") == 0 &&
        path_status(program).kind != PATH_FILE) {
        submission->state = SUBMISSION_COMPILE_ERROR;
        submission->made_nothing = true;
    }
    submission->program.is_isolated = true;
    return program_add_line(&submission->program, submission->language->run, false, placeholders) &&
           program_complete(&submission->program);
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
static bool start_attempt(struct runner *runner, struct submission *submission, size_t index)
{
    for (const char *compiler; (compiler = compiler_for(submission, submission->attempts));) {
        submission->attempts++;
        if (!write_compile_command(submission, compiler)) {
            return false;
        }
        enum start_outcome outcome =
            runner_start(runner, &submission->compilation, compile_limits, index, "");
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

static bool finish_attempt(struct runner *runner, struct submission *submission, struct run *run)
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
    return start_attempt(runner, submission, run->task);
}

/* GCC takes NAME.gch in place of a header where that changes nothing, and then compiles a short
 * program three times as fast. If the header does not compile, the sources do without. */
static bool precompile(struct runner *runner, const struct programming_language *language,
                       const char *folder)
{
    char text[PATH_SIZE];
    char output[PATH_SIZE];
    snprintf(text, sizeof text, "%s.gch", language->slow_header);
    if (!path_join(output, folder, text)) {
        return true;
    }
    snprintf(text, sizeof text, "%.*s", (int)(path_name(output) - output), output);
    (void)folder_make(text); /* If it fails, so does the compiler. */
    snprintf(text, sizeof text, "#include <%s>\n", language->slow_header);

    const struct placeholder placeholders[] = {{"{output}", output}, {NULL, NULL}};
    struct program compiler = {.folder = folder};
    bool going = program_add_line(&compiler, language->compilers[0], false, placeholders) &&
                 program_add_line(&compiler, "-DONLINE_JUDGE -pipe -x c++-header - -o {output}",
                                  false, placeholders) &&
                 program_complete(&compiler);
    enum start_outcome outcome =
        going ? runner_start(runner, &compiler, compile_limits, 0, text) : START_UNPREPARED;
    struct run *ended = NULL;
    going = outcome == START_DONE ? runner_collect(runner, true, &ended) : outcome == START_REFUSED;
    if (ended != NULL && !has_succeeded(ended)) {
        (void)file_remove(output); /* It may be missing, or half written. */
    }
    runner_clear(runner);
    program_free(&compiler);
    return going;
}

static bool share_slow_header(struct runner *runner, struct submission *submissions, size_t count,
                              char folder[PATH_SIZE])
{
    const struct programming_language *language = NULL;
    long users = 0;
    for (size_t i = 0; i < count; i++) {
        language = submissions[i].includes_slow_header ? submissions[i].language : language;
        users += submissions[i].includes_slow_header;
    }
    if (language == NULL || users < PRECOMPILE_FROM * runner->jobs) {
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        submissions[i].precompiled = submissions[i].includes_slow_header ? folder : NULL;
    }
    return make_temporary_folder(folder) && precompile(runner, language, folder);
}

static void show_progress(long long done, size_t count)
{
    console_show_progress("compile.progress",
                          FACTS(fact_number("done", done), fact_number("count", (long long)count)));
}

bool submissions_prepare(struct runner *runner, struct submission *submissions, size_t count)
{
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        going = copy_source(&submissions[i]);
    }
    char precompiled[PATH_SIZE] = "";
    if (going) {
        show_progress(0, count);
        going = share_slow_header(runner, submissions, count, precompiled);
    }
    for (size_t started = 0; going && (started < count || runner->running > 0);) {
        struct run *ended = NULL;
        if (started < count && runner->running < runner->jobs) {
            struct submission *next = &submissions[started];
            going = next->state != SUBMISSION_WAITING || start_attempt(runner, next, started);
            started++;
        } else {
            show_progress((long long)started - runner->running, count);
            going = runner_collect(runner, true, &ended) &&
                    finish_attempt(runner, &submissions[ended->task], ended);
        }
    }
    console_clear_progress();
    runner_clear(runner);
    if (precompiled[0] != '\0') {
        folder_remove(precompiled);
    }
    return going;
}

static const char *key_for(const struct submission *submission)
{
    switch (submission->state) {
    case SUBMISSION_UNREADABLE:
        return submission->error == EFBIG ? "compile.too_large" : "compile.unreadable";
    case SUBMISSION_NO_COMPILER:
        return "compile.no_compiler";
    case SUBMISSION_COMPILE_ERROR:
        return submission->made_nothing ? "compile.no_program" : "compile.error";
    case SUBMISSION_COMPILE_CUT_OFF:
        return "compile.cut_off";
    default:
        return submission->rejected_by != NULL ? "compile.other_compiler" : NULL;
    }
}

void submission_describe(struct buffer *out, enum language language,
                         const struct submission *submission)
{
    const char *key = key_for(submission);
    if (key == NULL) {
        return;
    }
    bool is_unread = submission->state == SUBMISSION_UNREADABLE;
    const char *compiler = submission->state == SUBMISSION_NO_COMPILER
                               ? submission->compilation.command[0]
                               : submission->compiler;
    int error = submission->error;
    sentence_add(
        out, language, key,
        FACTS(fact_word("file", path_name(submission->path)),
              fact_if(compiler != NULL, fact_word("compiler", compiler)),
              fact_if(submission->rejected_by != NULL, fact_word("usual", submission->rejected_by)),
              fact_if(is_unread || error != ENOENT, fact_errno("reason", error)),
              fact_number("seconds", COMPILE_SECONDS),
              fact_number("mebibytes", is_unread ? SOURCE_MEBIBYTES : COMPILE_MEBIBYTES)));
}

void submission_free(struct submission *submission)
{
    if (submission->folder[0] != '\0') {
        folder_remove(submission->folder);
        submission->folder[0] = '\0';
    }
    program_free(&submission->program);
    program_free(&submission->compilation);
    buffer_free(&submission->messages);
}
