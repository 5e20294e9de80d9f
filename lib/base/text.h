/* text.h: a bounded string writer, and locale-independent character functions. */
#ifndef MRS_TEXT_H
#define MRS_TEXT_H

#include "base/error.h"

/* Appends to a buffer of `size` bytes with the semantics of snprintf: the buffer is terminated
 * after every call, and `length` includes the bytes that did not fit. */
typedef struct mrs_string_writer {
    char *buffer;
    size_t size, length;
} mrs_string_writer;

static inline mrs_string_writer mrs_make_string_writer(char *buffer, size_t size)
{
    if (buffer && size)
        buffer[0] = '\0';
    return (mrs_string_writer){.buffer = buffer, .size = buffer ? size : 0};
}

static inline void mrs_append_char(mrs_string_writer *writer, char character)
{
    if (writer->length + 1 < writer->size) {
        writer->buffer[writer->length] = character;
        writer->buffer[writer->length + 1] = '\0';
    }
    writer->length++;
}

void mrs_append_bytes(mrs_string_writer *writer, const char *bytes, size_t count);
void mrs_append_string(mrs_string_writer *writer, const char *string);
/* Not for floating point, which follows the caller's locale. */
void mrs_append_format(mrs_string_writer *writer, const char *format, ...) MRS_PRINTF(2, 3);

/* The length of the UTF-8 sequence at `bytes`, or 0 if it is invalid. `remaining` > 0 bytes are
 * readable. */
size_t mrs_get_utf8_length(const char *bytes, size_t remaining);

static inline char mrs_to_lower(char character)
{
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

static inline bool mrs_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool mrs_is_letter(char character)
{
    return mrs_to_lower(character) >= 'a' && mrs_to_lower(character) <= 'z';
}

static inline bool mrs_is_whitespace(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

/* Whether `length` bytes equal `string`, ignoring ASCII case. */
bool mrs_equals_ignore_case(const char *bytes, size_t length, const char *string);

/* Parses `length` decimal digits. False if there is any other byte or the number exceeds `max`. */
[[nodiscard]] bool mrs_parse_uint(const char *bytes, size_t length, uint32_t max, uint32_t *number);

#endif
