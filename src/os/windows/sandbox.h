/* What process.c needs to start a program in the sandbox. A function that fails sets errno. */
#ifndef FOURLINE_OS_WINDOWS_SANDBOX_H
#define FOURLINE_OS_WINDOWS_SANDBOX_H

#include "os/files.h"
#include "os/process.h"
#include "os/windows/convert.h"

/* Each slot has one, so that programs that run side by side cannot reach each other. It starts as
 * all zeros. */
struct sandbox {
    SECURITY_CAPABILITIES container; /* for a compiled program; it has no capabilities */
    HANDLE token;                    /* for a tool or an interpreter */
    enum role role;                  /* of the program that has it now */
    struct string_list opened;       /* the paths that have been opened to that program */
};

/* Prepares the container or the token, and opens the launch's folders to it. Call
 * sandbox_close_folders() when the program has ended, or if this fails. */
bool sandbox_open_folders(struct sandbox *sandbox, int slot, struct launch launch);
void sandbox_close_folders(struct sandbox *sandbox);

void sandbox_free(struct sandbox *sandbox, int slot);

#endif
