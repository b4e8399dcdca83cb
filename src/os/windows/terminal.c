/* A console takes UTF-16, and an older one knows no escapes, so text is translated for it. Its code
 * page is left alone, since a change would outlast a crash, and may change the font to one that has
 * no Chinese. */
#include "os/terminal.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/windows/convert.h"

#include <shellapi.h>

enum { PIECE_SIZE = 4096, ESCAPE = 033 };

bool terminal_is_attached(int stream)
{
    return is_console(handle_of(stream));
}

/* A shell that had started this process would share its console. */
bool terminal_is_own_window(void)
{
    DWORD sharers[2];
    return terminal_is_attached(STANDARD_INPUT) && terminal_is_attached(STANDARD_OUTPUT) &&
           GetConsoleProcessList(sharers, 2) == 1;
}

const char *terminal_locale(void)
{
    /* Many schools have English menus and Chinese regional settings, or the other way round. */
    bool chinese = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE ||
                   PRIMARYLANGID(GetUserDefaultLangID()) == LANG_CHINESE;
    return chinese ? "zh" : "";
}

/* Obeys an escape such as ESC[1;32m, whose last digit is the colour, or ESC[0m. Returns its length.
 */
static size_t set_color(HANDLE console, WORD plain, const char *escape)
{
    enum { FOREGROUND = 0xF };
    size_t length = strcspn(escape, "m");
    int color = escape[length - 1] - '0';
    int foreground = (color & 1 ? FOREGROUND_RED : 0) | (color & 2 ? FOREGROUND_GREEN : 0) |
                     (color & 4 ? FOREGROUND_BLUE : 0) | FOREGROUND_INTENSITY;
    SetConsoleTextAttribute(console,
                            color == 0 ? plain : (WORD)((plain & ~FOREGROUND) | foreground));
    return length + (escape[length] != '\0');
}

/* Shows whole characters, up to the next escape at most. Returns how many bytes it took. */
static size_t show_piece(HANDLE console, const char *text)
{
    size_t length = 1;
    while (length < PIECE_SIZE && text[length] != '\0' && text[length] != ESCAPE) {
        length++;
    }
    while (length > 1 && (text[length] & 0xC0) == 0x80) {
        length--;
    }
    wchar_t utf16[PIECE_SIZE];
    int count = MultiByteToWideChar(CP_UTF8, 0, text, (int)length, utf16, PIECE_SIZE);
    DWORD written = 0;
    WriteConsoleW(console, utf16, (DWORD)count, &written, NULL);
    return length;
}

void terminal_write(FILE *stream, const char *text)
{
    HANDLE console = handle_of(_fileno(stream));
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(console, &screen)) {
        fputs(text, stream);
        return;
    }
    fflush(stream);
    while (*text != '\0') {
        text += *text == ESCAPE ? set_color(console, screen.wAttributes, text)
                                : show_piece(console, text);
    }
}

/* PowerShell 5.1 passes a completed folder name that has a space as ".\class a\". By the usual
 * rules that backslash escapes the quote, and the word swallows those after it. No name has a
 * quote in it, so where the text before one is such a folder, the quote does end the word. */
static wchar_t **split_command_line(const wchar_t *line, int *count)
{
    wchar_t *fixed = calloc(2 * wcslen(line) + 1, sizeof *fixed);
    if (fixed == NULL) {
        return NULL;
    }
    const wchar_t *quoted = NULL;
    bool escaped = false;
    for (wchar_t *end = fixed; *line != L'\0'; *end++ = *line++) {
        if (*line == L'"' && !escaped) {
            quoted = quoted == NULL ? end + 1 : NULL;
        } else if (*line == L'"' && quoted != NULL && wcschr(quoted, L' ') != NULL &&
                   GetFileAttributesW(quoted) != INVALID_FILE_ATTRIBUTES) {
            *end++ = L'\\';
            quoted = NULL;
        }
        escaped = *line == L'\\' && !escaped;
    }
    wchar_t **words = CommandLineToArgvW(fixed, count);
    free(fixed);
    return words;
}

/* main() got the arguments in the user's code page. One allocation holds the list and its words. */
char **terminal_open(int argc, char **argv)
{
    (void)argv;
    /* A stream that is closed cannot be set, and its first use will say so. */
    for (int stream = STANDARD_INPUT; stream <= STANDARD_ERROR; stream++) {
        (void)_setmode(stream, _O_BINARY);
    }
    (void)setvbuf(stderr, NULL, _IONBF, 0); /* If it fails, errors only come later. */
    const wchar_t *line = GetCommandLineW();
    wchar_t **wide = split_command_line(line, &argc);
    size_t room = UTF8_PER_UTF16 * (wcslen(line) + 1);
    char **words = wide != NULL ? calloc(1, (size_t)argc * sizeof *words + room) : NULL;
    for (size_t used = 0, i = 1; words != NULL && i < (size_t)argc; i++) {
        words[i - 1] = (char *)(words + argc) + used;
        (void)to_utf8(words[i - 1], (int)(room - used), wide[i]); /* There is room for it. */
        used += strlen(words[i - 1]) + 1;
    }
    LocalFree(wide);
    return words;
}
