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
    uint64_t device;       /* with `number`, it tells one file from all others */
    uint64_t number;
};

struct path_status path_status(const char *path);

/* What follows the last separator. */
const char *path_name(const char *path);

/* From the last dot of the name; or "". */
const char *path_ending(const char *path);

/* `path` may not overlap the others. */
bool path_join(char path[PATH_SIZE], const char *folder, const char *name);

/* The same place, named so that the current folder does not matter. */
bool path_absolute(char absolute[PATH_SIZE], const char *path);

/* Whether both exist, and are one file or folder. */
bool path_is_same(const char *first, const char *second);
bool status_is_same(struct path_status first, struct path_status second);

/* Whether this process's standard output or standard error goes to that file. */
bool path_is_own_output(const char *path);

/* Looks for a program as a shell does. The path is empty if there is none. Only Linux needs it. */
void find_program(const char *name, char path[PATH_SIZE]);

/* Open files, by their descriptors */

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR, STANDARD_STREAMS };

enum file_mode {
    FILE_MODE_READ,
    FILE_MODE_READ_NOW, /* never waits, even if the path names a pipe */
    FILE_MODE_CREATE,   /* fails with EEXIST if anything has the name, a link included */
};

/* Returns -1 if it fails. */
int file_open(const char *path, enum file_mode mode);

/* Waits for some bytes, and returns how many it took: 0 at the end, and -1 if it fails. */
ptrdiff_t file_read(int file, void *bytes, size_t size);

struct path_status file_status(int file);
bool file_close(int file);

/* Whole files */

/* Appends the file, and never waits. Past `limit` bytes it stops, and fails with EFBIG. */
bool file_load(const char *path, size_t limit, struct buffer *contents);

/* These two make a new file, and fail with EEXIST if the name is taken. They leave none that is
 * half written. */
bool file_save(const char *path, const void *bytes, size_t length);
bool file_copy(const char *from, const char *to);

/* Gives a file a new name in one step, in place of any file or link that has it. */
bool file_rename(const char *from, const char *to);

/* A compiler in the sandbox cannot do this for the program that it makes. */
bool file_make_executable(const char *path);

/* Removes a file or a link. */
bool file_remove(const char *path);

/* Chinese Windows saves and prints GBK. This makes UTF-8 of a text that is that and is not UTF-8
 * already. Any other is left alone. */
void recode_if_gbk(struct buffer *text);

/* Its part that differs between systems, which fills an empty buffer. */
bool gbk_to_utf8(const struct buffer *gbk, struct buffer *utf8);

/* Folders */

/* The parent must exist. Fails with EEXIST if the name is taken. */
bool folder_make(const char *path);

/* Makes an empty folder among the temporary files, and gives its absolute path. If it fails, `path`
 * is the folder in which it tried. */
bool folder_make_temporary(char path[PATH_SIZE]);

/* Removes the folder, however deep it is and whatever its permissions are. It follows no link. */
void folder_remove(const char *path);

/* Whether all that is in a folder takes at most so many bytes of the disk. One that cannot be read
 * to the end does not. */
bool folder_is_within(const char *path, uint64_t limit);

/* It starts as all zeros, and owns its strings. A NULL follows the last, as in argv. */
struct string_list {
    char **items;
    size_t count;
};

bool string_list_add(struct string_list *list, const char *string);
void string_list_free(struct string_list *list);

/* Adds a folder's names to an empty list, in the order of their bytes. Free it either way. */
bool folder_list(const char *path, struct string_list *names);

/* Calls `visit` with each name but . and .., in no order, and fails if that does. */
bool folder_visit(const char *path, bool (*visit)(void *context, const char *name), void *context);

#endif
