/* Enters a request that has ended in the metrics and the access log. */
#ifndef FOURLINE_SERVER_RECORD_H
#define FOURLINE_SERVER_RECORD_H

#include "server/http/client.h"

void record_request(struct client *client, unsigned status, microseconds now);

#endif
