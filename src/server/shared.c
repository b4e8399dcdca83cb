#include "server/shared.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/embedded.h"
#include "server/process.h"

enum { LOG_BYTES_PER_WORKER = 1024 * 1024 };

static bool set_limits(struct shared *shared, struct failure *failure)
{
    const struct options *options = shared->options;
    struct capacity capacity;
    if (!file_limit_fit(options->max_connections, (int)options->workers, &capacity, failure)) {
        return false;
    }
    shared->socket_limit = capacity.sockets;
    shared->rules.limit = capacity.connections;
    shared->rules.request_timeout = options->request_timeout;
    shared->rules.idle_timeout = options->idle_timeout;
    shared->budget.limit = (size_t)options->body_budget;
    shared->shares = calloc(1 << SHARE_BITS, sizeof *shared->shares);
    for (int i = 0; shared->shares != NULL && i < 1 << SHARE_BITS; i++) {
        shared->shares[i].limit = shared->budget.limit / 2;
        shared->shares[i].whole = &shared->budget;
    }
    return shared->shares != NULL || failure_set_system(failure, "start", ENOMEM);
}

static bool start_threads(struct shared *shared, struct failure *failure)
{
    const struct options *options = shared->options;
    if (options->logged != LOG_NONE) {
        size_t capacity = (size_t)options->workers * LOG_BYTES_PER_WORKER;
        shared->log = log_sink_start(STDOUT_FILENO, capacity, failure);
        if (shared->log == NULL) {
            return false;
        }
        shared->metrics.log = shared->log;
    }
    /* A cost is about a nanosecond. */
    microseconds longest_job = (microseconds)options->max_nodes * COST_OF_IDDFS_NODE / 1000;
    shared->searches =
        search_pool_start((int)options->search_threads, longest_job, &shared->metrics, failure);
    return shared->searches != NULL;
}

/* NULL if memory runs out. */
static char *content_policy_for(const struct origins *framers)
{
    struct buffer policy = {0};
    buffer_add_text(&policy, framers->count > 0 ? PAGE_POLICY : PAGE_POLICY "'none'");
    for (int i = 0; i < framers->count; i++) {
        buffer_add_text(&policy, i > 0 ? " " : "");
        buffer_add_text(&policy, framers->each[i]);
    }
    buffer_string(&policy);
    return policy.data;
}

static bool build_service(struct shared *shared, struct failure *failure)
{
    const struct options *options = shared->options;
    bool has_tables = service_init(&shared->service);
    shared->metrics = (struct metrics){
        .workers = calloc((size_t)options->workers, sizeof(struct counters)),
        .worker_count = (int)options->workers,
        .connection_limit = shared->rules.limit,
        .budget = &shared->budget,
        .started = clock_date(),
    };
    shared->service.max_nodes = options->max_nodes;
    shared->service.stopping = &shared->stopping;
    shared->content_policy = content_policy_for(&options->framers);
    shared->service.content_policy = shared->content_policy;
    shared->service.files = embedded_files;
    shared->service.write_metrics = metrics_write;
    shared->service.metrics_source = &shared->metrics;
    return (has_tables && shared->metrics.workers != NULL && shared->content_policy != NULL) ||
           failure_set_system(failure, "start", ENOMEM);
}

bool shared_init(struct shared *shared, const struct options *options, struct failure *failure)
{
    *shared = (struct shared){.options = options};
    return set_limits(shared, failure) && build_service(shared, failure) &&
           start_threads(shared, failure);
}

void shared_free(struct shared *shared)
{
    search_pool_stop(shared->searches);
    log_sink_stop(shared->log);
    free(shared->metrics.workers);
    free(shared->shares);
    free(shared->content_policy);
    service_free(&shared->service);
}
