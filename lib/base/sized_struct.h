/* sized_struct.h: public structs that start with `struct_size`, and so can grow within one ABI. */
#ifndef MRS_SIZED_STRUCT_H
#define MRS_SIZED_STRUCT_H

#include <morris/base.h>

/* Copies `caller_options`, or the defaults if it is null, into `out`, which has this version's
 * `size`. Fields that the caller's struct lacks become zero. Fails with MORRIS_E_ARGUMENT for an
 * invalid struct_size, and with MORRIS_E_UNSUPPORTED if a field past `size` is not zero. */
[[nodiscard]] morris_status mrs_read_sized_struct(const void *caller_options, void *out,
                                                  size_t size, morris_error **error);

/* Whether `caller_struct` is not null and has a valid struct_size. */
bool mrs_is_sized_struct(const void *caller_struct);

/* Fails with MORRIS_E_ARGUMENT unless mrs_is_sized_struct(). `name` is the parameter's name. */
[[nodiscard]] morris_status mrs_check_sized_struct(const void *caller_struct, const char *name,
                                                   morris_error **error);

/* Copies `result`, which has this version's `size`, into the caller's struct `out`. It keeps the
 * caller's struct_size and zeroes any bytes past `size`. */
void mrs_write_sized_struct(void *out, const void *result, size_t size);

#endif
