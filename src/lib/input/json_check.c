#include "lib/input/json_check.h"

#include "lib/input/json_walk.h"

enum {
    DEPTH_MAX = 16,        /* valid requests nest 5 deep; the rest lets a wrong type be named */
    NUMBER_LENGTH_MAX = 63 /* cJSON reads no further */
};

/* The NUL at `end` matches nothing in the grammar, so no step needs a bounds check. */
struct scanner {
    const char *text;
    const char *next;
    const char *end;
    struct problem *problem;
};

static bool scan_value(struct scanner *scanner, int depth);

static struct fact offset_of(const struct scanner *scanner)
{
    return fact_number("offset", scanner->next - scanner->text);
}

static bool fail_here(struct scanner *scanner, enum reason reason)
{
    return problem_set(scanner->problem, reason, FACTS(offset_of(scanner)));
}

static bool fail_limit(struct scanner *scanner, enum reason reason, int limit)
{
    return problem_set(scanner->problem, reason,
                       FACTS(offset_of(scanner), fact_number("max", limit)));
}

static bool shell_took_quotes(const struct scanner *scanner)
{
    bool lost = memchr(scanner->text, '"', (size_t)(scanner->end - scanner->text)) == NULL &&
                strpbrk(scanner->text, ":,") != NULL;
    bool mangled = *scanner->next == '\'' || (*scanner->next == '\\' && scanner->next[1] == '"');
    return lost || mangled;
}

static int32_t peek_character(const struct scanner *scanner, size_t *length)
{
    struct text rest = text_of(scanner->next, (size_t)(scanner->end - scanner->next), TEXT_UTF8);
    int32_t character = text_next(&rest);
    *length = (size_t)((const char *)rest.next - scanner->next);
    return character;
}

static bool fail(struct scanner *scanner, enum term expected)
{
    size_t length = 0;
    int32_t character = peek_character(scanner, &length);
    bool ended = character == TEXT_EXHAUSTED;
    return problem_set(
        scanner->problem, ended ? REASON_UNEXPECTED_END : REASON_UNEXPECTED_CHARACTER,
        FACTS(fact_if(!ended, fact_character("found", character)), offset_of(scanner),
              fact_term("expected", expected),
              fact_if(shell_took_quotes(scanner), fact_term("hint", TERM_SHELL_QUOTING))));
}

static bool take(struct scanner *scanner, char wanted)
{
    if (*scanner->next != wanted) {
        return false;
    }
    scanner->next++;
    return true;
}

static void skip_space(struct scanner *scanner)
{
    scanner->next = json_skip_space(scanner->next);
}

/* The UTF-16 unit that an escape such as \u00e9 stands for, or -1. */
static int escaped_unit(const char *escape)
{
    if (escape[0] != '\\' || escape[1] != 'u') {
        return -1;
    }
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        int digit = text_hex_digit(escape[i]);
        if (digit < 0) {
            return -1;
        }
        unit = unit * 16 + digit;
    }
    return unit;
}

static bool scan_escape(struct scanner *scanner)
{
    const ptrdiff_t unit_length = sizeof "\\u0000" - 1;
    char letter = scanner->next[1];
    if (letter != '\0' && strchr("\"\\/bfnrt", letter) != NULL) {
        scanner->next += 2;
        return true;
    }
    int unit = escaped_unit(scanner->next);
    if (unit < 0) {
        return fail_here(scanner, REASON_BAD_ESCAPE);
    }
    if (unit == 0) {
        return fail_here(scanner, REASON_NUL_ESCAPE);
    }
    bool high = (unit & 0xFC00) == 0xD800;
    bool low = (unit & 0xFC00) == 0xDC00;
    if (low || (high && (escaped_unit(scanner->next + unit_length) & 0xFC00) != 0xDC00)) {
        return fail_here(scanner, REASON_LONE_SURROGATE);
    }
    scanner->next += high ? 2 * unit_length : unit_length;
    return true;
}

static bool is_plain(char byte)
{
    return (unsigned char)byte >= ' ' && (unsigned char)byte < 0x80 && byte != '"' && byte != '\\';
}

/* Starts behind the opening quote. */
static bool scan_string(struct scanner *scanner)
{
    for (;;) {
        const char *next = scanner->next;
        while (is_plain(*next)) {
            next++;
        }
        scanner->next = next;
        if (take(scanner, '"')) {
            return true;
        }
        if (*next == '\\') {
            if (!scan_escape(scanner)) {
                return false;
            }
            continue;
        }
        size_t length = 0;
        int32_t character = peek_character(scanner, &length);
        if (character < ' ' || character >= TEXT_BAD_BYTE) {
            return fail(scanner, TERM_MORE_STRING);
        }
        scanner->next += length;
    }
}

static bool scan_digits(struct scanner *scanner)
{
    size_t count = strspn(scanner->next, "0123456789");
    scanner->next += count;
    return count > 0 || fail(scanner, TERM_DIGIT);
}

static bool scan_number(struct scanner *scanner)
{
    const char *start = scanner->next;
    take(scanner, '-');
    if (!take(scanner, '0') && !scan_digits(scanner)) {
        return false;
    }
    if (take(scanner, '.') && !scan_digits(scanner)) {
        return false;
    }
    if (take(scanner, 'e') || take(scanner, 'E')) {
        if (!take(scanner, '+')) {
            take(scanner, '-');
        }
        if (!scan_digits(scanner)) {
            return false;
        }
    }
    if (scanner->next - start > NUMBER_LENGTH_MAX) {
        scanner->next = start;
        return fail_limit(scanner, REASON_LONG_NUMBER, NUMBER_LENGTH_MAX);
    }
    return true;
}

static bool take_word(struct scanner *scanner, const char *word)
{
    if (strncmp(scanner->next, word, strlen(word)) != 0) {
        return false;
    }
    scanner->next += strlen(word);
    return true;
}

static bool scan_name(struct scanner *scanner)
{
    skip_space(scanner);
    if (!take(scanner, '"')) {
        return fail(scanner, TERM_FIELD_NAME);
    }
    if (!scan_string(scanner)) {
        return false;
    }
    skip_space(scanner);
    return take(scanner, ':') || fail(scanner, TERM_COLON);
}

static bool scan_container(struct scanner *scanner, int depth)
{
    if (depth == DEPTH_MAX) {
        return fail_limit(scanner, REASON_DEEP_NESTING, DEPTH_MAX);
    }
    bool object = *scanner->next++ == '{';
    char closer = object ? '}' : ']';
    skip_space(scanner);
    for (bool more = *scanner->next != closer; more; more = take(scanner, ',')) {
        if ((object && !scan_name(scanner)) || !scan_value(scanner, depth + 1)) {
            return false;
        }
        skip_space(scanner);
    }
    return take(scanner, closer) || fail(scanner, object ? TERM_MORE_MEMBERS : TERM_MORE_ITEMS);
}

static bool scan_value(struct scanner *scanner, int depth)
{
    skip_space(scanner);
    char first = *scanner->next;
    if (take(scanner, '"')) {
        return scan_string(scanner);
    }
    if (first == '{' || first == '[') {
        return scan_container(scanner, depth);
    }
    if (first == '-' || (first >= '0' && first <= '9')) {
        return scan_number(scanner);
    }
    return take_word(scanner, "true") || take_word(scanner, "false") ||
           take_word(scanner, "null") || fail(scanner, TERM_JSON_VALUE);
}

bool json_check(struct json_source *source, struct problem *problem)
{
    struct scanner scanner = {source->start, source->next, source->end, problem};
    bool valid = scan_value(&scanner, 0);
    source->next = scanner.next;
    return valid;
}

bool json_fail_at_extra_text(const struct json_source *source, struct problem *problem)
{
    return fail(&(struct scanner){source->start, source->next, source->end, problem}, TERM_END);
}
