/* text.c: see text.h. */
#include "base/text.h"

#include "base/numeric.h"

#include <stdio.h>
#include <string.h>

void mrs_append_bytes(mrs_string_writer *writer, const char *bytes, size_t count)
{
    if (count && writer->length + 1 < writer->size) {
        size_t capacity = writer->size - writer->length - 1;
        size_t copy_count = mrs_min(count, capacity);
        memcpy(writer->buffer + writer->length, bytes, copy_count);
        writer->buffer[writer->length + copy_count] = '\0';
    }
    writer->length += count;
}

void mrs_append_string(mrs_string_writer *writer, const char *string)
{
    mrs_append_bytes(writer, string, strlen(string));
}

void mrs_append_format(mrs_string_writer *writer, const char *format, ...)
{
    size_t capacity = writer->length < writer->size ? writer->size - writer->length : 0;
    va_list arguments;
    va_start(arguments, format);
    int count = vsnprintf(capacity ? writer->buffer + writer->length : nullptr, capacity, format,
                          arguments);
    va_end(arguments);
    if (count > 0)
        writer->length += (size_t)count;
}

size_t mrs_get_utf8_length(const char *bytes, size_t remaining)
{
    static const uint32_t min_code_points[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned lead = (unsigned char)bytes[0];
    if (lead < 0x80)
        return 1;
    size_t length = (size_t)__builtin_clz(~(lead << 24));
    if (length < 2 || length > 4 || length > remaining)
        return 0;
    uint32_t code = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (uint32_t)(bytes[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    return code < min_code_points[length] || code > 0x10ffff || surrogate ? 0 : length;
}

bool mrs_equals_ignore_case(const char *bytes, size_t length, const char *string)
{
    for (size_t i = 0; i < length; i++)
        if (!string[i] || mrs_to_lower(bytes[i]) != mrs_to_lower(string[i]))
            return false;
    return !string[length];
}

bool mrs_parse_uint(const char *bytes, size_t length, uint32_t max, uint32_t *number)
{
    uint64_t value = 0;
    for (size_t i = 0; i < length; i++) {
        if (!mrs_is_digit(bytes[i]))
            return false;
        value = value * 10 + (uint64_t)(bytes[i] - '0');
        if (value > max)
            return false;
    }
    *number = (uint32_t)value;
    return length > 0;
}
