/* glob.h: glob() for Windows. Only the last component of a pattern may have wildcards. */
#ifndef TESTS_WIN32_GLOB_H
#define TESTS_WIN32_GLOB_H

#include <stddef.h>

constexpr int GLOB_NOMATCH = 3;

typedef struct glob_t {
    size_t gl_pathc;
    char **gl_pathv; /* Sorted. */
} glob_t;

int glob(const char *pattern, int flags, void *error_handler, glob_t *paths);
void globfree(glob_t *paths);

#endif
