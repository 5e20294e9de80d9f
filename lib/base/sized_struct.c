/* sized_struct.c: see sized_struct.h. */
#include "base/sized_struct.h"

#include "base/error.h"
#include "base/numeric.h"

#include <inttypes.h>
#include <string.h>

static constexpr size_t SIZE_FIELD_BYTES = sizeof(uint32_t);
static constexpr uint32_t MAX_STRUCT_SIZE = 1024;

static uint32_t get_struct_size(const void *caller_struct)
{
    uint32_t size = 0;
    memcpy(&size, caller_struct, SIZE_FIELD_BYTES);
    return size;
}

bool mrs_is_sized_struct(const void *caller_struct)
{
    uint32_t size = caller_struct ? get_struct_size(caller_struct) : 0;
    return size && size <= MAX_STRUCT_SIZE && size % SIZE_FIELD_BYTES == 0;
}

morris_status mrs_check_sized_struct(const void *caller_struct, const char *name,
                                     morris_error **error)
{
    if (!caller_struct)
        return mrs_fail(error, MORRIS_E_ARGUMENT, "%s is NULL", name);
    if (!mrs_is_sized_struct(caller_struct))
        return mrs_fail(error, MORRIS_E_ARGUMENT,
                        "%s->struct_size is %" PRIu32 "; set it to sizeof *%s", name,
                        get_struct_size(caller_struct), name);
    return MORRIS_OK;
}

morris_status mrs_read_sized_struct(const void *caller_options, void *out, size_t size,
                                    morris_error **error)
{
    memset(out, 0, size);
    if (!caller_options)
        return MORRIS_OK;
    MRS_TRY(mrs_check_sized_struct(caller_options, "options", error));
    size_t caller_size = get_struct_size(caller_options);
    for (size_t offset = size; offset < caller_size; offset++)
        if (((const unsigned char *)caller_options)[offset])
            return mrs_fail(error, MORRIS_E_UNSUPPORTED,
                            "options sets a field at offset %zu, but libmorris %s knows only the "
                            "first %zu bytes",
                            offset, morris_version(), size);
    memcpy(out, caller_options, mrs_min(caller_size, size));
    return MORRIS_OK;
}

void mrs_write_sized_struct(void *out, const void *result, size_t size)
{
    assert(mrs_is_sized_struct(out));
    size_t caller_size = get_struct_size(out);
    size_t common_size = mrs_min(caller_size, size);
    memcpy((char *)out + SIZE_FIELD_BYTES, (const char *)result + SIZE_FIELD_BYTES,
           common_size - SIZE_FIELD_BYTES);
    memset((char *)out + common_size, 0, caller_size - common_size);
}
