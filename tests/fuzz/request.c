/* Any bytes as a request through the API: "METHOD TARGET", a line end, and the body. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "lib/api/api.h"

static const struct service *shared_service(void)
{
    static struct service service;
    if (service.table == NULL) {
        require(service_init(&service), "the tables are built");
        service.max_nodes = 3000;
    }
    return &service;
}

static void check_json(const struct reply *reply)
{
    cJSON *json = cJSON_ParseWithLengthOpts(reply->body, reply->body_length + 1, NULL, true);
    require(cJSON_IsObject(json), "the reply is a JSON object");
    cJSON_Delete(json);
    /* cJSON lets these by. */
    for (size_t i = 0; i + 1 < reply->body_length; i++) {
        require((unsigned char)reply->body[i] >= ' ', "the reply has no raw control character");
    }
}

static void check_reply(const struct reply *reply)
{
    require(reply->status < 500, "no input is the server's fault");
    require(is_utf8(reply->body, reply->body_length), "the reply is UTF-8");
    bool is_json = false;
    for (int i = 0; i < reply->header_count; i++) {
        is_json |= strstr(reply->headers[i].value, "json") != NULL;
    }
    require(is_json || reply->status < 300, "an error is JSON");
    if (is_json) {
        check_json(reply);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t data_size)
{
    char *bytes = calloc(data_size + 1, 1);
    require(bytes != NULL, "there is memory");
    memcpy(bytes, data, data_size);

    char *body = bytes;
    char *target = strsep(&body, "\n");
    const char *method = strsep(&target, " ");
    if (body != NULL && target != NULL) {
        struct request request = {method, target, body,
                                  .body_length = data_size - (size_t)(body - bytes)};
        struct call call = {shared_service(), route_find(target), .request = request};
        struct budget budget = {.limit = SIZE_MAX};
        reply_init(&call.reply, &budget);
        while (!api_try(&call, NULL)) {
        }
        check_reply(&call.reply);
        reply_free(&call.reply);
        require(budget.used == 0, "the budget is refunded");
    }
    free(bytes);
    return 0;
}
