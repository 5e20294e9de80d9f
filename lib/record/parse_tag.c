/* parse_tag.c: parses a tag pair, such as [White "Ada"], and a position on a line of its own. */
#include "record/parser.h"
#include "record/tags.h"

/* The length of the tag name at `name`, or one more than the limit if it is too long. */
static size_t get_name_length(const char *name, const char *end)
{
    size_t length = 0;
    while (name + length < end && length <= MRS_MAX_TAG_NAME_LENGTH &&
           mrs_is_tag_name_character(name[length]))
        length++;
    return length;
}

bool mrs_is_repeated_tag(const mrs_parser *parser, const char *text)
{
    const char *end = mrs_get_lookahead_end(parser->input);
    const char *name = mrs_skip_spaces(text + 1, end);
    size_t length = get_name_length(name, end);
    return length && mrs_find_tag(parser->record, mrs_classify_tag(name, length), name, length);
}

/* The length of the straight or typographic double quote at `text`, or 0. */
static size_t get_quote_length(const char *text, const char *end)
{
    if (end - text >= 3 && text[0] == '\xe2' && text[1] == '\x80' && text[2] >= '\x9c' &&
        text[2] <= '\x9e')
        return 3;
    return text < end && *text == '"';
}

/* The length of the closing quote and bracket at `text`, or 0. A quote without a bracket after it
 * is part of the value, since people seldom escape quotes. A typographic quote closes only a value
 * that one opened. */
static size_t get_closing_length(const char *text, const char *end, size_t opening_length)
{
    size_t quote_length = get_quote_length(text, end);
    const char *bracket = mrs_skip_spaces(text + quote_length, end);
    bool closes =
        quote_length && quote_length <= opening_length && bracket < end && *bracket == ']';
    return closes ? (size_t)(bracket + 1 - text) : 0;
}

/* Consumes a value after its opening quote, and the closing bracket. False if the line ends first.
 */
static bool parse_quoted_value(mrs_parser *parser, size_t opening_length, mrs_string_buffer *value,
                               const mrs_source_location *location)
{
    static const bool is_special[256] = {['\0'] = true, ['"'] = true,  ['\\'] = true,
                                         [0xe2] = true, ['\n'] = true, ['\r'] = true};
    mrs_input_buffer *input = parser->input;
    while (mrs_fill_input(input) && *input->cursor && !mrs_is_line_break(*input->cursor)) {
        const char *run = input->cursor;
        size_t closing_length =
            is_special[(unsigned char)*run]
                ? get_closing_length(run, mrs_get_lookahead_end(input), opening_length)
                : 0;
        if (closing_length) {
            mrs_consume_within_line(input, closing_length);
            return true;
        }
        if (*run == '\\' && input->end - run > 1 && (run[1] == '\\' || run[1] == '"'))
            run++;
        const char *run_end = run + 1;
        while (run_end < input->end && !is_special[(unsigned char)*run_end])
            run_end++;
        if (!parser->status)
            mrs_check_append_status(parser, mrs_append_text(value, run, (size_t)(run_end - run)),
                                    location);
        mrs_consume_within_line(input, (size_t)(run_end - input->cursor));
    }
    return false;
}

/* Consumes the rest of a tag whose value, at `text`, has no quotes or single ones: [Event Club
 * night]. False if it has a double quote or no closing bracket on its line. */
static bool parse_unquoted_value(mrs_parser *parser, const char *text, mrs_string_buffer *value,
                                 const mrs_source_location *location)
{
    const char *end = mrs_get_lookahead_end(parser->input);
    const char *bracket = text;
    while (bracket < end && !strchr("[]\"\r\n", *bracket))
        bracket++;
    if (bracket == end || *bracket != ']' || bracket == text)
        return false;
    size_t length = (size_t)(bracket - text);
    size_t quote_length = length >= 2 && *text == '\'' && bracket[-1] == '\'';
    if (!parser->status)
        mrs_check_append_status(
            parser, mrs_append_text(value, text + quote_length, length - 2 * quote_length),
            location);
    mrs_trim_text(value, 0);
    mrs_consume_within_line(parser->input, (size_t)(bracket + 1 - parser->input->cursor));
    return true;
}

/* Adds the tag whose name is the token of `location`, and takes over `value` if it does. */
static void store_tag(mrs_parser *parser, const mrs_source_location *location,
                      mrs_string_buffer *value)
{
    const char *name = location->token;
    mrs_tag_kind kind = mrs_classify_tag(name, location->length);
    if (mrs_is_derived_tag(kind))
        mrs_trim_text(value, 0);
    const mrs_tag *existing = mrs_find_tag(parser->record, kind, name, location->length);
    if (existing) {
        if (strcmp(mrs_get_text(&existing->value), mrs_get_text(value)) != 0)
            mrs_set_parse_error(parser, MORRIS_E_NOTATION, location,
                                "the tag %.*s has two different values",
                                mrs_clamp_token_length(location->length), name);
        return;
    }
    morris_status status = mrs_append_tag(parser->record, kind, name, location->length, value);
    if (status)
        mrs_set_parse_error(parser, status, location, "a game may have at most %zu tags of its own",
                            MRS_MAX_OTHER_TAGS);
    if (kind != MRS_TAG_OTHER)
        parser->tag_positions[kind] = (struct mrs_tag_position){location->line, location->column};
}

static void skip_line(mrs_input_buffer *input)
{
    while (mrs_fill_input(input) && !mrs_is_line_break(*input->cursor))
        mrs_consume_bytes(input,
                          (size_t)(mrs_find_line_break(input->cursor, input->end) - input->cursor));
}

/* Consumes a tag whose name ends at `name_end`. False if it is malformed. */
static bool parse_value(mrs_parser *parser, const char *name_end, mrs_string_buffer *value,
                        const mrs_source_location *location)
{
    mrs_input_buffer *input = parser->input;
    const char *end = mrs_get_lookahead_end(input);
    const char *text = name_end + (name_end < end && *name_end == ' ');
    for (size_t length = 0; text < end && *text != '"' && !mrs_is_line_break(*text) &&
                            (length = mrs_get_whitespace_length(text, end));)
        text += length;
    size_t quote_length = get_quote_length(text, end);
    if (quote_length) {
        parser->has_quoted_tags = true;
        mrs_consume_within_line(input, (size_t)(text - input->cursor) + quote_length);
        return parse_quoted_value(parser, quote_length, value, location);
    }
    /* Without quotes, the capital letter distinguishes a tag from a remark in brackets. */
    return text > name_end && *location->token >= 'A' && *location->token <= 'Z' &&
           parse_unquoted_value(parser, text, value, location);
}

void mrs_parse_tag(mrs_parser *parser)
{
    mrs_input_buffer *input = parser->input;
    const char *end = mrs_get_lookahead_end(input);
    const char *name = mrs_skip_spaces(input->cursor + 1, end);
    char name_copy[MRS_MAX_TAG_NAME_LENGTH + 1]; /* A long value refills the input buffer. */
    mrs_source_location location = mrs_get_input_location(input, get_name_length(name, end));
    location.token = memcpy(name_copy, name, location.length);

    mrs_string_buffer value = {};
    mrs_begin_arena_string(&parser->record->arena, &value);
    bool is_valid = location.length && location.length <= MRS_MAX_TAG_NAME_LENGTH &&
                    parse_value(parser, name + location.length, &value, &location);
    mrs_end_arena_string(&parser->record->arena, &value);
    if (is_valid) {
        store_tag(parser, &location, &value);
    } else {
        mrs_set_parse_error(parser, MORRIS_E_NOTATION, &location,
                            "a tag must be written [Name \"value\"], all on one line");
        skip_line(input);
    }
    mrs_clear_text(&value);
    parser->has_tags = true;
}

void mrs_parse_position_line(mrs_parser *parser)
{
    const mrs_token *token = &parser->token;
    mrs_source_location location = mrs_get_token_location(parser);
    location.token = mrs_tag_names[MRS_TAG_FEN];
    location.length = strlen(location.token);
    mrs_string_buffer value = {};
    mrs_check_append_status(parser,
                            mrs_append_text(&value, token->text + token->label_length,
                                            token->length - token->label_length),
                            &location);
    store_tag(parser, &location, &value);
    mrs_clear_text(&value);
    mrs_consume_token(parser);
    parser->has_setup = true;
}
