/* The report of a check as JSON, for `fourline check --json` and POST /check alike. */
#ifndef FOURLINE_CHECK_REPORT_JSON_H
#define FOURLINE_CHECK_REPORT_JSON_H

#include "lib/base/buffer.h"
#include "lib/check/report.h"

void report_render(struct buffer *out, const struct report *report);

#endif
