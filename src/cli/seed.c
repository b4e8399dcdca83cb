#include "cli/seed.h"

#include "cli/console.h"

const char *seed_from_flag(const struct flag *flag, char spare[RANDOM_SEED_SIZE])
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
