/* Finds the lines at fault in a source that has failed.
 *
 * A C or C++ source is built again with run-time checks, and that checked build is run on a few of
 * the failing boards. Python and Java check themselves, so they are only run again. What they write
 * to standard error is read for known phrases, and so are the compiler's warnings.
 *
 * A warning that something "may" happen is often a false alarm. It counts only when the checked
 * build answers differently and no check says why, since that shows undefined behaviour. C has no
 * check for a missing return, so there that warning also counts when nothing else is found. */
#ifndef FOURLINE_CLI_JUDGE_FINDINGS_H
#define FOURLINE_CLI_JUDGE_FINDINGS_H

#include "cli/judge/submission.h"
#include "cli/judge/trial.h"

/* Adds findings to the report of each trial in which a board failed, but in a class not where known
 * mistakes explain it. A trial is of the submission with the same index, or is all zeros. */
void findings_look(struct runner *runner, struct trial *trials, struct submission *submissions,
                   size_t count);

#endif
