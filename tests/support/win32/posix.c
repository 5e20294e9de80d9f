/* posix.c: see posix.h and glob.h. */
#include "posix.h"

#include "base/array.h"
#include "glob.h"

#include <stdio.h>
#include <string.h>
#include <windows.h>

FILE *open_temporary_file(void)
{
    char directory[MAX_PATH], path[MAX_PATH + 32];
    if (!GetTempPathA(sizeof directory, directory))
        return nullptr;
    static unsigned counter;
    sprintf(path, "%smorris-%lx-%x", directory, GetCurrentProcessId(), counter++);
    return fopen(path, "w+bD");
}

char *mkdtemp(char *path_template)
{
    /* _mktemp() would give two processes the same name. */
    static unsigned counter;
    char *suffix = path_template + strlen(path_template) - strlen("XXXXXX");
    for (int attempt = 0; attempt < 1000; attempt++) {
        sprintf(suffix, "%06lx", (GetCurrentProcessId() << 8 ^ counter++) & 0xffffff);
        if (_mkdir(path_template) == 0)
            return path_template;
    }
    return nullptr;
}

char *stpcpy(char *destination, const char *source)
{
    size_t length = strlen(source);
    memcpy(destination, source, length + 1);
    return destination + length;
}

char *strsep(char **cursor, const char *delimiters)
{
    char *token = *cursor;
    *cursor = token ? strpbrk(token, delimiters) : nullptr;
    if (*cursor)
        *(*cursor)++ = '\0';
    return token;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

int glob(const char *pattern, int, void *, glob_t *paths)
{
    *paths = (glob_t){};
    size_t capacity = 0;
    int directory_length = (int)(strrchr(pattern, '/') + 1 - pattern);
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(pattern, &entry);
    for (bool has_entry = search != INVALID_HANDLE_VALUE; has_entry;
         has_entry = FindNextFileA(search, &entry)) {
        if (entry.cFileName[0] == '.')
            continue;
        char *path = malloc(strlen(pattern) + sizeof entry.cFileName);
        if (!path || !mrs_reserve_array(&paths->gl_pathv, &capacity, paths->gl_pathc + 1))
            abort();
        sprintf(path, "%.*s%s", directory_length, pattern, entry.cFileName);
        paths->gl_pathv[paths->gl_pathc++] = path;
    }
    FindClose(search);
    if (!paths->gl_pathc)
        return GLOB_NOMATCH;
    qsort(paths->gl_pathv, paths->gl_pathc, sizeof *paths->gl_pathv, compare_paths);
    return 0;
}

void globfree(glob_t *paths)
{
    for (size_t i = 0; i < paths->gl_pathc; i++)
        free(paths->gl_pathv[i]);
    free(paths->gl_pathv);
}
