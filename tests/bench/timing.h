/* timing.h: the clock that the benchmarks share. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <time.h>

/* CPU time of the whole process, which other load on the machine affects least. */
static inline double get_cpu_seconds(void)
{
    struct timespec now = {};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
