/* lexer.h: splits the text of a record into tokens.
 *
 * A token lies within one line. For a tag, a comment or a variation, which can be longer than the
 * input buffer, the token is only the opening delimiter and the parser consumes the rest. */
#ifndef MRS_LEXER_H
#define MRS_LEXER_H

#include "record/input_buffer.h"

constexpr size_t MRS_MAX_WORD_LENGTH = 512;
/* A line that starts like a tag ends an open comment, as the start of the next game, unless the
 * comment's "}" follows within this many bytes and before any "{". */
constexpr size_t MRS_COMMENT_LOOKAHEAD = 4096;
constexpr uint32_t MRS_MAX_GLYPH = 255;
constexpr unsigned MRS_TURN_CACHE_BITS = 9;

typedef enum mrs_token_kind : uint8_t {
    MRS_TOKEN_END,             /* Of the input. */
    MRS_TOKEN_TURN,            /* A turn or step with named points: "d6", "d6-d5xa1", "pass". */
    MRS_TOKEN_NUMERIC_TURN,    /* One with PlayOK's numbered points: "23-24", "10-1x23", "x4". */
    MRS_TOKEN_INTEGER,         /* Digits alone: a move number or a numbered point. */
    MRS_TOKEN_MOVE_NUMBER,     /* "12.", "12)", "12...", "#12", or "..." with the number 0. */
    MRS_TOKEN_RESULT,          /* "1-0", "*" and so on. */
    MRS_TOKEN_GLYPH,           /* "!?", "$14" or "+-". An invalid one exceeds MRS_MAX_GLYPH. */
    MRS_TOKEN_SEPARATOR,       /* A comma, bar, slash or period. */
    MRS_TOKEN_SEMICOLON,       /* A separator or the start of a line comment. */
    MRS_TOKEN_LINE_COMMENT,    /* "%" or "#" at the start of a line. */
    MRS_TOKEN_BRACE_COMMENT,   /* "{" */
    MRS_TOKEN_NOTE,            /* A whole remark in the full-width parentheses of CJK text. */
    MRS_TOKEN_VARIATION_START, /* "(" */
    MRS_TOKEN_VARIATION_END,   /* ")" */
    MRS_TOKEN_TAG,             /* "[" */
    MRS_TOKEN_POSITION,        /* Position text or a FEN, up to the end of the line. */
    MRS_TOKEN_WORD             /* Anything else. */
} mrs_token_kind;

typedef struct mrs_token {
    const char *text; /* Valid until the input is filled again. */
    uint32_t length;
    mrs_token_kind kind;
    uint8_t newline_count; /* Before the token: 1 at the start of a line, 2 after a blank line. */
    bool is_for_black;     /* A move number has more than one dot. */
    union {
        morris_turn turn;
        morris_outcome outcome;
        uint32_t number;       /* Of an integer, a move number or a glyph. */
        uint32_t label_length; /* Of the "FEN: " or the like that a position starts with. */
    };
} mrs_token;

/* A direct-mapped cache from short words to turns. A file repeats a few hundred words. */
typedef struct mrs_turn_cache {
    morris_rules *rules; /* Retained, so that no other rules can get their address. */
    struct mrs_turn_cache_entry {
        uint64_t key;     /* The word's bytes, padded with zeros. */
        morris_turn turn; /* MORRIS_TURN_NONE if the word is not a turn. */
    } entries[1 << MRS_TURN_CACHE_BITS];
} mrs_turn_cache;

typedef struct mrs_lexer {
    const morris_rules *rules; /* They name the points. If null, no word is a turn. */
    mrs_turn_cache *turn_cache;
    /* In a variation no token may contain a parenthesis or hide one, so "2)" is not a move number
     * and "%" does not start a comment. */
    bool is_in_variation;
} mrs_lexer;

/* Scans the token at `text`, which is before `end` and not whitespace. The caller has set
 * token->newline_count. */
void mrs_scan_token(const mrs_lexer *lexer, const char *text, const char *end, mrs_token *token);

/* Consumes the whitespace at the cursor of `input`, and scans the next token without consuming it.
 */
MRS_INLINE void mrs_peek_token(const mrs_lexer *lexer, mrs_input_buffer *input, mrs_token *token)
{
    bool is_at_token = false;
    if (input->end - input->cursor > MRS_LOOKAHEAD) {
        input->cursor += *input->cursor == ' ';
        is_at_token = *input->cursor > ' ' && *input->cursor < 0x7f;
    }
    if (is_at_token || mrs_consume_whitespace(input)) {
        token->newline_count = (uint8_t)input->newline_count;
        mrs_scan_token(lexer, input->cursor, mrs_get_lookahead_end(input), token);
    } else {
        *token = (mrs_token){.text = input->cursor, .kind = MRS_TOKEN_END};
    }
}

/* Replaces `token` by the one that follows it before `end`, for looking ahead. */
void mrs_advance_token(const mrs_lexer *lexer, const char *end, mrs_token *token);

/* Parses `length` bytes as a result. "*" is MORRIS_OUTCOME_NONE. False if they are not one. */
bool mrs_parse_result(const char *text, size_t length, morris_outcome *outcome);

/* Parses `length` bytes as exactly one turn or step with named points. */
[[nodiscard]] morris_status mrs_parse_turn_word(const morris_rules *rules, const char *text,
                                                size_t length, morris_turn *turn,
                                                morris_error **error);

/* Whether `text` starts with a bracket, a tag name and an opening quote. */
bool mrs_is_tag_start(const char *text, const char *end);

#endif
