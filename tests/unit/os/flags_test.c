#include "os/flags.h"
#include "unit/support.h"

enum { STEPS, SEED, SEED_FILE, UNIQUE, FLAG_COUNT };

static struct flag flags[FLAG_COUNT];
static struct failure failure;

static bool read_words(char **words)
{
    const struct flag fresh[FLAG_COUNT] = {
        [STEPS] = {"--steps", .takes_value = true},
        [SEED] = {"--seed", .takes_value = true},
        [SEED_FILE] = {"--seed-file", .takes_value = true},
        [UNIQUE] = {.name = "--unique"},
    };
    memcpy(flags, fresh, sizeof flags);
    return flags_read(words, flags, FLAG_COUNT, &failure);
}

START_TEST(flags_are_taken_out_and_other_words_stay)
{
    char *words[] = {"a", "--steps", "-3", "-", "--seed=x=y", "--", "--unique", NULL};
    ck_assert(read_words(words));
    ck_assert_str_eq(flags[STEPS].value, "-3");
    ck_assert_str_eq(flags[SEED].value, "x=y");
    ck_assert(!flags[UNIQUE].given);
    ck_assert_str_eq(words[0], "a");
    ck_assert_str_eq(words[1], "-");
    ck_assert_str_eq(words[2], "--unique");
    ck_assert_ptr_null(words[3]);
    ck_assert(flags_expect_end(words + 3, "nothing", &failure));
    ck_assert(!flags_expect_end(words, "nothing", &failure));
    EXPECT_CONTAINS(failure.message, "found 'a'; expected nothing");
}
END_TEST

static const struct {
    char *word;
    int flag;
} beginnings[] = {
    {"--st=1", STEPS},
    {"--seed=1", SEED},
    {"--seed-=1", SEED_FILE},
    {"--u", UNIQUE},
};

START_TEST(a_beginning_names_the_only_flag_that_has_it)
{
    ck_assert(read_words((char *[]){beginnings[_i].word, NULL}));
    for (int i = 0; i < FLAG_COUNT; i++) {
        ck_assert_int_eq(flags[i].given, i == beginnings[_i].flag);
    }
}
END_TEST

static char *const refusals[][3] = {
    {"--s", "1", "'--s' is short for several options; expected --steps, --seed or --seed-file"},
    {"--se=1", NULL, "'--se=1' is short for several options; expected --seed or --seed-file"},
    {"--stepss", "1", "'--stepss' is not an option"},
    {"--=1", NULL, "is not an option"},
    {"-x", NULL, "'-x' is not an option"},
    {"--unique=yes", NULL, "--unique was given a value"},
    {"--steps", NULL, "--steps needs a value"},
    {"--steps", "--", "--steps needs a value"},
};

START_TEST(bad_words_are_named)
{
    ck_assert(!read_words((char *[]){refusals[_i][0], refusals[_i][1], NULL}));
    EXPECT_CONTAINS(failure.message, refusals[_i][2]);
}
END_TEST

enum { REFUSED = -1 };

static const struct {
    const char *text;
    microseconds duration;
} durations[] = {
    {"0.1", 100000},  {"2.3", 2300000},  {".5", 500000},    {"60", 60000000},
    {"0x1", 1000000}, {"1e1", 10000000}, {"0.09", REFUSED}, {"61", REFUSED},
    {"", REFUSED},    {"1s", REFUSED},   {"nan", REFUSED},  {"inf", REFUSED},
};

START_TEST(seconds_may_have_decimals)
{
    struct flag flag = {"--wait", .given = true, .value = durations[_i].text};
    microseconds duration = REFUSED;
    bool taken = flag_seconds(&flag, SECOND / 10, 60 * SECOND, &duration, &failure);
    ck_assert_int_eq(duration, durations[_i].duration);
    ck_assert_int_eq(taken, duration != REFUSED);
    if (!taken) {
        EXPECT_CONTAINS(failure.message, "; expected seconds, from 0.1 to 60");
    }
}
END_TEST

START_TEST(numbers_and_choices_are_judged)
{
    static const char *const choices[] = {"off", "8"};
    struct flag flag = {"--size", .value = "8"};
    long number = 4;
    int choice = 0;
    microseconds duration = 1;
    ck_assert(flag_number(&flag, 5, 7, &number, &failure) && number == 4);
    ck_assert(flag_choice(&flag, choices, 1, &choice, &failure) && choice == 0);
    ck_assert(flag_seconds(&flag, 0, SECOND, &duration, &failure) && duration == 1);

    flag.given = true;
    ck_assert(flag_number(&flag, 8, 8, &number, &failure) && number == 8);
    ck_assert(flag_choice(&flag, choices, 2, &choice, &failure) && choice == 1);
    ck_assert(!flag_number(&flag, 9, 10, &number, &failure));
    ck_assert(!flag_number(&flag, 5, 7, &number, &failure));
    ck_assert_str_eq(failure.message, "--size is '8'; expected a whole number from 5 to 7");
    ck_assert(!flag_choice(&flag, choices, 1, &choice, &failure));
    ck_assert_str_eq(failure.message, "--size is '8'; expected off");
}
END_TEST

TEST_GROUP("os", "flags")
{
    tcase_add_test(tests, flags_are_taken_out_and_other_words_stay);
    tcase_add_loop_test(tests, a_beginning_names_the_only_flag_that_has_it, 0,
                        COUNT_OF(beginnings));
    tcase_add_loop_test(tests, bad_words_are_named, 0, COUNT_OF(refusals));
    tcase_add_loop_test(tests, seconds_may_have_decimals, 0, COUNT_OF(durations));
    tcase_add_test(tests, numbers_and_choices_are_judged);
}
