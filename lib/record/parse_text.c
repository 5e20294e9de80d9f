/* parse_text.c: the look-ahead for comments and free text that all parts of the grammar share. */
#include "record/parser.h"

uint64_t mrs_get_token_offset(const mrs_parser *parser)
{
    return mrs_get_input_offset(parser->input, parser->token.text);
}

const mrs_text_block *mrs_find_text_block(mrs_parser *parser)
{
    const uint64_t offset = mrs_get_token_offset(parser);
    const mrs_text_block *last = &parser->text_block;
    /* The token at which a block ends is known not to start another, unless the look-ahead ended.
     */
    if (!offset || offset > last->end_offset ||
        (offset == last->end_offset && last->end == MRS_BLOCK_END_UNKNOWN))
        parser->text_block = mrs_scan_text_block(&parser->lexer, parser->input, &parser->token);
    return offset < last->end_offset ? last : nullptr;
}

mrs_text_line mrs_peek_text_line(const mrs_parser *parser)
{
    return mrs_scan_text_line(&parser->lexer, parser->input, &parser->token);
}

bool mrs_has_blank_line(const mrs_parser *parser, const mrs_text_block *block)
{
    return block->blank_line_offset > mrs_get_token_offset(parser);
}

bool mrs_starts_game(mrs_block_end end)
{
    return end == MRS_BLOCK_END_FIRST_MOVE || end == MRS_BLOCK_END_POSITION ||
           end == MRS_BLOCK_END_TAG;
}

bool mrs_is_at_comment(mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    if (token->kind != MRS_TOKEN_SEMICOLON)
        return token->kind == MRS_TOKEN_BRACE_COMMENT || token->kind == MRS_TOKEN_LINE_COMMENT ||
               token->kind == MRS_TOKEN_NOTE;
    if (parser->has_tags || !mrs_is_separating_semicolon(&parser->lexer, parser->input, token,
                                                         parser->uses_semicolon_separators))
        return true;
    parser->uses_semicolon_separators = true;
    return false;
}

bool mrs_parse_text_line(mrs_parser *parser, const mrs_text_line *line, bool continues_text)
{
    if (!line->word_count) {
        mrs_consume_bytes(parser->input, line->length);
        return continues_text;
    }
    mrs_parse_free_text(parser, line->length, continues_text);
    return true;
}

bool mrs_precedes_next_position(mrs_parser *parser)
{
    if (parser->has_tags || !parser->has_setup || !parser->token.newline_count)
        return false;
    const mrs_text_block *block = mrs_find_text_block(parser);
    return block && block->end == MRS_BLOCK_END_POSITION;
}
