/* Hosts, as an operator may write them. */
#include <netinet/in.h>

#include "server/net/listener.h"
#include "unit/support.h"

START_TEST(a_host_is_shown_as_in_a_url)
{
    char text[NI_MAXHOST];
    ck_assert_str_eq(address_describe("::1", 80, text), "[::1]:80");
    ck_assert_str_eq(address_describe("[::1]", 80, text), "[::1]:80");
    ck_assert_str_eq(address_describe("*", 80, text), "0.0.0.0:80");
}
END_TEST

START_TEST(an_address_may_have_brackets)
{
    struct failure failure;
    struct listener listener;
    ck_assert_msg(listener_open(&listener, "[127.0.0.1]", 0, &failure), "%s", failure.message);
    listener_close(&listener);
}
END_TEST

START_TEST(a_host_that_cannot_be_found_is_named)
{
    /* An empty label makes it no name at all, so no name server is asked. */
    struct failure failure;
    struct listener listener;
    ck_assert(!listener_open(&listener, "[..", 0, &failure));
    EXPECT_CONTAINS(failure.message, "cannot find the host '[..'");
    ck_assert(!health_check("a..b", 1, &failure));
    EXPECT_CONTAINS(failure.message, "cannot find the host 'a..b'");
}
END_TEST

START_TEST(every_address_of_a_host_gets_the_same_port)
{
    struct failure failure;
    struct listener listener;
    ck_assert_msg(listener_open(&listener, "localhost", 0, &failure), "%s", failure.message);
    for (int i = 0; i < listener.count; i++) {
        struct sockaddr_in6 address = {0}; /* both families keep the port in the same place */
        socklen_t size = sizeof address;
        ck_assert_int_eq(getsockname(listener.sockets[i], (struct sockaddr *)&address, &size), 0);
        ck_assert_int_eq(ntohs(address.sin6_port), listener.port);
    }
    listener_close(&listener);
}
END_TEST

START_TEST(the_health_check_gives_up_on_a_server_that_says_nothing)
{
    struct failure failure;
    struct listener listener;
    ck_assert(listener_open(&listener, "127.0.0.1", 0, &failure));
    ck_assert(!health_check("*", listener.port, &failure));
    EXPECT_CONTAINS(failure.message, "timed out");
    listener_close(&listener);
    ck_assert(!health_check("*", listener.port, &failure));
    EXPECT_CONTAINS(failure.message, "no answer from");
}
END_TEST

TEST_GROUP("server", "address")
{
    tcase_add_test(tests, a_host_is_shown_as_in_a_url);
    tcase_add_test(tests, an_address_may_have_brackets);
    tcase_add_test(tests, a_host_that_cannot_be_found_is_named);
    tcase_add_test(tests, every_address_of_a_host_gets_the_same_port);
    tcase_add_test(tests, the_health_check_gives_up_on_a_server_that_says_nothing);
}
