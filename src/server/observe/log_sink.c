#include "server/observe/log_sink.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/clock.h"
#include "server/process.h"

#define STOP_PATIENCE (500 * MILLISECOND)
#define FLUSH_INTERVAL (200 * MILLISECOND)

enum { WAKE_BYTES = 64 * 1024 }; /* this much wakes the writer early */

/* Lines gather in one half of `halves` while the writer empties the other. */
struct log_sink {
    int fd;
    size_t write_size;
    pthread_t writer;
    atomic_ullong dropped;
    size_t capacity;
    pthread_mutex_t lock; /* for the next four */
    pthread_cond_t wake;
    bool stopping;
    char *waiting;
    size_t length;
    char halves[];
};

static void write_or_count(struct log_sink *sink, const char *lines, size_t length)
{
    while (length > 0) {
        ssize_t written = write(sink->fd, lines, length);
        struct pollfd reader = {.fd = sink->fd, .events = POLLOUT};
        if (written >= 0) {
            lines += written;
            length -= (size_t)written;
        } else if (errno != EINTR && (errno != EAGAIN || poll(&reader, 1, -1) < 0)) {
            break;
        }
    }
    for (size_t i = 0; i < length; i++) {
        if (lines[i] == '\n') {
            atomic_fetch_add(&sink->dropped, 1);
        }
    }
}

static struct timespec timespec_of(microseconds time)
{
    return (struct timespec){.tv_sec = time / SECOND, .tv_nsec = time % SECOND * 1000};
}

static void *run_writer(void *argument)
{
    struct log_sink *sink = argument;
    for (bool last = false; !last;) {
        struct timespec deadline = timespec_of(clock_now() + FLUSH_INTERVAL);
        pthread_mutex_lock(&sink->lock);
        if (!sink->stopping && sink->length < WAKE_BYTES) {
            (void)pthread_cond_timedwait(&sink->wake, &sink->lock, &deadline);
        }
        last = sink->stopping;
        const char *next = sink->waiting;
        const char *end = next + sink->length;
        sink->waiting = next == sink->halves ? sink->halves + sink->capacity : sink->halves;
        sink->length = 0;
        pthread_mutex_unlock(&sink->lock);

        while (next < end) {
            /* No line is too long for one write, so there is always a line end to stop at. */
            const char *stop = memrchr(next, '\n', MIN((size_t)(end - next), sink->write_size));
            write_or_count(sink, next, (size_t)(stop + 1 - next));
            next = stop + 1;
        }
    }
    return NULL;
}

struct log_sink *log_sink_start(int fd, size_t capacity, struct failure *failure)
{
    struct log_sink *sink = malloc(sizeof *sink + 2 * capacity);
    if (sink == NULL) {
        failure_set_system(failure, "start the log", ENOMEM);
        return NULL;
    }
    /* A pipe keeps writes of up to PIPE_BUF whole, so a stall or an exit never cuts a line. */
    struct stat status;
    bool file = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    *sink = (struct log_sink){
        .fd = fd,
        .write_size = file ? capacity : PIPE_BUF,
        .capacity = capacity,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .waiting = sink->halves,
    };
    pthread_condattr_t steady;
    int error = pthread_condattr_init(&steady);
    error = error != 0 ? error : pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    error = error != 0 ? error : pthread_cond_init(&sink->wake, &steady);
    error = error != 0 ? error : thread_start(&sink->writer, run_writer, sink);
    if (error != 0) {
        failure_set_system(failure, "start the log", error);
        free(sink);
        return NULL;
    }
    return sink;
}

void log_sink_add(struct log_sink *sink, const char *line, size_t length)
{
    pthread_mutex_lock(&sink->lock);
    size_t before = sink->length;
    bool fits = length <= PIPE_BUF && length <= sink->capacity - before;
    if (fits) {
        memcpy(sink->waiting + before, line, length);
        sink->length += length;
    }
    pthread_mutex_unlock(&sink->lock);

    if (!fits) {
        atomic_fetch_add(&sink->dropped, 1);
    } else if (before < WAKE_BYTES && before + length >= WAKE_BYTES) {
        pthread_cond_signal(&sink->wake);
    }
}

unsigned long long log_sink_dropped(const struct log_sink *sink)
{
    return atomic_load(&sink->dropped);
}

void log_sink_stop(struct log_sink *sink)
{
    if (sink == NULL) {
        return;
    }
    pthread_mutex_lock(&sink->lock);
    sink->stopping = true;
    pthread_cond_signal(&sink->wake);
    pthread_mutex_unlock(&sink->lock);
    struct timespec deadline = timespec_of(clock_date() + STOP_PATIENCE);
    if (pthread_timedjoin_np(sink->writer, NULL, &deadline) != 0) {
        /* It is stuck in write(). The process is about to end, and takes the sink with it. */
        pthread_detach(sink->writer);
        return;
    }
    free(sink);
}
