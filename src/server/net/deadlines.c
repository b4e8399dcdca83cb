#include "server/net/deadlines.h"

#include <sys/param.h>
#include <sys/socket.h>

#define OVER_LIMIT_TIMEOUT SECOND
#define CHECK_INTERVAL_MAX (500 * MILLISECOND)
/* For what must be noticed quickly: a client that leaves its search, and the end of a drain. */
#define WATCH_INTERVAL (20 * MILLISECOND)
/* A busy client's next request is already on its way. It gets an answer that says "close". */
#define DRAINING_IDLE_TIMEOUT (250 * MILLISECOND)
/* Searches are cancelled this long before a drain must end, so that their clients are told. */
#define SEARCH_STOP_TIME (100 * MILLISECOND)

enum { CHECKS_PER_TIMEOUT = 20, CHECKS_UNTIL_STUCK = 3 };

static microseconds timeout_of(const struct deadlines *deadlines,
                               const struct connection *connection)
{
    const struct connection_rules *rules = deadlines->connections->rules;
    /* A reply that the kernel still holds would be lost if the client then sent anything. */
    if (deadlines->draining && connection_is_waiting(connection) &&
        !tcp_is_delivering(connection->socket)) {
        return DRAINING_IDLE_TIMEOUT;
    }
    if (!connection->admitted) {
        return MIN(OVER_LIMIT_TIMEOUT, rules->request_timeout);
    }
    /* Such a connection holds no more of our memory than an idle one, so it may last as long. */
    if (connection->phase == PHASE_DELIVERING) {
        return MAX(rules->idle_timeout, rules->request_timeout);
    }
    return connection->phase == PHASE_IDLE ? rules->idle_timeout : rules->request_timeout;
}

static enum drop_reason reason_of(const struct connection *connection)
{
    if (connection_is_waiting(connection)) {
        return DROP_IDLE;
    }
    return connection->phase == PHASE_RECEIVING ? DROP_SLOW_REQUEST : DROP_SLOW_READER;
}

/* When a chunk's size line fills its buffer, libmicrohttpd 0.9.75 neither reads on nor gives up,
 * and scans the line again in every round. The sign is that no body comes although bytes that had
 * arrived by the previous check are still unread. */
static bool is_stuck_in_chunk(struct connection *connection)
{
    if (!connection->chunked || ++connection->checks_since_body < CHECKS_UNTIL_STUCK) {
        return false;
    }
    uint64_t unread = tcp_unread(connection->socket);
    uint64_t arrived_since = tcp_status(connection->socket).received - connection->received;
    return unread > arrived_since;
}

static void check_connection(struct deadlines *deadlines, struct connection *connection,
                             microseconds now, microseconds pause)
{
    bool stuck = is_stuck_in_chunk(connection);
    /* libmicrohttpd misses a close that came together with data. Shutting our reading side loses
     * nothing that is still unread, and wakes it to look again. */
    if (connection->phase != PHASE_SENDING &&
        connections_refresh(deadlines->connections, connection, now).input_ended) {
        (void)shutdown(connection->socket, SHUT_RD);
    }
    connection->since = MIN(connection->since + pause, now);
    if (stuck || now - connection->since >= timeout_of(deadlines, connection)) {
        connections_drop(deadlines->connections, connection, reason_of(connection));
    }
}

/* A check that comes late means that the worker was not serving, as when the process is stopped or
 * starved. Clients are not charged for that time. */
static void check_timed_phases(struct deadlines *deadlines, microseconds now)
{
    /* A check may move a connection on to receiving, so that phase goes before those it leaves. */
    static const enum phase timed[] = {PHASE_SENDING, PHASE_RECEIVING, PHASE_DELIVERING, PHASE_IDLE,
                                       PHASE_NEW};
    struct connections *connections = deadlines->connections;
    microseconds pause = now - deadlines->next_check;
    pthread_mutex_lock(&connections->lock);
    for (size_t i = 0; i < sizeof timed / sizeof timed[0]; i++) {
        struct connection *next = connection_at(connections->phases[timed[i]].first);
        while (next != NULL) {
            struct connection *connection = next;
            next = connection_at(connection->link.next);
            check_connection(deadlines, connection, now, pause);
        }
    }
    pthread_mutex_unlock(&connections->lock);
}

static void watch_search(struct deadlines *deadlines, struct connection *connection)
{
    struct tcp_status status = tcp_status(connection->socket);
    if (status.ended) {
        deadlines->client_left(connection);
    } else if (status.input_ended && !connection->input_ended) {
        connection->input_ended = true;
        deadlines->input_ended(connection);
    }
}

static void watch_lingering(struct deadlines *deadlines, struct connection *connection,
                            microseconds now)
{
    struct connections *connections = deadlines->connections;
    tcp_discard_input(connection->socket);
    if (tcp_is_delivering(connection->socket)) {
        if (now - connection->since < connections->rules->request_timeout) {
            return;
        }
        pthread_mutex_lock(&connections->lock);
        connections_drop(connections, connection, DROP_SLOW_READER);
        pthread_mutex_unlock(&connections->lock);
    }
    deadlines->lingering_ended(connection);
}

/* Only the worker touches the lists of these two phases, so reading them needs no lock. */
static void watch(struct deadlines *deadlines, enum phase phase, microseconds now)
{
    struct connection *next = connection_at(deadlines->connections->phases[phase].first);
    while (next != NULL) {
        struct connection *connection = next;
        next = connection_at(connection->link.next);
        if (phase == PHASE_SEARCHING) {
            watch_search(deadlines, connection);
        } else {
            watch_lingering(deadlines, connection, now);
        }
    }
}

static microseconds check_interval(const struct deadlines *deadlines)
{
    const struct connection_rules *rules = deadlines->connections->rules;
    microseconds share = MIN(rules->request_timeout, rules->idle_timeout) / CHECKS_PER_TIMEOUT;
    return MIN(share, deadlines->draining ? WATCH_INTERVAL : CHECK_INTERVAL_MAX);
}

microseconds deadlines_check(struct deadlines *deadlines, microseconds now)
{
    if (now >= deadlines->next_check) {
        check_timed_phases(deadlines, now);
        deadlines->next_check = now + check_interval(deadlines);
    }
    if (now >= deadlines->next_watch) {
        watch(deadlines, PHASE_SEARCHING, now);
        watch(deadlines, PHASE_LINGERING, now);
        deadlines->next_watch = now + WATCH_INTERVAL;
    }
    const struct list *phases = deadlines->connections->phases;
    bool watching = phases[PHASE_SEARCHING].first != NULL || phases[PHASE_LINGERING].first != NULL;
    return watching ? MIN(deadlines->next_check, deadlines->next_watch) : deadlines->next_check;
}

void deadlines_start_draining(struct deadlines *deadlines, microseconds now)
{
    deadlines->draining = true;
    deadlines->drain_end = now + deadlines->connections->rules->request_timeout;
    deadlines->searches_end = deadlines->drain_end - SEARCH_STOP_TIME;
    deadlines->next_check = MIN(deadlines->next_check, now);
}

void deadlines_allow_reply(struct deadlines *deadlines, microseconds now)
{
    deadlines->drain_end = MAX(deadlines->drain_end, now + SEARCH_STOP_TIME);
}
