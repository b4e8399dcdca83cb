/* The seed of a command that draws boards. */
#ifndef FOURLINE_CLI_SEED_H
#define FOURLINE_CLI_SEED_H

#include "lib/generate/random.h"
#include "os/flags.h"

/* The flag's value, or else a new seed in `spare`, which the user is told. NULL, after a message,
 * on failure. */
const char *seed_from_flag(const struct flag *flag, char spare[RANDOM_SEED_SIZE]);

#endif
