#include "record_helpers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 1 << 20
};

static morris_status parse(const char *text, morris_record **record, morris_error **error)
{
    /* No terminator, so that a sanitizer sees any read past the end. */
    size_t length = strlen(text);
    char *unterminated = malloc(length + !length);
    assert_non_null(unterminated);
    for (size_t i = 0; i < length; i++)
        unterminated[i] = text[i];
    morris_rules *rules = load_rules("morris", nullptr);
    morris_status status = morris_record_parse(rules, unterminated, length, record, error);
    morris_rules_free(rules);
    free(unterminated);
    return status;
}

morris_record *parse_record(const char *text)
{
    morris_record *record = nullptr;
    morris_error *error = nullptr;
    if (parse(text, &record, &error))
        fail_msg("%s\n%.300s", morris_error_message(error), text);
    return record;
}

void assert_parse_error(const char *text, morris_status status, const char *location,
                        const char *reason)
{
    morris_record *record = nullptr;
    morris_error *error = nullptr;
    if (!parse(text, &record, &error))
        fail_msg("accepted: %.300s", text);
    char actual[128];
    snprintf(actual, sizeof actual, "%u:%u %s", morris_error_line(error),
             morris_error_column(error), morris_error_token(error));
    if (morris_error_status(error) != status || (location && strcmp(actual, location) != 0) ||
        !strstr(morris_error_message(error), reason))
        fail_msg("status %d at %s: %s\n%.300s", morris_error_status(error), actual,
                 morris_error_message(error), text);
    assert_null(record);
    morris_error_free(error);
}

const char *get_pgn(const morris_record *record)
{
    static char text[SIZE];
    assert_in_range(morris_record_pgn(record, text, SIZE), 1, SIZE - 1);
    return text;
}

const char *get_movetext(const morris_record *record)
{
    static char text[SIZE];
    const char *moves = strstr(get_pgn(record), "]\n\n") + 3;
    snprintf(text, SIZE, "%.*s", (int)strlen(moves) - 2, moves);
    return text;
}

const char *get_tag(const morris_record *record, const char *name)
{
    static char text[SIZE];
    morris_record_tag(record, name, text, SIZE);
    return text;
}

const char *get_comment(const morris_record *record, size_t turn)
{
    static char text[SIZE];
    morris_record_comment(record, turn, text, SIZE);
    return text;
}

const char *get_intro(const morris_record *record)
{
    static char text[SIZE];
    morris_record_intro(record, text, SIZE);
    return text;
}

const char *get_warnings(const morris_record *record)
{
    static char text[SIZE];
    char *cursor = text;
    *cursor = '\0';
    for (size_t i = 0; morris_record_get_warning(record, i); i++)
        cursor +=
            sprintf(cursor, "%s\n", morris_error_message(morris_record_get_warning(record, i)));
    return text;
}

static char *format_game_summary(char *cursor, const morris_record *record)
{
    morris_turn turns[1024];
    size_t count = morris_record_turns(record, turns, 1024);
    assert_in_range(count, 0, 1024);
    for (size_t i = 0; i < count; i++)
        cursor += sprintf(cursor, "%s ", get_turn_text(morris_record_game(record), turns[i]));
    return cursor + sprintf(cursor, "%s\n", morris_record_result(record));
}

const char *summarize_reader(morris_reader *reader)
{
    static char text[SIZE];
    char *cursor = text;
    *cursor = '\0';
    for (;;) {
        morris_record *record = nullptr;
        morris_error *error = nullptr;
        assert_true(cursor < text + SIZE / 2);
        if (morris_reader_next(reader, &record, &error))
            cursor += sprintf(cursor, "error %u:%u %s\n", morris_error_line(error),
                              morris_error_column(error), morris_error_token(error));
        else if (record)
            cursor = format_game_summary(cursor, record);
        else
            break;
        morris_error_free(error);
        morris_record_free(record);
    }
    morris_reader_free(reader);
    return text;
}

const char *summarize_games(const char *text)
{
    morris_rules *rules = load_rules("morris", nullptr);
    morris_reader *reader = nullptr;
    assert_ok(morris_reader_from_text(rules, text, strlen(text), &reader));
    morris_rules_free(rules);
    return summarize_reader(reader);
}

morris_record *round_trip_record(const morris_record *record)
{
    char *text = strdup(get_pgn(record));
    morris_record *again = nullptr;
    morris_error *error = nullptr;
    if (morris_record_parse(nullptr, text, strlen(text), &again, &error))
        fail_msg("%s\n%s", morris_error_message(error), text);
    assert_string_equal(get_pgn(again), text);
    free(text);
    return again;
}
