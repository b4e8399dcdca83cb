#include "server/pool.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/cpus.h"
#include "server/worker.h"

enum {
    BUDGET_BYTES = 64 * 1024 * 1024,
    OTHER_FILES = 16,       /* standard streams, listeners, signals, the log */
    WAITING_ROOM_MAX = 256, /* connections past the limit, held long enough to get a 503 */
};

struct pool {
    struct table *table;
    struct catalog *catalog;
    atomic_bool stopping;
    struct service service;
    struct metrics metrics;
    struct log_sink *log;
    struct connection_rules rules;
    int socket_limit; /* the connection limit and the waiting room */
    struct worker *workers;
    int started;
    struct budget budget;
};

/* Raises the soft limit towards `wanted`, and returns how much of that may be opened. */
static long claim_files(long wanted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return 0;
    }
    if (limit.rlim_cur >= (rlim_t)wanted) {
        return wanted;
    }
    struct rlimit raised = limit;
    raised.rlim_cur = limit.rlim_max < (rlim_t)wanted ? limit.rlim_max : (rlim_t)wanted;
    return (long)(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur);
}

static bool set_limits(struct pool *pool, const struct options *options, int workers,
                       struct failure *failure)
{
    long reserved = OTHER_FILES + (long)workers * WORKER_FILES;
    long files = claim_files(reserved + options->max_connections + WAITING_ROOM_MAX);
    long sockets = files - reserved;
    if (sockets < 2) {
        return failure_set(failure, "the file limit is %ld; expected at least %ld for --workers %d",
                           files, reserved + 2, workers);
    }
    long waiting_room = MIN(WAITING_ROOM_MAX, sockets / 8 + 1);
    pool->socket_limit = (int)sockets;
    pool->rules.limit = (int)MIN(options->max_connections, sockets - waiting_room);
    pool->rules.request_timeout = options->request_timeout;
    pool->rules.idle_timeout = options->idle_timeout;
    pool->budget.limit = BUDGET_BYTES;
    return true;
}

static bool build_shared(struct pool *pool, int workers, struct failure *failure)
{
    pool->table = table_build();
    pool->catalog = pool->table != NULL ? catalog_build(pool->table) : NULL;
    pool->workers = calloc((size_t)workers, sizeof *pool->workers);
    pool->metrics = (struct metrics){
        .workers = calloc((size_t)workers, sizeof(struct counters)),
        .worker_count = workers,
        .connection_limit = pool->rules.limit,
        .budget = &pool->budget,
        .log = pool->log,
    };
    pool->service = (struct service){
        .table = pool->table,
        .catalog = pool->catalog,
        .stopping = &pool->stopping,
        .write_metrics = metrics_write,
        .metrics_source = &pool->metrics,
        .max_nodes = WORK_DEFAULT_LIMIT,
    };
    return (pool->catalog != NULL && pool->workers != NULL && pool->metrics.workers != NULL) ||
           failure_set_system(failure, "start", ENOMEM);
}

static bool start_workers(struct pool *pool, const struct options *options, struct failure *failure)
{
    for (; pool->started < pool->metrics.worker_count; pool->started++) {
        struct worker *worker = &pool->workers[pool->started];
        worker->desk = (struct desk){
            .service = &pool->service,
            .cors = &options->cors,
            .budget = &pool->budget,
            .log = pool->log,
            .log_ring = pool->started,
            .counters = &pool->metrics.workers[pool->started],
        };
        connections_init(&worker->desk.connections, &pool->rules, worker->desk.counters);
        if (!worker_start(worker, failure)) {
            return false;
        }
    }
    return true;
}

static bool start_log(struct pool *pool, int workers, struct failure *failure)
{
    pool->log = log_sink_start(STDOUT_FILENO, workers, failure);
    return pool->log != NULL;
}

struct pool *pool_start(const struct options *options, struct failure *failure)
{
    struct pool *pool = calloc(1, sizeof *pool);
    if (pool == NULL) {
        failure_set_system(failure, "start", ENOMEM);
        return NULL;
    }
    long wanted = options->workers > 0 ? options->workers : cpus_usable();
    int workers = (int)MIN(wanted, WORKERS_MAX);
    if (!set_limits(pool, options, workers, failure) ||
        (options->access_log && !start_log(pool, workers, failure)) ||
        !build_shared(pool, workers, failure) || !start_workers(pool, options, failure)) {
        pool_stop(pool);
        return NULL;
    }
    return pool;
}

int pool_connection_limit(const struct pool *pool)
{
    return pool->rules.limit;
}

bool pool_has_room(const struct pool *pool)
{
    int sockets = 0;
    for (int i = 0; i < pool->started; i++) {
        sockets += worker_load(&pool->workers[i]);
    }
    return sockets < pool->socket_limit;
}

void pool_hand_over(struct pool *pool, int socket)
{
    struct worker *least = &pool->workers[0];
    for (int i = 1; i < pool->started; i++) {
        if (worker_load(&pool->workers[i]) < worker_load(least)) {
            least = &pool->workers[i];
        }
    }
    worker_hand_over(least, socket);
}

void pool_announce_stop(struct pool *pool)
{
    atomic_store(&pool->stopping, true);
}

void pool_stop(struct pool *pool)
{
    for (int i = 0; i < pool->started; i++) {
        worker_drain(&pool->workers[i]);
    }
    for (int i = 0; i < pool->started; i++) {
        worker_join(&pool->workers[i]);
    }
    log_sink_stop(pool->log);
    free(pool->metrics.workers);
    free(pool->workers);
    catalog_free(pool->catalog);
    table_free(pool->table);
    free(pool);
}
