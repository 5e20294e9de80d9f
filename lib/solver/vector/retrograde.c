/* retrograde.c: retrograde analysis of a cyclic component. It runs plies until a fixed point;
 * the positions that are then unresolved are draws. retrograde_state.h describes the method. */
#include "base/error.h"
#include "solver/vector/removal.h"
#include "solver/vector/retrograde_state.h"
#include "solver/vector/terminals.h"

/* Score 0 means a loss in 0, which is right only for the positions in `lost`. Any other position
 * without a conversion gets score 1, a loss in 2, which makes it a loss candidate from ply 2 on. */
static void raise_zero_scores(const mrs_retrograde_state *state, size_t index, const mrs_vec *lost)
{
    mrs_vec *scores = mrs_get_planes(state->scores, index);
    size_t stride = mrs_get_plane_stride(state->scores);
    for (size_t i = 0; i < state->vector_count; i++) {
        mrs_vec scored = lost[i];
        for (size_t plane = 0; plane < state->job->plane_count; plane++)
            scored |= scores[plane * stride + i];
        scores[i] |= ~scored;
    }
}

/* Finds the blocked positions of occupancy `index`. They go to state->blocked if they pass, or
 * to `lost` if they lose. */
static void add_blocked(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                        size_t index, mrs_vec *lost)
{
    const mrs_job *job = state->job;
    uint64_t occupancy = state->occupancies->points[index];
    if (state->layer->can_pass) {
        mrs_find_blocked(job, workspace, state->layer, occupancy,
                         mrs_get_planes(&state->blocked, index));
    } else if (mrs_does_blocked_side_lose(job->rules)) {
        mrs_vec *blocked = mrs_get_scratch_plane(workspace, MRS_SCRATCH_MASK);
        mrs_find_blocked(job, workspace, state->layer, occupancy, blocked);
        for (size_t i = 0; i < state->vector_count; i++)
            lost[i] |= blocked[i];
    }
}

/* Ply 0 for one occupancy: resolves its terminal losses. */
static morris_status init_occupancy(void *context, unsigned worker, size_t index, morris_error **)
{
    const mrs_retrograde_state *state = context;
    const mrs_job *job = state->job;
    const mrs_workspace *workspace = &job->workspaces[worker];
    mrs_vec *lost = mrs_get_scratch_plane(workspace, MRS_SCRATCH_RESOLVED);
    mrs_score_terminals(job, workspace, state->layer, index, lost);
    add_blocked(state, workspace, index, lost);
    if (job->plane_count > MRS_VALUE_PLANE_COUNT)
        raise_zero_scores(state, index, lost);
    if (state->no_removal.words) {
        mrs_vec *no_removal = mrs_get_planes(&state->no_removal, index);
        mrs_find_removable(job, workspace, state->layer, state->occupancies->points[index],
                           no_removal);
        for (size_t i = 0; i < state->vector_count; i++)
            no_removal[i] = ~no_removal[i];
    }
    const mrs_vec *valid = mrs_get_material_plane(state, MRS_MASK_VALID);
    mrs_vec *not_won = mrs_get_planes(&state->bitmaps[MRS_BITMAP_NOT_WON], index);
    for (size_t i = 0; i < state->vector_count; i++) {
        not_won[i] = valid[i];
        lost[i] &= valid[i];
    }
    state->resolve_plies[0][index] = 2;
    state->resolve_plies[1][index] = 1;
    mrs_nonzero_vectors nonzero = {lost, workspace->vector_indexes, 0};
    mrs_find_nonzero_vectors(&nonzero, state->vector_count);
    mrs_record_resolved(state, index, &nonzero);
    return MORRIS_OK;
}

/* Writes the final scores of one occupancy, with a draw for each unresolved position, and backs
 * them up. */
static morris_status finish_occupancy(void *context, unsigned, size_t index, morris_error **)
{
    const mrs_retrograde_state *state = context;
    unsigned planes = state->job->plane_count;
    const mrs_vec *lost = mrs_get_planes(&state->bitmaps[MRS_BITMAP_LOST], index);
    const mrs_vec *not_won = mrs_get_planes(&state->bitmaps[MRS_BITMAP_NOT_WON], index);
    mrs_vec *scores = mrs_get_planes(state->scores, index);
    size_t stride = mrs_get_plane_stride(state->scores);
    for (size_t i = 0; i < state->vector_count; i++) {
        if (planes == MRS_VALUE_PLANE_COUNT) {
            scores[i] = ~not_won[i];
            scores[stride + i] = ~lost[i];
        } else {
            mrs_set_score(scores + i, stride, planes, not_won[i] & ~lost[i],
                          mrs_get_draw_score(planes));
        }
    }
    mrs_back_up_scores(state->job, state->layer, index,
                       mrs_get_material_plane(state, MRS_MASK_VALID));
    return MORRIS_OK;
}

/* Returns a flag and clears it. No other thread writes it during this phase. */
static unsigned take_dirty_flag(atomic_uchar *dirty_flags, size_t index)
{
    unsigned flagged = atomic_load_explicit(&dirty_flags[index], memory_order_relaxed);
    atomic_store_explicit(&dirty_flags[index], 0, memory_order_relaxed);
    return flagged;
}

static morris_status update_intermediate(void *context, unsigned worker, size_t intermediate,
                                         morris_error **)
{
    const mrs_retrograde_state *state = context;
    /* Ply 2 is the first to read the not-won landings, so it computes all of them. */
    if (take_dirty_flag(state->intermediate_dirty_flags, intermediate) || state->ply == 2)
        mrs_update_landings(state, &state->job->workspaces[worker], intermediate);
    return MORRIS_OK;
}

static morris_status update_all_landings(mrs_job *job, mrs_retrograde_state *state,
                                         morris_error **error)
{
    unsigned men = state->layer->men - 1;
    size_t occupancy_count = job->occupancies[men]->count;
    size_t flagged = state->ply == 2 ? occupancy_count : 0;
    for (size_t i = 0; i < occupancy_count; i++)
        flagged += atomic_load_explicit(&state->intermediate_dirty_flags[i], memory_order_relaxed);
    memset(state->intermediate_changed, 0, occupancy_count);
    if (flagged == 0)
        return MORRIS_OK;
    uint64_t item_ns = (job->rules->point_count - men) * mrs_estimate_transition_ns(men, 1) *
                       flagged / occupancy_count;
    return mrs_run_job_work(
        job, (mrs_parallel_work){update_intermediate, state, occupancy_count, item_ns, 0}, 0,
        error);
}

MRS_INLINE void prefetch_transitions(const mrs_transition_list *transitions, uint32_t index)
{
    const char *items = (const char *)(transitions->items + transitions->offsets[index]);
    for (size_t byte = 0; byte < 192; byte += 64)
        __builtin_prefetch(items + byte);
}

/* Prefetches the non-empty frontiers of the successors of occupancy `index`. An empty one
 * prefetches frontier 0 instead, which avoids a branch. */
MRS_INLINE void prefetch_frontiers(const mrs_retrograde_state *state, uint32_t index)
{
    const uint32_t *counts = state->next->frontier_sizes[mrs_get_read_parity(state)];
    const mrs_transition *end = state->slides->items + state->slides->offsets[index + 1];
    for (const mrs_transition *slide = state->slides->items + state->slides->offsets[index];
         slide < end; slide++)
        __builtin_prefetch(mrs_get_successor_frontier(
            state, slide->target & -(uint32_t)(counts[slide->target] != 0)));
}

/* A software pipeline over the worklist. A late ply does so little per occupancy that cache
 * misses would dominate. Each stage dereferences what the previous call prefetched. It must be
 * inlined, because GCC deletes calls to a function that only prefetches. */
MRS_INLINE void prefetch_next_items(const mrs_retrograde_state *state, size_t item)
{
    if (item + 3 >= state->worklist_size || !state->slides)
        return;
    const mrs_work_item *next = &state->worklist[item + 1];
    __builtin_prefetch(&state->slides->offsets[next[2].index]);
    __builtin_prefetch(&state->occupancies->points[next[2].index]);
    prefetch_transitions(state->slides, next[1].index);
    prefetch_frontiers(state, next->index);
    if (next->landings_changed)
        prefetch_transitions(&state->job->transitions[MRS_REMOVE_MAN][state->layer->men],
                             next->index);
    if (state->layer->men <= 12) {
        mrs_prefetch_planes(&state->bitmaps[state->ply & 1], next->index);
        mrs_prefetch_planes(&state->loss_candidates, next->index);
    }
    __builtin_prefetch(
        state->frontier[state->ply & 1] + (size_t)next->index * (state->frontier_capacity + 1), 1);
}

static morris_status run_work_item(void *context, unsigned worker, size_t item, morris_error **)
{
    const mrs_retrograde_state *state = context;
    prefetch_next_items(state, item);
    mrs_run_occupancy_ply(state, &state->job->workspaces[worker], state->worklist[item]);
    return MORRIS_OK;
}

/* Lists the occupancies that are dirty or have a conversion that takes effect at this ply,
 * clears their flags, and empties this parity's frontiers. Sets *has_pending_conversions if a
 * conversion is pending at this or a later ply. Returns the list's size. */
static size_t build_worklist(mrs_retrograde_state *state, bool *has_pending_conversions)
{
    unsigned parity = state->ply & 1;
    const uint16_t *resolve_plies = state->resolve_plies[parity];
    atomic_uchar *dirty_flags = state->dirty_flags[parity];
    mrs_work_item *worklist = state->worklist;
    unsigned ply = state->ply;
    unsigned common_bits = MRS_NO_RESOLVE_PLY;
    size_t count = 0;
    for (uint32_t i = 0, occupancy_count = state->occupancies->count; i < occupancy_count; i++) {
        unsigned flag = take_dirty_flag(dirty_flags, i);
        worklist[count] = (mrs_work_item){i & INT32_MAX, flag == MRS_DIRTY_LANDINGS};
        count += (flag != 0) | (resolve_plies[i] == ply);
        common_bits &= resolve_plies[i];
    }
    *has_pending_conversions |= common_bits != MRS_NO_RESOLVE_PLY;
    memset(state->frontier_sizes[parity], 0, state->occupancies->count * sizeof(uint32_t));
    return count;
}

/* Runs `ply` on the `count` layers of `states`. Its progress fraction is a rough guess, smaller
 * with distances because they take more plies. Sets *has_work if it visited an occupancy or a
 * conversion is pending. */
static morris_status run_ply(mrs_job *job, mrs_retrograde_state *states, unsigned count,
                             unsigned ply, bool *has_work, morris_error **error)
{
    for (mrs_retrograde_state *state = states; state < states + count; state++) {
        state->ply = ply;
        if (state->layer->flying_mask)
            MRS_TRY(update_all_landings(job, state, error));
    }
    bool has_distances = job->plane_count > MRS_VALUE_PLANE_COUNT;
    for (mrs_retrograde_state *state = states; state < states + count; state++) {
        state->worklist_size = build_worklist(state, has_work);
        *has_work |= state->worklist_size > 0;
        if (state->worklist_size && has_distances &&
            ply > mrs_get_max_score_distance(job->plane_count)) {
            job->distance_overflow = true;
            return MORRIS_E_LIMIT;
        }
        mrs_parallel_work work = {.run = run_work_item,
                                  .context = state,
                                  .item_count = state->worklist_size,
                                  .item_ns = 4 * mrs_estimate_transition_ns(state->layer->men, 1)};
        MRS_TRY(mrs_run_job_work(job, work, (has_distances ? 0.025 : 0.06) / count, error));
    }
    return MORRIS_OK;
}

static morris_status run_on_all_occupancies(mrs_job *job, mrs_retrograde_state *states,
                                            unsigned count, mrs_work_fn run, morris_error **error)
{
    for (mrs_retrograde_state *state = states; state < states + count; state++) {
        mrs_parallel_work work = {
            .run = run,
            .context = state,
            .item_count = state->occupancies->count,
            .item_ns = mrs_estimate_transition_ns(state->layer->men, job->plane_count)};
        MRS_TRY(mrs_run_job_work(job, work, 0.01, error));
    }
    return MORRIS_OK;
}

static morris_status run_to_fixed_point(mrs_job *job, mrs_retrograde_state *states, unsigned count,
                                        morris_error **error)
{
    for (unsigned i = 0; i < count; i++)
        MRS_TRY(mrs_init_retrograde_state(job, &states[i], error));
    MRS_TRY(run_on_all_occupancies(job, states, count, init_occupancy, error));
    /* Two idle plies in a row, one of each parity, mean that nothing can change any more. */
    for (unsigned ply = 1, idle_plies = 0; idle_plies < 2; ply++) {
        bool has_work = false;
        MRS_TRY(run_ply(job, states, count, ply, &has_work, error));
        idle_plies = has_work ? 0 : idle_plies + 1;
    }
    return run_on_all_occupancies(job, states, count, finish_occupancy, error);
}

morris_status mrs_run_retrograde_analysis(mrs_job *job, const mrs_layer_component *component,
                                          morris_error **error)
{
    unsigned count = component->layer_count > 1 ? 2 : 1;
    mrs_retrograde_state states[2] = {{.layer = component->layers},
                                      {.layer = component->layers + count - 1}};
    for (unsigned i = 0; i < count; i++) {
        if (states[i].layer->after_move) {
            states[i].next = &states[count - 1 - i];
            states[i].next->previous = &states[i];
        }
    }
    morris_status status = run_to_fixed_point(job, states, count, error);
    for (unsigned i = 0; i < count; i++)
        mrs_destroy_retrograde_state(job, &states[i]);
    return status;
}
