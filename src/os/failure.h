/* Why a program cannot go on: the one line that it prints before it exits. */
#ifndef FOURLINE_OS_FAILURE_H
#define FOURLINE_OS_FAILURE_H

#include "lib/base/sentence.h"

/* What the user asked for in the place of the program's work, which is no fault. */
enum asked_for { ASKED_FOR_NOTHING, ASKED_FOR_VERSION, ASKED_FOR_HELP };

struct failure {
    enum asked_for asked_for;
    char message[400];      /* in English, for the server */
    struct message wording; /* for the command, which chooses the language */
};

/* These return false, so that a caller can fail in one statement. */
bool failure_say(struct failure *failure, const char *key, struct facts facts);
bool failure_set_message(struct failure *failure, const struct message *message);

/* For what only the server says, which is not translated and has no `wording`. */
bool failure_set(struct failure *failure, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* "cannot ACTION: " and the system's words for `error_number`. */
bool failure_set_system(struct failure *failure, const char *action, int error_number);

/* The words for an errno, for a sentence. */
struct fact fact_errno(const char *name, int error_number);

#endif
