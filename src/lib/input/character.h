/* What each character means in a board. One table of classes serves every form of input. */
#ifndef FOURLINE_INPUT_CHARACTER_H
#define FOURLINE_INPUT_CHARACTER_H

#include "lib/input/source.h"

/* A character that is no separator and no line end is a mark. */
enum character_class {
    IS_BLACK = 1 << 0, /* these two are a row apart, so that a row's classes add up to its stones */
    IS_WHITE = 1 << 8,
    IS_BLANK = 1 << 15, /* white space within a line */
    IS_CELL = 1 << 16,
    IS_SPACE = 1 << 17,
    IS_BAR = 1 << 18,
    IS_QUOTE = 1 << 19,
    IS_OPEN = 1 << 20,
    IS_CLOSE = 1 << 21,
    IS_END = 1 << 22,   /* of a line, or of the text */
    IS_FIELD = 1 << 23, /* may separate the fields of a table */
    IS_RULE = 1 << 24,  /* may draw a ruled line */
    IS_DIGIT = 1 << 25,
    IS_BRACE = 1 << 26,
    IS_COLON = 1 << 27,
    IS_EQUALS = 1 << 28,
    IS_LONG = 1 << 29,  /* only of a byte that does not tell its character by itself */
    IS_BREAK = 1 << 30, /* a line end that is not the end of the text */
    IS_STONE = IS_BLACK | IS_WHITE,
    IS_SEPARATOR = IS_SPACE | IS_BAR | IS_QUOTE | IS_OPEN | IS_CLOSE,
};

extern const uint32_t byte_classes[256];

struct character {
    uint32_t class;
    int32_t code; /* as text_next() gives it, or 0 at the end of the text */
    const char *end;
};

/* The slow half of character_at(). */
struct character character_decode(struct source *source, const char *place);

static inline struct character character_at(struct source *source, const char *place)
{
    uint32_t class = byte_classes[(unsigned char)*place];
    return class != IS_LONG ? (struct character){class, *place, place + 1}
                            : character_decode(source, place);
}

/* Moves past the characters that have any of these classes. */
static inline const char *skip_classes(struct source *source, const char *next, uint32_t classes)
{
    for (struct character it; (it = character_at(source, next)).class & classes;) {
        next = it.end;
    }
    return next;
}

/* Where the line after this line end starts. */
static inline const char *skip_line_end(struct source *source, const char *end)
{
    return character_at(source, end).end + (*end == '\r' && source_peek(source, end + 1) == '\n');
}

/* The UTF-16 unit that an escape such as \u00e9 stands for, or -1. */
int32_t escaped_unit(const char *escape);

/* Whether the text has more cells than two rows, so that it is a board, valid or not, and no row.
 * A NULL `end` stands for the end of the line. */
bool is_board_sized(struct source *source, const char *next, const char *end);

#endif
