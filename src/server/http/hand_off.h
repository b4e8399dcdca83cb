/* A request's trip to the search pool and back. Its connection is suspended meanwhile, and the
 * worker leaves its call alone. Only the client's own worker may call these. */
#ifndef FOURLINE_SERVER_HAND_OFF_H
#define FOURLINE_SERVER_HAND_OFF_H

#include "server/http/client.h"

/* For the access handler. However the search ends, and even if the pool refuses it, the client
 * comes back through the inbox. False if it is too late to start one. */
bool hand_off_start(struct client *client);

/* For a client that has sent its FIN. Nothing harmless tells one that has closed from one that has
 * only finished sending, so it keeps its claim to a reply, but gives way to everyone else. */
void hand_off_demote(struct connection *connection);

/* Cancels the search of a client that has gone. */
void hand_off_abandon(struct connection *connection);

/* For a client that has come back. libmicrohttpd then calls the access handler again. */
void hand_off_resume(struct client *client);

#endif
