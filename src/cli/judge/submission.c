#include "cli/judge/submission.h"

#include <errno.h>
#include <stdlib.h>

#include "cli/console.h"
#include "cli/judge/encoding.h"

enum { SOURCE_MEBIBYTES = 1, COMPILE_SECONDS = 60, COMPILE_MEBIBYTES = 2048 };

const struct limits compile_limits = {COMPILE_SECONDS * SECOND,
                                      .memory = COMPILE_MEBIBYTES * MEBIBYTE};

#ifdef _WIN32
#define PROGRAM_ENDING ".exe"
#else
#define PROGRAM_ENDING ""
#endif

#define PROGRAM_NAME "program" PROGRAM_ENDING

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

const char *submission_compiler(const struct submission *submission, int attempt)
{
    if (submission->compile_command != NULL) {
        return attempt == 0 ? submission->compile_command : NULL;
    }
    return attempt < COMPILERS_MAX ? submission->language->compilers[attempt] : NULL;
}

void submission_fail(struct submission *submission, enum submission_state state)
{
    need_memory(errno != ENOMEM);
    submission->error = errno;
    submission->state =
        errno == EFBIG && state == SUBMISSION_UNREADABLE ? SUBMISSION_TOO_LARGE : state;
}

/* Java looks for the classes of a package from the folder above the package's own. */
static bool find_origin(struct submission *submission)
{
    char *origin = submission->origin;
    if (!path_absolute(origin, submission->path)) {
        return false;
    }
    size_t end = (size_t)(path_name(origin) - origin);
    const char *entry = submission->names.entry;
    size_t length = strchr(entry, '.') != NULL ? strlen(entry) - strlen(path_ending(entry)) : 0;
    bool is_in_package = length > 0 && length + 1 < end;
    for (size_t i = 0; is_in_package && i < length; i++) {
        is_in_package = entry[i] == '.' || entry[i] == origin[end - length - 1 + i];
    }
    origin[is_in_package ? end - length - 1 : end] = '\0';
    return true;
}

/* Besides the student's folder, a compiler may read the paths that the user typed for it, as in
 * -I/opt/include. */
static void list_compiler_reads(struct submission *submission)
{
    need_added(&submission->compiler_reads,
               submission->root != NULL ? submission->root : submission->origin);
    struct program typed = {.folder = submission->folder};
    if (submission->compile_command != NULL) {
        program_add_line(&typed, submission->compile_command, true, NULL);
    }
    for (size_t i = 1; i < typed.command.count; i++) {
        const char *path = strchr(typed.command.items[i], '/');
        if (path != NULL && path[1] != '\0' && path_status(path).kind != PATH_MISSING) {
            need_added(&submission->compiler_reads, path);
        }
    }
    string_list_free(&typed.command);
}

/* A compiler may not cope with the student's own name for the file, so the copy has a plain one. */
void submission_copy(struct runner *runner, struct submission *submission)
{
    struct buffer *source = &submission->source;
    if (submission->text != NULL) {
        buffer_add_text(source, submission->text);
    } else if (!file_load(submission->path, SOURCE_MEBIBYTES * MEBIBYTE, source)) {
        submission_fail(submission, SUBMISSION_UNREADABLE);
        return;
    }
    encoding_make_utf8(source, submission->language->is_interpreted);
    const char *text = need_text(source);
    const struct programming_language *language = submission->language;
    if (language->find_names != NULL) {
        language->find_names(text, &submission->names);
    }
    snprintf(submission->file, sizeof submission->file, "%s%s", submission->names.stem,
             language->endings[0] != NULL ? language->endings[0] : path_ending(submission->path));
    char path[PATH_SIZE];
    if (!runner_make_folder(runner, submission->folder) || !find_origin(submission) ||
        !path_join(path, submission->folder, submission->file) ||
        !file_save(path, text, source->length)) {
        /* A name that is too long is a Java class's. */
        submission_fail(submission,
                        errno == ENAMETOOLONG ? SUBMISSION_UNREADABLE : SUBMISSION_NO_ROOM);
        return;
    }
    if (submission->text != NULL) {
        memcpy(submission->origin, submission->folder, sizeof submission->origin);
    }
    list_compiler_reads(submission);
}

/* The query runs no student's code, so it is not sandboxed. If it gets no answer, the interpreter
 * goes by its usual name, and fails later with a message of its own. */
void submission_find_runtime(struct runner *runner, struct submission *submission)
{
    const struct runtime_query *query = &submission->language->runtime;
    const char *found = NULL;
    for (int i = 0; found == NULL && submission_compiler(submission, i) != NULL; i++) {
        struct program compiler = {.folder = submission->folder};
        struct program asker = {.merges_errors = true};
        if (program_add_line(&compiler, submission_compiler(submission, i), true, NULL)) {
            const struct placeholder names[] = {{"{compiler}", compiler.command.items[0]}, {0}};
            program_add_line(&asker, query->command, false, names);
            asker.folder = submission->folder;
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
static bool write_compile_command(const struct submission *submission, const char *compiler,
                                  const char *headers, const char *made,
                                  struct program *compilation)
{
    const struct programming_language *language = submission->language;
    const struct placeholder placeholders[] = {
        {"{source}", submission->file},   {"{program}", made},
        {"{origin}", submission->origin}, {"{name}", path_name(submission->path)},
        {"{headers}", headers},           {0},
    };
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

bool submission_write_command(struct submission *submission, const char *compiler,
                              const char *headers)
{
    string_list_free(&submission->compilation.command);
    return write_compile_command(submission, compiler, headers, PROGRAM_NAME,
                                 &submission->compilation);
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

void submission_take_program(struct submission *submission)
{
    submission->program_reads[0] = submission->folder;
    submission->program.readable = submission->program_reads;
    bool is_made = write_run_command(submission, PROGRAM_NAME, &submission->program);
    submission->state = is_made ? SUBMISSION_READY : SUBMISSION_NO_PROGRAM;
}

bool submission_rebuild(struct runner *runner, const struct submission *submission,
                        const char *flags, struct program *program)
{
    static const char made[] = "checked" PROGRAM_ENDING;
    struct program compilation;
    struct run *run = NULL;
    *program = submission->program;
    program->command = (struct string_list){0};
    if (write_compile_command(submission, submission->compiler, ".", made, &compilation)) {
        program_add_line(&compilation, flags, false, NULL);
        run = runner_run(runner, &compilation, compile_limits, "");
    }
    (void)(run_has_succeeded(run) && write_run_command(submission, made, program));
    string_list_free(&compilation.command);
    return !runner->has_stopped;
}

void submission_describe(struct buffer *out, enum language language,
                         const struct submission *submission)
{
    static const char *const keys[] = {
        [SUBMISSION_READY] = "compile.other_compiler",
        [SUBMISSION_COMPILE_ERROR] = "compile.error",
        [SUBMISSION_COMPILE_CUT_OFF] = "compile.cut_off",
        [SUBMISSION_NO_PROGRAM] = "compile.no_program",
        [SUBMISSION_UNREADABLE] = "compile.unreadable",
        [SUBMISSION_TOO_LARGE] = "compile.too_large",
        [SUBMISSION_NO_COMPILER] = "compile.no_compiler",
        [SUBMISSION_NO_ROOM] = "compile.no_room",
    };
    enum submission_state state = submission->state;
    if (state == SUBMISSION_READY && submission->rejected_by == NULL) {
        return;
    }
    const char *compiler =
        state == SUBMISSION_NO_COMPILER ? submission->compilation.toolchain : submission->compiler;
    bool is_missing = state == SUBMISSION_NO_COMPILER && submission->error == ENOENT;
    sentence_add(
        out, language, keys[state],
        FACTS(fact_word("file", path_name(submission->path)),
              fact_if(compiler != NULL, fact_word("compiler", compiler)),
              fact_if(submission->rejected_by != NULL, fact_word("usual", submission->rejected_by)),
              fact_if(!is_missing, fact_errno("error", submission->error)),
              fact_if(is_missing && submission->root == NULL,
                      fact_phrase("hint", "compile.name_another")),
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
    string_list_free(&submission->compiler_reads);
    buffer_free(&submission->source);
    buffer_free(&submission->messages);
    buffer_free(&submission->warnings);
}
