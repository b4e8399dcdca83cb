/* What one student has handed in: every source that may be the solution, wherever it lies among
 * their files, folders and archives. */
#ifndef FOURLINE_CLI_MARKING_STUDENT_H
#define FOURLINE_CLI_MARKING_STUDENT_H

#include "cli/judge/runner.h"
#include "lib/base/fact.h"

/* It starts as all zeros. */
struct student {
    /* Moodle's or Canvas's id may follow the name, after an underscore. */
    struct buffer name; /* harmless UTF-8, as are the labels */
    size_t length_without_id;

    /* Each source has an item in each of these. */
    struct string_list paths;
    struct string_list labels; /* its path as the teacher knows it */
    struct string_list roots;  /* the folder that its compiler may read, which is this student's */

    bool has_files;         /* that are no source, but may hold one */
    struct message trouble; /* why a source may have been missed; it has no key if none was */
    int archives;
    char home[PATH_SIZE]; /* a temporary folder for loose files and archives; or empty */
};

/* Adds a name of any bytes as harmless UTF-8. */
void add_harmless_name(struct buffer *out, const char *name, size_t length);

/* Hidden files, and what archivers and file managers leave. */
bool is_clutter(const char *name);

/* Takes an entry of the class's folder as this student's. `own_name` is what the student called it.
 * If `problem` is not NULL, a source counts only if it or one of its folders has that name. */
void student_add(struct student *student, struct runner *runner, const char *path,
                 const char *own_name, const char *problem);

void student_free(struct student *student);

#endif
