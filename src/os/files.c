/* The part of files.h that is the same on every system. */
#include "os/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/base/text.h"

enum { CHUNK_SIZE = 16 * 1024 };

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

static bool are_same(struct path_status first, struct path_status second)
{
    return first.kind != PATH_MISSING && first.kind == second.kind &&
           first.device == second.device && first.number == second.number;
}

bool path_is_same(const char *first, const char *second)
{
    return are_same(path_status(first), path_status(second));
}

bool path_is_own_output(const char *path)
{
    struct path_status status = path_status(path);
    return are_same(status, file_status(STANDARD_OUTPUT)) ||
           are_same(status, file_status(STANDARD_ERROR));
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

bool file_save(const char *path, const void *bytes, size_t length, bool replace)
{
    if (replace && !file_remove(path) && errno != ENOENT) {
        return false;
    }
    int file = file_open(path, FILE_MODE_CREATE);
    return file >= 0 && close_after(file, write_all(file, bytes, length));
}

void recode_if_gbk(struct buffer *text)
{
    struct buffer utf8 = {0};
    bool recoded = !text_is_valid(buffer_string(text), text->length) &&
                   (gbk_to_utf8(text, &utf8) || utf8.state != BUFFER_OK);
    buffer_free(recoded ? text : &utf8);
    *text = recoded ? utf8 : *text;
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
