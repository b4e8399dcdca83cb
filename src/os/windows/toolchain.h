/* Finds the C and C++ compiler that came with a student's editor. */
#ifndef FOURLINE_OS_WINDOWS_TOOLCHAIN_H
#define FOURLINE_OS_WINDOWS_TOOLCHAIN_H

#include <stdbool.h>

/* If g++ is not on this process's PATH, adds the first usual folder that has it. Finding none is
 * no failure. */
bool toolchain_add_to_path(void);

#endif
