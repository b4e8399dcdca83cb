/* One request and its reply, from libmicrohttpd's callbacks to the API and back. */
#ifndef FOURLINE_SERVER_EXCHANGE_H
#define FOURLINE_SERVER_EXCHANGE_H

#include <microhttpd.h>

#include "server/calendar.h"
#include "server/connections.h"
#include "server/cors.h"

/* What the callbacks of one worker share. Each takes it as its first argument. */
struct desk {
    const struct service *service;
    const struct cors *cors;
    struct budget *budget;
    struct log_sink *log; /* NULL when the log is off */
    int log_ring;
    struct counters *counters;
    struct connections connections;
    struct calendar calendar;
    struct buffer log_line;
    int rounds_without_progress; /* the worker counts it up, and each request's step clears it */
};

/* MHD_OPTION_URI_LOG_CALLBACK: the only place that sees the target before it is decoded. */
void *exchange_begin(void *context, const char *target, struct MHD_Connection *mhd);

/* The access handler: called with the headers, with each piece of the body, and at its end. */
enum MHD_Result exchange_advance(void *context, struct MHD_Connection *mhd, const char *url,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state);

/* MHD_OPTION_NOTIFY_COMPLETED: records and frees the request, however it ended. */
void exchange_end(void *context, struct MHD_Connection *mhd, void **state,
                  enum MHD_RequestTerminationCode how);

#endif
