/* The library's only call to the operating system. */
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "lib/generate/random.h"

bool random_new_seed(char seed[RANDOM_SEED_SIZE])
{
    uint64_t entropy = 0;
    if (getentropy(&entropy, sizeof entropy) != 0) {
        return false;
    }
    snprintf(seed, RANDOM_SEED_SIZE, "%016" PRIx64, entropy);
    return true;
}
