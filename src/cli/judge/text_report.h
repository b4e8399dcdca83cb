/* Tells the student what a trial has come to. */
#ifndef FOURLINE_CLI_JUDGE_TEXT_REPORT_H
#define FOURLINE_CLI_JUDGE_TEXT_REPORT_H

#include "cli/judge/trial.h"

void text_report_print(const struct trial *trial);

/* The one line of it that depends on the machine. */
void text_report_print_slowest(FILE *stream, const struct trial *trial);

#endif
