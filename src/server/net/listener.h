/* The addresses that --host and --port stand for, and the sockets that listen on them. */
#ifndef FOURLINE_SERVER_LISTENER_H
#define FOURLINE_SERVER_LISTENER_H

#include <netdb.h>

#include "os/failure.h"

enum address_use { ADDRESS_TO_LISTEN, ADDRESS_TO_CONNECT };

/* The host "*" is every interface to listen on, and loopback to connect to. The caller frees the
 * list with freeaddrinfo(). NULL on failure. */
struct addrinfo *address_resolve(const char *host, long port, enum address_use use,
                                 struct failure *failure);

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

#endif
