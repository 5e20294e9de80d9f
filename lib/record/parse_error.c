/* parse_error.c: the errors and warnings of the parser. Each message names the game's number. */
#include "base/array.h"
#include "record/parser.h"
#include "record/tags.h"

#include <inttypes.h>
#include <stdio.h>

void mrs_set_memory_error(mrs_parser *parser)
{
    if (!parser->status)
        parser->status = mrs_fail_memory(parser->error);
}

void mrs_set_parse_error(mrs_parser *parser, morris_status status,
                         const mrs_source_location *location, const char *format, ...)
{
    if (status == MORRIS_E_MEMORY)
        mrs_set_memory_error(parser);
    if (parser->status)
        return;
    parser->status = status;
    if (!parser->error)
        return;
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    mrs_set_error(parser->error, status, location, "game %" PRIu64 ": %s%s", parser->game_number,
                  reason, parser->lexer.is_in_variation ? "; the variation is kept as text" : "");
}

void mrs_set_token_error(mrs_parser *parser, const char *message)
{
    mrs_source_location location = mrs_get_token_location(parser);
    if (!*location.token)
        mrs_set_parse_error(parser, MORRIS_E_NOTATION, &location, "a zero byte is not text");
    mrs_set_parse_error(parser, MORRIS_E_NOTATION, &location, "\"%.*s\" %s",
                        mrs_clamp_token_length(location.length), location.token, message);
}

void mrs_set_unexpected_token_error(mrs_parser *parser)
{
    mrs_source_location location = mrs_get_token_location(parser);
    if (parser->token.kind == MRS_TOKEN_WORD && location.length > MRS_MAX_WORD_LENGTH)
        mrs_set_parse_error(parser, MORRIS_E_LIMIT, &location, "a word may have at most %zu bytes",
                            MRS_MAX_WORD_LENGTH);
    /* The turn parser can say what is wrong with a word, such as an unknown point. */
    morris_turn turn = MORRIS_TURN_NONE;
    morris_error *cause = nullptr;
    if (!parser->status && parser->error && parser->token.kind == MRS_TOKEN_WORD &&
        parser->point_notation != MRS_POINTS_NUMBERED && mrs_is_letter(*location.token) &&
        mrs_parse_turn_word(parser->lexer.rules, location.token, location.length, &turn, &cause)) {
        /* It may name only a part of the word, so then the word is quoted first. */
        char prefix[MRS_TOKEN_SIZE + 32] = "";
        if (cause && strlen(cause->token) < location.length)
            (void)snprintf(prefix, sizeof prefix,
                           "in \"%.*s\": ", mrs_clamp_token_length(location.length),
                           location.token);
        mrs_wrap_error(parser, &location, prefix, cause, "");
    }
    mrs_set_token_error(parser, "is not a turn on this board");
}

void mrs_wrap_error(mrs_parser *parser, const mrs_source_location *location, const char *prefix,
                    morris_error *cause, const char *suffix)
{
    const bool is_first_error = !parser->status;
    const char *message = morris_error_message(cause);
    /* Drop a line and column within a tag's value, which would contradict those of the file. */
    if (morris_error_line(cause))
        message = strchr(message, ':') + 2;
    mrs_set_parse_error(parser, morris_error_status(cause), location, "%s%s%s", prefix, message,
                        suffix);
    if (is_first_error && cause && parser->error && *parser->error) {
        (*parser->error)->refusal = cause->refusal;
        (*parser->error)->point = cause->point;
    }
    morris_error_free(cause);
}

void mrs_check_append_status(mrs_parser *parser, morris_status status,
                             const mrs_source_location *location)
{
    if (status)
        mrs_set_parse_error(parser, status, location,
                            "a tag or a turn's comment may hold at most 16 MiB, and a game's "
                            "variations at most 1 GiB");
}

void mrs_store_warning(mrs_parser *parser, morris_error *warning)
{
    morris_record *record = parser->record;
    assert(record->warning_count < MRS_MAX_WARNINGS);
    if (warning && mrs_reserve_array(&record->warnings, &record->warning_capacity,
                                     record->warning_count + 1)) {
        record->warnings[record->warning_count++] = warning;
    } else {
        morris_error_free(warning);
        mrs_set_memory_error(parser);
    }
}

void mrs_add_warning(mrs_parser *parser, const mrs_source_location *location, const char *message)
{
    if (parser->status || parser->record->warning_count == MRS_MAX_WARNINGS)
        return;
    morris_error *warning = nullptr;
    mrs_set_error(&warning, MORRIS_E_NOTATION, location, "game %" PRIu64 ": %s",
                  parser->game_number, message);
    mrs_store_warning(parser, warning);
}

mrs_source_location mrs_get_tag_location(const mrs_parser *parser, mrs_tag_kind kind)
{
    mrs_source_location location = {.line = parser->tag_positions[kind].line,
                                    .column = parser->tag_positions[kind].column};
    if (!location.line)
        location = mrs_get_input_location(parser->input, 0);
    location.token = mrs_get_tag_value(parser->record, kind);
    location.length = strlen(location.token);
    return location;
}
