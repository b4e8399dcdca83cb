#include <arpa/inet.h>

#include "server/net/client.h"
#include "unit/support.h"

static struct proxies trusted(void)
{
    static const char *const ranges[] = {"10.0.0.0/8", "172.16.0.0/12", "192.0.2.7", "fc00::/7"};
    struct proxies proxies = {0};
    for (int i = 0; i < COUNT_OF(ranges); i++) {
        ck_assert(proxies_add(&proxies, ranges[i], strlen(ranges[i])));
    }
    return proxies;
}

static struct client forwarded(const char *list)
{
    struct proxies proxies = trusted();
    struct client client = {0};
    client_read_forwarded(&client, list, &proxies);
    return client;
}

static const char *const lists[][2] = {
    {"", ""},
    {"198.51.100.1", "198.51.100.1"},
    {"203.0.113.9, 198.51.100.1", "198.51.100.1"},
    {"203.0.113.9,198.51.100.1 ,\t10.1.2.3, 192.0.2.7, fd00::1", "198.51.100.1"},
    {"198.51.100.1, 172.31.255.255", "198.51.100.1"},
    {"198.51.100.1, 172.32.0.0", "172.32.0.0"},
    {"198.51.100.1, 192.0.2.6", "192.0.2.6"},
    {"198.51.100.1, ::ffff:10.0.0.1", "198.51.100.1"},
    {"10.0.0.1, 10.0.0.2", "10.0.0.1"},
    {"198.51.100.1:5000", "198.51.100.1"},
    {"[2001:db8::1]:5000", "2001:db8::1"},
    {"2001:db8::1:5000", "2001:db8::1:5000"},
    {"198.51.100.1, unknown", ""},
    {"198.51.100.1, unknown, 10.0.0.2", "10.0.0.2"},
    {"[, ], :, [], \"}, 1111111111111111111111111111111111111111111111111111111:1", ""},
};

START_TEST(the_client_is_the_last_address_that_is_no_trusted_proxy)
{
    struct client client = forwarded(lists[_i][0]);
    ck_assert_str_eq(client.address, lists[_i][1]);
}
END_TEST

START_TEST(an_ipv6_client_is_its_64_bit_network)
{
    ck_assert(forwarded("2001:db8:0:1::1").id == forwarded("2001:db8:0:1:ffff::2").id);
    ck_assert(forwarded("2001:db8:0:1::1").id != forwarded("2001:db8:0:2::1").id);
    ck_assert(forwarded("198.51.100.1").id != forwarded("198.51.100.2").id);
    ck_assert(forwarded("198.51.100.1").id == forwarded("::ffff:198.51.100.1").id);
}
END_TEST

START_TEST(an_ipv4_peer_of_an_ipv6_socket_is_the_same_client)
{
    struct proxies proxies = trusted();
    struct client client;
    union socket_address peer = {.v6.sin6_family = AF_INET6};
    ck_assert_int_eq(inet_pton(AF_INET6, "::ffff:10.0.0.1", &peer.v6.sin6_addr), 1);
    ck_assert(client_from_socket(&client, &peer, &proxies));
    ck_assert_str_eq(client.address, "10.0.0.1");
    ck_assert(client.id == forwarded("10.0.0.1").id);

    peer.v6.sin6_addr = in6addr_loopback;
    ck_assert(!client_from_socket(&client, &peer, &proxies));
    ck_assert_str_eq(client.address, "::1");
}
END_TEST

START_TEST(a_range_that_is_not_valid_is_refused)
{
    static const char *const bad[] = {"nginx",       "10.0.0",  "10.0.0.0/", "10.0.0.0/33",
                                      "10.0.0.0/-1", "::1/129", "::/8x",     "/8"};
    struct proxies proxies = {0};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_msg(!proxies_add(&proxies, bad[i], strlen(bad[i])), "%s", bad[i]);
    }
    for (int i = 0; i <= PROXIES_MAX; i++) {
        ck_assert(proxies_add(&proxies, "::/0", 4) == (i < PROXIES_MAX));
    }
}
END_TEST

TEST_GROUP("server", "client")
{
    tcase_add_loop_test(tests, the_client_is_the_last_address_that_is_no_trusted_proxy, 0,
                        COUNT_OF(lists));
    tcase_add_test(tests, an_ipv6_client_is_its_64_bit_network);
    tcase_add_test(tests, an_ipv4_peer_of_an_ipv6_socket_is_the_same_client);
    tcase_add_test(tests, a_range_that_is_not_valid_is_refused);
}
