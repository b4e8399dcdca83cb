/* Makes one call fail, in a copy of the command that is linked with this file.
 * With FAULT=N it is the first call from the Nth place in the code that reaches a function below.
 * The linker's --wrap sends each call here, and names the true function __real_NAME. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "lib/check/boards.h"
#include "os/files.h"

enum { PLACES_MAX = 500 };

/* A fault may come between fork and exec, when standard error is already the program's.
 * NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
static int own_stderr;

/* The code that saves a coverage build's counts, as the program exits, must not meet a fault. */
static void stop_faults(void)
{
    unsetenv("FAULT");
}

__attribute__((constructor)) static void stop_faults_at_exit(void)
{
    own_stderr = fcntl(STANDARD_ERROR, F_DUPFD_CLOEXEC, 0);
    if (own_stderr < 0 || atexit(stop_faults) != 0) {
        abort();
    }
}

static bool must_fail(const void *place, const char *function)
{
    /* With NO_MEMORY_AFTER=FILE, no buffer can grow once that file holds something. */
    const char *sign = getenv("NO_MEMORY_AFTER");
    if (sign != NULL && strcmp(function, "buffer_grow") == 0 && path_status(sign).size > 0) {
        return true;
    }
    static const void *seen[PLACES_MAX];
    static long seen_count;
    for (long i = 0; i < seen_count; i++) {
        if (seen[i] == place) {
            return false;
        }
    }
    if (seen_count == PLACES_MAX) {
        abort();
    }
    seen[seen_count++] = place;
    const char *fault = getenv("FAULT");
    if (fault == NULL || strtol(fault, NULL, 10) != seen_count) {
        return false;
    }
    dprintf(own_stderr, "[%s fails]\n", function);
    /* The command exits at ENOMEM, and must find its way back from anything else. */
    errno = strstr(function, "alloc") != NULL || strstr(function, "str") == function ? ENOMEM : EIO;
    return true;
}

#define WRAP(type, name, failure, parameters, arguments)                                           \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        return must_fail(__builtin_return_address(0), #name) ? (failure)                           \
                                                             : __real_##name arguments;            \
    }

static bool run_out(struct buffer *buffer)
{
    buffer_free(buffer);
    buffer->state = BUFFER_NO_MEMORY;
    return false;
}

WRAP(void *, malloc, NULL, (size_t size), (size))
WRAP(void *, calloc, NULL, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, NULL, (void *old, size_t size), (old, size))
WRAP(char *, getcwd, NULL, (char *path, size_t size), (path, size))
WRAP(char *, mkdtemp, NULL, (char *path), (path))
WRAP(DIR *, opendir, NULL, (const char *path), (path))
WRAP(FILE *, fopen, NULL, (const char *path, const char *mode), (path, mode))
WRAP(int, fclose, EOF, (FILE * file), (file))
WRAP(ssize_t, read, -1, (int file, void *bytes, size_t size), (file, bytes, size))
WRAP(int, poll, -1, (struct pollfd * files, nfds_t count, int wait), (files, count, wait))
WRAP(sighandler_t, signal, SIG_ERR, (int number, sighandler_t handler), (number, handler))
WRAP(int, mkdir, -1, (const char *path, mode_t mode), (path, mode))
WRAP(int, unlink, -1, (const char *path), (path))
WRAP(ssize_t, write, -1, (int file, const void *bytes, size_t size), (file, bytes, size))
WRAP(int, pipe2, -1, (int *ends, int flags), (ends, flags))
WRAP(ssize_t, pwrite, -1, (int file, const void *bytes, size_t size, off_t offset),
     (file, bytes, size, offset))
WRAP(ssize_t, getrandom, -1, (void *bytes, size_t size, unsigned flags), (bytes, size, flags))
WRAP(int, getrlimit, -1, (int resource, struct rlimit *limit), (resource, limit))
WRAP(int, setrlimit, -1, (int resource, const struct rlimit *limit), (resource, limit))
WRAP(int, sigaction, -1, (int number, const struct sigaction *action, struct sigaction *old),
     (number, action, old))
WRAP(int, signalfd, -1, (int file, const sigset_t *set, int flags), (file, set, flags))
WRAP(int, sigprocmask, -1, (int how, const sigset_t *set, sigset_t *old), (how, set, old))
WRAP(pid_t, setsid, -1, (void), ())
WRAP(int, chdir, -1, (const char *path), (path))
WRAP(int, dup2, -1, (int from, int to), (from, to))
WRAP(int, chmod, -1, (const char *path, mode_t mode), (path, mode))
WRAP(int, rename, -1, (const char *from, const char *to), (from, to))

/* LANDLOCK=missing acts as a kernel without it, and LANDLOCK=idle as one that enforces nothing. The
 * command makes no call through syscall() that has more than four arguments. */
long __real_syscall(long number, long first, long second, long third, long fourth);
long __wrap_syscall(long number, long first, long second, long third, long fourth);
long __wrap_syscall(long number, long first, long second, long third, long fourth)
{
    enum { LANDLOCK_RESTRICT_SELF = 446 };
    const char *landlock = getenv("LANDLOCK");
    if (must_fail(__builtin_return_address(0), "syscall")) {
        return -1;
    }
    if (landlock != NULL && number == LANDLOCK_RESTRICT_SELF) {
        errno = ENOSYS;
        return strcmp(landlock, "idle") == 0 ? 0 : -1;
    }
    return __real_syscall(number, first, second, third, fourth);
}

/* Many callers reach the C library through each of these, and so from one place. */
WRAP(bool, buffer_grow, run_out(buffer), (struct buffer * buffer, size_t extra), (buffer, extra))
WRAP(bool, path_absolute, false, (char *absolute, const char *path), (absolute, path))
WRAP(bool, path_join, false, (char *path, const char *folder, const char *name),
     (path, folder, name))
WRAP(bool, file_save, false, (const char *path, const void *bytes, size_t length),
     (path, bytes, length))
WRAP(bool, folder_make, false, (const char *path), (path))
WRAP(bool, folder_list, false, (const char *path, struct string_list *names), (path, names))
WRAP(bool, string_list_add, false, (struct string_list * list, const char *string), (list, string))
WRAP(char *, strdup, NULL, (const char *string), (string))
WRAP(bool, boards_add_layouts, false, (struct suite * suite), (suite))
