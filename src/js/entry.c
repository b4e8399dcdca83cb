/* What the WebAssembly module offers to package/instance.js, and what it asks of it in turn.
 * fourline_request() would not do here, because a Response has headers too. */
#include <stdlib.h>

#include "lib/api/api.h"

#define FROM_JS(name) __attribute__((import_module("js"), import_name(name)))

/* NOLINTBEGIN(clang-diagnostic-unknown-attributes): the linter compiles for its own machine. */
FROM_JS("copyBody") void js_copy_body(char *room, size_t length);
FROM_JS("addHeader") void js_add_header(const char *name, const char *value);
FROM_JS("setReply") void js_set_reply(unsigned status, const char *body, size_t length);
/* NOLINTEND(clang-diagnostic-unknown-attributes) */

struct service *entry_start(void);
void entry_answer(const struct service *service, const char *method, const char *target,
                  size_t body_length);

/* NULL if memory runs out. The service lasts as long as the instance's memory does. */
struct service *entry_start(void)
{
    struct service *service = malloc(sizeof *service);
    if (service != NULL && !service_init(service)) {
        service_free(service);
        free(service);
        return NULL;
    }
    return service;
}

void entry_answer(const struct service *service, const char *method, const char *target,
                  size_t body_length)
{
    struct call call = {.service = service, .route = route_find(target)};
    reply_init(&call.reply, NULL);
    /* A body that is too long is refused by its length alone, and so stays outside. */
    size_t wanted = body_length <= route_body_limit(call.route) ? body_length : 0;
    char *body = calloc(wanted + 1, 1);
    if (body != NULL) {
        js_copy_body(body, wanted);
        call.request = (struct request){method, target, body, .body_length = body_length};
        api_answer(&call);
    } else {
        reply_set_fixed_problem(&call.reply, REASON_OUT_OF_MEMORY);
    }
    for (int i = 0; i < call.reply.header_count; i++) {
        js_add_header(call.reply.headers[i].name, call.reply.headers[i].value);
    }
    js_set_reply(call.reply.status, call.reply.body, call.reply.body_length);
    free(body);
    reply_free(&call.reply);
}
