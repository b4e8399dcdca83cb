#include "cli/judge/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/console.h"

enum { FOLDERS_OPEN_MAX = 16 };

bool folder_make(char path[PATH_MAX])
{
    const char *parent = getenv("TMPDIR");
    parent = parent != NULL && parent[0] != '\0' ? parent : "/tmp";
    /* A name that is cut short lacks the Xs, so mkdtemp() refuses it. */
    snprintf(path, PATH_MAX, "%s/fourline-XXXXXX", parent);
    if (mkdtemp(path) == NULL) {
        path[0] = '\0';
        return console_fail("cannot make a folder in '%s': %s", parent, strerror(errno));
    }
    return true;
}

int folder_open(const char *path, const char *name, int flags)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return -1;
    }
    int file = openat(folder, name, flags | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, S_IRUSR | S_IWUSR);
    int error = errno;
    close(folder);
    errno = error;
    return file;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    (void)remove(path); /* what cannot be removed is left, and the rest still goes */
    return 0;
}

void folder_remove(const char *path)
{
    (void)nftw(path, remove_entry, FOLDERS_OPEN_MAX, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static bool is_own_output(const struct stat *file)
{
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat own;
        if (fstat(stream, &own) == 0 && own.st_dev == file->st_dev && own.st_ino == file->st_ino) {
            return true;
        }
    }
    return false;
}

static bool is_new_file(const char *name, microseconds since)
{
    enum { NANOSECONDS = 1000 }; /* in a microsecond */
    struct stat file;
    return lstat(name, &file) == 0 && S_ISREG(file.st_mode) && !is_own_output(&file) &&
           file.st_mtim.tv_sec * SECOND + file.st_mtim.tv_nsec / NANOSECONDS >= since;
}

bool folder_find_new_file(microseconds since, char name[NAME_MAX + 1])
{
    name[0] = '\0';
    DIR *folder = opendir(".");
    if (folder == NULL) {
        return false;
    }
    for (struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        if ((name[0] == '\0' || strcmp(entry->d_name, name) < 0) &&
            is_new_file(entry->d_name, since)) {
            snprintf(name, NAME_MAX + 1, "%s", entry->d_name);
        }
    }
    closedir(folder);
    return name[0] != '\0';
}
