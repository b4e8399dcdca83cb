/* The sandbox of process.h, as spawn.c enters it between fork and exec. */
#ifndef FOURLINE_OS_LINUX_SANDBOX_H
#define FOURLINE_OS_LINUX_SANDBOX_H

#include "os/process.h"

/* Returns a descriptor that holds the rules for a launch, or -1, as always in a build that has no
 * sandbox. The launch's toolchain is a whole path. */
int sandbox_make_rules(const struct launch *launch);

/* Confines the calling process for good. It makes only system calls, so it is safe after vfork. */
bool sandbox_enter(int rules, const struct launch *launch);

#endif
