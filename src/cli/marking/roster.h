/* Who is in a class, and what each has handed in. A student is a folder, or the files that share a
 * name but for their endings. */
#ifndef FOURLINE_CLI_MARKING_ROSTER_H
#define FOURLINE_CLI_MARKING_ROSTER_H

#include "os/files.h"

struct student {
    char *name;                 /* any bytes */
    struct string_list sources; /* their paths */
    size_t name_offset;         /* where, in each of those, the class's folder ends */
    int error;                  /* why one of the student's folders could not be read, or 0 */
};

/* The students are in the order of their files' names. */
struct roster {
    struct student *students;
    size_t count;
};

/* Hidden files, what archivers and file managers leave, and the folder `excluded` are no one's.
 * Says why if it fails. Free the roster either way. */
bool roster_read(struct roster *roster, const char *folder, const char *excluded);

void roster_free(struct roster *roster);

#endif
