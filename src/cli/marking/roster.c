#include "cli/marking/roster.h"

#include <errno.h>
#include <stdlib.h>

#include "cli/console.h"
#include "cli/judge/language.h"
#include "lib/base/text.h"
#include "os/files.h"

enum { FOLDER_DEPTH_MAX = 32 };

static bool is_clutter(const char *name)
{
    static const char *const leftovers[] = {"__MACOSX", "Thumbs.db", "desktop.ini"};
    return name[0] == '.' ||
           text_to_choice(name, leftovers, sizeof leftovers / sizeof *leftovers) >= 0;
}

static char *copy_of(const char *text, size_t length)
{
    char *copy = calloc(length + 1, 1);
    return copy != NULL ? memcpy(copy, text, length) : NULL;
}

/* Adds the sources at or below the path, whose first `prefix` bytes name the class's folder.
 * Returns false when memory runs out. */
static bool find_sources(struct student *student, const char *path, size_t prefix, int depth)
{
    struct path_status status = path_status(path);
    if (status.kind == PATH_FILE && language_of(path) != NULL) {
        if (student->source_count++ == 0) {
            student->source = copy_of(path, strlen(path));
        }
        buffer_add_text(&student->files, student->source_count > 1 ? ", " : "");
        buffer_add_text(&student->files, path + prefix);
        return student->source != NULL && student->files.state == BUFFER_OK;
    }
    /* A link among a student's files could lead round in a circle, or to the whole class. */
    if (status.kind != PATH_FOLDER || (status.is_link && depth > 0)) {
        return true;
    }
    struct listing listing;
    if (depth == FOLDER_DEPTH_MAX || !folder_list(path, &listing)) {
        student->error = depth == FOLDER_DEPTH_MAX ? ENAMETOOLONG : errno;
        return student->error != ENOMEM;
    }
    bool found = true;
    for (size_t i = 0; i < listing.count && found; i++) {
        char inner[PATH_SIZE];
        if (!path_join(inner, path, listing.names[i])) {
            student->error = errno;
        } else if (!is_clutter(listing.names[i])) {
            found = find_sources(student, inner, prefix, depth + 1);
        }
    }
    listing_free(&listing);
    return found;
}

/* Adds the student if there is none of that name. NULL when memory runs out. */
static struct student *student_named(struct roster *roster, const char *name, size_t length)
{
    for (size_t i = 0; i < roster->count; i++) {
        const char *known = roster->students[i].name;
        if (strncmp(known, name, length) == 0 && known[length] == '\0') {
            return &roster->students[i];
        }
    }
    struct student *added = &roster->students[roster->count];
    added->name = copy_of(name, length);
    roster->count += added->name != NULL;
    return added->name != NULL ? added : NULL;
}

static bool add_entry(struct roster *roster, const char *folder, const char *name,
                      const char *excluded)
{
    char path[PATH_SIZE];
    if (!path_join(path, folder, name)) {
        return say_error("mark.cannot_read",
                         FACTS(fact_word("path", folder), fact_errno("error", errno)));
    }
    if (is_clutter(name) || path_is_same(path, excluded) || path_is_own_output(path)) {
        return true;
    }
    size_t ending = path_status(path).kind == PATH_FOLDER ? 0 : strlen(ending_of(name));
    struct student *student = student_named(roster, name, strlen(name) - ending);
    return (student != NULL && find_sources(student, path, strlen(path) - strlen(name), 0)) ||
           console_fail_no_memory();
}

bool roster_read(struct roster *roster, const char *folder, const char *excluded)
{
    struct listing listing;
    if (!folder_list(folder, &listing)) {
        return say_error("mark.cannot_read",
                         FACTS(fact_word("path", folder), fact_errno("error", errno)));
    }
    *roster = (struct roster){.students = calloc(listing.count + 1, sizeof *roster->students)};
    bool read = roster->students != NULL;
    if (!read) {
        console_fail_no_memory();
    }
    for (size_t i = 0; i < listing.count && read; i++) {
        read = add_entry(roster, folder, listing.names[i], excluded);
    }
    listing_free(&listing);
    return read &&
           (roster->count > 0 || say_error("mark.no_students", FACTS(fact_word("path", folder))));
}

void roster_free(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        free(roster->students[i].name);
        free(roster->students[i].source);
        buffer_free(&roster->students[i].files);
    }
    free(roster->students);
}
