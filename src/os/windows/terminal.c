/* A console takes UTF-16, and an older one knows no escapes. So what the command prints to one goes
 * through a pipe to a thread that translates it. The console's code page is left alone, since a
 * change would outlast a crash, and may change the font to one that has no Chinese. */
#include "os/terminal.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/base/text.h"
#include "os/files.h"
#include "os/windows/convert.h"

#include <shellapi.h>

enum { CHUNK_SIZE = 4096, UTF8_PER_UTF16 = 3, ESCAPE = 033 };

struct relay {
    int source; /* the end of the pipe that the thread reads */
    HANDLE console;
    HANDLE thread;
    WORD plain; /* the colours that the console had */
    bool in_escape;
    int parameter;
};

static HANDLE standard_handle(int stream)
{
    return GetStdHandle(STD_INPUT_HANDLE - (DWORD)stream);
}

bool terminal_is_attached(int stream)
{
    return is_console(standard_handle(stream));
}

const char *terminal_locale(void)
{
    /* Many schools have English menus and Chinese regional settings, or the other way round. */
    bool chinese = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE ||
                   PRIMARYLANGID(GetUserDefaultLangID()) == LANG_CHINESE;
    return chinese ? "zh" : "";
}

/* Reads an escape such as ESC[1;32m, whose last number is a colour from 30 to 37, or 0. */
static void follow_escape(struct relay *relay, int32_t character)
{
    enum { FIRST_COLOR = 30, FOREGROUND = 0xF };
    bool is_digit = character >= '0' && character <= '9';
    if (character == 'm') {
        int color = relay->parameter - FIRST_COLOR;
        int foreground = (color & 1 ? FOREGROUND_RED : 0) | (color & 2 ? FOREGROUND_GREEN : 0) |
                         (color & 4 ? FOREGROUND_BLUE : 0) | FOREGROUND_INTENSITY;
        int colored = (relay->plain & ~FOREGROUND) | foreground;
        SetConsoleTextAttribute(relay->console, color < 0 ? relay->plain : (WORD)colored);
    }
    relay->parameter = is_digit ? relay->parameter % 10 * 10 + (character - '0') : 0;
    relay->in_escape = is_digit || character == ESCAPE || character == '[' || character == ';';
}

static void show(const struct relay *relay, const unsigned char *start, const unsigned char *end)
{
    wchar_t utf16[CHUNK_SIZE];
    int count =
        MultiByteToWideChar(CP_UTF8, 0, (const char *)start, (int)(end - start), utf16, CHUNK_SIZE);
    DWORD written = 0;
    WriteConsoleW(relay->console, utf16, (DWORD)count, &written, NULL);
}

/* Leaves in the text only a character that has not all arrived. */
static void translate(struct relay *relay, struct text *text)
{
    const unsigned char *unshown = text->next;
    for (int32_t found = text_next(text); found != TEXT_EXHAUSTED; found = text_next(text)) {
        if (found == ESCAPE) {
            show(relay, unshown, text->next - 1);
        }
        if (found == ESCAPE || relay->in_escape) {
            follow_escape(relay, found);
            unshown = text->next;
        }
    }
    show(relay, unshown, text->next);
}

static DWORD WINAPI run_relay(void *context)
{
    struct relay *relay = context;
    unsigned char bytes[CHUNK_SIZE];
    for (size_t kept = 0;;) {
        ptrdiff_t length = file_read(relay->source, bytes + kept, sizeof bytes - kept);
        if (length <= 0) {
            return 0;
        }
        struct text text = {bytes, bytes + kept + length, TEXT_UTF8, false};
        translate(relay, &text);
        kept = (size_t)(text.end - text.next);
        memmove(bytes, text.next, kept);
    }
}

/* Both streams share the pipe, so that what they print keeps its order. */
static bool start_relay(struct relay *relay)
{
    HANDLE self = GetCurrentProcess();
    HANDLE console =
        standard_handle(terminal_is_attached(STANDARD_OUTPUT) ? STANDARD_OUTPUT : STANDARD_ERROR);
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(console, &screen)) {
        return true;
    }
    int ends[2];
    if (!DuplicateHandle(self, console, self, &relay->console, 0, FALSE, DUPLICATE_SAME_ACCESS) ||
        _pipe(ends, CHUNK_SIZE, _O_BINARY | _O_NOINHERIT) != 0) {
        return false;
    }
    relay->plain = screen.wAttributes;
    relay->source = ends[0];
    relay->thread = CreateThread(NULL, 0, run_relay, relay, 0, NULL);
    const bool attached[] = {
        [STANDARD_OUTPUT] = terminal_is_attached(STANDARD_OUTPUT),
        [STANDARD_ERROR] = terminal_is_attached(STANDARD_ERROR),
    };
    bool started = relay->thread != NULL;
    for (int stream = STANDARD_OUTPUT; started && stream <= STANDARD_ERROR; stream++) {
        /* Only the C library is to see the pipe. The standard handle stays a console. */
        started =
            !attached[stream] || (_dup2(ends[1], stream) == 0 &&
                                  SetStdHandle(STD_INPUT_HANDLE - (DWORD)stream, relay->console));
    }
    return _close(ends[1]) == 0 && started &&
           (!attached[STANDARD_OUTPUT] || setvbuf(stdout, NULL, _IONBF, 0) == 0);
}

/* The thread ends when it has shown all that was printed. */
static void finish_relay(const struct relay *relay)
{
    if (relay->thread != NULL) {
        fclose(stdout);
        fclose(stderr);
        WaitForSingleObject(relay->thread, INFINITE);
    }
}

/* One allocation holds the list and its words. main() got them in the user's code page. */
static char **read_arguments(void)
{
    const wchar_t *line = GetCommandLineW();
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(line, &count);
    size_t room = UTF8_PER_UTF16 * (wcslen(line) + 1);
    char **words = wide != NULL ? calloc(1, (size_t)count * sizeof *words + room) : NULL;
    for (size_t used = 0, i = 1; words != NULL && i < (size_t)count; i++) {
        words[i - 1] = (char *)(words + count) + used;
        (void)to_utf8(words[i - 1], (int)(room - used), wide[i]); /* There is room for it. */
        used += strlen(words[i - 1]) + 1;
    }
    LocalFree(wide);
    return words;
}

int terminal_run(int argc, char **argv, int (*run)(char **words))
{
    (void)argc;
    (void)argv;
    /* A stream that is closed cannot be set, and its first use will say so. */
    for (int stream = STANDARD_INPUT; stream <= STANDARD_ERROR; stream++) {
        (void)_setmode(stream, _O_BINARY);
    }
    struct relay relay = {0};
    char **words = read_arguments();
    int status = EXIT_FAILURE;
    if (words != NULL && setvbuf(stderr, NULL, _IONBF, 0) == 0 && start_relay(&relay)) {
        status = run(words);
    } else {
        fputs("fourline: cannot set up the console\n", stderr);
    }
    finish_relay(&relay);
    free(words);
    return status;
}
