/* Turns --host and --port into socket addresses. */
#ifndef FOURLINE_SERVER_ADDRESS_H
#define FOURLINE_SERVER_ADDRESS_H

#include <netdb.h>

#include "os/failure.h"

enum address_use { ADDRESS_TO_LISTEN, ADDRESS_TO_CONNECT };

/* The host "*" is every interface to listen on, and loopback to connect to. The caller frees the
 * list with freeaddrinfo(). NULL on failure. */
struct addrinfo *address_resolve(const char *host, long port, enum address_use use,
                                 struct failure *failure);

/* Writes HOST:PORT as a URL has it. Returns `text`. */
const char *address_describe(const char *host, long port, char text[NI_MAXHOST]);

#endif
