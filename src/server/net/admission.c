#include "server/net/admission.h"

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

bool admission_take_place(struct connections *workers, int worker_count, microseconds now)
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
