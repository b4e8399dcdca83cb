#include "lib/base/sentence.h"

#include <stdio.h>
#include <stdlib.h>

#include "lib/base/text.h"

enum { KEY_SIZE = 80 };

const char *const language_names[LANGUAGE_COUNT] = {"en", "zh"};

/* A part of a pattern. */
struct span {
    const char *start;
    size_t length;
};

struct wording {
    struct buffer *out;
    enum language language;
    struct facts facts;
};

static bool span_is(struct span span, const char *word)
{
    return strncmp(span.start, word, span.length) == 0 && word[span.length] == '\0';
}

/* Takes the text up to any of the marks, and leaves `next` on that mark. */
static struct span take_until(const char **next, const char *marks)
{
    struct span span = {*next, strcspn(*next, marks)};
    *next += span.length;
    return span;
}

static int compare_keys(const void *key, const void *entry)
{
    return strcmp(key, ((const struct catalogue_entry *)entry)->key);
}

static const struct catalogue_entry *find_entry(const char *key)
{
    return bsearch(key, catalogue, catalogue_count, sizeof catalogue[0], compare_keys);
}

static const struct fact *find_fact(struct facts facts, struct span name)
{
    for (size_t i = 0; i < facts.count; i++) {
        if (facts.items[i].name != NULL && span_is(name, facts.items[i].name)) {
            return &facts.items[i];
        }
    }
    return NULL;
}

static void add_phrase(const struct wording *wording, const char *key, struct facts facts)
{
    sentence_add(wording->out, wording->language, key, facts);
}

static void add_number(struct buffer *out, long long number, struct span style)
{
    bool from_one = span_is(style, "from_one");
    buffer_add_number(out, number + from_one);
    if (!from_one && style.length > 0) {
        buffer_add_char(out, ' ');
        buffer_add(out, style.start, style.length);
        buffer_add_text(out, number == 1 ? "" : "s");
    }
}

static void add_harmlessly(struct buffer *out, const char *word)
{
    struct text text = text_of_string(word);
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        char utf8[TEXT_UTF8_MAX];
        buffer_add(out, utf8, text_encode_safely(found == '\t' ? ' ' : found, utf8));
    }
}

/* The number tells a Cyrillic or Greek look-alike from the letter that was meant. */
static void add_character(const struct wording *wording, int32_t character)
{
    bool bad_byte = character >= TEXT_BAD_BYTE;
    const char *key = character < 0x80 ? "character.ascii" : "character.other";
    if (bad_byte) {
        key = "character.bad_byte";
    } else if (!text_is_safe_to_show(character)) {
        key = character == 0 ? "character.nul" : "character.control";
    }
    char utf8[TEXT_UTF8_MAX + 1] = "";
    text_encode(character, utf8);
    char code[sizeof "FFFFFFFF"];
    snprintf(code, sizeof code, bad_byte ? "%02X" : "%04X", (unsigned)character % TEXT_BAD_BYTE);
    add_phrase(wording, key, FACTS(fact_word("character", utf8), fact_word("code", code)));
}

static void add_list(const struct wording *wording, const struct fact *list)
{
    if (list->number == 0) {
        add_phrase(wording, "list.empty", NO_FACTS);
    }
    for (long long i = 0; i < list->number; i++) {
        if (i > 0) {
            add_phrase(wording, i == list->number - 1 ? "list.or" : "list.comma", NO_FACTS);
        }
        add_harmlessly(wording->out, fact_list_item(list, i));
    }
}

static void add_fact(const struct wording *wording, const struct fact *fact, struct span style)
{
    char quote[TEXT_QUOTE_SIZE];
    struct fact room[MESSAGE_FACTS_MAX];
    switch (fact->kind) {
    case FACT_NUMBER:
        add_number(wording->out, fact->number, style);
        break;
    case FACT_LITERAL:
    case FACT_WORD:
        add_harmlessly(wording->out, fact->text);
        break;
    case FACT_QUOTE:
        buffer_add_text(wording->out, text_quote(fact->text, quote));
        break;
    case FACT_CHARACTER:
        add_character(wording, (int32_t)fact->number);
        break;
    case FACT_PHRASE:
        add_phrase(wording, fact->text, wording->facts);
        break;
    case FACT_MESSAGE:
        add_phrase(wording, fact->message->key, message_facts(fact->message, room));
        break;
    case FACT_LIST:
        add_list(wording, fact);
        break;
    case FACT_STONES:
        add_phrase(wording, span_is(style, "bare") ? "stones.bare" : "stones.named",
                   FACTS(fact_number("black", fact->stones.black),
                         fact_number("white", fact->stones.white),
                         fact_number("blank", fact->stones.blank)));
        break;
    }
}

static const char *key_in_table(char room[KEY_SIZE], struct span table, const char *value)
{
    struct buffer key = buffer_over(room, KEY_SIZE);
    buffer_add(&key, table.start, table.length);
    buffer_add_char(&key, '.');
    buffer_add_text(&key, value);
    return buffer_string(&key);
}

static void add_from_table(const struct wording *wording, struct span table, const char *value)
{
    char room[KEY_SIZE];
    const char *key = key_in_table(room, table, value);
    add_phrase(wording, find_entry(key) != NULL ? key : key_in_table(room, table, "other"),
               wording->facts);
}

static void add_by_value(const struct wording *wording, const struct fact *fact, struct span table)
{
    char room[sizeof "-9223372036854775808"];
    struct buffer number = buffer_over(room, sizeof room);
    buffer_add_number(&number, fact->number);
    add_from_table(wording, table, fact->kind == FACT_NUMBER ? buffer_string(&number) : fact->text);
}

/* Starts on a "${", and returns whether the fact is known. */
static bool fill_hole(const struct wording *wording, const char **next)
{
    *next += strlen("${");
    const struct fact *fact = find_fact(wording->facts, take_until(next, ":@}"));
    bool has_table = **next == '@';
    *next += **next != '}';
    struct span style = take_until(next, "}");
    *next += strlen("}");
    if (fact != NULL && wording->out != NULL) {
        (has_table ? add_by_value : add_fact)(wording, fact, style);
    }
    return fact != NULL;
}

/* Fills in the pattern up to one of the `ends`, and returns whether every fact was known. With no
 * buffer to write to, it only finds that out. */
static bool fill_run(const struct wording *wording, const char **next, const char *ends)
{
    bool all_known = true;
    while (strchr(ends, **next) == NULL) {
        if ((*next)[0] == '$' && (*next)[1] == '{') {
            all_known &= fill_hole(wording, next);
            continue;
        }
        *next += (*next)[0] == '\\' && strspn(*next + 1, "$<|>") > 0;
        size_t length = 1 + strcspn(*next + 1, "\\$<|>");
        if (wording->out != NULL) {
            buffer_add(wording->out, *next, length);
        }
        *next += length;
    }
    return all_known;
}

/* Starts on a '<', and ends after its '>'. */
static void fill_choice(const struct wording *wording, const char **next)
{
    const struct wording dry_run = {.facts = wording->facts};
    bool chosen = false;
    do {
        const char *alternative = ++*next;
        if (fill_run(&dry_run, next, "|>") && !chosen) {
            fill_run(wording, &alternative, "|>");
            chosen = true;
        }
    } while (**next == '|');
    *next += **next == '>';
}

void sentence_add(struct buffer *out, enum language language, const char *key, struct facts facts)
{
    const struct wording wording = {out, language, facts};
    const struct catalogue_entry *entry = find_entry(key);
    const char *next = entry != NULL ? entry->patterns[language] : key;
    fill_run(&wording, &next, "<");
    while (*next == '<') {
        fill_choice(&wording, &next);
        fill_run(&wording, &next, "<");
    }
}

void sentence_add_from(struct buffer *out, enum language language, const char *table,
                       const char *value, struct facts facts)
{
    const struct wording wording = {out, language, facts};
    add_from_table(&wording, (struct span){table, strlen(table)}, value);
}

struct sentence sentence_of(enum language language, const char *key, struct facts facts)
{
    struct sentence sentence;
    struct buffer out = buffer_over(sentence.text, sizeof sentence.text);
    sentence_add(&out, language, key, facts);
    buffer_string(&out);
    return sentence;
}

struct sentence message_text(const struct message *message, enum language language)
{
    struct fact room[MESSAGE_FACTS_MAX];
    return sentence_of(language, message->key, message_facts(message, room));
}
