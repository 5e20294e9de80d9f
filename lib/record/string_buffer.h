/* string_buffer.h: a growable string, for tag values and comments. */
#ifndef MRS_STRING_BUFFER_H
#define MRS_STRING_BUFFER_H

#include <morris/base.h>

#include <stdlib.h>

/* The limit of a tag's value or a comment, in bytes. */
constexpr size_t MRS_MAX_TEXT_LENGTH = 16 << 20;
/* The limit of any string buffer, which keeps `capacity` within its 31 bits. */
constexpr size_t MRS_MAX_BUFFER_LENGTH = 1 << 30;

/* All zeros is the empty string. */
typedef struct mrs_string_buffer {
    char *bytes; /* Terminated, or null. */
    uint32_t length;
    uint32_t capacity : 31, is_arena_owned : 1;
} mrs_string_buffer;

/* A bump allocator that saves a malloc for each short string of a parsed record. All zeros is an
 * empty arena. */
typedef struct mrs_string_arena {
    struct mrs_string_block *blocks;
    char *next; /* The first free byte of the newest block. */
    uint32_t remaining_capacity;
} mrs_string_arena;

/* Between these two calls a `string` that was empty grows inside `arena`, until it no longer fits
 * and moves to the heap. No other string may use `arena` meanwhile. */
void mrs_begin_arena_string(mrs_string_arena *arena, mrs_string_buffer *string);
void mrs_end_arena_string(mrs_string_arena *arena, mrs_string_buffer *string);

void mrs_destroy_string_arena(mrs_string_arena *arena);

/* Appends `count` bytes, converting CR and CRLF to LF, so a CRLF must not be split between calls.
 * Fails with MORRIS_E_LIMIT if the length would exceed `max_length`, or with MORRIS_E_MEMORY. */
[[nodiscard]] morris_status mrs_append_bounded_text(mrs_string_buffer *string, const char *bytes,
                                                    size_t count, size_t max_length);

[[nodiscard]] static inline morris_status mrs_append_text(mrs_string_buffer *string,
                                                          const char *bytes, size_t count)
{
    return mrs_append_bounded_text(string, bytes, count, MRS_MAX_TEXT_LENGTH);
}

/* As mrs_append_text(), with a space first if neither `string` nor the new text is empty. */
[[nodiscard]] morris_status mrs_append_separated_text(mrs_string_buffer *string, const char *bytes,
                                                      size_t count);

/* Copies `source` into `string`, which must be empty. False if memory ran out. */
[[nodiscard]] static inline bool mrs_copy_text(mrs_string_buffer *string,
                                               const mrs_string_buffer *source)
{
    return !mrs_append_bounded_text(string, source->bytes, source->length, MRS_MAX_BUFFER_LENGTH);
}

/* Deletes the whitespace at the end of `string`, and any that starts at offset `start`. */
void mrs_trim_text(mrs_string_buffer *string, size_t start);

/* Frees `string` and leaves it empty. */
static inline void mrs_clear_text(mrs_string_buffer *string)
{
    if (string->bytes && !string->is_arena_owned)
        free(string->bytes);
    *string = (mrs_string_buffer){};
}

static inline const char *mrs_get_text(const mrs_string_buffer *string)
{
    return string->bytes ? string->bytes : "";
}

/* Copies `string` to a caller's buffer with the semantics of snprintf. */
size_t mrs_export_text(const mrs_string_buffer *string, char *buffer, size_t size);

#endif
