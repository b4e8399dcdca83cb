/* --health-check: the little HTTP client that an image without curl needs. */
#ifndef FOURLINE_SERVER_HEALTH_CHECK_H
#define FOURLINE_SERVER_HEALTH_CHECK_H

#include "os/failure.h"

/* Whether GET /healthz is answered with 200 within a few seconds. */
bool health_check(const char *host, long port, struct failure *failure);

#endif
