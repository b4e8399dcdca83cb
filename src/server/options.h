/* The server's settings. One table in options.c gives each its flag, its variable, its default and
 * its help. */
#ifndef FOURLINE_SERVER_OPTIONS_H
#define FOURLINE_SERVER_OPTIONS_H

#include <stdio.h>

#include "os/clock.h"
#include "server/http/origins.h"
#include "server/net/client.h"

enum logged { LOG_ALL, LOG_ERRORS, LOG_NONE };
enum { SETTING_COUNT = 15, NO_PORT = -1 };

struct options {
    bool health_check;
    const char *host;
    long port;
    long admin_port;
    bool api_only;
    struct origins callers;
    struct origins framers;
    struct proxies proxies;
    enum logged logged;
    long workers;
    long search_threads;
    long max_connections;
    long max_nodes;
    microseconds request_timeout;
    microseconds idle_timeout;
    microseconds shutdown_delay;

    long body_budget;                 /* bytes, for all requests and replies */
    const char *given[SETTING_COUNT]; /* NULL where the default holds */
};

/* `words` are the program's arguments, after its name. Strings in the result point into them and
 * into the environment. It fails at --help and --version too, and the failure says so. */
bool options_parse(struct options *options, char **words, struct failure *failure);

/* Lowers the defaults until the most memory that the server can need is within `limit` bytes, or
 * until they can go no lower. Returns that need. */
int64_t options_fit_memory(struct options *options, int64_t limit);

void options_print_help(FILE *out);

/* Writes the settings in force as NAME=VALUE, to the end of a line. Then it warns of each FOURLINE_
 * variable that is not a setting, and so may be a typo. */
void options_print(const struct options *options, FILE *out);

#endif
