#include "cli/document.h"

#include "cli/console.h"
#include "lib/base/text.h"

struct document document_for_output(void)
{
    return (struct document){.language = say_language(stdout),
                             .has_color = console_is_terminal(stdout)};
}

bool document_print(struct document *document, FILE *stream)
{
    bool whole = document->text.state == BUFFER_OK || console_fail_no_memory();
    fputs(buffer_string(&document->text), stream);
    buffer_free(&document->text);
    return whole;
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
