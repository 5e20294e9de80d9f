/* compiler.h: attributes and branch hints of GCC and Clang. */
#ifndef MRS_COMPILER_H
#define MRS_COMPILER_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

/* Always inlined, so that each per-CPU build of a caller gets that CPU's instructions. */
#define MRS_INLINE static inline __attribute__((always_inline, unused))
#define MRS_NOINLINE __attribute__((noinline))
#define MRS_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define MRS_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define MRS_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Checks a printf format: the indexes, from 1, of the format and of the first variadic argument. */
#define MRS_PRINTF(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

#endif
