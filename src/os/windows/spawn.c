/* Windows takes a program's arguments as one line, its environment as one block, and its handles
 * and its container as a list of attributes. This file writes the three. */
#include "os/windows/launch.h"

#include <stdio.h>
#include <stdlib.h>

enum { COMMAND_LINE_SIZE = 32768, ENVIRONMENT_SIZE = 32768 };
enum { ATTRIBUTES_MAX = 2, ATTRIBUTES_ROOM = 64 }; /* several times what they take */

/* Quotes a word so that the C library of the program gives it back as it was. Backslashes are
 * plain unless a quote follows them. */
static void add_word(struct buffer *line, const char *word)
{
    bool quoted = word[0] == '\0' || strpbrk(word, " \t\"") != NULL;
    buffer_add_text(line, quoted ? "\"" : "");
    for (const char *next = word; *next != '\0'; next++) {
        char after_backslashes = next[strspn(next, "\\")];
        bool escaped = after_backslashes == '"' || (quoted && after_backslashes == '\0');
        buffer_add_text(line, escaped ? "\\" : "");
        buffer_add_char(line, *next);
    }
    buffer_add_text(line, quoted ? "\"" : "");
}

/* MinGW and javac read their arguments in the ANSI code page, which may not spell the folder that
 * holds a student's headers. It can spell that folder's short name, if there is one. */
static const char *shorten(const char *word, char room[PATH_SIZE])
{
    wchar_t wide[PATH_SIZE];
    bool has_short_name = to_utf16(wide, PATH_SIZE, word) && wcslen(wide) != strlen(word) &&
                          path_status(word).kind == PATH_FOLDER &&
                          fits(GetShortPathNameW(wide, wide, PATH_SIZE), PATH_SIZE) &&
                          to_utf8(room, PATH_SIZE, wide);
    return has_short_name ? room : word;
}

static bool write_command_line(wchar_t wide[COMMAND_LINE_SIZE], char **command, enum role role)
{
    struct buffer line = {0};
    add_word(&line, command[0]);
    /* cmd.exe, which runs a batch file, would take a slash in its path for a flag. */
    for (size_t i = 0; i < line.length; i++) {
        if (line.data[i] == '/') {
            line.data[i] = '\\';
        }
    }
    while (*++command != NULL) {
        char room[PATH_SIZE];
        buffer_add_char(&line, ' ');
        add_word(&line, role == ROLE_TOOL ? shorten(*command, room) : *command);
    }
    errno = ENOMEM;
    bool written =
        line.state == BUFFER_OK && to_utf16(wide, COMMAND_LINE_SIZE, buffer_string(&line));
    buffer_free(&line);
    return written;
}

/* The user's environment may hold secrets, so only these are passed on. A container cannot start
 * without LOCALAPPDATA and SystemRoot, and Microsoft's compiler needs INCLUDE and LIB. */
static const wchar_t *const kept_variables[] = {
    L"INCLUDE", L"LIB", L"LOCALAPPDATA", L"PATH", L"PATHEXT", L"SystemDrive", L"SystemRoot",
};

/* Moves `next` past a setting and its NUL, and leaves room for the NUL that ends the block. */
static bool add_variable(wchar_t **next, const wchar_t *end, const wchar_t *name,
                         const wchar_t *value)
{
    ptrdiff_t room = end - *next - 1;
    int length = value != NULL ? swprintf(*next, (size_t)room, L"%ls=%ls", name, value) + 1 : 0;
    errno = E2BIG;
    *next += length;
    return value == NULL || (length > 0 && length < room);
}

/* A student's system("pause") finds no shell, even where jobs have no limits, as under Wine. The
 * block must start as all zeros. */
static bool write_environment(wchar_t block[ENVIRONMENT_SIZE], enum role role,
                              const wchar_t *folder)
{
    const wchar_t *end = block + ENVIRONMENT_SIZE;
    bool going = add_variable(&block, end, L"ComSpec",
                              is_student(role) ? L"no-shell" : _wgetenv(L"ComSpec"));
    for (size_t i = 0; going && i < sizeof kept_variables / sizeof kept_variables[0]; i++) {
        going = add_variable(&block, end, kept_variables[i], _wgetenv(kept_variables[i]));
    }
    return going && add_variable(&block, end, L"TEMP", folder) &&
           add_variable(&block, end, L"TMP", folder);
}

/* The list points to its values, which must outlive it. */
static bool write_attributes(void *list, SIZE_T size, HANDLE streams[STANDARD_STREAMS],
                             SECURITY_CAPABILITIES *container)
{
    bool written = InitializeProcThreadAttributeList(list, ATTRIBUTES_MAX, 0, &size) &&
                   UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                                             STANDARD_STREAMS * sizeof *streams, NULL, NULL) &&
                   (container == NULL ||
                    UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES,
                                              container, sizeof *container, NULL, NULL));
    return written || set_errno();
}

enum start_outcome spawn_suspended(struct launch launch, HANDLE streams[STANDARD_STREAMS],
                                   struct sandbox *sandbox, PROCESS_INFORMATION *started)
{
    wchar_t line[COMMAND_LINE_SIZE];
    wchar_t folder_room[PATH_SIZE];
    wchar_t environment_room[ENVIRONMENT_SIZE] = {0};
    wchar_t *folder = launch.folder != NULL ? folder_room : NULL;
    wchar_t *environment = launch.role != ROLE_COMMAND ? environment_room : NULL;
    if (!write_command_line(line, launch.command, launch.role) ||
        (folder != NULL && !to_utf16(folder, PATH_SIZE, launch.folder))) {
        return START_REFUSED;
    }
    bool is_contained = launch.is_sandboxed && launch.role == ROLE_PROGRAM;
    ULONG_PTR attributes[ATTRIBUTES_ROOM];
    STARTUPINFOEXW startup = {
        .lpAttributeList = (void *)attributes,
        .StartupInfo.cb = sizeof startup,
        .StartupInfo.dwFlags = STARTF_USESTDHANDLES,
        .StartupInfo.hStdInput = streams[STANDARD_INPUT],
        .StartupInfo.hStdOutput = streams[STANDARD_OUTPUT],
        .StartupInfo.hStdError = streams[launch.merges_errors ? STANDARD_OUTPUT : STANDARD_ERROR],
    };
    if ((environment != NULL && !write_environment(environment, launch.role, folder)) ||
        !write_attributes(attributes, sizeof attributes, streams,
                          is_contained ? &sandbox->container : NULL)) {
        return START_UNPREPARED;
    }
    /* A student's program gets no console, so it cannot type into ours or wait there for a key. A
     * compiler shares ours, or each of its parts would have to open one; a process group of its own
     * keeps Ctrl-C from it. */
    DWORD flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT |
                  (is_student(launch.role) ? DETACHED_PROCESS : CREATE_NEW_PROCESS_GROUP);
    bool created = launch.is_sandboxed && !is_contained
                       ? CreateProcessAsUserW(sandbox->token, NULL, line, NULL, NULL, TRUE, flags,
                                              environment, folder, &startup.StartupInfo, started)
                       : CreateProcessW(NULL, line, NULL, NULL, TRUE, flags, environment, folder,
                                        &startup.StartupInfo, started);
    created = created || set_errno();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    return created ? START_DONE : START_REFUSED;
}
