/* parse_annotation.c: parses comments and glyphs, and copies the text of variations. All of these
 * but glyphs can be longer than the input buffer, so they are copied piece by piece. */
#include "base/array.h"
#include "base/numeric.h"
#include "record/annotation.h"
#include "record/parser.h"

#include <stdio.h>

/* Copies text from the input to a string buffer. */
typedef struct copier {
    mrs_parser *parser;
    mrs_input_buffer *input;
    mrs_string_buffer *destination; /* Null if the text is discarded. */
    size_t max_length;              /* Of `destination`. */
    size_t start_offset;            /* Of the copied text in `destination`. */
    mrs_source_location location;   /* Of the opening delimiter. */
} copier;

/* The annotation of parser->node, or null after an error. */
static mrs_annotation *get_current_annotation(mrs_parser *parser)
{
    if (parser->status)
        return nullptr;
    mrs_annotation *annotation = mrs_ensure_annotation(parser->record, parser->node);
    if (!annotation)
        mrs_set_memory_error(parser);
    return annotation;
}

static void append_bytes(const copier *copy, const char *bytes, size_t count)
{
    if (!copy->destination || copy->parser->status)
        return;
    morris_status status =
        mrs_append_bounded_text(copy->destination, bytes, count, copy->max_length);
    if (status)
        mrs_check_append_status(copy->parser, status, &copy->location);
}

/* Starts to append to `destination`, after `separator` if it is not empty. Errors will quote the
 * static string `delimiter`, since the input buffer may have moved by then. */
static copier begin_copy(mrs_parser *parser, mrs_string_buffer *destination, size_t max_length,
                         const char *separator, const char *delimiter)
{
    copier copy = {parser, parser->input, destination, max_length,
                   .location = mrs_get_input_location(parser->input, strlen(delimiter))};
    copy.location.token = delimiter;
    if (destination && destination->length) {
        append_bytes(&copy, separator, 1);
        copy.start_offset = destination->length;
    }
    return copy;
}

static copier begin_comment(mrs_parser *parser, const char *separator, const char *delimiter)
{
    mrs_annotation *annotation = get_current_annotation(parser);
    mrs_string_buffer *comment = !annotation                     ? nullptr
                                 : parser->is_at_variation_start ? &annotation->intro
                                                                 : &annotation->comment;
    copier copy = begin_copy(parser, comment, MRS_MAX_TEXT_LENGTH, separator, delimiter);
    if (comment)
        mrs_begin_arena_string(&parser->record->arena, comment);
    return copy;
}

static void end_comment(const copier *copy)
{
    if (!copy->destination)
        return;
    mrs_trim_text(copy->destination, copy->start_offset);
    mrs_end_arena_string(&copy->parser->record->arena, copy->destination);
}

static void copy_bytes(const copier *copy, size_t count)
{
    if (memchr(copy->input->cursor, '\0', count))
        mrs_set_parse_error(copy->parser, MORRIS_E_NOTATION, &copy->location,
                            "a zero byte is not text");
    append_bytes(copy, copy->input->cursor, count);
    mrs_consume_bytes(copy->input, count);
}

/* Copies up to the next byte that `is_stop` lists, and returns it; 0 at the end of the input. */
static char copy_until(const copier *copy, const bool is_stop[256])
{
    mrs_input_buffer *input = copy->input;
    while (mrs_fill_input(input)) {
        const char *stop = input->cursor;
        while (stop < input->end && !is_stop[(unsigned char)*stop])
            stop++;
        bool is_found = stop < input->end;
        if (stop > input->cursor)
            copy_bytes(copy, (size_t)(stop - input->cursor));
        if (is_found && mrs_fill_input(input))
            return *input->cursor;
    }
    return 0;
}

static const bool is_line_stop[256] = {['\n'] = true, ['\r'] = true};

static size_t get_line_break_length(const mrs_input_buffer *input)
{
    return mrs_starts_with(input->cursor, input->end, "\r\n") ? 2 : 1;
}

/* The tag that starts the line after the line break at the cursor, or null. */
static const char *find_tag_on_next_line(const mrs_input_buffer *input)
{
    const char *end = mrs_get_lookahead_end(input);
    const char *text = mrs_skip_spaces(input->cursor + get_line_break_length(input), end);
    return text < end && *text == '[' && mrs_is_tag_start(text, end) ? text : nullptr;
}

/* Whether the comment that is open at `tag` is closed soon, and before another is opened. */
static bool is_closed_after(const mrs_input_buffer *input, const char *tag)
{
    size_t length = mrs_min((size_t)(mrs_get_lookahead_end(input) - tag), MRS_COMMENT_LOOKAHEAD);
    const char *brace = memchr(tag, '}', length);
    return brace && !memchr(tag, '{', (size_t)(brace - tag));
}

/* Copies the text of a comment whose "{" was just consumed, up to its "}". Returns false if the
 * input ends or the next game's tags start first. */
static bool copy_to_closing_brace(const copier *copy)
{
    static const bool is_stop[256] = {['\n'] = true, ['\r'] = true, ['}'] = true};
    mrs_source_location location = mrs_get_input_location(copy->input, 1);
    location.token = "{";
    location.column--;
    for (char stop; (stop = copy_until(copy, is_stop));) {
        if (stop == '}')
            return true;
        const char *tag = find_tag_on_next_line(copy->input);
        if (tag && !is_closed_after(copy->input, tag))
            break;
        copy_bytes(copy, get_line_break_length(copy->input));
    }
    mrs_set_parse_error(copy->parser, MORRIS_E_NOTATION, &location,
                        "the comment has no closing \"}\"");
    return false;
}

/* In a game with tags, consecutive lines with the same delimiter are the lines of one comment. */
static void copy_comment_lines(const copier *copy)
{
    mrs_input_buffer *input = copy->input;
    for (const char delimiter = *input->cursor;;) {
        mrs_consume_within_line(input,
                                input->end - input->cursor > 1 && input->cursor[1] == ' ' ? 2 : 1);
        if (!copy_until(copy, is_line_stop) || !copy->parser->has_tags)
            return;
        size_t length = get_line_break_length(input);
        if (input->cursor + length == input->end || input->cursor[length] != delimiter)
            return;
        copy_bytes(copy, length);
    }
}

void mrs_parse_comment(mrs_parser *parser)
{
    constexpr size_t NOTE_DELIMITER_LENGTH = 3;
    mrs_input_buffer *input = parser->input;
    const mrs_token_kind kind = parser->token.kind;
    copier copy = begin_comment(parser, " ", kind == MRS_TOKEN_BRACE_COMMENT ? "{" : ";");
    if (kind == MRS_TOKEN_BRACE_COMMENT) {
        mrs_consume_token(parser);
        if (copy_to_closing_brace(&copy))
            input->cursor++;
    } else if (kind == MRS_TOKEN_NOTE) {
        mrs_consume_bytes(input, NOTE_DELIMITER_LENGTH);
        copy_bytes(&copy, parser->token.length - 2 * NOTE_DELIMITER_LENGTH);
        mrs_consume_bytes(input, NOTE_DELIMITER_LENGTH);
    } else {
        copy_comment_lines(&copy);
    }
    end_comment(&copy);
}

void mrs_parse_free_text(mrs_parser *parser, size_t length, bool continues_text)
{
    copier copy = begin_comment(parser, continues_text ? "\n" : " ", "");
    if (continues_text && parser->token.newline_count > 1 && copy.start_offset) {
        append_bytes(&copy, "\n", 1);
        copy.start_offset++;
    }
    copy_bytes(&copy, length);
    end_comment(&copy);
}

void mrs_parse_glyph(mrs_parser *parser)
{
    const uint32_t glyph = parser->token.number;
    if (parser->node == MORRIS_NODE_ROOT || parser->is_at_variation_start)
        mrs_set_token_error(parser, "must follow a turn");
    else if (glyph > MRS_MAX_GLYPH)
        mrs_set_token_error(parser, "is no mark: write !, ?, !!, ??, !?, ?! or $0 to $255");
    mrs_annotation *annotation = get_current_annotation(parser);
    if (annotation && !annotation->mark && glyph <= MORRIS_MARK_DUBIOUS) {
        annotation->mark = (morris_mark)glyph;
    } else if (annotation) {
        char text[8];
        copier copy = begin_copy(parser, &annotation->glyphs, MRS_MAX_TEXT_LENGTH, " ", "$");
        append_bytes(&copy, text, (size_t)snprintf(text, sizeof text, "$%u", glyph));
    }
    mrs_consume_token(parser);
}

/* Copies until `depth` open variations, and any that start meanwhile, are closed. Returns false if
 * the input ends or the next game's tags start first. */
static bool copy_variation(const copier *copy, size_t depth)
{
    static const bool is_stop[256] = {['\n'] = true, ['\r'] = true, ['('] = true,
                                      [')'] = true,  ['{'] = true,  [';'] = true};
    for (char stop; (stop = copy_until(copy, is_stop));) {
        if (mrs_is_line_break(stop) && find_tag_on_next_line(copy->input))
            return false;
        copy_bytes(copy, get_line_break_length(copy->input));
        depth += stop == '(';
        if (stop == ')' && !--depth)
            return true;
        if (stop == ';')
            copy_until(copy, is_line_stop);
        if (stop == '{' && !copy_to_closing_brace(copy))
            return false;
    }
    return false;
}

void mrs_skip_variation(mrs_parser *parser)
{
    copier copy = begin_copy(parser, nullptr, 0, "", "(");
    (void)copy_variation(&copy, 1);
}

void mrs_parse_variation_text(mrs_parser *parser)
{
    mrs_reader_state *reader = parser->reader;
    mrs_string_buffer *text = &parser->record->variation_text;
    copier copy = begin_copy(parser, text, MRS_MAX_BUFFER_LENGTH, " ", "(");
    if (parser->node == MORRIS_NODE_ROOT)
        mrs_set_parse_error(parser, MORRIS_E_NOTATION, &copy.location,
                            "a variation must follow a turn");
    if (!copy_variation(&copy, 0))
        mrs_set_parse_error(parser, MORRIS_E_NOTATION, &copy.location,
                            "the variation has no closing \")\"");
    mrs_annotation *annotation = get_current_annotation(parser);
    if (!annotation)
        return;
    if (!mrs_reserve_array(&reader->pending_variations, &reader->pending_capacity,
                           reader->pending_count + 1)) {
        mrs_set_memory_error(parser);
        return;
    }
    const uint32_t offset = (uint32_t)copy.start_offset;
    reader->pending_variations[reader->pending_count++] = (mrs_pending_variation){
        parser->node, {offset, text->length - offset}, copy.location.line, copy.location.column};
    if (!annotation->variation_source.length)
        annotation->variation_source.offset = offset;
    annotation->variation_source.length = text->length - annotation->variation_source.offset;
}
