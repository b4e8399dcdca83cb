#include "os/cpus.h"

#include <stdbool.h>
#include <windows.h>

long cpus_usable(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    bool known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != 0;
    return known ? __builtin_popcountll(allowed) : 1;
}
