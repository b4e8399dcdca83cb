/* The threads that do long work, behind a bounded queue, so that the workers never have to. */
#ifndef FOURLINE_SERVER_SEARCH_POOL_H
#define FOURLINE_SERVER_SEARCH_POOL_H

#include <stdatomic.h>

#include "os/failure.h"
#include "server/list.h"

/* The submitter sets the two functions, and keeps the job alive until `finish` has been called. */
struct job {
    void (*run)(struct job *job); /* on a search thread; skipped if it is cancelled in the queue */
    void (*finish)(struct job *job); /* exactly once, on any thread */
    atomic_bool cancelled;           /* `run` looks at this often */
    bool queued;
    struct link link;
};

struct search_load {
    int threads;
    int busy;
    int queued;
    int queue_limit;
};

struct search_pool;

/* NULL on failure. */
struct search_pool *search_pool_start(int threads, struct failure *failure);

/* False if the queue is full; the job is then left alone. */
bool search_pool_submit(struct search_pool *pool, struct job *job);

/* A queued job finishes at once, and a running one when it notices. Safe to call again, and on a
 * job that has finished. */
void search_pool_cancel(struct search_pool *pool, struct job *job);

struct search_load search_pool_load(struct search_pool *pool);

/* Every job must have finished. Takes NULL too. */
void search_pool_stop(struct search_pool *pool);

#endif
