/* The one place that decides how a student's source is encoded. */
#ifndef FOURLINE_CLI_JUDGE_ENCODING_H
#define FOURLINE_CLI_JUDGE_ENCODING_H

#include "lib/base/buffer.h"

/* Turns a source in any programming language into UTF-8 with no byte order mark. Its lines keep
 * their numbers. If memory runs out, the buffer's state says so. */
void encoding_make_utf8(struct buffer *source);

#endif
