/* The part of files.h that is Windows' own, but for temporary folders. */
#include "os/files.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>

#include "os/windows/convert.h"

enum {
    TYPED_LINE_SIZE = 1024,
    GBK_CODE_PAGE = 936,
    CTRL_D = 0x04,
    CTRL_Z = 0x1A,
};

/* Windows counts tenths of a microsecond from 1601. */
#define START_OF_1970 (INT64_C(11644473600) * SECOND)

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    wchar_t wide[PATH_SIZE];
    if (!to_path(wide, path)) {
        return INVALID_HANDLE_VALUE;
    }
    HANDLE handle = CreateFileW(wide, access, SHARE_ALL, NULL, disposition, flags, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        set_errno();
    }
    return handle;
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

static struct path_status describe(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION found;
    if (!GetFileInformationByHandle(handle, &found)) {
        return (struct path_status){0};
    }
    FILETIME written = found.ftLastWriteTime;
    uint64_t ticks = join_halves(written.dwHighDateTime, written.dwLowDateTime);
    return (struct path_status){
        .kind = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? PATH_FOLDER : PATH_FILE,
        .size = join_halves(found.nFileSizeHigh, found.nFileSizeLow),
        .modified = (microseconds)(ticks / TICKS_IN_MICROSECOND) - START_OF_1970,
        .device = found.dwVolumeSerialNumber,
        .number = join_halves(found.nFileIndexHigh, found.nFileIndexLow),
    };
}

struct path_status file_status(int file)
{
    return describe(handle_of(file));
}

struct path_status path_status(const char *path)
{
    struct path_status status = {0};
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (handle != INVALID_HANDLE_VALUE) {
        status = describe(handle);
        CloseHandle(handle);
    }
    status.is_link = is_link(path);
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

ptrdiff_t file_read(int file, void *bytes, size_t size)
{
    return is_console(handle_of(file))
               ? read_console(handle_of(file), bytes, size)
               : _read(file, bytes, (unsigned)(size < INT_MAX ? size : INT_MAX));
}

bool file_rename(const char *from, const char *to)
{
    wchar_t wide_from[PATH_SIZE];
    wchar_t wide_to[PATH_SIZE];
    if (!to_path(wide_from, from) || !to_path(wide_to, to)) {
        return false;
    }
    if (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING)) {
        return true;
    }
    set_errno();
    /* Windows only says "access denied" of a file that Excel has open. Opening it says why. */
    HANDLE old = errno == EACCES ? open_handle(to, DELETE, OPEN_EXISTING, 0) : INVALID_HANDLE_VALUE;
    if (old != INVALID_HANDLE_VALUE) {
        CloseHandle(old);
    }
    return false;
}

bool file_make_executable(const char *path)
{
    (void)path; /* Here the name's ending decides. */
    return true;
}

bool file_remove(const char *path)
{
    wchar_t wide[PATH_SIZE];
    return to_path(wide, path) && (DeleteFileW(wide) || set_errno());
}

bool gbk_to_utf8(const struct buffer *gbk, struct buffer *utf8)
{
    int length = (int)gbk->length;
    wchar_t *wide = calloc(gbk->length + 1, sizeof *wide);
    bool converted = wide != NULL && buffer_reserve(utf8, UTF8_PER_UTF16 * gbk->length) &&
                     MultiByteToWideChar(GBK_CODE_PAGE, MB_ERR_INVALID_CHARS, gbk->data, length,
                                         wide, length) > 0 &&
                     to_utf8(utf8->data, (int)utf8->capacity, wide);
    utf8->length = converted ? strlen(utf8->data) : 0;
    free(wide);
    return converted;
}

bool folder_make(const char *path)
{
    wchar_t wide[PATH_SIZE];
    return to_path(wide, path) && (CreateDirectoryW(wide, NULL) || set_errno());
}

bool folder_visit(const char *path, bool (*visit)(void *context, const char *name), void *context)
{
    char name[PATH_SIZE];
    wchar_t pattern[PATH_SIZE];
    if (!path_join(name, path, "*") || !to_path(pattern, name)) {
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
