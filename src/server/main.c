/* The main thread: starts everything, accepts connections, and stops everything in order. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "config.h"
#include "server/http/worker.h"
#include "server/net/health_check.h"
#include "server/net/listener.h"
#include "server/process.h"

#define TRIM_INTERVAL (2 * SECOND)

enum {
    PAUSE_MILLISECONDS = 10,
    ACCEPTS_PER_ROUND = 64, /* so that a flood of connections cannot hide a signal */
    NOTICES_SIZE = 1024,
};

/* Returns false if there is no room for more. The listener then stays readable, and to poll it
 * again at once would spin. */
static bool accept_waiting(const struct listener *listener, struct workers *workers, int most)
{
    for (int i = 0; i < listener->count; i++) {
        for (int tries = 0; tries < most; tries++) {
            if (!workers_have_room(workers)) {
                return false;
            }
            int socket = accept4(listener->sockets[i], NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
            if (socket >= 0) {
                workers_hand_over(workers, socket);
            } else if (errno == EAGAIN) {
                break;
            } else if (errno != ECONNABORTED) {
                return false;
            }
        }
    }
    return true;
}

/* Accepts until the deadline, or until the descriptor `signals`, which may be -1, is readable.
 * Returns whether it was that. */
static bool accept_until(const struct listener *listener, struct workers *workers, int signals,
                         microseconds deadline)
{
    struct pollfd watched[1 + LISTENER_SOCKETS_MAX] = {{.fd = signals, .events = POLLIN}};
    for (int i = 0; i < listener->count; i++) {
        watched[1 + i] = (struct pollfd){.fd = listener->sockets[i], .events = POLLIN};
    }
    for (;;) {
        int timeout = clock_milliseconds_until(deadline, clock_now());
        if (timeout == 0) {
            return false;
        }
        bool has_room = accept_waiting(listener, workers, ACCEPTS_PER_ROUND);
        int ready = has_room ? poll(watched, 1 + (nfds_t)listener->count, timeout)
                             : poll(watched, 1, PAUSE_MILLISECONDS);
        if (ready > 0 && watched[0].revents != 0) {
            return true;
        }
    }
}

/* A socket that took the number of a closed standard output would be sent the access log. */
static bool fill_standard_streams(struct failure *failure)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0) {
            return failure_set_system(failure, "open /dev/null", errno);
        }
    }
    return true;
}

static void announce(const struct options *options, long port, int connection_limit)
{
    options_warn_of_unknown_variables(stderr);
    if (connection_limit < options->max_connections) {
        fprintf(stderr, "--max-connections lowered to %d to fit the file limit\n",
                connection_limit);
    }
    char where[NI_MAXHOST];
    fprintf(stderr, "listening on http://%s\n", address_describe(options->host, port, where));
}

/* Once serving has begun, standard error may share a stalled pipe with the access log. So these
 * lines go through a sink too, and cannot hold up the exit. */
static void notify(struct log_sink *notices, const char *what, const char *detail)
{
    char line[NOTICES_SIZE];
    int length = snprintf(line, sizeof line, "%s%s\n", what, detail);
    log_sink_add(notices, line, (size_t)length);
}

static bool serve(struct workers *workers, int signals, struct log_sink *notices,
                  struct failure *failure)
{
    struct shared *shared = workers->shared;
    const struct options *options = shared->options;
    struct listener listener;
    if (!listener_open(&listener, options->host, options->port, failure)) {
        return false;
    }
    announce(options, listener.port, shared->rules.limit);
    while (!accept_until(&listener, workers, signals, clock_now() + TRIM_INTERVAL)) {
        allocator_trim();
    }

    atomic_store(&shared->stopping, true);
    notify(notices, "shutting down on ", signals_accept_first(signals));
    accept_until(&listener, workers, -1, clock_now() + options->shutdown_delay);

    /* Closing resets the clients that have connected and are still in the kernel's queue. */
    accept_waiting(&listener, workers, SOMAXCONN);
    listener_close(&listener);
    return true;
}

/* Serves until a signal has stopped it. False if it could not start. */
static bool server_run(const struct options *options, struct failure *failure)
{
    int signals = fill_standard_streams(failure) ? signals_watch(failure) : -1;
    if (signals < 0) {
        return false;
    }
    allocator_configure();
    struct log_sink *notices = log_sink_start(STDERR_FILENO, NOTICES_SIZE, failure);
    struct shared shared = {0};
    struct workers workers = {0};
    bool served = notices != NULL && shared_init(&shared, options, failure) &&
                  workers_start(&workers, &shared, failure) &&
                  serve(&workers, signals, notices, failure);
    workers_stop(&workers);
    shared_free(&shared);
    if (served) {
        notify(notices, "shutdown complete", "");
    }
    log_sink_stop(notices);
    close(signals);
    return served;
}

enum { EXIT_DONE, EXIT_FAILED, EXIT_BAD_USAGE };

static bool print(const char *text, struct failure *failure)
{
    return (fputs(text, stdout) != EOF && fflush(stdout) == 0) ||
           failure_set_system(failure, "write to standard output", errno);
}

static bool act(const struct options *options, struct failure *failure)
{
    switch (options->action) {
    case ACTION_HELP:
        return print(options_help, failure);
    case ACTION_VERSION:
        return print("fourlined " PACKAGE_VERSION "\n", failure);
    case ACTION_HEALTH_CHECK:
        return health_check(options->host, options->port, failure);
    default:
        return server_run(options, failure);
    }
}

int main(int argc, char **argv)
{
    struct options options;
    struct failure failure;
    bool understood = options_parse(&options, argc > 0 ? argv + 1 : argv, &failure);
    if (understood && act(&options, &failure)) {
        return EXIT_DONE;
    }
    fprintf(stderr, "fourlined: %s\n", failure.message);
    return understood ? EXIT_FAILED : EXIT_BAD_USAGE;
}
