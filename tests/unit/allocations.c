/* The test program is linked with --wrap, which sends its calls to the allocator through here. */
#include <cJSON.h>
#include <errno.h>
#include <stdlib.h>

#include "unit/support.h"

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void __wrap_free(void *memory);

static long successes_left = -1;
static bool failed;
static long outstanding;
static long peak;

void allocations_fail_after(long successes)
{
    successes_left = successes;
    failed = false;
}

bool allocations_have_failed(void)
{
    return failed;
}

long allocations_outstanding(void)
{
    return outstanding;
}

long allocations_take_peak(void)
{
    long most = peak;
    peak = outstanding;
    return most;
}

void allocations_hook_cjson(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, __wrap_free});
}

static bool may_allocate(bool new_block)
{
    if (successes_left >= 0 && successes_left-- == 0) {
        failed = true;
        errno = ENOMEM;
        return false;
    }
    outstanding += new_block;
    peak = outstanding > peak ? outstanding : peak;
    return true;
}

void *__wrap_malloc(size_t size)
{
    return may_allocate(true) ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate(true) ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *memory, size_t size)
{
    return may_allocate(memory == NULL) ? __real_realloc(memory, size) : NULL;
}

void __wrap_free(void *memory)
{
    outstanding -= memory != NULL;
    __real_free(memory);
}
