/* The part of files.h that is the same on every system. */
#include "os/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/base/text.h"

enum { CHUNK_SIZE = 16 * 1024, BLOCK_SIZE = 4096 };

static bool fail_with(int error)
{
    errno = error;
    return false;
}

const char *path_ending(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot != NULL ? dot : "";
}

bool path_join(char path[PATH_SIZE], const char *folder, const char *name)
{
    const char *separator = path_name(folder)[0] == '\0' ? "" : "/";
    return snprintf(path, PATH_SIZE, "%s%s%s", folder, separator, name) < PATH_SIZE ||
           fail_with(ENAMETOOLONG);
}

bool status_is_same(struct path_status first, struct path_status second)
{
    return first.kind != PATH_MISSING && first.kind == second.kind &&
           first.device == second.device && first.number == second.number;
}

bool path_is_same(const char *first, const char *second)
{
    return status_is_same(path_status(first), path_status(second));
}

bool path_is_own_output(const char *path)
{
    struct path_status status = path_status(path);
    return status_is_same(status, file_status(STANDARD_OUTPUT)) ||
           status_is_same(status, file_status(STANDARD_ERROR));
}

bool file_close(int file)
{
    return close(file) == 0;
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

static bool write_all(int file, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        size_t piece = length - done < CHUNK_SIZE ? length - done : CHUNK_SIZE;
        ptrdiff_t written = write(file, bytes + done, (unsigned)piece);
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

static bool close_or_remove(int file, const char *path, bool is_written)
{
    if (close_after(file, is_written)) {
        return true;
    }
    int error = errno;
    (void)file_remove(path);
    return fail_with(error);
}

bool file_save(const char *path, const void *bytes, size_t length)
{
    int file = file_open(path, FILE_MODE_CREATE);
    return file >= 0 && close_or_remove(file, path, write_all(file, bytes, length));
}

static bool copy_all(int from, int to)
{
    char chunk[CHUNK_SIZE];
    ptrdiff_t length = 0;
    do {
        length = file_read(from, chunk, sizeof chunk);
    } while (length > 0 && write_all(to, chunk, (size_t)length));
    return length == 0;
}

bool file_copy(const char *from, const char *to)
{
    int source = file_open(from, FILE_MODE_READ_NOW);
    if (source < 0) {
        return false;
    }
    int copy = file_open(to, FILE_MODE_CREATE);
    return close_after(source, copy >= 0 && close_or_remove(copy, to, copy_all(source, copy)));
}

void recode_if_gbk(struct buffer *text)
{
    if (text_is_valid(buffer_string(text), text->length)) {
        return;
    }
    struct buffer utf8 = {0};
    /* A lack of memory is passed on in the text's state. */
    if (gbk_to_utf8(text, &utf8) || utf8.state != BUFFER_OK) {
        buffer_free(text);
        *text = utf8;
    } else {
        buffer_free(&utf8);
    }
}

bool string_list_add(struct string_list *list, const char *string)
{
    char **items = realloc(list->items, (list->count + 2) * sizeof *items);
    if (items == NULL) {
        return fail_with(ENOMEM);
    }
    list->items = items;
    items[list->count] = strdup(string);
    if (items[list->count] == NULL) {
        return fail_with(ENOMEM);
    }
    items[++list->count] = NULL;
    return true;
}

void string_list_free(struct string_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (struct string_list){0};
}

static bool add_name(void *names, const char *name)
{
    return string_list_add(names, name);
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

bool folder_list(const char *path, struct string_list *names)
{
    bool listed = folder_visit(path, add_name, names);
    if (listed && names->count > 0) {
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    }
    return listed;
}

struct measurement {
    char path[PATH_SIZE];
    uint64_t left;
};

/* Even an empty file takes room. One that has gone meanwhile is no failure. */
static bool measure_entry(void *context, const char *name)
{
    struct measurement *measurement = context;
    char *end = strchr(measurement->path, '\0');
    size_t room = sizeof measurement->path - (size_t)(end - measurement->path);
    if ((size_t)snprintf(end, room, "/%s", name) >= room) {
        return fail_with(ENAMETOOLONG);
    }
    struct path_status status = path_status(measurement->path);
    uint64_t size = BLOCK_SIZE + (status.kind == PATH_FILE && !status.is_link ? status.size : 0);
    bool fits = (size <= measurement->left || fail_with(EFBIG)) &&
                (status.kind != PATH_MISSING || status.is_link || errno == ENOENT);
    measurement->left -= fits ? size : 0;
    if (fits && status.kind == PATH_FOLDER && !status.is_link) {
        fits = folder_visit(measurement->path, measure_entry, measurement) || errno == ENOENT;
    }
    *end = '\0';
    return fits;
}

bool folder_is_within(const char *path, uint64_t limit)
{
    struct measurement measurement = {.left = limit};
    snprintf(measurement.path, sizeof measurement.path, "%s", path);
    return folder_visit(path, measure_entry, &measurement);
}
