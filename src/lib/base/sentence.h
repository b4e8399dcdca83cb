/* Words the catalogue's sentences, without allocating. src/lang/README.md explains the patterns. */
#ifndef FOURLINE_BASE_SENTENCE_H
#define FOURLINE_BASE_SENTENCE_H

#include "lib/base/fact.h"

enum language { LANGUAGE_ENGLISH, LANGUAGE_CHINESE, LANGUAGE_COUNT };
extern const char *const language_names[LANGUAGE_COUNT];

struct catalogue_entry {
    const char *key;
    const char *patterns[LANGUAGE_COUNT];
};

/* build-aux/compile-sentences writes these from src/lang, in the order of strcmp(). */
extern const struct catalogue_entry catalogue[];
extern const size_t catalogue_count;

/* Appends valid UTF-8, with no control character but the pattern's own line ends. A key that the
 * catalogue lacks is itself taken for the pattern. */
void sentence_add(struct buffer *out, enum language language, const char *key, struct facts facts);

/* The same for TABLE.VALUE, or for TABLE.other if there is no such key. */
void sentence_add_from(struct buffer *out, enum language language, const char *table,
                       const char *value, struct facts facts);

/* A sentence as a value, cut short if it must be. When one is returned, its text lasts until the
 * end of the statement. */
struct sentence {
    char text[1024];
};

struct sentence sentence_of(enum language language, const char *key, struct facts facts);
struct sentence message_text(const struct message *message, enum language language);

#endif
