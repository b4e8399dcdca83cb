/* The sandbox is tried before it is trusted. A kernel may lack it or have it switched off, a
 * container may forbid it, and Wine only pretends to have one. */
#ifndef FOURLINE_CLI_JUDGE_PROBE_H
#define FOURLINE_CLI_JUDGE_PROBE_H

#include "cli/judge/runner.h"

/* Turns the runner's sandbox on if a program can run in it, and can neither read nor make a file
 * outside. Returns false only if that could not be tried, and has then said why. */
bool probe_sandbox(struct runner *runner);

#endif
