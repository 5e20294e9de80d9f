/* dense_frontier.c: propagates a successor bitmap back along one transition as a whole truth
 * table. Its cost does not depend on how many positions the last ply resolved. */
#include "solver/vector/retrograde_state.h"

void mrs_propagate_dense(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                         uint64_t occupancy, mrs_transition transition,
                         const mrs_merge_target *merge)
{
    const mrs_symmetry_group *group = state->job->group;
    uint64_t target_occupancy = mrs_get_target_occupancy(group, occupancy, transition);
    mrs_move_conditions conditions;
    mrs_compute_move_conditions(&conditions, &state->rule_context, target_occupancy, transition);
    mrs_permutation_plan plan_storage;
    const mrs_permutation_plan *plan = mrs_get_permutation_plan(
        group, workspace, occupancy, target_occupancy, transition, &plan_storage);
    mrs_vec *cofactor = mrs_get_scratch_plane(workspace, MRS_SCRATCH_COFACTOR);
    mrs_extract_quiet_cofactor(
        &conditions, plan, cofactor,
        mrs_get_planes(&state->next->bitmaps[mrs_get_read_parity(state)], transition.target),
        mrs_get_successor_no_removal(state, transition.target),
        mrs_get_scratch_plane(workspace, MRS_SCRATCH_TEMP_1));
    mrs_permute_planes(plan, cofactor, 1);
    mrs_merge_planes(plan, cofactor, 0, merge);
}
