/* vector.h: the SIMD vector of this build, viewed as a small truth table.
 *
 * A truth table in n variables is an array of 2^n bits: bit k holds the function's value where
 * variable i equals bit i of k. The *low* variables select a bit, or *lane*, within one vector: the
 * first 6 select a bit of a 64-bit word, and the rest a word. The *high* variables select the
 * vector.
 *
 * Every file in this directory is compiled once per CPU level (see base/cpu.h), with vectors of
 * 128, 256 or 512 bits. MRS_PER_CPU gives each build its own symbols. */
#ifndef MRS_VECTOR_H
#define MRS_VECTOR_H

#include "base/bits.h"
#include "base/cpu.h"

/* Shuffle indexes that reverse 8, 16 or 32 bytes, starting at byte `first`. */
#define MRS_REVERSED_8(first)                                                                  \
    (first) + 7, (first) + 6, (first) + 5, (first) + 4, (first) + 3, (first) + 2, (first) + 1, \
        (first)
#define MRS_REVERSED_16(first) MRS_REVERSED_8((first) + 8), MRS_REVERSED_8(first)
#define MRS_REVERSED_32(first) MRS_REVERSED_16((first) + 16), MRS_REVERSED_16(first)

/* MRS_LOW_VARIABLES is log2 of the bits in a vector. MRS_WORDS_v_b are the shuffle indexes that
 * pick, from a pair of vectors, the words in which variable v has the value b. */
#if defined(__AVX512F__)
#define MRS_LOW_VARIABLES 9
#define MRS_WORD_INDEXES 0, 1, 2, 3, 4, 5, 6, 7
#define MRS_REVERSED_BYTES MRS_REVERSED_32(32), MRS_REVERSED_32(0)
#define MRS_WORDS_6_0 0, 8, 2, 10, 4, 12, 6, 14
#define MRS_WORDS_6_1 1, 9, 3, 11, 5, 13, 7, 15
#define MRS_WORDS_7_0 0, 1, 8, 9, 4, 5, 12, 13
#define MRS_WORDS_7_1 2, 3, 10, 11, 6, 7, 14, 15
#define MRS_WORDS_8_0 0, 1, 2, 3, 8, 9, 10, 11
#define MRS_WORDS_8_1 4, 5, 6, 7, 12, 13, 14, 15
#elif defined(__AVX2__)
#define MRS_LOW_VARIABLES 8
#define MRS_WORD_INDEXES 0, 1, 2, 3
#define MRS_REVERSED_BYTES MRS_REVERSED_32(0)
#define MRS_WORDS_6_0 0, 4, 2, 6
#define MRS_WORDS_6_1 1, 5, 3, 7
#define MRS_WORDS_7_0 0, 1, 4, 5
#define MRS_WORDS_7_1 2, 3, 6, 7
#else
#define MRS_LOW_VARIABLES 7
#define MRS_WORD_INDEXES 0, 1
#define MRS_REVERSED_BYTES MRS_REVERSED_16(0)
#define MRS_WORDS_6_0 0, 2
#define MRS_WORDS_6_1 1, 3
#endif

/* The variables that select a bit within a word. */
constexpr unsigned MRS_WORD_VARIABLES = 6;
constexpr unsigned MRS_VECTOR_WORDS = 1U << (MRS_LOW_VARIABLES - MRS_WORD_VARIABLES);
constexpr uint32_t MRS_LOW_MASK = (1U << MRS_LOW_VARIABLES) - 1;

typedef uint64_t mrs_vec __attribute__((vector_size(8 * MRS_VECTOR_WORDS)));
typedef uint8_t mrs_vec_bytes __attribute__((vector_size(8 * MRS_VECTOR_WORDS)));

/* Runs a statement with a compile-time constant `kind` that says which instructions swap the low
 * variable `low`: 0 for shifts within a word, or 6, 7 or 8 for that variable's word shuffle. The
 * statement is compiled once per kind, so its loops do not branch on the kind. */
#define MRS_DISPATCH_KIND(low, ...)                        \
    do {                                                   \
        if ((low) < MRS_WORD_VARIABLES) {                  \
            const unsigned kind = 0;                       \
            __VA_ARGS__;                                   \
        } else if (MRS_LOW_VARIABLES == 7 || (low) == 6) { \
            const unsigned kind = 6;                       \
            __VA_ARGS__;                                   \
        } else if (MRS_LOW_VARIABLES == 8 || (low) == 7) { \
            const unsigned kind = 7;                       \
            __VA_ARGS__;                                   \
        } else {                                           \
            const unsigned kind = 8;                       \
            __VA_ARGS__;                                   \
        }                                                  \
    } while (0)

/* The bits of a word in which `variable` (below 6) is 0. */
MRS_INLINE uint64_t mrs_get_zero_cofactor_mask(unsigned variable)
{
    static const uint64_t words[] = {0x5555555555555555U, 0x3333333333333333U, 0x0f0f0f0f0f0f0f0fU,
                                     0x00ff00ff00ff00ffU, 0x0000ffff0000ffffU, 0x00000000ffffffffU};
    return words[variable];
}

/* The bits of a word in which exactly `popcount` of its 6 variables are 1. It is 0 for a
 * `popcount` above 6, including one that wrapped around below zero. */
MRS_INLINE uint64_t mrs_get_popcount_mask(unsigned popcount)
{
    static const uint64_t words[] = {0x0000000000000001U, 0x0000000100010116U, 0x0001011601161668U,
                                     0x0116166816686880U, 0x1668688068808000U, 0x6880800080000000U,
                                     0x8000000000000000U};
    return popcount < MRS_COUNT_OF(words) ? words[popcount] : 0;
}

MRS_INLINE mrs_vec mrs_splat_word(uint64_t word)
{
    return (mrs_vec){} + word;
}

/* All ones if `condition` is true, otherwise all zeros. */
MRS_INLINE mrs_vec mrs_splat_bool(bool condition)
{
    return mrs_splat_word(-(uint64_t)condition);
}

/* Bitwise `mask ? if_set : if_clear`. */
MRS_INLINE mrs_vec mrs_select_bits(mrs_vec mask, mrs_vec if_set, mrs_vec if_clear)
{
    return if_clear ^ ((if_clear ^ if_set) & mask);
}

MRS_INLINE bool mrs_is_nonzero(mrs_vec vector)
{
#if MRS_LOW_VARIABLES == 9
    return _mm512_test_epi64_mask((__m512i)vector, (__m512i)vector);
#elif MRS_LOW_VARIABLES == 8
    return !_mm256_testz_si256((__m256i)vector, (__m256i)vector);
#else
    return vector[0] | vector[1];
#endif
}

/* A mask with bit i set if word i of `vector` is not zero. */
MRS_INLINE unsigned mrs_find_nonzero_words(mrs_vec vector)
{
#if MRS_LOW_VARIABLES == 9
    return _mm512_test_epi64_mask((__m512i)vector, (__m512i)vector);
#elif MRS_LOW_VARIABLES == 8
    return 15 ^ (unsigned)_mm256_movemask_pd((__m256d)(vector == 0));
#else
    return (vector[0] != 0) | (unsigned)(vector[1] != 0) << 1;
#endif
}

/* The loop-invariant operands of mrs_swap_variables() for one low variable. */
typedef struct mrs_swap_operands {
    mrs_vec mask;
    unsigned shift;
} mrs_swap_operands;

MRS_INLINE mrs_swap_operands mrs_make_swap_operands(unsigned kind, unsigned low)
{
    return (mrs_swap_operands){mrs_splat_word(kind ? 0 : mrs_get_zero_cofactor_mask(low)),
                               1U << low};
}

/* Swaps a low variable with a high one. `*zero` and `*one` are two vectors whose indexes differ
 * only in the high variable, which is 0 and 1 respectively. Within a word this is a delta swap. */
MRS_INLINE void mrs_swap_variables(unsigned kind, mrs_swap_operands operands, mrs_vec *zero,
                                   mrs_vec *one)
{
    mrs_vec first = *zero;
    mrs_vec second = *one;
    if (kind == 0) {
        mrs_vec differing = ((first >> operands.shift) ^ second) & operands.mask;
        *zero = first ^ (differing << operands.shift);
        *one = second ^ differing;
    } else if (kind == 6) {
        *zero = __builtin_shufflevector(first, second, MRS_WORDS_6_0);
        *one = __builtin_shufflevector(first, second, MRS_WORDS_6_1);
#if MRS_LOW_VARIABLES > 7
    } else if (kind == 7) {
        *zero = __builtin_shufflevector(first, second, MRS_WORDS_7_0);
        *one = __builtin_shufflevector(first, second, MRS_WORDS_7_1);
#endif
#if MRS_LOW_VARIABLES > 8
    } else {
        *zero = __builtin_shufflevector(first, second, MRS_WORDS_8_0);
        *one = __builtin_shufflevector(first, second, MRS_WORDS_8_1);
#endif
    }
}

/* Reverses the order of all bits, which negates every low variable. */
MRS_INLINE mrs_vec mrs_reverse_vector(mrs_vec vector)
{
    for (unsigned low = 0; low < 3; low++) {
        uint64_t mask = mrs_get_zero_cofactor_mask(low);
        vector = (vector & mask) << (1U << low) | (vector >> (1U << low) & mask);
    }
    mrs_vec_bytes bytes = (mrs_vec_bytes)vector;
    return (mrs_vec)__builtin_shufflevector(bytes, bytes, MRS_REVERSED_BYTES);
}

/* The bits of a vector in which every low variable in the mask `variables` equals `value`. */
MRS_INLINE mrs_vec mrs_get_cube_lanes(uint32_t variables, bool value)
{
    uint64_t word = UINT64_MAX;
    for (unsigned low = 0; low < MRS_WORD_VARIABLES; low++)
        word &= (mrs_get_zero_cofactor_mask(low) ^ -(uint64_t)value) |
                (((variables >> low) & 1) - (uint64_t)1);
    mrs_vec required_bits = mrs_splat_word((variables & MRS_LOW_MASK) >> MRS_WORD_VARIABLES);
    mrs_vec word_indexes = (mrs_vec){MRS_WORD_INDEXES} ^ mrs_splat_bool(!value);
    return (mrs_vec)((word_indexes & required_bits) == required_bits) & word;
}

#endif
