/* The threads that do what is too slow for a worker. Each lane has its own threads and its own
 * bounded queue, so work in one lane never waits for, or is refused for, work in another. */
#ifndef FOURLINE_SERVER_SEARCH_POOL_H
#define FOURLINE_SERVER_SEARCH_POOL_H

#include "os/failure.h"
#include "server/list.h"
#include "server/observe/metrics.h"

/* Within a lane, a job goes ahead of those of a later priority. It also takes a thread from one of
 * them, which starts again later, and a place in a full queue. A low one still gets a turn. */
enum priority { PRIORITY_NORMAL, PRIORITY_LOW, PRIORITY_MAYBE_GONE };

struct placement {
    enum lane lane; /* any but LANE_WORKER */
    enum priority priority;
    size_t bytes; /* that the job holds while it waits, and that count against the queue's limit */
};

enum job_state { JOB_QUEUED, JOB_RUNNING, JOB_DONE, JOB_CANCELLED, JOB_REFUSED };

/* The submitter sets the first three members and clears the rest. It keeps the job alive until
 * `finish` has been called. */
struct job {
    /* Runs on a thread of the job's lane, and returns whether the job is done. If not, it sets the
     * placement for its next run. */
    bool (*run)(struct job *job, struct placement *next);
    /* Called once, on any thread, when the state is final. It may not call the pool. */
    void (*finish)(struct job *job);
    struct placement placement;

    atomic_bool interrupted; /* `run` looks at this often */
    enum job_state state;
    /* For JOB_REFUSED: how many were waiting, and when there should be room again. */
    int queue_length;
    int retry_seconds;

    bool cancelled;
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

/* Gives the job PRIORITY_MAYBE_GONE for good. */
void search_pool_demote(struct search_pool *pool, struct job *job);

/* A queued job finishes at once, and a running one when it notices. */
void search_pool_cancel(struct search_pool *pool, struct job *job);

/* Every job must have finished. Takes NULL too. */
void search_pool_stop(struct search_pool *pool);

#endif
