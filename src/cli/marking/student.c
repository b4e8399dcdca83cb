#include "cli/marking/student.h"

#include <errno.h>

#include "cli/console.h"
#include "cli/judge/language.h"
#include "cli/marking/archive.h"
#include "lib/base/text.h"

enum { FOLDER_DEPTH_MAX = 32, SOURCES_MAX = 20, ARCHIVES_MAX = 4, LOOSE_SIZE_MAX = 1024 * 1024 };

/* For each archive, so that all of a student's together take at most what one run may. */
#define UNPACKED_SIZE_MAX (128 * MEBIBYTE)

/* Where a search through a student's files has got to. */
struct search {
    struct student *student;
    struct runner *runner;
    const char *problem; /* NULL once a folder has had that name */
    const char *root;
    int depth;
};

/* Bytes that are neither UTF-8 nor GBK are spelt out, so that names can still be told apart. */
void add_harmless_name(struct buffer *out, const char *name, size_t length)
{
    struct buffer recoded = {0};
    buffer_add(&recoded, name, length);
    recode_if_gbk(&recoded);
    struct text text = text_of_string(need_text(&recoded));
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        char shown[sizeof "%FFFFFFFF"] = "";
        if (text_is_safe_to_show(found)) {
            text_encode(found, shown);
        } else {
            snprintf(shown, sizeof shown, "%%%02X", (unsigned)found % TEXT_BAD_BYTE);
        }
        buffer_add_text(out, shown);
    }
    buffer_free(&recoded);
}

bool is_clutter(const char *name)
{
    static const char *const leftovers[] = {"__MACOSX", "Thumbs.db", "desktop.ini"};
    return name[0] == '.' ||
           text_to_choice(name, leftovers, sizeof leftovers / sizeof *leftovers) >= 0;
}

/* Tools fill these with sources that are not the student's. */
static bool is_made_by_tool(const char *path)
{
    static const char *const names[] = {"venv", "site-packages", "node_modules", "CMakeFiles"};
    char marker[PATH_SIZE];
    return text_to_choice(path_name(path), names, sizeof names / sizeof *names) >= 0 ||
           strncmp(path_name(path), "cmake-build-", strlen("cmake-build-")) == 0 ||
           (path_join(marker, path, "pyvenv.cfg") && path_status(marker).kind == PATH_FILE);
}

static void note_unreadable(struct student *student, const char *path, int error)
{
    need_memory(error != ENOMEM);
    message_set(&student->trouble, "compile.unreadable",
                FACTS(fact_word("file", path_name(path)), fact_errno("error", error)));
}

static void note_too_many(struct student *student)
{
    message_set(&student->trouble, "doubt.too_many",
                FACTS(fact_number("sources", SOURCES_MAX), fact_number("archives", ARCHIVES_MAX)));
}

static bool make_home(struct search search)
{
    char *home = search.student->home;
    return home[0] != '\0' || runner_make_folder(search.runner, home);
}

static void find_sources(struct search search, const char *path, const char *label);

static void search_folder(struct search search, const char *path, const char *label)
{
    struct string_list names = {0};
    if (search.depth++ == FOLDER_DEPTH_MAX || !folder_list(path, &names)) {
        note_unreadable(search.student, label,
                        search.depth > FOLDER_DEPTH_MAX ? ENAMETOOLONG : errno);
    }
    for (size_t i = 0; i < names.count; i++) {
        char inner[PATH_SIZE];
        char inner_label[PATH_SIZE];
        if (!path_join(inner, path, names.items[i]) ||
            !path_join(inner_label, label, names.items[i])) {
            note_unreadable(search.student, label, errno);
        } else if (!is_clutter(names.items[i]) && !is_made_by_tool(inner)) {
            find_sources(search, inner, inner_label);
        }
    }
    string_list_free(&names);
}

static void search_archive(struct search search, const char *path, const char *label)
{
    struct student *student = search.student;
    char name[sizeof ".-2147483648"];
    char folder[PATH_SIZE];
    snprintf(name, sizeof name, ".%d", ++student->archives);
    if (student->archives > ARCHIVES_MAX) {
        note_too_many(student);
    } else if (!make_home(search) || !path_join(folder, student->home, name)) {
        note_unreadable(student, label, errno);
    } else if (archive_unpack(search.runner, path, folder, UNPACKED_SIZE_MAX, &student->trouble)) {
        search.root = folder;
        search_folder(search, folder, label);
    }
}

static void find_sources(struct search search, const char *path, const char *label)
{
    struct student *student = search.student;
    struct path_status status = path_status(path);
    const char *name = path_name(path);
    char stem[PATH_SIZE];
    snprintf(stem, sizeof stem, "%.*s", (int)archive_stem_length(name), name);
    if (search.problem != NULL && text_same_word(stem, search.problem)) {
        search.problem = NULL;
    }
    /* A link among a student's files could lead to a classmate's, or to the teacher's. */
    bool is_followed = !status.is_link || search.depth == 0;
    if (is_followed && status.kind == PATH_FOLDER) {
        search_folder(search, path, label);
    } else if (is_followed && status.kind == PATH_FILE && archive_is(name)) {
        search_archive(search, path, label);
    } else if (!is_followed || status.kind != PATH_FILE || language_of(name) == NULL) {
        student->has_files |= search.problem == NULL;
    } else if (search.problem == NULL && student->paths.count == SOURCES_MAX) {
        note_too_many(student);
    } else if (search.problem == NULL) {
        struct buffer harmless = {0};
        add_harmless_name(&harmless, label, strlen(label));
        need_added(&student->paths, path);
        need_added(&student->labels, need_text(&harmless));
        need_added(&student->roots, search.root);
        buffer_free(&harmless);
    }
}

/* A loose file lies among the classmates'. It is copied to a folder with only this student's, under
 * the name by which their other files know it. A large one is no header or module, and stays. */
void student_add(struct student *student, struct runner *runner, const char *path,
                 const char *own_name, const char *problem)
{
    struct search search = {student, runner, problem, .root = path};
    struct path_status status = path_status(path);
    char copy[PATH_SIZE];
    bool is_copied = false;
    if (status.kind == PATH_FILE) {
        if (!make_home(search) || !path_join(copy, student->home, own_name)) {
            note_unreadable(student, path, errno);
            return;
        }
        search.root = student->home;
        is_copied = status.size <= LOOSE_SIZE_MAX && file_copy(path, copy);
    }
    find_sources(search, is_copied ? copy : path, path_name(path));
}

void student_free(struct student *student)
{
    buffer_free(&student->name);
    string_list_free(&student->paths);
    string_list_free(&student->labels);
    string_list_free(&student->roots);
}
