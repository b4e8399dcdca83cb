/* The part of files.h that makes a temporary folder, and removes whatever has been left in it. */
#include <stdio.h>

#include "os/files.h"
#include "os/windows/convert.h"

#include <sddl.h>

enum { ATTEMPTS_MAX = 20, RETRY_MILLISECONDS = 10, NUMBERED_NAME_SIZE = 32 };

/* An access list that lets in only the user, and is inherited. Free it with LocalFree(). */
static PSECURITY_DESCRIPTOR make_private_access(void)
{
    union {
        TOKEN_USER found;
        char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    HANDLE token = NULL;
    DWORD size = 0;
    wchar_t *id = NULL;
    wchar_t text[MAX_PATH];
    PSECURITY_DESCRIPTOR access = NULL;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) ||
        !GetTokenInformation(token, TokenUser, &user, sizeof user, &size) ||
        !ConvertSidToStringSidW(user.found.User.Sid, &id) ||
        swprintf(text, MAX_PATH, L"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;%ls)", id) < 0 ||
        !ConvertStringSecurityDescriptorToSecurityDescriptorW(text, SDDL_REVISION_1, &access,
                                                              NULL)) {
        set_errno();
    }
    LocalFree(id);
    close_if_open(&token);
    return access;
}

static bool make_in(const wchar_t *parent, char path[PATH_SIZE])
{
    SECURITY_ATTRIBUTES security = {sizeof security, make_private_access(), FALSE};
    bool made = false;
    for (unsigned number = 0; security.lpSecurityDescriptor != NULL && !made; number++) {
        wchar_t wide[PATH_SIZE];
        swprintf(wide, PATH_SIZE, L"%lsfourline-%lu-%u", parent, GetCurrentProcessId(), number);
        made = to_utf8(path, PATH_SIZE, wide) && (CreateDirectoryW(wide, &security) || set_errno());
        if (!made && errno != EEXIST) {
            break;
        }
    }
    LocalFree(security.lpSecurityDescriptor);
    return made;
}

/* MinGW names files in the ANSI code page, which may not spell a TEMP such as C:\Users\张三\...
 * Every code page spells ProgramData, and every user may make a folder there. */
bool folder_make_temporary(char path[PATH_SIZE])
{
    wchar_t usual[MAX_PATH + 1];
    wchar_t shared[MAX_PATH + 1];
    char parent[PATH_SIZE] = "";
    bool known =
        (GetTempPathW(MAX_PATH + 1, usual) > 0 || set_errno()) && to_utf8(parent, PATH_SIZE, usual);
    bool is_ascii = known && strlen(parent) == wcslen(usual);
    DWORD length = is_ascii ? 0 : ExpandEnvironmentStringsW(L"%ProgramData%\\", shared, MAX_PATH);
    if ((fits(length, MAX_PATH) && make_in(shared, path)) || (known && make_in(usual, path))) {
        return true;
    }
    memcpy(path, parent, PATH_SIZE);
    return false;
}

/* The walk stays in UTF-16, because a student's program can make names that no other form holds. */
struct removal {
    wchar_t path[PATH_SIZE + 2 * MAX_PATH];
    size_t root_length;
    unsigned moved; /* folders that lay too deep, and have been moved up into the root */
    PSECURITY_DESCRIPTOR access;
};

/* The owner of a folder may always replace its access list, and may then delete what it holds. */
static void take_back(const struct removal *removal)
{
    HANDLE folder = CreateFileW(removal->path, WRITE_DAC, SHARE_ALL, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    if (folder != INVALID_HANDLE_VALUE) {
        (void)SetKernelObjectSecurity(folder, DACL_SECURITY_INFORMATION, removal->access);
        CloseHandle(folder);
    }
}

static void move_up(struct removal *removal)
{
    wchar_t to[PATH_SIZE + NUMBERED_NAME_SIZE];
    swprintf(to, sizeof to / sizeof to[0], L"%.*ls\\moved-%llx", (int)removal->root_length,
             removal->path, (unsigned long long)clock_now() + removal->moved);
    removal->moved += MoveFileW(removal->path, to) != 0;
}

/* What cannot be removed is left, and the rest still goes.
 * NOLINTNEXTLINE(misc-no-recursion): PATH_SIZE bounds the depth */
static void remove_entry(struct removal *removal, DWORD attributes)
{
    wchar_t *path = removal->path;
    size_t length = wcslen(path);
    bool is_folder = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    if (is_folder && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
        take_back(removal);
        if (length > removal->root_length + MAX_PATH) {
            move_up(removal);
            return;
        }
        WIN32_FIND_DATAW found;
        wmemcpy(path + length, L"\\*", sizeof "\\*");
        HANDLE search = FindFirstFileW(path, &found);
        for (bool more = search != INVALID_HANDLE_VALUE; more;
             more = FindNextFileW(search, &found)) {
            if (wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0) {
                wmemcpy(path + length + 1, found.cFileName, wcslen(found.cFileName) + 1);
                remove_entry(removal, found.dwFileAttributes);
            }
        }
        FindClose(search);
        path[length] = L'\0';
    }
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) {
        (void)SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL);
    }
    /* A program that has just ended, or a virus scanner, may hold a file a moment longer. */
    for (int attempt = 0; attempt < ATTEMPTS_MAX; attempt++) {
        if ((is_folder ? RemoveDirectoryW(path) : DeleteFileW(path)) || removal->moved > 0) {
            return;
        }
        Sleep(RETRY_MILLISECONDS);
    }
}

void folder_remove(const char *path)
{
    struct removal removal = {.moved = 1, .access = make_private_access()};
    while (removal.moved > 0 && removal.access != NULL && to_path(removal.path, path)) {
        removal.moved = 0;
        removal.root_length = wcslen(removal.path);
        DWORD attributes = GetFileAttributesW(removal.path);
        if (attributes != INVALID_FILE_ATTRIBUTES) {
            remove_entry(&removal, attributes);
        }
    }
    LocalFree(removal.access);
}
