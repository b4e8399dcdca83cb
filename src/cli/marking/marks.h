/* The folder that marking fills: marks.csv, summary.txt, and a page for each student in feedback.
 */
#ifndef FOURLINE_CLI_MARKING_MARKS_H
#define FOURLINE_CLI_MARKING_MARKS_H

#include "cli/marking/grade.h"

/* Makes the folder, and refuses one with earlier marks unless they may be replaced. This and the
 * next say why when they fail. */
bool marks_prepare(const char *folder, bool replace);

/* Writes the files, and prints the summary too. There is at least one grade. */
bool marks_write(const char *folder, bool replace, struct grade *grades, size_t count);

#endif
