/* SIGTERM and SIGINT: the first asks for an orderly stop, and the second ends the process. */
#ifndef FOURLINE_SERVER_SIGNALS_H
#define FOURLINE_SERVER_SIGNALS_H

#include "base/failure.h"

/* Call before any thread starts, so that all of them leave the signals to the main thread.
 * Returns a descriptor that is readable once one has come, or -1. */
int signals_watch(struct failure *failure);

/* Takes the first signal, and arms the second. */
void signals_accept_first(int watch);

#endif
