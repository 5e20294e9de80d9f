/* sparse_frontier.c: propagates slides one position at a time, for plies that resolve few
 * positions of an occupancy. The inner loops are branch-free, because their conditions are
 * unpredictable. */
#include "solver/vector/retrograde_state.h"

/* A loss candidate that is not lost is usually refuted within this many slides. */
constexpr uint32_t READS_PER_CANDIDATE = 4;

/* One slide's data for the inner loops, small enough to stay in registers. */
typedef struct sparse_slide {
    uint64_t target_occupancy;
    uint64_t endpoints; /* Its two points, before the transition's symmetry. */
    uint32_t lines[2]; /* The first two of conditions->lines, or UINT32_MAX, which never matches. */
    bool needs_general_path; /* There are bans, over two lines, or a `no_removal` plane. */
    const mrs_move_conditions *conditions;
    const mrs_vec *no_removal;
} sparse_slide;

MRS_INLINE sparse_slide make_sparse_slide(const mrs_retrograde_state *state, uint64_t occupancy,
                                          mrs_transition transition,
                                          mrs_move_conditions *conditions)
{
    sparse_slide slide = {.target_occupancy =
                              mrs_get_target_occupancy(state->job->group, occupancy, transition),
                          .endpoints = mrs_bit(transition.from) | mrs_bit(transition.to),
                          .conditions = conditions,
                          .no_removal = mrs_get_successor_no_removal(state, transition.target)};
    mrs_compute_move_conditions(conditions, &state->rule_context, slide.target_occupancy,
                                transition);
    conditions->lines[conditions->line_count] = conditions->lines[conditions->line_count + 1] =
        UINT32_MAX;
    slide.lines[0] = conditions->lines[0];
    slide.lines[1] = conditions->lines[1];
    slide.needs_general_path =
        conditions->line_count > 2 || conditions->ban_count || slide.no_removal;
    return slide;
}

/* mrs_is_quiet_move() for the owner mask `after`, with a fast path. */
MRS_INLINE bool is_quiet(sparse_slide slide, bool needs_general_path, uint32_t after)
{
    if (needs_general_path)
        return mrs_is_quiet_move(slide.conditions, slide.no_removal, after);
    return ((slide.lines[0] & ~after) != 0) & ((slide.lines[1] & ~after) != 0);
}

/* Calls `loop` with compile-time constants for the common cases: the fast path, and the identity
 * symmetry. */
#define DISPATCH_SLIDE(loop, slide, symmetry, ...)                          \
    ((slide).needs_general_path ? loop(slide, true, symmetry, __VA_ARGS__)  \
     : (symmetry)               ? loop(slide, false, symmetry, __VA_ARGS__) \
                                : loop(slide, false, 0, __VA_ARGS__))

/* Undoes the slide in each of the `count` positions of `frontier`, and sets the predecessor's
 * bit in `found` if the slide is legal and quiet. `to` is the bitboard of its destination. */
MRS_INLINE void set_predecessors(sparse_slide slide, bool needs_general_path,
                                 unsigned inverse_symmetry, const mrs_symmetry_group *group,
                                 uint64_t occupancy, uint64_t to, const uint32_t *frontier,
                                 uint32_t count, uint64_t *found)
{
    for (uint32_t i = 0; i < count; i++) {
        uint64_t men = mrs_apply_symmetry(group, inverse_symmetry,
                                          mrs_deposit_bits(frontier[i], slide.target_occupancy));
        uint64_t before = mrs_extract_bits(~(men ^ slide.endpoints), occupancy);
        uint64_t is_legal = ((men & to) != 0) & is_quiet(slide, needs_general_path, frontier[i]);
        found[before / 64] |= is_legal << before % 64;
    }
}

void mrs_propagate_frontier(const mrs_retrograde_state *state, uint64_t occupancy,
                            mrs_transition transition, mrs_vec *found)
{
    const mrs_retrograde_state *next = state->next;
    const mrs_symmetry_group *group = state->job->group;
    unsigned parity = mrs_get_read_parity(state);
    mrs_move_conditions conditions;
    sparse_slide slide = make_sparse_slide(state, occupancy, transition, &conditions);
    DISPATCH_SLIDE(set_predecessors, slide, group->inverses[transition.symmetry], group, occupancy,
                   mrs_bit(transition.to), mrs_get_successor_frontier(state, transition.target),
                   next->frontier_sizes[parity][transition.target], (uint64_t *)found);
}

/* A prefetched bit of the successor's not-won bitmap. If it is set, the candidate is not lost. */
typedef struct queued_read {
    const uint64_t *word;
    uint32_t owner_mask, candidate; /* The successor's owner mask, and the candidate's index. */
} queued_read;

/* Most reads of the successor bitmap miss the cache, so they are prefetched and queued. */
typedef struct candidate_filter {
    uint64_t *candidates; /* For each candidate, the bitboard of the side to move. */
    queued_read *queue;
    uint32_t count, queued;
    uint64_t men; /* The union of those bitboards. */
} candidate_filter;

/* Fills filter->candidates from `nonzero`. Returns false if there are more than `capacity`. The
 * empty queue serves as a temporary array. */
static bool list_candidates(const mrs_retrograde_state *state, uint64_t occupancy,
                            const mrs_nonzero_vectors *nonzero, candidate_filter *filter,
                            uint32_t capacity)
{
    uint32_t owner_mask_count = 1U << state->layer->men;
    uint32_t *found = (uint32_t *)filter->queue;
    uint32_t count = 0;
    for (uint32_t i = 0; i < nonzero->count && count <= capacity; i++)
        count = mrs_append_owner_masks(nonzero->plane[nonzero->indexes[i]], nonzero->indexes[i],
                                       owner_mask_count, found, count, capacity);
    if (count > capacity)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        filter->candidates[i] = mrs_deposit_bits(~found[i], occupancy);
        filter->men |= filter->candidates[i];
    }
    filter->count = count;
    return true;
}

/* Queues a read for each candidate in which `slide`, from the bitboard `from`, is legal and
 * quiet. Returns the queue's new length. */
MRS_INLINE uint32_t enqueue_reads(sparse_slide slide, bool needs_general_path, unsigned symmetry,
                                  const mrs_symmetry_group *group, uint64_t from,
                                  const uint64_t *not_won, candidate_filter filter)
{
    queued_read *next = filter.queue + filter.queued;
    for (uint32_t i = 0; i < filter.count; i++) {
        uint64_t men = filter.candidates[i];
        uint32_t after = (uint32_t)mrs_extract_bits(
            mrs_apply_symmetry(group, symmetry, men ^ slide.endpoints), slide.target_occupancy);
        size_t is_legal = ((men & from) != 0) & is_quiet(slide, needs_general_path, after);
        *next = (queued_read){not_won + after / 64, after, i};
        __builtin_prefetch(not_won + (after / 64 & -is_legal));
        next += is_legal;
    }
    return (uint32_t)(next - filter.queue);
}

/* Empties the queue, and clears in `plane` each candidate with a successor that is not won. */
static void resolve_reads(candidate_filter *filter, mrs_vec *plane, uint64_t occupancy)
{
    for (const queued_read *read = filter->queue; read < filter->queue + filter->queued; read++) {
        uint64_t owner_mask = mrs_extract_bits(~filter->candidates[read->candidate], occupancy);
        ((uint64_t *)plane)[owner_mask / 64] &=
            ~((uint64_t)mrs_test_bit(*read->word, read->owner_mask % 64) << owner_mask % 64);
    }
    filter->queued = 0;
}

/* Drops the candidates that are no longer set in `plane`. */
static void compact_candidates(candidate_filter *filter, const mrs_vec *plane, uint64_t occupancy)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < filter->count; i++) {
        uint64_t men = filter->candidates[i];
        filter->candidates[kept] = men;
        kept += mrs_test_plane_bit(plane, (uint32_t)mrs_extract_bits(~men, occupancy));
    }
    filter->count = kept;
}

bool mrs_filter_loss_candidates(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                                size_t index, const mrs_nonzero_vectors *candidates)
{
    uint64_t occupancy = state->occupancies->points[index];
    uint32_t capacity = mrs_get_candidate_capacity(state->layer->men);
    candidate_filter filter = {.candidates = workspace->lists,
                               .queue = (queued_read *)(workspace->lists + capacity)};
    if (!list_candidates(state, occupancy, candidates, &filter, capacity))
        return false;
    const mrs_symmetry_group *group = state->job->group;
    mrs_transition slides[MRS_MAX_STEPS];
    size_t count = 0;
    for (size_t i = state->slides->offsets[index];
         filter.count && i < state->slides->offsets[index + 1]; i++) {
        slides[count] = state->slides->items[i];
        count += mrs_test_bit(filter.men, slides[count].from);
    }
    for (size_t i = 0; filter.count > 0 && i < count; i++) {
        mrs_transition transition = slides[i];
        mrs_move_conditions conditions;
        sparse_slide slide = make_sparse_slide(state, occupancy, transition, &conditions);
        filter.queued = DISPATCH_SLIDE(
            enqueue_reads, slide, transition.symmetry, group, mrs_bit(transition.from),
            (const uint64_t *)mrs_get_planes(&state->next->bitmaps[MRS_BITMAP_NOT_WON],
                                             transition.target),
            filter);
        if (filter.queued >= MRS_MAX_QUEUED_READS ||
            filter.queued >= READS_PER_CANDIDATE * filter.count) {
            resolve_reads(&filter, candidates->plane, occupancy);
            compact_candidates(&filter, candidates->plane, occupancy);
        }
    }
    resolve_reads(&filter, candidates->plane, occupancy);
    mrs_replicate_padding(candidates->plane, state->layer->men);
    return true;
}
