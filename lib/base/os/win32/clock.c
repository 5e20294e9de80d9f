/* clock.c: the Windows performance counter. */
#include "base/os_clock.h"

#include <windows.h>

uint64_t mrs_get_time_ns(void)
{
    constexpr uint64_t NS_PER_SECOND = 1000000000;
    LARGE_INTEGER counter, frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    uint64_t ticks = (uint64_t)counter.QuadPart, ticks_per_second = (uint64_t)frequency.QuadPart;
    /* In two parts, because ticks * NS_PER_SECOND overflows within an hour of uptime. */
    return ticks / ticks_per_second * NS_PER_SECOND +
           ticks % ticks_per_second * NS_PER_SECOND / ticks_per_second;
}
