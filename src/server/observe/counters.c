#include "server/observe/counters.h"

const unsigned counted_statuses[COUNTED_STATUSES] = {
    200, 204, 304, 400, 404, 405, STATUS_TIMED_OUT, 413, 415, 422, STATUS_CLIENT_LEFT, 503, 500,
};

const microseconds duration_bounds[DURATION_BUCKETS] = {
    5,    10,    25,    50,    100,    250,    500,    1000,        2500,
    5000, 10000, 25000, 50000, 100000, 250000, SECOND, 10 * SECOND,
};

static unsigned long long value_of(const atomic_ullong *counter)
{
    return atomic_load_explicit(counter, memory_order_relaxed);
}

/* Only one thread writes, so a plain store does, and costs less than an atomic addition. */
static void add(atomic_ullong *counter, unsigned long long amount)
{
    atomic_store_explicit(counter, value_of(counter) + amount, memory_order_relaxed);
}

void counters_add_call(struct counters *counters, const struct call *call, unsigned status,
                       microseconds duration)
{
    int status_index = 0;
    while (status_index < COUNTED_STATUSES - 1 && counted_statuses[status_index] != status) {
        status_index++;
    }
    int bucket = 0;
    while (bucket < DURATION_BUCKETS && duration > duration_bounds[bucket]) {
        bucket++;
    }
    const struct route *route = call->route;
    struct route_counters *own = &counters->routes[route != NULL ? route - routes : ROUTE_COUNT];
    add(&own->requests[status_index], 1);
    add(&own->buckets[bucket], 1);
    add(&own->duration, (unsigned long long)duration);
    add(&counters->nodes, call->work.nodes);
    add(&counters->stopped[STOPPED_AT_LIMIT], (unsigned)call->stopped_searches);
    add(&counters->failed_boards, (unsigned)call->failed_boards);
}

void counters_add_drop(struct counters *counters, enum drop_reason reason)
{
    add(&counters->dropped[reason], 1);
}

void counters_add_cancellation(struct counters *counters, enum stop_reason reason)
{
    add(&counters->stopped[reason], 1);
}

void counters_merge(struct counters *total, const struct counters *part)
{
    for (int route = 0; route <= ROUTE_COUNT; route++) {
        struct route_counters *sum = &total->routes[route];
        const struct route_counters *own = &part->routes[route];
        for (int status = 0; status < COUNTED_STATUSES; status++) {
            add(&sum->requests[status], value_of(&own->requests[status]));
        }
        for (int bucket = 0; bucket <= DURATION_BUCKETS; bucket++) {
            add(&sum->buckets[bucket], value_of(&own->buckets[bucket]));
        }
        add(&sum->duration, value_of(&own->duration));
    }
    for (int reason = 0; reason < DROP_REASONS; reason++) {
        add(&total->dropped[reason], value_of(&part->dropped[reason]));
    }
    for (int reason = 0; reason < STOP_REASONS; reason++) {
        add(&total->stopped[reason], value_of(&part->stopped[reason]));
    }
    add(&total->nodes, value_of(&part->nodes));
    add(&total->failed_boards, value_of(&part->failed_boards));
    total->connections += part->connections;
}
