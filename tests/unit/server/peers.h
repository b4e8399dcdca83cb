/* Real connections over loopback, for tests that keep their own clock. */
#ifndef FOURLINE_TESTS_SERVER_PEERS_H
#define FOURLINE_TESTS_SERVER_PEERS_H

#include "server/net/connections.h"

struct peer {
    struct connection connection; /* the server's end */
    int client;
};

/* Adds a new connection that takes a place if it is admitted. */
void peer_connect(struct peer *peer, struct connections *connections, bool admitted,
                  microseconds now);

/* Returns once the server's end has the bytes. */
void peer_send(struct peer *peer, const char *text);

/* Writes to the client until the kernel takes no more, and returns how much that was. */
size_t peer_fill_output(struct peer *peer);

/* Writes a short reply that the kernel sends, but that the client never acknowledges. */
void peer_lose_reply(struct peer *peer);

/* Waits a little, for the kernel's sake, and fails the test if that is asked too often. */
void wait_a_moment(int *waits);

/* The client reads that much, and the test fails if it cannot. */
void peer_read_output(struct peer *peer, size_t length);

#endif
