/* Notepad may save UTF-16, or put a byte order mark before UTF-8, and a Chinese editor saves GBK.
 * Compilers take plain UTF-8 best, and it is what a judge gets when a source is pasted. The first
 * of these rules that fits decides:
 *
 *   1. A source that starts as UTF-16 is UTF-16.
 *   2. One that is valid UTF-8 is UTF-8.
 *   3. One that declares an encoding other than UTF-8, as Python allows, is left to Python.
 *   4. One that the system can convert from GBK is GBK.
 *
 * Any other is left as it is. Editors save a file without reading its declaration, so one that the
 * bytes contradict is erased. */
#include "cli/judge/encoding.h"

#include <ctype.h>
#include <strings.h>

#include "lib/base/text.h"
#include "os/files.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define KEYWORD "coding"

/* Python's rule (PEP 263): a comment on line 1 or 2 that holds "coding:" or "coding=". Returns
 * where that colon or equals sign is, or NULL. */
static char *find_declaration(char *line)
{
    for (int number = 1; number <= 2; number++) {
        char *end = line + strcspn(line, "\r\n");
        bool is_comment = line[strspn(line, " \t\f")] == '#';
        for (char *word = line; is_comment && (word = strstr(word, KEYWORD)) && word < end;) {
            word += strlen(KEYWORD);
            if (*word == ':' || *word == '=') {
                return word;
            }
        }
        line = end + (*end == '\r');
        line += *line == '\n';
    }
    return NULL;
}

/* Python reads a name of ASCII letters and digits, and ignores a declaration that has none. */
static bool names_other_encoding(const char *declaration)
{
    const char *name = declaration + 1 + strspn(declaration + 1, " \t");
    return isalnum((unsigned char)*name) && strncasecmp(name, "utf", strlen("utf")) != 0;
}

void encoding_make_utf8(struct buffer *source, bool may_declare)
{
    struct buffer utf8 = {0};
    const char *original = buffer_string(source);
    size_t length = source->length;
    if (text_as_utf8(original, &length, &utf8) != original) {
        buffer_free(source);
        *source = utf8;
    }
    if (strncmp(buffer_string(source), BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        source->length -= strlen(BYTE_ORDER_MARK);
        memmove(source->data, source->data + strlen(BYTE_ORDER_MARK), source->length);
    }
    const char *bytes = buffer_string(source);
    char *declaration = NULL;
    while (may_declare && source->length > 0 && (declaration = find_declaration(source->data))) {
        if (names_other_encoding(declaration) && !text_is_valid(bytes, source->length)) {
            return;
        }
        *declaration = ' ';
    }
    recode_if_gbk(source);
}
