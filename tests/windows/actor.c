/* A Windows program that behaves as its first argument says, or else is tests/solutions/grid. Named
 * g++.exe it plays a compiler, whose programs take that argument from their source. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum { ROLE_SIZE = 64, MEBIBYTE = 1 << 20 };

/* The main() of tests/solutions/student.c is compiled under this name. */
int student_main(int argc, char **argv);

static void read_role(const wchar_t *source, char role[ROLE_SIZE])
{
    FILE *file = _wfopen(source, L"r");
    if (file == NULL || fgets(role, ROLE_SIZE, file) == NULL || fclose(file) != 0) {
        abort();
    }
}

static int compile(const wchar_t *self)
{
    char role[ROLE_SIZE];
    read_role(L"main.cpp", role);
    if (strstr(role, "error") != NULL) {
        fprintf(stderr, "main.cpp:1: %s\n", role);
        return 1;
    }
    return !CopyFileW(self, L"program.exe", TRUE);
}

/* The child has the same command line but for one letter, so that a test can look for both. */
static void hang(BOOL has_child)
{
    wchar_t *line = GetCommandLineW();
    wchar_t *role = wcsstr(line, L" hang");
    PROCESS_INFORMATION child;
    if (has_child && role != NULL) {
        role[1] = L'H';
        CreateProcessW(NULL, line, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                       &(STARTUPINFOW){.cb = sizeof(STARTUPINFOW)}, &child);
    }
    Sleep(200 * 1000);
}

static void swell(void)
{
    for (int i = 0; i < 1024; i++) {
        memset(VirtualAlloc(NULL, MEBIBYTE, MEM_COMMIT, PAGE_READWRITE), 1, MEBIBYTE);
    }
    hang(FALSE);
}

static void echo_arguments(void)
{
    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 2; i < count; i++) {
        char utf8[MAX_PATH];
        WideCharToMultiByte(CP_UTF8, 0, words[i], -1, utf8, sizeof utf8, NULL, NULL);
        printf("[%s]", utf8);
    }
}

int main(int argc, char **argv)
{
    wchar_t path[MAX_PATH];
    char role[ROLE_SIZE];
    snprintf(role, sizeof role, "%s", argc > 1 ? argv[1] : "right");
    GetModuleFileNameW(NULL, path, MAX_PATH);
    wchar_t *name = wcsrchr(path, L'\\') + 1;
    if (wcscmp(name, L"g++.exe") == 0) {
        return compile(path);
    }
    if (wcscmp(name, L"program.exe") == 0) {
        wmemcpy(name, L"main.cpp", sizeof "main.cpp");
        read_role(path, role);
    }

    if (_stricmp(role, "hang") == 0) {
        hang(role[0] == 'h');
    } else if (strcmp(role, "swell") == 0) {
        swell();
    } else if (strcmp(role, "echo") == 0) {
        echo_arguments();
        if (fflush(stdout) == 0 && getchar() == 'B') {
            RaiseException(EXCEPTION_ACCESS_VIOLATION, 0, 0, NULL);
        }
        return -1;
    } else if (strcmp(role, "files") == 0 && (freopen("four.in", "r", stdin) == NULL ||
                                              freopen("four.out", "w", stdout) == NULL)) {
        return 1;
    }
    return student_main(2, (char *[]){argv[0], role, NULL});
}
