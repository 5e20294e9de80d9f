/* failing_malloc.h: makes a chosen allocation fail, and counts those not yet freed. */
#ifndef TESTS_FAILING_MALLOC_H
#define TESTS_FAILING_MALLOC_H

#include <stddef.h>

/* Fails the allocation numbered `allocation_index` from now, counted from 0, and those after it if
 * `is_persistent`.
 */
void fail_allocation(long allocation_index, bool is_persistent);
/* Lets allocations succeed again. Returns whether one has failed. */
bool stop_fault_injection(void);
size_t count_live_allocations(void);

#endif
