/* array.h: geometric growth of heap-allocated arrays. */
#ifndef MRS_ARRAY_H
#define MRS_ARRAY_H

#include "base/compiler.h"

/* Reallocates the array whose pointer is stored at `items_address`, to `min_capacity` items or
 * twice its `*capacity`, whichever is larger. New items are uninitialized. Returns false, with
 * nothing changed, if the size overflows or the allocation fails. */
[[nodiscard]] bool mrs_grow_array(void *items_address, size_t *capacity, size_t min_capacity,
                                  size_t item_size);

/* Ensures that the array `*items`, which has `*capacity` items and may be null, can hold
 * `min_capacity`. False if memory ran out. The arguments are evaluated more than once. */
#define mrs_reserve_array(items, capacity, min_capacity) \
    (MRS_LIKELY((min_capacity) <= *(capacity)) ||        \
     mrs_grow_array(items, capacity, min_capacity, sizeof **(items)))

#endif
