/* Decides each student's outcome, so that no 0 is the machine's fault or a guess.
 *
 * A right reference program is built and run before the class, and again after a failure. If it
 * fails too, nobody is blamed. No source is picked by its name: each is tried, and one that does
 * not build, or that answers every board alike, is no solution when another is. If those that are
 * left score the same, that is the mark. */
#ifndef FOURLINE_CLI_MARKING_EXAMINER_H
#define FOURLINE_CLI_MARKING_EXAMINER_H

#include "cli/marking/grade.h"
#include "cli/marking/roster.h"

/* Fills in a grade for each student. Any --compile is for the sources in the `typed` language. */
void examine_class(struct runner *runner, const struct settings *settings,
                   const struct programming_language *typed, struct roster *roster,
                   struct grade *grades);

#endif
