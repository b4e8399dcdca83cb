#include "unit/api/ask.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/shared.h"

atomic_bool service_stopping;

static void write_metrics(const void *source, struct buffer *out)
{
    buffer_add_text(out, source);
}

struct reply ask_with(const char *line, const char *body, size_t length, struct budget *budget)
{
    struct service service = {.table = table,
                              .puzzle_index = puzzle_index,
                              .max_nodes = WORK_DEFAULT_LIMIT,
                              .stopping = &service_stopping,
                              .files = embedded_files,
                              .content_policy = PAGE_POLICY " 'none'",
                              .write_metrics = write_metrics,
                              .metrics_source = "up 1\n"};
    char method[16];
    snprintf(method, sizeof method, "%.*s", (int)strcspn(line, " "), line);
    const char *target = strchr(line, ' ') + 1;
    struct call call = {&service, route_find(target),
                        .request = {method, target, body, .body_length = length}};
    reply_init(&call.reply, budget);
    while (!api_try(&call, NULL)) {
    }
    return call.reply;
}

const char *header_of(const struct reply *reply, const char *name)
{
    for (int i = 0; i < reply->header_count; i++) {
        if (strcmp(reply->headers[i].name, name) == 0) {
            return reply->headers[i].value;
        }
    }
    return "";
}

char *with_quotes(const char *text)
{
    char *copy = strdup(text);
    ck_assert_ptr_nonnull(copy);
    for (char *next = strchr(copy, '`'); next != NULL; next = strchr(next, '`')) {
        *next = '"';
    }
    return copy;
}

void check_example(const struct example *example)
{
    char *body = with_quotes(example->body);
    char *expected = with_quotes(example->expected);
    struct reply reply = ask_with(example->line, body, strlen(body), NULL);
    EXPECT_CONTAINS(reply.body, expected);
    ck_assert_uint_eq(reply.status, example->status);
    ck_assert(text_is_valid(reply.body, reply.body_length));

    cJSON *json = cJSON_ParseWithOpts(reply.body, NULL, true);
    ck_assert_msg(cJSON_IsObject(json), "not JSON: %s", reply.body);
    cJSON_Delete(json);
    reply_free(&reply);
    free(expected);
    free(body);
}
