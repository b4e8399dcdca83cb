/* The server's settings, from its flags and its environment. */
#ifndef FOURLINE_SERVER_OPTIONS_H
#define FOURLINE_SERVER_OPTIONS_H

#include <stdio.h>

#include "os/clock.h"
#include "os/failure.h"
#include "server/http/headers.h"

enum action { ACTION_SERVE, ACTION_HEALTH_CHECK, ACTION_HELP, ACTION_VERSION };

struct options {
    enum action action;
    const char *host;
    long port;
    long workers;
    long search_threads;
    long max_nodes;
    struct cors cors;
    bool access_log;
    microseconds request_timeout;
    microseconds idle_timeout;
    long max_connections;
    microseconds shutdown_delay;
};

extern const char options_help[];

/* `words` are the program's arguments, after its name. Strings in the result point into them and
 * into the environment. */
bool options_parse(struct options *options, char **words, struct failure *failure);

/* Writes a line for each FOURLINE_ variable that is not a setting, and so may be misspelt. */
void options_warn_of_unknown_variables(FILE *out);

#endif
