#define _GNU_SOURCE /* nftw */
#include "support/temporary_files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int set_up_temporary_directory(void **state)
{
    char *path = strdup("/tmp/morris-test-XXXXXX");
    *state = path;
    return path && mkdtemp(path) ? 0 : -1;
}

int tear_down_temporary_directory(void **state)
{
    int status = remove_directory_tree(*state);
    free(*state);
    return status;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)kind, (void)walk;
    return S_ISDIR(status->st_mode) ? rmdir(path) : remove(path);
}

int remove_directory_tree(const char *path)
{
    return nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
}
