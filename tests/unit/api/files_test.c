/* What /docs answers, for each set of files that a build or a library may have. */
#include "unit/api/ask.h"

#define FILE_AT(path)                                                                              \
    {                                                                                              \
        path, "text/html", "\"tag\"", (const unsigned char *)(path), sizeof(path) - 1              \
    }

static const struct embedded_file with_reference[] = {FILE_AT("/"), FILE_AT("/docs"), {0}};
static const struct embedded_file with_page[] = {FILE_AT("/"), FILE_AT("/openapi.yaml"), {0}};

static const struct {
    const struct embedded_file *files;
    const char *target;
    unsigned status;
    const char *location;
    const char *body;
} visits[] = {
    {with_reference, "/docs", 200, "", "/docs"},
    {with_reference, "/docs?from=/", 200, "", "/docs"},
    {with_reference, "/docs/", 302, "../docs", ""},
    {with_page, "/docs", 302, "openapi.yaml", ""},
    {with_page, "/docs/?a", 302, "../docs", ""},
    {NULL, "/docs", 404, "", "unknown_file"},
};

START_TEST(docs_leads_to_the_best_that_there_is)
{
    struct service service = {.files = visits[_i].files};
    const char *target = visits[_i].target;
    struct call call = {&service, route_find(target), .request = {"GET", target, ""}};
    reply_init(&call.reply, NULL);
    api_answer(&call);
    ck_assert_uint_eq(call.reply.status, visits[_i].status);
    ck_assert_str_eq(header_of(&call.reply, "Location"), visits[_i].location);
    EXPECT_CONTAINS(call.reply.body, visits[_i].body);
    /* The next build may have the reference, so a redirect must not be kept. */
    ck_assert_int_eq(strncmp(header_of(&call.reply, "Cache-Control"), "no-", 3), 0);
    reply_free(&call.reply);
}
END_TEST

TEST_GROUP("api", "files")
{
    tcase_add_loop_test(tests, docs_leads_to_the_best_that_there_is, 0, COUNT_OF(visits));
}
