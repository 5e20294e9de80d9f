/* files.c: a system without files. Nothing can be opened, so no valid mrs_file ever exists. */
#include "base/os_files.h"

#include <errno.h>

int mrs_open_stream(const char *, FILE **)
{
    return ENOSYS;
}

int mrs_create_directories(const char *)
{
    return ENOSYS;
}

int mrs_open_directory(const char *, mrs_file *directory)
{
    *directory = MRS_NO_FILE;
    return ENOSYS;
}

bool mrs_lock_directory(mrs_file)
{
    return false;
}

void mrs_unlock_directory(mrs_file)
{
}

uint64_t mrs_get_free_disk_bytes(mrs_file)
{
    return UINT64_MAX;
}

int mrs_open_file(mrs_file, const char *, mrs_file *file, uint64_t *)
{
    *file = MRS_NO_FILE;
    return EBADF;
}

int mrs_read_file(mrs_file, uint64_t, void *, size_t)
{
    return EBADF;
}

int mrs_create_file(mrs_file, const char *, mrs_file *file)
{
    *file = MRS_NO_FILE;
    return EBADF;
}

int mrs_write_file(mrs_file, uint64_t, const void *, size_t)
{
    return EBADF;
}

int mrs_sync_file(mrs_file)
{
    return EBADF;
}

int mrs_close_file(mrs_file file)
{
    return file == MRS_NO_FILE ? 0 : EBADF;
}

int mrs_rename_file(mrs_file, const char *, const char *)
{
    return EBADF;
}

void mrs_remove_file(mrs_file, const char *)
{
}

uint64_t mrs_get_process_id(void)
{
    return 0;
}
