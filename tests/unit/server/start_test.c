/* Starting up on a system that is short of something. check gives each test a process of its own,
 * so a test may lower its limits. */
#include <sys/resource.h>
#include <unistd.h>

#include "server/http/worker.h"
#include "server/net/listener.h"
#include "server/process.h"
#include "unit/support.h"

/* Returns the soft limit that was in force. */
static rlim_t set_file_limit(rlim_t soft)
{
    struct rlimit limit;
    EXPECT(getrlimit(RLIMIT_NOFILE, &limit) == 0, "cannot read the file limit");
    rlim_t before = limit.rlim_cur;
    limit.rlim_cur = soft;
    EXPECT(setrlimit(RLIMIT_NOFILE, &limit) == 0, "cannot set the file limit");
    return before;
}

START_TEST(each_failed_allocation_is_reported_and_leaks_nothing)
{
    struct options options;
    struct failure failure;
    ck_assert(options_parse(&options, (char *[]){"--workers=1", NULL}, &failure));
    bool started = false;
    for (long successes = 0; !started; successes++) {
        struct shared shared;
        failure = (struct failure){0};
        long outstanding = allocations_outstanding();
        allocations_fail_after(successes);
        started = shared_init(&shared, &options, &failure);
        bool failed = allocations_have_failed();
        allocations_fail_after(-1);
        shared_free(&shared);
        EXPECT(started != failed && allocations_outstanding() == outstanding, "after %ld",
               successes);
        ck_assert(!started || successes > 0);
        if (!started) {
            EXPECT_CONTAINS(failure.message, "Cannot allocate memory");
        }
    }
}
END_TEST

START_TEST(a_lack_of_descriptors_is_reported)
{
    struct failure failures[4];
    struct counters counters = {0};
    struct shared shared = {&(struct options){.workers = 1}, .metrics.workers = &counters};
    struct workers workers = {0};
    struct listener listener;
    rlim_t before = set_file_limit(0);
    bool all_failed = signals_watch(&failures[0]) < 0 &&
                      !workers_start(&workers, &shared, &failures[1]) &&
                      !listener_open(&listener, "127.0.0.1", 0, &failures[2]) &&
                      !health_check("localhost", 1, &failures[3]);
    set_file_limit(before);
    workers_stop(&workers);
    ck_assert(all_failed);
    for (int i = 0; i < COUNT_OF(failures); i++) {
        EXPECT_CONTAINS(failures[i].message, "Too many open files");
    }
}
END_TEST

START_TEST(a_low_soft_limit_on_files_is_raised)
{
    int connections = 500;
    int sockets = 0;
    struct failure failure;
    rlim_t before = set_file_limit(64);
    ck_assert(file_limit_fit(2, &connections, &sockets, &failure));
    ck_assert_int_eq(connections, 500);
    ck_assert_int_eq(sockets, 500 + 256);
    ck_assert_uint_gt(set_file_limit(before), 500 + 256);

    set_file_limit(1000);
    connections = 5;
    ck_assert(file_limit_fit(2, &connections, &sockets, &failure));
    ck_assert_uint_eq(set_file_limit(before), 1000);
}
END_TEST

TEST_GROUP("server", "start")
{
    tcase_add_test(tests, each_failed_allocation_is_reported_and_leaks_nothing);
    tcase_add_test(tests, a_lack_of_descriptors_is_reported);
    tcase_add_test(tests, a_low_soft_limit_on_files_is_raised);
}
