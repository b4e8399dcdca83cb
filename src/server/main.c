#include <errno.h>
#include <stdio.h>

#include "config.h"
#include "server/net/health_check.h"
#include "server/server.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_BAD_USAGE };

static bool print(const char *text, struct failure *failure)
{
    return (fputs(text, stdout) != EOF && fflush(stdout) == 0) ||
           failure_set_system(failure, "write to standard output", errno);
}

static bool act(const struct options *options, struct failure *failure)
{
    switch (options->action) {
    case ACTION_HELP:
        return print(options_help, failure);
    case ACTION_VERSION:
        return print("fourlined " PACKAGE_VERSION "\n", failure);
    case ACTION_HEALTH_CHECK:
        return health_check(options->host, options->port, failure);
    default:
        return server_run(options, failure);
    }
}

int main(int argc, char **argv)
{
    struct options options;
    struct failure failure;
    bool understood = options_parse(&options, argc > 0 ? argv + 1 : argv, &failure);
    if (understood && act(&options, &failure)) {
        return EXIT_DONE;
    }
    fprintf(stderr, "fourlined: %s\n", failure.message);
    return understood ? EXIT_FAILED : EXIT_BAD_USAGE;
}
