#include "cli/output.h"

#include <errno.h>

#include "cli/console.h"

bool output_make_folder(const char *path)
{
    return path_status(path).kind == PATH_FOLDER || folder_make(path) ||
           say_errno("output.cannot_make", path);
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

bool output_write_beside(const char *path, struct buffer *contents, char side[PATH_SIZE])
{
    const char *name = path_name(path);
    need_memory(contents->state == BUFFER_OK);
    errno = EEXIST;
    for (unsigned number = 1; errno == EEXIST; number++) {
        errno = ENAMETOOLONG;
        if (snprintf(side, PATH_SIZE, "%.*snew-%u-%s", (int)(name - path), path, number, name) <
                PATH_SIZE &&
            file_save(side, contents->data, contents->length)) {
            return true;
        }
    }
    return say_errno("output.cannot_write", path);
}

bool output_save(const char *folder, const char *name, struct buffer *contents, bool replace)
{
    char path[PATH_SIZE];
    char side[PATH_SIZE];
    if (!path_join(path, folder, name)) {
        return say_errno("output.cannot_write", path);
    }
    if ((!replace && !output_is_free(folder, name)) || !output_write_beside(path, contents, side)) {
        return false;
    }
    bool is_in_place = file_rename(side, path) || say_errno("output.cannot_write", path);
    (void)(is_in_place || file_remove(side));
    return is_in_place;
}
