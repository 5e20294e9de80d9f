/* free_text.h: distinguishes free text, such as a title or a closing remark, from *movetext*: the
 * turns with their numbers and annotations.
 *
 * The rule: a line is free text if it does not start with a numbered turn, and its ordinary words
 * outnumber its turns. A misspelled turn counts as a turn. Free text may stand only before a game's
 * first turn or after its last, so a turn is never skipped between two others.
 *
 * This file classifies lines by looking ahead over tokens, and consumes nothing. parser.c enforces
 * where free text may occur, with stricter conditions for a line next to the turns. */
#ifndef MRS_FREE_TEXT_H
#define MRS_FREE_TEXT_H

#include "record/lexer.h"

/* The tokens from a given one to the end of its line, or to a tag or a comment on that line. */
typedef struct mrs_text_line {
    size_t length;
    size_t length_before_result; /* If the last token is a result; otherwise 0. */
    unsigned word_count, turn_count;
    bool starts_with_number;
    /* The line meets the rule, or is only decoration such as a code fence. */
    bool is_free_text;
    /* It is free text, or starts with a word and names at most two turns, as in "Opening: d6 f4".
     * That is enough for a title above move number 1 or above tags. */
    bool can_be_title;
} mrs_text_line;

/* What follows a block of text. */
typedef enum mrs_block_end : uint8_t {
    MRS_BLOCK_END_MOVETEXT,
    MRS_BLOCK_END_RESULT,
    MRS_BLOCK_END_FIRST_MOVE, /* Move number 1. */
    MRS_BLOCK_END_POSITION,
    MRS_BLOCK_END_TAG,
    MRS_BLOCK_END_INPUT,
    MRS_BLOCK_END_UNKNOWN /* The block is longer than MRS_LOOKAHEAD. */
} mrs_block_end;

/* A run of comments and of lines that can be titles. Offsets are in the input. */
typedef struct mrs_text_block {
    uint64_t end_offset;        /* Of the token that follows the block. */
    uint64_t blank_line_offset; /* Of the last token, up to that one, after a blank line; or 0. */
    mrs_block_end end;
    bool has_turns;    /* A line names a turn or starts with a move number. */
    bool is_free_text; /* Every line is free text. */
} mrs_text_block;

/* Classifies the line from `token` on. `token` was peeked from `input`. */
mrs_text_line mrs_scan_text_line(const mrs_lexer *lexer, const mrs_input_buffer *input,
                                 const mrs_token *token);

/* Scans the block from `token` on, which is empty if its `end_offset` is that of `token`. */
mrs_text_block mrs_scan_text_block(const mrs_lexer *lexer, const mrs_input_buffer *input,
                                   const mrs_token *token);

/* Whether the semicolon `token` separates turns, as in "a7; b6; d7", instead of starting a comment.
 * `was_separator` says that an earlier one in the same game did. */
bool mrs_is_separating_semicolon(const mrs_lexer *lexer, const mrs_input_buffer *input,
                                 const mrs_token *token, bool was_separator);

#endif
