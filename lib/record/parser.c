/* parser.c: the grammar of a game, whose header parse_header.c parses.
 *
 *   game     = header movetext [ result ] trailer
 *   header   = { tag | position | comment | free text }
 *   movetext = { turn | move number | glyph | comment | variation | separator }
 *   trailer  = { comment | free text }
 *
 * Without a result, the movetext ends at a tag, a position, a new move number 1, free text or the
 * end of the input. free_text.h has the rule that distinguishes free text from turns. A *glyph* is
 * a mark such as "!?" or "$14". */
#include "record/parser.h"

#include "record/tree.h"

/* Whether the movetext has begun. Words between the tags and the first turn that are not turns do
 * not count. */
static bool has_movetext(const mrs_parser *parser)
{
    return parser->turn_token_count &&
           (parser->has_valid_turn_token || parser->numbering.last_number || !parser->has_tags);
}

/* Whether the next token, a move number or an integer, starts the numbering of another game. */
static bool restarts_numbering(const mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    return token->number == 1 && !token->is_for_black && token->newline_count &&
           (parser->numbering.last_number > 1 ||
            (token->newline_count > 1 && has_movetext(parser)));
}

/* Whether the next token starts free text that lies after this game's last turn. */
static bool starts_text_after_game(mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    if (!has_movetext(parser) || (parser->status && !token->newline_count))
        return false;
    const mrs_text_block *block = mrs_find_text_block(parser);
    if (!block || !(mrs_starts_game(block->end) || block->end == MRS_BLOCK_END_INPUT))
        return false;
    const mrs_text_line line = mrs_peek_text_line(parser);
    const bool is_set_apart = token->newline_count > 1 || (line.is_free_text && !line.word_count);
    if (token->newline_count && block->end == MRS_BLOCK_END_FIRST_MOVE)
        return line.can_be_title;
    if (block->end == MRS_BLOCK_END_INPUT && !block->is_free_text)
        return false;
    /* Text with no blank line before it must have several words and no turn. */
    return is_set_apart || (line.word_count > 1 && !line.turn_count && !line.starts_with_number &&
                            !line.length_before_result);
}

/* Parses a remark that is followed by the result, or that follows a turn which ended the game, such
 * as "White resigns". Returns false if the next token starts none. */
static bool parse_closing_text(mrs_parser *parser)
{
    if (parser->status)
        return false;
    const mrs_text_line line = mrs_peek_text_line(parser);
    if (!line.word_count || !line.is_free_text || line.turn_count)
        return false;
    if (!morris_game_outcome(mrs_get_main_game(parser->record))) {
        const mrs_text_block *block = mrs_find_text_block(parser);
        if (!has_movetext(parser) || line.word_count < 2 ||
            !(line.length_before_result || (block && block->end == MRS_BLOCK_END_RESULT)))
            return false;
    }
    mrs_parse_free_text(parser, line.length_before_result ? line.length_before_result : line.length,
                        false);
    return true;
}

/* The functions from here to parse_movetext() return false if the movetext ends before the token.
 */

static bool parse_unexpected_token(mrs_parser *parser)
{
    if (starts_text_after_game(parser) || mrs_precedes_next_position(parser))
        return false;
    if (!parse_closing_text(parser)) {
        mrs_set_unexpected_token_error(parser);
        parser->turn_token_count++;
        mrs_consume_token(parser);
    }
    return true;
}

/* For an integer or a numeric turn. */
static bool parse_numeric_token(mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    const mrs_move_numbering *numbering = &parser->numbering;
    if (token->newline_count > 1 && starts_text_after_game(parser))
        return false;
    if (mrs_resolve_turn_token(parser)) {
        mrs_parse_turn(parser);
        return true;
    }
    if (token->kind == MRS_TOKEN_INTEGER && parser->point_notation == MRS_POINTS_NAMED &&
        token->number) {
        bool follows_turn = parser->turn_token_count > numbering->turn_token_count;
        if (token->number + follows_turn > numbering->last_number) {
            mrs_parse_move_number(parser);
            return true;
        }
        if (restarts_numbering(parser))
            return false;
    }
    return parse_unexpected_token(parser);
}

static bool parse_tag_in_movetext(mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    if (!token->newline_count &&
        !mrs_is_tag_start(token->text, mrs_get_lookahead_end(parser->input)))
        return parse_unexpected_token(parser);
    /* After an error in the header, the tags that follow still belong to the invalid game. */
    if (!parser->status || parser->has_valid_turn_token || parser->numbering.last_number ||
        token->newline_count > 1 || mrs_is_repeated_tag(parser, token->text))
        return false;
    mrs_parse_tag(parser);
    return true;
}

/* For any token but a named turn or a move number. */
static bool parse_other_token(mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    switch (token->kind) {
    case MRS_TOKEN_END:
    case MRS_TOKEN_RESULT:
        return false;
    case MRS_TOKEN_TAG:
        return parse_tag_in_movetext(parser);
    case MRS_TOKEN_POSITION:
        if (token->newline_count && (has_movetext(parser) || parser->has_setup))
            return false;
        return parse_unexpected_token(parser);
    case MRS_TOKEN_INTEGER:
    case MRS_TOKEN_NUMERIC_TURN:
        return parse_numeric_token(parser);
    case MRS_TOKEN_GLYPH:
        mrs_parse_glyph(parser);
        return true;
    case MRS_TOKEN_VARIATION_START:
        mrs_parse_variation_text(parser);
        return true;
    case MRS_TOKEN_VARIATION_END:
    case MRS_TOKEN_WORD:
        return parse_unexpected_token(parser);
    default:
        if (mrs_precedes_next_position(parser))
            return false;
        if (mrs_is_at_comment(parser))
            mrs_parse_comment(parser);
        else
            mrs_consume_token(parser);
        return true;
    }
}

static void parse_movetext(mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    for (;; mrs_peek_next_token(parser)) {
        if (token->kind == MRS_TOKEN_TURN) {
            if (token->newline_count > 1 && starts_text_after_game(parser))
                return;
            mrs_parse_turn(parser);
        } else if (token->kind == MRS_TOKEN_MOVE_NUMBER) {
            /* A title such as "3. Runde" starts with a number that is out of sequence. */
            if (token->newline_count && (restarts_numbering(parser) ||
                                         (token->number != parser->numbering.last_number + 1 &&
                                          starts_text_after_game(parser))))
                return;
            mrs_parse_move_number(parser);
        } else if (!parse_other_token(parser)) {
            return;
        }
    }
}

/* Whether the comment or text at the next token, which starts a line, belongs to the previous game
 * rather than the next. `follows_blank_line` is true if a blank line separates it from the previous
 * game.
 */
static bool belongs_to_previous_game(mrs_parser *parser, bool follows_blank_line)
{
    const bool is_brace_comment = parser->token.kind == MRS_TOKEN_BRACE_COMMENT;
    if (is_brace_comment && !follows_blank_line)
        return true;
    const mrs_text_block *block = mrs_find_text_block(parser);
    if (!block)
        return false;
    if (block->end == MRS_BLOCK_END_INPUT || block->end == MRS_BLOCK_END_UNKNOWN)
        return true;
    return mrs_starts_game(block->end) && mrs_has_blank_line(parser, block) &&
           (!follows_blank_line || (is_brace_comment && block->end == MRS_BLOCK_END_TAG));
}

/* Warns about a remark that could be meant as turns: it has several, or starts with a legal one. */
static void warn_if_ambiguous(mrs_parser *parser, const mrs_text_line *line)
{
    const mrs_token *token = &parser->token;
    const morris_game *game = mrs_get_main_game(parser->record);
    if (line->turn_count > 1 ||
        (token->kind == MRS_TOKEN_TURN && !morris_game_check_turn(game, token->turn, nullptr))) {
        mrs_source_location location = mrs_get_input_location(parser->input, line->length);
        mrs_add_warning(parser, &location, "this line is read as a remark, and not as turns");
    }
}

/* Keeps the comments and free text after a game as comments on its last turn. */
static void parse_trailer(mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    bool follows_blank_line = false;
    parser->uses_semicolon_separators = false;
    for (bool continues_text = false;; mrs_peek_next_token(parser)) {
        follows_blank_line |= token->newline_count > 1;
        if (token->kind == MRS_TOKEN_END || token->kind == MRS_TOKEN_TAG ||
            (token->newline_count && !belongs_to_previous_game(parser, follows_blank_line)))
            return;
        if (mrs_is_at_comment(parser)) {
            mrs_parse_comment(parser);
            continues_text = false;
        } else if (token->kind == MRS_TOKEN_SEPARATOR || token->kind == MRS_TOKEN_SEMICOLON) {
            mrs_consume_token(parser);
        } else {
            const mrs_text_line line = mrs_peek_text_line(parser);
            if (!line.is_free_text || (line.turn_count && !token->newline_count))
                return;
            warn_if_ambiguous(parser, &line);
            continues_text = mrs_parse_text_line(parser, &line, continues_text);
        }
    }
}

void mrs_parse_body(mrs_parser *parser)
{
    parse_movetext(parser);
    const bool has_result = parser->token.kind == MRS_TOKEN_RESULT;
    if (parser->has_tags && !parser->has_quoted_tags && !parser->has_setup && !has_result &&
        !parser->turn_token_count) {
        /* "[White resigns]" on a line of its own is not a game. */
        mrs_set_parse_error(parser, MORRIS_E_NOTATION, &parser->start_location,
                            "the text in brackets is neither a comment nor the tag of a game");
    }
    mrs_apply_result(parser);
    if (has_result) {
        mrs_consume_token(parser);
        mrs_peek_next_token(parser);
    }
    parse_trailer(parser);
    if (!parser->status && mrs_build_main_line(parser->record))
        mrs_set_memory_error(parser);
    if (!parser->status && parser->reader->pending_count)
        mrs_parse_pending_variations(parser);
}
