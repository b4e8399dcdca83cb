#include "server/shared.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/process.h"

enum { LOG_BYTES_PER_WORKER = 1024 * 1024 };

static const char *write_content_policy(struct shared *shared)
{
    const struct origins *framers = &shared->options->framers;
    struct buffer policy = buffer_over(shared->content_policy, sizeof shared->content_policy);
    buffer_add_text(&policy, framers->count > 0 ? PAGE_POLICY : PAGE_POLICY " 'none'");
    for (int i = 0; i < framers->count; i++) {
        buffer_add_char(&policy, ' ');
        buffer_add_text(&policy, framers->each[i]);
    }
    return buffer_string(&policy);
}

bool shared_init(struct shared *shared, const struct options *options, struct failure *failure)
{
    int workers = (int)options->workers;
    *shared = (struct shared){
        .options = options,
        .metrics = {.workers = calloc((size_t)workers, sizeof(struct counters)),
                    .worker_count = workers,
                    .started = clock_date(),
                    .budget = &shared->budget},
        .rules = {options->request_timeout, options->idle_timeout,
                  .limit = (int)options->max_connections},
        .budget.limit = (size_t)options->body_budget,
    };
    for (int i = 0; i < 1 << SHARE_BITS; i++) {
        shared->shares[i] = (struct budget){shared->budget.limit / 2, .whole = &shared->budget};
    }
    if (!service_init(&shared->service) || shared->metrics.workers == NULL) {
        return failure_set_system(failure, "start", ENOMEM);
    }
    shared->service.max_nodes = options->max_nodes;
    shared->service.stopping = &shared->stopping;
    shared->service.files = embedded_files;
    shared->service.content_policy = write_content_policy(shared);
    shared->service.write_metrics = metrics_write;
    shared->service.metrics_source = &shared->metrics;
    if (!file_limit_fit(workers, &shared->rules.limit, &shared->socket_limit, failure)) {
        return false;
    }
    shared->metrics.connection_limit = shared->rules.limit;
    if (options->logged != LOG_NONE) {
        shared->log =
            log_sink_start(STDOUT_FILENO, (size_t)workers * LOG_BYTES_PER_WORKER, failure);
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

void shared_free(struct shared *shared)
{
    search_pool_stop(shared->searches);
    log_sink_stop(shared->log);
    free(shared->metrics.workers);
    service_free(&shared->service);
}
