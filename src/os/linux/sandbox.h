/* The sandbox of process.h, as process.c enters it between fork and exec. */
#ifndef FOURLINE_OS_LINUX_SANDBOX_H
#define FOURLINE_OS_LINUX_SANDBOX_H

#include "os/process.h"

/* What one launch can leave for the next. */
struct sandbox;

/* Returns NULL if it fails, with ENOSYS in a build that has no sandbox. */
struct sandbox *sandbox_open(void);
void sandbox_close(struct sandbox *sandbox);

/* Returns a descriptor that holds the rules for a launch, or -1. Its toolchain is a whole path. */
int sandbox_make_rules(struct sandbox *sandbox, const struct launch *launch);

/* Confines the calling process for good. It makes only system calls, so it is safe after vfork. */
bool sandbox_enter(const struct sandbox *sandbox, int rules, const struct launch *launch);

#endif
