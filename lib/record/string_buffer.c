/* string_buffer.c: see string_buffer.h. */
#include "record/string_buffer.h"

#include "base/text.h"

#include <string.h>

/* A block and its header then stay within the allocator's fastest size classes. */
static constexpr uint32_t BLOCK_SIZE = 1000;
/* A block with fewer free bytes than this is not used for another string. */
static constexpr uint32_t MIN_REMAINING_CAPACITY = 64;

struct mrs_string_block {
    struct mrs_string_block *previous;
    char bytes[BLOCK_SIZE];
};

void mrs_begin_arena_string(mrs_string_arena *arena, mrs_string_buffer *string)
{
    if (string->bytes)
        return;
    if (arena->remaining_capacity < MIN_REMAINING_CAPACITY) {
        struct mrs_string_block *block = malloc(sizeof *block);
        if (!block)
            return; /* The string uses the heap instead. */
        block->previous = arena->blocks;
        *arena = (mrs_string_arena){block, block->bytes, BLOCK_SIZE};
    }
    *arena->next = '\0';
    *string = (mrs_string_buffer){.bytes = arena->next,
                                  .capacity = arena->remaining_capacity & INT32_MAX,
                                  .is_arena_owned = true};
}

void mrs_end_arena_string(mrs_string_arena *arena, mrs_string_buffer *string)
{
    if (!string->is_arena_owned || string->bytes != arena->next)
        return;
    string->capacity = (string->length + 1) & INT32_MAX;
    arena->next += string->length + 1;
    arena->remaining_capacity -= string->length + 1;
}

void mrs_destroy_string_arena(mrs_string_arena *arena)
{
    while (arena->blocks) {
        struct mrs_string_block *block = arena->blocks;
        arena->blocks = block->previous;
        free(block);
    }
}

/* Makes `string` able to hold `length` bytes and a terminator. False if memory ran out. */
static bool reserve_length(mrs_string_buffer *string, size_t length)
{
    if (length < string->capacity)
        return true;
    size_t capacity = length + length / 2 + 16;
    char *bytes = realloc(string->is_arena_owned ? nullptr : string->bytes, capacity);
    if (!bytes)
        return false;
    if (string->is_arena_owned)
        memcpy(bytes, string->bytes, string->length);
    *string = (mrs_string_buffer){bytes, string->length, .capacity = capacity & INT32_MAX};
    return true;
}

/* Returns the number of bytes stored in `destination`. */
static size_t copy_normalizing_newlines(char *destination, const char *source, size_t count)
{
    constexpr size_t MAX_LOOP_LENGTH = 16; /* Up to this, the loop is faster than two calls. */
    if (count > MAX_LOOP_LENGTH && !memchr(source, '\r', count)) {
        memcpy(destination, source, count);
        return count;
    }
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        if (source[i] != '\n' || !i || source[i - 1] != '\r')
            destination[length++] = (char)(source[i] == '\r' ? '\n' : source[i]);
    return length;
}

morris_status mrs_append_bounded_text(mrs_string_buffer *string, const char *bytes, size_t count,
                                      size_t max_length)
{
    assert(string->length <= max_length && max_length <= MRS_MAX_BUFFER_LENGTH);
    if (!count)
        return MORRIS_OK;
    if (count > max_length - string->length)
        return MORRIS_E_LIMIT;
    if (!reserve_length(string, string->length + count))
        return MORRIS_E_MEMORY;
    string->length +=
        (uint32_t)copy_normalizing_newlines(string->bytes + string->length, bytes, count);
    string->bytes[string->length] = '\0';
    return MORRIS_OK;
}

morris_status mrs_append_separated_text(mrs_string_buffer *string, const char *bytes, size_t count)
{
    if (string->length && count)
        MRS_TRY(mrs_append_text(string, " ", 1));
    return mrs_append_text(string, bytes, count);
}

void mrs_trim_text(mrs_string_buffer *string, size_t start)
{
    if (!string->length)
        return;
    char *bytes = string->bytes;
    size_t length = string->length;
    size_t first = start;
    while (first < length && mrs_is_whitespace(bytes[first]))
        first++;
    if (first > start) {
        memmove(bytes + start, bytes + first, length - first);
        length -= first - start;
    }
    while (length && mrs_is_whitespace(bytes[length - 1]))
        length--;
    bytes[length] = '\0';
    string->length = (uint32_t)length;
}

size_t mrs_export_text(const mrs_string_buffer *string, char *buffer, size_t size)
{
    mrs_string_writer writer = mrs_make_string_writer(buffer, size);
    mrs_append_bytes(&writer, mrs_get_text(string), string->length);
    return writer.length;
}
