/* platform.c: see platform.h. */
#include "platform.h"

#include <errno.h>
#include <stdio.h>

#ifdef _WIN32

#include <windows.h>

/* utf8.manifest makes the narrow API take UTF-8. */
bool cli_is_symbolic_link(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

bool cli_replace_file(const char *path, const char *new_path)
{
    errno = EACCES;
    return MoveFileExA(path, new_path, MOVEFILE_REPLACE_EXISTING);
}

bool cli_enable_escape_sequences(void)
{
    HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

#else

#include <sys/stat.h>
#include <unistd.h>

bool cli_is_symbolic_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool cli_replace_file(const char *path, const char *new_path)
{
    return rename(path, new_path) == 0;
}

bool cli_enable_escape_sequences(void)
{
    return isatty(STDOUT_FILENO);
}

#endif
