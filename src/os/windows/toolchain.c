/* Dev-C++, Code::Blocks and MSYS2 each bring a MinGW, and none of them puts it on the PATH. Naming
 * the compiler in full would not do, since its parts find their DLLs through the PATH. */
#include "os/windows/launch.h"

#include <stdio.h>
#include <stdlib.h>

enum { VARIABLE_SIZE = 32768 };

/* Where the installers put them by default. Those that are likely to be newer come first. */
static const char *const usual_folders[] = {
    "%SystemDrive%\\msys64\\ucrt64\\bin",
    "%SystemDrive%\\msys64\\mingw64\\bin",
    "%ProgramFiles%\\RedPanda-Cpp\\mingw64\\bin",
    "%ProgramFiles%\\CodeBlocks\\MinGW\\bin",
    "%ProgramFiles(x86)%\\Embarcadero\\Dev-Cpp\\TDM-GCC-64\\bin",
    "%ProgramFiles(x86)%\\CodeBlocks\\MinGW\\bin",
    "%ProgramFiles(x86)%\\Dev-Cpp\\MinGW64\\bin",
    "%ProgramFiles(x86)%\\Dev-Cpp\\MinGW32\\bin",
};

static bool has_compiler(const wchar_t *folders)
{
    return SearchPathW(folders, L"g++.exe", NULL, 0, NULL, NULL) > 0;
}

/* Some builds of GCC cannot link from a folder with a space in its name, so this gives the short
 * form, as in C:\PROGRA~1. */
static bool find_folder(const char *pattern, wchar_t folder[MAX_PATH])
{
    wchar_t wide[MAX_PATH];
    return to_utf16(wide, MAX_PATH, pattern) &&
           fits(ExpandEnvironmentStringsW(wide, folder, MAX_PATH), MAX_PATH) &&
           fits(GetShortPathNameW(folder, folder, MAX_PATH), MAX_PATH) && has_compiler(folder);
}

bool toolchain_add_to_path(void)
{
    const wchar_t *path = _wgetenv(L"PATH");
    if (path != NULL && has_compiler(path)) {
        return true;
    }
    for (size_t i = 0; i < sizeof usual_folders / sizeof usual_folders[0]; i++) {
        wchar_t folder[MAX_PATH];
        if (find_folder(usual_folders[i], folder)) {
            wchar_t setting[sizeof "PATH=;" + MAX_PATH + VARIABLE_SIZE];
            swprintf(setting, sizeof setting / sizeof setting[0], L"PATH=%ls;%ls", folder,
                     path != NULL ? path : L"");
            return _wputenv(setting) == 0;
        }
    }
    return true;
}
