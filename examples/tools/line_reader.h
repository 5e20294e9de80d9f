/* line_reader.h: reads standard input line by line, for the programs that take commands or lists.
 */
#ifndef LINE_READER_H
#define LINE_READER_H

#include "cli.h"

#include <ctype.h>

/* Zero-initialize it, set `program`, and finish with cli_close_line_reader(). */
typedef struct cli_line_reader {
    const char *program;  /* The prefix of error messages. */
    char *line;           /* The current line, without surrounding whitespace or a UTF-8 BOM. */
    size_t length;        /* Of `line`, which is terminated but may also contain NUL bytes. */
    uint64_t line_number; /* Of `line`, from 1. */
    char *buffer;
    size_t capacity;
    bool skips_line_feed; /* The previous line ended in CR, which may be the first half of CRLF. */
    bool has_failed;
} cli_line_reader;

/* The message for a line in which cli_has_nul_byte() is true. */
#define CLI_NUL_MESSAGE "the line contains a NUL byte; if the input is UTF-16, save it as UTF-8"

static inline bool cli_has_nul_byte(const cli_line_reader *reader)
{
    return strlen(reader->line) != reader->length;
}

static inline bool cli_fail_to_read(cli_line_reader *reader, const char *reason)
{
    cli_print_error(reader->program, "cannot read standard input: %s", reason);
    reader->has_failed = true;
    return false;
}

/* Reads up to the next LF, CR or CRLF into `reader->buffer`. It never reads past the terminator,
 * since an interactive client may wait for an answer before it sends more. */
static inline bool cli_read_raw_line(cli_line_reader *reader)
{
    int byte = getchar();
    if (byte == '\n' && reader->skips_line_feed)
        byte = getchar();
    for (reader->length = 0;; byte = getchar()) {
        if (reader->length == reader->capacity) {
            char *buffer = realloc(reader->buffer, 2 * reader->capacity + 256);
            if (!buffer)
                return cli_fail_to_read(reader, "out of memory");
            reader->buffer = buffer;
            reader->capacity = 2 * reader->capacity + 256;
        }
        if (byte == EOF || byte == '\n' || byte == '\r')
            break;
        reader->buffer[reader->length++] = (char)byte;
    }
    reader->buffer[reader->length] = '\0';
    reader->skips_line_feed = byte == '\r';
    if (byte == EOF && ferror(stdin))
        return cli_fail_to_read(reader, strerror(errno));
    return byte != EOF || reader->length;
}

/* Advances to the next line. Returns false at the end of the input, and after printing why the
 * input cannot be read. */
static inline bool cli_read_line(cli_line_reader *reader)
{
    if (!cli_read_raw_line(reader))
        return false;
    char *start = reader->buffer, *end = start + reader->length;
    if (reader->line_number++ == 0 &&
        (strncmp(start, "\xff\xfe", 2) == 0 || strncmp(start, "\xfe\xff", 2) == 0))
        return cli_fail_to_read(reader, "it is UTF-16 (\"Unicode\"); save it as UTF-8");
    if (strncmp(start, "\xef\xbb\xbf", 3) == 0) /* Concatenated files have one on any line. */
        start += 3;
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        *--end = '\0';
    reader->line = start;
    reader->length = (size_t)(end - start);
    return true;
}

/* Frees the buffer. Returns CLI_FAILURE if reading failed, and otherwise 0. */
static inline int cli_close_line_reader(cli_line_reader *reader)
{
    free(reader->buffer);
    return reader->has_failed ? CLI_FAILURE : 0;
}

#endif
