/* resolve.c: finds the conversions that take effect at a ply, and records the positions that a
 * ply resolves.
 *
 * Below its top bit, a score holds floor(distance / 2), the distance in full moves: plain for a
 * loss, and complemented for a win. A draw reads as a win at the maximum distance, which no ply
 * reaches. */
#include "solver/vector/retrograde_state.h"
#include "solver/vector/terminals.h"

static uint32_t get_distance_in_moves(const mrs_retrograde_state *state)
{
    return state->job->plane_count == MRS_VALUE_PLANE_COUNT ? 0 : state->ply / 2;
}

/* One vector of each score plane, read as bit-sliced distances in full moves. */
typedef struct distance_planes {
    const mrs_vec *scores;
    size_t stride;
    unsigned bits; /* The planes below the top one. */
    mrs_vec flip;  /* All ones to read wins, and zero to read losses. */
} distance_planes;

/* The bits whose distance is below `bound`: a bit-sliced comparison. */
MRS_INLINE mrs_vec find_distances_below(distance_planes distances, uint32_t bound)
{
    mrs_vec below = {};
#pragma GCC unroll 7
    for (unsigned bit = 0; bit < distances.bits; bit++) {
        mrs_vec zero = ~(distances.scores[bit * distances.stride] ^ distances.flip);
        below = (zero & below) | ((zero | below) & mrs_splat_bool(mrs_test_bit(bound, bit)));
    }
    return below;
}

/* The minimum distance among the bits of `mask`, which must not be zero. */
MRS_INLINE uint32_t find_min_distance(distance_planes distances, mrs_vec mask)
{
    uint32_t min_distance = 0;
    for (unsigned bit = distances.bits; bit-- > 0;) {
        mrs_vec zero = mask & ~(distances.scores[bit * distances.stride] ^ distances.flip);
        if (mrs_is_nonzero(zero))
            mask = zero;
        else
            min_distance |= 1U << bit;
    }
    return min_distance;
}

/* mrs_collect_conversions(), inlined so that the default value of `planes` is a constant. */
MRS_INLINE void collect_conversions(const mrs_retrograde_state *state, size_t index,
                                    mrs_vec *resolved, unsigned planes)
{
    bool wins = state->ply & 1;
    const mrs_vec *lost = mrs_get_planes(&state->bitmaps[MRS_BITMAP_LOST], index);
    const mrs_vec *not_won = mrs_get_planes(&state->bitmaps[MRS_BITMAP_NOT_WON], index);
    const mrs_vec *loss_candidates = mrs_get_planes(&state->loss_candidates, index);
    distance_planes distances = {mrs_get_planes(state->scores, index),
                                 mrs_get_plane_stride(state->scores), planes - 1,
                                 mrs_splat_bool(wins)};
    uint32_t current_distance = get_distance_in_moves(state);
    uint32_t draw_distance = mrs_get_draw_score(planes) - 1;
    uint32_t next_distance = draw_distance;
    for (size_t i = 0; i < state->vector_count; i++, distances.scores++) {
        mrs_vec pending =
            not_won[i] & ~(distances.scores[distances.bits * distances.stride] ^ distances.flip);
        if (!wins)
            pending &= ~(lost[i] | loss_candidates[i]);
        resolved[i] = (mrs_vec){};
        if (planes > MRS_VALUE_PLANE_COUNT && !mrs_is_nonzero(pending))
            continue;
        resolved[i] = pending & find_distances_below(distances, current_distance + 1);
        if (next_distance == current_distance + 1)
            continue;
        mrs_vec nearer = pending & ~resolved[i] & find_distances_below(distances, next_distance);
        if (mrs_is_nonzero(nearer))
            next_distance = find_min_distance(distances, nearer);
    }
    state->resolve_plies[wins][index] =
        (uint16_t)(next_distance == draw_distance ? MRS_NO_RESOLVE_PLY : 2 * next_distance + wins);
}

void mrs_collect_conversions(const mrs_retrograde_state *state, size_t index, mrs_vec *resolved)
{
    if (state->job->plane_count == MRS_DEFAULT_PLANE_COUNT)
        collect_conversions(state, index, resolved, MRS_DEFAULT_PLANE_COUNT);
    else
        collect_conversions(state, index, resolved, state->job->plane_count);
}

/* Flags the occupancies that have a move to occupancy `index`. Slides are reversible, so its own
 * slides lead to them. `movers` are the variables of the men that can have moved last, and
 * `flight_targets` says whether a resolved position can be reached by flying. */
static void flag_predecessors(const mrs_retrograde_state *state, size_t index, uint32_t movers,
                              bool flight_targets)
{
    const mrs_retrograde_state *previous = state->previous;
    atomic_uchar *dirty_flags = previous->dirty_flags[mrs_get_read_parity(state)];
    uint64_t men = mrs_deposit_bits(movers, state->occupancies->points[index]);
    if (previous->slides)
        mrs_flag_neighbors(dirty_flags, previous->slides, index, men, MRS_DIRTY_FRONTIER);
    if (flight_targets)
        mrs_flag_neighbors(previous->intermediate_dirty_flags,
                           &state->job->transitions[MRS_REMOVE_MAN][state->layer->men], index,
                           UINT64_MAX, MRS_DIRTY_FRONTIER);
    if (previous->layer->can_pass)
        mrs_set_dirty_flag(dirty_flags, index, MRS_DIRTY_FRONTIER);
}

/* Writes the score of the current ply to the positions in `resolved`. */
MRS_INLINE void set_scores(const mrs_retrograde_state *state, size_t index,
                           const mrs_nonzero_vectors *resolved, unsigned planes)
{
    uint32_t score = get_distance_in_moves(state) ^ (state->ply & 1 ? (1U << planes) - 1 : 0);
    mrs_vec *scores = mrs_get_planes(state->scores, index);
    size_t stride = mrs_get_plane_stride(state->scores);
    for (const uint32_t *cursor = resolved->indexes; cursor < resolved->indexes + resolved->count;
         cursor++)
        mrs_set_score(scores + *cursor, stride, planes, resolved->plane[*cursor], score);
}

/* Each score plane is a separate cache miss, which the updates of the bitmaps can overlap. */
MRS_INLINE void prefetch_scores(const mrs_retrograde_state *state, size_t index,
                                const mrs_nonzero_vectors *resolved)
{
    const mrs_vec *scores = mrs_get_planes(state->scores, index);
    for (uint32_t i = 0; i < resolved->count && i < 4; i++)
        for (size_t plane = 0; plane < state->job->plane_count; plane++)
            __builtin_prefetch(
                scores + plane * mrs_get_plane_stride(state->scores) + resolved->indexes[i], 1);
}

void mrs_record_resolved(const mrs_retrograde_state *state, size_t index,
                         const mrs_nonzero_vectors *resolved)
{
    if (resolved->count == 0)
        return;
    bool wins = state->ply & 1;
    mrs_vec *bitmap = mrs_get_planes(&state->bitmaps[wins], index);
    mrs_vec *loss_candidates = mrs_get_planes(&state->loss_candidates, index);
    const mrs_vec *reached_by_flying = mrs_get_material_plane(state, MRS_MASK_REACHED_BY_FLYING);
    const mrs_nonzero_vectors nonzero = *resolved;
    if (state->job->plane_count > MRS_VALUE_PLANE_COUNT)
        prefetch_scores(state, index, resolved);
    mrs_vec flight_targets = {};
    for (const uint32_t *cursor = nonzero.indexes; cursor < nonzero.indexes + nonzero.count;
         cursor++) {
        bitmap[*cursor] ^= nonzero.plane[*cursor];
        loss_candidates[*cursor] &= ~nonzero.plane[*cursor];
        flight_targets |= nonzero.plane[*cursor] & reached_by_flying[*cursor];
    }
    uint32_t capacity = state->frontier_capacity;
    uint32_t *frontier = state->frontier[wins] + index * (capacity + 1);
    /* More non-zero vectors than the list's capacity prove a dense frontier without listing it. */
    uint32_t count = nonzero.count > capacity && !mrs_is_nonzero(flight_targets) &&
                             state->layer->men > MRS_LOW_VARIABLES
                         ? capacity + 1
                         : 0;
    for (const uint32_t *cursor = nonzero.indexes;
         cursor < nonzero.indexes + nonzero.count && count <= capacity; cursor++)
        count = mrs_append_owner_masks(nonzero.plane[*cursor] & ~reached_by_flying[*cursor],
                                       *cursor, 1U << state->layer->men, frontier, count, capacity);
    state->frontier_sizes[wins][index] = count;
    uint32_t movers = count > capacity ? UINT32_MAX : 0;
    for (uint32_t i = 0; i < count && count <= capacity; i++)
        movers |= frontier[i];
    if (state->previous && (count || mrs_is_nonzero(flight_targets)))
        flag_predecessors(state, index, movers, mrs_is_nonzero(flight_targets));
    if (state->job->plane_count == MRS_DEFAULT_PLANE_COUNT)
        set_scores(state, index, &nonzero, MRS_DEFAULT_PLANE_COUNT);
    else if (state->job->plane_count > MRS_VALUE_PLANE_COUNT)
        set_scores(state, index, &nonzero, state->job->plane_count);
}
