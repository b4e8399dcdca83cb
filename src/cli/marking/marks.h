/* The folder that marking fills: marks.csv, summary.txt, and a page for each student in feedback.
 * Every file is written beside its place before any is renamed into it, so a full disk costs no
 * earlier marks. Only pages that an earlier marking wrote are ever removed. */
#ifndef FOURLINE_CLI_MARKING_MARKS_H
#define FOURLINE_CLI_MARKING_MARKS_H

#include "cli/marking/grade.h"

/* Whether an earlier marking has filled the folder. */
bool marks_are_in(const char *folder);

/* Makes the folder, and refuses one with earlier marks unless they may be replaced. This and the
 * next say why when they fail. */
bool marks_prepare(const char *folder, bool replace);

/* Writes the files, and prints the summary too. There is at least one grade. */
bool marks_write(const char *folder, struct grade *grades, size_t count);

#endif
