/* move_set.c: the constant tables of move_set.h. */
#include "position/move_set.h"

const uint16_t mrs_point_ends[MRS_MAX_POINTS] = {
    0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
    22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
    44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63};

/* SETS_BELOW_N(higher) expands to the entries for all subsets of the bits below N. `higher` is the
 * packed indexes of the bits above them that are set. */
#define SETS_BELOW_1(higher) (higher), (higher) << 8
#define SETS_BELOW_2(higher) SETS_BELOW_1(higher), SETS_BELOW_1((higher) << 8 | 1)
#define SETS_BELOW_3(higher) SETS_BELOW_2(higher), SETS_BELOW_2((higher) << 8 | 2)
#define SETS_BELOW_4(higher) SETS_BELOW_3(higher), SETS_BELOW_3((higher) << 8 | 3)
#define SETS_BELOW_5(higher) SETS_BELOW_4(higher), SETS_BELOW_4((higher) << 8 | 4)
#define SETS_BELOW_6(higher) SETS_BELOW_5(higher), SETS_BELOW_5((higher) << 8 | 5)
#define SETS_BELOW_7(higher) SETS_BELOW_6(higher), SETS_BELOW_6((higher) << 8 | 6)

const uint64_t mrs_bit_indexes_by_byte[256] = {SETS_BELOW_7(UINT64_C(0)),
                                               SETS_BELOW_7(UINT64_C(7))};
