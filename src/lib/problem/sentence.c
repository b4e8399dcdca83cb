#include "lib/problem/sentence.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/base/writer.h"

/* A part of a pattern. */
struct span {
    const char *start;
    size_t length;
};

static bool span_is(struct span span, const char *word)
{
    return strlen(word) == span.length && memcmp(span.start, word, span.length) == 0;
}

/* Takes the text up to any of the marks, and leaves `next` on that mark. */
static struct span take_until(const char **next, const char *marks)
{
    struct span span = {*next, strcspn(*next, marks)};
    *next += span.length;
    return span;
}

static void add_number(struct writer *out, long long number, struct span style)
{
    static const char *const ordinals[] = {"first", "second", "third",   "fourth",
                                           "fifth", "sixth",  "seventh", "eighth"};
    enum { ORDINAL_COUNT = sizeof ordinals / sizeof ordinals[0] };

    if (span_is(style, "ordinal") && number < ORDINAL_COUNT) {
        writer_add_text(out, ordinals[number]);
    } else if (span_is(style, "ordinal")) {
        writer_add_number(out, number + 1);
        writer_add_text(out, "th");
    } else if (span_is(style, "from_one")) {
        writer_add_number(out, number + 1);
    } else {
        writer_add_number(out, number);
        if (style.length > 0) {
            writer_add_text(out, " ");
            writer_add(out, style.start, style.length);
            writer_add_text(out, number == 1 ? "" : "s");
        }
    }
}

static void add_list(struct writer *out, const struct fact *fact)
{
    if (fact->number == 0) {
        writer_add_text(out, "none");
    }
    for (long long i = 0; i < fact->number; i++) {
        writer_add_text(out, text_list_separator(i, fact->number));
        writer_add_text(out, fact->list[i]);
    }
}

static void add_stones(struct writer *out, struct stone_counts stones, bool bare)
{
    writer_add_number(out, stones.black);
    writer_add_text(out, bare ? ", " : " black, ");
    writer_add_number(out, stones.white);
    writer_add_text(out, bare ? " and " : " white and ");
    writer_add_number(out, stones.blank);
    writer_add_text(out, bare ? "" : " blank");
}

static void add_fact(struct writer *out, const struct fact *fact, struct span style)
{
    char quote[TEXT_QUOTE_SIZE];
    char description[TEXT_DESCRIPTION_SIZE];
    switch (fact->kind) {
    case FACT_NUMBER:
        add_number(out, fact->number, style);
        break;
    case FACT_LITERAL:
    case FACT_WORD:
        writer_add_text(out, fact->text);
        break;
    case FACT_QUOTE:
        writer_add_text(out, text_quote(fact->text, quote));
        break;
    case FACT_CHARACTER:
        writer_add_text(out, text_describe((int32_t)fact->number, description));
        break;
    case FACT_TERM:
        writer_add_text(out, term_wordings[fact->number].phrase);
        break;
    case FACT_LIST:
        add_list(out, fact);
        break;
    case FACT_STONES:
        add_stones(out, fact->stones, span_is(style, "bare"));
        break;
    }
}

/* Starts on a "${", and returns whether the fact is known. */
static bool fill_hole(struct writer *out, const char **next, struct facts facts)
{
    *next += strlen("${");
    struct span name = take_until(next, ":}");
    *next += **next == ':';
    struct span style = take_until(next, "}");
    *next += strlen("}");
    for (size_t i = 0; i < facts.count; i++) {
        if (facts.items[i].name != NULL && span_is(name, facts.items[i].name)) {
            add_fact(out, &facts.items[i], style);
            return true;
        }
    }
    return false;
}

/* Fills in text up to the next mark of a choice, and returns whether every fact was known. */
static bool fill_run(struct writer *out, const char **next, struct facts facts)
{
    bool all_known = true;
    for (;;) {
        struct span text = take_until(next, "$<|>");
        writer_add(out, text.start, text.length);
        if (**next != '$') {
            return all_known;
        }
        all_known &= fill_hole(out, next, facts);
    }
}

/* Starts on a '<', and ends behind its '>'. */
static void fill_choice(struct writer *out, const char **next, struct facts facts)
{
    size_t before = out->length;
    while (**next != '>') {
        (*next)++;
        if (fill_run(out, next, facts)) {
            take_until(next, ">");
        } else {
            writer_rewind(out, before);
        }
    }
    (*next)++;
}

void sentence_write(const char *pattern, struct facts facts, char *sentence, size_t size)
{
    struct writer out = writer_over(sentence, size);
    fill_run(&out, &pattern, facts);
    while (*pattern == '<') {
        fill_choice(&out, &pattern, facts);
        fill_run(&out, &pattern, facts);
    }
}
