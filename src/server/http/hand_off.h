/* A request's trip to the search pool and back. Its connection is suspended meanwhile, and the
 * worker leaves its call alone. Only the client's own worker may call these. */
#ifndef FOURLINE_SERVER_HAND_OFF_H
#define FOURLINE_SERVER_HAND_OFF_H

#include "server/http/client.h"

/* For the access handler. However the search ends, the client comes back through the inbox. */
bool hand_off_start(struct client *client, struct problem *problem);

/* Cancels the search of a client that has gone. */
void hand_off_abandon(struct connection *connection);

/* For a client that has come back. libmicrohttpd then calls the access handler again. */
void hand_off_resume(struct client *client);

#endif
