/* ply.c: one ply of retrograde analysis for one occupancy. Each slide is propagated in the
 * cheaper of two ways: from the successor's frontier list if it is sparse, or as a whole truth
 * table if it is dense. retrograde_state.h defines the terms. */
#include "solver/vector/retrograde_state.h"

typedef struct ply_context {
    const mrs_retrograde_state *state;
    const mrs_workspace *workspace;
    size_t index, vector_count; /* Of the occupancy, and of one plane. */
    uint64_t occupancy;
    bool landings_changed;
    const mrs_transition *slides, *end; /* The occupancy's slides. */
    const uint32_t *frontier_sizes;     /* Of the successor layer, by occupancy. */
    mrs_transition *sparse_slides;      /* The slides whose target has a non-empty frontier list. */
    size_t sparse_slide_count;
    mrs_vec *resolved;            /* The result: the positions that this ply resolves. */
    mrs_nonzero_vectors *nonzero; /* Of `resolved`. */
    mrs_vec *reached;             /* The output of dense propagation; 1 for the side to move. */
} ply_context;

MRS_INLINE bool is_dense_frontier(const ply_context *context, const mrs_transition *slide)
{
    return context->frontier_sizes[slide->target] > context->state->frontier_capacity;
}

/* Fills `sparse_slides`, without branches: a size of 0 wraps around, so one comparison excludes
 * both empty and dense frontiers. Returns whether any slide's target has a dense frontier. */
static bool classify_frontiers(ply_context *context)
{
    const mrs_retrograde_state *next = context->state->next;
    bool has_dense_frontier = false;
    size_t count = 0;
    for (const mrs_transition *slide = context->slides; slide < context->end; slide++) {
        has_dense_frontier |= is_dense_frontier(context, slide);
        context->sparse_slides[count] = *slide;
        count += context->frontier_sizes[slide->target] - 1 < next->frontier_capacity;
    }
    context->sparse_slide_count = count;
    return has_dense_frontier;
}

/* Adds the predecessors of every frontier list to `resolved`, prefetching one list ahead. */
static void propagate_sparse_slides(const ply_context *context)
{
    const mrs_transition *end = context->sparse_slides + context->sparse_slide_count;
    for (const mrs_transition *slide = context->sparse_slides; slide < end; slide++) {
        for (uint32_t i = 16; slide + 1 < end && i < context->frontier_sizes[slide[1].target];
             i += 16)
            __builtin_prefetch(mrs_get_successor_frontier(context->state, slide[1].target) + i);
        mrs_propagate_frontier(context->state, context->occupancy, *slide, context->resolved);
    }
    mrs_replicate_padding(context->resolved, context->state->layer->men);
}

/* Adds to `reached` the positions with a quiet slide into the successor bitmap, over all slides
 * or, with `only_dense`, those whose target has a dense frontier. Each slide is prefetched one
 * step before it is processed. */
static void propagate_dense_slides(const ply_context *context, bool only_dense)
{
    const mrs_retrograde_state *state = context->state;
    mrs_merge_target merge = {.planes = context->reached, .count = 1, .owner = true};
    const mrs_transition *pending = nullptr;
    for (const mrs_transition *slide = context->slides; slide < context->end; slide++) {
        if (only_dense && !is_dense_frontier(context, slide))
            continue;
        mrs_prefetch_planes(&state->next->bitmaps[mrs_get_read_parity(state)], slide->target);
        if (pending)
            mrs_propagate_dense(state, context->workspace, context->occupancy, *pending, &merge);
        pending = slide;
    }
    if (pending)
        mrs_propagate_dense(state, context->workspace, context->occupancy, *pending, &merge);
}

/* Vector `i` of `plane` with the colors swapped. */
MRS_INLINE mrs_vec get_color_swapped_vector(const ply_context *context, const mrs_vec *plane,
                                            size_t i)
{
    return mrs_reverse_vector(plane[context->vector_count - 1 - i]);
}

/* Overwrites the result for blocked positions, whose only turn is a pass to the same occupancy
 * with swapped colors. */
static void apply_passes(const ply_context *context)
{
    const mrs_retrograde_state *state = context->state;
    const mrs_vec *blocked = mrs_get_planes(&state->blocked, context->index);
    const mrs_vec *loss_candidates = mrs_get_planes(&state->loss_candidates, context->index);
    const mrs_vec *bitmap =
        mrs_get_planes(&state->next->bitmaps[mrs_get_read_parity(state)], context->index);
    for (size_t i = 0; i < context->vector_count; i++) {
        if (!mrs_is_nonzero(blocked[i]))
            continue;
        mrs_vec after = get_color_swapped_vector(context, bitmap, i);
        context->resolved[i] = mrs_select_bits(
            blocked[i], state->ply & 1 ? after : loss_candidates[i] & ~after, context->resolved[i]);
    }
}

/* Restricts `resolved` to the plane `included` minus the plane `excluded`, which may be null,
 * and lists its non-zero vectors. */
static void filter_resolved(const ply_context *context, const mrs_vec *included,
                            const mrs_vec *excluded)
{
    mrs_find_nonzero_vectors(context->nonzero, context->vector_count);
    const mrs_nonzero_vectors nonzero = *context->nonzero;
    for (const uint32_t *cursor = nonzero.indexes; cursor < nonzero.indexes + nonzero.count;
         cursor++)
        nonzero.plane[*cursor] &=
            excluded ? included[*cursor] & ~excluded[*cursor] : included[*cursor];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < nonzero.count; i++) {
        nonzero.indexes[kept] = nonzero.indexes[i];
        kept += mrs_is_nonzero(nonzero.plane[nonzero.indexes[i]]);
    }
    context->nonzero->count = kept;
}

/* An odd ply: a position is won if any move reaches a lost position. */
static void find_wins(ply_context *context)
{
    const mrs_retrograde_state *state = context->state;
    bool has_dense_frontier = classify_frontiers(context);
    propagate_sparse_slides(context);
    if (has_dense_frontier || context->landings_changed) {
        mrs_fill_plane(context->reached, context->vector_count, false);
        propagate_dense_slides(context, true);
        if (context->landings_changed)
            mrs_propagate_flights(state, context->workspace, context->index, context->reached);
        for (size_t i = 0; i < context->vector_count; i++)
            context->resolved[i] |= get_color_swapped_vector(context, context->reached, i);
    }
    if (state->layer->can_pass)
        apply_passes(context);
    /* A position that a line has ended still has moves in the truth tables, but must stay lost. */
    bool lines_win = mrs_do_lines_win(state->job->rules);
    filter_resolved(context, mrs_get_planes(&state->bitmaps[MRS_BITMAP_NOT_WON], context->index),
                    lines_win ? mrs_get_planes(&state->bitmaps[MRS_BITMAP_LOST], context->index)
                              : nullptr);
}

/* A position can become lost only if its conversion just took effect or one of its successors
 * was just won. This finds those from the frontier lists and checks all their slides. Returns
 * false if they are too many for that. Positions in `flying` are left to the caller. */
static bool try_sparse_loss_check(ply_context *context, const mrs_vec *loss_candidates,
                                  const mrs_vec *flying)
{
    if (classify_frontiers(context))
        return false;
    propagate_sparse_slides(context);
    filter_resolved(context, loss_candidates,
                    context->state->layer->flying_mask ? flying : nullptr);
    return context->slides == context->end ||
           mrs_filter_loss_candidates(context->state, context->workspace, context->index,
                                      context->nonzero);
}

static bool has_overlap(const mrs_vec *first, const mrs_vec *second, size_t vector_count)
{
    mrs_vec both = {};
    for (size_t i = 0; i < vector_count; i++)
        both |= first[i] & second[i];
    return mrs_is_nonzero(both);
}

/* An even ply: a loss candidate is lost once no move reaches a position that is not won. With
 * `has_conversions`, `resolved` holds the new candidates on entry. */
static void find_losses(ply_context *context, bool has_conversions)
{
    const mrs_retrograde_state *state = context->state;
    mrs_vec *loss_candidates = mrs_get_planes(&state->loss_candidates, context->index);
    const mrs_vec *flying = mrs_get_material_plane(state, MRS_MASK_FLYING);
    for (size_t i = 0; has_conversions && i < context->vector_count; i++)
        loss_candidates[i] |= context->resolved[i];
    bool check_flights = state->layer->flying_mask &&
                         has_overlap(loss_candidates, flying, context->vector_count) &&
                         (has_overlap(context->resolved, flying, context->vector_count) ||
                          context->landings_changed);
    bool is_sparse = try_sparse_loss_check(context, loss_candidates, flying);
    if (!is_sparse) {
        mrs_fill_plane(context->reached, context->vector_count, false);
        propagate_dense_slides(context, false);
        for (size_t i = 0; i < context->vector_count; i++)
            context->resolved[i] = loss_candidates[i] & ~flying[i] &
                                   ~get_color_swapped_vector(context, context->reached, i);
    }
    if (check_flights) {
        mrs_fill_plane(context->reached, context->vector_count, false);
        mrs_propagate_flights(state, context->workspace, context->index, context->reached);
        for (size_t i = 0; i < context->vector_count; i++)
            context->resolved[i] |= loss_candidates[i] & flying[i] &
                                    ~get_color_swapped_vector(context, context->reached, i);
    }
    if (state->layer->can_pass)
        apply_passes(context);
    if (!is_sparse || check_flights || state->layer->can_pass)
        mrs_find_nonzero_vectors(context->nonzero, context->vector_count);
}

void mrs_run_occupancy_ply(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                           mrs_work_item item)
{
    size_t index = item.index;
    mrs_nonzero_vectors nonzero = {mrs_get_scratch_plane(workspace, MRS_SCRATCH_RESOLVED),
                                   workspace->vector_indexes, 0};
    mrs_transition sparse_slides[MRS_MAX_STEPS];
    ply_context context = {.state = state,
                           .sparse_slides = sparse_slides,
                           .workspace = workspace,
                           .index = index,
                           .landings_changed = item.landings_changed,
                           .vector_count = state->vector_count,
                           .occupancy = state->occupancies->points[index],
                           .resolved = nonzero.plane,
                           .nonzero = &nonzero,
                           .reached = mrs_get_scratch_plane(workspace, MRS_SCRATCH_REACHED)};
    if (state->slides) {
        context.slides = state->slides->items + state->slides->offsets[index];
        context.end = state->slides->items + state->slides->offsets[index + 1];
        context.frontier_sizes = state->next->frontier_sizes[mrs_get_read_parity(state)];
    }
    bool wins = state->ply & 1;
    bool has_conversions = state->resolve_plies[wins][index] == state->ply;
    if (has_conversions)
        mrs_collect_conversions(state, index, context.resolved);
    else
        mrs_fill_plane(context.resolved, context.vector_count, false);
    if (wins)
        find_wins(&context);
    else
        find_losses(&context, has_conversions);
    mrs_record_resolved(state, index, &nonzero);
}
