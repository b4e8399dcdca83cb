/* The threads that do what is too slow for a worker. Each lane has its own threads and its own
 * bounded queue, so work in one lane never waits for, or is refused for, work in another.
 *
 * A lane serves its clients in turn, one job each, and a full queue drops the newest job of the
 * client that has the most. So a client that sends much delays and loses only its own jobs.
 *
 * A client that has closed its connection looks just like one that has only finished sending: both
 * have sent a FIN. Such a job is "maybe gone". It still gets its reply, but from time that nobody
 * else wants: it runs last, gives up its thread to any other job, and is the first to be dropped.
 */
#ifndef FOURLINE_SERVER_SEARCH_POOL_H
#define FOURLINE_SERVER_SEARCH_POOL_H

#include "os/failure.h"
#include "server/list.h"
#include "server/observe/metrics.h"

enum job_state { JOB_QUEUED, JOB_RUNNING, JOB_DONE, JOB_CANCELLED, JOB_REFUSED };

/* The submitter sets the members before `interrupted`, and clears the rest. It keeps the job alive
 * until `finish` has been called. */
struct job {
    /* Runs on a thread of the job's lane. Returns LANE_WORKER when the job is done, and otherwise
     * the lane in which it must start again. */
    enum lane (*run)(struct job *job);
    /* Called once, on any thread, when the state is final. It may not call the pool. */
    void (*finish)(struct job *job);
    enum lane lane;
    uint64_t client;
    size_t bytes; /* that it holds while it waits */
    bool maybe_gone;

    atomic_bool interrupted; /* `run` looks at this often */
    enum job_state state;
    /* For JOB_REFUSED: how many were waiting, and when there should be room again. */
    int queue_length;
    int retry_seconds;

    bool cancelled;
    int places;         /* that it takes in the queue */
    int places_ahead;   /* that its client's earlier jobs take */
    uint64_t number;    /* in order of submission */
    microseconds since; /* when it joined the queue or began to run */
    struct link link;
};

struct search_pool;

/* Starts `threads` for each lane. Until it has timed the jobs of a backlog, it takes them to be
 * as long as `longest_job`. The pool keeps the lanes' counters in `metrics`. NULL on failure. */
struct search_pool *search_pool_start(int threads, microseconds longest_job,
                                      struct metrics *metrics, struct failure *failure);

void search_pool_submit(struct search_pool *pool, struct job *job);

/* The next two are safe to call again, and on a job that has finished. */

/* Marks the job as maybe gone. */
void search_pool_demote(struct search_pool *pool, struct job *job);

/* A queued job finishes at once, and a running one when it notices. */
void search_pool_cancel(struct search_pool *pool, struct job *job);

/* Every job must have finished. Takes NULL too. */
void search_pool_stop(struct search_pool *pool);

#endif
