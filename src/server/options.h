/* The server's settings, from its flags and its environment. */
#ifndef FOURLINE_SERVER_OPTIONS_H
#define FOURLINE_SERVER_OPTIONS_H

#include "base/clock.h"
#include "base/failure.h"
#include "server/cors.h"

enum action { ACTION_SERVE, ACTION_HEALTH_CHECK, ACTION_HELP, ACTION_VERSION };

enum { WORKERS_MAX = 1024 };

struct options {
    enum action action;
    const char *host;
    long port;
    long workers; /* 0 for as many as there are CPUs to use */
    struct cors cors;
    bool access_log;
    microseconds request_timeout;
    microseconds idle_timeout;
    long max_connections;
    microseconds shutdown_delay;
};

extern const char options_help[];

/* Strings in the result point into `argv` and the environment. */
bool options_parse(struct options *options, int argc, char **argv, struct failure *failure);

#endif
