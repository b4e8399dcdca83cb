#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDERS_OPEN_MAX = 16, NANOSECONDS_IN_MICROSECOND = 1000 };

static struct path_status describe(const struct stat *found)
{
    return (struct path_status){
        .kind = S_ISREG(found->st_mode)   ? PATH_FILE
                : S_ISDIR(found->st_mode) ? PATH_FOLDER
                                          : PATH_OTHER,
        .is_executable = (found->st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0,
        .size = (uint64_t)found->st_size,
        .modified =
            found->st_mtim.tv_sec * SECOND + found->st_mtim.tv_nsec / NANOSECONDS_IN_MICROSECOND,
        .device = found->st_dev,
        .number = found->st_ino,
    };
}

struct path_status file_status(int file)
{
    struct stat found;
    return fstat(file, &found) == 0 ? describe(&found) : (struct path_status){0};
}

struct path_status path_status(const char *path)
{
    struct stat found;
    struct path_status status =
        stat(path, &found) == 0 ? describe(&found) : (struct path_status){0};
    status.is_link = lstat(path, &found) == 0 && S_ISLNK(found.st_mode);
    return status;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool path_absolute(char absolute[PATH_SIZE], const char *path)
{
    char here[PATH_SIZE] = "";
    return (path[0] == '/' || getcwd(here, sizeof here) != NULL) && path_join(absolute, here, path);
}

int file_open(const char *path, enum file_mode mode)
{
    static const int flags[] = {
        [FILE_MODE_READ] = O_RDONLY,
        [FILE_MODE_READ_NOW] = O_RDONLY | O_NONBLOCK,
        [FILE_MODE_CREATE] = O_WRONLY | O_CREAT | O_EXCL,
    };
    return open(path, flags[mode] | O_CLOEXEC | O_NOCTTY, 0666);
}

ptrdiff_t file_read(int file, void *bytes, size_t size)
{
    return read(file, bytes, size);
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}

bool file_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool file_make_executable(const char *path)
{
    return chmod(path, S_IRWXU) == 0;
}

bool gbk_to_utf8(const struct buffer *gbk, struct buffer *utf8)
{
    size_t room = 2 * gbk->length;
    if (!buffer_reserve(utf8, room)) {
        return false;
    }
    iconv_t converter = iconv_open("UTF-8", "GB18030");
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *from = gbk->data;
    char *to = utf8->data;
    size_t left = gbk->length;
    bool converted = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    utf8->length = (size_t)(to - utf8->data);
    iconv_close(converter);
    return converted;
}

bool folder_make(const char *path)
{
    return mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0;
}

bool folder_make_temporary(char path[PATH_SIZE])
{
    const char *parent = getenv("TMPDIR");
    parent = parent != NULL && parent[0] != '\0' ? parent : "/tmp";
    char pattern[PATH_SIZE];
    if (path_join(pattern, parent, "fourline-XXXXXX") && path_absolute(path, pattern) &&
        mkdtemp(path) != NULL) {
        return true;
    }
    snprintf(path, PATH_SIZE, "%s", parent);
    return false;
}

struct removal {
    const char *top;
    unsigned steps; /* how many names have been removed or moved */
};

/* A folder that lies too deep is moved up to the top, where a later pass finds it. So neither
 * paths nor open descriptors grow with the depth. */
static bool remove_entry(struct removal *removal, int parent, const char *name, int depth)
{
    bool was_file = unlinkat(parent, name, 0) == 0;
    if (was_file || errno != EISDIR) {
        return was_file;
    }
    if (fchmodat(parent, name, S_IRWXU, 0) == 0 && depth >= FOLDERS_OPEN_MAX) {
        char higher[PATH_SIZE];
        snprintf(higher, sizeof higher, "%s/moved-%u", removal->top, removal->steps);
        return renameat(parent, name, AT_FDCWD, higher) == 0;
    }
    int file = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fdopendir(file);
    for (const struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            remove_entry(removal, file, entry->d_name, depth + 1)) {
            removal->steps++;
        }
    }
    (void)(folder != NULL ? closedir(folder) : close(file));
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

void folder_remove(const char *path)
{
    struct removal removal = {.top = path};
    for (bool is_gone = rmdir(path) == 0; !is_gone;) {
        unsigned before = removal.steps;
        is_gone = remove_entry(&removal, AT_FDCWD, path, 0) || removal.steps == before;
    }
}

bool folder_visit(const char *path, bool (*visit)(void *context, const char *name), void *context)
{
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    bool going = true;
    while (going) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (entry == NULL) {
            going = errno == 0;
            break;
        }
        const char *name = entry->d_name;
        going = strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || visit(context, name);
    }
    int error = errno;
    closedir(folder);
    errno = error;
    return going;
}

void find_program(const char *name, char path[PATH_SIZE])
{
    if (strchr(name, '/') != NULL) {
        snprintf(path, PATH_SIZE, "%s", name);
        return;
    }
    const char *folders = getenv("PATH");
    folders = folders != NULL ? folders : "/usr/bin:/bin";
    do {
        char joined[PATH_SIZE];
        size_t length = strcspn(folders, ":");
        snprintf(path, PATH_SIZE, "%.*s", (int)length, folders);
        if (path_join(joined, path, name) && access(joined, X_OK) == 0 &&
            path_status(joined).kind == PATH_FILE && path_absolute(path, joined)) {
            return;
        }
        folders += length;
    } while (*folders++ == ':');
    path[0] = '\0';
}
