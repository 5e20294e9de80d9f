/* The linker's --wrap sends the program's allocations here. */
#include "faults/failing_malloc.h"

#include <errno.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define WRAPPED(type, name, parameters) type __real_##name parameters, __wrap_##name parameters
WRAPPED(void, free, (void *block));
typedef void *block_pointer;
WRAPPED(block_pointer, malloc, (size_t size));
WRAPPED(block_pointer, calloc, (size_t count, size_t size));
WRAPPED(block_pointer, realloc, (void *block, size_t size));
char *__wrap_strdup(const char *text);

/* A spinlock, since locking a mutex calls malloc() under MinGW. */
static atomic_flag lock;
static long countdown = -1;
static bool fails_persistently, has_failed;
/* A list, not a count, since free() also sees blocks that the C library allocated itself. */
static void *live[1 << 16];
static size_t live_count;

static void acquire_lock(void)
{
    while (atomic_flag_test_and_set(&lock))
        sched_yield();
}

void fail_allocation(long allocation_index, bool is_persistent)
{
    countdown = allocation_index;
    fails_persistently = is_persistent;
    has_failed = false;
}

bool stop_fault_injection(void)
{
    countdown = -1;
    fails_persistently = false;
    return has_failed;
}

size_t count_live_allocations(void)
{
    return live_count;
}

static bool must_fail(void)
{
    acquire_lock();
    bool fail = countdown == 0 || (has_failed && fails_persistently);
    countdown -= countdown >= 0;
    has_failed |= fail;
    atomic_flag_clear(&lock);
    if (fail)
        errno = ENOMEM;
    return fail;
}

static void *track_block(void *block)
{
    acquire_lock();
    if (live_count == sizeof live / sizeof *live)
        abort();
    if (block)
        live[live_count++] = block;
    atomic_flag_clear(&lock);
    return block;
}

static void untrack_block(const void *block)
{
    acquire_lock();
    for (size_t i = live_count; block && i-- > 0;) {
        if (live[i] == block) {
            live[i] = live[--live_count];
            break;
        }
    }
    atomic_flag_clear(&lock);
}

void *__wrap_malloc(size_t size)
{
    return must_fail() ? nullptr : track_block(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return must_fail() ? nullptr : track_block(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    if (must_fail())
        return nullptr;
    untrack_block(block);
    return track_block(__real_realloc(block, size));
}

char *__wrap_strdup(const char *text)
{
    char *copy = __wrap_malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : nullptr;
}

void __wrap_free(void *block)
{
    untrack_block(block);
    __real_free(block);
}
