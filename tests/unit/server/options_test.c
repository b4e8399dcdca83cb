#include <stdlib.h>

#include "server/options.h"
#include "unit/support.h"

static struct options parse(char **words)
{
    struct options options;
    struct failure failure;
    ck_assert_int_eq(clearenv(), 0);
    ck_assert_msg(options_parse(&options, words, &failure), "%s", failure.message);
    return options;
}

START_TEST(the_defaults_are_the_documented_ones)
{
    struct options options = parse((char *[]){"--workers", "3", NULL});
    ck_assert_str_eq(options.host, "localhost");
    ck_assert_int_eq(options.port, 8080);
    ck_assert_int_eq(options.search_threads, 3);
    ck_assert_int_eq(options.max_nodes, 20000000);
    ck_assert(options.access_log);
    ck_assert_int_eq(options.request_timeout, 10 * SECOND);
    ck_assert_int_eq(options.idle_timeout, 75 * SECOND);
    ck_assert_int_eq(options.max_connections, 10000);
    ck_assert_int_eq(options.shutdown_delay, 0);
}
END_TEST

START_TEST(a_shared_beginning_means_the_older_flag)
{
    struct options options = parse((char *[]){"--s=2", "--max-", "7", "--se=5", "--max-n=9", NULL});
    ck_assert_int_eq(options.shutdown_delay, 2 * SECOND);
    ck_assert_int_eq(options.max_connections, 7);
    ck_assert_int_eq(options.search_threads, 5);
    ck_assert_int_eq(options.max_nodes, 9);
}
END_TEST

START_TEST(help_and_version_ignore_what_follows)
{
    ck_assert_int_eq(parse((char *[]){"-h", "--bogus", NULL}).action, ACTION_HELP);
    ck_assert_int_eq(parse((char *[]){"--port=x", "-V", "word", NULL}).action, ACTION_VERSION);
}
END_TEST

TEST_GROUP("server", "options")
{
    tcase_add_test(tests, the_defaults_are_the_documented_ones);
    tcase_add_test(tests, a_shared_beginning_means_the_older_flag);
    tcase_add_test(tests, help_and_version_ignore_what_follows);
}
