#include <stdlib.h>

#include "server/options.h"
#include "unit/support.h"

enum { VALUE_SIZE = 32 };

static struct options parse(char **words)
{
    struct options options;
    struct failure failure;
    ck_assert_int_eq(clearenv(), 0);
    ck_assert_msg(options_parse(&options, words, &failure), "%s", failure.message);
    return options;
}

/* The help gives a flag's default in brackets at the end of its line. */
static char *default_in_help(const char *flag, char value[VALUE_SIZE])
{
    const char *line = strstr(options_help, flag);
    ck_assert_ptr_nonnull(line);
    const char *end = strchr(line, '\n') - 1;
    const char *start = end;
    while (start[-1] != '(' && start[-1] != ' ') {
        start--;
    }
    snprintf(value, VALUE_SIZE, "%.*s", (int)(end - start), start);
    return value;
}

/* tests/e2e/server/settings.test.js holds the docs to the help in their turn. */
START_TEST(the_defaults_are_those_that_the_help_gives)
{
    static char *const flags[] = {"--host",          "--port",
                                  "--max-nodes",     "--cors-origin",
                                  "--access-log",    "--request-timeout",
                                  "--idle-timeout",  "--max-connections",
                                  "--shutdown-delay"};
    char *words[2 * COUNT_OF(flags) + 1] = {0};
    char values[COUNT_OF(flags)][VALUE_SIZE];
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        words[2 * i] = flags[i];
        words[2 * i + 1] = default_in_help(flags[i], values[i]);
    }
    struct options given = parse(words);
    struct options options = parse((char *[]){"--workers", "3", NULL});
    ck_assert_str_eq(options.host, given.host);
    ck_assert_int_eq(options.port, given.port);
    ck_assert_int_eq(options.search_threads, 3);
    ck_assert_int_eq(options.max_nodes, given.max_nodes);
    ck_assert_int_eq(options.cors.count, given.cors.count);
    ck_assert(options.access_log == given.access_log);
    ck_assert_int_eq(options.request_timeout, given.request_timeout);
    ck_assert_int_eq(options.idle_timeout, given.idle_timeout);
    ck_assert_int_eq(options.max_connections, given.max_connections);
    ck_assert_int_eq(options.shutdown_delay, given.shutdown_delay);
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
    tcase_add_test(tests, the_defaults_are_those_that_the_help_gives);
    tcase_add_test(tests, help_and_version_ignore_what_follows);
}
