/* limits.c: the fixed resources of a WebAssembly instance. */
#include "base/os_limits.h"

mrs_resource_limits mrs_read_resource_limits(const char *)
{
    constexpr uint64_t MAX_MEMORY_BYTES = UINT64_C(2) << 30;
    return (mrs_resource_limits){
        .memory_bytes = MAX_MEMORY_BYTES, .address_space_bytes = UINT64_MAX, .processor_count = 1};
}
