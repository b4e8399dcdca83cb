/* Cuts a text into lines. The text may arrive in pieces, and a line may be of any length. */
#ifndef FOURLINE_INPUT_LINE_SCANNER_H
#define FOURLINE_INPUT_LINE_SCANNER_H

#include "lib/base/text.h"
#include "lib/input/text_line.h"

enum scan_result {
    SCAN_LINE,
    SCAN_FULL, /* the line has as many marks as were asked for, and goes on */
    SCAN_MORE, /* the text ran out and is not complete */
    SCAN_END,
};

/* Starts as all zeros. */
struct line_scanner {
    size_t lines_ended; /* as an editor counts them, so a typed \n ends none */
    size_t line_number; /* of `line`, from 1 */
    bool after_carriage_return;
    bool line_is_open;
    struct text_line line;
};

/* Reads on in the open line, or starts the next. It pauses when the line has `full_length` marks
 * and another is next, unless that is 0. */
enum scan_result line_scanner_next(struct line_scanner *scanner, struct text *text,
                                   size_t full_length);

#endif
