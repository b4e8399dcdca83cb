#include "cli/marking/roster.h"

#include <errno.h>
#include <stdlib.h>

#include "cli/console.h"
#include "cli/judge/language.h"
#include "lib/base/text.h"

enum { FOLDER_DEPTH_MAX = 32 };

static bool is_clutter(const char *name)
{
    static const char *const leftovers[] = {"__MACOSX", "Thumbs.db", "desktop.ini"};
    return name[0] == '.' ||
           text_to_choice(name, leftovers, sizeof leftovers / sizeof *leftovers) >= 0;
}

/* Adds the sources at or below the path. Returns false when memory runs out. */
static bool find_sources(struct student *student, const char *path, int depth)
{
    struct path_status status = path_status(path);
    if (status.kind == PATH_FILE && language_of(path) != NULL) {
        return string_list_add(&student->sources, path);
    }
    /* A link among a student's files could lead round in a circle, or to the whole class. */
    if (status.kind != PATH_FOLDER || (status.is_link && depth > 0)) {
        return true;
    }
    struct string_list names = {0};
    if (depth == FOLDER_DEPTH_MAX || !folder_list(path, &names)) {
        student->error = depth == FOLDER_DEPTH_MAX ? ENAMETOOLONG : errno;
    }
    bool going = student->error != ENOMEM;
    for (size_t i = 0; going && i < names.count; i++) {
        char inner[PATH_SIZE];
        if (!path_join(inner, path, names.items[i])) {
            student->error = errno;
        } else if (!is_clutter(names.items[i])) {
            going = find_sources(student, inner, depth + 1);
        }
    }
    string_list_free(&names);
    return going;
}

/* Adds the student if there is none of that name. NULL when memory runs out. */
static struct student *student_named(struct roster *roster, const char *name)
{
    for (size_t i = 0; i < roster->count; i++) {
        if (strcmp(roster->students[i].name, name) == 0) {
            return &roster->students[i];
        }
    }
    struct student *added = &roster->students[roster->count];
    added->name = strdup(name);
    roster->count += added->name != NULL;
    return added->name != NULL ? added : NULL;
}

/* It cuts the ending off a file's name. */
static bool add_entry(struct roster *roster, const char *folder, char *name, const char *excluded)
{
    char path[PATH_SIZE];
    if (!path_join(path, folder, name)) {
        return say_errno("mark.cannot_read", folder);
    }
    if (is_clutter(name) || path_is_same(path, excluded) || path_is_own_output(path)) {
        return true;
    }
    size_t name_offset = strlen(path) - strlen(name);
    if (path_status(path).kind != PATH_FOLDER) {
        name[strlen(name) - strlen(path_ending(name))] = '\0';
    }
    struct student *student = student_named(roster, name);
    if (student == NULL || !find_sources(student, path, 0)) {
        return console_fail_no_memory();
    }
    student->name_offset = name_offset;
    return true;
}

bool roster_read(struct roster *roster, const char *folder, const char *excluded)
{
    struct string_list names = {0};
    bool going = folder_list(folder, &names) || say_errno("mark.cannot_read", folder);
    *roster = (struct roster){.students = calloc(names.count + 1, sizeof *roster->students)};
    if (going && roster->students == NULL) {
        going = console_fail_no_memory();
    }
    for (size_t i = 0; going && roster->students != NULL && i < names.count; i++) {
        going = add_entry(roster, folder, names.items[i], excluded);
    }
    string_list_free(&names);
    return going &&
           (roster->count > 0 || say_error("mark.no_students", FACTS(fact_word("path", folder))));
}

void roster_free(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        free(roster->students[i].name);
        string_list_free(&roster->students[i].sources);
    }
    free(roster->students);
}
