#include "server/pool/search_pool.h"

#include <errno.h>
#include <stdlib.h>

#include "server/process.h"

/* Most jobs take milliseconds, so this absorbs a burst. A longer queue would only hide overload. */
enum { QUEUE_PER_THREAD = 64 };

struct search_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct list queue;
    struct search_load load;
    bool stopping;
    pthread_t threads[];
};

static void dequeue(struct search_pool *pool, struct job *job)
{
    list_remove(&pool->queue, &job->link);
    job->queued = false;
    pool->load.queued--;
}

/* Waits for a job. NULL once the pool is stopping. */
static struct job *take_job(struct search_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    while (pool->queue.first == NULL && !pool->stopping) {
        pthread_cond_wait(&pool->changed, &pool->lock);
    }
    struct job *job = NULL;
    if (pool->queue.first != NULL) {
        job = CONTAINER_OF(pool->queue.first, struct job, link);
        dequeue(pool, job);
        pool->load.busy++;
    }
    pthread_mutex_unlock(&pool->lock);
    return job;
}

static void *run_jobs(void *argument)
{
    struct search_pool *pool = argument;
    for (struct job *job = take_job(pool); job != NULL; job = take_job(pool)) {
        job->run(job);
        pthread_mutex_lock(&pool->lock);
        pool->load.busy--;
        pthread_mutex_unlock(&pool->lock);
        job->finish(job);
    }
    return NULL;
}

struct search_pool *search_pool_start(int threads, struct failure *failure)
{
    struct search_pool *pool = malloc(sizeof *pool + (size_t)threads * sizeof pool->threads[0]);
    if (pool == NULL) {
        failure_set_system(failure, "start the search pool", ENOMEM);
        return NULL;
    }
    *pool = (struct search_pool){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .load.queue_limit = threads * QUEUE_PER_THREAD,
    };
    for (; pool->load.threads < threads; pool->load.threads++) {
        int error = thread_start(&pool->threads[pool->load.threads], run_jobs, pool);
        if (error != 0) {
            failure_set_system(failure, "start a search thread", error);
            search_pool_stop(pool);
            return NULL;
        }
    }
    return pool;
}

bool search_pool_submit(struct search_pool *pool, struct job *job)
{
    pthread_mutex_lock(&pool->lock);
    bool has_room = pool->load.queued < pool->load.queue_limit;
    if (has_room) {
        atomic_store(&job->cancelled, false);
        job->queued = true;
        list_append(&pool->queue, &job->link);
        pool->load.queued++;
        pthread_cond_signal(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    return has_room;
}

void search_pool_cancel(struct search_pool *pool, struct job *job)
{
    atomic_store(&job->cancelled, true);
    pthread_mutex_lock(&pool->lock);
    bool was_queued = job->queued;
    if (was_queued) {
        dequeue(pool, job);
    }
    pthread_mutex_unlock(&pool->lock);
    if (was_queued) {
        job->finish(job);
    }
}

struct search_load search_pool_load(struct search_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    struct search_load load = pool->load;
    pthread_mutex_unlock(&pool->lock);
    return load;
}

void search_pool_stop(struct search_pool *pool)
{
    if (pool == NULL) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->load.threads; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    free(pool);
}
