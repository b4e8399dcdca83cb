#include "lib/base/fact.h"

#include "lib/base/json.h"
#include "lib/base/text.h"

const char *fact_list_item(const struct fact *fact, long long index)
{
    if (fact->list != NULL) {
        return fact->list[index];
    }
    const char *item = fact->text;
    for (; index > 0; index--) {
        item += strlen(item) + 1;
    }
    return item;
}

static void add_member(struct buffer *out, const struct fact *fact)
{
    const char *name = fact->name;
    const char *packed = fact->text; /* the rest of a list that lies there */
    char text[TEXT_QUOTE_SIZE];
    switch (fact->kind) {
    case FACT_NUMBER:
        json_add_number(out, name, fact->number);
        break;
    case FACT_LITERAL:
        json_add_literal(out, name, fact->text);
        break;
    case FACT_WORD:
        json_add_string(out, name, fact->text);
        break;
    case FACT_QUOTE:
        /* The member holds just what the sentence shows between its quotation marks. */
        text_quote(fact->text, text);
        json_add_bytes(out, name, text + strlen("'"), strlen(text) - strlen("''"));
        break;
    case FACT_CHARACTER:
        json_add_bytes(out, name, text, text_encode((int32_t)fact->number, text));
        if (fact->number >= TEXT_BAD_BYTE) {
            json_add_number(out, "byte", fact->number - TEXT_BAD_BYTE);
        }
        break;
    case FACT_PHRASE:
        json_add_string(out, name, strrchr(fact->text, '.') + 1);
        break;
    case FACT_MESSAGE:
        break;
    case FACT_LIST:
        json_begin_array(out, name);
        for (long long i = 0; i < fact->number; i++) {
            const char *word = fact->list != NULL ? fact->list[i] : packed;
            size_t length = strlen(word);
            json_add_bytes(out, NULL, word, length);
            packed = word + length + 1;
        }
        json_end_array(out);
        break;
    case FACT_STONES:
        json_begin_object(out, name);
        json_add_number(out, "black", fact->stones.black);
        json_add_number(out, "white", fact->stones.white);
        json_add_number(out, "blank", fact->stones.blank);
        json_end_object(out);
        break;
    }
}

void facts_add_members(struct buffer *out, struct facts facts)
{
    for (size_t i = 0; i < facts.count; i++) {
        if (facts.items[i].name != NULL) {
            add_member(out, &facts.items[i]);
        }
    }
}

/* Copies the strings that the fact points to, each with its NUL. */
static void copy_texts(struct buffer *texts, const struct fact *fact)
{
    if (fact->kind == FACT_LIST) {
        for (long long i = 0; i < fact->number; i++) {
            const char *word = fact_list_item(fact, i);
            buffer_add(texts, word, strlen(word) + 1);
        }
    } else if (fact->text != NULL) {
        size_t length = strlen(fact->text);
        bool never_shown_whole = fact->kind == FACT_QUOTE && length > TEXT_QUOTE_SIZE;
        buffer_add(texts, fact->text, never_shown_whole ? TEXT_QUOTE_SIZE : length);
        buffer_add_char(texts, '\0');
    }
}

void message_add_facts(struct message *message, struct facts facts)
{
    for (size_t i = 0; i < facts.count && message->count < MESSAGE_FACTS_MAX; i++) {
        struct fact fact = facts.items[i];
        struct buffer texts = buffer_over(message->texts, sizeof message->texts);
        texts.length = message->texts_length;
        copy_texts(&texts, &fact);
        if (fact.name == NULL || texts.state != BUFFER_OK) {
            continue;
        }
        if (fact.kind == FACT_LIST) {
            fact.list = NULL;
        }
        message->facts[message->count] = fact;
        message->text_starts[message->count++] = message->texts_length;
        message->texts_length = texts.length;
    }
}

void message_set(struct message *message, const char *key, struct facts facts)
{
    message->key = key;
    message->count = 0;
    message->texts_length = 0;
    message_add_facts(message, facts);
}

struct facts message_facts(const struct message *message, struct fact room[MESSAGE_FACTS_MAX])
{
    for (size_t i = 0; i < message->count; i++) {
        room[i] = message->facts[i];
        room[i].text = message->texts + message->text_starts[i];
    }
    return (struct facts){room, message->count};
}
