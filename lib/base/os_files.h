/* os_files.h: file operations, mostly relative to an open directory. Paths are UTF-8.
 *
 * Functions that return int return 0 on success and otherwise an errno value. */
#ifndef MRS_OS_FILES_H
#define MRS_OS_FILES_H

#include <stdint.h>
#include <stdio.h>

/* An open file or directory. */
typedef intptr_t mrs_file;

constexpr mrs_file MRS_NO_FILE = -1;

/* Opens `path` for reading in binary mode, as fopen() does. */
[[nodiscard]] int mrs_open_stream(const char *path, FILE **stream);

/* Creates the directory `path` and any missing parents. */
[[nodiscard]] int mrs_create_directories(const char *path);
[[nodiscard]] int mrs_open_directory(const char *path, mrs_file *directory);

/* Takes an exclusive advisory lock, without waiting. Returns false if another open handle has it.
 * The system releases it when the process exits. */
[[nodiscard]] bool mrs_lock_directory(mrs_file directory);
void mrs_unlock_directory(mrs_file directory);

/* The bytes available on the directory's file system, or UINT64_MAX if that is unknown. */
uint64_t mrs_get_free_disk_bytes(mrs_file directory);

/* Opens `name` for reading. *size is 0 for anything but a regular file. */
[[nodiscard]] int mrs_open_file(mrs_file directory, const char *name, mrs_file *file,
                                uint64_t *size);

/* Reads exactly `count` bytes at `offset`. Returns EIO if the file ends first. */
[[nodiscard]] int mrs_read_file(mrs_file file, uint64_t offset, void *bytes, size_t count);

/* Creates an empty file for writing, after unlinking any file of that name. */
[[nodiscard]] int mrs_create_file(mrs_file directory, const char *name, mrs_file *file);
[[nodiscard]] int mrs_write_file(mrs_file file, uint64_t offset, const void *bytes, size_t count);

/* Waits until a file's data, or a directory's entries, are on the storage device. */
[[nodiscard]] int mrs_sync_file(mrs_file file);

/* Accepts MRS_NO_FILE. The result matters only for a file that was written. */
int mrs_close_file(mrs_file file);

/* Atomically replaces any file called `new_name`. */
[[nodiscard]] int mrs_rename_file(mrs_file directory, const char *name, const char *new_name);
void mrs_remove_file(mrs_file directory, const char *name);

/* Identifies the process, and so its table of open files. It changes in a forked child. */
uint64_t mrs_get_process_id(void);

#endif
