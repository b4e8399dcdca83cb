/* The part of files.h that is the same on every system. */
#include "os/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHUNK_SIZE = 16 * 1024 };

static bool fail_with(int error)
{
    errno = error;
    return false;
}

bool path_join(char path[PATH_SIZE], const char *folder, const char *name)
{
    const char *separator = path_name(folder)[0] == '\0' ? "" : "/";
    return snprintf(path, PATH_SIZE, "%s%s%s", folder, separator, name) < PATH_SIZE ||
           fail_with(ENAMETOOLONG);
}

/* Closes the file, and keeps the reason for the earlier of two failures. */
static bool close_after(int file, bool succeeded)
{
    int error = errno;
    bool closed = file_close(file);
    return succeeded ? closed : fail_with(error);
}

static bool read_all(int file, size_t limit, struct buffer *contents)
{
    for (size_t total = 0; total <= limit;) {
        char chunk[CHUNK_SIZE];
        ptrdiff_t length = file_read(file, chunk, sizeof chunk);
        if (length <= 0) {
            return length == 0;
        }
        if (buffer_add(contents, chunk, (size_t)length) == NULL) {
            return fail_with(ENOMEM);
        }
        total += (size_t)length;
    }
    return fail_with(EFBIG);
}

bool file_load(const char *path, size_t limit, struct buffer *contents)
{
    int file = file_open(path, FILE_MODE_READ_NOW);
    return file >= 0 && close_after(file, read_all(file, limit, contents));
}

bool file_save(const char *path, const void *bytes, size_t length, bool replace)
{
    if (replace && !file_remove(path) && errno != ENOENT) {
        return false;
    }
    int file = file_open(path, FILE_MODE_CREATE);
    return file >= 0 && close_after(file, file_write(file, bytes, length));
}

static bool add_name(void *context, const char *name)
{
    struct listing *listing = context;
    /* The array doubles whenever the count reaches a power of two. */
    if ((listing->count & (listing->count - 1)) == 0) {
        char **names = realloc(listing->names, (2 * listing->count + 1) * sizeof *names);
        if (names == NULL) {
            return fail_with(ENOMEM);
        }
        listing->names = names;
    }
    char *copy = strdup(name);
    listing->names[listing->count++] = copy;
    return copy != NULL || fail_with(ENOMEM);
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

bool folder_list(const char *path, struct listing *listing)
{
    *listing = (struct listing){0};
    if (!folder_visit(path, add_name, listing)) {
        int error = errno;
        listing_free(listing);
        return fail_with(error);
    }
    if (listing->count > 0) {
        qsort(listing->names, listing->count, sizeof *listing->names, compare_names);
    }
    return true;
}

void listing_free(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->names[i]);
    }
    free(listing->names);
    *listing = (struct listing){0};
}
