#include "server/pool/search_pool.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

#include "server/process.h"

enum {
    /* Most jobs take milliseconds, so this absorbs a burst. More would only hide overload. */
    QUEUE_PER_THREAD = 64,
    /* With every queue at this limit, the budget for bodies still has room for a full batch. */
    QUEUE_BYTES_MAX = 10 * 1024 * 1024,

    /* After so many normal jobs with no low one ending, a low one is made normal. */
    OVERTAKINGS_MAX = 32,

    RETRY_JOBS = 2, /* one place is soon taken again, so a client waits for two to open */
    RETRY_SECONDS_MAX = 60,
};

struct lane_state {
    struct search_pool *pool;
    pthread_cond_t has_work;
    struct list queue; /* in the order that they will run */
    struct list running;
    size_t queued_bytes;
    int overtakings;
    microseconds pace;        /* how long the jobs of this backlog take */
    microseconds longest_job; /* its pace before any of them has ended */
    struct lane_counters *counters;
};

/* One lock covers all the lanes, so a job that changes lane is never out of sight. */
struct search_pool {
    pthread_mutex_t lock;
    struct lane_state lanes[LANE_COUNT];
    int threads_per_lane;
    uint64_t submitted;
    bool stopping;
    int thread_count;
    pthread_t threads[];
};

static struct job *job_at(struct link *link)
{
    return link != NULL ? CONTAINER_OF(link, struct job, link) : NULL;
}

static struct lane_state *lane_of(struct search_pool *pool, const struct job *job)
{
    return &pool->lanes[job->placement.lane];
}

/* Of the clients that may be gone, the one that asked last is the likeliest to be there still. */
static bool outranks(const struct job *job, const struct job *other)
{
    enum priority priority = job->placement.priority;
    if (priority != other->placement.priority) {
        return priority < other->placement.priority;
    }
    return priority == PRIORITY_MAYBE_GONE && job->number > other->number;
}

static void end_job(struct job *job, enum job_state state)
{
    job->state = state;
    job->finish(job);
}

static void enqueue(struct lane_state *lane, struct job *job)
{
    struct link *previous = lane->queue.last;
    while (previous != NULL && outranks(job, job_at(previous))) {
        previous = previous->previous;
    }
    list_insert_after(&lane->queue, previous, &job->link);
    job->state = JOB_QUEUED;
    lane->queued_bytes += job->placement.bytes;
    lane->counters->queued++;
    pthread_cond_signal(&lane->has_work);
}

static void dequeue(struct lane_state *lane, struct job *job)
{
    list_remove(&lane->queue, &job->link);
    lane->queued_bytes -= job->placement.bytes;
    lane->counters->queued--;
}

/* Finds the first job in the queue that no thread is about to take, and frees a thread for it if
 * it outranks one that is running. */
static void preempt(struct lane_state *lane)
{
    int threads_coming = lane->pool->threads_per_lane;
    struct job *lowest = NULL;
    for (struct job *job = job_at(lane->running.first); job != NULL; job = job_at(job->link.next)) {
        if (!job->interrupted) {
            threads_coming--;
            lowest = lowest == NULL || !outranks(job, lowest) ? job : lowest;
        }
    }
    struct job *waiting = job_at(lane->queue.first);
    for (; waiting != NULL && threads_coming > 0; threads_coming--) {
        waiting = job_at(waiting->link.next);
    }
    if (waiting != NULL && lowest != NULL && outranks(waiting, lowest)) {
        lowest->interrupted = true;
        lane->counters->preemptions++;
    }
}

/* A job that has already run for longer than the pace shows that the pace has slowed. */
static int seconds_until_room(const struct lane_state *lane)
{
    const struct job *oldest = job_at(lane->running.first);
    microseconds pace = MAX(lane->pace, oldest != NULL ? clock_now() - oldest->since : 0);
    return (int)MIN(RETRY_JOBS * pace / SECOND + 1, RETRY_SECONDS_MAX);
}

static bool is_overfull(const struct lane_state *lane)
{
    return lane->counters->queued > lane->pool->threads_per_lane * QUEUE_PER_THREAD ||
           lane->queued_bytes > QUEUE_BYTES_MAX;
}

/* The job that a queue over its limits does best to lose: the last of those that take up what is
 * lacking. That is often the one that has just come. */
static struct job *job_to_refuse(const struct lane_state *lane)
{
    struct job *job = job_at(lane->queue.last);
    while (lane->queued_bytes > QUEUE_BYTES_MAX && job->placement.bytes == 0) {
        job = job_at(job->link.previous);
    }
    return job;
}

static void admit(struct lane_state *lane, struct job *job)
{
    job->since = clock_now();
    enqueue(lane, job);
    while (is_overfull(lane)) {
        struct job *refused = job_to_refuse(lane);
        dequeue(lane, refused);
        refused->queue_length = lane->counters->queued;
        refused->retry_seconds = seconds_until_room(lane);
        lane->counters->refusals++;
        end_job(refused, JOB_REFUSED);
    }
    preempt(lane);
}

/* Without this, a steady stream of normal jobs would keep a low one waiting for ever. The first low
 * job stands right behind the normal ones, so it needs no new place. */
static void count_overtaking(struct lane_state *lane)
{
    struct job *job = job_at(lane->queue.first);
    while (job != NULL && job->placement.priority != PRIORITY_LOW) {
        job = job_at(job->link.next);
    }
    if (job != NULL && ++lane->overtakings == OVERTAKINGS_MAX) {
        job->placement.priority = PRIORITY_NORMAL;
        lane->overtakings = 0;
    }
}

static void begin_run(struct lane_state *lane, struct job *job)
{
    microseconds now = clock_now();
    dequeue(lane, job);
    histogram_add(&lane->counters->waits, now - job->since);
    list_append(&lane->running, &job->link);
    lane->counters->busy++;
    job->state = JOB_RUNNING;
    job->since = now;
    job->interrupted = false;
    if (job->placement.priority == PRIORITY_NORMAL) {
        count_overtaking(lane);
    }
}

static void end_run(struct lane_state *lane, struct job *job)
{
    list_remove(&lane->running, &job->link);
    lane->counters->busy--;
    if (!job->interrupted && job->placement.priority == PRIORITY_LOW) {
        lane->overtakings = 0;
    }
    /* The quick jobs of one backlog say nothing of the next. */
    if (lane->queue.first == NULL) {
        lane->pace = lane->longest_job;
    } else if (!job->interrupted) {
        lane->pace = MAX(clock_now() - job->since, lane->pace / 2);
    }
}

static void pass_on(struct search_pool *pool, struct job *job, struct placement next)
{
    if (job->placement.priority == PRIORITY_MAYBE_GONE) {
        next.priority = PRIORITY_MAYBE_GONE;
    }
    job->placement = next;
    admit(lane_of(pool, job), job);
}

static void *run_jobs(void *argument)
{
    struct lane_state *lane = argument;
    struct search_pool *pool = lane->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        struct job *job = job_at(lane->queue.first);
        if (job == NULL) {
            pthread_cond_wait(&lane->has_work, &pool->lock);
            continue;
        }
        begin_run(lane, job);
        pthread_mutex_unlock(&pool->lock);
        struct placement next;
        bool done = job->run(job, &next);
        pthread_mutex_lock(&pool->lock);
        end_run(lane, job);
        if (done || job->cancelled) {
            end_job(job, done ? JOB_DONE : JOB_CANCELLED);
        } else {
            pass_on(pool, job, next);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

struct search_pool *search_pool_start(int threads, microseconds longest_job,
                                      struct metrics *metrics, struct failure *failure)
{
    int wanted = threads * (LANE_COUNT - LANE_SHORT);
    struct search_pool *pool = malloc(sizeof *pool + (size_t)wanted * sizeof pool->threads[0]);
    if (pool == NULL) {
        failure_set_system(failure, "start the search pool", ENOMEM);
        return NULL;
    }
    *pool = (struct search_pool){.lock = PTHREAD_MUTEX_INITIALIZER, .threads_per_lane = threads};
    for (int lane = LANE_SHORT; lane < LANE_COUNT; lane++) {
        microseconds longest = lane == LANE_SHORT ? 0 : longest_job;
        pool->lanes[lane] = (struct lane_state){
            .pool = pool,
            .has_work = PTHREAD_COND_INITIALIZER,
            .pace = longest,
            .longest_job = longest,
            .counters = &metrics->lanes[lane],
        };
        metrics->lanes[lane].threads = threads;
        metrics->lanes[lane].queue_limit = threads * QUEUE_PER_THREAD;
    }
    for (; pool->thread_count < wanted; pool->thread_count++) {
        struct lane_state *lane = &pool->lanes[LANE_SHORT + pool->thread_count / threads];
        int error = thread_start(&pool->threads[pool->thread_count], run_jobs, lane);
        if (error != 0) {
            failure_set_system(failure, "start a search thread", error);
            search_pool_stop(pool);
            return NULL;
        }
    }
    return pool;
}

void search_pool_submit(struct search_pool *pool, struct job *job)
{
    pthread_mutex_lock(&pool->lock);
    job->number = pool->submitted++;
    admit(lane_of(pool, job), job);
    pthread_mutex_unlock(&pool->lock);
}

void search_pool_demote(struct search_pool *pool, struct job *job)
{
    pthread_mutex_lock(&pool->lock);
    struct lane_state *lane = lane_of(pool, job);
    job->placement.priority = PRIORITY_MAYBE_GONE;
    if (job->state == JOB_QUEUED) {
        dequeue(lane, job);
        enqueue(lane, job);
    }
    preempt(lane);
    pthread_mutex_unlock(&pool->lock);
}

void search_pool_cancel(struct search_pool *pool, struct job *job)
{
    pthread_mutex_lock(&pool->lock);
    job->cancelled = true;
    job->interrupted = true;
    if (job->state == JOB_QUEUED) {
        dequeue(lane_of(pool, job), job);
        end_job(job, JOB_CANCELLED);
    }
    pthread_mutex_unlock(&pool->lock);
}

void search_pool_stop(struct search_pool *pool)
{
    if (pool == NULL) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    for (int lane = LANE_SHORT; lane < LANE_COUNT; lane++) {
        pthread_cond_broadcast(&pool->lanes[lane].has_work);
    }
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    free(pool);
}
