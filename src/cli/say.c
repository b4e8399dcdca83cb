#include "cli/say.h"

#include <assert.h>
#include <stdlib.h>

#include "lib/base/text.h"
#include "os/files.h"
#include "os/terminal.h"

enum { LINE_WIDTH = 79, SAID_SIZE = 4 * PATH_SIZE };

/* The choice is kept where the locale and NO_COLOR are: in the environment. */
#define LANGUAGE_VARIABLE "FOURLINE_LANG"

static const char *const language_names[LANGUAGE_COUNT] = {"en", "zh"};

static bool choose_language(const struct flag *flag, struct failure *failure)
{
    static char *const settings[LANGUAGE_COUNT] = {LANGUAGE_VARIABLE "=en",
                                                   LANGUAGE_VARIABLE "=zh"};
    int language = LANGUAGE_ENGLISH;
    return flag_choice(flag, language_names, LANGUAGE_COUNT, &language, failure) &&
           (putenv(settings[language]) == 0 || failure_say(failure, "command.no_memory", NO_FACTS));
}

bool say_read_flags(char **words, struct flag *flags, int count, struct failure *failure)
{
    assert(count < FLAGS_MAX);
    struct flag all[FLAGS_MAX];
    for (int i = 0; i < count; i++) {
        all[i] = flags[i];
    }
    all[count] = (struct flag){LANGUAGE_FLAG, .takes_value = true, .newer = true};
    bool understood = flags_read(words, all, count + 1, failure);
    for (int i = 0; i < count; i++) {
        flags[i] = all[i];
    }
    /* The help, or a complaint about another flag, must come in that language too. */
    return (!all[count].given || choose_language(&all[count], failure)) && understood;
}

/* We write UTF-8, which a terminal set to GBK or Big5 would show as nonsense. */
static bool locale_wants_chinese(const char *locale)
{
    const char *charset = strchr(locale, '.');
    bool utf8 = charset == NULL || strstr(charset, "UTF") != NULL || strstr(charset, "utf") != NULL;
    return strncmp(locale, "zh", strlen("zh")) == 0 && utf8;
}

enum language say_language(FILE *stream)
{
    const char *asked = getenv(LANGUAGE_VARIABLE);
    int language = asked != NULL ? text_to_choice(asked, language_names, LANGUAGE_COUNT) : -1;
    if (language >= 0) {
        return (enum language)language;
    }
    bool chinese = locale_wants_chinese(terminal_locale()) &&
                   terminal_is_attached(stream == stderr ? STANDARD_ERROR : STANDARD_OUTPUT);
    return chinese ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
}

void say(FILE *stream, const char *key, struct facts facts)
{
    char room[SAID_SIZE];
    struct buffer out = buffer_over(room, sizeof room);
    sentence_add(&out, say_language(stream), key, facts);
    fputs(buffer_string(&out), stream);
}

void say_line(FILE *stream, const char *key, struct facts facts)
{
    say(stream, key, facts);
    fputc('\n', stream);
}

bool say_error(const char *key, struct facts facts)
{
    fflush(stdout);
    fputs("fourline: ", stderr);
    say_line(stderr, key, facts);
    return false;
}

bool say_message(const struct message *message)
{
    struct fact room[MESSAGE_FACTS_MAX];
    return say_error(message->key, message_facts(message, room));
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

void say_fold(struct buffer *out, const char *label, const char *text)
{
    size_t column = text_width(label);
    /* A Chinese label ends with a wide colon, which brings its own space. */
    for (bool spaced = column > 0 && strstr(label, "：") == NULL; *text != '\0'; text += spaced) {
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
