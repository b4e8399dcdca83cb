/* The expected times are those of docs/deploy.md. */
#include <sys/socket.h>
#include <unistd.h>

#include "server/net/connections.h"
#include "unit/server/peers.h"
#include "unit/support.h"

#define START (1000 * SECOND)

/* A worker with one connection, on a clock that the test moves. */
struct scene {
    struct peer peer;
    struct connection_rules rules;
    struct counters counters;
    struct connections connections;
    microseconds now;
    microseconds due;
    int input_ends;
    bool client_left;
    bool lingering_ended;
};

static void note_input_ended(struct connection *connection)
{
    CONTAINER_OF(connection, struct scene, peer.connection)->input_ends++;
}

static void note_client_left(struct connection *connection)
{
    CONTAINER_OF(connection, struct scene, peer.connection)->client_left = true;
}

static void note_lingering_ended(struct connection *connection)
{
    CONTAINER_OF(connection, struct scene, peer.connection)->lingering_ended = true;
}

static void set_up(struct scene *scene, enum phase phase, bool admitted)
{
    *scene = (struct scene){
        .rules = {.request_timeout = 10 * SECOND, .idle_timeout = 75 * SECOND, .limit = 1},
        .connections = {PTHREAD_MUTEX_INITIALIZER, &scene->rules, &scene->counters,
                        note_input_ended, note_client_left, note_lingering_ended},
        .now = START,
    };
    peer_connect(&scene->peer, &scene->connections, admitted, START);
    connections_set_phase(&scene->connections, &scene->peer.connection, phase, START);
    scene->due = connections_check(&scene->connections, START);
}

static void check_when_due(struct scene *scene)
{
    scene->now = scene->due;
    scene->due = connections_check(&scene->connections, scene->now);
}

static bool is_dropped(const struct scene *scene)
{
    return scene->peer.connection.phase == PHASE_DROPPED;
}

/* Runs until the connection is dropped or that much time has passed, and returns how much has. */
static microseconds run_for(struct scene *scene, microseconds most)
{
    microseconds from = scene->now;
    while (!is_dropped(scene) && scene->now - from < most) {
        check_when_due(scene);
    }
    return scene->now - from;
}

static const struct {
    enum phase phase;
    bool admitted;
    microseconds lasts;
    enum drop_reason reason;
} timeouts[] = {
    {PHASE_NEW, true, 10 * SECOND, DROP_IDLE},
    {PHASE_IDLE, true, 75 * SECOND, DROP_IDLE},
    {PHASE_RECEIVING, true, 10 * SECOND, DROP_SLOW_REQUEST},
    {PHASE_SENDING, true, 10 * SECOND, DROP_SLOW_READER},
    {PHASE_NEW, false, SECOND, DROP_IDLE},
    {PHASE_RECEIVING, false, SECOND, DROP_SLOW_REQUEST},
};

START_TEST(each_phase_lasts_its_time)
{
    struct scene scene;
    set_up(&scene, timeouts[_i].phase, timeouts[_i].admitted);
    ck_assert_int_eq(run_for(&scene, 1000 * SECOND), timeouts[_i].lasts);
    ck_assert_uint_eq(scene.counters.dropped[timeouts[_i].reason], 1);
    char byte = 0;
    ck_assert_int_eq(read(scene.peer.client, &byte, 1), 0);
    ck_assert_int_eq(scene.rules.admitted, 0);
    connections_remove(&scene.connections, &scene.peer.connection);
    ck_assert_int_eq(scene.rules.admitted, 0);
}
END_TEST

START_TEST(checks_come_every_twentieth_of_a_timeout_and_twice_a_second)
{
    struct scene scene;
    set_up(&scene, PHASE_IDLE, true);
    scene.rules.request_timeout = 600 * SECOND;
    check_when_due(&scene);
    ck_assert_int_eq(scene.due - scene.now, 500 * MILLISECOND);
    scene.rules.idle_timeout = 2 * SECOND;
    check_when_due(&scene);
    ck_assert_int_eq(scene.due - scene.now, 100 * MILLISECOND);
}
END_TEST

START_TEST(a_request_is_timed_from_its_first_byte_whatever_follows)
{
    struct scene scene;
    set_up(&scene, _i == 0 ? PHASE_NEW : PHASE_IDLE, true);
    run_for(&scene, 5 * SECOND);
    peer_send(&scene.peer, "G");
    run_for(&scene, 5 * SECOND);
    peer_send(&scene.peer, "ET / HTTP/1.1\r\n");
    connections_set_phase(&scene.connections, &scene.peer.connection, PHASE_RECEIVING, scene.now);
    /* Ten seconds from the check that saw the first byte. */
    ck_assert_int_eq(run_for(&scene, 1000 * SECOND), 5500 * MILLISECOND);
    ck_assert_uint_eq(scene.counters.dropped[DROP_SLOW_REQUEST], 1);
}
END_TEST

START_TEST(a_request_that_was_answered_is_not_taken_for_the_next)
{
    struct scene scene;
    set_up(&scene, PHASE_IDLE, true);
    peer_send(&scene.peer, "the request before");
    connections_refresh(&scene.connections, &scene.peer.connection, START + 20 * MILLISECOND);
    ck_assert_int_eq(scene.peer.connection.phase, PHASE_IDLE);

    /* The kernel's real clock runs on while the test is held up, so a second try may be needed. */
    for (int waits = 0; scene.peer.connection.phase == PHASE_IDLE && waits < 50; waits++) {
        peer_send(&scene.peer, "G");
        connections_refresh(&scene.connections, &scene.peer.connection, START + 40 * MILLISECOND);
    }
    ck_assert_int_eq(scene.peer.connection.phase, PHASE_RECEIVING);
}
END_TEST

START_TEST(a_pause_of_the_server_is_not_charged_to_the_client)
{
    struct scene scene;
    set_up(&scene, timeouts[_i].phase, timeouts[_i].admitted);
    scene.due += 600 * SECOND;
    ck_assert_int_eq(run_for(&scene, 1000 * SECOND), 600 * SECOND + timeouts[_i].lasts);
}
END_TEST

START_TEST(draining_closes_an_idle_connection_in_a_quarter_of_a_second)
{
    struct scene scene;
    set_up(&scene, PHASE_IDLE, true);
    connections_start_draining(&scene.connections, START);
    scene.due = START;
    ck_assert_int_eq(run_for(&scene, 1000 * SECOND), 260 * MILLISECOND);
}
END_TEST

START_TEST(a_drain_lasts_the_request_timeout_and_its_searches_a_little_less)
{
    struct scene scene;
    set_up(&scene, PHASE_SEARCHING, true);
    connections_start_draining(&scene.connections, START);
    ck_assert_int_eq(scene.connections.drain_end - START, 10 * SECOND);
    ck_assert_int_eq(scene.connections.searches_end - START, 9900 * MILLISECOND);
}
END_TEST

START_TEST(draining_waits_for_a_reply_that_the_kernel_still_holds)
{
    struct scene scene;
    set_up(&scene, PHASE_IDLE, true);
    if (_i == 0) {
        peer_fill_output(&scene.peer);
    } else {
        peer_lose_reply(&scene.peer);
    }
    connections_start_draining(&scene.connections, START);
    run_for(&scene, 10 * SECOND);
    ck_assert(!is_dropped(&scene));
}
END_TEST

START_TEST(a_reply_that_the_kernel_holds_has_the_longer_timeout)
{
    struct scene scene;
    set_up(&scene, PHASE_IDLE, true);
    scene.rules.request_timeout = (_i == 0 ? 10 : 100) * SECOND;
    size_t length = peer_fill_output(&scene.peer);
    check_when_due(&scene);
    ck_assert_int_eq(run_for(&scene, 1000 * SECOND), (_i == 0 ? 75 : 100) * SECOND);
    ck_assert_uint_eq(scene.counters.dropped[DROP_SLOW_READER], 1);
    close(scene.peer.connection.socket);
    peer_read_output(&scene.peer, length);
}
END_TEST

START_TEST(idleness_counts_from_the_end_of_a_slow_download)
{
    struct scene scene;
    set_up(&scene, PHASE_IDLE, true);
    size_t length = peer_fill_output(&scene.peer);
    run_for(&scene, 60 * SECOND);
    peer_read_output(&scene.peer, length);
    check_when_due(&scene);
    ck_assert_int_eq(run_for(&scene, 1000 * SECOND), 75 * SECOND);
    ck_assert_uint_eq(scene.counters.dropped[DROP_IDLE], 1);
}
END_TEST

START_TEST(a_request_that_begins_during_a_download_is_timed)
{
    struct scene scene;
    set_up(&scene, PHASE_IDLE, true);
    peer_fill_output(&scene.peer);
    check_when_due(&scene);
    peer_send(&scene.peer, "G");
    check_when_due(&scene);
    ck_assert_int_eq(run_for(&scene, 1000 * SECOND), 10 * SECOND);
    ck_assert_uint_eq(scene.counters.dropped[DROP_SLOW_REQUEST], 1);
}
END_TEST

START_TEST(a_chunked_body_is_dropped_only_if_it_is_not_being_read)
{
    bool being_read = _i == 1;
    struct scene scene;
    set_up(&scene, PHASE_RECEIVING, true);
    scene.peer.connection.chunked = true;
    while (!is_dropped(&scene)) {
        peer_send(&scene.peer, "aaaa");
        check_when_due(&scene);
        if (being_read) {
            tcp_discard_input(scene.peer.connection.socket);
        }
    }
    ck_assert_int_eq(scene.now - START, being_read ? 10 * SECOND : 1500 * MILLISECOND);
}
END_TEST

START_TEST(a_search_has_no_deadline_and_survives_a_half_close)
{
    struct scene scene;
    set_up(&scene, PHASE_SEARCHING, true);
    ck_assert_int_eq(scene.due - START, 20 * MILLISECOND);
    ck_assert_int_eq(shutdown(scene.peer.client, SHUT_WR), 0);
    for (int waits = 0; scene.input_ends == 0; wait_a_moment(&waits)) {
        check_when_due(&scene);
    }
    run_for(&scene, 100 * SECOND);
    ck_assert(!is_dropped(&scene) && !scene.client_left);
    ck_assert_int_eq(scene.input_ends, 1);

    char reply[8] = "";
    ck_assert_int_lt(recv(scene.peer.client, reply, 1, MSG_OOB | MSG_DONTWAIT), 0);
    ck_assert_int_eq(write(scene.peer.connection.socket, "HTTP", 4), 4);
    ck_assert_int_eq(read(scene.peer.client, reply, sizeof reply - 1), 4);
    ck_assert_str_eq(reply, "HTTP");
}
END_TEST

START_TEST(a_reset_in_mid_search_is_noticed_at_the_next_check)
{
    struct scene scene;
    set_up(&scene, PHASE_SEARCHING, true);
    int socket = scene.peer.connection.socket;
    tcp_abandon_output(scene.peer.client);
    close(scene.peer.client);
    int waits = 0;
    while (!tcp_status(socket).ended) {
        wait_a_moment(&waits);
    }
    check_when_due(&scene);
    ck_assert(scene.client_left);
    ck_assert_int_eq(scene.now - START, 20 * MILLISECOND);
}
END_TEST

START_TEST(lingering_lasts_the_request_timeout_at_most)
{
    struct scene scene;
    set_up(&scene, PHASE_SENDING, true);
    peer_fill_output(&scene.peer);
    connections_set_phase(&scene.connections, &scene.peer.connection, PHASE_LINGERING, START);
    peer_send(&scene.peer, "a request that nobody will read");
    ck_assert_int_eq(run_for(&scene, 1000 * SECOND), 10 * SECOND);
    ck_assert(scene.lingering_ended);
    ck_assert_uint_eq(tcp_unread(scene.peer.connection.socket), 0);
    ck_assert_uint_eq(scene.counters.dropped[DROP_SLOW_READER], 1);
}
END_TEST

START_TEST(lingering_ends_once_the_client_has_everything)
{
    struct scene scene;
    set_up(&scene, PHASE_SENDING, true);
    size_t length = peer_fill_output(&scene.peer);
    connections_set_phase(&scene.connections, &scene.peer.connection, PHASE_LINGERING, START);
    run_for(&scene, SECOND);
    ck_assert(!scene.lingering_ended);
    peer_read_output(&scene.peer, length);
    for (int waits = 0; tcp_is_delivering(scene.peer.connection.socket);) {
        wait_a_moment(&waits);
    }
    check_when_due(&scene);
    ck_assert(scene.lingering_ended && !is_dropped(&scene));
}
END_TEST

START_TEST(a_socket_that_is_gone_counts_as_ended)
{
    ck_assert(tcp_status(-1).ended && !tcp_is_delivering(-1) && tcp_unread(-1) == 0);
}
END_TEST

TEST_GROUP("server", "deadlines")
{
    tcase_add_loop_test(tests, each_phase_lasts_its_time, 0, COUNT_OF(timeouts));
    tcase_add_test(tests, checks_come_every_twentieth_of_a_timeout_and_twice_a_second);
    tcase_add_loop_test(tests, a_request_is_timed_from_its_first_byte_whatever_follows, 0, 2);
    tcase_add_test(tests, a_request_that_was_answered_is_not_taken_for_the_next);
    tcase_add_loop_test(tests, a_pause_of_the_server_is_not_charged_to_the_client, 0,
                        COUNT_OF(timeouts));
    tcase_add_test(tests, draining_closes_an_idle_connection_in_a_quarter_of_a_second);
    tcase_add_test(tests, a_drain_lasts_the_request_timeout_and_its_searches_a_little_less);
    tcase_add_loop_test(tests, draining_waits_for_a_reply_that_the_kernel_still_holds, 0, 2);
    tcase_add_loop_test(tests, a_reply_that_the_kernel_holds_has_the_longer_timeout, 0, 2);
    tcase_add_test(tests, idleness_counts_from_the_end_of_a_slow_download);
    tcase_add_test(tests, a_request_that_begins_during_a_download_is_timed);
    tcase_add_loop_test(tests, a_chunked_body_is_dropped_only_if_it_is_not_being_read, 0, 2);
    tcase_add_test(tests, a_search_has_no_deadline_and_survives_a_half_close);
    tcase_add_test(tests, a_reset_in_mid_search_is_noticed_at_the_next_check);
    tcase_add_test(tests, lingering_lasts_the_request_timeout_at_most);
    tcase_add_test(tests, lingering_ends_once_the_client_has_everything);
    tcase_add_test(tests, a_socket_that_is_gone_counts_as_ended);
}
