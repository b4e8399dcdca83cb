#include "lib/check/variants.h"

#include <stddef.h>

#include "lib/generate/catalog.h"

bool style_depends_on_order(const struct search_style *style)
{
    /* When one starter's positions are all marked before the other's, and each with its least
     * depth, the same ones are lost in any order. */
    bool marks_least_depth = style->method == METHOD_QUEUE ||
                             style->skipping == SKIP_UNLESS_SOONER ||
                             style->skipping == SKIP_IF_LATER;
    return style->starting != START_TOGETHER || !marks_least_depth || style->ignores_places;
}

static void add_limit(struct variants *variants, int limit)
{
    for (int i = 0; i < variants->limit_count; i++) {
        if (variants->limits[i] == limit) {
            return;
        }
    }
    if (limit == 0 || limit >= CATALOG_STEPS_MAX) {
        variants->limits[variants->limit_count++] = limit;
    }
}

struct variants variants_of(struct search_style form, const int largest[2])
{
    /* Round numbers, and those that a test with < in place of <= makes of them. */
    static const int usual_limits[] = {0, 7, 8, 9, 10, 11, 12, 14, 15, 16, 19, 20, 25, 30};
    struct variants variants = {.form = form};
    if (largest != NULL && form.method == METHOD_KEEP_BEST) {
        for (size_t i = 0; i < sizeof usual_limits / sizeof usual_limits[0]; i++) {
            add_limit(&variants, usual_limits[i]);
        }
    } else if (largest != NULL && style_dives(&form)) {
        /* Such a search often wins just at its limit. The largest number may mean "no win". */
        add_limit(&variants, largest[0]);
        add_limit(&variants, largest[0] + 1);
        add_limit(&variants, largest[1]);
    }
    if (form.skipping != SKIP_NEVER || variants.limit_count == 0) {
        add_limit(&variants, 0);
    }
    return variants;
}

/* A variant's number has a digit for each detail, and each digit has a base of its own. */
static int take_digit(int *number, int base)
{
    int digit = *number % base;
    *number /= base;
    return digit;
}

static struct move_order take_order(int *number)
{
    static const struct move_order loops[] = {
        {SCAN_BLANKS, .carries_places = false},   {SCAN_BLANKS, .carries_places = true},
        {SCAN_HEADINGS, .carries_places = false}, {SCAN_HEADINGS, .carries_places = true},
        {SCAN_STONES, .carries_places = false},
    };
    struct move_order order = loops[take_digit(number, sizeof loops / sizeof loops[0])];
    /* This is a shuffle with digits for dice, so it gives each of the 24 orders once. */
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        int place = take_digit(number, heading + 1);
        order.headings[heading] = order.headings[place];
        order.headings[place] = (uint8_t)heading;
    }
    return order;
}

enum { MARKS_AFTER_TEST, MARKS_BEFORE_TEST, MARKS_CHILDREN, MARKING_COUNT };

/* How many of those ways to mark states, from the first, are worth telling apart. */
static int markings_of(const struct search_style *style)
{
    if (style->method == METHOD_QUEUE) {
        return style->starting == START_SHARING ? MARKS_CHILDREN : MARKS_BEFORE_TEST;
    }
    if (style->skipping == SKIP_NEVER) {
        return MARKS_BEFORE_TEST;
    }
    return style->skipping == SKIP_ALWAYS && !style->ignores_turn ? MARKING_COUNT : MARKS_CHILDREN;
}

bool variants_next(struct variants *variants, struct search_style *variant)
{
    int number = variants->next++;
    *variant = variants->form;
    if (style_depends_on_order(variant)) {
        variant->has_order = true;
        variant->ignores_places = true;
        variant->order = take_order(&number);
        /* Few programs scan backwards, so that is left out where the variants cost the most. */
        bool is_costly = variant->method == METHOD_DEEPEN || variant->method == METHOD_KEEP_BEST;
        variant->order.backwards = !is_costly && take_digit(&number, 2);
        if (variant->method == METHOD_DEEPEN && variant->skipping == SKIP_ALWAYS) {
            variant->early_win = (enum early_win)take_digit(&number, EARLY_WIN_COUNT);
        }
        int marking = take_digit(&number, markings_of(variant));
        variant->tests_late = marking != MARKS_AFTER_TEST;
        variant->forgets_start = marking == MARKS_CHILDREN;
    }
    if (variant->starting == START_TOGETHER || variant->starting == START_SHARING) {
        variant->white_first = take_digit(&number, 2);
    }
    variant->limit = variants->limits[take_digit(&number, variants->limit_count)];
    return number == 0;
}
