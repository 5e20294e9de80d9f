/* move_conditions.h: the lines and bans that apply to one move, as cubes over the target
 * occupancy's variables.
 *
 * This restates the rules for truth tables. It implements the rules that declare
 * MRS_SOLVER_PATH_VECTOR (see rules/solver_support.h). */
#ifndef MRS_MOVE_CONDITIONS_H
#define MRS_MOVE_CONDITIONS_H

#include "solver/vector/permutation.h"

/* Each entry is a mask of variables. The condition holds where the mover owns all those men. */
typedef struct mrs_move_conditions {
    unsigned line_count, ban_count;
    /* The move completes a line that earns a removal. The two extra entries are for sentinels. */
    uint32_t lines[MRS_MAX_LINES + 2];
    uint32_t bans[MRS_MAX_BANS]; /* The move is forbidden. */
} mrs_move_conditions;

/* The rules as they apply to all of a layer's placings, or to all its slides and flights. */
typedef struct mrs_rule_context {
    const morris_rules *rules;
    const mrs_symmetry_group *group;
    const mrs_lines *lines; /* The mover's. */
    unsigned max_removals;  /* That one move can earn. */
    /* The turns since the start of the game. It stops growing when the last first_plies ban
     * expires. */
    unsigned plies_played;
    bool placing;
} mrs_rule_context;

MRS_INLINE mrs_rule_context mrs_make_rule_context(const mrs_job *job, const mrs_layer *layer,
                                                  bool placing)
{
    const morris_rules *rules = job->rules;
    return (mrs_rule_context){.rules = rules,
                              .group = job->group,
                              .lines = &rules->lines_of[layer->key.side],
                              .max_removals = mrs_get_max_line_removals(rules, placing),
                              .plies_played = rules->max_first_plies - layer->key.ban_plies,
                              .placing = placing};
}

/* Whether `ban` applies to this kind of move and has not expired. */
MRS_INLINE bool mrs_is_ban_active(const mrs_rule_context *rule_context, const mrs_ban *ban)
{
    return (rule_context->placing ? ban->placing : ban->moving) &&
           (!ban->first_plies || rule_context->plies_played < ban->first_plies);
}

/* Whether `ban` forbids the move from `from` to `to` for some owner mask of `after`, the
 * occupancy after the move. With `from` = MRS_NO_POINT, only a ban that names no origin can
 * match. */
MRS_INLINE bool mrs_can_ban_match(const mrs_rule_context *rule_context, const mrs_ban *ban,
                                  unsigned from, unsigned to, uint64_t after)
{
    return mrs_test_bit(ban->to, to) && !(ban->holding & ~after) &&
           mrs_is_ban_active(rule_context, ban) &&
           (from == MRS_NO_POINT ? ban->from == rule_context->rules->board
                                 : mrs_test_bit(ban->from, from));
}

/* Fills `conditions` for `transition`. Symmetries preserve lines and bans, so it evaluates the
 * move's image on the canonical `target_occupancy`. The loop over lines is branch-free: it
 * overwrites an entry unless the whole line is occupied. */
MRS_INLINE void mrs_compute_move_conditions(mrs_move_conditions *conditions,
                                            const mrs_rule_context *rule_context,
                                            uint64_t target_occupancy, mrs_transition transition)
{
    const uint8_t *map = rule_context->group->maps[transition.symmetry];
    unsigned to = map[transition.to];
    unsigned lines_per_point =
        rule_context->max_removals ? rule_context->lines->lines_per_point : 0;
    const uint64_t *through = rule_context->lines->other_points + (size_t)to * lines_per_point;
    unsigned count = 0;
    for (unsigned i = 0; i < lines_per_point; i++) {
        conditions->lines[count] =
            (uint32_t)mrs_extract_bits(through[i] & target_occupancy, target_occupancy);
        count += !(through[i] & ~target_occupancy);
    }
    conditions->line_count = count;

    conditions->ban_count = 0;
    const morris_rules *rules = rule_context->rules;
    for (const mrs_ban *ban = rules->bans; ban < rules->bans + rules->ban_count; ban++) {
        unsigned from = transition.from == MRS_NO_POINT ? MRS_NO_POINT : map[transition.from];
        if (mrs_can_ban_match(rule_context, ban, from, to, target_occupancy))
            conditions->bans[conditions->ban_count++] =
                (uint32_t)mrs_extract_bits(ban->holding, target_occupancy);
    }
}

MRS_INLINE bool mrs_is_in_any_cube(const uint32_t *cubes, unsigned count, uint32_t owner_mask)
{
    bool inside = false;
    for (unsigned i = 0; i < count; i++)
        inside |= !(cubes[i] & ~owner_mask);
    return inside;
}

/* Whether the move that results in `owner_mask` is legal and removes no man. `no_removal` is
 * null, or the plane of target positions that have no removable man. */
MRS_INLINE bool mrs_is_quiet_move(const mrs_move_conditions *conditions, const mrs_vec *no_removal,
                                  uint32_t owner_mask)
{
    bool removes = mrs_is_in_any_cube(conditions->lines, conditions->line_count, owner_mask);
    if (no_removal)
        removes &= !mrs_test_plane_bit(no_removal, owner_mask);
    return !(removes | mrs_is_in_any_cube(conditions->bans, conditions->ban_count, owner_mask));
}

/* Clears the forbidden moves in `cofactor`, which spans `vector_count` vectors. */
MRS_INLINE void mrs_clear_banned_moves(const mrs_move_conditions *conditions,
                                       const mrs_permutation_plan *plan, mrs_vec *cofactor,
                                       size_t vector_count)
{
    for (unsigned i = 0; i < conditions->ban_count; i++)
        mrs_clear_cube(cofactor, vector_count, mrs_make_cofactor_cube(plan, conditions->bans[i]));
}

/* Extracts the cofactor of `plane`, restricted to the moves that satisfy mrs_is_quiet_move().
 * Clobbers `scratch`. */
MRS_INLINE void mrs_extract_quiet_cofactor(const mrs_move_conditions *conditions,
                                           const mrs_permutation_plan *plan, mrs_vec *cofactor,
                                           const mrs_vec *plane, const mrs_vec *no_removal,
                                           mrs_vec *scratch)
{
    mrs_extract_cofactor(plan, cofactor, plane, 0, 1);
    if (no_removal && conditions->line_count)
        mrs_extract_cofactor(plan, scratch, no_removal, 0, 1);
    for (unsigned i = 0; i < conditions->line_count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): lines[i] is set. */
        mrs_cube cube = mrs_make_cofactor_cube(plan, conditions->lines[i]);
        if (no_removal)
            mrs_intersect_within_cube(cofactor, scratch, plan->vector_count, cube);
        else
            mrs_clear_cube(cofactor, plan->vector_count, cube);
    }
    mrs_clear_banned_moves(conditions, plan, cofactor, plan->vector_count);
}

#endif
