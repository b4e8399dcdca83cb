#include "cli/judge/submission.h"

#include <errno.h>

#include "cli/console.h"
#include "cli/judge/encoding.h"

enum { SOURCE_MEBIBYTES = 1 };

struct submission submission_of(const char *path, const struct settings *settings)
{
    const struct programming_language *known = language_of(path);
    struct submission submission = {
        .path = path,
        .compile_command = settings->compile_command,
        .language = known != NULL ? known : &other_language,
        .compilers = {settings->compile_command},
        .program = {settings->input_file, settings->output_file},
    };
    if (settings->compile_command == NULL) {
        memcpy(submission.compilers, submission.language->compilers, sizeof known->compilers);
    }
    return submission;
}

void submission_fail(struct submission *submission, enum submission_state state)
{
    need_memory(errno != ENOMEM);
    submission->error = errno;
    submission->state = state;
}

/* Java looks for the classes of a package from the folder above the package's own. So for the class
 * hw.four.Main, the origin of src/hw/four/Main.java is src. */
static bool find_origin(struct submission *submission)
{
    char *origin = submission->origin;
    if (!path_absolute(origin, submission->path)) {
        return false;
    }
    const char *package = submission->names.entry;
    size_t length = strlen(package) - strlen(path_ending(package));
    size_t end = (size_t)(path_name(origin) - origin);
    size_t start = end - length - 1;
    bool is_in_package =
        package[length] == '.' && length + 1 < end && strchr("/\\", origin[start - 1]) != NULL;
    for (size_t i = 0; is_in_package && i < length; i++) {
        is_in_package = package[i] == '.' || package[i] == origin[start + i];
    }
    origin[is_in_package ? start : end] = '\0';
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
        submission_fail(submission, errno == EFBIG ? SUBMISSION_TOO_LARGE : SUBMISSION_UNREADABLE);
        return;
    }
    encoding_make_utf8(source, submission->language->is_interpreted);
    const char *text = need_text(source);
    const struct programming_language *language = submission->language;
    snprintf(submission->names.stem, SOURCE_NAME_SIZE, "%s", language->stem);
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
    if (state == SUBMISSION_READY && submission->attempt == 0) {
        return;
    }
    const char *compiler =
        submission->compilers[state == SUBMISSION_READY ? submission->attempt : 0];
    if (state == SUBMISSION_NO_COMPILER) {
        compiler = submission->compilation.toolchain;
    }
    bool is_missing = state == SUBMISSION_NO_COMPILER && submission->error == ENOENT;
    sentence_add(
        out, language, keys[state],
        FACTS(fact_word("file", path_name(submission->path)), fact_word("compiler", compiler),
              fact_word("usual", submission->compilers[0]),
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
    string_list_free(&submission->checked.command);
    string_list_free(&submission->checked_compilation.command);
    string_list_free(&submission->compiler_reads);
    string_list_free(&submission->named_files);
    buffer_free(&submission->source);
    buffer_free(&submission->messages);
    buffer_free(&submission->warnings);
}
