#include "server/pool/search_pool.h"
#include "unit/server/peers.h"
#include "unit/support.h"

enum { QUEUE_LIMIT = 64, OVERTAKINGS_MAX = 32, JOBS_MAX = 200, MEBIBYTE = 1024 * 1024 };

/* A job that runs until it is interrupted or released. */
struct task {
    struct job job;
    struct placement placement;
    atomic_int runs;
    atomic_int finishes;
    atomic_bool released;
    bool is_long; /* once released, it moves to the long lane, and waits there again */
};

static struct metrics metrics;
static struct search_pool *pool;
static struct task tasks[JOBS_MAX];
static int task_count;

static bool run(struct job *job, struct placement *next)
{
    struct task *task = CONTAINER_OF(job, struct task, job);
    task->runs++;
    for (int waits = 0; !job->interrupted && !task->released;) {
        wait_a_moment(&waits);
    }
    if (task->released && task->is_long) {
        task->released = false;
        task->placement = (struct placement){.lane = LANE_LONG};
    }
    *next = task->placement;
    return task->released;
}

static void finish(struct job *job)
{
    CONTAINER_OF(job, struct task, job)->finishes++;
}

static void start(int threads, microseconds longest_job)
{
    struct failure failure;
    metrics = (struct metrics){0};
    task_count = 0;
    pool = search_pool_start(threads, longest_job, &metrics, &failure);
    ck_assert_ptr_nonnull(pool);
}

static void wait_for(const atomic_int *count, int value)
{
    for (int waits = 0; *count != value;) {
        wait_a_moment(&waits);
    }
}

static struct task *submit(enum lane lane, enum priority priority, size_t bytes)
{
    struct task *task = &tasks[task_count++];
    struct placement placement = {lane, priority, bytes};
    *task = (struct task){{run, finish, .placement = placement}, .placement = placement};
    search_pool_submit(pool, &task->job);
    return task;
}

static struct task *submit_and_see_run(enum lane lane, enum priority priority)
{
    struct task *task = submit(lane, priority, 0);
    wait_for(&task->runs, 1);
    return task;
}

static void fill_queue(enum lane lane)
{
    while (metrics.lanes[lane].queued < QUEUE_LIMIT) {
        submit(lane, PRIORITY_NORMAL, 0);
    }
}

static void expect_end(struct task *task, enum job_state state)
{
    wait_for(&task->finishes, 1);
    ck_assert_int_eq(task->job.state, state);
}

static void complete(struct task *task)
{
    task->released = true;
    expect_end(task, JOB_DONE);
}

/* Every job must finish exactly once, whatever has happened to it. */
static void stop(void)
{
    for (int i = task_count - 1; i >= 0; i--) {
        search_pool_demote(pool, &tasks[i].job);
        search_pool_cancel(pool, &tasks[i].job);
    }
    for (int i = 0; i < task_count; i++) {
        wait_for(&tasks[i].finishes, 1);
    }
    search_pool_stop(pool);
    for (int i = 0; i < task_count; i++) {
        ck_assert_int_eq(tasks[i].finishes, 1);
    }
}

START_TEST(jobs_wait_in_order_and_a_full_lane_refuses_only_its_own)
{
    start(1, SECOND);
    struct task *first = submit_and_see_run(LANE_LONG, PRIORITY_NORMAL);
    fill_queue(LANE_LONG);
    struct task *extra = submit(LANE_LONG, PRIORITY_NORMAL, 0);
    expect_end(extra, JOB_REFUSED);
    ck_assert_int_eq(extra->job.queue_length, QUEUE_LIMIT);
    complete(submit(LANE_SHORT, PRIORITY_NORMAL, 0));
    complete(submit(LANE_CHECK, PRIORITY_NORMAL, 0));

    search_pool_cancel(pool, &tasks[1].job);
    expect_end(&tasks[1], JOB_CANCELLED);
    search_pool_cancel(pool, &first->job);
    expect_end(first, JOB_CANCELLED);
    wait_for(&tasks[2].runs, 1);
    ck_assert_int_eq(tasks[1].runs + tasks[3].runs + extra->runs, 0);
    ck_assert_int_eq(metrics.lanes[LANE_LONG].queued, QUEUE_LIMIT - 2);
    ck_assert_uint_eq(metrics.lanes[LANE_LONG].refusals, 1);
    stop();
}
END_TEST

START_TEST(a_job_gives_its_thread_to_a_better_one_and_starts_again)
{
    start(1, SECOND);
    struct task *gone = submit_and_see_run(LANE_SHORT, PRIORITY_MAYBE_GONE);
    struct task *gone_later = submit_and_see_run(LANE_SHORT, PRIORITY_MAYBE_GONE);
    struct task *low = submit_and_see_run(LANE_SHORT, PRIORITY_LOW);
    struct task *normal = submit_and_see_run(LANE_SHORT, PRIORITY_NORMAL);
    complete(normal);
    struct task *in_order[] = {low, gone_later, gone};
    for (int i = 0; i < COUNT_OF(in_order); i++) {
        wait_for(&in_order[i]->runs, 2);
        complete(in_order[i]);
    }
    ck_assert_uint_eq(metrics.lanes[LANE_SHORT].preemptions, 3);
    stop();
}
END_TEST

START_TEST(only_the_lowest_job_is_preempted_and_only_for_want_of_a_thread)
{
    start(3, SECOND);
    struct task *gone = submit_and_see_run(LANE_SHORT, PRIORITY_MAYBE_GONE);
    struct task *low = submit_and_see_run(LANE_SHORT, PRIORITY_LOW);
    submit_and_see_run(LANE_SHORT, PRIORITY_NORMAL);
    ck_assert_uint_eq(metrics.lanes[LANE_SHORT].preemptions, 0);
    submit_and_see_run(LANE_SHORT, PRIORITY_NORMAL);
    submit(LANE_SHORT, PRIORITY_LOW, 0);
    ck_assert(gone->job.interrupted && !low->job.interrupted);
    stop();
}
END_TEST

START_TEST(a_demoted_job_goes_last_and_is_the_first_to_be_dropped)
{
    start(1, SECOND);
    struct task *running = submit_and_see_run(LANE_LONG, PRIORITY_NORMAL);
    struct task *queued = submit(LANE_LONG, PRIORITY_NORMAL, 0);
    struct task *last = submit(LANE_LONG, PRIORITY_NORMAL, 0);
    search_pool_demote(pool, &queued->job);
    search_pool_demote(pool, &running->job);
    wait_for(&last->runs, 1);
    ck_assert_int_eq(running->finishes + queued->runs, 0);

    fill_queue(LANE_LONG);
    submit(LANE_LONG, PRIORITY_NORMAL, 0);
    expect_end(running, JOB_REFUSED);
    submit(LANE_LONG, PRIORITY_NORMAL, 0);
    expect_end(queued, JOB_REFUSED);
    stop();
}
END_TEST

/* The normal jobs either overlap, so that the low one never starts, or each interrupt it. */
START_TEST(a_stream_of_normal_jobs_does_not_starve_a_low_one)
{
    bool overlap = _i;
    start(1, SECOND);
    struct task *normal = submit_and_see_run(LANE_SHORT, PRIORITY_NORMAL);
    struct task *low = submit(LANE_SHORT, PRIORITY_LOW, 0);
    for (int overtakings = 0; overtakings < OVERTAKINGS_MAX; overtakings++) {
        if (!overlap) {
            complete(normal);
            wait_for(&low->runs, overtakings + 1);
        }
        struct task *next = submit(LANE_SHORT, PRIORITY_NORMAL, 0);
        complete(normal);
        normal = next;
        wait_for(&normal->runs, 1);
    }
    struct task *later = submit(LANE_SHORT, PRIORITY_NORMAL, 0);
    complete(normal);
    complete(low);
    wait_for(&later->runs, 1);
    stop();
}
END_TEST

START_TEST(a_job_that_changes_lane_stays_demoted)
{
    start(1, SECOND);
    struct task *task = submit_and_see_run(LANE_SHORT, PRIORITY_NORMAL);
    search_pool_demote(pool, &task->job);
    task->is_long = true;
    task->released = true;
    wait_for(&task->runs, 2);
    ck_assert_int_eq(metrics.lanes[LANE_LONG].busy, 1);
    submit_and_see_run(LANE_LONG, PRIORITY_NORMAL);
    stop();
}
END_TEST

START_TEST(a_queue_that_holds_too_many_bytes_refuses_a_job_that_holds_some)
{
    start(1, SECOND);
    submit_and_see_run(LANE_LONG, PRIORITY_NORMAL);
    struct task *large = submit(LANE_LONG, PRIORITY_NORMAL, (size_t)10 * MEBIBYTE);
    struct task *small = submit(LANE_LONG, PRIORITY_MAYBE_GONE, 0);
    expect_end(submit(LANE_LONG, PRIORITY_NORMAL, 1), JOB_REFUSED);
    ck_assert_int_eq(large->finishes + small->finishes, 0);
    stop();
}
END_TEST

static int seconds_to_retry(void)
{
    fill_queue(LANE_LONG);
    return submit(LANE_LONG, PRIORITY_NORMAL, 0)->job.retry_seconds;
}

START_TEST(the_time_to_retry_follows_the_pace_of_the_present_backlog)
{
    microseconds began = clock_now();
    start(1, 1000 * SECOND);
    submit_and_see_run(LANE_LONG, PRIORITY_NORMAL);
    ck_assert_int_eq(seconds_to_retry(), 60);

    /* The jobs' real times take the place of the guess, and bound the figure. */
    int done = 0;
    while (done < QUEUE_LIMIT / 2) {
        complete(&tasks[done++]);
    }
    wait_for(&tasks[done].runs, 1);
    int seconds = seconds_to_retry();
    ck_assert(seconds >= 1 && seconds <= 2 * (clock_now() - began) / SECOND + 1);

    for (; done < task_count; done++) {
        tasks[done].released = true;
        wait_for(&tasks[done].finishes, 1);
    }
    submit_and_see_run(LANE_LONG, PRIORITY_NORMAL);
    ck_assert_int_eq(seconds_to_retry(), 60);
    stop();
}
END_TEST

START_TEST(a_pool_that_cannot_start_says_why)
{
    struct failure failure;
    allocations_fail_after(0);
    ck_assert_ptr_null(search_pool_start(1, SECOND, &metrics, &failure));
    EXPECT_CONTAINS(failure.message, "cannot start the search pool");
}
END_TEST

TEST_GROUP("server", "search_pool")
{
    tcase_add_test(tests, jobs_wait_in_order_and_a_full_lane_refuses_only_its_own);
    tcase_add_test(tests, a_job_gives_its_thread_to_a_better_one_and_starts_again);
    tcase_add_test(tests, only_the_lowest_job_is_preempted_and_only_for_want_of_a_thread);
    tcase_add_test(tests, a_demoted_job_goes_last_and_is_the_first_to_be_dropped);
    tcase_add_loop_test(tests, a_stream_of_normal_jobs_does_not_starve_a_low_one, 0, 2);
    tcase_add_test(tests, a_job_that_changes_lane_stays_demoted);
    tcase_add_test(tests, a_queue_that_holds_too_many_bytes_refuses_a_job_that_holds_some);
    tcase_add_test(tests, the_time_to_retry_follows_the_pace_of_the_present_backlog);
    tcase_add_test(tests, a_pool_that_cannot_start_says_why);
}
