#include "os/files.h"

#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <stdio.h>

#include "os/windows/convert.h"

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    TYPED_LINE_SIZE = 1024,
    UTF8_PER_UTF16 = 3, /* the most bytes that one unit takes */
    CTRL_D = 0x04,
    CTRL_Z = 0x1A,
    ATTEMPTS_MAX = 20,
    RETRY_MILLISECONDS = 10,
};

/* Windows counts tenths of a microsecond from 1601. */
#define TICKS_IN_MICROSECOND 10
#define START_OF_1970 (INT64_C(11644473600) * SECOND)

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    wchar_t wide[PATH_SIZE];
    if (!to_utf16(wide, PATH_SIZE, path)) {
        return INVALID_HANDLE_VALUE;
    }
    HANDLE handle = CreateFileW(wide, access, SHARE_ALL, NULL, disposition, flags, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        set_errno();
    }
    return handle;
}

static bool look_up(const char *path, DWORD flags, BY_HANDLE_FILE_INFORMATION *found)
{
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    bool known = GetFileInformationByHandle(handle, found) || set_errno();
    CloseHandle(handle);
    return known;
}

/* A reparse point that leads nowhere else, such as a file in OneDrive, is no link. */
static bool is_link(const char *path)
{
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    FILE_ATTRIBUTE_TAG_INFO found;
    bool link = GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &found, sizeof found) &&
                (found.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                IsReparseTagNameSurrogate(found.ReparseTag) != 0;
    CloseHandle(handle);
    return link;
}

struct path_status path_status(const char *path)
{
    struct path_status status = {.is_link = is_link(path)};
    BY_HANDLE_FILE_INFORMATION found;
    if (look_up(path, 0, &found)) {
        FILETIME written = found.ftLastWriteTime;
        uint64_t ticks = join_halves(written.dwHighDateTime, written.dwLowDateTime);
        bool is_folder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        status.kind = is_folder ? PATH_FOLDER : PATH_FILE;
        status.size = join_halves(found.nFileSizeHigh, found.nFileSizeLow);
        status.modified = (microseconds)(ticks / TICKS_IN_MICROSECOND) - START_OF_1970;
    }
    return status;
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && strchr("/\\:", name[-1]) == NULL) {
        name--;
    }
    return name;
}

bool path_absolute(char absolute[PATH_SIZE], const char *path)
{
    wchar_t wide[PATH_SIZE];
    wchar_t whole[PATH_SIZE];
    return to_utf16(wide, PATH_SIZE, path) && _wfullpath(whole, wide, PATH_SIZE) != NULL &&
           to_utf8(absolute, PATH_SIZE, whole);
}

static HANDLE handle_of(int file)
{
    return (HANDLE)_get_osfhandle(file); /* NOLINT(performance-no-int-to-ptr) */
}

static bool are_same(const BY_HANDLE_FILE_INFORMATION *first,
                     const BY_HANDLE_FILE_INFORMATION *second)
{
    return first->dwVolumeSerialNumber == second->dwVolumeSerialNumber &&
           first->nFileIndexHigh == second->nFileIndexHigh &&
           first->nFileIndexLow == second->nFileIndexLow;
}

bool path_is_same(const char *first, const char *second)
{
    BY_HANDLE_FILE_INFORMATION files[2];
    return look_up(first, 0, &files[0]) && look_up(second, 0, &files[1]) &&
           are_same(&files[0], &files[1]);
}

bool path_is_own_output(const char *path)
{
    for (int stream = STANDARD_OUTPUT; stream <= STANDARD_ERROR; stream++) {
        BY_HANDLE_FILE_INFORMATION file;
        BY_HANDLE_FILE_INFORMATION own;
        if (look_up(path, 0, &file) && GetFileInformationByHandle(handle_of(stream), &own) &&
            are_same(&own, &file)) {
            return true;
        }
    }
    return false;
}

int file_open(const char *path, enum file_mode mode)
{
    bool creates = mode == FILE_MODE_CREATE;
    HANDLE handle = creates
                        ? open_handle(path, GENERIC_WRITE, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT)
                        : open_handle(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        if (errno == EACCES) {
            errno = path_status(path).kind != PATH_FOLDER ? EACCES : creates ? EEXIST : EISDIR;
        }
        return -1;
    }
    int file = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (file < 0) {
        CloseHandle(handle);
    }
    return file;
}

static ptrdiff_t read_console(HANDLE console, char *bytes, size_t size)
{
    wchar_t typed[TYPED_LINE_SIZE];
    size_t room = size / UTF8_PER_UTF16;
    DWORD wanted = (DWORD)(room < TYPED_LINE_SIZE ? room : TYPED_LINE_SIZE);
    DWORD count = 0;
    if (!ReadConsoleW(console, typed, wanted, &count, NULL)) {
        set_errno();
        return -1;
    }
    if (count == 0 || typed[0] == CTRL_Z || typed[0] == CTRL_D) {
        return 0;
    }
    return WideCharToMultiByte(CP_UTF8, 0, typed, (int)count, bytes, (int)count * UTF8_PER_UTF16,
                               NULL, NULL);
}

static unsigned piece_of(size_t size)
{
    return (unsigned)(size < INT_MAX ? size : INT_MAX);
}

ptrdiff_t file_read(int file, void *bytes, size_t size)
{
    return is_console(handle_of(file)) ? read_console(handle_of(file), bytes, size)
                                       : _read(file, bytes, piece_of(size));
}

/* Windows has no way to wait for a pipe, and none to ask whether a whole line has been typed. */
bool file_is_ready(int file, int milliseconds)
{
    HANDLE handle = handle_of(file);
    if (GetFileType(handle) != FILE_TYPE_PIPE) {
        return !is_console(handle);
    }
    microseconds deadline = clock_now() + milliseconds * MILLISECOND;
    for (DWORD waiting = 0; PeekNamedPipe(handle, NULL, 0, NULL, &waiting, NULL); Sleep(1)) {
        if (waiting > 0 || clock_now() >= deadline) {
            return waiting > 0;
        }
    }
    return GetLastError() == ERROR_BROKEN_PIPE;
}

bool file_write(int file, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        int written = _write(file, (const char *)bytes + done, piece_of(length - done));
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

bool file_close(int file)
{
    return _close(file) == 0;
}

bool file_remove(const char *path)
{
    wchar_t wide[PATH_SIZE];
    return to_utf16(wide, PATH_SIZE, path) && (DeleteFileW(wide) || set_errno());
}

static bool make_new_folder(const char *path)
{
    wchar_t wide[PATH_SIZE];
    return to_utf16(wide, PATH_SIZE, path) && (CreateDirectoryW(wide, NULL) || set_errno());
}

bool folder_make(const char *path)
{
    /* The root of a drive is refused for another reason than that it exists. */
    return path_status(path).kind == PATH_FOLDER || make_new_folder(path) || errno == EEXIST;
}

bool folder_make_temporary(char path[PATH_SIZE])
{
    wchar_t wide[MAX_PATH + 1];
    char parent[PATH_SIZE] = "";
    bool going =
        (GetTempPathW(MAX_PATH + 1, wide) > 0 || set_errno()) && to_utf8(parent, PATH_SIZE, wide);
    /* Each user has a temporary folder of their own, so the name need only be new. */
    for (unsigned number = 0; going; number++) {
        char name[sizeof "fourline-4294967295-4294967295"];
        snprintf(name, sizeof name, "fourline-%lu-%u", GetCurrentProcessId(), number);
        if (path_join(path, parent, name) && make_new_folder(path)) {
            return true;
        }
        going = errno == EEXIST;
    }
    memcpy(path, parent, PATH_SIZE);
    return false;
}

static bool remove_entry(void *folder, const char *name)
{
    char path[PATH_SIZE];
    if (path_join(path, folder, name)) {
        folder_remove(path);
    }
    return true;
}

void folder_remove(const char *path)
{
    wchar_t wide[PATH_SIZE];
    DWORD attributes =
        to_utf16(wide, PATH_SIZE, path) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return;
    }
    bool is_folder = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    if (is_folder && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
        (void)folder_visit(path, remove_entry, (void *)path);
    }
    (void)SetFileAttributesW(wide, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    /* A program that has just ended, or a virus scanner, may hold a file a moment longer. */
    for (int attempt = 0; attempt < ATTEMPTS_MAX; attempt++) {
        if (is_folder ? RemoveDirectoryW(wide) : DeleteFileW(wide)) {
            return;
        }
        Sleep(RETRY_MILLISECONDS);
    }
}

bool folder_visit(const char *path, bool (*visit)(void *context, const char *name), void *context)
{
    char name[PATH_SIZE];
    wchar_t pattern[PATH_SIZE];
    if (!path_join(name, path, "*") || !to_utf16(pattern, PATH_SIZE, name)) {
        return false;
    }
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(pattern, &found);
    if (search == INVALID_HANDLE_VALUE) {
        return set_errno();
    }
    bool going = true;
    do {
        going = to_utf8(name, PATH_SIZE, found.cFileName) &&
                (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || visit(context, name));
    } while (going && FindNextFileW(search, &found));
    going = going && (GetLastError() == ERROR_NO_MORE_FILES || set_errno());
    FindClose(search);
    return going;
}
