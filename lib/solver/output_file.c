/* output_file.c: the temporary file or the memory buffer behind an mrs_output_file. */
#include "solver/output_file.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

[[nodiscard]] static morris_status check_write(const mrs_output_file *output, int code,
                                               morris_error **error)
{
    return mrs_check_file_operation(output->tables, "write", output->name, code, error);
}

static bool is_in_memory(const mrs_output_file *output)
{
    return output->tables->directory == MRS_NO_FILE;
}

morris_status mrs_open_output(mrs_output_file *output, const morris_tables *tables,
                              const char *name, morris_error **error)
{
    *output = (mrs_output_file){.tables = tables, .file = MRS_NO_FILE};
    if (is_in_memory(output))
        return MORRIS_OK;
    mrs_string_writer writer = mrs_make_string_writer(output->name, sizeof output->name);
    mrs_append_string(&writer, name);
    writer = mrs_make_string_writer(output->partial_name, sizeof output->partial_name);
    mrs_append_format(&writer, "%s.part", name);
    assert(writer.length < writer.size);
    return check_write(
        output, mrs_create_file(tables->directory, output->partial_name, &output->file), error);
}

morris_status mrs_write_output(mrs_output_file *output, uint64_t offset, const void *bytes,
                               size_t count, morris_error **error)
{
    if (!is_in_memory(output))
        return check_write(output, mrs_write_file(output->file, offset, bytes, count), error);
    /* The buffer grows exactly: writes are few and large, and it lasts as long as the tables. */
    uint64_t end = offset + count;
    if (end > output->size) {
        uint8_t *larger = end <= PTRDIFF_MAX ? realloc(output->bytes, (size_t)end) : nullptr;
        if (!larger)
            return mrs_fail_memory(error);
        output->bytes = larger;
        output->size = (size_t)end;
    }
    memcpy(output->bytes + offset, bytes, count);
    return MORRIS_OK;
}

morris_status mrs_sync_output(const mrs_output_file *output, morris_error **error)
{
    return check_write(output, mrs_sync_file(output->file), error);
}

morris_status mrs_rename_output(mrs_output_file *output, morris_error **error)
{
    int code = mrs_close_file(output->file);
    output->file = MRS_NO_FILE;
    MRS_TRY(check_write(output, code, error));
    return check_write(
        output, mrs_rename_file(output->tables->directory, output->partial_name, output->name),
        error);
}

void mrs_discard_output(mrs_output_file *output)
{
    free(output->bytes);
    mrs_close_file(output->file);
    if (!is_in_memory(output))
        mrs_remove_file(output->tables->directory, output->partial_name);
}

[[nodiscard]] static morris_status commit_output(mrs_output_file *output, morris_error **error)
{
    MRS_TRY(mrs_sync_output(output, error));
    return mrs_rename_output(output, error);
}

morris_status mrs_finish_output(mrs_output_file *output, morris_status status, morris_error **error)
{
    assert(!is_in_memory(output));
    status = status ? status : commit_output(output, error);
    if (status)
        mrs_discard_output(output);
    return status;
}

morris_status mrs_sync_directory(const morris_tables *tables, morris_error **error)
{
    if (tables->directory == MRS_NO_FILE)
        return MORRIS_OK;
    return mrs_check_file_operation(tables, "sync", "", mrs_sync_file(tables->directory), error);
}
