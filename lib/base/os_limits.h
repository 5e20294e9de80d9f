/* os_limits.h: the memory and the processors that this process may use. */
#ifndef MRS_OS_LIMITS_H
#define MRS_OS_LIMITS_H

#include <stdint.h>

/* A byte count of UINT64_MAX means no limit. */
typedef struct mrs_resource_limits {
    /* The physical memory, or the smallest limit of the process's cgroups and their ancestors. */
    uint64_t memory_bytes;
    /* The address space that the process can still map under RLIMIT_AS and RLIMIT_DATA. */
    uint64_t address_space_bytes;
    /* The processors in the affinity mask, or the cgroups' CPU quota rounded up. At least 1. */
    unsigned processor_count;
} mrs_resource_limits;

/* The address space that each additional thread takes: its stack, and a malloc arena in glibc. */
constexpr uint64_t MRS_THREAD_ADDRESS_SPACE_BYTES = 72 << 20;

/* Reads about ten small files, which takes some 100 microseconds. `root_directory` is prefixed to
 * their paths: it is "" except in tests, which supply their own /proc and /sys. */
mrs_resource_limits mrs_read_resource_limits(const char *root_directory);

#endif
