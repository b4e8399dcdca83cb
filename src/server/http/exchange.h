/* One request and its reply, from libmicrohttpd's callbacks to the API and back. */
#ifndef FOURLINE_SERVER_EXCHANGE_H
#define FOURLINE_SERVER_EXCHANGE_H

#include "server/http/client.h"

/* MHD_OPTION_URI_LOG_CALLBACK: the only place that sees the target before it is decoded. It returns
 * the client, which is the `state` of the next two. */
void *exchange_begin(void *unused, const char *target, struct MHD_Connection *mhd);

/* The access handler: called with the headers, with each piece of the body, and then until there is
 * a reply. */
enum MHD_Result exchange_advance(void *unused, struct MHD_Connection *mhd, const char *url,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **state);

/* MHD_OPTION_NOTIFY_COMPLETED: records and frees the request, however it ended. */
void exchange_end(void *unused, struct MHD_Connection *mhd, void **state,
                  enum MHD_RequestTerminationCode how);

/* Frees what the client's request holds, if there is one. */
void exchange_free(struct client *client);

#endif
