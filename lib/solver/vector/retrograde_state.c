/* retrograde_state.c: allocates and frees a layer's retrograde state. */
#include "solver/vector/retrograde_state.h"

#include "base/error.h"

/* The number of occupancies with one man lifted, or 0 if the side to move never flies. */
static size_t count_intermediates(const mrs_retrograde_state *state)
{
    return state->layer->flying_mask ? state->job->occupancies[state->layer->men - 1]->count : 0;
}

/* Bump allocation of `count` items of `size` bytes from `*cursor`. */
static void *take_array(char **cursor, size_t count, size_t size)
{
    void *array = *cursor;
    *cursor += count * size;
    return array;
}

/* The arrays are taken in order of decreasing alignment, so they need no padding. */
static morris_status allocate_arrays(mrs_job *job, mrs_retrograde_state *state,
                                     morris_error **error)
{
    size_t occupancy_count = state->occupancies->count;
    state->frontier_capacity = mrs_get_frontier_capacity(state->layer->men);
    double bytes = (double)occupancy_count * mrs_get_retrograde_array_bytes(state->layer->men) +
                   2 * (double)count_intermediates(state);
    char *cursor = mrs_allocate_job_memory(job, bytes);
    if (!cursor)
        return mrs_fail_memory(error);
    state->arrays = cursor;
    state->array_bytes = (size_t)bytes;
    for (unsigned parity = 0; parity < 2; parity++)
        state->frontier[parity] =
            take_array(&cursor, occupancy_count * (state->frontier_capacity + 1), sizeof(uint32_t));
    for (unsigned parity = 0; parity < 2; parity++)
        state->frontier_sizes[parity] = take_array(&cursor, occupancy_count, sizeof(uint32_t));
    state->worklist = take_array(&cursor, occupancy_count, sizeof(mrs_work_item));
    for (unsigned parity = 0; parity < 2; parity++)
        state->resolve_plies[parity] = take_array(&cursor, occupancy_count, sizeof(uint16_t));
    for (unsigned parity = 0; parity < 2; parity++)
        state->dirty_flags[parity] = take_array(&cursor, occupancy_count, 1);
    state->intermediate_dirty_flags = take_array(&cursor, count_intermediates(state), 1);
    state->intermediate_changed = take_array(&cursor, count_intermediates(state), 1);
    return MORRIS_OK;
}

static morris_status allocate_tables(mrs_job *job, mrs_retrograde_state *state,
                                     morris_error **error)
{
    const mrs_layer *layer = state->layer;
    size_t occupancy_count = state->occupancies->count;
    bool no_removal = state->previous && mrs_get_max_line_removals(job->rules, false) &&
                      mrs_can_lack_removable_man(job->rules, layer);
    const struct {
        mrs_truth_tables *table;
        size_t occupancy_count;
        unsigned men, planes;
    } allocations[] = {{&state->material_planes, 1, layer->men, MRS_MATERIAL_PLANE_COUNT},
                       {&state->bitmaps[MRS_BITMAP_LOST], occupancy_count, layer->men, 1},
                       {&state->bitmaps[MRS_BITMAP_NOT_WON], occupancy_count, layer->men, 1},
                       {&state->loss_candidates, occupancy_count, layer->men, 1},
                       {&state->blocked, layer->can_pass ? occupancy_count : 0, layer->men, 1},
                       {&state->no_removal, no_removal ? occupancy_count : 0, layer->men, 1},
                       {&state->landings[0], count_intermediates(state), layer->men - 1, 2},
                       {&state->landings[1], count_intermediates(state), layer->men - 1, 2}};
    for (size_t i = 0; i < MRS_COUNT_OF(allocations); i++)
        if (allocations[i].occupancy_count)
            MRS_TRY(mrs_create_truth_tables(job, allocations[i].occupancy_count, allocations[i].men,
                                            allocations[i].planes, allocations[i].table, error));
    return MORRIS_OK;
}

static void fill_material_planes(const mrs_retrograde_state *state)
{
    unsigned men = state->layer->men;
    mrs_vec *planes = mrs_get_planes(&state->material_planes, 0);
    size_t stride = mrs_get_plane_stride(&state->material_planes);
    uint32_t reached_by_flying =
        state->previous ? mrs_mirror_material_mask(state->previous->layer->flying_mask, men) : 0;
    mrs_fill_by_material(planes + MRS_MASK_VALID * stride, men, state->layer->material_mask);
    mrs_fill_by_material(planes + MRS_MASK_FLYING * stride, men, state->layer->flying_mask);
    mrs_fill_by_material(planes + MRS_MASK_REACHED_BY_FLYING * stride, men, reached_by_flying);
    if (reached_by_flying)
        mrs_fill_by_material(planes + MRS_MASK_INTERMEDIATE * stride, men - 1,
                             reached_by_flying >> 1);
}

static morris_status ensure_transitions(mrs_job *job, mrs_retrograde_state *state,
                                        morris_error **error)
{
    const mrs_layer *layer = state->layer;
    MRS_TRY(mrs_ensure_occupancies(job, layer->men, error));
    state->occupancies = job->occupancies[layer->men];
    if (layer->can_move) {
        MRS_TRY(mrs_ensure_transitions(job, MRS_SLIDE_MAN, layer->men, error));
        state->slides = &job->transitions[MRS_SLIDE_MAN][layer->men];
    }
    return layer->flying_mask ? mrs_ensure_flight_transitions(job, layer->men, error) : MORRIS_OK;
}

morris_status mrs_init_retrograde_state(mrs_job *job, mrs_retrograde_state *state,
                                        morris_error **error)
{
    const morris_rules *rules = job->rules;
    state->job = job;
    state->scores = &mrs_get_cached_layer(job, state->layer)->scores;
    state->rule_context = mrs_make_rule_context(job, state->layer, false);
    state->vector_count = mrs_count_vectors(state->layer->men);
    for (const mrs_ban *ban = rules->bans; ban < rules->bans + rules->ban_count; ban++)
        if (ban->from != rules->board && mrs_is_ban_active(&state->rule_context, ban))
            state->origin_banned_points |= ban->from;

    MRS_TRY(ensure_transitions(job, state, error));
    MRS_TRY(allocate_tables(job, state, error));
    MRS_TRY(allocate_arrays(job, state, error));
    fill_material_planes(state);
    return MORRIS_OK;
}

void mrs_destroy_retrograde_state(mrs_job *job, mrs_retrograde_state *state)
{
    mrs_truth_tables *tables[] = {&state->material_planes,
                                  &state->bitmaps[MRS_BITMAP_LOST],
                                  &state->bitmaps[MRS_BITMAP_NOT_WON],
                                  &state->loss_candidates,
                                  &state->blocked,
                                  &state->no_removal,
                                  &state->landings[0],
                                  &state->landings[1]};
    for (size_t i = 0; i < MRS_COUNT_OF(tables); i++)
        mrs_free_truth_tables(job, tables[i]);
    mrs_free_job_memory(job, state->arrays, state->array_bytes);
}
