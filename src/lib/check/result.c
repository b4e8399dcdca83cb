#include "lib/check/result.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/text.h"

enum { HASH_MULTIPLIER = 16777619 }; /* the prime of the FNV hashes */

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Judges compare text, so a number must be just as printf() writes it: 05 and +5 are not 5.
 * Writing the value back and comparing also rejects other characters, and too many digits. */
static bool read_plain_number(const char *start, const char *end, long long *number)
{
    bool negative = start < end && *start == '-';
    unsigned long long sum = 0;
    for (const char *digit = start + negative; digit < end; digit++) {
        sum = 10 * sum + (unsigned)(*digit - '0');
    }
    long long value = (long long)(negative ? 0 - sum : sum);
    char text[sizeof "-9223372036854775808"];
    size_t length = (size_t)(end - start);
    bool is_plain = (size_t)snprintf(text, sizeof text, "%lld", value) == length &&
                    memcmp(text, start, length) == 0;
    *number = is_plain ? value : 0;
    return is_plain;
}

/* Skips a number with a fraction, which is more likely to be a time than an answer. */
static void find_readings(int32_t readings[READING_COUNT], const char *start, const char *end)
{
    for (int i = 0; i < READING_COUNT; i++) {
        readings[i] = NO_READING;
    }
    for (const char *next = start; next < end;) {
        if (!is_digit(*next++)) {
            continue;
        }
        const char *first = next - 1 - (next - 1 > start && next[-2] == '-');
        while (next < end &&
               (is_digit(*next) || (*next == '.' && next + 1 < end && is_digit(next[1])))) {
            next++;
        }
        long long number = 0;
        if (read_plain_number(first, next, &number) && number > NO_READING && number <= INT32_MAX) {
            memmove(&readings[1], &readings[0], (READING_FIRST - 1) * sizeof *readings);
            readings[0] = (int32_t)number;
            if (readings[READING_FIRST] == NO_READING) {
                readings[READING_FIRST] = readings[0];
            }
        }
    }
}

static const char *kind_of_invisible(int32_t character)
{
    if (character == TEXT_BYTE_ORDER_MARK) {
        return "byte_order_mark";
    }
    if (character == '\0' || character == '\033') {
        return character == '\0' ? "nul" : "escape";
    }
    if (character < 0xA0) {
        return "control";
    }
    bool is_space = character == 0xA0 || (character >= 0x2000 && character <= 0x200A) ||
                    character == 0x202F || character == 0x205F || character == 0x3000;
    return is_space ? "space" : "zero_width";
}

static const char *find_invisible(const char *start, const char *end)
{
    struct text text = text_of(start, (size_t)(end - start), TEXT_UTF8);
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        if (found != '\r' && text_is_invisible(found)) {
            return kind_of_invisible(found);
        }
    }
    return NULL;
}

static enum verdict judge_output(struct result *result, const char *start, const char *end)
{
    while (start < end && is_space(*start)) {
        start++;
    }
    while (start < end && is_space(end[-1])) {
        end--;
    }
    for (const char *next = start; next < end; next++) {
        result->hash = (result->hash + (unsigned char)*next + 1) * HASH_MULTIPLIER;
    }
    find_readings(result->readings, start, end);
    if (start == end) {
        return VERDICT_NO_OUTPUT;
    }
    if (!read_plain_number(start, end, &result->number)) {
        result->has_text = true;
        result->invisible = find_invisible(start, end);
        return VERDICT_NOT_A_NUMBER;
    }
    return result->number == result->expected ? VERDICT_RIGHT : VERDICT_WRONG;
}

/* The end of the output is where an answer or the cause of a crash is. */
static bool keep_output(struct result *result, const char *output, size_t length)
{
    size_t kept = length < RESULT_OUTPUT_KEPT ? length : RESULT_OUTPUT_KEPT;
    char utf8[RESULT_OUTPUT_KEPT * TEXT_UTF8_MAX + 1];
    size_t written = 0;
    struct text text = text_of(output + length - kept, kept, TEXT_UTF8);
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        written += text_encode(found == '\0' ? TEXT_BAD_BYTE : found, utf8 + written);
    }
    utf8[written++] = '\0';
    result->truncated = kept < length;
    result->output = malloc(written);
    if (result->output == NULL) {
        return false;
    }
    memcpy(result->output, utf8, written);
    return true;
}

bool result_judge(struct result *result, struct ending ending, const char *output, size_t length)
{
    if (ending.cutoff != CUTOFF_NONE) {
        result->verdict = ending.cutoff == CUTOFF_TIME ? VERDICT_TIME_OUT : VERDICT_FLOOD;
    } else if (ending.signal != 0) {
        result->verdict = VERDICT_CRASH;
        result->number = ending.signal;
    } else if (ending.exit_status != 0) {
        judge_output(result, output, output + length);
        result->verdict = VERDICT_EXIT_STATUS;
        result->number = ending.exit_status;
    } else {
        result->verdict = judge_output(result, output, output + length);
    }
    return !result_has_failed(result) || keep_output(result, output, length);
}
