/* fourlined. The main thread starts everything, accepts connections, and stops everything in order.
 * It hands each connection to a worker (http/), which reads the request and tries it at once. What
 * is too slow for a worker goes to the search pool (pool/). net/ knows the sockets, their deadlines
 * and who is asking, and observe/ has the log and the metrics. */
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "config.h"
#include "os/linux/cgroup.h"
#include "server/http/worker.h"
#include "server/process.h"

#define TRIM_INTERVAL (2 * SECOND)

enum {
    PAUSE_MILLISECONDS = 10,
    ACCEPTS_PER_ROUND = 64, /* so that a flood of connections cannot hide a signal */
    NOTICES_SIZE = 1024,
};

enum { MAIN_PORT, ADMIN_PORT, PORT_COUNT };

static unsigned routes_hidden_on(int port, const struct options *options)
{
    if (port == ADMIN_PORT) {
        return ROUTE_API | ROUTE_PAGE;
    }
    return (options->api_only ? ROUTE_PAGE : 0U) |
           (options->admin_port != NO_PORT ? ROUTE_METRICS : 0U);
}

/* Returns false if there is no room for more. The socket then stays readable, and to poll it again
 * at once would spin. */
static bool accept_from(int listening, unsigned hidden_routes, struct workers *workers, int most)
{
    for (int tries = 0; tries < most; tries++) {
        if (!workers_have_room(workers)) {
            return false;
        }
        union socket_address address;
        socklen_t size = sizeof address;
        int socket = accept4(listening, &address.any, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket >= 0) {
            workers_hand_over(workers, socket, &address, hidden_routes);
        } else if (errno != ECONNABORTED) {
            return errno == EAGAIN;
        }
    }
    return true;
}

static bool accept_waiting(const struct listener *ports, struct workers *workers, int most)
{
    bool has_room = true;
    for (int port = ADMIN_PORT; port >= MAIN_PORT; port--) {
        unsigned hidden_routes = routes_hidden_on(port, workers->shared->options);
        for (int i = 0; has_room && i < ports[port].count; i++) {
            has_room = accept_from(ports[port].sockets[i], hidden_routes, workers, most);
        }
    }
    return has_room;
}

/* Accepts until the deadline, or until the descriptor `signals`, which may be -1, is readable.
 * Returns whether it was that. */
static bool accept_until(const struct listener *ports, struct workers *workers, int signals,
                         microseconds deadline)
{
    struct pollfd watched[1 + PORT_COUNT * LISTENER_SOCKETS_MAX] = {{signals, .events = POLLIN}};
    nfds_t count = 1;
    for (int port = 0; port < PORT_COUNT; port++) {
        for (int i = 0; i < ports[port].count; i++) {
            watched[count++] = (struct pollfd){ports[port].sockets[i], .events = POLLIN};
        }
    }
    for (;;) {
        int timeout = clock_milliseconds_until(deadline, clock_now());
        if (timeout == 0) {
            return false;
        }
        bool has_room = accept_waiting(ports, workers, ACCEPTS_PER_ROUND);
        int ready = has_room ? poll(watched, count, timeout) : poll(watched, 1, PAUSE_MILLISECONDS);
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

static void announce(const struct options *options, const struct listener *ports,
                     int connection_limit)
{
    fprintf(stderr, "fourlined " PACKAGE_VERSION " (libmicrohttpd %s)", MHD_get_version());
    options_print(options, stderr);
    if (connection_limit < options->max_connections) {
        fprintf(stderr, "--max-connections lowered to %d to fit the file limit\n",
                connection_limit);
    }
    char where[NI_MAXHOST];
    if (options->admin_port != NO_PORT) {
        fprintf(stderr, "metrics at %s/metrics\n",
                address_describe(options->host, ports[ADMIN_PORT].port, where));
    }
    fprintf(stderr, "listening on http://%s\n",
            address_describe(options->host, ports[MAIN_PORT].port, where));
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
    struct listener ports[PORT_COUNT] = {0};
    bool listening =
        listener_open(&ports[MAIN_PORT], options->host, options->port, failure) &&
        (options->admin_port == NO_PORT ||
         listener_open(&ports[ADMIN_PORT], options->host, options->admin_port, failure));
    if (listening) {
        announce(options, ports, shared->rules.limit);
        while (!accept_until(ports, workers, signals, clock_now() + TRIM_INTERVAL)) {
            allocator_trim();
        }
        atomic_store(&shared->stopping, true);
        notify(notices, "shutting down on ", signals_accept_first(signals));
        accept_until(ports, workers, -1, clock_now() + options->shutdown_delay);

        /* Closing resets the clients that have connected and are still in the kernel's queue. */
        accept_waiting(ports, workers, SOMAXCONN);
    }
    listener_close(&ports[MAIN_PORT]);
    listener_close(&ports[ADMIN_PORT]);
    return listening;
}

static void fit_memory(struct options *options)
{
    long long limit = cgroup_memory("");
    long long need = limit > 0 ? options_fit_memory(options, limit) : 0;
    if (need > limit) {
        fprintf(stderr, "these settings may need %lld MiB, and the memory limit is %lld MiB\n",
                ((need - 1) >> 20) + 1, limit >> 20);
    }
}

/* Serves until a signal has stopped it. False if it could not start. */
static bool server_run(struct options *options, struct failure *failure)
{
    int signals = fill_standard_streams(failure) ? signals_watch(failure) : -1;
    if (signals < 0) {
        return false;
    }
    fit_memory(options);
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

static bool inform(enum asked_for asked_for, struct failure *failure)
{
    if (asked_for == ASKED_FOR_HELP) {
        options_print_help(stdout);
    } else {
        puts("fourlined " PACKAGE_VERSION);
    }
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           failure_set_system(failure, "write to standard output", errno);
}

int main(int argc, char **argv)
{
    struct options options;
    struct failure failure = {0};
    int status = EXIT_BAD_USAGE;
    if (options_parse(&options, argc > 0 ? argv + 1 : argv, &failure)) {
        bool done = options.health_check ? health_check(options.host, options.port, &failure)
                                         : server_run(&options, &failure);
        status = done ? EXIT_DONE : EXIT_FAILED;
    } else if (failure.asked_for != ASKED_FOR_NOTHING) {
        status = inform(failure.asked_for, &failure) ? EXIT_DONE : EXIT_FAILED;
    }
    if (status != EXIT_DONE) {
        fprintf(stderr, "fourlined: %s\n", failure.message);
    }
    return status;
}
