#include <stdlib.h>

#include "server/options.h"
#include "unit/support.h"

#define MIB (INT64_C(1) << 20)

static struct options parse(char **words)
{
    struct options options;
    struct failure failure;
    ck_assert_int_eq(clearenv(), 0);
    ck_assert_msg(options_parse(&options, words, &failure), "%s", failure.message);
    return options;
}

START_TEST(the_defaults_are_the_released_ones)
{
    struct options options = parse((char *[]){"--workers", "3", NULL});
    ck_assert_str_eq(options.host, "localhost");
    ck_assert_int_eq(options.port, 8080);
    ck_assert_int_eq(options.search_threads, 3);
    ck_assert_int_eq(options.max_nodes, 20000000);
    ck_assert_str_eq(options.callers.each[0], "*");
    ck_assert_int_eq(options.logged, LOG_ALL);
    ck_assert_int_eq(options.request_timeout, 10 * SECOND);
    ck_assert_int_eq(options.idle_timeout, 75 * SECOND);
    ck_assert_int_eq(options.max_connections, 10000);
    ck_assert_int_eq(options.shutdown_delay, 0);
    ck_assert_int_eq(options.proxies.count + options.framers.count + options.api_only, 0);
}
END_TEST

/* The table in docs/deploy.md. */
static int64_t documented_need(const struct options *options)
{
    return (8 + 5 * options->workers + 73 * options->search_threads) * MIB + options->body_budget +
           (options->max_connections + 256) * 35 * 1024;
}

static struct options on_32_cores(char **words)
{
    struct options options = parse(words);
    options.workers = options.search_threads = 32;
    return options;
}

START_TEST(the_defaults_fit_a_memory_limit_and_use_most_of_it)
{
    for (int64_t limit = 128 * MIB; limit <= 2900 * MIB; limit += 11 * MIB) {
        struct options options = on_32_cores((char *[]){NULL});
        ck_assert_int_le(options_fit_memory(&options, limit), limit);
        ck_assert_int_le(documented_need(&options), limit);
        ck_assert_int_gt(documented_need(&options), limit - limit / 16 - 74 * MIB);
    }
}
END_TEST

START_TEST(only_defaults_are_lowered_and_only_when_they_must_be)
{
    struct options roomy = on_32_cores((char *[]){NULL});
    options_fit_memory(&roomy, 4096 * MIB);
    ck_assert(roomy.search_threads == 32 && roomy.max_connections == 10000);

    struct options given = on_32_cores((char *[]){"--search-threads=32", NULL});
    ck_assert_int_gt(options_fit_memory(&given, 512 * MIB), 73 * MIB * 32);
    ck_assert(given.search_threads == 32 && given.workers == 1 && given.max_connections == 200);
}
END_TEST

START_TEST(help_and_version_ignore_what_follows)
{
    struct options options;
    struct failure failure;
    ck_assert(!options_parse(&options, (char *[]){"-h", "--bogus", NULL}, &failure));
    ck_assert_int_eq(failure.asked_for, ASKED_FOR_HELP);
    ck_assert(!options_parse(&options, (char *[]){"--port=x", "-V", "word", NULL}, &failure));
    ck_assert_int_eq(failure.asked_for, ASKED_FOR_VERSION);
}
END_TEST

TEST_GROUP("server", "options")
{
    tcase_add_test(tests, the_defaults_are_the_released_ones);
    tcase_add_test(tests, the_defaults_fit_a_memory_limit_and_use_most_of_it);
    tcase_add_test(tests, only_defaults_are_lowered_and_only_when_they_must_be);
    tcase_add_test(tests, help_and_version_ignore_what_follows);
}
