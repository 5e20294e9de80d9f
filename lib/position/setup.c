/* setup.c: converts between setups and positions, and validates setups. */
#include "position/setup.h"

#include "base/numeric.h"
#include "position/play.h"

const char *const mrs_setup_field_keys[MRS_SETUP_FIELD_COUNT] = {
    [MRS_SETUP_PENDING_REMOVALS] = "owed",
    [MRS_SETUP_QUIET_TURNS] = "quiet",
    [MRS_SETUP_PLY] = "ply",
    [MRS_SETUP_WHITE_REVERSE_MOVE] = "white_return",
    [MRS_SETUP_BLACK_REVERSE_MOVE] = "black_return",
    [MRS_SETUP_CAPTURED] = "captured",
    [MRS_SETUP_USED_POINTS] = "used",
    [MRS_SETUP_WHITE_SCHEDULED_REMOVALS] = "white_removes",
    [MRS_SETUP_BLACK_SCHEDULED_REMOVALS] = "black_removes",
    [MRS_SETUP_FIRST_LINE] = "first_line",
    [MRS_SETUP_MUST_PASS] = "pass",
    [MRS_SETUP_MUST_RELEASE] = "release",
    [MRS_SETUP_ENDS_PLACING] = "last_placing",
};

mrs_setup mrs_describe_position(const mrs_position *position)
{
    unsigned mover = position->side;
    mrs_setup setup = {
        .marks = position->marks,
        .side = mover,
        .pending_removals = mrs_is_mid_turn(position) ? position->pending_removals : 0,
        .quiet_turns = position->quiet_turns,
        .ban_plies_remaining = position->ban_plies_remaining,
        .captured = position->captured,
        .must_pass = position->own_flags & MRS_MUST_PASS,
        .must_release = position->own_flags & MRS_MUST_RELEASE,
        .ends_placing = position->own_flags & MRS_ENDS_PLACING,
    };
    for (unsigned side = 0; side < 2; side++) {
        unsigned flags = side == mover ? position->own_flags : position->opponent_flags;
        setup.men[side] = mrs_get_men(position, side);
        setup.hand[side] = mrs_get_hand(position, side);
        setup.reverse_moves[side] = mrs_get_reverse_move(position, side);
        setup.used_points[side] =
            side == mover ? position->own_used_points : position->opponent_used_points;
        setup.scheduled_removals[side] = flags & MRS_SCHEDULED_REMOVALS;
        setup.removes_own_man[side] = flags & MRS_REMOVES_OWN_MAN;
        setup.made_first_line[side] = flags & MRS_MADE_FIRST_LINE;
    }
    return setup;
}

static uint8_t pack_flags(const mrs_setup *setup, unsigned side)
{
    unsigned flags = setup->scheduled_removals[side] |
                     (setup->removes_own_man[side] ? MRS_REMOVES_OWN_MAN : 0) |
                     (setup->made_first_line[side] ? MRS_MADE_FIRST_LINE : 0);
    if (side == setup->side)
        flags |= (setup->must_pass ? MRS_MUST_PASS : 0) |
                 (setup->must_release ? MRS_MUST_RELEASE : 0) |
                 (setup->ends_placing ? MRS_ENDS_PLACING : 0);
    return (uint8_t)flags;
}

static mrs_position pack_position(const morris_rules *rules, const mrs_setup *setup)
{
    unsigned mover = setup->side;
    return (mrs_position){
        .own = setup->men[mover],
        .opponent = setup->men[!mover],
        .own_reverse_move = setup->reverse_moves[mover],
        .own_hand = (uint8_t)setup->hand[mover],
        .own_flags = pack_flags(setup, mover),
        .opponent_reverse_move = setup->reverse_moves[!mover],
        .opponent_hand = (uint8_t)setup->hand[!mover],
        .opponent_flags = pack_flags(setup, !mover),
        .side = (uint8_t)mover,
        .pending_removals = (uint8_t)setup->pending_removals,
        .ban_plies_remaining = (uint8_t)setup->ban_plies_remaining,
        .quiet_turns = rules->options.quiet_limit ? setup->quiet_turns : 0,
        .marks = setup->marks,
        .captured = setup->captured,
        .own_used_points = setup->used_points[mover],
        .opponent_used_points = setup->used_points[!mover],
    };
}

typedef struct validator {
    const morris_rules *rules;
    const mrs_setup *setup;
    const mrs_source_location *locations;
    morris_error **error;
} validator;

#define fail_field(context, field, ...)              \
    mrs_fail_at((context)->error, MORRIS_E_NOTATION, \
                (context)->locations ? &(context)->locations[field] : nullptr, __VA_ARGS__)

[[nodiscard]] static morris_status validate_men(const validator *context)
{
    const morris_rules *rules = context->rules;
    const mrs_setup *setup = context->setup;
    uint64_t men = setup->men[0] | setup->men[1];
    if (setup->side > 1)
        return fail_field(context, MRS_SETUP_BOARD, "the side to move is %u; expected 0 or 1",
                          setup->side);
    if (((men | setup->marks) & ~rules->board) || (setup->men[0] & setup->men[1]) ||
        (men & setup->marks))
        return fail_field(context, MRS_SETUP_BOARD,
                          "a point is occupied twice, or is not on the board");
    unsigned losing_side_count = 0;
    for (unsigned side = 0; side < 2; side++) {
        unsigned long long count = 0ULL + mrs_popcount(setup->men[side]) + setup->hand[side];
        if (count > rules->total_men[side])
            return fail_field(context, MRS_SETUP_WHITE_HAND + side,
                              "%s has %llu men on the board and in hand, but the rules give %u",
                              mrs_get_side_name(side), count, rules->total_men[side]);
        losing_side_count += mrs_has_too_few_men(rules, (unsigned)count);
    }
    if (losing_side_count == 2)
        return fail_field(context, MRS_SETUP_BOARD, "both sides have fewer than %u men",
                          rules->lose_below);
    return MORRIS_OK;
}

/* The name of the first of `points`. */
static const char *get_first_name(const morris_rules *rules, uint64_t points)
{
    return rules->point_names[mrs_find_lsb(points)];
}

[[nodiscard]] static morris_status validate_marks_and_gravity(const validator *context)
{
    const morris_rules *rules = context->rules;
    const mrs_setup *setup = context->setup;
    bool is_placing_over = !setup->hand[0] && !setup->hand[1] && !setup->ends_placing;
    if (setup->marks && (!mrs_has_marks(rules) || is_placing_over))
        return fail_field(context, MRS_SETUP_BOARD, "%s holds a mark (X), %s",
                          get_first_name(rules, setup->marks),
                          mrs_has_marks(rules) ? "but no hand holds men"
                                               : "which needs rules with \"placed_lines: mark\"");
    uint64_t men = setup->men[0] | setup->men[1];
    uint64_t unsupported =
        mrs_has_gravity(rules) ? men & mrs_get_unsupported_points(rules, rules->board ^ men) : 0;
    if (unsupported)
        return fail_field(context, MRS_SETUP_BOARD,
                          "%s holds a man, but a point below it in its gravity column is empty",
                          get_first_name(rules, unsupported));
    return MORRIS_OK;
}

[[nodiscard]] static morris_status validate_lines(const validator *context)
{
    const morris_rules *rules = context->rules;
    const mrs_setup *setup = context->setup;
    if (!mrs_do_lines_win(rules))
        return MORRIS_OK;
    unsigned mover = setup->side;
    enum mrs_line_result own_line = mrs_find_line_result(rules, mover, setup->men[mover]);
    if (!own_line && !setup->pending_removals)
        return MORRIS_OK;
    enum mrs_line_result opponent_line = mrs_find_line_result(rules, !mover, setup->men[!mover]);
    if (own_line == MRS_WINNING_LINE || (own_line && opponent_line != MRS_WINNING_LINE))
        return fail_field(context, MRS_SETUP_BOARD, "%s is to move but already has a %s line",
                          mrs_get_side_name(mover),
                          own_line == MRS_WINNING_LINE ? "winning" : "losing");
    if (opponent_line && setup->pending_removals)
        return fail_field(context, MRS_SETUP_PENDING_REMOVALS,
                          "owed=%u, but a line of %s has ended the game", setup->pending_removals,
                          mrs_get_side_name(!mover));
    return MORRIS_OK;
}

[[nodiscard]] static morris_status validate_counters(const validator *context)
{
    const morris_rules *rules = context->rules;
    const mrs_setup *setup = context->setup;
    if (setup->quiet_turns > MRS_MAX_OPTION)
        return fail_field(context, MRS_SETUP_QUIET_TURNS, "quiet is %u; the maximum is %d",
                          setup->quiet_turns, MRS_MAX_OPTION);
    if (setup->ban_plies_remaining > rules->max_first_plies)
        return fail_field(context, MRS_SETUP_PLY,
                          "%u turns of first_plies remain, but the rules have at most %u",
                          setup->ban_plies_remaining, rules->max_first_plies);
    for (unsigned side = 0; side < 2; side++) {
        mrs_step step = setup->reverse_moves[side];
        const char *key = mrs_setup_field_keys[MRS_SETUP_WHITE_REVERSE_MOVE + side];
        if (step && !mrs_has_no_return(rules))
            return fail_field(context, MRS_SETUP_WHITE_REVERSE_MOVE + side,
                              "%s needs rules with no_return", key);
        if (step && (!mrs_is_move(step) || !mrs_is_valid_turn(step, rules->point_count) ||
                     mrs_get_step_origin(step) == mrs_get_step_point(step)))
            return fail_field(context, MRS_SETUP_WHITE_REVERSE_MOVE + side,
                              "%s must be FROM-TO, with two different points", key);
    }
    return MORRIS_OK;
}

[[nodiscard]] static morris_status validate_pending_removals(const validator *context)
{
    const morris_rules *rules = context->rules;
    const mrs_setup *setup = context->setup;
    if (!setup->pending_removals && !setup->captured)
        return MORRIS_OK;
    unsigned victim = !setup->side;
    unsigned max_count = setup->captured ? rules->max_removals : rules->max_chosen_removals;
    if (setup->captured & ~setup->men[victim])
        return fail_field(context, MRS_SETUP_CAPTURED, "captured has a point without a man of %s",
                          mrs_get_side_name(victim));
    if (setup->captured && setup->pending_removals != mrs_popcount(setup->captured))
        return fail_field(context, MRS_SETUP_CAPTURED, "owed=%u, but captured lists %u men",
                          setup->pending_removals, mrs_popcount(setup->captured));
    if (!setup->captured)
        max_count =
            mrs_do_lines_remove(rules)
                ? mrs_min(max_count, mrs_count_removable_men(rules, victim, setup->men[victim]))
                : 0;
    if (setup->pending_removals > max_count)
        return fail_field(
            context, setup->captured ? MRS_SETUP_CAPTURED : MRS_SETUP_PENDING_REMOVALS,
            "owed=%u, but at most %u can be removed here", setup->pending_removals, max_count);
    return MORRIS_OK;
}

static bool has_any_extension_field(const mrs_setup *setup)
{
    return setup->captured || setup->used_points[0] || setup->used_points[1] ||
           setup->scheduled_removals[0] || setup->scheduled_removals[1] ||
           setup->removes_own_man[0] || setup->removes_own_man[1] || setup->made_first_line[0] ||
           setup->made_first_line[1] || setup->must_pass || setup->must_release ||
           setup->ends_placing;
}

/* Rejects each piece of extension state that the rules do not have. */
[[nodiscard]] static morris_status validate_extension_fields(const validator *context)
{
    const morris_rules *rules = context->rules;
    const mrs_setup *setup = context->setup;
    static const char removal_turn_rules[] =
        "\"placed_lines: tally\", \"full_board: remove_one\" or \"full_board: remove_each\"";
    const struct {
        mrs_setup_field field;
        bool is_present, is_allowed;
        const char *required_rules;
    } checks[] = {
        {MRS_SETUP_CAPTURED, setup->captured, mrs_has_captures(rules), "captures"},
        {MRS_SETUP_USED_POINTS, setup->used_points[0] | setup->used_points[1],
         !mrs_can_reuse_lines(rules), "\"reuse_lines: false\""},
        {MRS_SETUP_WHITE_SCHEDULED_REMOVALS, setup->scheduled_removals[0],
         mrs_has_removal_turns(rules), removal_turn_rules},
        {MRS_SETUP_BLACK_SCHEDULED_REMOVALS, setup->scheduled_removals[1],
         mrs_has_removal_turns(rules), removal_turn_rules},
        {MRS_SETUP_FIRST_LINE, setup->made_first_line[0] || setup->made_first_line[1],
         mrs_does_first_line_move_first(rules), "\"first_mover: first_line\""},
        {MRS_SETUP_MUST_PASS, setup->must_pass,
         mrs_has_first_mover_pass(rules) || mrs_has_removal_turns(rules),
         "first_mover or turns of removals alone"},
        {MRS_SETUP_MUST_RELEASE, setup->must_release, mrs_has_release(rules),
         "\"blocked: release\""},
        {MRS_SETUP_ENDS_PLACING, setup->ends_placing, mrs_has_end_of_placing_rules(rules),
         "first_mover, \"placed_lines: mark\" or \"placed_lines: tally\""},
    };
    for (size_t i = 0; i < MRS_COUNT_OF(checks); i++)
        if (checks[i].is_present && !checks[i].is_allowed)
            return fail_field(context, checks[i].field, "%s needs rules with %s",
                              mrs_setup_field_keys[checks[i].field], checks[i].required_rules);
    if ((setup->used_points[0] | setup->used_points[1]) & ~rules->board)
        return fail_field(context, MRS_SETUP_USED_POINTS, "used has a point beyond the board");
    if (setup->made_first_line[0] && setup->made_first_line[1])
        return fail_field(context, MRS_SETUP_FIRST_LINE, "first_line names both sides");
    return MORRIS_OK;
}

[[nodiscard]] static morris_status validate_scheduled_removals(const validator *context)
{
    const morris_rules *rules = context->rules;
    const mrs_setup *setup = context->setup;
    for (unsigned side = 0; side < 2; side++) {
        unsigned field = MRS_SETUP_WHITE_SCHEDULED_REMOVALS + side;
        uint32_t count = setup->scheduled_removals[side];
        uint32_t max_count = mrs_has_tally(rules) ? rules->max_chosen_removals : 1;
        if (count > max_count)
            return fail_field(context, field, "%s is %u, but a turn removes at most %u",
                              mrs_setup_field_keys[field], count, max_count);
        if (setup->removes_own_man[side] && (count != 1 || !mrs_has_tally(rules)))
            return fail_field(context, field,
                              "%s=own is one removal, under rules with \"placed_lines: tally\"",
                              mrs_setup_field_keys[field]);
    }
    return MORRIS_OK;
}

/* Rejects fields that each describe the current turn but contradict one another. */
[[nodiscard]] static morris_status validate_turn_state(const validator *context)
{
    const mrs_setup *setup = context->setup;
    unsigned own_field = MRS_SETUP_WHITE_SCHEDULED_REMOVALS + setup->side;
    unsigned opponent_field = MRS_SETUP_WHITE_SCHEDULED_REMOVALS + !setup->side;
    bool has_own_turn = setup->scheduled_removals[setup->side];
    bool has_opponent_turn = setup->scheduled_removals[!setup->side];
    if (setup->pending_removals && (has_own_turn || setup->must_pass))
        return fail_field(context, MRS_SETUP_PENDING_REMOVALS, "owed contradicts %s",
                          mrs_setup_field_keys[has_own_turn ? own_field : MRS_SETUP_MUST_PASS]);
    bool is_move_turn = !setup->pending_removals && !has_own_turn && !setup->must_pass;
    if (setup->must_release && !is_move_turn)
        return fail_field(context, MRS_SETUP_MUST_RELEASE,
                          "release contradicts a removal or pass of the side to move");
    if (has_opponent_turn && is_move_turn)
        return fail_field(context, opponent_field, "%s needs owed, %s or pass before it",
                          mrs_setup_field_keys[opponent_field], mrs_setup_field_keys[own_field]);
    /* After the pass, the opponent's turn comes before the mover's scheduled one. */
    if (setup->must_pass && has_own_turn && !has_opponent_turn)
        return fail_field(context, own_field, "%s after a pass needs %s",
                          mrs_setup_field_keys[own_field], mrs_setup_field_keys[opponent_field]);
    if (setup->ends_placing &&
        (!setup->pending_removals || setup->hand[0] || setup->hand[1] || has_opponent_turn))
        return fail_field(context, MRS_SETUP_ENDS_PLACING,
                          "last_placing needs owed, two empty hands and no %s",
                          mrs_setup_field_keys[opponent_field]);
    return MORRIS_OK;
}

/* Derives the state that play would have left in `position`. */
static void derive_state(const morris_rules *rules, mrs_position *position)
{
    mrs_update_line_flag(rules, position);
    if (mrs_has_extensions(rules) && !position->pending_removals)
        mrs_start_turn(rules, position);
}

morris_status mrs_build_position(const morris_rules *rules, const mrs_setup *setup,
                                 const mrs_source_location *locations, mrs_position *out,
                                 morris_error **error)
{
    const validator context = {rules, setup, locations, error};
    MRS_TRY(validate_men(&context));
    bool has_extension_fields = has_any_extension_field(setup);
    if (has_extension_fields)
        MRS_TRY(validate_extension_fields(&context));
    MRS_TRY(validate_marks_and_gravity(&context));
    MRS_TRY(validate_counters(&context));
    MRS_TRY(validate_pending_removals(&context));
    MRS_TRY(validate_lines(&context));
    if (has_extension_fields) {
        MRS_TRY(validate_scheduled_removals(&context));
        MRS_TRY(validate_turn_state(&context));
    }
    *out = pack_position(rules, setup);
    derive_state(rules, out);
    return MORRIS_OK;
}

mrs_position mrs_make_start_position(const morris_rules *rules, unsigned first_side)
{
    mrs_position position = {
        .own = rules->start[first_side],
        .opponent = rules->start[!first_side],
        .own_hand = (uint8_t)rules->hand[first_side],
        .opponent_hand = (uint8_t)rules->hand[!first_side],
        .side = (uint8_t)first_side,
        .ban_plies_remaining = (uint8_t)rules->max_first_plies,
    };
    if (mrs_has_extensions(rules))
        derive_state(rules, &position);
    return position;
}
