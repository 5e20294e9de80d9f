/* write.c: writes a record as PGN.
 *
 * The output must survive Sanmill's import, which joins all lines, so a comment is written between
 * braces whenever they can hold it. Lines stay under PGN's limit of 256 bytes wherever a line break
 * leaves the text that is read back unchanged. */
#include "record/annotation.h"
#include "record/lexer.h"
#include "record/tags.h"

#include <string.h>

/* Tokens are wrapped at this width. */
static constexpr size_t LINE_WIDTH = 79;
/* A longer line of a comment is split. The rest of the 255 bytes is for its delimiters. */
static constexpr size_t MAX_TEXT_WIDTH = 250;
/* Holds a move number, and a move with all its removals and its mark. */
static constexpr size_t TURN_TEXT_SIZE = 32 + (2 + MRS_MAX_REMOVALS) * MRS_NAME_SIZE;

typedef struct pgn_writer {
    const morris_record *record;
    mrs_string_writer output;
    size_t line_offset;      /* Of the current line in `output`. */
    size_t line_comment_end; /* The length of `output` after the last ";" comment. */
    bool needs_parenthesis;  /* The next token starts a variation. */
    bool needs_move_number;  /* The next turn has a number even if it is Black's. */
} pgn_writer;

static void write_tag(mrs_string_writer *output, const char *name, const char *value)
{
    if (!value)
        return;
    mrs_append_char(output, '[');
    mrs_append_string(output, name);
    mrs_append_string(output, " \"");
    while (*value) {
        size_t plain_length = strcspn(value, "\"\\");
        mrs_append_bytes(output, value, plain_length);
        value += plain_length;
        if (*value) {
            mrs_append_char(output, '\\');
            mrs_append_char(output, *value++);
        }
    }
    mrs_append_string(output, "\"]\n");
}

static void write_tags(mrs_string_writer *output, const morris_record *record)
{
    for (mrs_tag_kind kind = 0; kind < MRS_TAG_RESULT; kind++) {
        const mrs_tag *tag = mrs_find_tag(record, kind, "", 0);
        const char *default_value = kind == MRS_TAG_DATE ? "????.??.??" : "?";
        write_tag(output, mrs_tag_names[kind], tag ? mrs_get_text(&tag->value) : default_value);
    }
    for (mrs_tag_kind kind = MRS_TAG_RESULT; mrs_is_derived_tag(kind); kind++) {
        char scratch[MRS_DERIVED_TAG_SIZE];
        write_tag(output, mrs_tag_names[kind], mrs_derive_tag(record, kind, scratch));
    }
    const char *termination = mrs_derive_termination(record);
    for (const mrs_tag *tag = record->tags; tag && tag < record->tags + record->tag_count; tag++) {
        if (tag->kind == MRS_TAG_OTHER) {
            write_tag(output, tag->name.bytes, mrs_get_text(&tag->value));
        } else if (tag->kind == MRS_TAG_TERMINATION) {
            write_tag(output, mrs_tag_names[tag->kind], termination);
            termination = nullptr;
        }
    }
    write_tag(output, mrs_tag_names[MRS_TAG_TERMINATION], termination);
}

static void end_line(pgn_writer *writer)
{
    mrs_append_char(&writer->output, '\n');
    writer->line_offset = writer->output.length;
}

/* Writes the space or line break before a token of `length` bytes, and any pending "(". */
static void begin_token(pgn_writer *writer, size_t length)
{
    size_t column = writer->output.length - writer->line_offset;
    if (column && column + 1 + writer->needs_parenthesis + length > LINE_WIDTH)
        end_line(writer);
    else if (column)
        mrs_append_char(&writer->output, ' ');
    if (writer->needs_parenthesis)
        mrs_append_char(&writer->output, '(');
    writer->needs_parenthesis = false;
}

static void write_token(pgn_writer *writer, const char *text, size_t length)
{
    begin_token(writer, length);
    mrs_append_bytes(&writer->output, text, length);
}

/* Returns the space at which to split the long line that starts at `line`, or null.
 * It is a single space, outside any [%command]. In `is_movetext` it must also not be in a ";"
 * comment, nor before a character that has a meaning at the start of a line. */
static const char *find_break_in_line(const char *line, const char *end, bool is_movetext)
{
    const char *best = nullptr;
    bool is_in_command = false;
    for (const char *next = line; next + 1 < end && *next != '\n'; next++) {
        if ((best && (size_t)(next - line) > MAX_TEXT_WIDTH) || (is_movetext && *next == ';'))
            break;
        if (*next == '[' || *next == ']')
            is_in_command = *next == '[' && next[1] == '%';
        if (*next == ' ' && next > line && !is_in_command && !mrs_is_whitespace(next[-1]) &&
            !mrs_is_whitespace(next[1]) && !(is_movetext && strchr("[%#", next[1])))
            best = next;
    }
    return best;
}

/* Returns the first space from `text` to `end` at which a long line must be split, or `end`. */
static const char *find_break(const char *text, const char *end, bool is_movetext)
{
    while ((size_t)(end - text) > MAX_TEXT_WIDTH) {
        const char *newline = memchr(text, '\n', MAX_TEXT_WIDTH + 1);
        if (!newline) {
            const char *space = find_break_in_line(text, end, is_movetext);
            if (space)
                return space;
            newline = memchr(text, '\n', (size_t)(end - text));
        }
        if (!newline)
            break;
        text = newline + 1;
    }
    return end;
}

/* PGN has no escape for a closing brace. A line that starts like a tag is safe only if the reader
 * can see that the comment is closed after it. */
static bool fits_in_braces(const char *text, const char *end)
{
    if (memchr(text, '}', (size_t)(end - text)))
        return false;
    while ((text = memchr(text, '\n', (size_t)(end - text)))) {
        text = mrs_skip_spaces(text + 1, end);
        if (mrs_is_tag_start(text, end))
            return (size_t)(end - text) < MRS_COMMENT_LOOKAHEAD &&
                   !memchr(text, '{', (size_t)(end - text));
    }
    return true;
}

static void write_line_comment(pgn_writer *writer, const char *text, const char *end)
{
    /* The reader joins unindented ";" lines with a line break, and other comments with a space. */
    if (writer->output.length == writer->line_comment_end)
        mrs_append_char(&writer->output, ' ');
    while (text < end) {
        const char *line_end = mrs_find_line_break(text, end);
        mrs_append_string(&writer->output, text < line_end ? "; " : ";");
        mrs_append_bytes(&writer->output, text, (size_t)(line_end - text));
        end_line(writer);
        text = line_end + 1;
    }
    writer->line_comment_end = writer->output.length;
}

/* A long comment is written as several, which the reader joins again with a space. */
static void write_comment(pgn_writer *writer, const mrs_string_buffer *comment)
{
    if (!comment->length)
        return;
    for (const char *text = comment->bytes, *end = text + comment->length; text < end;) {
        const char *part_end = find_break(text, end, false);
        begin_token(writer, (size_t)(part_end - text) + 2);
        if (fits_in_braces(text, part_end)) {
            mrs_append_char(&writer->output, '{');
            mrs_append_bytes(&writer->output, text, (size_t)(part_end - text));
            mrs_append_char(&writer->output, '}');
        } else {
            write_line_comment(writer, text, part_end);
        }
        text = part_end + 1;
    }
    writer->needs_move_number = true;
}

static void write_unchecked_variations(pgn_writer *writer, morris_node node)
{
    const morris_record *record = writer->record;
    for (uint32_t link = mrs_get_annotation(record, node)->first_unchecked; link;) {
        const mrs_unchecked_variation *variation = &record->unchecked_variations[link - 1];
        const char *text = record->variation_text.bytes + variation->text.offset;
        const char *end = text + variation->text.length;
        begin_token(writer, variation->text.length);
        while (text < end) {
            const char *part_end = find_break(text, end, true);
            mrs_append_bytes(&writer->output, text, (size_t)(part_end - text));
            if (part_end < end)
                mrs_append_char(&writer->output, '\n');
            text = part_end + 1;
        }
        writer->needs_move_number = true;
        link = variation->next;
    }
}

/* Stores the digits of `number` at `text`, and returns their count. */
static size_t format_number(char *text, size_t number)
{
    size_t length = 1;
    for (size_t rest = number / 10; rest; rest /= 10)
        length++;
    for (size_t i = length; i--; number /= 10)
        text[i] = (char)('0' + number % 10);
    return length;
}

/* Formats the turn of `node` with its mark, unterminated, and returns its length. White's turn has
 * a move number, and Black's has one if `needs_move_number`. */
static size_t format_turn(const morris_record *record, morris_node node, bool needs_move_number,
                          char text[TURN_TEXT_SIZE])
{
    size_t length = 0;
    size_t ply = record->nodes[node].depth - 1 + (size_t)record->first_side;
    if (ply % 2 == 0 || needs_move_number) {
        length = format_number(text, record->first_move_number + ply / 2);
        for (int dot_count = ply % 2 ? 3 : 1; dot_count; dot_count--)
            text[length++] = '.';
        text[length++] = ' ';
    }
    length += morris_turn_text(morris_game_rules(mrs_get_main_game(record)),
                               record->nodes[node].turn, text + length, TURN_TEXT_SIZE - length);
    morris_mark mark = mrs_get_annotation(record, node)->mark;
    for (const char *symbol = mark ? morris_mark_text(mark) : ""; *symbol; symbol++)
        text[length++] = *symbol;
    return length;
}

static bool is_first_child(const morris_record *record, morris_node node)
{
    return record->nodes[record->nodes[node].parent].first_child == node;
}

/* Writes the turn of `node` with its glyphs and comments, after a "(" if it `starts_variation`. */
static void write_node(pgn_writer *writer, morris_node node, bool starts_variation)
{
    const mrs_annotation *annotation = mrs_get_annotation(writer->record, node);
    if (starts_variation) {
        writer->needs_parenthesis = writer->needs_move_number = true;
        write_comment(writer, &annotation->intro);
    }
    char text[TURN_TEXT_SIZE];
    write_token(writer, text, format_turn(writer->record, node, writer->needs_move_number, text));
    writer->needs_move_number = false;
    for (const char *glyph = mrs_get_text(&annotation->glyphs); *glyph; glyph += *glyph == ' ') {
        size_t length = strcspn(glyph, " ");
        write_token(writer, glyph, length);
        glyph += length;
    }
    if (annotation->intro.length && !starts_variation)
        write_comment(writer, &annotation->intro);
    if (annotation->comment.length)
        write_comment(writer, &annotation->comment);
}

/* Writes the variations that are alternatives to `first`, a first child, with all that is nested in
 * them. The traversal follows parent links instead of keeping a stack. */
static void write_variations(pgn_writer *writer, morris_node first)
{
    const morris_record *record = writer->record;
    const mrs_record_node *nodes = record->nodes;
    for (morris_node node = first;;) {
        /* `node` is a first child that was just written, or starts a variation that just ended. */
        write_unchecked_variations(writer, node);
        morris_node next = nodes[node].next_sibling;
        if (next) {
            write_node(writer, next, true);
            node = next;
        } else if (nodes[node].parent == nodes[first].parent) {
            return;
        } else {
            node = nodes[nodes[node].parent].first_child;
        }

        /* Continue the line of `node`, or close the variation that it ends. */
        if (nodes[node].first_child) {
            node = nodes[node].first_child;
            write_node(writer, node, false);
            continue;
        }
        while (is_first_child(record, node))
            node = nodes[node].parent;
        if (writer->output.length - writer->line_offset >= LINE_WIDTH)
            end_line(writer);
        mrs_append_char(&writer->output, ')');
        writer->needs_move_number = true;
    }
}

size_t morris_record_pgn(const morris_record *record, char *buffer, size_t size)
{
    pgn_writer writer = {.record = record,
                         .output = mrs_make_string_writer(buffer, size),
                         .needs_move_number = true};
    if (!record)
        return 0;
    write_tags(&writer.output, record);
    end_line(&writer);
    write_comment(&writer, &mrs_get_annotation(record, MORRIS_NODE_ROOT)->comment);
    for (morris_node node = MORRIS_NODE_ROOT; (node = record->nodes[node].first_child);) {
        write_node(&writer, node, false);
        if (record->nodes[node].next_sibling || record->unchecked_count)
            write_variations(&writer, node);
    }
    const char *result = mrs_get_result_text(morris_game_outcome(mrs_get_main_game(record)));
    write_token(&writer, result, strlen(result));
    mrs_append_string(&writer.output, "\n\n");
    return writer.output.length;
}

size_t morris_record_variations(const morris_record *record, size_t turn_index, char *buffer,
                                size_t size)
{
    pgn_writer writer = {.record = record,
                         .output = mrs_make_string_writer(buffer, size),
                         .line_comment_end = SIZE_MAX};
    morris_node node = mrs_get_turn_node(record, turn_index);
    mrs_text_range source = mrs_get_annotation(record, node)->variation_source;
    if (node && record->has_edited_variations)
        write_variations(&writer, node);
    else if (source.length)
        mrs_append_bytes(&writer.output, record->variation_text.bytes + source.offset,
                         source.length);
    return writer.output.length;
}

size_t morris_node_format_turn(const morris_record *record, morris_node node, char *buffer,
                               size_t size)
{
    mrs_string_writer output = mrs_make_string_writer(buffer, size);
    char text[TURN_TEXT_SIZE];
    if (mrs_is_valid_node(record, node) && node != MORRIS_NODE_ROOT)
        mrs_append_bytes(&output, text, format_turn(record, node, true, text));
    return output.length;
}
