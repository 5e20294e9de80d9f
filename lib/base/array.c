/* array.c: see array.h. */
#include "base/array.h"

#include "base/numeric.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

bool mrs_grow_array(void *items_address, size_t *capacity, size_t min_capacity, size_t item_size)
{
    assert(min_capacity > 0 && item_size > 0);
    /* An allocated capacity is at most PTRDIFF_MAX, so doubling it cannot overflow. */
    size_t new_capacity = mrs_max(min_capacity, 2 * *capacity);
    ptrdiff_t byte_count = 0;
    if (ckd_mul(&byte_count, new_capacity, item_size))
        return false;
    void *items = nullptr;
    memcpy(&items, items_address, sizeof items);
    void *new_items = realloc(items, (size_t)byte_count);
    if (!new_items)
        return false;
    memcpy(items_address, &new_items, sizeof new_items);
    *capacity = new_capacity;
    return true;
}
