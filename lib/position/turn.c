/* turn.c: the public functions that build and inspect turns and steps. */
#include "position/turn.h"

static bool is_valid_step(mrs_step step, unsigned point_count)
{
    unsigned origin = mrs_get_step_origin(step);
    if (mrs_get_step_point(step) >= point_count)
        return false;
    switch (mrs_get_step_kind(step)) {
    case MRS_PLACE:
    case MRS_REMOVE:
        return origin == 0;
    case MRS_MOVE:
        return origin < point_count;
    default:
        return step == MRS_PASS;
    }
}

/* Encoding the steps again shows whether any unused bit is set. */
bool mrs_is_valid_turn(morris_turn turn, unsigned point_count)
{
    morris_turn reencoded = mrs_get_turn_step(turn, 0);
    if (!is_valid_step((mrs_step)reencoded, point_count))
        return false;
    for (unsigned i = 1; i < mrs_get_turn_length(turn); i++) {
        mrs_step removal = mrs_get_turn_step(turn, i);
        if (reencoded == MRS_PASS || !is_valid_step(removal, point_count))
            return false;
        reencoded = mrs_append_removal(reencoded, mrs_get_step_point(removal));
    }
    return reencoded == turn;
}

morris_turn mrs_permute_turn(const uint8_t *images, morris_turn turn)
{
    if (!turn || turn == MRS_PASS)
        return turn;
    mrs_step first = mrs_get_turn_step(turn, 0);
    morris_turn image = mrs_get_step_kind(first) | images[mrs_get_step_point(first)];
    if (mrs_get_step_kind(first) == MRS_MOVE)
        image =
            mrs_make_move(images[mrs_get_step_origin(first)], images[mrs_get_step_point(first)]);
    for (unsigned i = 1; i < mrs_get_turn_length(turn); i++)
        image = mrs_append_removal(image, images[mrs_get_step_point(mrs_get_turn_step(turn, i))]);
    return image;
}

static bool is_valid_point(morris_point point)
{
    return point >= 0 && point < MRS_MAX_POINTS;
}

morris_step morris_step_place(morris_point to)
{
    return is_valid_point(to) ? mrs_make_placing((unsigned)to) : MORRIS_TURN_NONE;
}

morris_step morris_step_move(morris_point from, morris_point to)
{
    if (!is_valid_point(from) || !is_valid_point(to))
        return MORRIS_TURN_NONE;
    return mrs_make_move((unsigned)from, (unsigned)to);
}

morris_step morris_step_remove(morris_point from)
{
    return is_valid_point(from) ? mrs_make_removal((unsigned)from) : MORRIS_TURN_NONE;
}

morris_step morris_step_pass(void)
{
    return MRS_PASS;
}

morris_kind morris_step_kind(morris_step step)
{
    if (!mrs_is_valid_turn(step, MRS_MAX_POINTS))
        return MORRIS_KIND_NONE;
    return (morris_kind)(mrs_get_step_kind((mrs_step)step) >> 12);
}

morris_point morris_step_from(morris_step step)
{
    switch (morris_step_kind(step)) {
    case MORRIS_KIND_MOVE:
        return (morris_point)mrs_get_step_origin((mrs_step)step);
    case MORRIS_KIND_REMOVE:
        return (morris_point)mrs_get_step_point((mrs_step)step);
    default:
        return MORRIS_POINT_NONE;
    }
}

morris_point morris_step_to(morris_step step)
{
    morris_kind kind = morris_step_kind(step);
    if (kind != MORRIS_KIND_PLACE && kind != MORRIS_KIND_MOVE)
        return MORRIS_POINT_NONE;
    return (morris_point)mrs_get_step_point((mrs_step)step);
}

morris_turn morris_turn_append(morris_turn turn, morris_step step)
{
    morris_kind kind = morris_step_kind(step);
    if (!kind || mrs_get_turn_length(step) > 1)
        return MORRIS_TURN_NONE;
    if (!turn)
        return step;
    if (kind != MORRIS_KIND_REMOVE || turn == MRS_PASS ||
        !mrs_is_valid_turn(turn, MRS_MAX_POINTS) || mrs_get_turn_length(turn) > MRS_MAX_REMOVALS)
        return MORRIS_TURN_NONE;
    return mrs_append_removal(turn, mrs_get_step_point((mrs_step)step));
}

size_t morris_turn_steps(morris_turn turn, morris_step *steps, size_t capacity)
{
    if (!mrs_is_valid_turn(turn, MRS_MAX_POINTS))
        return 0;
    for (unsigned i = 0; steps && i < capacity && i < mrs_get_turn_length(turn); i++)
        steps[i] = mrs_get_turn_step(turn, i);
    return mrs_get_turn_length(turn);
}

morris_turn morris_turn_transform(const morris_rules *rules, morris_turn turn, size_t symmetry)
{
    if (!rules || symmetry >= rules->symmetry_count || !mrs_is_valid_turn(turn, rules->point_count))
        return MORRIS_TURN_NONE;
    return mrs_permute_turn(rules->symmetries[symmetry], turn);
}
