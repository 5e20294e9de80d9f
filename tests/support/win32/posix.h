/* posix.h: the POSIX functions that the tests use and MinGW lacks. CMake includes this header in
 * every test source on Windows. */
#ifndef TESTS_WIN32_POSIX_H
#define TESTS_WIN32_POSIX_H

#include <direct.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define mkdir(path, mode) _mkdir(path)
#define setenv(name, value, overwrite) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")

/* The C runtime's tmpfile() may give two processes the same file. */
#define tmpfile open_temporary_file

FILE *open_temporary_file(void);
char *mkdtemp(char *path_template);
char *stpcpy(char *destination, const char *source);
char *strsep(char **cursor, const char *delimiters);

#endif
