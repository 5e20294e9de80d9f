/* files.c: file operations on POSIX systems, where an mrs_file is a descriptor. */
#include "base/os_files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Converts the result of a system call to 0 or an errno value. */
static int get_error_code(intptr_t result)
{
    return result < 0 ? errno : 0;
}

int mrs_open_stream(const char *path, FILE **stream)
{
    *stream = fopen(path, "rbe");
    return *stream ? 0 : errno;
}

int mrs_create_directories(const char *path)
{
    char prefix[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof prefix)
        return ENAMETOOLONG;
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        memcpy(prefix, path, end);
        prefix[end] = '\0';
        if (mkdir(prefix, 0777) < 0 && errno != EEXIST)
            return errno;
    }
    return 0;
}

int mrs_open_directory(const char *path, mrs_file *directory)
{
    *directory = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return get_error_code(*directory);
}

bool mrs_lock_directory(mrs_file directory)
{
    /* A file system that does not support locks counts as unlocked. */
    return get_error_code(flock((int)directory, LOCK_EX | LOCK_NB)) != EWOULDBLOCK;
}

void mrs_unlock_directory(mrs_file directory)
{
    flock((int)directory, LOCK_UN);
}

uint64_t mrs_get_free_disk_bytes(mrs_file directory)
{
    struct statvfs file_system;
    if (fstatvfs((int)directory, &file_system) < 0 || file_system.f_blocks == 0)
        return UINT64_MAX;
    return (uint64_t)file_system.f_bavail * file_system.f_frsize;
}

int mrs_open_file(mrs_file directory, const char *name, mrs_file *file, uint64_t *size)
{
    /* Without O_NONBLOCK, opening a named pipe would block. */
    *file = openat((int)directory, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (*file < 0)
        return errno;
    struct stat attributes;
    *size = fstat((int)*file, &attributes) == 0 && S_ISREG(attributes.st_mode)
                ? (uint64_t)attributes.st_size
                : 0;
    return 0;
}

/* Reads into `destination` if it is not null, and otherwise writes from `source`. Retries short
 * and interrupted transfers. */
static int transfer_bytes(mrs_file file, uint64_t offset, char *destination, const char *source,
                          size_t count)
{
    for (size_t done = 0; done < count;) {
        off_t position = (off_t)(offset + done);
        ssize_t transferred = destination
                                  ? pread((int)file, destination + done, count - done, position)
                                  : pwrite((int)file, source + done, count - done, position);
        if (transferred > 0)
            done += (size_t)transferred;
        else if (transferred == 0)
            return EIO;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

int mrs_read_file(mrs_file file, uint64_t offset, void *bytes, size_t count)
{
    return transfer_bytes(file, offset, bytes, nullptr, count);
}

int mrs_write_file(mrs_file file, uint64_t offset, const void *bytes, size_t count)
{
    return transfer_bytes(file, offset, nullptr, bytes, count);
}

int mrs_create_file(mrs_file directory, const char *name, mrs_file *file)
{
    /* O_TRUNC would follow a link and overwrite its target. */
    mrs_remove_file(directory, name);
    *file = openat((int)directory, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return get_error_code(*file);
}

int mrs_sync_file(mrs_file file)
{
#ifdef F_FULLFSYNC
    /* On macOS, fsync() does not flush the device's cache. */
    if (fcntl((int)file, F_FULLFSYNC) == 0)
        return 0;
#endif
    int code = 0;
    do
        code = get_error_code(fsync((int)file));
    while (code == EINTR);
    /* Some file systems cannot sync, particularly directories. */
    return code == EINVAL || code == ENOTSUP ? 0 : code;
}

int mrs_close_file(mrs_file file)
{
    return file == MRS_NO_FILE ? 0 : get_error_code(close((int)file));
}

int mrs_rename_file(mrs_file directory, const char *name, const char *new_name)
{
    return get_error_code(renameat((int)directory, name, (int)directory, new_name));
}

void mrs_remove_file(mrs_file directory, const char *name)
{
    unlinkat((int)directory, name, 0);
}

uint64_t mrs_get_process_id(void)
{
    return (uint64_t)getpid();
}
