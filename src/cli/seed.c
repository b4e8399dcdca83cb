#include "cli/seed.h"

#include "cli/console.h"

const char *seed_from_flag(const struct flag *flag, char spare[RANDOM_SEED_SIZE])
{
    if (flag->given) {
        return flag->value;
    }
    if (!random_new_seed(spare)) {
        say_error("command.no_randomness", FACTS(fact_word("flag", flag->name)));
        return NULL;
    }
    say_line(stderr, "command.new_seed",
             FACTS(fact_word("flag", flag->name), fact_word("seed", spare)));
    return spare;
}
