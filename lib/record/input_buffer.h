/* input_buffer.h: a reader's buffered input, with the line and column of its cursor. */
#ifndef MRS_INPUT_BUFFER_H
#define MRS_INPUT_BUFFER_H

#include <morris/record.h>

#include "base/error.h"

#include <string.h>

/* The parser looks at most this many bytes ahead, and that many are always buffered. So time is
 * linear, and the result does not depend on how the input is split into reads. */
constexpr ptrdiff_t MRS_LOOKAHEAD = 8192;
constexpr size_t MRS_INPUT_STORAGE_SIZE = 8 * MRS_LOOKAHEAD;

typedef struct mrs_input_buffer {
    const char *cursor, *end; /* The buffered bytes that are not consumed yet. */
    bool is_exhausted;        /* No bytes follow `end`. */
    bool has_read_failed;     /* That is because `read` failed. */
    morris_read_fn read;      /* Null if the whole input is in memory. */
    void *context;
    char *storage;       /* MRS_INPUT_STORAGE_SIZE bytes, if there is a `read`. */
    uint64_t end_offset; /* The offset of `end` in the input. */
    uint64_t line;       /* Of `cursor`, from 1. */
    /* The offset of that line's start, plus its UTF-8 continuation bytes before `cursor`, so that
     * subtracting it from the cursor's offset counts characters. */
    uint64_t line_offset;
    unsigned newline_count; /* Since the last token, up to 2. The input starts with 2. */
} mrs_input_buffer;

/* An input of the `length` bytes at `text`, which start at `line` and `column` of their source. */
mrs_input_buffer mrs_make_memory_input(const char *text, size_t length, uint32_t line,
                                       uint32_t column);

void mrs_refill_input(mrs_input_buffer *input);

/* Buffers MRS_LOOKAHEAD bytes, or all that remain, and returns the number buffered. It invalidates
 * pointers into the input. */
MRS_INLINE size_t mrs_fill_input(mrs_input_buffer *input)
{
    if (MRS_UNLIKELY(input->end - input->cursor < MRS_LOOKAHEAD && !input->is_exhausted))
        mrs_refill_input(input);
    return (size_t)(input->end - input->cursor);
}

MRS_INLINE const char *mrs_get_lookahead_end(const mrs_input_buffer *input)
{
    return input->end - input->cursor < MRS_LOOKAHEAD ? input->end : input->cursor + MRS_LOOKAHEAD;
}

/* The offset in the input of the buffered byte at `pointer`. */
MRS_INLINE uint64_t mrs_get_input_offset(const mrs_input_buffer *input, const char *pointer)
{
    return input->end_offset - (uint64_t)(input->end - pointer);
}

/* Consumes `count` buffered bytes, which must not end between a CR and its LF. */
void mrs_consume_bytes(mrs_input_buffer *input, size_t count);

/* As mrs_consume_bytes() for bytes without a line break, but faster if they are few. */
MRS_INLINE void mrs_consume_within_line(mrs_input_buffer *input, size_t count)
{
    uint64_t bytes[2] = {UINT64_MAX};
    if (count <= sizeof bytes && input->end - input->cursor >= (ptrdiff_t)sizeof bytes)
        memcpy(bytes, input->cursor, sizeof bytes);
    if ((bytes[0] | bytes[1]) & 0x8080808080808080U)
        mrs_consume_bytes(input, count);
    else
        input->cursor += count;
    input->newline_count = 0;
}

/* Consumes whitespace, counting its line breaks, and fills the buffer. False at the input's end. */
bool mrs_consume_whitespace(mrs_input_buffer *input);

/* The location of the next `length` bytes. */
mrs_source_location mrs_get_input_location(const mrs_input_buffer *input, size_t length);

/* The length of the ASCII or Unicode whitespace character at `text`, or 0. CRLF counts as one. */
size_t mrs_get_whitespace_length(const char *text, const char *end);

/* Whether the bytes from `text` to `end` start with the string `prefix`. */
MRS_INLINE bool mrs_starts_with(const char *text, const char *end, const char *prefix)
{
    size_t length = strlen(prefix);
    return (size_t)(end - text) >= length && memcmp(text, prefix, length) == 0;
}

MRS_INLINE bool mrs_is_line_break(char character)
{
    return character == '\n' || character == '\r';
}

/* The first line break from `text` on, or `end`. */
MRS_INLINE const char *mrs_find_line_break(const char *text, const char *end)
{
    while (text < end && !mrs_is_line_break(*text))
        text++;
    return text;
}

/* The first byte from `text` on that is not a space or a tab, or `end`. */
MRS_INLINE const char *mrs_skip_spaces(const char *text, const char *end)
{
    while (text < end && (*text == ' ' || *text == '\t'))
        text++;
    return text;
}

#endif
