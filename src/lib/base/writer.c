#include "lib/base/writer.h"

#include <stdio.h>
#include <string.h>

struct writer writer_over(char *room, size_t size)
{
    room[0] = '\0';
    return (struct writer){.text = room, .size = size};
}

void writer_add(struct writer *writer, const char *bytes, size_t length)
{
    if (writer->full || length >= writer->size - writer->length) {
        writer->full = true;
        return;
    }
    memcpy(writer->text + writer->length, bytes, length);
    writer->length += length;
    writer->text[writer->length] = '\0';
}

void writer_add_text(struct writer *writer, const char *text)
{
    writer_add(writer, text, strlen(text));
}

void writer_add_number(struct writer *writer, long long number)
{
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%lld", number);
    writer_add_text(writer, digits);
}

void writer_rewind(struct writer *writer, size_t length)
{
    writer->length = length;
    writer->text[length] = '\0';
    writer->full = false;
}
