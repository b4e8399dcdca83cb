#include "server/observe/log.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/json.h"
#include "server/process.h"

enum { LOGGED_TEXT_MAX = 200 };

/* Copies a client's text up to any query string. Whatever could end the string or the line, or is
 * not ASCII, is percent-encoded, as it would be in a URL. */
static void add_client_text(struct buffer *out, const char *name, const char *text)
{
    static const char hex[] = "0123456789ABCDEF";
    json_add_literal(out, name, "\"");
    for (size_t i = 0; i < LOGGED_TEXT_MAX && text[i] != '\0' && text[i] != '?'; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte > ' ' && byte < 0x7F && byte != '"' && byte != '\\') {
            buffer_add_char(out, text[i]);
        } else {
            char escape[] = {'%', hex[byte >> 4], hex[byte & 0x0F]};
            buffer_add(out, escape, sizeof escape);
        }
    }
    buffer_add_char(out, '"');
}

/* Writes a point and the number's last digits: 67 with three places is ".067". */
static void add_decimals(struct buffer *out, int64_t number, size_t places)
{
    char text[] = ".000000";
    for (size_t i = places; i > 0; i--) {
        text[i] = (char)('0' + number % 10);
        number /= 10;
    }
    buffer_add(out, text, 1 + places);
}

static void add_time(struct buffer *out, struct calendar *calendar, microseconds date)
{
    time_t second = date / SECOND;
    struct tm parts;
    if (second != calendar->second && gmtime_r(&second, &parts) != NULL) {
        calendar->second = second;
        strftime(calendar->text, sizeof calendar->text, "%Y-%m-%dT%H:%M:%S", &parts);
    }
    json_add_literal(out, "time", "\"");
    buffer_add_text(out, calendar->text);
    add_decimals(out, date / MILLISECOND, 3);
    buffer_add_text(out, "Z\"");
}

void log_line_render(struct buffer *out, struct calendar *calendar, const struct log_entry *entry)
{
    json_begin_object(out, NULL);
    add_time(out, calendar, entry->date);
    json_add_string(out, "client", entry->client);
    add_client_text(out, "method", entry->method);
    add_client_text(out, "path", entry->target);
    json_add_number(out, "status", entry->status);
    json_add_number(out, "duration", entry->duration / SECOND);
    add_decimals(out, entry->duration, 6);
    json_add_number(out, "bytes", (long long)entry->bytes);
    if (entry->code != NULL) {
        json_add_string(out, "code", entry->code);
    }
    if (entry->failed_boards > 0) {
        json_add_number(out, "failed_boards", entry->failed_boards);
    }
    /* An id must read back as it was sent, to match other logs, so it is not percent-encoded. */
    if (entry->request_id[0] != '\0') {
        json_add_string(out, "request_id", entry->request_id);
    }
    if (entry->trace_id[0] != '\0') {
        json_add_string(out, "trace_id", entry->trace_id);
    }
    json_end_object(out);
    buffer_add_char(out, '\n');
}

#define STOP_PATIENCE (500 * MILLISECOND)

enum { GATHER_MILLISECONDS = 5 }; /* the writer's pause, so that one write carries many lines */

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

static void *run_writer(void *argument)
{
    struct log_sink *sink = argument;
    for (bool last = false; !last;) {
        (void)poll(NULL, 0, GATHER_MILLISECONDS);
        pthread_mutex_lock(&sink->lock);
        while (!sink->stopping && sink->length == 0) {
            pthread_cond_wait(&sink->wake, &sink->lock);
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
        .wake = PTHREAD_COND_INITIALIZER,
        .waiting = sink->halves,
    };
    int error = thread_start(&sink->writer, run_writer, sink);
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
    if (sink->length == 0) {
        pthread_cond_signal(&sink->wake);
    }
    if (length <= PIPE_BUF && length <= sink->capacity - sink->length) {
        memcpy(sink->waiting + sink->length, line, length);
        sink->length += length;
    } else {
        atomic_fetch_add(&sink->dropped, 1);
    }
    pthread_mutex_unlock(&sink->lock);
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
    microseconds end = clock_date() + STOP_PATIENCE;
    struct timespec deadline = {.tv_sec = end / SECOND, .tv_nsec = end % SECOND * 1000};
    if (pthread_timedjoin_np(sink->writer, NULL, &deadline) != 0) {
        /* It is stuck in write(). The process is about to end, and takes the sink with it. */
        pthread_detach(sink->writer);
        return;
    }
    free(sink);
}
