#include "cli/output.h"

#include <errno.h>

#include "cli/console.h"

bool output_make_folder(const char *path)
{
    return path_status(path).kind == PATH_FOLDER || folder_make(path) ||
           say_errno("output.cannot_make", path);
}

bool output_make_temporary_folder(char path[PATH_SIZE])
{
    if (folder_make_temporary(path)) {
        return true;
    }
    say_errno("output.no_temporary_folder", path);
    path[0] = '\0';
    return false;
}

bool output_is_free(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    if (!path_join(path, folder, name)) {
        return say_errno("output.cannot_write", path);
    }
    struct path_status status = path_status(path);
    return (status.kind == PATH_MISSING && !status.is_link) || say_errno("output.exists", path);
}

bool output_save(const char *folder, const char *name, const struct buffer *contents, bool replace)
{
    if (contents->state != BUFFER_OK) {
        return console_fail_no_memory();
    }
    char path[PATH_SIZE];
    return (path_join(path, folder, name) &&
            file_save(path, contents->data, contents->length, replace)) ||
           say_errno(errno == EEXIST ? "output.exists" : "output.cannot_write", path);
}
