#include "lib/problem/fact.h"

#include "lib/base/json_string.h"
#include "lib/base/text.h"
#include "lib/base/writer.h"

static void add_string(struct writer *out, const char *bytes, size_t length)
{
    writer_add_text(out, "\"");
    for (size_t i = 0; i < length; i++) {
        char spelling[JSON_ESCAPE_SIZE];
        writer_add_text(out, json_escape(bytes[i], spelling));
    }
    writer_add_text(out, "\"");
}

static void add_word(struct writer *out, const char *word)
{
    add_string(out, word, strlen(word));
}

/* The member holds just what the sentence shows between its quotation marks. */
static void add_quote(struct writer *out, const char *text)
{
    char quote[TEXT_QUOTE_SIZE];
    text_quote(text, quote);
    add_string(out, quote + strlen("'"), strlen(quote) - strlen("''"));
}

static void add_character(struct writer *out, int32_t character)
{
    char utf8[TEXT_UTF8_MAX];
    add_string(out, utf8, text_encode(character, utf8));
    if (character >= TEXT_BAD_BYTE) {
        writer_add_text(out, ",\"byte\":");
        writer_add_number(out, character - TEXT_BAD_BYTE);
    }
}

static void add_list(struct writer *out, const struct fact *fact)
{
    writer_add_text(out, "[");
    for (long long i = 0; i < fact->number; i++) {
        writer_add_text(out, i > 0 ? "," : "");
        add_word(out, fact->list[i]);
    }
    writer_add_text(out, "]");
}

static void add_stones(struct writer *out, struct stone_counts stones)
{
    writer_add_text(out, "{\"black\":");
    writer_add_number(out, stones.black);
    writer_add_text(out, ",\"white\":");
    writer_add_number(out, stones.white);
    writer_add_text(out, ",\"blank\":");
    writer_add_number(out, stones.blank);
    writer_add_text(out, "}");
}

static void add_value(struct writer *out, const struct fact *fact)
{
    switch (fact->kind) {
    case FACT_NUMBER:
        writer_add_number(out, fact->number);
        break;
    case FACT_LITERAL:
        writer_add_text(out, fact->text);
        break;
    case FACT_WORD:
        add_word(out, fact->text);
        break;
    case FACT_QUOTE:
        add_quote(out, fact->text);
        break;
    case FACT_CHARACTER:
        add_character(out, (int32_t)fact->number);
        break;
    case FACT_TERM:
        add_word(out, term_wordings[fact->number].word);
        break;
    case FACT_LIST:
        add_list(out, fact);
        break;
    case FACT_STONES:
        add_stones(out, fact->stones);
        break;
    }
}

void facts_write_members(struct facts facts, char *members, size_t size)
{
    struct writer out = writer_over(members, size);
    for (size_t i = 0; i < facts.count; i++) {
        const struct fact *fact = &facts.items[i];
        if (fact->name == NULL) {
            continue;
        }
        size_t before = out.length;
        writer_add_text(&out, ",");
        add_word(&out, fact->name);
        writer_add_text(&out, ":");
        add_value(&out, fact);
        if (out.full) {
            writer_rewind(&out, before);
        }
    }
}
