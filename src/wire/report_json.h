/* The report of a check as JSON, for `fourline check --json` and POST /check alike. */
#ifndef FOURLINE_WIRE_REPORT_JSON_H
#define FOURLINE_WIRE_REPORT_JSON_H

#include "base/buffer.h"
#include "judge/report.h"

void report_render(struct buffer *out, const struct report *report);

#endif
