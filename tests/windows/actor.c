/* A Windows program that behaves as its first argument says. */
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum { PATIENCE_MILLISECONDS = 200 * 1000 };

/* Keeps a file open as Excel does, so that others may only read it, until its input ends. */
static void hold(const wchar_t *path)
{
    HANDLE file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL,
                              OPEN_ALWAYS, 0, NULL);
    if (file != INVALID_HANDLE_VALUE &&
        printf("holding in process %lu\n", GetCurrentProcessId()) >= 0 && fflush(stdout) == 0) {
        (void)getchar();
    }
}

/* It and a detached child each make a file that lasts exactly as long as they do. */
static void hang(const wchar_t *folder, BOOL has_child)
{
    wchar_t path[MAX_PATH];
    GetTempFileNameW(folder, L"run", GetCurrentProcessId() / 4, path);
    CreateFileW(path, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    wchar_t *line = GetCommandLineW();
    wchar_t *role = wcsstr(line, L" hang");
    PROCESS_INFORMATION child;
    if (has_child && role != NULL) {
        role[1] = L'H';
        CreateProcessW(NULL, line, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                       &(STARTUPINFOW){.cb = sizeof(STARTUPINFOW)}, &child);
    }
    Sleep(PATIENCE_MILLISECONDS);
}

/* Prints its arguments, and crashes if the board starts with a black stone. */
static void echo(wchar_t **words, int count)
{
    for (int i = 0; i < count; i++) {
        char utf8[MAX_PATH];
        WideCharToMultiByte(CP_UTF8, 0, words[i], -1, utf8, sizeof utf8, NULL, NULL);
        printf("[%s]", utf8);
    }
    if (fflush(stdout) == 0 && getchar() == 'B') {
        RaiseException(EXCEPTION_ACCESS_VIOLATION, 0, 0, NULL);
    }
}

int main(void)
{
    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    if (wcscmp(words[1], L"hold") == 0) {
        hold(words[2]);
    } else if (wcscmp(words[1], L"echo") == 0) {
        echo(words + 2, count - 2);
    } else {
        hang(words[2], words[1][0] == L'h');
    }
    return -1;
}
