/* The report for people, which is also a student's feedback when a class is marked. It gives the
 * counts, a failing board for each verdict, the lines at fault, and the diagnosis. */
#ifndef FOURLINE_CLI_JUDGE_TEXT_REPORT_H
#define FOURLINE_CLI_JUDGE_TEXT_REPORT_H

#include "cli/document.h"
#include "cli/judge/trial.h"

void text_report_add(struct document *out, const struct trial *trial);

/* The report's last line, for a caller that prints the rest in another form. */
void text_report_add_slowest(struct document *out, const struct trial *trial);

#endif
