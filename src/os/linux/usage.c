#include "os/linux/usage.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"

enum { THREAD_BYTES = 1024 * 1024, STAT_SIZE = 2048 };
enum { STAT_FIRST_TIME = 14, STAT_LAST_TIME = 17, STAT_THREADS = 20, STAT_RESIDENT_PAGES = 24 };

struct session {
    pid_t leader;
    struct process_usage usage;
    char path[PATH_SIZE];
};

/* A file that is open but has been removed fills the disk, and no folder shows it. */
static bool add_removed_file(void *context, const char *name)
{
    struct session *session = context;
    char path[PATH_SIZE];
    struct stat file;
    if (path_join(path, session->path, name) && stat(path, &file) == 0 && file.st_nlink == 0) {
        session->usage.memory += (uint64_t)file.st_size;
    }
    return true;
}

/* The text is empty for a process or thread that has gone meanwhile, so that adds nothing. */
static void read_stat(pid_t id, char text[STAT_SIZE])
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/stat", id);
    struct buffer contents = buffer_over(text, STAT_SIZE);
    (void)file_load(path, STAT_SIZE, &contents);
    text[contents.length] = '\0';
}

/* proc(5) numbers the fields of stat from 1. The second is a name in brackets, of any text. */
static uint64_t stat_field(const char *stat, int number)
{
    const char *field = strrchr(stat, ')');
    for (int i = 2; field != NULL && i < number; i++) {
        field = strchr(field + 1, ' ');
    }
    return field != NULL ? strtoull(field, NULL, 10) : 0;
}

/* Each living thread shows the memory and the files of its whole process, so the visit ends at the
 * first. That need not be the main thread, which may end before the others. */
static bool add_memory(void *context, const char *thread)
{
    struct session *session = context;
    char stat[STAT_SIZE];
    read_stat(id_named(thread), stat);
    uint64_t pages = stat_field(stat, STAT_RESIDENT_PAGES);
    session->usage.memory += pages * (uint64_t)getpagesize();
    snprintf(session->path, sizeof session->path, "/proc/%s/fd", thread);
    (void)folder_visit(session->path, add_removed_file, session);
    return pages == 0;
}

/* Threads are charged for, so that no program can use up the system's process ids. */
static bool add_usage(void *context, const char *name)
{
    struct session *session = context;
    pid_t id = id_named(name);
    if (id > 0 && getsid(id) == session->leader) {
        char stat[STAT_SIZE];
        read_stat(id, stat);
        for (int field = STAT_FIRST_TIME; field <= STAT_LAST_TIME; field++) {
            microseconds ticks = (microseconds)stat_field(stat, field);
            session->usage.cpu_time += ticks * SECOND / sysconf(_SC_CLK_TCK);
        }
        session->usage.memory += stat_field(stat, STAT_THREADS) * THREAD_BYTES;
        char threads[PATH_SIZE];
        snprintf(threads, sizeof threads, "/proc/%d/task", id);
        (void)folder_visit(threads, add_memory, session);
    }
    return true;
}

struct process_usage session_usage(pid_t leader)
{
    struct session session = {.leader = leader};
    (void)folder_visit("/proc", add_usage, &session);
    return session.usage;
}
