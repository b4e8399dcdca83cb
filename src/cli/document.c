#include "cli/document.h"

#include "cli/console.h"
#include "lib/base/text.h"
#include "os/terminal.h"

enum { LINE_WIDTH = 79 };

struct document document_for(FILE *stream)
{
    return (struct document){.language = say_language(stream),
                             .has_color = console_is_terminal(stream)};
}

void document_print(struct document *document, FILE *stream)
{
    terminal_write(stream, need_text(&document->text));
    buffer_free(&document->text);
}

void document_add(struct document *document, const char *text)
{
    buffer_add_text(&document->text, text);
}

void document_add_styled(struct document *document, enum style style, const char *text)
{
    static const char *const escapes[] = {
        [STYLE_GOOD] = "\033[1;32m",
        [STYLE_BAD] = "\033[1;31m",
        [STYLE_MARKED] = "\033[1;36m",
    };
    document_add(document, document->has_color ? escapes[style] : "");
    document_add(document, text);
    document_add(document, document->has_color ? "\033[0m" : "");
}

void document_say(struct document *document, const char *key, struct facts facts)
{
    sentence_add(&document->text, document->language, key, facts);
    document_add(document, "\n");
}

static bool is_among(int32_t character, const char *marks)
{
    char utf8[TEXT_UTF8_MAX + 1] = "";
    text_encode(character, utf8);
    return strstr(marks, utf8) != NULL;
}

/* Chinese has no spaces. Its lines may end beside any character, but keep their punctuation. */
static bool may_break_between(int32_t before, int32_t after)
{
    return (text_character_width(before) > 1 || text_character_width(after) > 1) &&
           !is_among(before, "（“") && !is_among(after, "，。、；：？！）”");
}

/* The length of the start of the text that must stay on one line, and its width. */
static size_t measure_word(const char *word, size_t *width)
{
    struct text text = text_of(word, strcspn(word, " "), TEXT_UTF8);
    size_t length = 0;
    *width = 0;
    for (int32_t before = 0, found; (found = text_next(&text)) != TEXT_EXHAUSTED; before = found) {
        if (length > 0 && may_break_between(before, found)) {
            break;
        }
        *width += text_character_width(found);
        length = (size_t)((const char *)text.next - word);
    }
    return length;
}

void document_fold(struct document *document, const char *label, const char *text)
{
    struct buffer *out = &document->text;
    size_t column = text_width(label);
    /* A Chinese label ends with a wide mark, which brings its own space. */
    for (bool spaced = column > 0 && column == strlen(label); *text != '\0'; text += spaced) {
        size_t width = 0;
        size_t length = measure_word(text, &width);
        if (column > 0 && column + spaced + width > LINE_WIDTH) {
            buffer_add_char(out, '\n');
            column = 0;
        } else if (spaced) {
            buffer_add_char(out, ' ');
            column++;
        }
        buffer_add(out, text, length);
        column += width;
        text += length;
        spaced = *text == ' ';
    }
    buffer_add_char(out, '\n');
}

static void show_line(struct document *document, const char *bytes, size_t length)
{
    struct text text = text_of(bytes, length, TEXT_UTF8);
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        char shown[sizeof "<U+FFFFFFFF>"] = "";
        if (text_is_invisible(found)) {
            snprintf(shown, sizeof shown, "<U+%04X>", (unsigned)found);
        } else {
            text_encode_safely(found == '\t' ? ' ' : found, shown);
        }
        document_add(document, shown);
    }
}

void document_show(struct document *document, const char *margin, const char *bytes, size_t length)
{
    for (const char *line = bytes, *end = bytes + length; line < end;) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        size_t size = (size_t)((line_end != NULL ? line_end : end) - line);
        document_add(document, margin);
        show_line(document, line, size - (size > 0 && line[size - 1] == '\r'));
        document_add(document, "\n");
        line = line_end != NULL ? line_end + 1 : end;
    }
}
