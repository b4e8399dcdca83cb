/* The listening sockets: one for each address of the host, all on one port. The server owns them
 * and does without SO_REUSEPORT, which would let a second instance share the port unnoticed. */
#ifndef FOURLINE_SERVER_LISTENER_H
#define FOURLINE_SERVER_LISTENER_H

#include "os/failure.h"

enum { LISTENER_SOCKETS_MAX = 8 };

struct listener {
    int sockets[LISTENER_SOCKETS_MAX]; /* non-blocking */
    int count;
    long port; /* the real one, when 0 was asked for */
};

bool listener_open(struct listener *listener, const char *host, long port, struct failure *failure);

/* Safe to call again. */
void listener_close(struct listener *listener);

#endif
