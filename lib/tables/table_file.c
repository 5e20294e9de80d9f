/* table_file.c: reads the files of a table directory, with error messages that name them. */
#include "base/error.h"
#include "tables/tables.h"

#include <errno.h>
#include <string.h>

morris_status mrs_fail_invalid_file(const morris_tables *tables, const char *name,
                                    morris_status status, morris_error **error)
{
    assert(status != MORRIS_OK);
    if (status == MORRIS_E_MEMORY)
        return mrs_fail_memory(error);
    const char *reason = "is damaged, or is not a table file";
    if (status == MORRIS_E_UNSUPPORTED)
        reason = "is in a later format than this version of libmorris reads";
    else if (status == MORRIS_E_MISMATCH)
        reason = "belongs to other tables, or was renamed";
    return mrs_fail(error, status, "%s/%s %s",
                    tables->path ? mrs_truncate_path(tables->path) : "memory", name, reason);
}

morris_status mrs_check_file_operation(const morris_tables *tables, const char *operation,
                                       const char *name, int code, morris_error **error)
{
    if (!code)
        return MORRIS_OK;
    return mrs_fail(error, MORRIS_E_IO, "cannot %s %s/%s: %s", operation,
                    mrs_truncate_path(tables->path), name, strerror(code));
}

morris_status mrs_open_table_file(const morris_tables *tables, const char *name, mrs_file *file,
                                  uint64_t *size, morris_error **error)
{
    int code = tables->directory == MRS_NO_FILE
                   ? ENOENT
                   : mrs_open_file(tables->directory, name, file, size);
    return code == ENOENT ? MORRIS_E_NOT_FOUND
                          : mrs_check_file_operation(tables, "read", name, code, error);
}

morris_status mrs_read_table_file(const morris_tables *tables, const char *name, mrs_file file,
                                  uint64_t offset, void *bytes, size_t count, morris_error **error)
{
    return mrs_check_file_operation(tables, "read", name, mrs_read_file(file, offset, bytes, count),
                                    error);
}

morris_status mrs_read_file_prefix(const morris_tables *tables, const char *name, uint8_t *bytes,
                                   size_t capacity, size_t *count, morris_error **error)
{
    mrs_file file = MRS_NO_FILE;
    uint64_t size = 0;
    MRS_TRY(mrs_open_table_file(tables, name, &file, &size, error));
    *count = (size_t)mrs_min(size, capacity);
    morris_status status = mrs_read_table_file(tables, name, file, 0, bytes, *count, error);
    mrs_close_file(file);
    return status;
}
