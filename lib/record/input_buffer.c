/* input_buffer.c: see input_buffer.h. */
#include "record/input_buffer.h"

#include "base/numeric.h"
#include "base/text.h"

static const char byte_order_mark[] = "\xef\xbb\xbf";

mrs_input_buffer mrs_make_memory_input(const char *text, size_t length, uint32_t line,
                                       uint32_t column)
{
    return (mrs_input_buffer){.cursor = text,
                              .end = text + length,
                              .is_exhausted = true,
                              .end_offset = (uint64_t)length + column - 1,
                              .line = line,
                              .newline_count = 2};
}

void mrs_refill_input(mrs_input_buffer *input)
{
    size_t length = (size_t)(input->end - input->cursor);
    char *start = input->storage + (input->cursor - input->storage);
    if (start > input->storage + MRS_INPUT_STORAGE_SIZE - 2 * MRS_LOOKAHEAD)
        start = memmove(input->storage, start, length);
    while (length < (size_t)MRS_LOOKAHEAD && !input->is_exhausted) {
        size_t capacity = (size_t)(input->storage + MRS_INPUT_STORAGE_SIZE - start) - length;
        size_t count = 0;
        input->has_read_failed =
            !input->read(input->context, start + length, capacity, &count) || count > capacity;
        if (input->has_read_failed)
            count = 0;
        input->is_exhausted = !count;
        input->end_offset += count;
        length += count;
    }
    input->cursor = start;
    input->end = start + length;
}

/* Whether the eight bytes at `text` are all ASCII from the space up, which only advance the column.
 */
static bool are_eight_bytes_plain(const char *text)
{
    uint64_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
    return !((bytes | (bytes - 0x2020202020202020U)) & 0x8080808080808080U);
}

void mrs_consume_bytes(mrs_input_buffer *input, size_t count)
{
    assert(count <= (size_t)(input->end - input->cursor));
    const char *end = input->cursor + count;
    for (const char *next = input->cursor; next < end; next++) {
        if (end - next >= 8 && are_eight_bytes_plain(next)) {
            next += 7;
        } else if (*next == '\n' || (*next == '\r' && (next + 1 == end || next[1] != '\n'))) {
            input->line++;
            input->line_offset = mrs_get_input_offset(input, next + 1);
        } else if ((*next & 0xc0) == 0x80) {
            input->line_offset++;
        }
    }
    input->cursor = end;
    input->newline_count = 0;
}

size_t mrs_get_whitespace_length(const char *text, const char *end)
{
    constexpr char DOS_END_OF_FILE = 0x1a;
    if (mrs_starts_with(text, end, "\r\n"))
        return 2;
    if ((unsigned char)*text < 0x80)
        return mrs_is_whitespace(*text) || *text == DOS_END_OF_FILE;
    /* The spaces of web pages and word processors: U+00A0, U+2000 to U+200F, U+202F, U+3000. */
    if (mrs_starts_with(text, end, "\xc2\xa0"))
        return 2;
    if (end - text >= 3 && mrs_starts_with(text, end, "\xe2\x80"))
        return (text[2] & 0xf0) == 0x80 || text[2] == '\xaf' ? 3 : 0;
    return mrs_starts_with(text, end, "\xe3\x80\x80") || mrs_starts_with(text, end, byte_order_mark)
               ? 3
               : 0;
}

bool mrs_consume_whitespace(mrs_input_buffer *input)
{
    while (mrs_fill_input(input)) {
        char next = *input->cursor;
        if (next == ' ') {
            input->cursor++;
        } else if (next > ' ' && next < 0x7f) {
            return true;
        } else if (mrs_is_line_break(next)) {
            input->cursor += mrs_starts_with(input->cursor, input->end, "\r\n") ? 2 : 1;
            input->line++;
            input->line_offset = mrs_get_input_offset(input, input->cursor);
            input->newline_count += input->newline_count < 2;
        } else {
            size_t length = mrs_get_whitespace_length(input->cursor, input->end);
            if (!length)
                return true;
            /* The character takes one column, but a byte order mark takes none. */
            input->line_offset +=
                length - !mrs_starts_with(input->cursor, input->end, byte_order_mark);
            input->cursor += length;
        }
    }
    return false;
}

mrs_source_location mrs_get_input_location(const mrs_input_buffer *input, size_t length)
{
    uint64_t column = mrs_get_input_offset(input, input->cursor) - input->line_offset + 1;
    return (mrs_source_location){.line = (uint32_t)mrs_min(input->line, UINT32_MAX),
                                 .column = (uint32_t)mrs_min(column, UINT32_MAX),
                                 .token = input->cursor,
                                 .length = length};
}
