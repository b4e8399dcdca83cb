/* Between Windows' ways and ours: UTF-16 for UTF-8, and its error codes for errno. The calls that
 * take bytes would use the user's code page, which cannot spell every name. */
#ifndef FOURLINE_OS_WINDOWS_CONVERT_H
#define FOURLINE_OS_WINDOWS_CONVERT_H

#include <errno.h>
#include <io.h>
#include <stdbool.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { UTF8_PER_UTF16 = 3 }; /* the most bytes that one unit takes */

/* Sets errno from the call that has just failed. Returns false, to be passed on. */
static inline bool set_errno(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
        errno = ENOENT;
        break;
    case ERROR_DIRECTORY:
        errno = ENOTDIR;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        errno = EACCES;
        break;
    case ERROR_SHARING_VIOLATION: /* as when a spreadsheet has the file open */
    case ERROR_LOCK_VIOLATION:
        errno = EBUSY;
        break;
    case ERROR_BAD_EXE_FORMAT:
    case ERROR_BAD_FORMAT:
    case ERROR_EXE_MACHINE_TYPE_MISMATCH:
        errno = ENOEXEC;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        errno = ENAMETOOLONG;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        errno = ENOMEM;
        break;
    default:
        errno = EIO;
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
