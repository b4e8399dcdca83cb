/* The endpoints that compute nothing, and pass on what a server has given the service. */
#include "config.h"
#include "lib/api/endpoints/endpoints.h"
#include "lib/api/routes.h"
#include "lib/base/json.h"

bool endpoint_health(struct call *call)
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

static bool fail_not_here(struct call *call)
{
    return problem_set(call->problem, REASON_UNKNOWN_FILE,
                       FACTS(fact_quote("found", call->request.target)));
}

bool endpoint_metrics(struct call *call)
{
    if (call->service->write_metrics == NULL) {
        return fail_not_here(call);
    }
    call->service->write_metrics(call->service->metrics_source, &call->reply.buffer);
    call->cache_control = "no-store";
    reply_finish(&call->reply, "text/plain; version=0.0.4; charset=utf-8");
    return true;
}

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

/* The query string is ignored: it holds the page's own state, or a link's tracking parameters. */
bool endpoint_file(struct call *call)
{
    const struct embedded_file *file = find_file(call->service->files, call->request.target);
    if (file == NULL) {
        return fail_not_here(call);
    }
    struct reply *reply = &call->reply;
    /* The ETag includes its quotes, so it cannot match a part of another tag. Searching for it also
     * accepts the weak form, W/"...", which a proxy sends when it has compressed the file. */
    const char *tags = call->request.if_none_match;
    if (tags != NULL && (strcmp(tags, "*") == 0 || strstr(tags, file->etag) != NULL)) {
        reply->status = 304;
    }
    /* As for HEAD, libmicrohttpd gives the length of a 304's body and does not send it. */
    reply->body = (const char *)file->bytes;
    reply->body_length = file->length;
    reply_add_header(reply, "Content-Type", file->content_type);
    reply_add_header(reply, "ETag", file->etag);
    reply_add_header(reply, "X-Content-Type-Options", "nosniff");
    reply_add_header(reply, "Content-Security-Policy", call->service->content_policy);
    /* A browser must never mix the modules of two releases. */
    call->cache_control = "no-cache";
    return true;
}

/* Each Location is relative, since a proxy may serve us under a prefix. The reference's own links
 * are too, so it is never shown at /docs/. */
bool endpoint_docs(struct call *call)
{
    const char *target = call->request.target;
    bool ends_in_slash = target[strcspn(target, "?") - 1] == '/';
    bool has_reference = find_file(call->service->files, target) != NULL;
    if (call->service->files == NULL || (has_reference && !ends_in_slash)) {
        return endpoint_file(call);
    }
    call->reply.status = 302;
    reply_add_header(&call->reply, "Location", ends_in_slash ? "../docs" : "openapi.yaml");
    call->cache_control = "no-cache";
    return true;
}
