/* What the commands read: the library's options as flags, a seed, and boards. */
#ifndef FOURLINE_CLI_INPUT_H
#define FOURLINE_CLI_INPUT_H

#include "lib/generate/random.h"
#include "lib/input/input.h"
#include "lib/input/options.h"
#include "os/flags.h"

/* Takes the flags of this user's options out of the words, and `own` too unless that is NULL. */
bool read_option_flags(char **words, enum option_user user, struct flag *own,
                       struct option_values *values, struct failure *failure);

/* The value of --seed or, if that is NULL, a new seed in `spare`, which the user is told. Returns
 * NULL if it fails, and says why. */
const char *read_seed(const char *given, char spare[RANDOM_SEED_SIZE]);

/* Returns false to end the reading. */
typedef bool board_taker(void *context, const struct item *item);

/* Passes on each board, as it arrives, of the file that the argument names or of the argument
 * itself. When it returns false, the user has been told why. */
bool read_boards(const char *argument, struct reading reading, board_taker *take, void *context);

#endif
