/* benchmark.h: the timing loop and the helpers that the benchmark programs share. */
#ifndef BENCH_BENCHMARK_H
#define BENCH_BENCHMARK_H

#include <morris/morris.h>

#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

/* The state of a benchmark. Each program defines this struct. */
typedef struct benchmark_fixture benchmark_fixture;

/* Runs one batch of the measured operation, and returns the number of operations. */
typedef uint64_t (*benchmark_fn)(benchmark_fixture *fixture);

/* The operations per CPU second of `run_once`, in the fastest of three runs of `seconds`. */
static inline double measure_max_rate(benchmark_fn run_once, benchmark_fixture *fixture,
                                      double seconds)
{
    double max_rate = 0;
    for (int run = 0; run < 3; run++) {
        double start = get_cpu_seconds();
        double elapsed = 0;
        uint64_t operation_count = 0;
        while (elapsed < seconds) {
            operation_count += run_once(fixture);
            elapsed = get_cpu_seconds() - start;
        }
        if ((double)operation_count / elapsed > max_rate)
            max_rate = (double)operation_count / elapsed;
    }
    return max_rate;
}

static inline void require_success(morris_status status)
{
    if (status) {
        fprintf(stderr, "benchmark: %s\n", morris_status_text(status));
        exit(1);
    }
}

/* A pseudo-random index below `count`. A linear congruential step adds little to the timing. */
static inline size_t choose_random_index(uint64_t *seed, size_t count)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(((*seed >> 32) * count) >> 32);
}

#endif
