/* temporary_files.h: temporary directories and files. */
#ifndef TESTS_TEMPORARY_FILES_H
#define TESTS_TEMPORARY_FILES_H

#include <stddef.h>

/* A cmocka setup and teardown. Between them `*state` is the path of a new, empty directory. */
int set_up_temporary_directory(void **state);
int tear_down_temporary_directory(void **state);

/* Removes `path` and all below it. Returns 0 on success. */
int remove_directory_tree(const char *path);

/* Aborts on failure. */
void write_file(const char *path, const void *bytes, size_t size);

#endif
