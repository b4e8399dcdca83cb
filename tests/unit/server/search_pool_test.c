#include "server/pool/search_pool.h"
#include "unit/server/peers.h"
#include "unit/support.h"

enum { QUEUE_LIMIT = 64 };

/* A job that runs until it is cancelled. */
struct endless {
    struct job job;
    atomic_int runs;
    atomic_int finishes;
};

static void run(struct job *job)
{
    CONTAINER_OF(job, struct endless, job)->runs++;
    for (int waits = 0; !job->cancelled;) {
        wait_a_moment(&waits);
    }
}

static void finish(struct job *job)
{
    CONTAINER_OF(job, struct endless, job)->finishes++;
}

static bool submit(struct search_pool *pool, struct endless *endless)
{
    *endless = (struct endless){.job = {.run = run, .finish = finish}};
    return search_pool_submit(pool, &endless->job);
}

static void wait_for_one(const atomic_int *count)
{
    for (int waits = 0; *count == 0;) {
        wait_a_moment(&waits);
    }
}

START_TEST(jobs_wait_in_order_up_to_the_limit_and_each_finishes_once)
{
    struct failure failure;
    struct search_pool *pool = search_pool_start(1, &failure);
    struct endless jobs[1 + QUEUE_LIMIT];
    struct endless extra;
    for (int i = 0; i < COUNT_OF(jobs); i++) {
        ck_assert(submit(pool, &jobs[i]));
        wait_for_one(&jobs[0].runs);
    }
    ck_assert(!submit(pool, &extra));
    struct search_load load = search_pool_load(pool);
    ck_assert(load.threads == 1 && load.busy == 1 && load.queued == QUEUE_LIMIT);

    search_pool_cancel(pool, &jobs[1].job);
    search_pool_cancel(pool, &jobs[1].job);
    ck_assert_int_eq(jobs[1].finishes, 1);
    ck_assert_int_eq(search_pool_load(pool).queued, QUEUE_LIMIT - 1);

    search_pool_cancel(pool, &jobs[0].job);
    wait_for_one(&jobs[2].runs);
    for (int i = COUNT_OF(jobs) - 1; i >= 0; i--) {
        search_pool_cancel(pool, &jobs[i].job);
    }
    search_pool_stop(pool);
    for (int i = 0; i < COUNT_OF(jobs); i++) {
        ck_assert_int_eq(jobs[i].runs, i == 0 || i == 2);
        ck_assert_int_eq(jobs[i].finishes, 1);
    }
    ck_assert_int_eq(extra.finishes, 0);
}
END_TEST

START_TEST(a_pool_that_cannot_start_says_why)
{
    struct failure failure;
    allocations_fail_after(0);
    ck_assert_ptr_null(search_pool_start(1, &failure));
    EXPECT_CONTAINS(failure.message, "cannot start the search pool");
}
END_TEST

TEST_GROUP("server", "search_pool")
{
    tcase_add_test(tests, jobs_wait_in_order_up_to_the_limit_and_each_finishes_once);
    tcase_add_test(tests, a_pool_that_cannot_start_says_why);
}
