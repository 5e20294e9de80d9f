/* compile.c: runs the stages of compile.h, and derives the scalar fields that they read. */
#include "rules/compile.h"

#include "base/numeric.h"
#include "rules/action_set.h"
#include "rules/canonical_order.h"
#include "rules/coordinates.h"
#include "rules/key_table.h"
#include "rules/predicates.h"

static bool has_extensions(const morris_rules *rules)
{
    mrs_used_rule used_rules[MRS_MAX_USED_RULES];
    size_t count = mrs_list_used_rules(rules, used_rules);
    for (size_t i = 0; i < count; i++)
        if (!used_rules[i].is_core)
            return true;
    return false;
}

static uint32_t get_max_first_plies(const mrs_move_rule *move_rules, unsigned count)
{
    uint32_t max_first_plies = 0;
    for (unsigned i = 0; i < count; i++)
        max_first_plies = mrs_max(max_first_plies, move_rules[i].first_plies);
    return max_first_plies;
}

static void derive_scalars(morris_rules *rules)
{
    rules->cpu = mrs_detect_cpu();
    for (unsigned side = 0; side < 2; side++)
        rules->total_men[side] = rules->hand[side] + mrs_popcount(rules->start[side]);
    rules->lose_below = mrs_can_remove_men(rules) ? rules->options.lose_below : 0;
    rules->max_first_plies = mrs_max(get_max_first_plies(rules->bans, rules->ban_count),
                                     get_max_first_plies(rules->captures, rules->capture_count));
    rules->has_restrictions = rules->ban_count || mrs_has_no_return(rules);
    rules->has_extensions = has_extensions(rules);
}

morris_status mrs_compile_rules(morris_rules *rules, morris_error **error)
{
    mrs_canonicalize_rules(rules);
    derive_scalars(rules);
    if (!mrs_build_move_tables(rules) || !mrs_build_ban_tables(rules) ||
        !mrs_build_capture_table(rules))
        return mrs_fail_memory(error);
    rules->is_compact = !rules->has_restrictions && !rules->has_extensions &&
                        rules->slides.outgoing.word_count == 1 &&
                        rules->slides.outgoing.byte_count == MRS_LOOKUP_MIN_BYTES;
    MRS_TRY(mrs_compute_bounds(rules, error));
    mrs_derive_action_set(rules);
    if (!rules->has_layout)
        mrs_assign_default_coordinates(rules);
    if (!mrs_find_symmetries(rules) || !mrs_compute_fingerprints(rules))
        return mrs_fail_memory(error);
    return MORRIS_OK;
}
