/* The addresses that --host and --port stand for: the sockets that listen on them, and the small
 * HTTP client of --health-check, which an image without curl needs. */
#ifndef FOURLINE_SERVER_LISTENER_H
#define FOURLINE_SERVER_LISTENER_H

#include <netdb.h>
#include <netinet/in.h>

#include "os/failure.h"

union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

/* Writes HOST:PORT as a URL has it. Returns `text`. */
const char *address_describe(const char *host, long port, char text[NI_MAXHOST]);

enum { LISTENER_SOCKETS_MAX = 8 };

/* One socket for each address of the host, all on one port. The server does without SO_REUSEPORT,
 * which would let a second instance share the port unnoticed. */
struct listener {
    int sockets[LISTENER_SOCKETS_MAX]; /* non-blocking */
    int count;
    long port; /* the real one, when 0 was asked for */
};

bool listener_open(struct listener *listener, const char *host, long port, struct failure *failure);

/* Safe to call again. */
void listener_close(struct listener *listener);

/* Whether GET /healthz is answered with 200 within a few seconds. */
bool health_check(const char *host, long port, struct failure *failure);

#endif
