/* Tells a reader that breaks on untidy input from a program that is merely wrong now and then. */
#ifndef FOURLINE_CHECK_LAYOUTS_H
#define FOURLINE_CHECK_LAYOUTS_H

#include "lib/check/suite.h"

/* What the runs in one layout show. Only boards whose plain run is right count. */
struct layout_trouble {
    const struct result *failure; /* the first, or NULL */
    bool is_proven;               /* there are too many failures for chance */
    bool needs_rerun;             /* they are too few, and that board may yet prove it */
};

struct layout_trouble layout_trouble_of(const struct suite *suite, enum layout layout);

#endif
