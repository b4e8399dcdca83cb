#include "server/options.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "lib/base/text.h"
#include "lib/search/work.h"
#include "os/cpus.h"
#include "os/flags.h"

#define VARIABLE_PREFIX "FOURLINE_"
#define TIMEOUT_MIN (100 * MILLISECOND)
#define DURATION_MAX (86400 * SECOND)

const char options_help[] =
    "Usage: fourlined [OPTION...]\n"
    "Serves the four-in-a-line puzzle solver over HTTP.\n"
    "\n"
    "  --host NAME             listen on every address of NAME; * for all (localhost)\n"
    "  --port N                0 picks a free port ($PORT, else 8080)\n"
    "  --workers N             threads that serve (the CPUs that it may use)\n"
    "  --search-threads N      threads in each lane of the search pool (as --workers)\n"
    "  --max-nodes N           positions that one request may visit (20000000)\n"
    "  --cors-origin LIST      origins that may call, separated by commas (*)\n"
    "  --access-log json|off   a line a request on standard output (json)\n"
    "  --request-timeout SECS  for a whole request to arrive, or a reply to leave (10)\n"
    "  --idle-timeout SECS     between the requests of a connection (75)\n"
    "  --max-connections N     lowered to fit the file limit (10000)\n"
    "  --shutdown-delay SECS   keep serving, with /healthz at 503, before draining (0)\n"
    "  --health-check          ask the server at --host and --port, and exit 0 or 1\n"
    "  --help, --version\n"
    "\n"
    "Each setting is also a variable: --cors-origin is FOURLINE_CORS_ORIGIN. The flag wins.\n"
    "\n"
    "  curl localhost:8080/solve -d '{\"board\":[\"BWBO\",\"WBWB\",\"BWBW\",\"WBWO\"]}'\n";

enum { THREADS_MAX = 1024, CONNECTIONS_MAX = 1000000, PORT_MAX = 65535, NAME_SIZE = 128 };

enum {
    HOST,
    PORT,
    WORKERS,
    SEARCH_THREADS,
    MAX_NODES,
    CORS_ORIGIN,
    ACCESS_LOG,
    REQUEST_TIMEOUT,
    IDLE_TIMEOUT,
    MAX_CONNECTIONS,
    SHUTDOWN_DELAY,
    SETTING_COUNT,
    HEALTH_CHECK = SETTING_COUNT,
    FLAG_COUNT,
};

static const struct setting {
    const char *flag;
    const char *variable;
} settings[SETTING_COUNT] = {
    [HOST] = {"--host", "FOURLINE_HOST"},
    [PORT] = {"--port", "FOURLINE_PORT"},
    [WORKERS] = {"--workers", "FOURLINE_WORKERS"},
    [SEARCH_THREADS] = {"--search-threads", "FOURLINE_SEARCH_THREADS"},
    [MAX_NODES] = {"--max-nodes", "FOURLINE_MAX_NODES"},
    [CORS_ORIGIN] = {"--cors-origin", "FOURLINE_CORS_ORIGIN"},
    [ACCESS_LOG] = {"--access-log", "FOURLINE_ACCESS_LOG"},
    [REQUEST_TIMEOUT] = {"--request-timeout", "FOURLINE_REQUEST_TIMEOUT"},
    [IDLE_TIMEOUT] = {"--idle-timeout", "FOURLINE_IDLE_TIMEOUT"},
    [MAX_CONNECTIONS] = {"--max-connections", "FOURLINE_MAX_CONNECTIONS"},
    [SHUTDOWN_DELAY] = {"--shutdown-delay", "FOURLINE_SHUTDOWN_DELAY"},
};

/* The flag takes the variable's name too, so that a refusal blames the right one. An empty variable
 * is an unset one: that is how Compose passes on what it was not given. */
static void fall_back_on(struct flag *flag, const char *variable)
{
    const char *value = getenv(variable);
    if (!flag->given && value != NULL && value[0] != '\0') {
        *flag = (struct flag){.name = variable, .given = true, .value = value};
    }
}

static bool read_host(const struct flag *flag, const char **host, struct failure *failure)
{
    if (flag->given) {
        *host = flag->value;
    }
    return **host != '\0' || flag_refuse(flag, "a host name or an address", failure);
}

static bool read_cors(const struct flag *flag, struct cors *cors, struct failure *failure)
{
    return !flag->given || cors_parse(cors, flag->value) ||
           flag_refuse(flag,
                       "*, or up to 32 origins such as https://example.org, separated by commas",
                       failure);
}

static bool read_access_log(const struct flag *flag, bool *on, struct failure *failure)
{
    static const char *const formats[] = {"json", "off"};
    int format = 0;
    bool known = flag_choice(flag, formats, 2, &format, failure);
    *on = format == 0;
    return known;
}

static bool read_threads(const struct flag *flags, struct options *options, struct failure *failure)
{
    long cpus = cpus_usable();
    options->workers = MIN(cpus, THREADS_MAX);
    if (!flag_number(&flags[WORKERS], 1, THREADS_MAX, &options->workers, failure)) {
        return false;
    }
    options->search_threads = options->workers;
    return flag_number(&flags[SEARCH_THREADS], 1, THREADS_MAX, &options->search_threads, failure);
}

static bool read_settings(struct flag *flags, struct options *options, struct failure *failure)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        fall_back_on(&flags[i], settings[i].variable);
    }
    fall_back_on(&flags[PORT], "PORT");
    return read_host(&flags[HOST], &options->host, failure) &&
           flag_number(&flags[PORT], 0, PORT_MAX, &options->port, failure) &&
           read_threads(flags, options, failure) &&
           flag_number(&flags[MAX_NODES], 1, WORK_LIMIT_MAX, &options->max_nodes, failure) &&
           read_cors(&flags[CORS_ORIGIN], &options->cors, failure) &&
           read_access_log(&flags[ACCESS_LOG], &options->access_log, failure) &&
           flag_seconds(&flags[REQUEST_TIMEOUT], TIMEOUT_MIN, DURATION_MAX,
                        &options->request_timeout, failure) &&
           flag_seconds(&flags[IDLE_TIMEOUT], TIMEOUT_MIN, DURATION_MAX, &options->idle_timeout,
                        failure) &&
           flag_number(&flags[MAX_CONNECTIONS], 1, CONNECTIONS_MAX, &options->max_connections,
                       failure) &&
           flag_seconds(&flags[SHUTDOWN_DELAY], 0, DURATION_MAX, &options->shutdown_delay, failure);
}

bool options_parse(struct options *options, char **words, struct failure *failure)
{
    struct flag flags[FLAG_COUNT] = {[HEALTH_CHECK] = {.name = "--health-check"}};
    for (int i = 0; i < SETTING_COUNT; i++) {
        flags[i] = (struct flag){.name = settings[i].flag, .takes_value = true};
    }
    *options = (struct options){
        .host = "localhost",
        .port = 8080,
        .max_nodes = WORK_DEFAULT_LIMIT,
        .request_timeout = 10 * SECOND,
        /* Above the 60 seconds that proxies keep a connection for, so that they close it first. */
        .idle_timeout = 75 * SECOND,
        .max_connections = 10000,
    };
    bool understood = flags_read(words, flags, FLAG_COUNT, failure);
    if (failure->asked_for != ASKED_FOR_NOTHING) {
        options->action = failure->asked_for == ASKED_FOR_HELP ? ACTION_HELP : ACTION_VERSION;
        return true;
    }
    options->action = flags[HEALTH_CHECK].given ? ACTION_HEALTH_CHECK : ACTION_SERVE;
    return understood && flags_expect_end(words, "an option", failure) &&
           read_settings(flags, options, failure);
}

static bool is_setting(const char *variable)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (strcmp(variable, settings[i].variable) == 0) {
            return true;
        }
    }
    return false;
}

void options_warn_of_unknown_variables(FILE *out)
{
    for (char **entry = environ; *entry != NULL; entry++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(*entry, "="), *entry);
        if (strncmp(name, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0 && !is_setting(name)) {
            char quote[TEXT_QUOTE_SIZE];
            fprintf(out, "the variable %s is not a setting, and is ignored; see --help\n",
                    text_quote(name, quote));
        }
    }
}
