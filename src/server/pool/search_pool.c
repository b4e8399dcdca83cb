#include "server/pool/search_pool.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

#include "server/process.h"

enum {
    /* Most jobs take milliseconds, so this absorbs a burst. More would only hide overload. */
    QUEUE_PER_THREAD = 64,
    /* Bodies of this size in all fill a queue, since a large one takes several places. That leaves
     * room in the budget for short work, which soon gives its memory back and is not counted. */
    QUEUE_BYTES_MAX = 10 * 1024 * 1024,

    RETRY_JOBS = 2, /* one place is soon taken again, so a client waits for two to open */
    RETRY_SECONDS_MAX = 60,
};

struct lane_state {
    struct search_pool *pool;
    pthread_cond_t has_work;
    struct list queue; /* in the order of their turns, with those that may be gone last */
    struct list running;
    int places_taken;
    microseconds pace;        /* how long the jobs of this backlog take */
    microseconds longest_job; /* its pace before any of them has ended */
    struct lane_counters *counters;
};

/* One lock covers all the lanes, so a job that changes lane is never out of sight. */
struct search_pool {
    pthread_mutex_t lock;
    struct lane_state lanes[LANE_COUNT];
    uint64_t submitted;
    bool stopping;
    int thread_count;
    pthread_t threads[];
};

static struct job *job_at(struct link *link)
{
    return link != NULL ? CONTAINER_OF(link, struct job, link) : NULL;
}

/* Of the clients that may be gone, the one that asked last is the likeliest to be there still. */
static bool outranks(const struct job *job, const struct job *other)
{
    return other->maybe_gone && (!job->maybe_gone || job->number > other->number);
}

static bool share_turns(const struct job *job, const struct job *other)
{
    return job->client == other->client && !job->maybe_gone && !other->maybe_gone;
}

static void end_job(struct job *job, enum job_state state)
{
    job->state = state;
    job->finish(job);
}

static void put_at_back(struct lane_state *lane, struct job *job)
{
    struct link *previous = lane->queue.last;
    while (previous != NULL && outranks(job, job_at(previous))) {
        previous = previous->previous;
    }
    list_insert_after(&lane->queue, previous, &job->link);
}

static void enqueue(struct lane_state *lane, struct job *job)
{
    size_t bytes = job->lane == LANE_SHORT ? 0 : job->bytes;
    job->places = 1 + (int)((uint64_t)lane->counters->queue_limit * bytes / QUEUE_BYTES_MAX);
    job->places_ahead = 0;
    for (struct job *own = job_at(lane->queue.first); own != NULL; own = job_at(own->link.next)) {
        job->places_ahead += share_turns(job, own) ? own->places : 0;
    }
    put_at_back(lane, job);
    job->state = JOB_QUEUED;
    lane->places_taken += job->places;
    lane->counters->queued++;
    pthread_cond_signal(&lane->has_work);
}

/* Only a client's oldest job waits for a turn. When it leaves, the next starts from the back. */
static void dequeue(struct lane_state *lane, struct job *job)
{
    list_remove(&lane->queue, &job->link);
    lane->places_taken -= job->places;
    lane->counters->queued--;
    struct job *next = NULL;
    for (struct job *own = job_at(lane->queue.first); own != NULL; own = job_at(own->link.next)) {
        if (share_turns(job, own) && own->places_ahead > job->places_ahead) {
            own->places_ahead -= job->places;
            next = own->places_ahead == 0 ? own : next;
        }
    }
    if (next != NULL) {
        list_remove(&lane->queue, &next->link);
        put_at_back(lane, next);
    }
}

/* Finds the first job in the queue that no thread is about to take, and frees a thread for it if
 * it outranks one that is running. */
static void preempt(struct lane_state *lane)
{
    int threads_coming = lane->counters->threads;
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

/* The last that may be gone, or else the newest job of the client that takes the most places. */
static struct job *job_to_refuse(const struct lane_state *lane)
{
    struct job *most = job_at(lane->queue.last);
    if (most->maybe_gone) {
        return most;
    }
    for (struct job *job = most; job != NULL; job = job_at(job->link.previous)) {
        if (job->places_ahead + job->places > most->places_ahead + most->places) {
            most = job;
        }
    }
    return most;
}

static void admit(struct lane_state *lane, struct job *job)
{
    job->since = clock_now();
    enqueue(lane, job);
    while (lane->places_taken > lane->counters->queue_limit) {
        struct job *refused = job_to_refuse(lane);
        dequeue(lane, refused);
        refused->queue_length = lane->counters->queued;
        refused->retry_seconds = seconds_until_room(lane);
        lane->counters->refusals++;
        end_job(refused, JOB_REFUSED);
    }
    preempt(lane);
}

/* NULL if the queue is empty. */
static struct job *begin_run(struct lane_state *lane)
{
    struct job *job = job_at(lane->queue.first);
    while (job != NULL && job->places_ahead > 0) {
        job = job_at(job->link.next);
    }
    if (job != NULL) {
        microseconds now = clock_now();
        dequeue(lane, job);
        histogram_add(&lane->counters->waits, now - job->since);
        list_append(&lane->running, &job->link);
        lane->counters->busy++;
        job->state = JOB_RUNNING;
        job->since = now;
        job->interrupted = false;
    }
    return job;
}

static void end_run(struct lane_state *lane, struct job *job)
{
    list_remove(&lane->running, &job->link);
    lane->counters->busy--;
    /* The quick jobs of one backlog say nothing of the next. */
    if (lane->queue.first == NULL) {
        lane->pace = lane->longest_job;
    } else if (!job->interrupted) {
        lane->pace = MAX(clock_now() - job->since, lane->pace / 2);
    }
}

static void *run_jobs(void *argument)
{
    struct lane_state *lane = argument;
    struct search_pool *pool = lane->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        struct job *job = begin_run(lane);
        if (job == NULL) {
            pthread_cond_wait(&lane->has_work, &pool->lock);
            continue;
        }
        pthread_mutex_unlock(&pool->lock);
        enum lane next = job->run(job);
        pthread_mutex_lock(&pool->lock);
        end_run(lane, job);
        if (next == LANE_WORKER || job->cancelled) {
            end_job(job, next == LANE_WORKER ? JOB_DONE : JOB_CANCELLED);
        } else {
            job->lane = next;
            admit(&pool->lanes[next], job);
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
    *pool = (struct search_pool){.lock = PTHREAD_MUTEX_INITIALIZER};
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
    admit(&pool->lanes[job->lane], job);
    pthread_mutex_unlock(&pool->lock);
}

void search_pool_demote(struct search_pool *pool, struct job *job)
{
    pthread_mutex_lock(&pool->lock);
    struct lane_state *lane = &pool->lanes[job->lane];
    bool is_queued = job->state == JOB_QUEUED;
    if (is_queued) {
        dequeue(lane, job);
    }
    job->maybe_gone = true;
    if (is_queued) {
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
        dequeue(&pool->lanes[job->lane], job);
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
