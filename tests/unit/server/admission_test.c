#include "server/net/connections.h"
#include "unit/server/peers.h"
#include "unit/support.h"

#define START (1000 * SECOND)

enum { WORKERS = 3, PEERS_MAX = 9 };

/* Workers whose connections just reach the limit. */
struct scene {
    struct connection_rules rules;
    struct counters counters[WORKERS];
    struct connections workers[WORKERS];
    struct peer peers[PEERS_MAX];
    int count;
};

static void set_up(struct scene *scene)
{
    *scene = (struct scene){0};
    for (int i = 0; i < WORKERS; i++) {
        scene->workers[i] = (struct connections){PTHREAD_MUTEX_INITIALIZER, &scene->rules,
                                                 .counters = &scene->counters[i]};
    }
}

static struct peer *add(struct scene *scene, int worker, enum phase phase, microseconds since)
{
    struct peer *peer = &scene->peers[scene->count++];
    peer_connect(peer, &scene->workers[worker], true, since);
    connections_set_phase(&scene->workers[worker], &peer->connection, phase, since);
    scene->rules.limit++;
    return peer;
}

static bool admit(struct scene *scene, microseconds now)
{
    return connections_admit(scene->workers, WORKERS, now);
}

/* A letter for each connection in the order they were added: x if it has been dropped. */
static void expect_dropped(const struct scene *scene, const char *expected)
{
    char found[PEERS_MAX + 1] = "";
    for (int i = 0; i < scene->count; i++) {
        found[i] = scene->peers[i].connection.phase == PHASE_DROPPED ? 'x' : '.';
    }
    ck_assert_str_eq(found, expected);
}

START_TEST(below_the_limit_nobody_is_evicted)
{
    struct scene scene;
    set_up(&scene);
    add(&scene, 0, PHASE_IDLE, START);
    scene.rules.limit = 2;
    ck_assert(admit(&scene, START + 60 * SECOND));
    expect_dropped(&scene, ".");
    ck_assert_int_eq(scene.rules.admitted, 2);
}
END_TEST

START_TEST(a_connection_is_safe_for_exactly_a_second)
{
    static const enum phase phases[] = {PHASE_NEW, PHASE_IDLE, PHASE_RECEIVING, PHASE_SENDING};
    struct scene scene;
    set_up(&scene);
    add(&scene, 1, phases[_i], START);
    ck_assert(!admit(&scene, START + SECOND - 1));
    expect_dropped(&scene, ".");
    ck_assert(admit(&scene, START + SECOND));
    expect_dropped(&scene, "x");
    ck_assert_uint_eq(scene.counters[1].dropped[DROP_EVICTED], 1);
    ck_assert_int_eq(scene.rules.admitted, 1);
}
END_TEST

START_TEST(the_idle_go_first_then_the_slow_each_oldest_first_on_any_worker)
{
    struct scene scene;
    set_up(&scene);
    add(&scene, 0, PHASE_SEARCHING, START);
    add(&scene, 1, PHASE_SENDING, START + 1);
    add(&scene, 0, PHASE_RECEIVING, START + 2);
    add(&scene, 2, PHASE_IDLE, START + 3);
    add(&scene, 0, PHASE_NEW, START + 4);
    add(&scene, 2, PHASE_IDLE, START + 5);
    static const char *const order[] = {"...x..", "...xx.", "...xxx", ".x.xxx", ".xxxxx"};
    for (int i = 0; i < COUNT_OF(order); i++) {
        ck_assert(admit(&scene, START + 5 * SECOND));
        expect_dropped(&scene, order[i]);
    }
    ck_assert(!admit(&scene, START + 5000 * SECOND));
}
END_TEST

START_TEST(one_that_has_begun_a_request_is_passed_over)
{
    struct scene scene;
    set_up(&scene);
    struct peer *oldest = add(&scene, 0, _i == 0 ? PHASE_NEW : PHASE_IDLE, START);
    add(&scene, 0, PHASE_IDLE, START + 1);
    peer_send(oldest, "G");
    ck_assert(admit(&scene, START + 60 * SECOND));
    ck_assert(!admit(&scene, START + 60 * SECOND));
    expect_dropped(&scene, ".x");
}
END_TEST

START_TEST(one_whose_reply_is_on_its_way_counts_as_slow_and_not_as_idle)
{
    struct scene scene;
    set_up(&scene);
    peer_fill_output(add(&scene, 0, PHASE_IDLE, START));
    add(&scene, 0, PHASE_IDLE, START + 1);
    ck_assert(admit(&scene, START + 5 * SECOND));
    expect_dropped(&scene, ".x");
    ck_assert(admit(&scene, START + 6 * SECOND));
    expect_dropped(&scene, "xx");
}
END_TEST

START_TEST(one_that_holds_no_place_is_passed_over)
{
    struct scene scene;
    set_up(&scene);
    peer_connect(&scene.peers[scene.count++], &scene.workers[0], false, START);
    add(&scene, 0, PHASE_NEW, START + 1);
    ck_assert(admit(&scene, START + 5 * SECOND));
    expect_dropped(&scene, ".x");
}
END_TEST

TEST_GROUP("server", "admission")
{
    tcase_add_test(tests, below_the_limit_nobody_is_evicted);
    tcase_add_loop_test(tests, a_connection_is_safe_for_exactly_a_second, 0, 4);
    tcase_add_test(tests, the_idle_go_first_then_the_slow_each_oldest_first_on_any_worker);
    tcase_add_loop_test(tests, one_that_has_begun_a_request_is_passed_over, 0, 2);
    tcase_add_test(tests, one_whose_reply_is_on_its_way_counts_as_slow_and_not_as_idle);
    tcase_add_test(tests, one_that_holds_no_place_is_passed_over);
}
