#include "os/failure.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool failure_say(struct failure *failure, const char *key, struct facts facts)
{
    failure->asked_for = ASKED_FOR_NOTHING;
    message_set(&failure->wording, key, facts);
    struct buffer english = buffer_over(failure->message, sizeof failure->message);
    sentence_add(&english, LANGUAGE_ENGLISH, key, facts);
    buffer_string(&english);
    return false;
}

bool failure_set_message(struct failure *failure, const struct message *message)
{
    struct fact room[MESSAGE_FACTS_MAX];
    return failure_say(failure, message->key, message_facts(message, room));
}

bool failure_set(struct failure *failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    failure->asked_for = ASKED_FOR_NOTHING;
    return false;
}

bool failure_set_system(struct failure *failure, const char *action, int error_number)
{
    return failure_set(failure, "cannot %s: %s", action, strerror(error_number));
}

struct fact fact_errno(const char *name, int error_number)
{
    static const struct {
        int number;
        const char *key;
    } known[] = {
        {ENOENT, "errno.ENOENT"},
        {EACCES, "errno.EACCES"},
        {EPERM, "errno.EPERM"},
        {EEXIST, "errno.EEXIST"},
        {EISDIR, "errno.EISDIR"},
        {ENOTDIR, "errno.ENOTDIR"},
        {ENAMETOOLONG, "errno.ENAMETOOLONG"},
        {ENOSPC, "errno.ENOSPC"},
        {EROFS, "errno.EROFS"},
        {ENOMEM, "errno.ENOMEM"},
        {EMFILE, "errno.EMFILE"},
        {ENOEXEC, "errno.ENOEXEC"},
        {EPIPE, "errno.EPIPE"},
        {EIO, "errno.EIO"},
        {EBUSY, "errno.EBUSY"},
    };
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        if (known[i].number == error_number) {
            return fact_phrase(name, known[i].key);
        }
    }
    return fact_word(name, strerror(error_number));
}
