/* Reads the flags of both programs, so that they take the same spellings. */
#ifndef FOURLINE_OS_FLAGS_H
#define FOURLINE_OS_FLAGS_H

#include "os/clock.h"
#include "os/failure.h"

enum { FLAGS_MAX = 64 };

/* A flag is written --name VALUE or --name=VALUE, and its name may be cut short as long as no other
 * begins the same way. The caller sets the first two members. */
struct flag {
    const char *name; /* with its dashes; refusals of the value use it too */
    bool takes_value;
    bool given;
    const char *value;
};

/* Fills in the flags, and leaves only the other words in `words`. All that follow -- are such. It
 * fails at --help and --version too, which every program takes, and the failure says so. */
bool flags_read(char **words, struct flag *flags, int count, struct failure *failure);

/* For a program that has used up the words it knows. Here and in flag_refuse(), `expected` is a key
 * of the catalogue, or the server's own English. */
bool flags_expect_end(char **words, const char *expected, struct failure *failure);

/* These leave the result alone when the flag was not given. */
bool flag_number(const struct flag *flag, long min, long max, long *number,
                 struct failure *failure);
bool flag_seconds(const struct flag *flag, microseconds min, microseconds max,
                  microseconds *duration, struct failure *failure);
bool flag_choice(const struct flag *flag, const char *const *choices, int count, int *choice,
                 struct failure *failure);

/* For a value that the caller has judged itself. Returns false. */
bool flag_refuse(const struct flag *flag, const char *expected, struct failure *failure);

#endif
