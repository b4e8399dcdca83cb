#include "server/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

const char options_help[] =
    "Usage: fourlined [OPTION...]\n"
    "Serves the four-in-a-line puzzle solver over HTTP.\n"
    "\n"
    "  --host NAME             listen on every address of NAME; * for all (localhost)\n"
    "  --port N                0 picks a free port ($PORT, else 8080)\n"
    "  --workers N             threads that serve (the CPUs that it may use)\n"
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

enum { SECONDS_MAX = 86400, CONNECTIONS_MAX = 1000000, PORT_MAX = 65535 };

static bool read_whole(const char *text, long min, long max, long *result)
{
    return text_to_number(text, result) && *result >= min && *result <= max;
}

static bool read_seconds(const char *text, microseconds min, microseconds *result)
{
    char *end = NULL;
    double seconds = strtod(text, &end);
    bool decimal = end != text && *end == '\0' && text[strspn(text, "0123456789.")] == '\0';
    if (!decimal || seconds > SECONDS_MAX) {
        return false;
    }
    *result = (microseconds)(seconds * (double)SECOND);
    return *result >= min;
}

static bool set_host(struct options *options, const char *text)
{
    options->host = text;
    return text[0] != '\0';
}

static bool set_port(struct options *options, const char *text)
{
    return read_whole(text, 0, PORT_MAX, &options->port);
}

static bool set_workers(struct options *options, const char *text)
{
    return read_whole(text, 1, WORKERS_MAX, &options->workers);
}

static bool set_cors_origin(struct options *options, const char *text)
{
    return cors_parse(&options->cors, text);
}

static bool set_access_log(struct options *options, const char *text)
{
    static const char *const formats[] = {"off", "json"};
    int format = text_to_choice(text, formats, 2);
    options->access_log = format > 0;
    return format >= 0;
}

static bool set_request_timeout(struct options *options, const char *text)
{
    return read_seconds(text, SECOND / 10, &options->request_timeout);
}

static bool set_idle_timeout(struct options *options, const char *text)
{
    return read_seconds(text, SECOND / 10, &options->idle_timeout);
}

static bool set_max_connections(struct options *options, const char *text)
{
    return read_whole(text, 1, CONNECTIONS_MAX, &options->max_connections);
}

static bool set_shutdown_delay(struct options *options, const char *text)
{
    return read_seconds(text, 0, &options->shutdown_delay);
}

static const struct setting {
    const char *flag;
    const char *variables[2]; /* the first that is set wins */
    const char *fallback;
    bool (*set)(struct options *options, const char *text);
    const char *expected;
} settings[] = {
    {"host", {"FOURLINE_HOST"}, "localhost", set_host, "a host name or an address"},
    {"port", {"FOURLINE_PORT", "PORT"}, "8080", set_port, "a whole number from 0 to 65535"},
    {"workers", {"FOURLINE_WORKERS"}, NULL, set_workers, "a whole number from 1 to 1024"},
    {"cors-origin",
     {"FOURLINE_CORS_ORIGIN"},
     "*",
     set_cors_origin,
     "*, or up to 32 origins such as https://example.org, separated by commas"},
    {"access-log", {"FOURLINE_ACCESS_LOG"}, "json", set_access_log, "json or off"},
    {"request-timeout",
     {"FOURLINE_REQUEST_TIMEOUT"},
     "10",
     set_request_timeout,
     "seconds, from 0.1 to 86400"},
    /* Above the 60 seconds that proxies keep a connection for, so that they close it first. */
    {"idle-timeout",
     {"FOURLINE_IDLE_TIMEOUT"},
     "75",
     set_idle_timeout,
     "seconds, from 0.1 to 86400"},
    {"max-connections",
     {"FOURLINE_MAX_CONNECTIONS"},
     "10000",
     set_max_connections,
     "a whole number from 1 to 1000000"},
    {"shutdown-delay",
     {"FOURLINE_SHUTDOWN_DELAY"},
     "0",
     set_shutdown_delay,
     "seconds, from 0 to 86400"},
};

enum {
    SETTING_COUNT = sizeof settings / sizeof settings[0],
    FIRST_SETTING = 256, /* getopt's code for settings[0], clear of every letter */
    HEALTH_CHECK = FIRST_SETTING + SETTING_COUNT,
};

static bool read_flags(int argc, char **argv, enum action *action,
                       const char *values[SETTING_COUNT], struct failure *failure)
{
    struct option flags[SETTING_COUNT + 4] = {
        [SETTING_COUNT] = {"health-check", no_argument, NULL, HEALTH_CHECK},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
    };
    for (int i = 0; i < SETTING_COUNT; i++) {
        flags[i] = (struct option){settings[i].flag, required_argument, NULL, FIRST_SETTING + i};
    }
    char quote[TEXT_QUOTE_SIZE];
    optind = 0;
    for (int at = 1; at < argc; at = optind) {
        int code = getopt_long(argc, argv, "+:hV", flags, NULL);
        if (code == 'h' || code == 'V') {
            *action = code == 'h' ? ACTION_HELP : ACTION_VERSION;
            return true;
        }
        if (code == HEALTH_CHECK) {
            *action = ACTION_HEALTH_CHECK;
        } else if (code >= FIRST_SETTING) {
            values[code - FIRST_SETTING] = optarg;
        } else if (code == ':') {
            return failure_set(failure, "%s needs a value; see --help",
                               text_quote(argv[at], quote));
        } else {
            return failure_set(failure, "%s is not an option; see --help",
                               text_quote(argv[at], quote));
        }
    }
    return true;
}

static bool apply(const struct setting *setting, const char *flag_value, struct options *options,
                  struct failure *failure)
{
    const char *value = flag_value;
    const char *source = setting->flag;
    /* An empty variable is an unset one: that is how Compose passes on what it was not given. */
    for (int i = 0; value == NULL && i < 2 && setting->variables[i] != NULL; i++) {
        source = setting->variables[i];
        value = getenv(source);
        if (value != NULL && value[0] == '\0') {
            value = NULL;
        }
    }
    if (value == NULL) {
        value = setting->fallback;
    }
    char quote[TEXT_QUOTE_SIZE];
    return value == NULL || setting->set(options, value) ||
           failure_set(failure, "%s%s is %s; expected %s", flag_value != NULL ? "--" : "", source,
                       text_quote(value, quote), setting->expected);
}

bool options_parse(struct options *options, int argc, char **argv, struct failure *failure)
{
    const char *values[SETTING_COUNT] = {0};
    *options = (struct options){.action = ACTION_SERVE};
    if (!read_flags(argc, argv, &options->action, values, failure)) {
        return false;
    }
    if (options->action == ACTION_HELP || options->action == ACTION_VERSION) {
        return true;
    }
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (!apply(&settings[i], values[i], options, failure)) {
            return false;
        }
    }
    return true;
}
