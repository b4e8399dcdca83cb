#include "lib/api/reply.h"

#include <assert.h>

#define PROBLEM_TYPE "application/problem+json"

void reply_init(struct reply *reply, struct budget *budget)
{
    *reply = (struct reply){.status = 200, .body = "", .buffer.budget = budget};
}

void reply_add_header(struct reply *reply, const char *name, const char *value)
{
    assert(reply->header_count < REPLY_HEADERS_MAX);
    reply->headers[reply->header_count++] = (struct header){name, value};
}

struct header *reply_find_header(struct reply *reply, const char *name)
{
    for (int i = 0; i < reply->header_count; i++) {
        if (strcmp(reply->headers[i].name, name) == 0) {
            return &reply->headers[i];
        }
    }
    return NULL;
}

void reply_clear(struct reply *reply)
{
    reply_free(reply);
    reply_init(reply, reply->buffer.budget);
}

static void start_problem(struct reply *reply, enum reason reason)
{
    reply_clear(reply);
    reply->status = problem_code_of(reason)->status;
    reply->code = problem_code_of(reason)->word;
    reply_add_header(reply, "X-Content-Type-Options", "nosniff");
    if (reason_wordings[reason].code == PROBLEM_OVERLOADED) {
        reply_add_header(reply, "Retry-After", "1");
    }
    if (reason == REASON_CONTENT_ENCODING) {
        reply_add_header(reply, "Accept-Encoding", "identity");
    }
}

void reply_finish(struct reply *reply, const char *content_type)
{
    if (reply->buffer.state != BUFFER_OK) {
        bool over_budget = reply->buffer.state == BUFFER_OVER_BUDGET;
        reply_set_fixed_problem(reply, over_budget ? REASON_BUFFERS_FULL : REASON_OUT_OF_MEMORY);
        return;
    }
    reply->body = buffer_string(&reply->buffer);
    reply->body_length = reply->buffer.length;
    reply_add_header(reply, "Content-Type", content_type);
}

void reply_set_problem(struct reply *reply, const struct problem *problem, enum language language)
{
    start_problem(reply, problem->reason);
    problem_render(&reply->buffer, NULL, problem, language);
    buffer_add_char(&reply->buffer, '\n');
    reply_finish(reply, PROBLEM_TYPE);
}

void reply_set_fixed_problem(struct reply *reply, enum reason reason)
{
    start_problem(reply, reason);
    reply->body = problem_fixed_body(reason);
    reply->body_length = strlen(reply->body);
    reply_add_header(reply, "Content-Type", PROBLEM_TYPE);
}

bool reply_says_unreadable(const struct reply *reply)
{
    return reply->code == code_wordings[PROBLEM_INVALID_JSON].word ||
           reply->code == code_wordings[PROBLEM_INVALID_BOARD].word ||
           reply->code == code_wordings[PROBLEM_UNSUPPORTED_MEDIA_TYPE].word ||
           reply->code == code_wordings[PROBLEM_INVALID_FIELD].word;
}

void reply_free(struct reply *reply)
{
    buffer_free(&reply->buffer);
}
