/* cpu.h: chooses among the builds of a source file that is compiled once per CPU level.
 *
 * CMake lists such a file in the target morris_per_cpu. The file names what it exports with
 * MRS_PER_CPU(name). Its users write MRS_CPU_DECLARE(type, name) and MRS_CPU_SELECT(cpu, name).
 * The _WIDE forms are for the files of morris_per_cpu_wide, which are also built for AVX-512. */
#ifndef MRS_CPU_H
#define MRS_CPU_H

typedef enum mrs_cpu : int {
    MRS_CPU_BASELINE,
    MRS_CPU_AVX2, /* With BMI1, BMI2 and POPCNT. */
    MRS_CPU_AVX512
} mrs_cpu;

/* The highest level that the processor supports, lowered to $MORRIS_CPU ("baseline", "avx2") if
 * set. */
mrs_cpu mrs_detect_cpu(void);

#define MRS_JOIN_EXPANDED(name, level) name##_##level
#define MRS_JOIN(name, level) MRS_JOIN_EXPANDED(name, level)
#define MRS_PER_CPU(name) MRS_JOIN(name, MRS_CPU_LEVEL)

#if MRS_HAVE_X86_LEVELS
#define MRS_CPU_DECLARE(type, name) extern type name##_baseline, name##_avx2
#define MRS_CPU_SELECT(cpu, name) ((cpu) >= MRS_CPU_AVX2 ? &name##_avx2 : &name##_baseline)
#define MRS_CPU_DECLARE_WIDE(type, name) MRS_CPU_DECLARE(type, name), name##_avx512
#define MRS_CPU_SELECT_WIDE(cpu, name) \
    ((cpu) >= MRS_CPU_AVX512 ? &name##_avx512 : MRS_CPU_SELECT(cpu, name))
#else
#define MRS_CPU_DECLARE(type, name) extern type name##_baseline
#define MRS_CPU_SELECT(cpu, name) ((void)(cpu), &name##_baseline)
#define MRS_CPU_DECLARE_WIDE MRS_CPU_DECLARE
#define MRS_CPU_SELECT_WIDE MRS_CPU_SELECT
#endif

#endif
