#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDERS_OPEN_MAX = 16, NANOSECONDS_IN_MICROSECOND = 1000 };

struct path_status path_status(const char *path)
{
    struct stat found;
    struct path_status status = {.is_link = lstat(path, &found) == 0 && S_ISLNK(found.st_mode)};
    if (stat(path, &found) == 0) {
        status.kind = S_ISREG(found.st_mode)   ? PATH_FILE
                      : S_ISDIR(found.st_mode) ? PATH_FOLDER
                                               : PATH_OTHER;
        status.is_executable = (found.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0;
        status.size = (uint64_t)found.st_size;
        status.modified =
            found.st_mtim.tv_sec * SECOND + found.st_mtim.tv_nsec / NANOSECONDS_IN_MICROSECOND;
    }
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

bool path_is_same(const char *first, const char *second)
{
    struct stat files[2];
    return stat(first, &files[0]) == 0 && stat(second, &files[1]) == 0 &&
           files[0].st_dev == files[1].st_dev && files[0].st_ino == files[1].st_ino;
}

bool path_is_own_output(const char *path)
{
    for (int stream = STANDARD_OUTPUT; stream <= STANDARD_ERROR; stream++) {
        struct stat file;
        struct stat own;
        if (stat(path, &file) == 0 && fstat(stream, &own) == 0 && own.st_dev == file.st_dev &&
            own.st_ino == file.st_ino) {
            return true;
        }
    }
    return false;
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

bool file_is_ready(int file, int milliseconds)
{
    return poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, milliseconds) > 0;
}

bool file_write(int file, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(file, (const char *)bytes + done, length - done);
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

bool file_close(int file)
{
    return close(file) == 0;
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}

bool folder_make(const char *path)
{
    return mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0 || errno == EEXIST;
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

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    (void)remove(path); /* What cannot be removed is left, and the rest still goes. */
    return 0;
}

void folder_remove(const char *path)
{
    (void)nftw(path, remove_entry, FOLDERS_OPEN_MAX, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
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
