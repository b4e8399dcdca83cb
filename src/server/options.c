#include "server/options.h"

#include <ctype.h>
#include <fnmatch.h>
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
#define RANGES_EXPECTED "up to 64 addresses or ranges such as 10.0.0.0/8, separated by commas"
#define ORIGINS_EXPECTED                                                                           \
    "up to 32 origins such as https://example.org or https://*.example.org, separated by commas"
#define AT(member) offsetof(struct options, member)

enum { THREADS_MAX = 1024, PORT_MAX = 65535, NAME_SIZE = 128, KIB = 1024, MIB = 1024 * KIB };

enum kind { HOST, NUMBER, SECONDS, SWITCH, LOGGED, CALLERS, FRAMERS, PROXIES };

static const struct setting {
    const char *flag;
    const char *argument;
    const char *fallback; /* the default, as a user would write it */
    enum kind kind;
    size_t offset;
    int64_t min, max;
    const char *help;
} settings[SETTING_COUNT] = {
    {"--host", "NAME", "localhost", HOST, AT(host),
     .help = "Listen on every address of NAME, or on all for *."},
    {"--port", "N", "8080", NUMBER, AT(port), 0, PORT_MAX,
     "Listen on this port; 0 picks a free one. $PORT is read too."},
    {"--admin-port", "N", NULL, NUMBER, AT(admin_port), 0, PORT_MAX,
     "Serve /metrics on this port only, and /healthz on both."},
    {"--api-only", "", "false", SWITCH, AT(api_only),
     .help = "Serve no page and no /docs. The variable is true or false."},
    {"--cors-origin", "LIST", "*", CALLERS, AT(callers),
     .help = "Origins whose pages may call the API, separated by commas,\n"
             "or patterns: https://*.example.com, http://localhost:*.\n"
             "Only an exact origin may send credentials."},
    {"--frame-ancestors", "LIST", "none", FRAMERS, AT(framers),
     .help = "Origins or patterns that may show the page in a frame."},
    {"--trusted-proxy", "LIST", "none", PROXIES, AT(proxies),
     .help = "Addresses or ranges, such as 10.0.0.0/8, of the proxies\n"
             "whose X-Forwarded-For header names the client."},
    {"--access-log", "WHICH", "json", LOGGED, AT(logged),
     .help = "Log requests to standard output: json for all, errors for\n"
             "statuses from 400 up, or off."},
    {"--workers", "N", NULL, NUMBER, AT(workers), 1, THREADS_MAX,
     "Threads that serve connections. By default, one for each\n"
     "CPU that it may use, or fewer to fit a memory limit."},
    {"--search-threads", "N", NULL, NUMBER, AT(search_threads), 1, THREADS_MAX,
     "Threads in each of the three search lanes. By default, as\n"
     "many as --workers, or fewer to fit a memory limit."},
    {"--max-connections", "N", "10000", NUMBER, AT(max_connections), 1, 1000000,
     "Open connections. It is lowered to fit the limit on open\n"
     "files, and its default to fit a memory limit too."},
    {"--max-nodes", "N", "20000000", NUMBER, AT(max_nodes), 1, WORK_LIMIT_MAX,
     "Positions that one request may visit, up to 2000000000."},
    {"--request-timeout", "SECS", "10", SECONDS, AT(request_timeout), TIMEOUT_MIN, DURATION_MAX,
     "Time for a whole request to arrive, or a reply to leave."},
    {"--idle-timeout", "SECS", "75", SECONDS, AT(idle_timeout), TIMEOUT_MIN, DURATION_MAX,
     "Time between the requests of a connection. Keep it above\n"
     "your proxy's, which is often 60."},
    {"--shutdown-delay", "SECS", "0", SECONDS, AT(shutdown_delay), 0, DURATION_MAX,
     "Time to keep serving after SIGTERM, with /healthz at 503."},
};

static const char *variable_of(const struct setting *setting, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, VARIABLE_PREFIX "%s", setting->flag + strlen("--"));
    for (char *letter = name; *letter != '\0'; letter++) {
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    }
    return name;
}

/* For each Service, such as fourline or fourline-admin, Kubernetes sets variables of these forms.
 * `entry` is NAME=VALUE. */
static bool is_from_kubernetes(const char *entry)
{
    static const char *const forms[] = {"*_PORT=tcp://*",   "*_PORT=udp://*",  "*_PORT=sctp://*",
                                        "*_SERVICE_HOST=*", "*_SERVICE_PORT*", "*_PORT_[0-9]*_*P*"};
    bool found = false;
    for (size_t i = 0; i < sizeof forms / sizeof forms[0]; i++) {
        found |= fnmatch(forms[i], entry, 0) == 0;
    }
    return found;
}

/* The flag takes the variable's name too, so that a refusal blames the right one. An empty variable
 * is an unset one: that is how Compose passes on what it was not given. */
static void fall_back_on(struct flag *flag, const char *variable)
{
    const char *value = getenv(variable);
    if (!flag->given && value != NULL && value[0] != '\0') {
        char entry[NAME_SIZE];
        snprintf(entry, sizeof entry, "%s=%s", variable, value);
        *flag = (struct flag){variable, .given = !is_from_kubernetes(entry), .value = value};
    }
}

static bool add_to_list(enum kind kind, void *list, const char *item, size_t length)
{
    if (kind == PROXIES) {
        return proxies_add(list, item, length);
    }
    return kind == CALLERS ? origins_add_caller(list, item, length)
                           : origins_add_framer(list, item, length);
}

static bool read_list(const char *text, enum kind kind, void *list)
{
    static const char separators[] = ", ";
    if (kind != CALLERS && (strcmp(text, "none") == 0 || strcmp(text, "'none'") == 0)) {
        return true;
    }
    text += strspn(text, separators);
    do {
        size_t length = strcspn(text, separators);
        if (!add_to_list(kind, list, text, length)) {
            return false;
        }
        text += length + strspn(text + length, separators);
    } while (*text != '\0');
    return true;
}

static bool read_value(const struct setting *setting, const struct flag *flag, void *value,
                       struct failure *failure)
{
    static const char *const logs[] = {"json", "errors", "off"};
    static const char *const switches[] = {"false", "true", "0", "1"};
    int choice = 0;
    bool valid = false;
    switch (setting->kind) {
    case HOST:
        *(const char **)value = flag->value;
        return flag->value[0] != '\0' || flag_refuse(flag, "a host name or an address", failure);
    case NUMBER:
        return flag_number(flag, (long)setting->min, (long)setting->max, value, failure);
    case SECONDS:
        return flag_seconds(flag, setting->min, setting->max, value, failure);
    case SWITCH:
        valid = flag_choice(flag, switches, 4, &choice, failure);
        *(bool *)value = choice % 2 == 1;
        return valid;
    case LOGGED:
        valid = flag_choice(flag, logs, 3, &choice, failure);
        *(enum logged *)value = (enum logged)choice;
        return valid;
    case PROXIES:
        return read_list(flag->value, PROXIES, value) ||
               flag_refuse(flag, RANGES_EXPECTED, failure);
    default:
        return read_list(flag->value, setting->kind, value) ||
               flag_refuse(flag, ORIGINS_EXPECTED, failure);
    }
}

static bool read_setting(int row, struct flag flag, struct options *options,
                         struct failure *failure)
{
    const struct setting *setting = &settings[row];
    char variable[NAME_SIZE];
    flag.value = setting->kind == SWITCH ? "true" : flag.value;
    fall_back_on(&flag, variable_of(setting, variable));
    if (setting->offset == AT(port)) {
        fall_back_on(&flag, "PORT");
    }
    options->given[row] = flag.given ? flag.value : NULL;
    if (!flag.given) {
        flag = (struct flag){setting->flag, .given = true, .value = setting->fallback};
    }
    return flag.value == NULL ||
           read_value(setting, &flag, (char *)options + setting->offset, failure);
}

bool options_parse(struct options *options, char **words, struct failure *failure)
{
    struct flag flags[SETTING_COUNT + 1] = {[SETTING_COUNT] = {.name = "--health-check"}};
    for (int i = 0; i < SETTING_COUNT; i++) {
        flags[i] = (struct flag){settings[i].flag, .takes_value = settings[i].kind != SWITCH};
    }
    long cpus = cpus_usable();
    *options = (struct options){
        .admin_port = NO_PORT, .workers = MIN(cpus, THREADS_MAX), .body_budget = 64L * MIB};
    bool understood = flags_read(words, flags, SETTING_COUNT + 1, failure) &&
                      flags_expect_end(words, "an option", failure);
    options->health_check = flags[SETTING_COUNT].given;
    for (int i = 0; understood && i < SETTING_COUNT; i++) {
        understood = read_setting(i, flags[i], options, failure);
    }
    if (options->search_threads == 0) {
        options->search_threads = options->workers;
    }
    return understood;
}

static bool is_given(const struct options *options, size_t offset)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (settings[i].offset == offset) {
            return options->given[i] != NULL;
        }
    }
    return false;
}

/* This is the sum in docs/deploy.md. Each round lowers the part that takes the most. */
int64_t options_fit_memory(struct options *options, int64_t limit)
{
    /* The program and its tables, and the connections past the limit that wait for their 503. */
    enum { FIXED = 17 * MIB };
    static const struct {
        size_t offset;
        long least;
        int bytes_each;
    } parts[] = {
        {AT(search_threads), 1, 73 * MIB}, /* a thread in each lane: 56 long, 12 short, 5 check */
        {AT(workers), 1, 5 * MIB},
        {AT(max_connections), 200, 35 * KIB},
        {AT(body_budget), 24L * MIB, 1},
    };
    for (;;) {
        int64_t need = FIXED;
        int64_t most = 0;
        long *lowered = NULL;
        long lower = 0;
        for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
            long *count = (long *)((char *)options + parts[i].offset);
            int64_t bytes = (int64_t)*count * parts[i].bytes_each;
            need += bytes;
            if (bytes > most && *count > parts[i].least && !is_given(options, parts[i].offset)) {
                most = bytes;
                lowered = count;
                lower = MAX(parts[i].least, *count - MAX(1, *count / 16));
            }
        }
        if (need <= limit || lowered == NULL) {
            return need;
        }
        *lowered = lower;
    }
}

void options_print_help(FILE *out)
{
    enum { COLUMN = 26 };
    fputs("Usage: fourlined [OPTION...]\n"
          "Serves the four-in-a-line puzzle solver over HTTP.\n"
          "Each setting is a flag and a variable. The flag wins, and an empty variable is unset.\n"
          "\nOptions:\n",
          out);
    for (const struct setting *setting = settings; setting < settings + SETTING_COUNT; setting++) {
        int used = fprintf(out, "  %s %s", setting->flag, setting->argument);
        for (const char *line = setting->help; *line != '\0'; used = 0) {
            int length = (int)strcspn(line, "\n");
            fprintf(out, "%*s%.*s\n", COLUMN - used, "", length, line);
            line += length + (line[length] == '\n');
        }
        char variable[NAME_SIZE];
        fprintf(out, "%*s(%s%s%s)\n", COLUMN, "", variable_of(setting, variable),
                setting->fallback != NULL ? "; default " : "",
                setting->fallback != NULL ? setting->fallback : "");
    }
    fputs("  --health-check          Ask the server at --host and --port, and exit 0 or 1.\n"
          "  -h, --help              Print this help.\n"
          "  -V, --version           Print the version.\n"
          "\nExamples:\n"
          "  curl localhost:8080/solve -d '{\"board\":[\"BWBO\",\"WBWB\",\"BWBW\",\"WBWO\"]}'\n",
          out);
}

static bool is_known(const char *variable)
{
    char name[NAME_SIZE];
    bool known = strncmp(variable, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) != 0;
    for (int i = 0; i < SETTING_COUNT; i++) {
        known = known || strcmp(variable, variable_of(&settings[i], name)) == 0;
    }
    return known;
}

void options_print(const struct options *options, FILE *out)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        const struct setting *setting = &settings[i];
        const long *number = (const long *)((const char *)options + setting->offset);
        if (setting->kind != NUMBER) {
            fprintf(out, " %s=%s", setting->flag + strlen("--"),
                    options->given[i] != NULL ? options->given[i] : setting->fallback);
        } else if (*number != NO_PORT) {
            fprintf(out, " %s=%ld", setting->flag + strlen("--"), *number);
        }
    }
    fputc('\n', out);
    for (char **entry = environ; *entry != NULL; entry++) {
        char name[NAME_SIZE];
        char quote[TEXT_QUOTE_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(*entry, "="), *entry);
        if (!is_known(name) && !is_from_kubernetes(*entry)) {
            fprintf(out, "the variable %s is not a setting, and is ignored; see --help\n",
                    text_quote(name, quote));
        }
    }
}
