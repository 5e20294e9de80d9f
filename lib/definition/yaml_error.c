/* yaml_error.c: turns libyaml's errors into messages with a location and a likely cause. */
#include "definition/yaml_error.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* libyaml reports either a byte `offset` or a `mark` with a line and column. This scans `text` to
 * whichever comes first, and returns that location with the token that starts there. */
static mrs_source_location find_location(const char *text, size_t length, size_t offset,
                                         yaml_mark_t mark)
{
    size_t cursor = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    size_t line = 0, column = 0;
    while (cursor < length && cursor < offset && (line < mark.line || column < mark.column)) {
        bool ends_line =
            text[cursor] == '\n' ||
            (text[cursor] == '\r' && (cursor + 1 == length || text[cursor + 1] != '\n'));
        line += ends_line;
        column = ends_line ? 0 : column + 1;
        size_t width = mrs_get_utf8_length(text + cursor, length - cursor);
        cursor += width ? width : 1;
    }
    size_t end = cursor + (cursor < length && text[cursor] != '\n' && text[cursor] != '\r');
    while (end > cursor && end < length && !mrs_is_whitespace(text[end]) &&
           !strchr(",:]}", text[end]))
        end++;
    return (mrs_source_location){(uint32_t)line + 1, (uint32_t)column + 1, text + cursor,
                                 end - cursor};
}

static morris_status fail_to_decode(const yaml_parser_t *parser, const char *text, size_t length,
                                    morris_error **error)
{
    mrs_source_location location = {};
    if (parser->encoding == YAML_UTF8_ENCODING)
        location =
            find_location(text, length, parser->problem_offset, (yaml_mark_t){.line = SIZE_MAX});
    return mrs_fail_at(error, MORRIS_E_DEFINITION, &location,
                       "%s; save the definition as plain text in UTF-8", parser->problem);
}

morris_status mrs_fail_yaml(const yaml_parser_t *parser, const char *text, size_t length,
                            morris_error **error)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return mrs_fail_memory(error);
    if (parser->error == YAML_READER_ERROR)
        return fail_to_decode(parser, text, length, error);

    mrs_source_location location = {};
    if (parser->encoding == YAML_UTF8_ENCODING)
        location = find_location(text, length, SIZE_MAX, parser->problem_mark);
    location.line = (uint32_t)parser->problem_mark.line + 1;
    location.column = (uint32_t)parser->problem_mark.column + 1;
    if (location.length && location.token[0] == '\t') {
        location.length = 0;
        return mrs_fail_at(error, MORRIS_E_DEFINITION, &location,
                           "YAML does not allow a tab here; use spaces");
    }

    char message[256];
    mrs_string_writer writer = mrs_make_string_writer(message, sizeof message);
    mrs_append_string(&writer, "invalid YAML");
    if (location.length)
        mrs_append_format(&writer, " at \"%.*s\"", mrs_clamp_token_length(location.length),
                          location.token);
    mrs_append_format(&writer, ": %s", parser->problem);
    if (parser->context && parser->context_mark.line != parser->problem_mark.line)
        mrs_append_format(&writer, " %s that starts on line %zu", parser->context,
                          parser->context_mark.line + 1);
    if (location.length && location.token[0] == ':')
        mrs_append_string(&writer, "; check the indentation, and quote text that contains a colon");
    if (location.length && location.token[0] == '`')
        mrs_append_string(&writer, "; remove the Markdown fence around the definition");
    return mrs_fail_at(error, MORRIS_E_DEFINITION, &location, "%s", message);
}

/* Puts `source` before the message and `suffix` after it. The message already has the line and
 * column, so they are restored afterwards rather than passed to mrs_set_error(). */
static void wrap_message(morris_error **error, const char *source, const char *suffix)
{
    const morris_error original = **error;
    const mrs_source_location location = {.token = original.token,
                                          .length = strlen(original.token)};
    mrs_set_error(error, original.status, &location, "%s%s%s%s", source, *source ? ": " : "",
                  (*error)->message, suffix);
    if (*error) {
        (*error)->line = original.line;
        (*error)->column = original.column;
    }
}

void mrs_prefix_error(morris_error **error, const char *source)
{
    if (error && *error)
        wrap_message(error, mrs_truncate_path(source), "");
}

void mrs_append_to_error(morris_error **error, const char *format, ...)
{
    if (!error || !*error)
        return;
    char suffix[128];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(suffix, sizeof suffix, format, arguments);
    va_end(arguments);
    wrap_message(error, "", suffix);
}

void mrs_add_no_break_space_hint(morris_error **error, const char *text, size_t length)
{
    if (!error || !*error)
        return;
    uint32_t line = 1;
    for (size_t offset = 0; offset + 1 < length && line <= (*error)->line; offset++) {
        line += text[offset] == '\n';
        if (line + 1 >= (*error)->line && memcmp(text + offset, "\xc2\xa0", 2) == 0) {
            mrs_append_to_error(error, " (line %u has a no-break space; use an ordinary one)",
                                line);
            return;
        }
    }
}
