/* parse_header.c: parses a game up to its first turn. parser.c has the grammar. */
#include "record/parser.h"
#include "record/settings.h"
#include "record/tags.h"

#include <stdio.h>

/* Whether `block`, which the next token starts or continues, is text of this game's header.
 * `has_rules` is true once the tags have been parsed and have selected the rules. */
static bool is_header_text(const mrs_parser *parser, const mrs_text_block *block, bool has_rules)
{
    const mrs_input_buffer *input = parser->input;
    if (block->end == MRS_BLOCK_END_TAG && parser->has_tags) {
        /* Skip text between two tags, so that the tags on both sides belong to one game. */
        const char *tag = input->cursor + (block->end_offset - mrs_get_token_offset(parser));
        return !has_rules && !block->has_turns && !mrs_has_blank_line(parser, block) &&
               !mrs_is_repeated_tag(parser, tag);
    }
    if (parser->has_tags && !has_rules)
        return false; /* Only the game's own point names show what is a turn. */
    if (mrs_starts_game(block->end))
        return true;
    if (block->end == MRS_BLOCK_END_INPUT)
        return !block->has_turns &&
               (parser->has_setup || (!parser->has_tags && parser->game_number > 1));
    return !block->has_turns;
}

/* Parses the comments and free text of a header. Returns false if there are none. */
static bool parse_header_text(mrs_parser *parser, bool has_rules)
{
    const mrs_token *token = &parser->token;
    bool has_parsed = false;
    for (bool continues_text = false; token->kind != MRS_TOKEN_END; has_parsed = true) {
        if (token->kind == MRS_TOKEN_TAG || mrs_precedes_next_position(parser) ||
            (token->kind == MRS_TOKEN_MOVE_NUMBER && parser->has_tags && !has_rules))
            break;
        if (mrs_is_at_comment(parser)) {
            mrs_parse_comment(parser);
            continues_text = false;
        } else {
            const mrs_text_block *block = mrs_find_text_block(parser);
            if (!block || !is_header_text(parser, block, has_rules))
                break;
            mrs_text_line line = mrs_peek_text_line(parser);
            if (!line.can_be_title)
                break;
            continues_text = mrs_parse_text_line(parser, &line, continues_text);
        }
        mrs_peek_next_token(parser);
    }
    return has_parsed;
}

/* Parses the header up to the end of its tags. Returns false if the input ends without a game. */
static bool parse_tag_section(mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    for (;; mrs_peek_next_token(parser)) {
        if (token->kind == MRS_TOKEN_END)
            return parser->record->tag_count || parser->status;
        if (token->kind == MRS_TOKEN_TAG) {
            if (token->newline_count > 1 && mrs_is_repeated_tag(parser, token->text))
                return true; /* This game has no movetext. */
            mrs_parse_tag(parser);
        } else if (token->kind == MRS_TOKEN_POSITION) {
            if (parser->has_setup && !parser->has_tags)
                return true;
            mrs_parse_position_line(parser);
        } else if (!parse_header_text(parser, false)) {
            return true;
        }
    }
}

/* Nothing in such a file can be parsed, so it gets one error and is then treated as ended. */
static void reject_utf16(mrs_parser *parser)
{
    mrs_input_buffer *input = parser->input;
    if (mrs_fill_input(input) < 2 ||
        !(memchr(input->cursor, '\0', 2) || memchr(input->cursor, '\xff', 2)))
        return;
    mrs_source_location location = mrs_get_input_location(input, 0);
    mrs_set_parse_error(parser, MORRIS_E_NOTATION, &location,
                        "this is not UTF-8 text; if it is UTF-16 (\"Unicode\"), save it as UTF-8");
    input->cursor = input->end;
    input->is_exhausted = true;
}

/* Checks what the header says about the rules, for a game that takes them from the reader. */
static void check_header_rules(mrs_parser *parser)
{
    const morris_record *record = parser->record;
    if (parser->status || parser->reader->forces_rules ||
        !(record->annotation_count || mrs_test_bit(record->tag_kind_mask, MRS_TAG_OTHER)) ||
        mrs_names_rules(record))
        return;
    mrs_source_location location = parser->start_location;
    morris_error *cause = nullptr;
    if (mrs_check_settings(record, parser->lexer.rules, !parser->reader->has_suggested_game,
                           &cause)) {
        parser->reader->has_suggested_game = true;
        location.token = morris_error_token(cause);
        location.length = strlen(location.token);
        mrs_wrap_error(parser, &location, "", cause, "");
        return;
    }
    const char *other_game = mrs_find_other_game_in_intro(record, parser->lexer.rules);
    if (other_game) {
        char message[160];
        (void)snprintf(message, sizeof message,
                       "the text above the turns names %s, but only a Variant tag selects rules",
                       other_game);
        mrs_add_warning(parser, &location, message);
    }
}

bool mrs_parse_header(mrs_parser *parser, mrs_reader_state *reader, morris_error **error)
{
    *parser = (mrs_parser){
        .reader = reader,
        .input = &reader->input,
        .lexer = {.rules = reader->rules_cache.fallback.rules, .turn_cache = &reader->turn_cache},
        .record = calloc(1, sizeof(morris_record)),
        .game_number = reader->game_count + 1,
        .error = error,
        .node = MORRIS_NODE_ROOT};
    if (!parser->record) {
        mrs_set_memory_error(parser);
        return false;
    }
    parser->record->first_move_number = 1;
    reader->pending_count = 0;
    if (!reader->game_count)
        reject_utf16(parser);
    mrs_peek_next_token(parser);
    parser->start_location = mrs_get_input_location(parser->input, 0);
    parser->start_location.token = nullptr;
    if (!parser->token.newline_count && parser->token.length &&
        mrs_is_letter(*parser->token.text) && parser->token.kind != MRS_TOKEN_POSITION)
        mrs_set_token_error(parser, "follows the result of the previous game");
    if (!parse_tag_section(parser))
        return false;

    reader->game_count++;
    const morris_rules *fallback = parser->lexer.rules;
    mrs_begin_game(parser);
    if (parser->lexer.rules != fallback) {
        parser->text_block = (mrs_text_block){};
        mrs_peek_next_token(parser);
    }
    if (parser->has_tags)
        parse_header_text(parser, true);
    check_header_rules(parser);
    return true;
}
