#include "server/net/connections.h"

#include <sys/param.h>
#include <sys/socket.h>

/* The kernel's dates are coarse, so the last request may seem to have come after its reply. */
#define ARRIVAL_SLACK (20 * MILLISECOND)

struct connection *connection_at(struct link *link)
{
    return link != NULL ? CONTAINER_OF(link, struct connection, link) : NULL;
}

static bool is_idle(const struct connection *connection)
{
    return connection->phase == PHASE_NEW || connection->phase == PHASE_IDLE;
}

static void move_to_phase(struct connections *connections, struct connection *connection,
                          enum phase phase, microseconds now)
{
    list_remove(&connections->phases[connection->phase], &connection->link);
    list_append(&connections->phases[phase], &connection->link);
    connection->phase = phase;
    connection->since = now;
}

static void give_up_place(struct connections *connections, const struct connection *connection)
{
    if (connection->admitted) {
        atomic_fetch_sub(&connections->rules->admitted, 1);
    }
}

/* Shuts the connection down and gives up its place. The caller holds the lock. */
static void drop(struct connections *connections, struct connection *connection,
                 enum drop_reason reason)
{
    /* Only a reply that is cut short is useless. One that the kernel has whole may yet arrive. */
    if (connection->phase == PHASE_SENDING) {
        tcp_abandon_output(connection->socket);
    }
    (void)shutdown(connection->socket, SHUT_RDWR); /* fails only if it has ended already */
    give_up_place(connections, connection);
    move_to_phase(connections, connection, PHASE_DROPPED, connection->since);
    counter_add(&connections->counters->dropped[reason], 1);
}

static enum phase phase_shown_by(struct tcp_status status, const struct connection *connection,
                                 microseconds now)
{
    bool has_input = status.received > connection->received;
    bool after_reply = now - status.silence > connection->since + ARRIVAL_SLACK;
    enum phase between_requests = status.unsent > 0 ? PHASE_DELIVERING : PHASE_IDLE;
    switch (connection->phase) {
    case PHASE_NEW:
        return has_input ? PHASE_RECEIVING : PHASE_NEW;
    case PHASE_IDLE:
        return has_input && after_reply ? PHASE_RECEIVING : between_requests;
    case PHASE_DELIVERING:
        return has_input ? PHASE_RECEIVING : between_requests;
    default:
        return connection->phase;
    }
}

struct tcp_status connections_refresh(struct connections *connections,
                                      struct connection *connection, microseconds now)
{
    struct tcp_status status = tcp_status(connection->socket);
    enum phase shown = phase_shown_by(status, connection, now);
    if (shown != connection->phase) {
        move_to_phase(connections, connection, shown, now);
    }
    connection->received = status.received;
    return status;
}

void connections_add(struct connections *connections, struct connection *connection,
                     microseconds now)
{
    connection->since = now;
    pthread_mutex_lock(&connections->lock);
    list_append(&connections->phases[PHASE_NEW], &connection->link);
    pthread_mutex_unlock(&connections->lock);
}

void connections_remove(struct connections *connections, struct connection *connection)
{
    pthread_mutex_lock(&connections->lock);
    if (connection->phase != PHASE_DROPPED) {
        give_up_place(connections, connection);
    }
    list_remove(&connections->phases[connection->phase], &connection->link);
    pthread_mutex_unlock(&connections->lock);
}

bool connections_set_phase(struct connections *connections, struct connection *connection,
                           enum phase phase, microseconds now)
{
    pthread_mutex_lock(&connections->lock);
    bool open = connection->phase != PHASE_DROPPED;
    /* If the kernel saw the request begin first, its deadline must not start again. */
    if (open && connection->phase != phase) {
        move_to_phase(connections, connection, phase, now);
    }
    pthread_mutex_unlock(&connections->lock);
    return open;
}

/* Eviction */

#define EVICTION_AGE SECOND

/* The first in the phase that holds a place and is old enough, or NULL. The lock must be held. */
static struct connection *first_evictable(struct connections *connections, enum phase phase,
                                          microseconds now)
{
    struct connection *next = connection_at(connections->phases[phase].first);
    while (next != NULL && now - next->since >= EVICTION_AGE) {
        struct connection *connection = next;
        next = connection_at(connection->link.next);
        if (is_idle(connection)) {
            connections_refresh(connections, connection, now);
        }
        if (connection->admitted && connection->phase == phase) {
            return connection;
        }
    }
    return NULL;
}

/* Looks in the phases from `from` to `to`. Returns false if there is none to evict. */
static bool evict_oldest(struct connections *workers, int worker_count, enum phase from,
                         enum phase to, microseconds now)
{
    struct connections *owner = NULL;
    enum phase oldest_phase = from;
    microseconds oldest = now;
    for (int worker = 0; worker < worker_count; worker++) {
        pthread_mutex_lock(&workers[worker].lock);
        for (enum phase phase = from; phase <= to; phase++) {
            const struct connection *first = first_evictable(&workers[worker], phase, now);
            if (first != NULL && first->since < oldest) {
                owner = &workers[worker];
                oldest_phase = phase;
                oldest = first->since;
            }
        }
        pthread_mutex_unlock(&workers[worker].lock);
    }
    if (owner == NULL) {
        return false;
    }
    /* Its worker has run on in the meantime, so it has to be found again. */
    pthread_mutex_lock(&owner->lock);
    struct connection *victim = first_evictable(owner, oldest_phase, now);
    if (victim != NULL) {
        drop(owner, victim, DROP_EVICTED);
    }
    pthread_mutex_unlock(&owner->lock);
    return true;
}

/* Closing an idle connection costs its client a reconnection; closing a slow one costs a request.
 * A search is neither idle nor its client's fault, so it is never evicted. */
bool connections_admit(struct connections *workers, int worker_count, microseconds now)
{
    struct connection_rules *rules = workers[0].rules;
    while (atomic_load(&rules->admitted) >= rules->limit) {
        if (!evict_oldest(workers, worker_count, PHASE_NEW, PHASE_IDLE, now) &&
            !evict_oldest(workers, worker_count, PHASE_DELIVERING, PHASE_SENDING, now)) {
            return false;
        }
    }
    atomic_fetch_add(&rules->admitted, 1);
    return true;
}

/* Deadlines */

#define OVER_LIMIT_TIMEOUT SECOND
#define CHECK_INTERVAL_MAX (500 * MILLISECOND)
/* For what must be noticed quickly: a client that leaves its search, and the end of a drain. */
#define WATCH_INTERVAL (20 * MILLISECOND)
/* A busy client's next request is already on its way. It gets an answer that says "close". */
#define DRAINING_IDLE_TIMEOUT (250 * MILLISECOND)
/* Searches are cancelled this long before a drain must end, so that their clients are told. */
#define SEARCH_STOP_TIME (100 * MILLISECOND)

enum { CHECKS_PER_TIMEOUT = 20, CHECKS_UNTIL_STUCK = 3 };

static microseconds timeout_of(const struct connections *connections,
                               const struct connection *connection)
{
    const struct connection_rules *rules = connections->rules;
    /* A reply that the kernel still holds would be lost if the client then sent anything. */
    if (connections->draining && is_idle(connection) && !tcp_is_delivering(connection->socket)) {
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
    if (is_idle(connection)) {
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

static void check_deadline(struct connections *connections, struct connection *connection,
                           microseconds now)
{
    bool stuck = is_stuck_in_chunk(connection);
    /* libmicrohttpd misses a close that came together with data. Shutting our reading side loses
     * nothing that is still unread, and wakes it to look again. */
    if (connection->phase != PHASE_SENDING &&
        connections_refresh(connections, connection, now).input_ended) {
        (void)shutdown(connection->socket, SHUT_RD);
    }
    /* A check that comes late means that the worker was not serving, as when the process is stopped
     * or starved. Clients are not charged for that time. */
    microseconds pause = now - connections->next_check;
    connection->since = MIN(connection->since + pause, now);
    if (stuck || now - connection->since >= timeout_of(connections, connection)) {
        drop(connections, connection, reason_of(connection));
    }
}

static void watch_search(struct connections *connections, struct connection *connection)
{
    struct tcp_status status = tcp_status(connection->socket);
    if (status.ended) {
        connections->client_left(connection);
    } else if (status.input_ended && !connection->input_ended) {
        connection->input_ended = true;
        connections->input_ended(connection);
    }
}

static void watch_lingering(struct connections *connections, struct connection *connection,
                            microseconds now)
{
    tcp_discard_input(connection->socket);
    if (tcp_is_delivering(connection->socket)) {
        if (now - connection->since < connections->rules->request_timeout) {
            return;
        }
        pthread_mutex_lock(&connections->lock);
        drop(connections, connection, DROP_SLOW_READER);
        pthread_mutex_unlock(&connections->lock);
    }
    connections->lingering_ended(connection);
}

static void check_phase(struct connections *connections, enum phase phase, microseconds now)
{
    struct connection *next = connection_at(connections->phases[phase].first);
    while (next != NULL) {
        struct connection *connection = next;
        next = connection_at(connection->link.next);
        if (phase == PHASE_SEARCHING) {
            watch_search(connections, connection);
        } else if (phase == PHASE_LINGERING) {
            watch_lingering(connections, connection, now);
        } else {
            check_deadline(connections, connection, now);
        }
    }
}

microseconds connections_check(struct connections *connections, microseconds now)
{
    if (now >= connections->next_check) {
        /* A check may move a connection to a later phase, and this order does not meet it again. */
        pthread_mutex_lock(&connections->lock);
        for (int phase = PHASE_SENDING; phase >= PHASE_NEW; phase--) {
            check_phase(connections, (enum phase)phase, now);
        }
        pthread_mutex_unlock(&connections->lock);
        const struct connection_rules *rules = connections->rules;
        microseconds interval =
            MIN(rules->request_timeout, rules->idle_timeout) / CHECKS_PER_TIMEOUT;
        connections->next_check =
            now + MIN(interval, connections->draining ? WATCH_INTERVAL : CHECK_INTERVAL_MAX);
    }
    /* Only the worker touches the lists of these two phases, so reading them needs no lock. */
    if (now >= connections->next_watch) {
        check_phase(connections, PHASE_SEARCHING, now);
        check_phase(connections, PHASE_LINGERING, now);
        connections->next_watch = now + WATCH_INTERVAL;
    }
    const struct list *phases = connections->phases;
    bool watching = phases[PHASE_SEARCHING].first != NULL || phases[PHASE_LINGERING].first != NULL;
    return watching ? MIN(connections->next_check, connections->next_watch)
                    : connections->next_check;
}

void connections_start_draining(struct connections *connections, microseconds now)
{
    connections->draining = true;
    connections->drain_end = now + connections->rules->request_timeout;
    connections->searches_end = connections->drain_end - SEARCH_STOP_TIME;
    connections->next_check = MIN(connections->next_check, now);
}

void connections_allow_reply(struct connections *connections, microseconds now)
{
    connections->drain_end = MAX(connections->drain_end, now + SEARCH_STOP_TIME);
}
