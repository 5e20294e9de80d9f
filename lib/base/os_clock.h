/* os_clock.h: the time, for deadlines and progress reports. */
#ifndef MRS_OS_CLOCK_H
#define MRS_OS_CLOCK_H

#include <stdint.h>

/* A monotonic clock, in nanoseconds from an unspecified origin. */
uint64_t mrs_get_time_ns(void);

#endif
