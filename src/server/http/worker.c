#include "server/http/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <unistd.h>

#include "server/http/exchange.h"
#include "server/process.h"

/* A head that nearly fills its memory takes about this long to read, in many small rounds. */
#define SPIN_TIME_MAX (2 * MILLISECOND)

enum {
    /* It bounds a request's head, and cookies count twice. libmicrohttpd zeroes all of it for every
     * request, so it is no larger than 8 KiB of cookies need. */
    CONNECTION_MEMORY = 32 * 1024,
    SLEEP_PER_SPIN_TIME = 10,
};

struct worker {
    struct worker_context context;
    struct MHD_Daemon *daemon;
    struct list offered;     /* peers that libmicrohttpd has been given and has not yet started */
    microseconds spin_time;  /* time spent in rounds that advanced no request */
    atomic_bool drain_asked; /* no more connections will come */
    pthread_t thread;
};

static int worker_load(const struct worker *worker)
{
    return atomic_load(&worker->context.connections->counters->connections);
}

static struct peer *peer_of(struct connection *connection)
{
    return CONTAINER_OF(connection, struct peer, connection);
}

static void demote_search(struct connection *connection)
{
    struct peer *peer = peer_of(connection);
    search_pool_demote(peer->context->shared->searches, &peer->job);
}

static void abandon_search(struct connection *connection)
{
    struct peer *peer = peer_of(connection);
    peer->exchange.client_left = true;
    search_pool_cancel(peer->context->shared->searches, &peer->job);
}

static void free_peer(struct peer *peer)
{
    struct connections *connections = peer->context->connections;
    connections_remove(connections, &peer->connection);
    atomic_fetch_sub(&connections->counters->connections, 1);
    free(peer);
}

static void end_lingering(struct connection *connection)
{
    close(connection->socket);
    free_peer(peer_of(connection));
}

/* Input on a closed socket causes a reset, which destroys what the client has not yet received. So
 * this keeps a copy of the socket open until the reply is delivered, and returns whether it does. A
 * reply that has all been sent is ahead of any reset, unless a packet is lost. That small risk is
 * only worth a wait when input is likely. */
static bool start_lingering(struct peer *peer)
{
    struct connection *connection = &peer->connection;
    struct connections *connections = peer->context->connections;
    int socket = connection->socket;
    bool at_risk = tcp_is_delivering(socket) && (tcp_status(socket).unsent > 0 ||
                                                 connections->draining || tcp_unread(socket) > 0);
    if (!at_risk || !connections_set_phase(connections, connection, PHASE_LINGERING, clock_now())) {
        return false;
    }
    connection->socket = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    return connection->socket >= 0;
}

static struct peer *peer_at(struct link *link)
{
    return CONTAINER_OF(link, struct peer, arrival);
}

static struct peer *take_offered(struct worker *worker, struct MHD_Connection *mhd)
{
    int socket = MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    struct peer *peer = peer_at(worker->offered.first);
    while (peer->connection.socket != socket) {
        peer = peer_at(peer->arrival.next);
    }
    list_remove(&worker->offered, &peer->arrival);
    peer->mhd = mhd;
    return peer;
}

static void track_connection(void *argument, struct MHD_Connection *mhd, void **state,
                             enum MHD_ConnectionNotificationCode event)
{
    struct worker *worker = argument;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = take_offered(worker, mhd);
        return;
    }
    /* For some of its own refusals, this is the only callback that libmicrohttpd makes. */
    exchange_free(*state);
    if (!start_lingering(*state)) {
        free_peer(*state);
    }
}

/* libmicrohttpd 0.9.75 starts the connection at once, and 1.0 in its next round. */
static void offer(struct worker *worker, struct peer *peer)
{
    /* The peer has its address already, but libmicrohttpd insists on one. */
    static const struct sockaddr_in nobody = {.sin_family = AF_INET};
    connections_add(worker->context.connections, &peer->connection, clock_now());
    list_append(&worker->offered, &peer->arrival);
    (void)MHD_add_connection(worker->daemon, peer->connection.socket,
                             (const struct sockaddr *)&nobody, sizeof nobody);
}

/* Those that a round has not started are ones that libmicrohttpd had no memory for, and closed. */
static void free_declined(struct worker *worker)
{
    struct link *next = worker->offered.first;
    worker->offered = (struct list){0};
    while (next != NULL) {
        struct peer *peer = peer_at(next);
        next = next->next;
        free_peer(peer);
    }
}

static void empty_inbox(struct worker *worker)
{
    struct worker_context *context = &worker->context;
    eventfd_t wakes = 0;
    (void)eventfd_read(context->wake, &wakes); /* fails only when there were none */
    pthread_mutex_lock(&context->inbox_lock);
    struct link *next = context->inbox.first;
    context->inbox = (struct list){0};
    bool drain_asked = atomic_load(&worker->drain_asked);
    pthread_mutex_unlock(&context->inbox_lock);
    while (next != NULL) {
        struct peer *peer = peer_at(next);
        next = next->next;
        if (peer->mhd == NULL) {
            offer(worker, peer);
        } else {
            exchange_resume(peer);
            connections_allow_reply(context->connections, clock_now());
        }
    }
    if (drain_asked && !context->connections->draining) {
        connections_start_draining(context->connections, clock_now());
    }
}

static struct connection *first_in(const struct worker *worker, enum phase phase)
{
    return connection_at(worker->context.connections->phases[phase].first);
}

static void cancel_searches(struct worker *worker)
{
    worker->context.searches_closed = true;
    for (struct connection *connection = first_in(worker, PHASE_SEARCHING); connection != NULL;
         connection = connection_at(connection->link.next)) {
        search_pool_cancel(worker->context.shared->searches, &peer_of(connection)->job);
    }
}

/* A search thread may be using a peer, so the worker waits for its searches past the deadline. */
static bool has_work(const struct worker *worker, microseconds now)
{
    const struct connections *connections = worker->context.connections;
    return !connections->draining || first_in(worker, PHASE_SEARCHING) != NULL ||
           (worker_load(worker) > 0 && now < connections->drain_end);
}

/* The daemon has no timeouts of its own, so it names one only when it has work in hand. It also
 * claims to, without end, while a connection is stuck in a chunk's size line. To sleep in
 * proportion to the time spent spinning bounds that cost, and any new event still ends the sleep at
 * once. */
static int milliseconds_to_wait(struct worker *worker, microseconds next_check, microseconds now)
{
    microseconds spin_time = worker->spin_time;
    MHD_UNSIGNED_LONG_LONG timeout = 0;
    if (MHD_get_timeout(worker->daemon, &timeout) == MHD_YES) {
        if (spin_time < SPIN_TIME_MAX) {
            return 0;
        }
        next_check = MIN(next_check, now + spin_time * SLEEP_PER_SPIN_TIME);
    }
    worker->spin_time = 0;
    return worker_load(worker) > 0 ? clock_milliseconds_until(next_check, now) : -1;
}

/* Returns the time at its end. */
static microseconds serve_one_round(struct worker *worker)
{
    microseconds start = clock_now();
    worker->context.progressed = false;
    (void)MHD_run(worker->daemon); /* fails only for a daemon with threads of its own */
    free_declined(worker);
    microseconds end = clock_now();
    worker->spin_time = worker->context.progressed ? 0 : worker->spin_time + (end - start);
    return end;
}

/* The loop is ours because libmicrohttpd's own stalls: with exactly 128 events ready, it waits for
 * more before it serves them. MHD_run() never waits. */
static void *run(void *argument)
{
    enum { DAEMON, INBOX, WATCHED_COUNT };
    struct worker *worker = argument;
    struct connections *connections = worker->context.connections;
    const union MHD_DaemonInfo *info =
        MHD_get_daemon_info(worker->daemon, MHD_DAEMON_INFO_EPOLL_FD);
    struct pollfd watched[WATCHED_COUNT] = {
        [DAEMON] = {.fd = info->epoll_fd, .events = POLLIN},
        [INBOX] = {.fd = worker->context.wake, .events = POLLIN},
    };
    microseconds now = clock_now();
    microseconds next_check = now;
    while (has_work(worker, now)) {
        int timeout = milliseconds_to_wait(worker, next_check, now);
        if (poll(watched, WATCHED_COUNT, timeout) > 0 && watched[INBOX].revents != 0) {
            empty_inbox(worker);
        }
        now = serve_one_round(worker);
        next_check = connections_check(connections, now);
        if (connections->draining && now >= connections->searches_end) {
            cancel_searches(worker);
        }
    }
    return NULL;
}

static struct MHD_Daemon *start_daemon(struct worker *worker)
{
    unsigned flags = MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME;
    // clang-format off
    return MHD_start_daemon(flags, 0, NULL, NULL, exchange_advance, NULL,
        MHD_OPTION_URI_LOG_CALLBACK, exchange_begin, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, exchange_end, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, track_connection, worker,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT32_MAX, /* connections.c keeps the real one */
        MHD_OPTION_END);
    // clang-format on
}

/* Returns 0 or an error number. */
static int worker_start(struct worker *worker, struct shared *shared,
                        struct connections *connections)
{
    errno = EINVAL; /* for the failures of libmicrohttpd that set none */
    int wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (wake < 0) {
        return errno;
    }
    *worker = (struct worker){
        .context = {shared, connections, PTHREAD_MUTEX_INITIALIZER, .wake = wake},
        .daemon = start_daemon(worker),
    };
    int error = worker->daemon == NULL ? errno : thread_start(&worker->thread, run, worker);
    if (error != 0) {
        MHD_stop_daemon(worker->daemon); /* takes NULL too */
        close(wake);
    }
    return error;
}

static void worker_join(struct worker *worker)
{
    pthread_join(worker->thread, NULL);
    MHD_stop_daemon(worker->daemon);
    while (first_in(worker, PHASE_LINGERING) != NULL) {
        end_lingering(first_in(worker, PHASE_LINGERING));
    }
    close(worker->context.wake);
}

bool workers_start(struct workers *workers, struct shared *shared, struct failure *failure)
{
    int wanted = (int)shared->options->workers;
    *workers = (struct workers){
        .shared = shared,
        .each = calloc((size_t)wanted, sizeof *workers->each),
        .connections = calloc((size_t)wanted, sizeof *workers->connections),
    };
    if (workers->each == NULL || workers->connections == NULL) {
        return failure_set_system(failure, "start", ENOMEM);
    }
    for (; workers->count < wanted; workers->count++) {
        int i = workers->count;
        workers->connections[i] = (struct connections){PTHREAD_MUTEX_INITIALIZER,
                                                       &shared->rules,
                                                       &shared->metrics.workers[i],
                                                       demote_search,
                                                       abandon_search,
                                                       .lingering_ended = end_lingering};
        int error = worker_start(&workers->each[i], shared, &workers->connections[i]);
        if (error != 0) {
            return failure_set_system(failure, "start a worker", error);
        }
    }
    return true;
}

bool workers_have_room(const struct workers *workers)
{
    int sockets = 0;
    for (int i = 0; i < workers->count; i++) {
        sockets += worker_load(&workers->each[i]);
    }
    return sockets < workers->shared->socket_limit;
}

static struct worker *least_loaded(struct workers *workers)
{
    struct worker *least = &workers->each[0];
    for (int i = 1; i < workers->count; i++) {
        if (worker_load(&workers->each[i]) < worker_load(least)) {
            least = &workers->each[i];
        }
    }
    return least;
}

void workers_hand_over(struct workers *workers, int socket, const union socket_address *address,
                       unsigned hidden_routes)
{
    struct peer *peer = calloc(1, sizeof *peer);
    if (peer == NULL) {
        close(socket);
        return;
    }
    peer->is_proxy = client_from_socket(&peer->client, address, &workers->shared->options->proxies);
    peer->hidden_routes = hidden_routes;
    peer->connection.socket = socket;
    peer->connection.admitted =
        connections_admit(workers->connections, workers->count, clock_now());
    peer->context = &least_loaded(workers)->context;
    atomic_fetch_add(&peer->context->connections->counters->connections, 1);
    peer_post(peer);
}

void workers_stop(struct workers *workers)
{
    for (int i = 0; i < workers->count; i++) {
        atomic_store(&workers->each[i].drain_asked, true);
        (void)eventfd_write(workers->each[i].context.wake, 1);
    }
    for (int i = 0; i < workers->count; i++) {
        worker_join(&workers->each[i]);
    }
    free(workers->connections);
    free(workers->each);
}
