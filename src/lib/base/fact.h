/* One named thing that a sentence speaks of. The same fact goes into the sentence for people
 * and into a JSON member for programs, so the two cannot disagree. */
#ifndef FOURLINE_BASE_FACT_H
#define FOURLINE_BASE_FACT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "lib/base/buffer.h"

enum fact_kind {
    FACT_NUMBER,
    FACT_LITERAL,   /* JSON that reads the same in a sentence, such as 1.5 or true */
    FACT_WORD,      /* text that is shown whole, with its controls made harmless */
    FACT_QUOTE,     /* a user's text, of any bytes: it is cut short and made harmless */
    FACT_CHARACTER, /* a code point or a bad byte, as text_next() gives them */
    FACT_PHRASE,    /* a key of the catalogue; JSON has what follows its last dot */
    FACT_MESSAGE,   /* only for sentences */
    FACT_LIST,      /* of the program's own text */
    FACT_STONES,
};

struct stone_counts {
    int black;
    int white;
    int blank;
};

struct message;

/* A fact with no name is left out. */
struct fact {
    const char *name;
    long long number; /* also a character, or the length of a list */
    const char *text;
    union {
        const char *const *list; /* NULL if the words lie one after another in `text` */
        const struct message *message;
        struct stone_counts stones;
    };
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
#define NO_FACT ((struct fact){0})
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

static inline struct fact fact_phrase(const char *name, const char *key)
{
    return (struct fact){name, .kind = FACT_PHRASE, .text = key};
}

static inline struct fact fact_message(const char *name, const struct message *message)
{
    return (struct fact){name, .kind = FACT_MESSAGE, .message = message};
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
    return known ? fact : NO_FACT;
}

const char *fact_list_item(const struct fact *fact, long long index);

/* Adds a member for each fact to an open JSON object. A bad byte adds "byte" too. */
void facts_add_members(struct buffer *out, struct facts facts);

enum { MESSAGE_FACTS_MAX = 12, MESSAGE_TEXTS_SIZE = 4096 };

/* A sentence that has yet to be worded: its key, and a copy of its facts. Whoever finds a fault
 * keeps one, and whoever shows it chooses the language. It may be copied like any struct. */
struct message {
    const char *key;
    size_t count;
    struct fact facts[MESSAGE_FACTS_MAX];
    size_t text_starts[MESSAGE_FACTS_MAX];
    size_t texts_length;
    char texts[MESSAGE_TEXTS_SIZE];
};

/* A fact that finds no room is left out. The key, the facts' names and any message among the facts
 * are not copied. */
void message_set(struct message *message, const char *key, struct facts facts);
void message_add_facts(struct message *message, struct facts facts);

/* The facts last as long as the message and the room do. */
struct facts message_facts(const struct message *message, struct fact room[MESSAGE_FACTS_MAX]);

#endif
