/* The one place that decides how a student's source is encoded. */
#ifndef FOURLINE_CLI_JUDGE_ENCODING_H
#define FOURLINE_CLI_JUDGE_ENCODING_H

#include "lib/base/buffer.h"

/* Turns a source into UTF-8 with no byte order mark. Its lines keep their numbers. `may_declare` is
 * for Python, whose sources can name their encoding. If memory runs out, the buffer says so. */
void encoding_make_utf8(struct buffer *source, bool may_declare);

#endif
