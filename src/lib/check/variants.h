/* What a faulty search gets wrong depends on details that differ from program to program: the
 * order of its moves, which colour it tries first, where it tests for a win, and how deep it goes.
 * A model that allowed for all of them at once would also fit programs with other faults. So each
 * usual combination is a variant of its own, and one variant must give every answer exactly. */
#ifndef FOURLINE_CHECK_VARIANTS_H
#define FOURLINE_CHECK_VARIANTS_H

#include "lib/check/model.h"

enum { VARIANT_LIMITS_MAX = 16 };

struct variants {
    struct search_style form;
    int limits[VARIANT_LIMITS_MAX];
    int limit_count;
    int next;
};

bool style_depends_on_order(const struct search_style *style);

/* `largest` holds the two largest numbers of steps that the program printed, which hint at its
 * depth limit. It is NULL when the rules set that limit. */
struct variants variants_of(struct search_style form, const int largest[2]);

/* Returns false when there are no more. */
bool variants_next(struct variants *variants, struct search_style *variant);

#endif
