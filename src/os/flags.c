#include "os/flags.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/text.h"

/* getopt_long() returns a letter for --help and --version, and FIRST_FLAG + i for flag i. */
enum { FIRST_FLAG = 256 };

/* getopt_long() does not say whether a word begins no flag or several, so this counts them. */
static bool refuse_word(const char *word, const struct flag *flags, int count,
                        struct failure *failure)
{
    const char *all[FLAGS_MAX];
    const char *begun[FLAGS_MAX];
    int begun_count = 0;
    size_t length = strcspn(word, "=");
    for (int i = 0; i < count; i++) {
        all[i] = flags[i].name;
        if (length > strlen("--") && strncmp(word, all[i], length) == 0) {
            begun[begun_count++] = all[i];
        }
    }
    struct fact found = fact_quote("found", word);
    return begun_count > 1 ? failure_say(failure, "flag.ambiguous",
                                         FACTS(found, fact_list("expected", begun, begun_count)))
                           : failure_say(failure, "flag.unknown",
                                         FACTS(found, fact_list("expected", all, count)));
}

/* Reads the flag at the start of `words`, and sets `used` to how many of them it takes up. */
static bool read_flag(char **words, struct flag *flags, int count, int *used,
                      enum asked_for *asked_for, struct failure *failure)
{
    struct option options[FLAGS_MAX + 3] = {{"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'V'}};
    for (int i = 0; i < count; i++) {
        options[i + 2] = (struct option){flags[i].name + strlen("--"), flags[i].takes_value, NULL,
                                         FIRST_FLAG + i};
    }
    /* A value is never --, so that `--compile -- ./a.out` is told what it lacks. */
    bool has_next = words[1] != NULL && strcmp(words[1], "--") != 0;
    char *argv[] = {"", words[0], has_next ? words[1] : NULL, NULL};
    optind = optopt = 0;
    int result = getopt_long(2 + has_next, argv, "+:hV", options, NULL);
    *used = result >= FIRST_FLAG ? optind - 1 : 1;
    if (result >= FIRST_FLAG) {
        flags[result - FIRST_FLAG].given = true;
        flags[result - FIRST_FLAG].value = optarg;
        return true;
    }
    if (optind > 1 && (result == 'h' || result == 'V')) {
        bool wants_help = result == 'h' || *asked_for == ASKED_FOR_HELP;
        *asked_for = wants_help ? ASKED_FOR_HELP : ASKED_FOR_VERSION;
        return true;
    }
    if (optopt < FIRST_FLAG) {
        return refuse_word(words[0], flags, count, failure);
    }
    const struct flag *flag = &flags[optopt - FIRST_FLAG];
    return failure_say(failure, flag->takes_value ? "flag.missing_value" : "flag.unwanted_value",
                       FACTS(fact_word("flag", flag->name)));
}

bool flags_read(char **words, struct flag *flags, int count, struct failure *failure)
{
    assert(count <= FLAGS_MAX);
    char **kept = words;
    bool flags_ended = false;
    bool understood = true;
    enum asked_for asked_for = ASKED_FOR_NOTHING;
    for (int used = 0; *words != NULL; words += used) {
        used = 1;
        if (flags_ended || words[0][0] != '-' || words[0][1] == '\0') {
            *kept++ = *words;
        } else if (strcmp(*words, "--") == 0) {
            flags_ended = true;
        } else {
            /* It reads on after a bad word, because someone who asks for help should get it. */
            struct failure later;
            understood &=
                read_flag(words, flags, count, &used, &asked_for, understood ? failure : &later);
        }
    }
    *kept = NULL;
    failure->asked_for = asked_for;
    return understood && asked_for == ASKED_FOR_NOTHING;
}

bool flags_expect_end(char **words, const char *expected, struct failure *failure)
{
    return words[0] == NULL ||
           failure_say(failure, "flag.extra_word",
                       FACTS(fact_quote("found", words[0]), fact_phrase("expected", expected)));
}

static bool refuse(const struct flag *flag, const char *key, struct fact one, struct fact other,
                   struct failure *failure)
{
    return failure_say(
        failure, key,
        FACTS(fact_word("flag", flag->name), fact_quote("found", flag->value), one, other));
}

bool flag_refuse(const struct flag *flag, const char *expected, struct failure *failure)
{
    return refuse(flag, "flag.bad_value", fact_phrase("expected", expected), NO_FACT, failure);
}

bool flag_number(const struct flag *flag, long min, long max, long *number, struct failure *failure)
{
    if (!flag->given || (text_to_number(flag->value, number) && *number >= min && *number <= max)) {
        return true;
    }
    return refuse(flag, "flag.bad_number", fact_number("min", min), fact_number("max", max),
                  failure);
}

bool flag_seconds(const struct flag *flag, microseconds min, microseconds max,
                  microseconds *duration, struct failure *failure)
{
    if (!flag->given) {
        return true;
    }
    char *end = NULL;
    double seconds = strtod(flag->value, &end);
    double least = (double)min / SECOND;
    double most = (double)max / SECOND;
    if (end != flag->value && *end == '\0' && seconds >= least && seconds <= most) {
        *duration = (microseconds)(seconds * SECOND + 0.5);
        return true;
    }
    char limits[2][sizeof "-1.23456e+123"];
    snprintf(limits[0], sizeof limits[0], "%g", least);
    snprintf(limits[1], sizeof limits[1], "%g", most);
    return refuse(flag, "flag.bad_seconds", fact_literal("min", limits[0]),
                  fact_literal("max", limits[1]), failure);
}

bool flag_choice(const struct flag *flag, const char *const *choices, int count, int *choice,
                 struct failure *failure)
{
    if (!flag->given) {
        return true;
    }
    *choice = text_to_choice(flag->value, choices, count);
    return *choice >= 0 ||
           refuse(flag, "flag.bad_choice", fact_list("expected", choices, count), NO_FACT, failure);
}
