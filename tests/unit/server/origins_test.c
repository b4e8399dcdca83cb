#include "server/http/origins.h"
#include "unit/support.h"

/* `as_caller` and `as_framer` are what is stored, or NULL for a refusal. */
static const struct {
    const char *written, *as_caller, *as_framer;
} spellings[] = {
    {"HTTPS://A.example:443/", "https://a.example", "https://a.example"},
    {"http://a.example:80", "http://a.example", "http://a.example"},
    {"http://a.example:443", "http://a.example:443", "http://a.example:443"},
    {"capacitor://localhost", "capacitor://localhost", "capacitor://localhost"},
    {"https://*.a.example:*", "https://*.a.example:*", "https://*.a.example:*"},
    {"*", "*", "*"},
    {"http://[::1]:*", "http://[::1]:*", NULL},
    {"https://pr-*.a.example", "https://pr-*.a.example", NULL},
    {"null", "null", NULL},
    {"self", NULL, "'self'"},
    {"a.example", NULL, NULL},
    {"://a.example", NULL, NULL},
    {"https://", NULL, NULL},
    {"https://*", NULL, NULL},
    {"https://a.*.example", NULL, NULL},
    {"https://*.*.example", NULL, NULL},
    {"https://*example.com", NULL, NULL},
    {"https://a.example:", NULL, NULL},
    {"https://a.example:8*", NULL, NULL},
    {"https://a.example/page", NULL, NULL},
    {"https://a.example;script-src", NULL, NULL},
    {"http://[::1", NULL, NULL},
};

START_TEST(an_origin_is_stored_as_a_browser_sends_it_or_refused)
{
    const char *written = spellings[_i].written;
    struct origins callers = {0};
    struct origins framers = {0};
    bool may_call = origins_add_caller(&callers, written, strlen(written));
    bool may_frame = origins_add_framer(&framers, written, strlen(written));
    ck_assert_pstr_eq(may_call ? callers.each[0] : NULL, spellings[_i].as_caller);
    ck_assert_pstr_eq(may_frame ? framers.each[0] : NULL, spellings[_i].as_framer);
}
END_TEST

START_TEST(the_list_has_limits)
{
    struct origins origins = {0};
    char text[ORIGIN_SIZE] = "http://";
    memset(text + strlen(text), 'a', sizeof text - strlen(text));
    ck_assert(!origins_add_caller(&origins, text, sizeof text));
    for (int i = 0; i <= ORIGINS_MAX; i++) {
        ck_assert(origins_add_caller(&origins, text, sizeof text - 1) == (i < ORIGINS_MAX));
    }
}
END_TEST

static const struct {
    const char *listed, *origin;
    bool allowed;
} requests[] = {
    {"https://*.a.example", "https://x.a.example", true},
    {"https://*.a.example", "https://x.y.a.example", true},
    {"https://*.a.example", "https://a.example", false},
    {"https://*.a.example", "https://.a.example", false},
    {"https://*.a.example", "https://xa.example", false},
    {"https://*.a.example", "http://x.a.example", false},
    {"https://*.a.example", "https://x.a.example:8443", false},
    {"https://*.a.example", "https://x.a.example.b.example", false},
    {"https://*.a.example", "https://b.example/.a.example", false},
    {"https://*.a.example", "https://*.a.example", false},
    {"https://*.a.example:*", "https://x.a.example:8443", true},
    {"https://pr-*--site.a.example", "https://pr-12--site.a.example", true},
    {"https://pr-*--site.a.example", "https://pr-12--other.a.example", false},
    {"http://localhost:*", "http://localhost:5173", true},
    {"http://localhost:*", "http://localhost", true},
    {"http://localhost:*", "http://localhost.b.example:80", false},
    {"http://localhost:*", "http://localhost:80.b.example", false},
    {"http://[::1]:*", "http://[::1]", true},
    {"http://[::1]:*", "http://[::1]:3000", true},
    {"null", "null", true},
    {"null", NULL, false},
};

START_TEST(a_pattern_allows_what_it_covers_and_never_with_credentials)
{
    struct origins callers = {0};
    ck_assert(origins_add_caller(&callers, requests[_i].listed, strlen(requests[_i].listed)));
    struct reply reply;
    reply_init(&reply, NULL);
    cors_add_headers(&callers, requests[_i].origin, NULL, false, &reply);
    const struct header *allowed = reply_find_header(&reply, "Access-Control-Allow-Origin");
    ck_assert_pstr_eq(allowed != NULL ? allowed->value : NULL,
                      requests[_i].allowed ? requests[_i].origin : NULL);
    ck_assert_ptr_null(reply_find_header(&reply, "Access-Control-Allow-Credentials"));
}
END_TEST

TEST_GROUP("server", "origins")
{
    tcase_add_loop_test(tests, an_origin_is_stored_as_a_browser_sends_it_or_refused, 0,
                        COUNT_OF(spellings));
    tcase_add_test(tests, the_list_has_limits);
    tcase_add_loop_test(tests, a_pattern_allows_what_it_covers_and_never_with_credentials, 0,
                        COUNT_OF(requests));
}
