/* position_parser.c: parses position text, such as "W...B.... w 3 3 quiet=2": the board,
 * the side to move, both hands, and then optional KEY=VALUE fields. */
#include "position/fen.h"
#include "position/notation.h"
#include "position/position_symbols.h"
#include "position/setup.h"

#include <string.h>

constexpr unsigned FIRST_OPTIONAL_FIELD = MRS_SETUP_PENDING_REMOVALS;
/* The fields after this one occur only under rules with extensions. */
constexpr unsigned LAST_BASE_FIELD = MRS_SETUP_BLACK_REVERSE_MOVE;

typedef struct position_parser {
    const morris_rules *rules;
    morris_error **error;
    mrs_cursor cursor;
    mrs_source_location token; /* The last one read; empty at the end of the text. */
    mrs_setup setup;
    mrs_source_location locations[MRS_SETUP_FIELD_COUNT]; /* An absent field has no token. */
} position_parser;

#define fail_at_token(parser, ...) \
    mrs_fail_at((parser)->error, MORRIS_E_NOTATION, &(parser)->token, __VA_ARGS__)

/* Returns false at the end of the text. */
static bool read_token(position_parser *parser)
{
    parser->token = mrs_read_token(&parser->cursor);
    return parser->token.length > 0;
}

[[nodiscard]] static morris_status fail_expected(const position_parser *parser,
                                                 const char *expected)
{
    if (!parser->token.length)
        return fail_at_token(parser, "the position ends where %s should follow", expected);
    return fail_at_token(parser, "expected %s, found \"%.*s\"", expected,
                         mrs_clamp_token_length(parser->token.length), parser->token.token);
}

/* Parses `text`, a part of the current token, into `bitboards`. `expected` describes
 * valid text. */
[[nodiscard]] static morris_status parse_bitboards(position_parser *parser, mrs_cursor text,
                                                   char both_symbol, const char *expected,
                                                   uint64_t bitboards[2])
{
    size_t length = (size_t)(text.end - text.at);
    uint64_t first = 0, second = 0;
    for (size_t point = 0; point < length; point++) {
        char symbol = text.at[point];
        if (symbol == '.')
            continue;
        symbol = mrs_to_lower(symbol);
        bool is_in_both = symbol == mrs_to_lower(both_symbol);
        if (symbol != 'w' && symbol != 'b' && !is_in_both) {
            parser->token.column += (uint32_t)(text.at + point - parser->token.token);
            return fail_expected(parser, expected);
        }
        first |= (uint64_t)(symbol != 'b') << point % MRS_MAX_POINTS;
        second |= (uint64_t)(symbol != 'w') << point % MRS_MAX_POINTS;
    }
    bitboards[0] = first;
    bitboards[1] = second;
    if (length != parser->rules->point_count)
        return fail_at_token(parser, "the board has %u points, but the position gives %zu",
                             parser->rules->point_count, length);
    return MORRIS_OK;
}

[[nodiscard]] static morris_status parse_board(position_parser *parser)
{
    if (!read_token(parser))
        return fail_at_token(parser, "no position is given");
    parser->locations[MRS_SETUP_BOARD] = parser->token;
    mrs_setup *setup = &parser->setup;
    MRS_TRY(parse_bitboards(
        parser, mrs_make_cursor(parser->token.token, parser->token.length), MRS_MARK_SYMBOL,
        mrs_has_marks(parser->rules) ? "a board written with W, B, X and . alone"
                                     : "a board written with W, B and . alone",
        setup->men));
    setup->marks = setup->men[0] & setup->men[1];
    setup->men[0] ^= setup->marks;
    setup->men[1] ^= setup->marks;
    return MORRIS_OK;
}

[[nodiscard]] static morris_status parse_side_and_hands(position_parser *parser)
{
    read_token(parser);
    parser->setup.side = mrs_is_token(&parser->token, "b");
    if (!parser->setup.side && !mrs_is_token(&parser->token, "w"))
        return fail_expected(parser, "the side to move (w or b)");
    for (unsigned side = 0; side < 2; side++) {
        read_token(parser);
        parser->locations[MRS_SETUP_WHITE_HAND + side] = parser->token;
        if (!mrs_parse_uint(parser->token.token, parser->token.length, MRS_MAX_OPTION,
                            &parser->setup.hand[side]))
            return fail_expected(parser, side ? "Black's men in hand" : "White's men in hand");
    }
    return MORRIS_OK;
}

[[nodiscard]] static morris_status parse_number(position_parser *parser, mrs_cursor value,
                                                uint32_t *out)
{
    if (!mrs_parse_uint(value.at, (size_t)(value.end - value.at), MRS_MAX_OPTION, out))
        return fail_expected(parser, "a number up to 1000000 after =");
    return MORRIS_OK;
}

[[nodiscard]] static morris_status parse_ply(position_parser *parser, mrs_cursor value)
{
    uint32_t ply = 0, limit = parser->rules->max_first_plies;
    MRS_TRY(parse_number(parser, value, &ply));
    parser->setup.ban_plies_remaining = ply < limit ? limit - ply : 0;
    return MORRIS_OK;
}

[[nodiscard]] static morris_status parse_move(position_parser *parser, mrs_cursor value,
                                              mrs_step *out)
{
    morris_turn turn = MORRIS_TURN_NONE;
    if (mrs_scan_turn(parser->rules, &value, &turn, nullptr) || !mrs_is_move(turn) ||
        mrs_get_step_origin((mrs_step)turn) == mrs_get_step_point((mrs_step)turn))
        return fail_expected(parser, "FROM-TO after =");
    *out = (mrs_step)turn;
    return MORRIS_OK;
}

static bool is_value(mrs_cursor value, const char *expected)
{
    return mrs_equals_ignore_case(value.at, (size_t)(value.end - value.at), expected);
}

/* Parses point names that are separated by commas. */
[[nodiscard]] static morris_status parse_points(position_parser *parser, mrs_cursor value,
                                                uint64_t *points)
{
    for (;;) {
        const char *comma = memchr(value.at, ',', (size_t)(value.end - value.at));
        morris_point point = mrs_find_point(parser->rules, value.at,
                                            (size_t)((comma ? comma : value.end) - value.at));
        if (point == MORRIS_POINT_NONE || mrs_test_bit(*points, (unsigned)point))
            return fail_expected(parser, "different points, separated by commas, after =");
        *points |= mrs_bit((unsigned)point);
        if (!comma)
            return MORRIS_OK;
        value.at = comma + 1;
    }
}

[[nodiscard]] static morris_status parse_scheduled_removals(position_parser *parser,
                                                            mrs_cursor value, unsigned side)
{
    parser->setup.removes_own_man[side] = is_value(value, "own");
    parser->setup.scheduled_removals[side] = 1;
    if (!parser->setup.removes_own_man[side] &&
        !mrs_parse_uint(value.at, (size_t)(value.end - value.at), MRS_MAX_OPTION,
                        &parser->setup.scheduled_removals[side]))
        return fail_expected(parser, "a number or \"own\" after =");
    return MORRIS_OK;
}

/* Parses the value "0" or "1". */
[[nodiscard]] static morris_status parse_flag(position_parser *parser, mrs_cursor value, bool *flag)
{
    *flag = is_value(value, "1");
    return *flag || is_value(value, "0") ? MORRIS_OK : fail_expected(parser, "0 or 1 after =");
}

[[nodiscard]] static morris_status parse_value(position_parser *parser, unsigned field,
                                               mrs_cursor value)
{
    mrs_setup *setup = &parser->setup;
    switch (field) {
    case MRS_SETUP_PENDING_REMOVALS:
        return parse_number(parser, value, &setup->pending_removals);
    case MRS_SETUP_QUIET_TURNS:
        return parse_number(parser, value, &setup->quiet_turns);
    case MRS_SETUP_PLY:
        return parse_ply(parser, value);
    case MRS_SETUP_WHITE_REVERSE_MOVE:
    case MRS_SETUP_BLACK_REVERSE_MOVE:
        return parse_move(parser, value,
                          &setup->reverse_moves[field - MRS_SETUP_WHITE_REVERSE_MOVE]);
    case MRS_SETUP_CAPTURED:
        return parse_points(parser, value, &setup->captured);
    case MRS_SETUP_USED_POINTS:
        return parse_bitboards(parser, value, MRS_USED_BY_BOTH_SYMBOL,
                               "W, B, * or . for each point after =", setup->used_points);
    case MRS_SETUP_WHITE_SCHEDULED_REMOVALS:
    case MRS_SETUP_BLACK_SCHEDULED_REMOVALS:
        return parse_scheduled_removals(parser, value, field - MRS_SETUP_WHITE_SCHEDULED_REMOVALS);
    case MRS_SETUP_FIRST_LINE:
        if (!is_value(value, "w") && !is_value(value, "b"))
            return fail_expected(parser, "w or b after =");
        setup->made_first_line[is_value(value, "b")] = true;
        return MORRIS_OK;
    case MRS_SETUP_MUST_PASS:
        return parse_flag(parser, value, &setup->must_pass);
    case MRS_SETUP_MUST_RELEASE:
        return parse_flag(parser, value, &setup->must_release);
    default:
        assert(field == MRS_SETUP_ENDS_PLACING);
        return parse_flag(parser, value, &setup->ends_placing);
    }
}

/* Fails on the current token, listing the keys that the rules can use. */
[[nodiscard]] static morris_status fail_unknown_field(const position_parser *parser)
{
    char keys[256];
    mrs_string_writer writer = mrs_make_string_writer(keys, sizeof keys);
    unsigned last = parser->rules->has_extensions ? MRS_SETUP_FIELD_COUNT - 1U : LAST_BASE_FIELD;
    for (unsigned field = FIRST_OPTIONAL_FIELD; field < last; field++)
        mrs_append_format(&writer, "%s=%s", mrs_setup_field_keys[field],
                          field + 1 < last ? ", " : " or ");
    mrs_append_format(&writer, "%s=", mrs_setup_field_keys[last]);
    return fail_expected(parser, keys);
}

[[nodiscard]] static morris_status parse_field(position_parser *parser)
{
    const char *token = parser->token.token;
    const char *equals = memchr(token, '=', parser->token.length);
    size_t key_length = equals ? (size_t)(equals - token) : 0;
    unsigned field = FIRST_OPTIONAL_FIELD;
    while (field < MRS_SETUP_FIELD_COUNT &&
           !mrs_equals_ignore_case(token, key_length, mrs_setup_field_keys[field]))
        field++;
    if (field == MRS_SETUP_FIELD_COUNT)
        return fail_unknown_field(parser);
    if (parser->locations[field].token)
        return fail_at_token(parser, "%s is given twice", mrs_setup_field_keys[field]);
    parser->locations[field] = parser->token;
    return parse_value(
        parser, field,
        mrs_make_cursor(token + key_length + 1, parser->token.length - key_length - 1));
}

/* Advances `*next` past one or more spaces or tabs and then one of `characters`. */
static bool match_after_blanks(const char **next, const char *end, const char *characters)
{
    const char *start = *next;
    while (*next < end && (**next == ' ' || **next == '\t'))
        ++*next;
    if (*next == start || *next == end)
        return false;
    char character = *(*next)++;
    return character && strchr(characters, character);
}

bool mrs_starts_with_position(const char *text, const char *end)
{
    if (mrs_starts_with_fen(text, end))
        return true;
    /* A board of two or more points, a side and the first digit of a hand, separated by spaces or
     * tabs. */
    const char *next = text;
    while (next < end && *next && strchr("WBXwbx.", *next))
        next++;
    if (next - text < 2)
        return false;
    return match_after_blanks(&next, end, "wbWB") && match_after_blanks(&next, end, "0123456789");
}

morris_status mrs_parse_position(const morris_rules *rules, const char *text, size_t length,
                                 mrs_position *out, uint32_t *move_number, morris_error **error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t skipped = length >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    mrs_cursor cursor = mrs_make_cursor(text + skipped, length - skipped);
    mrs_skip_whitespace(&cursor);
    if (mrs_starts_with_fen(cursor.at, cursor.end))
        return mrs_parse_fen(rules, &cursor, out, move_number, error);

    position_parser parser = {.rules = rules, .error = error, .cursor = cursor};
    MRS_TRY(parse_board(&parser));
    MRS_TRY(parse_side_and_hands(&parser));
    while (read_token(&parser))
        MRS_TRY(parse_field(&parser));
    if (!parser.locations[MRS_SETUP_PENDING_REMOVALS].token)
        parser.setup.pending_removals = mrs_popcount(parser.setup.captured);
    return mrs_build_position(rules, &parser.setup, parser.locations, out, error);
}
