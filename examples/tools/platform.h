/* platform.h: what the programs do differently on Windows. */
#ifndef CLI_PLATFORM_H
#define CLI_PLATFORM_H

/* Whether `path` itself is a symbolic link. */
bool cli_is_symbolic_link(const char *path);

/* As POSIX rename(), which replaces an existing file. Returns false and sets errno on failure. */
bool cli_replace_file(const char *path, const char *new_path);

/* Whether standard output is a terminal that interprets ANSI escape sequences. On Windows this call
 * enables them. */
bool cli_enable_escape_sequences(void);

#endif
