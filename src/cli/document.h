/* A text for people, put together in memory so that it can go to a terminal or into a file. */
#ifndef FOURLINE_CLI_DOCUMENT_H
#define FOURLINE_CLI_DOCUMENT_H

#include <stdio.h>

#include "lib/base/sentence.h"

enum style { STYLE_GOOD, STYLE_BAD, STYLE_MARKED };

struct document {
    struct buffer text;
    enum language language;
    bool has_color;
};

/* An empty one that suits the stream. */
struct document document_for(FILE *stream);

/* Writes it and frees it. */
void document_print(struct document *document, FILE *stream);

void document_add(struct document *document, const char *text);
void document_add_styled(struct document *document, enum style style, const char *text);

/* Adds a sentence and a line end. */
void document_say(struct document *document, const char *key, struct facts facts);

/* Ends a line that already holds the label, which may be "", with the text, folded to fit a
 * terminal. */
__attribute__((nonnull)) void document_fold(struct document *document, const char *label,
                                            const char *text);

/* Adds any bytes as lines of harmless text, each after the margin, with what is invisible written
 * as <U+FEFF>. */
void document_show(struct document *document, const char *margin, const char *bytes, size_t length);

#endif
