/* parser.h: the state and the parts of the parser of one game.
 *
 * An error does not stop the parser. It keeps the first error, plays and stores nothing more, and
 * runs on through the same grammar, so that an invalid game ends where a valid one would. A game is
 * skipped in the same way.
 *
 * The main line is played as it is parsed. The text of its variations is only copied, and is parsed
 * when the main line is complete, because the main line can still change the rules. */
#ifndef MRS_PARSER_H
#define MRS_PARSER_H

#include "record/free_text.h"
#include "record/rules_cache.h"

/* A top-level variation that is yet to be parsed. */
typedef struct mrs_pending_variation {
    morris_node node; /* The main-line turn to which it is an alternative. */
    mrs_text_range text;
    uint32_t line, column;
} mrs_pending_variation;

/* What a reader keeps from game to game. */
typedef struct mrs_reader_state {
    mrs_input_buffer input;
    mrs_rules_cache rules_cache;
    mrs_turn_cache turn_cache;
    bool forces_rules;       /* The fallback rules apply whatever the tags say. */
    bool has_suggested_game; /* An error has searched the shipped games (slow, so done once). */
    uint64_t game_count;
    mrs_pending_variation *pending_variations; /* Of the current game. */
    size_t pending_count, pending_capacity;
} mrs_reader_state;

/* The move numbers seen so far, which reveal where a pasted list has lost turns. */
typedef struct mrs_move_numbering {
    uint32_t last_number; /* The highest so far, or 0. */
    /* The parser's counts when `last_number` first appeared. */
    size_t depth, turn_token_count, implicit_turn_count;
    bool starts_with_black;    /* It first appeared before a turn of Black. */
    unsigned turns_per_number; /* 2, or 1 if each turn has its own number; 0 while unknown. */
} mrs_move_numbering;

typedef enum mrs_point_notation : uint8_t {
    MRS_POINTS_UNKNOWN,
    MRS_POINTS_NAMED,
    MRS_POINTS_NUMBERED
} mrs_point_notation;

typedef struct mrs_parser {
    mrs_reader_state *reader;
    mrs_input_buffer *input;
    mrs_lexer lexer; /* It has the fallback rules until the game's own are known. */
    mrs_token token; /* The next token, which is not consumed yet. */
    morris_record *record;
    uint64_t game_number;
    morris_status status; /* Of the first error. */
    morris_error **error;

    bool has_tags, has_quoted_tags, has_setup;
    struct mrs_tag_position {
        uint32_t line, column;
    } tag_positions[MRS_TAG_OTHER];
    mrs_source_location start_location; /* Of the game's first token, without its text. */

    /* Annotations go to `node`: the turn last begun, or the root before the first. At the start of
     * a variation it is the node that will be created next, and comments are its *intro*: the
     * comment that is written before a turn. */
    morris_node node;
    bool is_at_variation_start;

    size_t turn_token_count;    /* The tokens that were, or should have been, turns or steps. */
    size_t implicit_turn_count; /* Omitted passes, and turns joined to the token before them. */
    bool has_valid_turn_token, ends_with_move_number, uses_semicolon_separators;
    mrs_move_numbering numbering;
    mrs_point_notation point_notation;
    mrs_text_block text_block; /* The last one scanned, so that each is scanned only once. */
} mrs_parser;

MRS_INLINE void mrs_peek_next_token(mrs_parser *parser)
{
    mrs_peek_token(&parser->lexer, parser->input, &parser->token);
}

MRS_INLINE void mrs_consume_token(mrs_parser *parser)
{
    mrs_consume_within_line(parser->input, parser->token.length);
}

static inline mrs_source_location mrs_get_token_location(const mrs_parser *parser)
{
    return mrs_get_input_location(parser->input, parser->token.length);
}

/* parse_header.c and parser.c */

/* Initializes `parser` with a new record, which the caller frees, and parses the next game up to
 * its first turn. Returns false if the input has no more games. */
bool mrs_parse_header(mrs_parser *parser, mrs_reader_state *reader, morris_error **error);

/* Parses the rest of the game. */
void mrs_parse_body(mrs_parser *parser);

/* parse_text.c */

uint64_t mrs_get_token_offset(const mrs_parser *parser);
/* The block of text that the next token is in, or null if it is in none. */
const mrs_text_block *mrs_find_text_block(mrs_parser *parser);
mrs_text_line mrs_peek_text_line(const mrs_parser *parser);
/* Whether a blank line comes between the next token and the end of `block`. */
bool mrs_has_blank_line(const mrs_parser *parser, const mrs_text_block *block);
bool mrs_starts_game(mrs_block_end end);
/* Whether the next token starts a comment. In a list without tags, semicolons may separate turns.
 */
bool mrs_is_at_comment(mrs_parser *parser);
/* Consumes `line` and keeps it as a comment, unless it is only decoration. Returns the value of
 * `continues_text` for the line after it. */
bool mrs_parse_text_line(mrs_parser *parser, const mrs_text_line *line, bool continues_text);
/* Whether the next token starts the text above the next position in a list of positions. */
bool mrs_precedes_next_position(mrs_parser *parser);

/* parse_error.c. The functions do nothing after the first error. */

void mrs_set_parse_error(mrs_parser *parser, morris_status status,
                         const mrs_source_location *location, const char *format, ...)
    MRS_PRINTF(4, 5);
void mrs_set_memory_error(mrs_parser *parser);
/* A notation error in the next token. `message` follows the quoted token. */
void mrs_set_token_error(mrs_parser *parser, const char *message);
/* The error for a next token that is not valid anywhere in movetext. */
void mrs_set_unexpected_token_error(mrs_parser *parser);
/* Sets the error that `cause` describes, between `prefix` and `suffix`, and frees `cause`. A null
 * `cause` means that memory ran out. */
void mrs_wrap_error(mrs_parser *parser, const mrs_source_location *location, const char *prefix,
                    morris_error *cause, const char *suffix);
/* Sets the error for a failed `status` of appending to a string buffer. */
void mrs_check_append_status(mrs_parser *parser, morris_status status,
                             const mrs_source_location *location);
/* Adds `warning` to the record, which takes ownership. Null means that memory ran out. */
void mrs_store_warning(mrs_parser *parser, morris_error *warning);
void mrs_add_warning(mrs_parser *parser, const mrs_source_location *location, const char *message);
/* The location of a tag, or else of the next token, with the tag's value as the token. */
mrs_source_location mrs_get_tag_location(const mrs_parser *parser, mrs_tag_kind kind);

/* parse_tag.c and parse_annotation.c. Each "parse" function consumes what the next token starts. */

void mrs_parse_tag(mrs_parser *parser);
/* Stores a position token as the FEN tag. */
void mrs_parse_position_line(mrs_parser *parser);
/* Whether the buffered tag at `text` has the name of one that this game already has. */
bool mrs_is_repeated_tag(const mrs_parser *parser, const char *text);

/* For a brace comment, a line comment, a semicolon or a note. */
void mrs_parse_comment(mrs_parser *parser);
/* Stores the next `length` bytes as a comment, on a new line of it if `continues_text`. */
void mrs_parse_free_text(mrs_parser *parser, size_t length, bool continues_text);
void mrs_parse_glyph(mrs_parser *parser);
/* Copies a variation of the main line, and queues it for mrs_parse_pending_variations(). */
void mrs_parse_variation_text(mrs_parser *parser);
/* Consumes the rest of the innermost open variation, with its ")". */
void mrs_skip_variation(mrs_parser *parser);

/* parse_rules.c */

/* Finds the rules and creates the game at its first position, once the tags are parsed. */
void mrs_begin_game(mrs_parser *parser);
/* Replays the main line under its rules with `overrides` applied, and continues with those. */
void mrs_override_rules(mrs_parser *parser, const char *overrides);
/* Disables each draw rule that has ended the game, because players need not claim such draws. */
void mrs_disable_draw_rules(mrs_parser *parser);

/* parse_turn.c */

/* Whether the next token is a turn in the game's point notation; if so, stores it in token.turn. */
bool mrs_resolve_turn_token(mrs_parser *parser);
/* Whether the side to move in `game` can only pass. */
bool mrs_must_pass(const morris_game *game);
/* Sets the error for the next token, a turn whose `step` is illegal in `game`. */
void mrs_set_illegal_turn_error(mrs_parser *parser, const morris_game *game, morris_step step);
/* These two consume a token of the main line. */
void mrs_parse_turn(mrs_parser *parser);
void mrs_parse_move_number(mrs_parser *parser);

/* parse_result.c */

/* Ends the main line with the Result tag, and with the next token if that is a result. */
void mrs_apply_result(mrs_parser *parser);

/* parse_variation.c */

/* Adds the queued variations to the tree, which has the main line. */
void mrs_parse_pending_variations(mrs_parser *parser);

#endif
