/* What the libFuzzer targets share. */
#ifndef FOURLINE_TESTS_FUZZ_H
#define FOURLINE_TESTS_FUZZ_H

#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t data_size);

static inline void require(bool condition, const char *claim)
{
    if (!condition) {
        fprintf(stderr, "not true: %s\n", claim);
        abort();
    }
}

/* By the C library's judgement, not by that of the code under test. */
static inline bool is_utf8(const char *bytes, size_t length)
{
    static iconv_t converter;
    if (converter == NULL) {
        converter = iconv_open("UTF-16LE", "UTF-8");
    }
    char *next = (char *)bytes;
    while (length > 0) {
        char converted[4096];
        char *out = converted;
        size_t room = sizeof converted;
        iconv(converter, &next, &length, &out, &room);
        if (out == converted) {
            return false;
        }
    }
    return true;
}

#endif
