/* Who is in a class. Each entry of the class's folder belongs to one student, and its name says to
 * whom: as Moodle or Canvas writes it, or else by all of the name but a file's ending. */
#ifndef FOURLINE_CLI_MARKING_ROSTER_H
#define FOURLINE_CLI_MARKING_ROSTER_H

#include "cli/marking/student.h"

/* It starts as all zeros. The students are in the order of their files' names. */
struct roster {
    struct student *students;
    size_t count;
};

/* Reads a folder or an archive. `out` is where the marks will go, and `problem` is as for
 * student_add(). Says why if it fails. Free the roster either way. */
bool roster_read(struct roster *roster, struct runner *runner, const char *path, const char *out,
                 const char *problem);

void roster_free(struct roster *roster);

#endif
