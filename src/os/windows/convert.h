/* Between Windows' ways and ours: UTF-16 for UTF-8, and its error codes for errno. The calls that
 * take bytes would use the user's code page, which cannot spell every name. */
#ifndef FOURLINE_OS_WINDOWS_CONVERT_H
#define FOURLINE_OS_WINDOWS_CONVERT_H

#include <errno.h>
#include <io.h>
#include <stdbool.h>
#include <wchar.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "os/files.h"

enum {
    UTF8_PER_UTF16 = 3, /* the most bytes that one unit takes */
    TICKS_IN_MICROSECOND = 10,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

/* Sets errno from the call that has just failed. Returns false, to be passed on. */
static inline bool set_errno(void)
{
    enum { CODES_MAX = 6 };
    static const struct {
        int number;
        DWORD codes[CODES_MAX];
    } errors[] = {
        {ENOENT,
         {ERROR_FILE_NOT_FOUND, ERROR_PATH_NOT_FOUND, ERROR_INVALID_DRIVE, ERROR_INVALID_NAME,
          ERROR_BAD_PATHNAME, ERROR_BAD_NETPATH}},
        {ENOTDIR, {ERROR_DIRECTORY}},
        {EEXIST, {ERROR_FILE_EXISTS, ERROR_ALREADY_EXISTS}},
        {EACCES, {ERROR_ACCESS_DENIED, ERROR_WRITE_PROTECT}},
        {EBUSY, {ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION}}, /* as when Excel has it open */
        {ENOEXEC, {ERROR_BAD_EXE_FORMAT, ERROR_BAD_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH}},
        {ENAMETOOLONG, {ERROR_FILENAME_EXCED_RANGE, ERROR_INSUFFICIENT_BUFFER}},
        {ENOSPC, {ERROR_DISK_FULL}},
        {ENOMEM, {ERROR_NOT_ENOUGH_MEMORY, ERROR_OUTOFMEMORY}},
    };
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof errors / sizeof errors[0]; i++) {
        for (int j = 0; j < CODES_MAX && errors[i].codes[j] != 0; j++) {
            if (errors[i].codes[j] == code) {
                errno = errors[i].number;
            }
        }
    }
    return false;
}

static inline bool to_utf16(wchar_t *utf16, int size, const char *utf8)
{
    return MultiByteToWideChar(CP_UTF8, 0, utf8, -1, utf16, size) > 0 || set_errno();
}

static inline bool to_utf8(char *utf8, int size, const wchar_t *utf16)
{
    return WideCharToMultiByte(CP_UTF8, 0, utf16, -1, utf8, size, NULL, NULL) > 0 || set_errno();
}

/* Judges the length that a call returns when it has been given so much room for a text. */
static inline bool fits(DWORD length, DWORD room)
{
    return length > 0 && length < room;
}

/* A whole path on a drive gets the prefix that lifts the limit of 260 characters. */
static inline bool to_path(wchar_t path[PATH_SIZE], const char *utf8)
{
    enum { PREFIX_LENGTH = 4 };
    wchar_t given[PATH_SIZE];
    wchar_t *whole = path + PREFIX_LENGTH;
    if (!to_utf16(given, PATH_SIZE, utf8)) {
        return false;
    }
    DWORD length = GetFullPathNameW(given, PATH_SIZE - PREFIX_LENGTH, whole, NULL);
    if (!fits(length, PATH_SIZE - PREFIX_LENGTH) || whole[1] != L':') {
        return to_utf16(path, PATH_SIZE, utf8);
    }
    wmemcpy(path, L"\\\\?\\", PREFIX_LENGTH);
    return true;
}

static inline void close_if_open(HANDLE *handle)
{
    if (*handle != NULL) {
        CloseHandle(*handle);
        *handle = NULL;
    }
}

static inline HANDLE handle_of(int file)
{
    return (HANDLE)_get_osfhandle(file); /* NOLINT(performance-no-int-to-ptr) */
}

static inline bool is_console(HANDLE handle)
{
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode);
}

#endif
