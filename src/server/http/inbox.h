/* How other threads pass things to a worker, and wake it. Posting cannot fail and never waits. */
#ifndef FOURLINE_SERVER_INBOX_H
#define FOURLINE_SERVER_INBOX_H

#include <pthread.h>
#include <stdbool.h>

#include "server/list.h"

struct inbox {
    int wake; /* a descriptor that is readable when there is something to take */
    pthread_mutex_t lock;
    struct list items;
    bool drain_asked;
};

/* Returns 0 or an error number. */
int inbox_open(struct inbox *inbox);

void inbox_post(struct inbox *inbox, struct link *item);

/* Tells the worker that no more connections will come. */
void inbox_ask_to_drain(struct inbox *inbox);

/* Returns all that has been posted, oldest first. */
struct list inbox_take(struct inbox *inbox, bool *drain_asked);

void inbox_close(struct inbox *inbox);

#endif
