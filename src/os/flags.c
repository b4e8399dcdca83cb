#include "os/flags.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/text.h"

/* The better a word fits a flag, the higher. */
enum fit { FIT_NONE, FIT_BEGINS_LOW_PRIORITY, FIT_BEGINS, FIT_EXACT };

static enum fit fit_of(const char *word, const struct flag *flag)
{
    if (word[1] != '-') {
        return word[1] == flag->letter ? FIT_EXACT : FIT_NONE;
    }
    size_t length = strcspn(word, "=");
    if (length == strlen("--") || strncmp(word, flag->name, length) != 0) {
        return FIT_NONE;
    }
    if (flag->name[length] == '\0') {
        return FIT_EXACT;
    }
    return flag->low_priority ? FIT_BEGINS_LOW_PRIORITY : FIT_BEGINS;
}

static struct flag *find_flag(const char *word, struct flag *flags, int count,
                              struct failure *failure)
{
    int best = 0;
    int rivals = 0;
    enum fit best_fit = FIT_NONE;
    for (int i = 0; i < count; i++) {
        enum fit fit = fit_of(word, &flags[i]);
        rivals += fit == best_fit;
        if (fit > best_fit) {
            best = i;
            best_fit = fit;
            rivals = 0;
        }
    }
    if (best_fit != FIT_NONE && rivals == 0) {
        return &flags[best];
    }
    const char *names[FLAGS_MAX];
    int listed = 0;
    for (; listed < count && listed < FLAGS_MAX; listed++) {
        names[listed] = flags[listed].name;
    }
    failure_say(failure, best_fit == FIT_NONE ? "flag.unknown" : "flag.ambiguous",
                FACTS(fact_quote("found", word), fact_list("expected", names, listed)));
    return NULL;
}

/* Returns how many words the flag takes up, or 0 if they are wrong. */
static int read_flag(char **words, struct flag *flags, int count, struct failure *failure)
{
    struct flag *flag = find_flag(words[0], flags, count, failure);
    if (flag == NULL) {
        return 0;
    }
    const char *equals = strchr(words[0], '=');
    bool takes_next = flag->takes_value && equals == NULL;
    if (equals != NULL && !flag->takes_value) {
        failure_say(failure, "flag.unwanted_value", FACTS(fact_word("flag", flag->name)));
        return 0;
    }
    if (takes_next && (words[1] == NULL || strcmp(words[1], "--") == 0)) {
        failure_say(failure, "flag.missing_value", FACTS(fact_word("flag", flag->name)));
        return 0;
    }
    flag->given = true;
    if (flag->takes_value) {
        flag->value = takes_next ? words[1] : equals + 1;
    }
    return takes_next ? 2 : 1;
}

/* --help and --version are known everywhere, but leave every beginning to a program's own flags. */
static enum asked_for asked_for_by(const char *word, const struct flag *flags, int count)
{
    static const struct flag help = {"--help", .letter = 'h'};
    static const struct flag version = {"--version", .letter = 'V'};
    for (int i = 0; i < count; i++) {
        if (fit_of(word, &flags[i]) != FIT_NONE) {
            return ASKED_FOR_NOTHING;
        }
    }
    if (strchr(word, '=') != NULL || (word[1] != '-' && word[2] != '\0')) {
        return ASKED_FOR_NOTHING;
    }
    if (fit_of(word, &help) != FIT_NONE) {
        return ASKED_FOR_HELP;
    }
    return fit_of(word, &version) != FIT_NONE ? ASKED_FOR_VERSION : ASKED_FOR_NOTHING;
}

bool flags_read(char **words, struct flag *flags, int count, struct failure *failure)
{
    char **kept = words;
    bool flags_ended = false;
    bool understood = true;
    enum asked_for asked_for = ASKED_FOR_NOTHING;
    while (*words != NULL) {
        const char *word = *words;
        if (flags_ended || word[0] != '-' || word[1] == '\0') {
            *kept++ = *words++;
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
            words++;
        } else {
            /* It reads on past a bad word, because someone who asks for help should get it. */
            struct failure later;
            enum asked_for asked = asked_for_by(word, flags, count);
            int used = read_flag(words, flags, count, understood ? failure : &later);
            asked_for = asked > asked_for ? asked : asked_for;
            understood &= used > 0;
            words += used > 0 ? used : 1;
        }
    }
    *kept = NULL;
    failure->asked_for = asked_for;
    return understood;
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
