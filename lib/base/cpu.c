/* cpu.c: CPU feature detection. */
#include "base/cpu.h"

#include <stdlib.h>
#include <string.h>

static mrs_cpu get_supported_level(void)
{
#if MRS_HAVE_X86_LEVELS
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return MRS_CPU_BASELINE;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl"))
        return MRS_CPU_AVX2;
    return MRS_CPU_AVX512;
#else
    return MRS_CPU_BASELINE;
#endif
}

mrs_cpu mrs_detect_cpu(void)
{
    mrs_cpu level = get_supported_level();
    const char *max_level = getenv("MORRIS_CPU");
    if (max_level && strcmp(max_level, "baseline") == 0)
        return MRS_CPU_BASELINE;
    if (max_level && strcmp(max_level, "avx2") == 0 && level > MRS_CPU_AVX2)
        return MRS_CPU_AVX2;
    return level;
}
