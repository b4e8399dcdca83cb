/* The endpoints that compute nothing, and pass on what a server has given the service. */
#include "config.h"
#include "lib/api/endpoints/endpoints.h"
#include "lib/api/routes.h"
#include "lib/base/json.h"

enum call_result endpoint_health(struct call *call)
{
    bool stopping = call->service->stopping != NULL && atomic_load(call->service->stopping);
    struct buffer *out = &call->reply.buffer;
    json_begin_object(out, NULL);
    json_add_string(out, "status", stopping ? "shutting_down" : "ok");
    json_add_string(out, "version", PACKAGE_VERSION);
    json_end_object(out);
    call->reply.status = stopping ? 503 : 200;
    call->cache_control = "no-store";
    return call_finish_json(call);
}

enum call_result endpoint_metrics(struct call *call)
{
    if (call->service->write_metrics != NULL) {
        call->service->write_metrics(call->service->metrics_source, &call->reply.buffer);
    }
    call->cache_control = "no-store";
    reply_finish(&call->reply, "text/plain; version=0.0.4; charset=utf-8");
    return CALL_ANSWERED;
}

#define CONTENT_SECURITY_POLICY                                                                    \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

static const struct embedded_file *find_file(const struct embedded_file *files, const char *target)
{
    char path[TARGET_PATH_SIZE];
    if (files == NULL || !target_path(target, path)) {
        return NULL;
    }
    for (const struct embedded_file *file = files; file->path != NULL; file++) {
        if (strcmp(file->path, path) == 0) {
            return file;
        }
    }
    return NULL;
}

/* A tag is found whole, since it brings its quotes. That lets by the W/ that a proxy puts before it
 * when it compresses the file. */
static bool client_has(const char *tags, const struct embedded_file *file)
{
    return tags != NULL && (strcmp(tags, "*") == 0 || strstr(tags, file->etag) != NULL);
}

/* The query string is left alone: it is the page's, or whatever a link picked up on its way. */
enum call_result endpoint_file(struct call *call)
{
    const struct embedded_file *file = find_file(call->service->files, call->request.target);
    if (file == NULL) {
        problem_set(call->problem, REASON_UNKNOWN_FILE,
                    FACTS(fact_quote("found", call->request.target)));
        return CALL_REFUSED;
    }
    struct reply *reply = &call->reply;
    if (client_has(call->request.if_none_match, file)) {
        reply->status = 304;
    }
    /* As for HEAD, libmicrohttpd gives the length of a 304's body and does not send it. */
    reply->body = (const char *)file->bytes;
    reply->body_length = file->length;
    reply_add_header(reply, "Content-Type", file->content_type);
    reply_add_header(reply, "ETag", file->etag);
    reply_add_header(reply, "X-Content-Type-Options", "nosniff");
    reply_add_header(reply, "Content-Security-Policy", CONTENT_SECURITY_POLICY);
    /* A browser must never mix the modules of two releases. */
    call->cache_control = "no-cache";
    return CALL_ANSWERED;
}
