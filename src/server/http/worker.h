/* A thread that serves the clients handed to it, with a libmicrohttpd daemon of its own. */
#ifndef FOURLINE_SERVER_WORKER_H
#define FOURLINE_SERVER_WORKER_H

#include "server/http/client.h"
#include "server/net/deadlines.h"

struct worker {
    struct worker_context context;
    struct deadlines deadlines;
    struct MHD_Daemon *daemon;
    struct list
        offered; /* clients whose sockets libmicrohttpd has been given and not yet started */
    microseconds fruitless; /* time spent in rounds that advanced no request */
    pthread_t thread;
};

bool worker_start(struct worker *worker, struct shared *shared, struct connections *connections,
                  struct failure *failure);

/* Takes over a client that is all zeros but for its socket and its admission. */
void worker_hand_over(struct worker *worker, struct client *client);

/* Connections that it has or is about to have. */
int worker_load(const struct worker *worker);

/* Lets requests under way finish, for at most the request timeout. Does not wait. */
void worker_drain(struct worker *worker);

/* Waits for a draining worker, and frees what it held. */
void worker_join(struct worker *worker);

#endif
