#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/observe/log.h"
#include "unit/support.h"

/* The seconds are from `date -u +%s -d 2026-01-02T03:04:05`. */
#define DATE (1767323045 * SECOND + 67890)

START_TEST(a_line_holds_a_clients_text_as_text)
{
    struct calendar calendar = {0};
    struct log_entry entry = {DATE, "::1",    "G\"T", "/a\\\n\xFF b?secret",
                              404,  2000089,  10,     "not_found",
                              3,    "a\"b\\", "4bf9"};
    struct buffer line = {0};
    log_line_render(&line, &calendar, &entry);
    ck_assert_str_eq(
        buffer_string(&line),
        "{\"time\":\"2026-01-02T03:04:05.067Z\",\"client\":\"::1\",\"method\":\"G%22T\","
        "\"path\":\"/a%5C%0A%FF%20b\",\"status\":404,\"duration\":2.000089,"
        "\"bytes\":10,\"code\":\"not_found\",\"failed_boards\":3,"
        "\"request_id\":\"a\\\"b\\\\\",\"trace_id\":\"4bf9\"}\n");
    buffer_free(&line);
}
END_TEST

START_TEST(the_longest_line_fits_its_room)
{
    char quotes[1000] = "";
    memset(quotes, '"', sizeof quotes - 1);
    const char *end = quotes + sizeof quotes - 1;
    struct calendar calendar = {0};
    struct log_entry entry = {DATE,     end - 45, end - 23, quotes,    500,     INT64_MAX,
                              SIZE_MAX, end - 40, 10000,    end - 128, end - 32};
    char room[LOG_LINE_SIZE];
    struct buffer line = buffer_over(room, sizeof room);
    log_line_render(&line, &calendar, &entry);
    ck_assert_int_eq(line.state, BUFFER_OK);
}
END_TEST

START_TEST(a_line_that_a_pipe_could_cut_is_dropped)
{
    static const char line[PIPE_BUF + 1] = {[PIPE_BUF] = '\n'};
    struct failure failure;
    struct log_sink *sink = log_sink_start(-1, 2 * sizeof line, &failure);
    log_sink_add(sink, line, sizeof line);
    ck_assert_uint_eq(log_sink_dropped(sink), 1);
    log_sink_stop(sink);
}
END_TEST

START_TEST(each_line_is_written_whole_or_counted)
{
    enum { LINES = 500000 }; /* enough to fill the sink several times */
    FILE *file = tmpfile();
    ck_assert_ptr_nonnull(file);
    struct failure failure;
    struct log_sink *sink = log_sink_start(fileno(file), 1000000, &failure);
    ck_assert_ptr_nonnull(sink);
    char line[64];
    for (int i = 0; i < LINES; i++) {
        log_sink_add(sink, line, (size_t)snprintf(line, sizeof line, "%d ends here\n", i));
    }
    unsigned long long lines = log_sink_dropped(sink);
    log_sink_stop(sink);

    rewind(file);
    long latest = -1;
    for (; fgets(line, sizeof line, file) != NULL; lines++) {
        char *rest = NULL;
        long number = strtol(line, &rest, 10);
        EXPECT(strcmp(rest, " ends here\n") == 0 && number > latest, "%s", line);
        latest = number;
    }
    ck_assert_uint_eq(lines, LINES);
    ck_assert_int_eq(fclose(file), 0);
}
END_TEST

TEST_GROUP("server", "log")
{
    tcase_add_test(tests, a_line_holds_a_clients_text_as_text);
    tcase_add_test(tests, the_longest_line_fits_its_room);
    tcase_add_test(tests, a_line_that_a_pipe_could_cut_is_dropped);
    tcase_add_test(tests, each_line_is_written_whole_or_counted);
}
