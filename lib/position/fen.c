/* fen.c: parses and writes the FEN of the Sanmill app. For example, with slashes for the bars:
 *
 *   *O@*****|********|******** w p p 1 8 1 8 0 0 0 0 0 0 0 0 2
 *
 * The board gives the inner, middle and outer ring, each clockwise from its top midpoint. The side
 * to move, the phase and the action follow, then the numbers listed below, and last any tokens with
 * a colon, such as "ids:nodes". */
#include "position/fen.h"

#include "base/numeric.h"
#include "position/notation.h"
#include "position/setup.h"

#include <stdckdint.h>
#include <string.h>

constexpr unsigned RING_SIZE = 8;
constexpr unsigned POINT_COUNT = 3 * RING_SIZE;
constexpr unsigned BOARD_LENGTH = POINT_COUNT + 2;
/* Without "ids:nodes", point numbers start here instead of at 0. */
constexpr unsigned FIRST_SQUARE = 8;

/* Indexes of the numbers; Black's follow White's. The last two are always the quiet counter and the
 * move number. Older versions omit some or all of the numbers from REMOVALS_INDEX on. */
constexpr unsigned MEN_INDEX = 0;       /* On the board, then in hand. */
constexpr unsigned REMOVALS_INDEX = 4;  /* Negative if the side removes its own men. */
constexpr unsigned LAST_MILL_INDEX = 6; /* The origin and destination of the last closing move. */
constexpr unsigned USED_POINTS_INDEX = 10; /* White's bitboard << 32 | Black's. */
constexpr unsigned MAX_NUMBER_COUNT = 20;

static const char point_names[POINT_COUNT][3] = {"d5", "e5", "e4", "e3", "d3", "c3", "c4", "c5",
                                                 "d6", "f6", "f4", "f2", "d2", "b2", "b4", "b6",
                                                 "d7", "g7", "g4", "g1", "d1", "a1", "a4", "a7"};

typedef struct fen_number {
    uint64_t magnitude;
    bool is_negative;
    mrs_source_location token;
} fen_number;

typedef struct fen_parser {
    const morris_rules *rules;
    morris_error **error;
    uint8_t points[POINT_COUNT]; /* The point of `rules` for each point of the FEN. */
    bool is_placing_phase, is_removing;
    unsigned first_point_number;
    fen_number numbers[MAX_NUMBER_COUNT];
    unsigned number_count;
    mrs_setup setup;
    mrs_source_location locations[MRS_SETUP_FIELD_COUNT];
} fen_parser;

#define fail_at(parser, location, ...) \
    mrs_fail_at((parser)->error, MORRIS_E_NOTATION, location, __VA_ARGS__)

bool mrs_starts_with_fen(const char *text, const char *end)
{
    return end - text >= (ptrdiff_t)BOARD_LENGTH && text[RING_SIZE] == '/' &&
           text[2 * RING_SIZE + 1] == '/';
}

/* False unless `rules` have exactly the points of a FEN. */
static bool map_points(const morris_rules *rules, uint8_t points[POINT_COUNT])
{
    for (unsigned i = 0; i < POINT_COUNT; i++) {
        morris_point point = mrs_find_point(rules, point_names[i], 2);
        if (point == MORRIS_POINT_NONE)
            return false;
        points[i] = (uint8_t)point;
    }
    return rules->point_count == POINT_COUNT;
}

[[nodiscard]] static morris_status parse_board(fen_parser *parser, mrs_cursor *cursor)
{
    mrs_source_location token = mrs_get_token_at(cursor, cursor->at);
    for (unsigned field = 0; field < MRS_SETUP_FIELD_COUNT; field++)
        parser->locations[field] = token;
    if (!map_points(parser->rules, parser->points))
        return fail_at(parser, &token, "Sanmill's FEN is only for the board of Nine Men's Morris");
    for (unsigned i = 0; i < POINT_COUNT; i++) {
        char symbol = cursor->at[i + i / RING_SIZE];
        uint64_t point = mrs_bit(parser->points[i]);
        if (mrs_to_lower(symbol) == 'o' || symbol == '@')
            parser->setup.men[symbol == '@'] |= point;
        else if (mrs_to_lower(symbol) == 'x')
            parser->setup.marks |= point;
        else if (symbol != '*')
            return fail_at(parser, &token, "%s holds \"%c\"; expected O, @, X or *", point_names[i],
                           symbol);
    }
    cursor->at += BOARD_LENGTH;
    return MORRIS_OK;
}

/* Parses an optional sign and decimal digits. The magnitude saturates. */
static bool parse_number(const mrs_source_location *token, fen_number *number)
{
    size_t first = token->token[0] == '-' || token->token[0] == '+';
    *number = (fen_number){.token = *token};
    for (size_t i = first; i < token->length; i++) {
        if (!mrs_is_digit(token->token[i]))
            return false;
        if (ckd_mul(&number->magnitude, number->magnitude, 10) ||
            ckd_add(&number->magnitude, number->magnitude, token->token[i] - '0'))
            number->magnitude = UINT64_MAX;
    }
    number->is_negative = token->token[0] == '-' && number->magnitude;
    return token->length > first;
}

/* Parses the tokens after the board. `cursor` is a copy, so that they can be read again. */
[[nodiscard]] static morris_status parse_fields(fen_parser *parser, mrs_cursor cursor)
{
    mrs_source_location side = mrs_read_token(&cursor);
    mrs_source_location phase = mrs_read_token(&cursor);
    mrs_source_location action = mrs_read_token(&cursor);
    parser->setup.side = mrs_is_token(&side, "b");
    parser->is_placing_phase = mrs_is_token(&phase, "p");
    parser->is_removing = mrs_is_token(&action, "r");
    if ((!parser->setup.side && !mrs_is_token(&side, "w")) || phase.length != 1 ||
        action.length != 1)
        return fail_at(parser, &side,
                       "the side (w or b), the phase and the action must follow the board");
    mrs_source_location token;
    while ((token = mrs_read_token(&cursor)).length) {
        if (mrs_is_token(&token, "ids:nodes"))
            parser->first_point_number = 0;
        if (memchr(token.token, ':', token.length))
            continue;
        if (parser->number_count == MAX_NUMBER_COUNT ||
            !parse_number(&token, &parser->numbers[parser->number_count]))
            return fail_at(parser, &token, "unexpected \"%.*s\"",
                           mrs_clamp_token_length(token.length), token.token);
        parser->number_count++;
    }
    if (parser->number_count < REMOVALS_INDEX)
        return fail_at(parser, &token, "each side's men on the board and in hand are missing");
    return MORRIS_OK;
}

/* Reads number `index` as a counter for `field` of the setup. */
[[nodiscard]] static morris_status read_counter(fen_parser *parser, unsigned index, unsigned field,
                                                uint32_t *out)
{
    const fen_number *number = &parser->numbers[index];
    parser->locations[field] = number->token;
    if (number->is_negative || number->magnitude > MRS_MAX_OPTION)
        return fail_at(parser, &number->token, "expected a number from 0 to %d, found \"%.*s\"",
                       MRS_MAX_OPTION, mrs_clamp_token_length(number->token.length),
                       number->token.token);
    *out = (uint32_t)number->magnitude;
    return MORRIS_OK;
}

/* The point that a point number names, or MORRIS_POINT_NONE. */
static morris_point find_numbered_point(const fen_parser *parser, const fen_number *number)
{
    uint64_t index = number->magnitude - parser->first_point_number;
    return !number->is_negative && index < POINT_COUNT ? parser->points[index] : MORRIS_POINT_NONE;
}

[[nodiscard]] static morris_status read_hands(fen_parser *parser)
{
    for (unsigned side = 0; side < 2; side++) {
        const fen_number *stated = &parser->numbers[MEN_INDEX + 2 * side];
        unsigned count = mrs_popcount(parser->setup.men[side]);
        if (stated->is_negative || stated->magnitude != count)
            return fail_at(parser, &stated->token,
                           "the board shows %u men of %s, but their count is %.*s", count,
                           mrs_get_side_name(side), mrs_clamp_token_length(stated->token.length),
                           stated->token.token);
        MRS_TRY(read_counter(parser, MEN_INDEX + 2 * side + 1, MRS_SETUP_WHITE_HAND + side,
                             &parser->setup.hand[side]));
    }
    return MORRIS_OK;
}

/* Reads the mover's captured men from a token such as "i:w-2-12.14|b-0-", which has the side, a
 * count and the point numbers. The tokens "c:" and "l:", for other kinds of capture, are alike. */
[[nodiscard]] static morris_status read_capture_token(fen_parser *parser,
                                                      const mrs_source_location *token)
{
    bool is_mover = false;
    unsigned dash_count = 0;
    for (size_t i = 2; i < token->length;) {
        mrs_source_location digits = {.token = token->token + i};
        while (i + digits.length < token->length && mrs_is_digit(digits.token[digits.length]))
            digits.length++;
        if (mrs_is_letter(token->token[i])) {
            is_mover = mrs_to_lower(token->token[i]) == "wb"[parser->setup.side];
            dash_count = 0;
        }
        dash_count += token->token[i] == '-';
        i += mrs_max(digits.length, (size_t)1);
        fen_number number;
        if (!is_mover || dash_count < 2 || !digits.length || !parse_number(&digits, &number))
            continue;
        morris_point point = find_numbered_point(parser, &number);
        if (point == MORRIS_POINT_NONE)
            return fail_at(parser, token, "the board has no point number %.*s",
                           mrs_clamp_token_length(digits.length), digits.token);
        parser->setup.captured |= mrs_bit((unsigned)point);
        parser->locations[MRS_SETUP_CAPTURED] = *token;
    }
    return MORRIS_OK;
}

[[nodiscard]] static morris_status read_captures(fen_parser *parser, mrs_cursor cursor)
{
    if (!mrs_has_captures(parser->rules) || !parser->is_removing)
        return MORRIS_OK;
    for (mrs_source_location token; (token = mrs_read_token(&cursor)).length;)
        if (token.length > 2 && token.token[1] == ':' && token.token[0] &&
            strchr("cil", token.token[0]))
            MRS_TRY(read_capture_token(parser, &token));
    return MORRIS_OK;
}

/* A FEN does not say whether the mover's turn has begun. Returns true for a turn of removals alone,
 * which shows in the opponent's count, a negative count, or a board that is full after placing. */
static bool read_scheduled_removals(fen_parser *parser)
{
    const morris_rules *rules = parser->rules;
    mrs_setup *setup = &parser->setup;
    const fen_number *counts = &parser->numbers[REMOVALS_INDEX];
    bool is_full = (setup->men[0] | setup->men[1] | setup->marks) == rules->board;
    if (!mrs_has_removal_turns(rules) ||
        !(counts[!setup->side].magnitude || counts[setup->side].is_negative ||
          (is_full && !parser->is_placing_phase && mrs_does_full_board_remove(rules))))
        return false;
    for (unsigned side = 0; side < 2; side++) {
        uint64_t min_count = side == setup->side;
        setup->scheduled_removals[side] =
            (uint32_t)mrs_clamp(counts[side].magnitude, min_count, (uint64_t)MRS_MAX_OPTION);
        setup->removes_own_man[side] = counts[side].is_negative;
        parser->locations[MRS_SETUP_WHITE_SCHEDULED_REMOVALS + side] = counts[side].token;
    }
    return true;
}

[[nodiscard]] static morris_status read_removals(fen_parser *parser)
{
    mrs_setup *setup = &parser->setup;
    /* The oldest versions have one count, not one for each side. */
    bool has_two_counts = parser->number_count > REMOVALS_INDEX + 3;
    if (!parser->is_removing || (has_two_counts && read_scheduled_removals(parser)))
        return MORRIS_OK;
    MRS_TRY(read_counter(parser, REMOVALS_INDEX + (has_two_counts ? setup->side : 0),
                         MRS_SETUP_PENDING_REMOVALS, &setup->pending_removals));
    setup->pending_removals =
        setup->captured ? mrs_popcount(setup->captured) : mrs_max(setup->pending_removals, 1U);
    setup->ends_placing = parser->is_placing_phase && !setup->hand[0] && !setup->hand[1] &&
                          mrs_has_end_of_placing_rules(parser->rules);
    return MORRIS_OK;
}

static void read_used_points(fen_parser *parser)
{
    if (mrs_can_reuse_lines(parser->rules) || parser->number_count <= USED_POINTS_INDEX + 2)
        return;
    const fen_number *number = &parser->numbers[USED_POINTS_INDEX];
    uint64_t bits = number->is_negative ? 0 - number->magnitude : number->magnitude;
    for (unsigned side = 0; side < 2; side++) {
        uint64_t fen_points = bits >> (side ? 0 : 32) >> parser->first_point_number;
        parser->setup.used_points[side] =
            mrs_permute_points(parser->points, fen_points & (mrs_bit(POINT_COUNT) - 1));
    }
}

/* Sanmill counts all quiet turns, but `quiet_limit_at` counts only those of an endgame. */
[[nodiscard]] static morris_status read_quiet_turns(fen_parser *parser)
{
    mrs_setup *setup = &parser->setup;
    uint32_t max_men = parser->rules->options.quiet_limit_at;
    bool is_counting = !max_men;
    for (unsigned side = 0; side < 2; side++)
        is_counting |= mrs_popcount(setup->men[side]) + setup->hand[side] <= max_men;
    if (!is_counting || parser->number_count <= REMOVALS_INDEX + 2)
        return MORRIS_OK;
    return read_counter(parser, parser->number_count - 2, MRS_SETUP_QUIET_TURNS,
                        &setup->quiet_turns);
}

static void read_reverse_moves(fen_parser *parser)
{
    if (!mrs_has_no_return(parser->rules) || parser->number_count <= USED_POINTS_INDEX + 1)
        return;
    for (unsigned side = 0; side < 2; side++) {
        const fen_number *ends = &parser->numbers[LAST_MILL_INDEX + 2 * side];
        morris_point from = find_numbered_point(parser, &ends[0]);
        morris_point to = find_numbered_point(parser, &ends[1]);
        if (from != MORRIS_POINT_NONE && to != MORRIS_POINT_NONE && from != to)
            parser->setup.reverse_moves[side] = mrs_make_move((unsigned)to, (unsigned)from);
    }
}

morris_status mrs_parse_fen(const morris_rules *rules, mrs_cursor *cursor, mrs_position *out,
                            uint32_t *move_number, morris_error **error)
{
    fen_parser parser = {.rules = rules, .error = error, .first_point_number = FIRST_SQUARE};
    MRS_TRY(parse_board(&parser, cursor));
    MRS_TRY(parse_fields(&parser, *cursor));
    MRS_TRY(read_hands(&parser));
    MRS_TRY(read_captures(&parser, *cursor));
    MRS_TRY(read_removals(&parser));
    MRS_TRY(read_quiet_turns(&parser));
    read_reverse_moves(&parser);
    read_used_points(&parser);
    MRS_TRY(mrs_build_position(rules, &parser.setup, parser.locations, out, error));
    const fen_number *last = &parser.numbers[parser.number_count - 1];
    if (move_number && parser.number_count > REMOVALS_INDEX + 2 && !last->is_negative &&
        last->magnitude > 0 && last->magnitude <= MRS_MAX_OPTION)
        *move_number = (uint32_t)last->magnitude;
    return MORRIS_OK;
}

static void write_fields(const mrs_setup *setup, const uint8_t points[POINT_COUNT],
                         uint32_t move_number, mrs_string_writer *writer)
{
    for (unsigned i = 0; i < POINT_COUNT; i++) {
        if (i && i % RING_SIZE == 0)
            mrs_append_char(writer, '/');
        mrs_append_char(writer, "*O@X"[mrs_get_point_state(setup, points[i])]);
    }
    unsigned mover = setup->side;
    bool is_placing = setup->hand[mover] || setup->ends_placing;
    bool is_removing = setup->pending_removals || setup->scheduled_removals[mover];
    const char *action = is_placing ? "p" : "s";
    mrs_append_format(writer, " %c %s %s", "wb"[mover], is_placing ? "p" : "m",
                      is_removing ? "r" : action);
    for (unsigned side = 0; side < 2; side++)
        mrs_append_format(writer, " %u %u", mrs_popcount(setup->men[side]), setup->hand[side]);
    uint64_t used_points = 0;
    for (unsigned side = 0; side < 2; side++) {
        mrs_append_format(writer, " %s%u", setup->removes_own_man[side] ? "-" : "",
                          setup->scheduled_removals[side] +
                              (side == mover ? setup->pending_removals : 0));
        used_points <<= 32;
        for (unsigned i = 0; i < POINT_COUNT; i++)
            used_points |= (uint64_t)mrs_test_bit(setup->used_points[side], points[i])
                           << (FIRST_SQUARE + i);
    }
    mrs_append_format(writer, " 0 0 0 0 %llu %u %u", (unsigned long long)used_points,
                      setup->quiet_turns, move_number);
}

void mrs_write_fen(const morris_rules *rules, const mrs_position *position, uint32_t move_number,
                   mrs_string_writer *writer)
{
    uint8_t points[POINT_COUNT];
    if (map_points(rules, points)) {
        char fen[MRS_MAX_POSITION_TEXT_SIZE];
        mrs_string_writer fen_writer = mrs_make_string_writer(fen, sizeof fen);
        mrs_setup setup = mrs_describe_position(position);
        write_fields(&setup, points, move_number, &fen_writer);
        mrs_cursor cursor = mrs_make_cursor(fen, fen_writer.length);
        mrs_position parsed;
        if (!mrs_parse_fen(rules, &cursor, &parsed, nullptr, nullptr) &&
            mrs_is_same_position(&parsed, position) &&
            parsed.quiet_turns == position->quiet_turns) {
            mrs_append_string(writer, fen);
            return;
        }
    }
    mrs_write_position(rules, position, writer);
}
