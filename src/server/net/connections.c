#include "server/net/connections.h"

#include <sys/socket.h>

/* The kernel's dates are coarse, so the last request may seem to have come after its reply. */
#define ARRIVAL_SLACK (20 * MILLISECOND)

void connections_init(struct connections *connections, struct connection_rules *rules,
                      struct counters *counters)
{
    *connections = (struct connections){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .rules = rules,
        .counters = counters,
    };
}

struct connection *connection_at(struct link *link)
{
    return link != NULL ? CONTAINER_OF(link, struct connection, link) : NULL;
}

bool connection_is_waiting(const struct connection *connection)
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

void connections_drop(struct connections *connections, struct connection *connection,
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

#define EVICTION_AGE SECOND

/* Closing an idle connection costs its client a reconnection; closing a slow one costs a request.
 * A search is neither idle nor its client's fault, so it is never evicted. */
static const enum phase idle_phases[] = {PHASE_NEW, PHASE_IDLE, PHASE_COUNT};
static const enum phase slow_phases[] = {PHASE_RECEIVING, PHASE_SENDING, PHASE_DELIVERING,
                                         PHASE_COUNT};

/* The first in the phase that holds a place and is old enough, or NULL. The lock must be held. */
static struct connection *first_evictable(struct connections *connections, enum phase phase,
                                          microseconds now)
{
    struct connection *next = connection_at(connections->phases[phase].first);
    while (next != NULL && now - next->since >= EVICTION_AGE) {
        struct connection *connection = next;
        next = connection_at(connection->link.next);
        if (connection_is_waiting(connection)) {
            connections_refresh(connections, connection, now);
        }
        if (connection->admitted && connection->phase == phase) {
            return connection;
        }
    }
    return NULL;
}

/* `phases` ends with PHASE_COUNT. Returns false if there is none to evict. */
static bool evict_oldest(struct connections *workers, int worker_count, const enum phase *phases,
                         microseconds now)
{
    struct connections *owner = NULL;
    enum phase phase = phases[0];
    microseconds oldest = now;
    for (int worker = 0; worker < worker_count; worker++) {
        pthread_mutex_lock(&workers[worker].lock);
        for (int i = 0; phases[i] != PHASE_COUNT; i++) {
            const struct connection *first = first_evictable(&workers[worker], phases[i], now);
            if (first != NULL && first->since < oldest) {
                owner = &workers[worker];
                phase = phases[i];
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
    struct connection *victim = first_evictable(owner, phase, now);
    if (victim != NULL) {
        connections_drop(owner, victim, DROP_EVICTED);
    }
    pthread_mutex_unlock(&owner->lock);
    return true;
}

bool connections_admit(struct connections *workers, int worker_count, microseconds now)
{
    struct connection_rules *rules = workers[0].rules;
    while (atomic_load(&rules->admitted) >= rules->limit) {
        if (!evict_oldest(workers, worker_count, idle_phases, now) &&
            !evict_oldest(workers, worker_count, slow_phases, now)) {
            return false;
        }
    }
    atomic_fetch_add(&rules->admitted, 1);
    return true;
}
