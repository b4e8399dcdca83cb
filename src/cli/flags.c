#include "cli/flags.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/console.h"

enum { LIST_SIZE = 160, MILLISECONDS_MAX = 3600 * 1000 };

/* Unlike getopt_long() this takes no abbreviations, which any new flag could break. */
static struct flag *find_flag(const char *word, struct flag *flags, int count)
{
    size_t length = strcspn(word, "=");
    char known[LIST_SIZE] = "none";
    for (int i = 0; i < count; i++) {
        if (strlen(flags[i].name) == length && strncmp(word, flags[i].name, length) == 0) {
            return &flags[i];
        }
        text_list_add(known, sizeof known, flags[i].name, i, count);
    }
    char quote[TEXT_QUOTE_SIZE];
    console_fail("%s is not an option of this command; expected %s (see fourline --help)",
                 text_quote(word, quote), known);
    return NULL;
}

/* Returns how many words the flag takes up, or 0 if they are wrong. */
static int read_flag(char **words, struct flag *flags, int count)
{
    struct flag *flag = find_flag(words[0], flags, count);
    if (flag == NULL) {
        return 0;
    }
    const char *equals = strchr(words[0], '=');
    flag->given = true;
    if (equals != NULL && !flag->takes_value) {
        console_fail("%s was given a value; expected none", flag->name);
        return 0;
    }
    if (equals != NULL || !flag->takes_value) {
        flag->value = equals != NULL ? equals + 1 : NULL;
        return 1;
    }
    if (words[1] == NULL || strcmp(words[1], "--") == 0) {
        console_fail("%s needs a value (see fourline --help)", flag->name);
        return 0;
    }
    flag->value = words[1];
    return 2;
}

bool flags_read(char **words, struct flag *flags, int count)
{
    char **kept = words;
    bool flags_ended = false;
    while (*words != NULL) {
        const char *word = *words;
        if (flags_ended || word[0] != '-' || word[1] == '\0') {
            *kept++ = *words++;
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
            words++;
        } else {
            int used = read_flag(words, flags, count);
            if (used == 0) {
                return false;
            }
            words += used;
        }
    }
    *kept = NULL;
    return true;
}

bool flags_expect_end(char **words, const char *expected)
{
    char quote[TEXT_QUOTE_SIZE];
    return words[0] == NULL || console_fail("found %s; expected %s (see fourline --help)",
                                            text_quote(words[0], quote), expected);
}

static bool refuse(const struct flag *flag, const char *expected)
{
    char quote[TEXT_QUOTE_SIZE];
    return console_fail("%s is %s; expected %s", flag->name, text_quote(flag->value, quote),
                        expected);
}

bool flag_number(const struct flag *flag, long min, long max, long *number)
{
    if (!flag->given || (text_to_number(flag->value, number) && *number >= min && *number <= max)) {
        return true;
    }
    char expected[LIST_SIZE];
    snprintf(expected, sizeof expected, "a whole number from %ld to %ld", min, max);
    return refuse(flag, expected);
}

bool flag_milliseconds(const struct flag *flag, long *milliseconds)
{
    if (!flag->given) {
        return true;
    }
    char *end = NULL;
    double amount = strtod(flag->value, &end) * 1000;
    bool in_range = amount >= 10 && amount <= MILLISECONDS_MAX;
    if (*end != '\0' || !in_range) {
        return refuse(flag, "seconds, from 0.01 to 3600");
    }
    *milliseconds = (long)(amount + 0.5);
    return true;
}

bool flag_choice(const struct flag *flag, const char *const *choices, int count, int *choice)
{
    if (!flag->given) {
        return true;
    }
    char expected[LIST_SIZE] = "";
    for (int i = 0; i < count; i++) {
        text_list_add(expected, sizeof expected, choices[i], i, count);
    }
    *choice = text_to_choice(flag->value, choices, count);
    return *choice >= 0 || refuse(flag, expected);
}

const char *flag_seed(const struct flag *flag, char spare[RANDOM_SEED_SIZE])
{
    if (flag->given) {
        return flag->value;
    }
    if (!random_new_seed(spare)) {
        console_fail("the system has no randomness to give; use %s", flag->name);
        return NULL;
    }
    fprintf(stderr, "To get the same boards again, add %s %s\n", flag->name, spare);
    return spare;
}
