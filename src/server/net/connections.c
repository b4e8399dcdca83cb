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
    counters_add_drop(connections->counters, reason);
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
