/* The first SIGTERM, SIGINT or SIGHUP asks for an orderly stop. A SIGTERM or SIGINT after that ends
 * the process. */
#ifndef FOURLINE_SERVER_SIGNALS_H
#define FOURLINE_SERVER_SIGNALS_H

#include "os/failure.h"

/* Call before any thread starts, so that all of them leave the signals to the main thread.
 * Returns a descriptor that is readable once one has come, or -1. */
int signals_watch(struct failure *failure);

/* Takes the first signal, arms the second, and returns the first one's name. */
const char *signals_accept_first(int watch);

#endif
