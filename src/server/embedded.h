/* The files built into the binary. build-aux/embed-files writes their definition. */
#ifndef FOURLINE_SERVER_EMBEDDED_H
#define FOURLINE_SERVER_EMBEDDED_H

#include "lib/api/call.h"

/* Ends with an entry whose path is NULL. */
extern const struct embedded_file embedded_files[];

#endif
