/* little_endian.h: reads and writes little-endian integers at any alignment, as table files
 * store them. */
#ifndef MRS_LITTLE_ENDIAN_H
#define MRS_LITTLE_ENDIAN_H

#include "base/bits.h"

#include <string.h>

/* Converts between host and little-endian byte order, in either direction. */
MRS_INLINE uint64_t mrs_to_little_endian(uint64_t value)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(value);
#else
    return value;
#endif
}

/* `size` is the integer's length in bytes, from 1 to 8. */
MRS_INLINE uint64_t mrs_load_le(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return mrs_to_little_endian(value);
}

MRS_INLINE void mrs_store_le(uint8_t *bytes, size_t size, uint64_t value)
{
    value = mrs_to_little_endian(value);
    memcpy(bytes, &value, size);
}

#endif
