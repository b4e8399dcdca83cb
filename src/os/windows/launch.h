/* The steps by which process.c starts a program: toolchain.c finds a compiler, sandbox.c opens the
 * program's folders, and spawn.c creates it. A function that fails sets errno. */
#ifndef FOURLINE_OS_WINDOWS_LAUNCH_H
#define FOURLINE_OS_WINDOWS_LAUNCH_H

#include "os/process.h"
#include "os/windows/convert.h"

static inline bool is_student(enum role role)
{
    return role == ROLE_INTERPRETER || role == ROLE_PROGRAM;
}

/* If g++ is not on our PATH, adds the first usual folder that has it. Finding none is no failure.
 */
bool toolchain_add_to_path(void);

/* Each slot has one, so that compiled programs that run side by side cannot reach each other. It
 * starts as all zeros. */
struct sandbox {
    SECURITY_CAPABILITIES container; /* for a compiled program; it has no capabilities */
    HANDLE token;                    /* for a tool or an interpreter */
    enum role role;                  /* of the program that has it now */
    struct string_list opened;       /* the paths that have been opened to that program */
};

/* Prepares the container or the token, and opens the launch's folders to it. Close them when the
 * program has ended, or if this fails. */
bool sandbox_open_folders(struct sandbox *sandbox, int slot, struct launch launch);
void sandbox_close_folders(struct sandbox *sandbox);
void sandbox_free(struct sandbox *sandbox, int slot);

/* The program starts suspended, so that it can be put in a job before it starts anything. It
 * inherits the three streams, which must be inheritable, and no other handle. */
enum start_outcome spawn_suspended(struct launch launch, HANDLE streams[STANDARD_STREAMS],
                                   struct sandbox *sandbox, PROCESS_INFORMATION *started);

#endif
