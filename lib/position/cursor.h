/* cursor.h: a read cursor over one line of text, for the parsers of turns and positions. */
#ifndef MRS_CURSOR_H
#define MRS_CURSOR_H

#include "base/text.h"

/* `at` advances from `start` to `end`. The text needs no terminator. */
typedef struct mrs_cursor {
    const char *start, *at, *end;
} mrs_cursor;

static inline mrs_cursor mrs_make_cursor(const char *text, size_t length)
{
    return (mrs_cursor){text, text, text + length};
}

/* Returns whether any text remains. */
static inline bool mrs_skip_whitespace(mrs_cursor *cursor)
{
    while (cursor->at < cursor->end && mrs_is_whitespace(*cursor->at))
        cursor->at++;
    return cursor->at < cursor->end;
}

/* The token from `token_start` up to the next whitespace, with its column but no line. */
static inline mrs_source_location mrs_get_token_at(const mrs_cursor *cursor,
                                                   const char *token_start)
{
    const char *end = token_start;
    while (end < cursor->end && !mrs_is_whitespace(*end))
        end++;
    return (mrs_source_location){.column = (uint32_t)(token_start - cursor->start) + 1,
                                 .token = token_start,
                                 .length = (size_t)(end - token_start)};
}

/* Consumes the next whitespace-delimited token. At the end of the text its length is 0. */
static inline mrs_source_location mrs_read_token(mrs_cursor *cursor)
{
    mrs_skip_whitespace(cursor);
    mrs_source_location token = mrs_get_token_at(cursor, cursor->at);
    cursor->at += token.length;
    return token;
}

static inline bool mrs_is_token(const mrs_source_location *token, const char *expected)
{
    return mrs_equals_ignore_case(token->token, token->length, expected);
}

#endif
