#include "server/observe/metrics.h"

#include <dirent.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "config.h"

/* Any other status is counted as the last. */
static const unsigned counted_statuses[COUNTED_STATUSES] = {
    200, 204, 302, 304, 400, 404, 405, STATUS_TIMED_OUT, 413, 415, 422, STATUS_CLIENT_LEFT,
    503, 500,
};

static const microseconds duration_bounds[DURATION_BUCKETS] = {
    5,    10,    25,    50,    100,    250,    500,    1000,        2500,
    5000, 10000, 25000, 50000, 100000, 250000, SECOND, 10 * SECOND, 60 * SECOND,
};

static const char *const drop_reasons[DROP_REASONS] = {"slow_request", "slow_reader", "idle",
                                                       "evicted"};
static const char *const stop_reasons[STOP_REASONS] = {"limit", "client_left", "shutdown"};
static const char *const lane_names[LANE_COUNT] = {
    [LANE_SHORT] = "short", [LANE_CHECK] = "check", [LANE_LONG] = "long"};

static unsigned long long value_of(const atomic_ullong *counter)
{
    return atomic_load_explicit(counter, memory_order_relaxed);
}

/* Only one thread writes, so a plain store does, and costs less than an atomic addition. */
void counter_add(atomic_ullong *counter, unsigned long long amount)
{
    atomic_store_explicit(counter, value_of(counter) + amount, memory_order_relaxed);
}

void histogram_add(struct histogram *histogram, microseconds duration)
{
    int bucket = 0;
    while (bucket < DURATION_BUCKETS && duration > duration_bounds[bucket]) {
        bucket++;
    }
    counter_add(&histogram->buckets[bucket], 1);
    counter_add(&histogram->sum, (unsigned long long)duration);
}

void counters_add_call(struct counters *counters, const struct call *call, unsigned status,
                       microseconds duration)
{
    int status_index = 0;
    while (status_index < COUNTED_STATUSES - 1 && counted_statuses[status_index] != status) {
        status_index++;
    }
    const struct route *route = call->route;
    struct route_counters *own = &counters->routes[route != NULL ? route - routes : ROUTE_COUNT];
    counter_add(&own->requests[status_index], 1);
    histogram_add(&own->durations, duration);
    counter_add(&counters->nodes, call->work.nodes);
    counter_add(&counters->stopped[STOPPED_AT_LIMIT], (unsigned)call->stopped_searches);
    counter_add(&counters->failed_boards, (unsigned)call->failed_boards);
}

/* Takes a counter of the first worker, and adds the same counter of every other. */
static unsigned long long total(const struct metrics *metrics, const atomic_ullong *first)
{
    ptrdiff_t offset = (const char *)first - (const char *)metrics->workers;
    unsigned long long sum = 0;
    for (int i = 0; i < metrics->worker_count; i++) {
        sum += value_of((const atomic_ullong *)((const char *)&metrics->workers[i] + offset));
    }
    return sum;
}

__attribute__((format(printf, 2, 3))) static void print(struct buffer *out, const char *format, ...)
{
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_add_text(out, text);
}

static void introduce(struct buffer *out, const char *name, const char *type, const char *help)
{
    print(out, "# HELP fourline_%s %s\n# TYPE fourline_%s %s\n", name, help, name, type);
}

static void write_single(struct buffer *out, const char *name, const char *type, const char *help,
                         unsigned long long value)
{
    introduce(out, name, type, help);
    print(out, "fourline_%s %llu\n", name, value);
}

static const char *route_label(int route)
{
    return route < ROUTE_COUNT ? routes[route].path : "other";
}

static void write_histogram(struct buffer *out, const char *name, const char *label,
                            const char *value, const struct histogram *histogram)
{
    unsigned long long count = 0;
    for (int bucket = 0; bucket < DURATION_BUCKETS; bucket++) {
        count += histogram->buckets[bucket];
        print(out, "fourline_%s_bucket{%s=\"%s\",le=\"%g\"} %llu\n", name, label, value,
              (double)duration_bounds[bucket] / SECOND, count);
    }
    count += histogram->buckets[DURATION_BUCKETS];
    print(out, "fourline_%s_bucket{%s=\"%s\",le=\"+Inf\"} %llu\n", name, label, value, count);
    print(out, "fourline_%s_sum{%s=\"%s\"} %.6f\n", name, label, value,
          (double)histogram->sum / SECOND);
    print(out, "fourline_%s_count{%s=\"%s\"} %llu\n", name, label, value, count);
}

static void write_requests(struct buffer *out, const struct metrics *metrics)
{
    const struct route_counters *first = metrics->workers->routes;
    introduce(out, "http_requests_total", "counter", "Requests by route and status.");
    for (int route = 0; route <= ROUTE_COUNT; route++) {
        for (int status = 0; status < COUNTED_STATUSES; status++) {
            unsigned long long count = total(metrics, &first[route].requests[status]);
            if (count > 0 || (counted_statuses[status] == 200 && route < ROUTE_COUNT)) {
                print(out, "fourline_http_requests_total{route=\"%s\",status=\"%u\"} %llu\n",
                      route_label(route), counted_statuses[status], count);
            }
        }
    }
    introduce(out, "http_request_duration_seconds", "histogram",
              "From the request line to the last byte of the reply.");
    for (int route = 0; route <= ROUTE_COUNT; route++) {
        struct histogram all = {.sum = total(metrics, &first[route].durations.sum)};
        for (int bucket = 0; bucket <= DURATION_BUCKETS; bucket++) {
            all.buckets[bucket] = total(metrics, &first[route].durations.buckets[bucket]);
        }
        if (all.sum > 0) {
            write_histogram(out, "http_request_duration_seconds", "route", route_label(route),
                            &all);
        }
    }
}

static void write_connections(struct buffer *out, const struct metrics *metrics)
{
    unsigned open = 0;
    introduce(out, "worker_connections", "gauge", "Connections open now, by worker.");
    for (int worker = 0; worker < metrics->worker_count; worker++) {
        int count = atomic_load(&metrics->workers[worker].connections);
        print(out, "fourline_worker_connections{worker=\"%d\"} %d\n", worker, count);
        open += (unsigned)count;
    }
    write_single(out, "open_connections", "gauge", "Connections open now.", open);
    write_single(out, "max_connections", "gauge", "The connection limit in force.",
                 (unsigned)metrics->connection_limit);
    introduce(out, "connections_dropped_total", "counter", "Connections that the server ended.");
    for (int reason = 0; reason < DROP_REASONS; reason++) {
        print(out, "fourline_connections_dropped_total{reason=\"%s\"} %llu\n", drop_reasons[reason],
              total(metrics, &metrics->workers->dropped[reason]));
    }
}

static void write_lanes(struct buffer *out, const struct lane_counters *lanes)
{
    static const struct {
        const char *name;
        const char *type;
        const char *help;
    } families[] = {
        {"lane_threads_busy", "gauge", "Search threads at work now."},
        {"lane_queue_length", "gauge", "Requests waiting for a search thread."},
        {"lane_queue_limit", "gauge", "Requests that may wait for one."},
        {"lane_refusals_total", "counter", "Requests refused by, or dropped from, a full queue."},
        {"lane_preemptions_total", "counter", "Searches that gave their thread to another."},
    };
    for (size_t i = 0; i < sizeof families / sizeof families[0]; i++) {
        introduce(out, families[i].name, families[i].type, families[i].help);
        for (int lane = LANE_SHORT; lane < LANE_COUNT; lane++) {
            const struct lane_counters *own = &lanes[lane];
            unsigned long long values[] = {(unsigned)own->busy, (unsigned)own->queued,
                                           (unsigned)own->queue_limit, own->refusals,
                                           own->preemptions};
            print(out, "fourline_%s{lane=\"%s\"} %llu\n", families[i].name, lane_names[lane],
                  values[i]);
        }
    }
    introduce(out, "lane_wait_seconds", "histogram", "From joining a queue to getting a thread.");
    for (int lane = LANE_SHORT; lane < LANE_COUNT; lane++) {
        write_histogram(out, "lane_wait_seconds", "lane", lane_names[lane], &lanes[lane].waits);
    }
}

static void write_searches(struct buffer *out, const struct metrics *metrics)
{
    write_single(out, "search_threads", "gauge", "Threads in each lane of the search pool.",
                 (unsigned)metrics->lanes[LANE_LONG].threads);
    write_single(out, "search_nodes_total", "counter",
                 "Positions visited for requests that have ended.",
                 total(metrics, &metrics->workers->nodes));
    introduce(out, "searches_stopped_total", "counter", "Searches that ended without an answer.");
    for (int reason = 0; reason < STOP_REASONS; reason++) {
        print(out, "fourline_searches_stopped_total{reason=\"%s\"} %llu\n", stop_reasons[reason],
              total(metrics, &metrics->workers->stopped[reason]));
    }
    write_single(out, "batch_boards_failed_total", "counter",
                 "Boards of batches that got an error.",
                 total(metrics, &metrics->workers->failed_boards));
}

static void write_figure(struct buffer *out, const char *name, const char *help, double value)
{
    const char *type = strstr(name, "_total") != NULL ? "counter" : "gauge";
    print(out, "# HELP process_%s %s\n# TYPE process_%s %s\nprocess_%s %.15g\n", name, help, name,
          type, name, value);
}

/* The figures that Prometheus's own client libraries give. One that cannot be read is left out. */
static void write_process(struct buffer *out, microseconds started)
{
    write_figure(out, "start_time_seconds", "Start time since 1970.", (double)started / SECOND);
    struct timespec used;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used) == 0) {
        write_figure(out, "cpu_seconds_total", "User and system CPU time.",
                     (double)used.tv_sec + (double)used.tv_nsec / 1e9);
    }
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        write_figure(out, "max_fds", "Limit on open file descriptors.", (double)limit.rlim_cur);
    }
    if (getrlimit(RLIMIT_AS, &limit) == 0) {
        write_figure(out, "virtual_memory_max_bytes", "Limit on virtual memory.",
                     (double)limit.rlim_cur);
    }
    char pages[128];
    FILE *file = fopen("/proc/self/statm", "re");
    if (file != NULL) {
        if (fgets(pages, sizeof pages, file) != NULL) {
            char *rest = NULL;
            double page = (double)sysconf(_SC_PAGESIZE);
            write_figure(out, "virtual_memory_bytes", "Virtual memory.",
                         strtod(pages, &rest) * page);
            write_figure(out, "resident_memory_bytes", "Resident memory.",
                         strtod(rest, NULL) * page);
        }
        fclose(file);
    }
    DIR *descriptors = opendir("/proc/self/fd");
    if (descriptors != NULL) {
        int count = -3; /* leaves out ".", ".." and this listing's own */
        while (readdir(descriptors) != NULL) {
            count++;
        }
        closedir(descriptors);
        write_figure(out, "open_fds", "Open file descriptors.", count);
    }
}

void metrics_write(const void *source, struct buffer *out)
{
    const struct metrics *metrics = source;
    size_t buffered = atomic_load(&metrics->budget->used); /* before this reply adds to it */
    introduce(out, "build_info", "gauge", "Always 1; the label says which release this is.");
    print(out, "fourline_build_info{version=\"%s\"} 1\n", PACKAGE_VERSION);
    write_requests(out, metrics);
    write_connections(out, metrics);
    write_lanes(out, metrics->lanes);
    write_searches(out, metrics);
    write_single(out, "buffered_bytes", "gauge", "Memory held for request and reply bodies.",
                 buffered);
    write_single(out, "max_buffered_bytes", "gauge", "The limit on that memory.",
                 metrics->budget->limit);
    write_single(out, "log_lines_dropped_total", "counter",
                 "Access log lines lost to a slow or closed reader.",
                 metrics->log != NULL ? log_sink_dropped(metrics->log) : 0);
    write_process(out, metrics->started);
}
