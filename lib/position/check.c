/* check.c: checks whole turns, and formats refusals as text. */
#include "position/check.h"

#include "base/text.h"
#include "position/play.h"

bool mrs_is_valid_release(const morris_rules *rules, mrs_position position, mrs_step step)
{
    mrs_move_set steps;
    mrs_generate_moves(rules, &position, &steps);
    for (unsigned i = 0; i < steps.bitset_count; i++)
        for (mrs_move_bitset bitset = steps.bitsets[i]; bitset.set;)
            if (mrs_get_bitset_step(&bitset, mrs_pop_lsb(&bitset.set)) == step)
                return true;
    return false;
}

static morris_point get_refusal_point(morris_refusal refusal, mrs_step step)
{
    switch (refusal) {
    case MORRIS_REFUSAL_EMPTY_HAND:
    case MORRIS_REFUSAL_MUST_PLACE:
    case MORRIS_REFUSAL_MUST_REMOVE:
    case MORRIS_REFUSAL_PASS_FORBIDDEN:
    case MORRIS_REFUSAL_MUST_PASS:
    case MORRIS_REFUSAL_MUST_RELEASE:
        return MORRIS_POINT_NONE;
    case MORRIS_REFUSAL_NOT_OWN_MAN:
        return (morris_point)mrs_get_step_origin(step);
    default:
        return (morris_point)mrs_get_step_point(step);
    }
}

mrs_refusal_reason mrs_check_turn(const morris_rules *rules, const mrs_position *position,
                                  morris_turn turn, bool must_end_turn)
{
    if (!mrs_is_valid_turn(turn, rules->point_count))
        return (mrs_refusal_reason){MORRIS_REFUSAL_MALFORMED, MORRIS_POINT_NONE};
    mrs_position current = *position;
    for (unsigned i = 0; i < mrs_get_turn_length(turn); i++) {
        mrs_step step = mrs_get_turn_step(turn, i);
        /* Once the turn has ended, any pending removal is the opponent's. */
        morris_refusal refusal = i && !mrs_is_mid_turn(&current)
                                     ? MORRIS_REFUSAL_NO_REMOVAL
                                     : mrs_check_step(rules, &current, step);
        if (refusal)
            return (mrs_refusal_reason){refusal, get_refusal_point(refusal, step)};
        mrs_play_step(rules, &current, step);
    }
    bool is_incomplete = must_end_turn && mrs_is_mid_turn(&current);
    return (mrs_refusal_reason){is_incomplete ? MORRIS_REFUSAL_MUST_REMOVE : MORRIS_REFUSAL_NONE,
                                MORRIS_POINT_NONE};
}

/* '@' is replaced by the name of the point. */
static const char *const refusal_messages[] = {
    [MORRIS_REFUSAL_NONE] = "it is legal",
    [MORRIS_REFUSAL_MALFORMED] = "there is no such turn or step on this board",
    [MORRIS_REFUSAL_GAME_OVER] = "the game is over",
    [MORRIS_REFUSAL_OCCUPIED] = "@ is occupied",
    [MORRIS_REFUSAL_EMPTY_HAND] = "there is no man left to place",
    [MORRIS_REFUSAL_MUST_PLACE] = "the men in hand must be placed first",
    [MORRIS_REFUSAL_NOT_OWN_MAN] = "@ holds no man of the player to move",
    [MORRIS_REFUSAL_NOT_ADJACENT] = "@ is not next to that man",
    [MORRIS_REFUSAL_BANNED] = "the rules ban this way of taking @",
    [MORRIS_REFUSAL_NO_RETURN] = "that man may not go straight back to @ to close a mill again",
    [MORRIS_REFUSAL_MUST_REMOVE] = "a removal is owed, so a man must be removed",
    [MORRIS_REFUSAL_NO_REMOVAL] = "no removal is owed, so @ cannot be taken",
    [MORRIS_REFUSAL_NOT_ENEMY_MAN] = "@ holds no opposing man",
    [MORRIS_REFUSAL_PROTECTED] = "@ is in a mill",
    [MORRIS_REFUSAL_PASS_FORBIDDEN] = "a player who can move may not pass",
    [MORRIS_REFUSAL_MUST_PASS] = "the other player moves next, so the only legal turn is a pass",
    [MORRIS_REFUSAL_MUST_RELEASE] = "a man next to one of the blocked player's men must move",
    [MORRIS_REFUSAL_GRAVITY] = "a point below @ is empty",
    [MORRIS_REFUSAL_MARKED] = "@ is marked until placing ends",
    [MORRIS_REFUSAL_NOT_CAPTURED] = "the move did not capture the man on @",
    [MORRIS_REFUSAL_MUST_REMOVE_OWN] = "the player must remove an own man, and @ holds none",
};

size_t morris_refusal_text(const morris_rules *rules, morris_refusal refusal, morris_point point,
                           char *buffer, size_t size)
{
    mrs_string_writer writer = mrs_make_string_writer(buffer, size);
    if (!rules || (uint32_t)refusal >= MRS_COUNT_OF(refusal_messages))
        return 0;
    const char *name = morris_rules_point_name(rules, point);
    for (const char *next = refusal_messages[refusal]; *next; next++) {
        if (*next == '@')
            mrs_append_string(&writer, name ? name : "that point");
        else
            mrs_append_char(&writer, *next);
    }
    return writer.length;
}

morris_status mrs_fail_illegal(const morris_rules *rules, morris_turn turn,
                               mrs_refusal_reason reason, const mrs_source_location *location,
                               morris_error **error)
{
    if (!error)
        return MORRIS_E_ILLEGAL;
    char turn_text[(2 + MRS_MAX_REMOVALS) * MRS_NAME_SIZE];
    char reason_text[128];
    bool is_valid = morris_turn_text(rules, turn, turn_text, sizeof turn_text) > 0;
    morris_refusal_text(rules, reason.refusal, reason.point, reason_text, sizeof reason_text);
    mrs_set_error(error, MORRIS_E_ILLEGAL, location, "%s is not legal: %s",
                  is_valid ? turn_text : "the turn", reason_text);
    if (*error) {
        (*error)->refusal = reason.refusal;
        (*error)->point = reason.point;
    }
    return MORRIS_E_ILLEGAL;
}

morris_refusal morris_error_refusal(const morris_error *error)
{
    return error ? error->refusal : MORRIS_REFUSAL_NONE;
}

morris_point morris_error_point(const morris_error *error)
{
    return error ? error->point : MORRIS_POINT_NONE;
}
