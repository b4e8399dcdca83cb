/* Dev-C++, Code::Blocks and MSYS2 each bring a MinGW, and none of them puts it on the PATH. Naming
 * the compiler in full would not do, since its parts find their DLLs through the PATH. */
#include "os/windows/toolchain.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/windows/convert.h"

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

bool toolchain_add_to_path(void)
{
    wchar_t setting[VARIABLE_SIZE] = L"PATH=";
    wchar_t *path = setting + wcslen(setting);
    DWORD room = VARIABLE_SIZE - (DWORD)(path - setting);
    /* The first round looks on the PATH as it is. */
    for (size_t i = 0; i <= sizeof usual_folders / sizeof usual_folders[0]; i++) {
        wchar_t pattern[MAX_PATH];
        swprintf(pattern, MAX_PATH, i == 0 ? L"%hs%%PATH%%" : L"%hs;%%PATH%%",
                 i == 0 ? "" : usual_folders[i - 1]);
        DWORD length = ExpandEnvironmentStringsW(pattern, path, room);
        if (length > 0 && length <= room && SearchPathW(path, L"g++.exe", NULL, 0, NULL, NULL)) {
            return i == 0 || _wputenv(setting) == 0;
        }
    }
    return true;
}
