/* turn_text.c: parses and writes turns, such as "d6", "d6-d5xd7", "xa7xd5" and "pass". */
#include "position/notation.h"

#include <string.h>

/* Skips whitespace, and consumes `symbol` ('-' or 'x') if it follows. Also accepts the Unicode
 * characters that word processors substitute: the en dash, the minus sign and the times sign. */
static bool consume_operator(mrs_cursor *cursor, char symbol)
{
    static const struct {
        char symbol, utf8[4];
    } substitutes[] = {{'-', "\xe2\x80\x93"}, {'-', "\xe2\x88\x92"}, {'x', "\xc3\x97"}};

    if (!mrs_skip_whitespace(cursor))
        return false;
    if (mrs_to_lower(*cursor->at) == symbol) {
        cursor->at++;
        return true;
    }
    for (size_t i = 0; (*cursor->at & 0x80) && i < MRS_COUNT_OF(substitutes); i++) {
        size_t length = strlen(substitutes[i].utf8);
        if (substitutes[i].symbol == symbol && length <= (size_t)(cursor->end - cursor->at) &&
            memcmp(cursor->at, substitutes[i].utf8, length) == 0) {
            cursor->at += length;
            return true;
        }
    }
    return false;
}

/* Skips whitespace, and returns the length of the name that follows. No name contains an x. */
static size_t measure_name(mrs_cursor *cursor)
{
    mrs_skip_whitespace(cursor);
    const char *end = cursor->at;
    while (end < cursor->end &&
           (mrs_is_digit(*end) || (mrs_is_letter(*end) && mrs_to_lower(*end) != 'x')))
        end++;
    return (size_t)(end - cursor->at);
}

/* Skips whitespace. Returns whether `cursor`, which has consumed some text, is then at the end of
 * the text or at the start of a token. */
static bool is_at_token_boundary(mrs_cursor *cursor)
{
    return !mrs_skip_whitespace(cursor) || mrs_is_whitespace(cursor->at[-1]);
}

[[nodiscard]] static morris_status fail_turn_syntax(const mrs_cursor *cursor,
                                                    const char *turn_start, morris_error **error)
{
    mrs_source_location location = mrs_get_token_at(cursor, turn_start);
    if (!location.length)
        return mrs_fail_at(error, MORRIS_E_NOTATION, &location, "no turn is given");
    return mrs_fail_at(error, MORRIS_E_NOTATION, &location,
                       "\"%.*s\" is not a turn: write POINT to place, FROM-TO to move, xPOINT to "
                       "remove, or pass",
                       mrs_clamp_token_length(location.length), turn_start);
}

[[nodiscard]] static morris_status parse_point(const morris_rules *rules, mrs_cursor *cursor,
                                               const char *turn_start, unsigned *out,
                                               morris_error **error)
{
    size_t length = measure_name(cursor);
    if (!length)
        return fail_turn_syntax(cursor, turn_start, error);
    morris_point point = mrs_find_point(rules, cursor->at, length);
    if (point == MORRIS_POINT_NONE) {
        mrs_source_location location = mrs_get_token_at(cursor, cursor->at);
        location.length = length;
        return mrs_fail_at(error, MORRIS_E_NOTATION, &location, "the board has no point \"%.*s\"",
                           mrs_clamp_token_length(length), cursor->at);
    }
    cursor->at += length;
    *out = (unsigned)point;
    return MORRIS_OK;
}

/* Parses POINT or FROM-TO. */
[[nodiscard]] static morris_status parse_move(const morris_rules *rules, mrs_cursor *cursor,
                                              morris_turn *out, morris_error **error)
{
    const char *turn_start = cursor->at;
    unsigned from = 0;
    unsigned to = 0;
    MRS_TRY(parse_point(rules, cursor, turn_start, &from, error));
    *out = mrs_make_placing(from);
    if (consume_operator(cursor, '-')) {
        MRS_TRY(parse_point(rules, cursor, turn_start, &to, error));
        *out = mrs_make_move(from, to);
    }
    return MORRIS_OK;
}

/* With `joins_removals`, a removal that whitespace separates from the step before it belongs to the
 * same turn. Without, parsing stops there. */
[[nodiscard]] static morris_status parse_turn(const morris_rules *rules, mrs_cursor *cursor,
                                              bool joins_removals, morris_turn *out,
                                              morris_error **error)
{
    size_t length = measure_name(cursor);
    const char *turn_start = cursor->at;
    morris_turn turn = MORRIS_TURN_NONE;
    if (length == 4 && mrs_equals_ignore_case(turn_start, length, "pass")) {
        cursor->at += length;
        turn = MRS_PASS;
    } else if (length) {
        MRS_TRY(parse_move(rules, cursor, &turn, error));
    }
    while (turn != MRS_PASS && (joins_removals || !turn || !is_at_token_boundary(cursor)) &&
           consume_operator(cursor, 'x')) {
        if (mrs_get_turn_length(turn) > MRS_MAX_REMOVALS) {
            mrs_source_location location = mrs_get_token_at(cursor, turn_start);
            return mrs_fail_at(error, MORRIS_E_NOTATION, &location,
                               "no turn has more than %d removals", MRS_MAX_REMOVALS);
        }
        unsigned point = 0;
        MRS_TRY(parse_point(rules, cursor, turn_start, &point, error));
        turn = mrs_append_removal(turn, point);
    }
    if (!turn || !is_at_token_boundary(cursor))
        return fail_turn_syntax(cursor, turn_start, error);
    *out = turn;
    return MORRIS_OK;
}

morris_status mrs_scan_turn(const morris_rules *rules, mrs_cursor *cursor, morris_turn *out,
                            morris_error **error)
{
    return parse_turn(rules, cursor, !mrs_has_removal_turns(rules), out, error);
}

morris_status morris_turn_parse(const morris_rules *rules, const char *text, morris_turn *out,
                                morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = MORRIS_TURN_NONE;
    MRS_REQUIRE_NON_NULL(error, rules);
    MRS_REQUIRE_NON_NULL(error, text);
    MRS_REQUIRE_NON_NULL(error, out);
    mrs_cursor cursor = mrs_make_cursor(text, strlen(text));
    morris_turn turn = MORRIS_TURN_NONE;
    MRS_TRY(parse_turn(rules, &cursor, true, &turn, error));
    if (cursor.at < cursor.end) {
        mrs_source_location location = mrs_get_token_at(&cursor, cursor.at);
        return mrs_fail_at(error, MORRIS_E_NOTATION, &location,
                           "unexpected \"%.*s\" after the turn",
                           mrs_clamp_token_length(location.length), cursor.at);
    }
    *out = turn;
    return MORRIS_OK;
}

/* Names are so short that this loop is faster than mrs_append_string(). */
static void write_point(const morris_rules *rules, unsigned point, mrs_string_writer *writer)
{
    for (const char *name = rules->point_names[point]; *name; name++)
        mrs_append_char(writer, *name);
}

void mrs_write_turn(const morris_rules *rules, morris_turn turn, mrs_string_writer *writer)
{
    assert(mrs_is_valid_turn(turn, rules->point_count));
    if (turn == MRS_PASS) {
        mrs_append_string(writer, "pass");
        return;
    }
    for (unsigned i = 0; i < mrs_get_turn_length(turn); i++) {
        mrs_step step = mrs_get_turn_step(turn, i);
        if (mrs_get_step_kind(step) == MRS_MOVE) {
            write_point(rules, mrs_get_step_origin(step), writer);
            mrs_append_char(writer, '-');
        } else if (mrs_get_step_kind(step) == MRS_REMOVE) {
            mrs_append_char(writer, 'x');
        }
        write_point(rules, mrs_get_step_point(step), writer);
    }
}

size_t morris_turn_text(const morris_rules *rules, morris_turn turn, char *buffer, size_t size)
{
    mrs_string_writer writer = mrs_make_string_writer(buffer, size);
    if (rules && mrs_is_valid_turn(turn, rules->point_count))
        mrs_write_turn(rules, turn, &writer);
    return writer.length;
}
