/* flights.c: propagates quiet flights. Each is split into a *lift*, which removes the man and
 * leaves an *intermediate* occupancy, and a *landing*, which adds it again. An occupancy then costs
 * men + empty points transitions instead of their product. */
#include "solver/vector/retrograde_state.h"

void mrs_update_landings(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                         size_t intermediate)
{
    const mrs_job *job = state->job;
    unsigned men = state->layer->men - 1;
    const mrs_transition_list *transitions = &job->transitions[MRS_ADD_MAN][men];
    size_t vector_count = mrs_count_vectors(men);
    mrs_vec *one_landing = mrs_get_scratch_plane(workspace, MRS_SCRATCH_RESOLVED);
    mrs_vec *two_landings = mrs_get_scratch_plane(workspace, MRS_SCRATCH_TEMP_2);
    mrs_merge_target merge = {.planes = mrs_get_scratch_plane(workspace, MRS_SCRATCH_REACHED),
                              .count = 1};
    mrs_fill_plane(one_landing, vector_count, false);
    mrs_fill_plane(two_landings, vector_count, false);
    mrs_fill_plane(merge.planes, vector_count, false);
    for (size_t transition = transitions->offsets[intermediate];
         transition < transitions->offsets[intermediate + 1]; transition++)
        mrs_prefetch_planes(&state->next->bitmaps[mrs_get_read_parity(state)],
                            transitions->items[transition].target);
    for (size_t transition = transitions->offsets[intermediate];
         transition < transitions->offsets[intermediate + 1]; transition++) {
        mrs_propagate_dense(state, workspace, job->occupancies[men]->points[intermediate],
                            transitions->items[transition], &merge);
        for (size_t i = 0; i < vector_count; i++) {
            two_landings[i] |= one_landing[i] & merge.planes[i];
            one_landing[i] |= merge.planes[i];
            merge.planes[i] = (mrs_vec){};
        }
    }

    const mrs_truth_tables *table = &state->landings[mrs_get_read_parity(state)];
    const mrs_vec *valid = mrs_get_material_plane(state->next, MRS_MASK_INTERMEDIATE);
    mrs_vec *stored = mrs_get_planes(table, intermediate);
    mrs_vec changed = mrs_splat_bool(state->origin_banned_points);
    for (size_t i = 0, stride = mrs_get_plane_stride(table); i < vector_count; i++) {
        changed |=
            ((stored[i] ^ one_landing[i]) | (stored[stride + i] ^ two_landings[i])) & valid[i];
        stored[i] = one_landing[i] & valid[i];
        stored[stride + i] = two_landings[i] & valid[i];
    }
    state->intermediate_changed[intermediate] = mrs_is_nonzero(changed);
    if (mrs_is_nonzero(changed))
        mrs_flag_neighbors(state->dirty_flags[state->ply & 1], transitions, intermediate,
                           UINT64_MAX, MRS_DIRTY_LANDINGS);
}

/* The landings of a lifted man include the one back on its origin `point`, which is no move.
 * This sets `uncounted` to the positions in which that landing does not count as reaching the
 * successor bitmap, so that a single counted landing is a real flight. */
static void find_uncounted_returns(const mrs_retrograde_state *state,
                                   const mrs_workspace *workspace, size_t index, unsigned point,
                                   mrs_vec *uncounted)
{
    uint64_t occupancy = state->occupancies->points[index];
    const mrs_vec *bitmap =
        mrs_get_planes(&state->next->bitmaps[mrs_get_read_parity(state)], index);
    mrs_move_conditions conditions;
    mrs_compute_move_conditions(&conditions, &state->rule_context, occupancy,
                                (mrs_transition){.from = MRS_NO_POINT, .to = (uint8_t)point});
    mrs_permutation_plan identity = {.target_variable_count =
                                         mrs_count_variables(state->layer->men),
                                     .cofactor_variable = MRS_NO_VARIABLE,
                                     .vector_count = state->vector_count};
    mrs_extract_quiet_cofactor(&conditions, &identity, uncounted, bitmap,
                               mrs_get_successor_no_removal(state, (uint32_t)index),
                               mrs_get_scratch_plane(workspace, MRS_SCRATCH_TEMP_1));
    for (size_t i = 0; i < state->vector_count; i++)
        uncounted[i] = ~uncounted[i];
}

/* Adds to `reached` the positions in which the man that `lift` removes has two counted landings,
 * or one that is not its origin. */
static void propagate_lift(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                           size_t index, mrs_transition lift, mrs_vec *reached)
{
    const mrs_symmetry_group *group = state->job->group;
    const mrs_truth_tables *landings = &state->landings[mrs_get_read_parity(state)];
    uint64_t occupancy = state->occupancies->points[index];
    mrs_permutation_plan plan_storage;
    const mrs_permutation_plan *plan = mrs_get_permutation_plan(
        group, workspace, occupancy, mrs_get_target_occupancy(group, occupancy, lift), lift,
        &plan_storage);
    mrs_vec *cofactor = mrs_get_scratch_plane(workspace, MRS_SCRATCH_COFACTOR);
    mrs_extract_cofactor(plan, cofactor, mrs_get_planes(landings, lift.target),
                         mrs_get_plane_stride(landings), 2);
    mrs_permute_planes(plan, cofactor, 2);

    mrs_merge_target merge = {.planes = reached, .count = 1, .owner = true};
    mrs_merge_planes(plan, cofactor + plan->vector_count, 0, &merge);
    mrs_vec *uncounted = mrs_get_scratch_plane(workspace, MRS_SCRATCH_MASK);
    find_uncounted_returns(state, workspace, index, lift.from, uncounted);
    merge.mask = uncounted;
    mrs_merge_planes(plan, cofactor, 0, &merge);
}

/* The unsplit form of propagate_lift(), for an origin that a ban names. */
static void propagate_each_flight(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                                  uint64_t occupancy, mrs_transition lift, mrs_vec *reached)
{
    const mrs_job *job = state->job;
    mrs_merge_target merge = {.planes = reached,
                              .count = 1,
                              .owner = true,
                              .mask =
                                  mrs_get_material_plane(state->next, MRS_MASK_REACHED_BY_FLYING)};
    for (uint64_t destinations = job->rules->board & ~occupancy; destinations;)
        mrs_propagate_dense(state, workspace, occupancy,
                            mrs_make_flight(job->group,
                                            &job->transitions[MRS_ADD_MAN][state->layer->men - 1],
                                            occupancy, lift, mrs_pop_lsb(&destinations)),
                            &merge);
}

void mrs_propagate_flights(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                           size_t index, mrs_vec *reached)
{
    const mrs_transition_list *lifts = &state->job->transitions[MRS_REMOVE_MAN][state->layer->men];
    const mrs_transition *first = lifts->items + lifts->offsets[index];
    const mrs_transition *end = lifts->items + lifts->offsets[index + 1];
    for (const mrs_transition *lift = first; lift < end; lift++)
        mrs_prefetch_planes(&state->landings[mrs_get_read_parity(state)], lift->target);
    for (const mrs_transition *lift = first; lift < end; lift++) {
        if (state->ply & 1 && !state->intermediate_changed[lift->target])
            continue;
        if (mrs_test_bit(state->origin_banned_points, lift->from))
            propagate_each_flight(state, workspace, state->occupancies->points[index], *lift,
                                  reached);
        else
            propagate_lift(state, workspace, index, *lift, reached);
    }
}
