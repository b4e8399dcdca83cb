/* The library's only call to the operating system. */
#ifdef _WIN32
#define _CRT_RAND_S
#include <stdlib.h>
#elif defined(__APPLE__)
#include <sys/random.h>
#else
#include <unistd.h>
#endif

#include <inttypes.h>
#include <stdio.h>

#include "lib/generate/random.h"

static bool draw_entropy(uint32_t halves[2])
{
#ifdef _WIN32
    return rand_s(&halves[0]) == 0 && rand_s(&halves[1]) == 0;
#else
    return getentropy(halves, 2 * sizeof *halves) == 0;
#endif
}

bool random_new_seed(char seed[RANDOM_SEED_SIZE])
{
    uint32_t halves[2];
    if (!draw_entropy(halves)) {
        return false;
    }
    snprintf(seed, RANDOM_SEED_SIZE, "%08" PRIx32 "%08" PRIx32, halves[0], halves[1]);
    return true;
}
