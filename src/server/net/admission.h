/* Decides whether a new connection gets a place under the connection limit, and whose. */
#ifndef FOURLINE_SERVER_ADMISSION_H
#define FOURLINE_SERVER_ADMISSION_H

#include "server/net/connections.h"

/* Takes a place, given the connections of every worker. At the limit it drops the one that has been
 * idle longest, or failing that the one that has been slow longest, provided that this has lasted a
 * second. Only one thread may call it. */
bool admission_take_place(struct connections *workers, int worker_count, microseconds now);

#endif
