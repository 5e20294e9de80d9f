/* cli.h: argument parsing, error reporting and terminal-safe output for the morris-* programs. */
#ifndef CLI_H
#define CLI_H

#include <morris/morris.h>

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Exit statuses: the job failed; the command line is invalid. */
constexpr int CLI_FAILURE = 1;
constexpr int CLI_MISUSE = 2;

constexpr size_t CLI_OVERRIDES_SIZE = 1024;

/* The length of the printable UTF-8 character at `text`, or 0 for a control character (C0, DEL or
 * C1, any of which can start an escape sequence) or a malformed sequence. */
static inline size_t cli_get_printable_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return bytes[0] >= ' ' && bytes[0] != 0x7f;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return 0;
    /* The second byte's minimum excludes C1 and the overlong encodings. */
    const int min_second = bytes[0] == 0xc2 || bytes[0] == 0xe0 ? 0xa0
                           : bytes[0] == 0xf0                   ? 0x90
                                                                : 0;
    const size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    for (size_t i = 1; i < length; i++)
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
    return bytes[1] >= min_second ? length : 0;
}

/* Writes untrusted `text`, such as a title or a comment, for a person to read. Line feeds and tabs
 * are kept; every other byte that is not part of a printable character becomes '?'. */
static inline void cli_write_text(FILE *stream, const char *text)
{
    while (*text) {
        size_t length = *text == '\n' || *text == '\t' ? 1 : cli_get_printable_length(text);
        fwrite(length ? text : "?", 1, length ? length : 1, stream);
        text += length ? length : 1;
    }
}

/* Writes a document, such as PGN, to standard output: through cli_write_text() to a terminal, and
 * unchanged to a file or a pipe, where nothing may be lost. */
static inline void cli_write_document(const char *text)
{
    static int is_terminal = -1;
    if (is_terminal < 0)
        is_terminal = isatty(STDOUT_FILENO);
    if (is_terminal)
        cli_write_text(stdout, text);
    else
        fputs(text, stdout);
}

/* Prints "`program`: message" and a line feed on standard error. The arguments may be untrusted. */
[[gnu::format(printf, 2, 3)]]
static inline void cli_print_error(const char *program, const char *format, ...)
{
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fflush(stdout); /* Keeps the two streams in order if they share a destination. */
    fprintf(stderr, "%s: ", program);
    cli_write_text(stderr, message);
    fputc('\n', stderr);
}

/* Prints and frees `error`; null means out of memory. Returns CLI_FAILURE. */
static inline int cli_report_error(const char *program, morris_error *error)
{
    cli_print_error(program, "%s", morris_error_message(error));
    morris_error_free(error);
    return CLI_FAILURE;
}

[[maybe_unused]] static const char *cli_program_name;

static inline void cli_verify_output(void)
{
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    /* errno is 0 if only an earlier write failed. */
    fprintf(stderr, "%s: cannot write to standard output%s%s\n", cli_program_name,
            errno ? ": " : "", errno ? strerror(errno) : "");
    _Exit(CLI_FAILURE);
}

/* Makes the program exit with CLI_FAILURE and a message if any write to standard output failed,
 * whichever path leads to exit(). Call it first in main(). A loop that produces much output should
 * also stop once ferror(stdout) is set. */
static inline void cli_verify_output_at_exit(const char *program)
{
    cli_program_name = program;
    atexit(cli_verify_output);
}

/* Parses `text`, the value of the argument `name`, as an integer from `min` to `max`. Exits with
 * CLI_MISUSE if it is not one. */
static inline uint64_t cli_parse_number(const char *program, const char *name, const char *text,
                                        uint64_t min, uint64_t max)
{
    char *end = nullptr;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (errno || end == text || *end || strchr(text, '-') || number < min || number > max) {
        cli_print_error(program, "%s must be a number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                        name, min, max, text);
        exit(CLI_MISUSE);
    }
    return number;
}

/* Appends `setting`, the argument of a --set option, to `overrides`. Exits with CLI_MISUSE if it
 * does not fit. */
static inline void cli_append_override(const char *program, char overrides[CLI_OVERRIDES_SIZE],
                                       const char *setting)
{
    size_t length = strlen(overrides);
    if (length + strlen(setting) + 2 > CLI_OVERRIDES_SIZE) {
        cli_print_error(program, "the --set options exceed %zu bytes", CLI_OVERRIDES_SIZE - 1);
        exit(CLI_MISUSE);
    }
    snprintf(overrides + length, CLI_OVERRIDES_SIZE - length, "%s\n", setting);
}

#endif
