#include "cli/console.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/text.h"
#include "os/terminal.h"

enum { SAID_SIZE = 4 * PATH_SIZE };

/* The choice is kept where the locale and NO_COLOR are: in the environment. */
#define LANGUAGE_VARIABLE "FOURLINE_LANG"

static bool choose_language(const struct flag *flag, struct failure *failure)
{
    static char *const settings[LANGUAGE_COUNT] = {LANGUAGE_VARIABLE "=en",
                                                   LANGUAGE_VARIABLE "=zh"};
    int language = LANGUAGE_ENGLISH;
    bool is_known = flag_choice(flag, language_names, LANGUAGE_COUNT, &language, failure);
    need_memory(!is_known || putenv(settings[language]) == 0);
    return is_known;
}

bool say_read_flags(char **words, struct flag *flags, int count, struct failure *failure)
{
    assert(count < FLAGS_MAX);
    struct flag all[FLAGS_MAX];
    for (int i = 0; i < count; i++) {
        all[i] = flags[i];
    }
    all[count] = (struct flag){LANGUAGE_FLAG, .takes_value = true};
    bool understood = flags_read(words, all, count + 1, failure);
    for (int i = 0; i < count; i++) {
        flags[i] = all[i];
    }
    /* The help, or a complaint about another flag, must come in that language too. */
    return (!all[count].given || choose_language(&all[count], failure)) && understood;
}

static bool is_attached(FILE *stream)
{
    return terminal_is_attached(stream == stderr ? STANDARD_ERROR : STANDARD_OUTPUT);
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
    bool chinese = locale_wants_chinese(terminal_locale()) && is_attached(stream);
    return chinese ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
}

void say(FILE *stream, const char *key, struct facts facts)
{
    char room[SAID_SIZE];
    struct buffer out = buffer_over(room, sizeof room);
    sentence_add(&out, say_language(stream), key, facts);
    terminal_write(stream, buffer_string(&out));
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

bool say_errno(const char *key, const char *path)
{
    return say_error(
        key, FACTS(fact_if(path != NULL, fact_word("path", path)), fact_errno("error", errno)));
}

bool console_is_terminal(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool declined = no_color != NULL && no_color[0] != '\0';
    bool dumb = terminal != NULL && strcmp(terminal, "dumb") == 0;
    return !declined && !dumb && is_attached(stream);
}

void console_show_progress(const char *key, struct facts facts)
{
    if (console_is_terminal(stderr)) {
        fputc('\r', stderr);
        say(stderr, key, facts);
    }
}

void console_clear_progress(void)
{
    enum { PROGRESS_WIDTH = 60 };
    if (console_is_terminal(stderr)) {
        fprintf(stderr, "\r%*s\r", PROGRESS_WIDTH, "");
    }
}

void need_memory(bool has_succeeded)
{
    if (!has_succeeded) {
        say_error("command.no_memory", NO_FACTS);
        exit(STATUS_FAILED);
    }
}

const char *need_text(struct buffer *buffer)
{
    need_memory(buffer->state == BUFFER_OK);
    return buffer_string(buffer);
}

void *need_zeros(size_t count, size_t size)
{
    void *zeros = calloc(count > 0 ? count : 1, size);
    need_memory(zeros != NULL);
    return zeros;
}

void need_added(struct string_list *list, const char *string)
{
    need_memory(string_list_add(list, string));
}

enum status console_bad_usage(const struct failure *failure)
{
    if (failure->asked_for != ASKED_FOR_NOTHING) {
        return failure->asked_for == ASKED_FOR_HELP ? STATUS_HELP : STATUS_VERSION;
    }
    say_message(&failure->wording);
    return STATUS_BAD_USAGE;
}
