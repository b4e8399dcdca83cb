#include "server/pool/search_pool.h"
#include "unit/server/peers.h"
#include "unit/support.h"

enum { QUEUE_LIMIT = 64, JOBS_MAX = 200, MEBIBYTE = 1024 * 1024 };

/* A job that runs until it is interrupted or released. */
struct task {
    struct job job;
    atomic_int runs;
    atomic_int finishes;
    atomic_bool released;
    bool is_long; /* once released, it moves to the long lane, and waits there again */
};

static struct metrics metrics;
static struct search_pool *pool;
static struct task tasks[JOBS_MAX];
static int task_count;

static enum lane run(struct job *job)
{
    struct task *task = CONTAINER_OF(job, struct task, job);
    task->runs++;
    for (int waits = 0; !job->interrupted && !task->released;) {
        wait_a_moment(&waits);
    }
    if (task->released && task->is_long) {
        task->released = false;
        return LANE_LONG;
    }
    return task->released ? LANE_WORKER : job->lane;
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

/* GONE stands for any client that has sent its FIN. */
enum who { ANN, BOB, CHEN, GONE };

static struct task *submit(enum lane lane, enum who who, size_t bytes)
{
    struct task *task = &tasks[task_count++];
    *task = (struct task){.job = {run, finish, lane, who, bytes, .maybe_gone = who == GONE}};
    search_pool_submit(pool, &task->job);
    return task;
}

static struct task *submit_and_see_run(enum lane lane, enum who who)
{
    struct task *task = submit(lane, who, 0);
    wait_for(&task->runs, 1);
    return task;
}

static void fill_queue(enum lane lane)
{
    while (metrics.lanes[lane].queued < QUEUE_LIMIT) {
        submit(lane, ANN, 0);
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
    struct task *first = submit_and_see_run(LANE_LONG, ANN);
    fill_queue(LANE_LONG);
    struct task *extra = submit(LANE_LONG, ANN, 0);
    expect_end(extra, JOB_REFUSED);
    ck_assert_int_eq(extra->job.queue_length, QUEUE_LIMIT);
    complete(submit(LANE_SHORT, ANN, 0));
    complete(submit(LANE_CHECK, ANN, 0));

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
    struct task *gone = submit_and_see_run(LANE_SHORT, GONE);
    struct task *gone_later = submit_and_see_run(LANE_SHORT, GONE);
    struct task *normal = submit_and_see_run(LANE_SHORT, ANN);
    complete(normal);
    struct task *in_order[] = {gone_later, gone};
    for (int i = 0; i < COUNT_OF(in_order); i++) {
        wait_for(&in_order[i]->runs, 2);
        complete(in_order[i]);
    }
    ck_assert_uint_eq(metrics.lanes[LANE_SHORT].preemptions, 2);
    stop();
}
END_TEST

START_TEST(only_the_lowest_job_is_preempted_and_only_for_want_of_a_thread)
{
    start(3, SECOND);
    struct task *gone = submit_and_see_run(LANE_SHORT, GONE);
    struct task *gone_later = submit_and_see_run(LANE_SHORT, GONE);
    submit_and_see_run(LANE_SHORT, ANN);
    ck_assert_uint_eq(metrics.lanes[LANE_SHORT].preemptions, 0);
    submit_and_see_run(LANE_SHORT, ANN);
    ck_assert(gone->job.interrupted && !gone_later->job.interrupted);
    stop();
}
END_TEST

START_TEST(a_demoted_job_goes_last_and_is_the_first_to_be_dropped)
{
    start(1, SECOND);
    struct task *running = submit_and_see_run(LANE_LONG, ANN);
    struct task *queued = submit(LANE_LONG, ANN, 0);
    struct task *last = submit(LANE_LONG, ANN, 0);
    search_pool_demote(pool, &queued->job);
    search_pool_demote(pool, &running->job);
    wait_for(&last->runs, 1);
    ck_assert_int_eq(running->finishes + queued->runs, 0);

    fill_queue(LANE_LONG);
    submit(LANE_LONG, ANN, 0);
    expect_end(running, JOB_REFUSED);
    submit(LANE_LONG, ANN, 0);
    expect_end(queued, JOB_REFUSED);
    stop();
}
END_TEST

/* Completes the queued jobs as they start, and returns their clients' initials. */
static const char *order_of_service(void)
{
    static char order[JOBS_MAX];
    memset(order, 0, sizeof order);
    for (int served = 0, waits = 0; metrics.lanes[LANE_LONG].queued + metrics.lanes[LANE_LONG].busy;
         wait_a_moment(&waits)) {
        for (struct task *task = tasks; task < tasks + task_count; task++) {
            if (task->runs > 0 && !task->released) {
                order[served++] = "ABCG"[task->job.client];
                complete(task);
            }
        }
    }
    return order;
}

START_TEST(clients_are_served_in_turn)
{
    start(1, SECOND);
    submit_and_see_run(LANE_LONG, ANN);
    for (const char *who = "AAAAGBBC"; *who != '\0'; who++) {
        submit(LANE_LONG, *who == 'G' ? GONE : (enum who)(*who - 'A'), 0);
    }
    search_pool_cancel(pool, &tasks[2].job);
    ck_assert_str_eq(order_of_service(), "AABCABAG");
    stop();
}
END_TEST

START_TEST(a_full_queue_drops_the_newest_job_of_the_client_with_the_most)
{
    start(1, SECOND);
    submit_and_see_run(LANE_LONG, ANN);
    fill_queue(LANE_LONG);
    for (int i = 0; i < QUEUE_LIMIT / 2; i++) {
        submit(LANE_LONG, BOB, 0);
        expect_end(&tasks[QUEUE_LIMIT - i], JOB_REFUSED);
    }
    expect_end(submit(LANE_LONG, BOB, 0), JOB_REFUSED);
    struct task *newcomer = submit(LANE_LONG, CHEN, 0);
    ck_assert_int_eq(newcomer->finishes, 0);
    ck_assert_uint_eq(metrics.lanes[LANE_LONG].refusals, QUEUE_LIMIT / 2 + 2);
    stop();
}
END_TEST

START_TEST(a_job_that_changes_lane_stays_demoted)
{
    start(1, SECOND);
    struct task *task = submit_and_see_run(LANE_SHORT, ANN);
    search_pool_demote(pool, &task->job);
    task->is_long = true;
    task->released = true;
    wait_for(&task->runs, 2);
    ck_assert_int_eq(metrics.lanes[LANE_LONG].busy, 1);
    submit_and_see_run(LANE_LONG, ANN);
    stop();
}
END_TEST

START_TEST(a_large_body_takes_several_places_except_in_the_short_lane)
{
    start(1, SECOND);
    submit_and_see_run(LANE_LONG, ANN);
    submit_and_see_run(LANE_SHORT, ANN);
    struct task *first = submit(LANE_LONG, ANN, (size_t)4 * MEBIBYTE);
    struct task *second = submit(LANE_LONG, ANN, (size_t)4 * MEBIBYTE);
    struct task *other = submit(LANE_LONG, BOB, (size_t)3 * MEBIBYTE);
    expect_end(second, JOB_REFUSED);
    struct task *short_work = submit(LANE_SHORT, ANN, (size_t)11 * MEBIBYTE);
    ck_assert_int_eq(first->finishes + other->finishes + short_work->finishes, 0);
    stop();
}
END_TEST

static int seconds_to_retry(void)
{
    fill_queue(LANE_LONG);
    return submit(LANE_LONG, ANN, 0)->job.retry_seconds;
}

START_TEST(the_time_to_retry_follows_the_pace_of_the_present_backlog)
{
    microseconds began = clock_now();
    start(1, 1000 * SECOND);
    submit_and_see_run(LANE_LONG, ANN);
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
    submit_and_see_run(LANE_LONG, ANN);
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
    tcase_add_test(tests, clients_are_served_in_turn);
    tcase_add_test(tests, a_full_queue_drops_the_newest_job_of_the_client_with_the_most);
    tcase_add_test(tests, a_job_that_changes_lane_stays_demoted);
    tcase_add_test(tests, a_large_body_takes_several_places_except_in_the_short_lane);
    tcase_add_test(tests, the_time_to_retry_follows_the_pace_of_the_present_backlog);
    tcase_add_test(tests, a_pool_that_cannot_start_says_why);
}
