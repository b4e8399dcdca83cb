/* One named thing that is known about a failure. The same fact goes into the sentence for people
 * and into a JSON member for programs, so the two cannot disagree. */
#ifndef FOURLINE_PROBLEM_FACT_H
#define FOURLINE_PROBLEM_FACT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "lib/problem/reasons.h"

enum fact_kind {
    FACT_NUMBER,
    FACT_LITERAL,   /* JSON that reads the same in a sentence, such as 1.5 or true */
    FACT_WORD,      /* the program's own text */
    FACT_QUOTE,     /* a user's text, of any bytes: it is cut short and made harmless */
    FACT_CHARACTER, /* a code point or a bad byte, as text_next() gives them */
    FACT_TERM,
    FACT_LIST, /* of the program's own text */
    FACT_STONES,
};

struct stone_counts {
    int black;
    int white;
    int blank;
};

/* A fact with no name is left out. */
struct fact {
    const char *name;
    long long number; /* also a character, a term, or the length of a list */
    const char *text;
    const char *const *list;
    struct stone_counts stones;
    enum fact_kind kind;
};

struct facts {
    const struct fact *items;
    size_t count;
};

/* The facts last until the end of the block that holds this. */
#define FACTS(...)                                                                                 \
    ((struct facts){(const struct fact[]){__VA_ARGS__},                                            \
                    sizeof((const struct fact[]){__VA_ARGS__}) / sizeof(struct fact)})
#define NO_FACTS ((struct facts){NULL, 0})

static inline struct fact fact_number(const char *name, long long number)
{
    return (struct fact){name, .kind = FACT_NUMBER, .number = number};
}

static inline struct fact fact_literal(const char *name, const char *json)
{
    return (struct fact){name, .kind = FACT_LITERAL, .text = json};
}

static inline struct fact fact_word(const char *name, const char *word)
{
    return (struct fact){name, .kind = FACT_WORD, .text = word};
}

static inline struct fact fact_quote(const char *name, const char *text)
{
    return (struct fact){name, .kind = FACT_QUOTE, .text = text};
}

static inline struct fact fact_character(const char *name, int32_t character)
{
    return (struct fact){name, .kind = FACT_CHARACTER, .number = character};
}

static inline struct fact fact_term(const char *name, enum term term)
{
    return (struct fact){name, .kind = FACT_TERM, .number = term};
}

static inline struct fact fact_list(const char *name, const char *const *words, int count)
{
    return (struct fact){name, .kind = FACT_LIST, .number = count, .list = words};
}

static inline struct fact fact_stones(const char *name, struct stone_counts stones)
{
    return (struct fact){name, .kind = FACT_STONES, .stones = stones};
}

static inline struct fact fact_if(bool known, struct fact fact)
{
    return known ? fact : (struct fact){0};
}

/* Writes a JSON member for each fact, each with a comma before it. A bad byte adds "byte" too.
 * A member that does not fit is left out whole. */
void facts_write_members(struct facts facts, char *members, size_t size);

#endif
