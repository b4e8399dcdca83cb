/* Paths, files and folders. A path is UTF-8 on every system, and bytes pass unchanged. A function
 * that fails leaves the reason in errno, and prints nothing. */
#ifndef FOURLINE_OS_FILES_H
#define FOURLINE_OS_FILES_H

#include <stddef.h>

#include "lib/base/buffer.h"
#include "os/clock.h"

enum { PATH_SIZE = 4096 };

/* Paths */

enum path_kind { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_OTHER };

/* Of a link, all but `is_link` describe what it leads to. */
struct path_status {
    enum path_kind kind;
    bool is_link;
    bool is_executable;
    uint64_t size;
    microseconds modified; /* as clock_date() counts */
};

struct path_status path_status(const char *path);

/* What follows the last separator. */
const char *path_name(const char *path);

/* `path` may not overlap the others. */
bool path_join(char path[PATH_SIZE], const char *folder, const char *name);

/* The same place, named so that the current folder does not matter. */
bool path_absolute(char absolute[PATH_SIZE], const char *path);

/* Whether both exist, and are one file or folder. */
bool path_is_same(const char *first, const char *second);

/* Whether this process's standard output or standard error goes to that file. */
bool path_is_own_output(const char *path);

/* Open files, by their descriptors */

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

enum file_mode {
    FILE_MODE_READ,
    FILE_MODE_READ_NOW, /* never waits, even if the path names a pipe */
    FILE_MODE_CREATE,   /* fails with EEXIST if anything has the name, a link included */
};

/* Returns -1 if it fails. */
int file_open(const char *path, enum file_mode mode);

/* Waits for some bytes, and returns how many it took: 0 at the end, and -1 if it fails. */
ptrdiff_t file_read(int file, void *bytes, size_t size);

/* Whether file_read() would return at once, now or within that time. */
bool file_is_ready(int file, int milliseconds);

bool file_write(int file, const void *bytes, size_t length);
bool file_close(int file);

/* Whole files */

/* Appends the file, and never waits. Past `limit` bytes it stops, and fails with EFBIG. */
bool file_load(const char *path, size_t limit, struct buffer *contents);

/* Fails with EEXIST unless it may replace. It never writes through a link to some other file. */
bool file_save(const char *path, const void *bytes, size_t length, bool replace);

/* Removes a file or a link. */
bool file_remove(const char *path);

/* Folders */

/* The parent must exist. It is no failure if the name is taken already. */
bool folder_make(const char *path);

/* Makes an empty folder among the temporary files, and gives its absolute path. If it fails, `path`
 * is the folder in which it tried. */
bool folder_make_temporary(char path[PATH_SIZE]);

/* Removes all that it can of the folder, and follows no link. */
void folder_remove(const char *path);

/* The names in a folder, but for . and .., in the order of their bytes. */
struct listing {
    char **names;
    size_t count;
};

/* A listing that fails is empty. */
bool folder_list(const char *path, struct listing *listing);
void listing_free(struct listing *listing);

/* Calls `visit` with each name, in no order, and fails if that does. */
bool folder_visit(const char *path, bool (*visit)(void *context, const char *name), void *context);

#endif
