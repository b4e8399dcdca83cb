/* The workers: threads that serve the connections handed to them. Each has a libmicrohttpd daemon
 * of its own, and goes round one loop: wait, take in new peers and finished searches, let the
 * daemon run, and check the deadlines. Only the main thread calls these functions. */
#ifndef FOURLINE_SERVER_WORKER_H
#define FOURLINE_SERVER_WORKER_H

#include "server/shared.h"

struct workers {
    struct shared *shared;
    struct worker *each;
    struct connections *connections; /* one for each worker, side by side for eviction */
    int count;
};

/* Call workers_stop() whether or not this succeeds. */
bool workers_start(struct workers *workers, struct shared *shared, struct failure *failure);

/* Whether there is a file descriptor to spare for another connection. */
bool workers_have_room(const struct workers *workers);

/* Gives the socket to the worker with the fewest, or closes it if memory has run out. */
void workers_hand_over(struct workers *workers, int socket, const union socket_address *address,
                       unsigned hidden_routes);

/* Lets requests under way finish, then frees the workers. */
void workers_stop(struct workers *workers);

#endif
