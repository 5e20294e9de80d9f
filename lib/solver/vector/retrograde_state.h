/* retrograde_state.h: the state of one layer during retrograde analysis.
 *
 * A *layer* is all the positions with the same hands and the same total of men. A *component* is
 * one layer, or two that lead to each other (plan.h). A *conversion* is a turn that leaves the
 * component, by placing or removing a man.
 *
 * Ply d resolves the positions that end in exactly d turns: wins if d is odd, and losses if it
 * is even. A position is won if some move reaches a lost position, and lost if every move
 * reaches a won one. Moves that stay in the component are called *quiet*. The *frontier* is the
 * positions that the last ply resolved.
 *
 * An unresolved position's score is that of its best conversion (conversions.h), which takes
 * effect at the ply equal to its distance. Without distances, conversions take effect at plies 1
 * and 2.
 *
 * Arrays of two elements are indexed by the parity of the ply that writes them. A ply reads
 * successor data of the other parity only, and writes only its own occupancy's data and atomic
 * flags. So threads can process occupancies in any order, without locks and with the same
 * result. */
#ifndef MRS_RETROGRADE_STATE_H
#define MRS_RETROGRADE_STATE_H

#include "solver/job_memory.h"
#include "solver/vector/move_conditions.h"

/* In `resolve_plies`: no conversion is pending. */
constexpr uint16_t MRS_NO_RESOLVE_PLY = UINT16_MAX;

/* Indexes of `bitmaps`. A move into a lost position wins, and a move into one that is not won
 * avoids a loss, so both kinds of ply test whether a move reaches a bitmap of the next layer. That
 * is the *successor bitmap*: the lost one for an odd ply, and the not-won one for an even ply. So a
 * ply's parity also indexes the bitmap that it writes. */
typedef enum mrs_bitmap_kind : unsigned {
    MRS_BITMAP_LOST,
    MRS_BITMAP_NOT_WON
} mrs_bitmap_kind;

/* Why an occupancy needs a visit. MRS_DIRTY_LANDINGS implies MRS_DIRTY_FRONTIER. It is stored later
 * in a ply, so a plain store can overwrite the other. */
typedef enum mrs_dirty_flag : unsigned char {
    MRS_DIRTY_FRONTIER = 1,
    MRS_DIRTY_LANDINGS = 3
} mrs_dirty_flag;

/* An entry of the worklist. */
typedef struct mrs_work_item {
    uint32_t index : 31;           /* Of the occupancy. */
    uint32_t landings_changed : 1; /* Its flights must be evaluated again. */
} mrs_work_item;

/* Planes that depend only on the material balance, and so serve every occupancy. */
typedef enum mrs_material_plane : unsigned {
    MRS_MASK_VALID,             /* The position is in one of the layer's sectors. */
    MRS_MASK_FLYING,            /* The side to move flies. */
    MRS_MASK_REACHED_BY_FLYING, /* The side that just moved flies. */
    MRS_MASK_INTERMEDIATE,      /* The same, with the flying man off the board. */
    MRS_MATERIAL_PLANE_COUNT
} mrs_material_plane;

typedef struct mrs_retrograde_state mrs_retrograde_state;

struct mrs_retrograde_state {
    const mrs_job *job;
    const mrs_layer *layer;
    const mrs_occupancy_index *occupancies;
    const mrs_truth_tables *scores;
    mrs_retrograde_state *next; /* The layer that quiet moves lead to; may be this one, or null. */
    mrs_retrograde_state *previous; /* The layer whose quiet moves lead here; likewise. */
    mrs_rule_context rule_context;
    const mrs_transition_list *slides; /* Null if the side to move has no moves. */
    size_t vector_count;               /* Of one plane. */
    unsigned ply;

    mrs_truth_tables material_planes; /* Indexed by mrs_material_plane. */
    mrs_truth_tables bitmaps[2];      /* Indexed by mrs_bitmap_kind. */
    /* Unresolved positions whose conversions, if any, all lose by the current ply. */
    mrs_truth_tables loss_candidates;
    mrs_truth_tables blocked;    /* The side to move must pass. Empty if the layer has no passes. */
    mrs_truth_tables no_removal; /* No man is removable. Empty if one always is. */

    /* The frontier of an occupancy lists the owner masks that the last ply resolved, except
     * those reached by flying. Each list has frontier_capacity + 1 entries. A size above
     * frontier_capacity marks a *dense* frontier, whose list is incomplete and unused. */
    uint32_t frontier_capacity;
    uint32_t *frontier_sizes[2], *frontier[2];
    uint16_t *resolve_plies[2]; /* By occupancy: the next ply at which a conversion takes effect. */
    atomic_uchar *dirty_flags[2]; /* By occupancy: 0, or an mrs_dirty_flag. */
    mrs_work_item *worklist;      /* The occupancies that the current ply visits. */
    size_t worklist_size;

    /* A flight is split into a lift and a landing (flights.c). An *intermediate* occupancy has
     * the flying man off the board. Its two planes say whether at least one, and at least two,
     * landings reach the successor bitmap. Two guarantee one that is not the flight's origin. */
    mrs_truth_tables landings[2];
    atomic_uchar *intermediate_dirty_flags;
    uint8_t *intermediate_changed;
    /* The origins that a ban names, whose flights cannot be split. */
    uint64_t origin_banned_points;

    void *arrays; /* The one allocation behind all the arrays above. */
    size_t array_bytes;
};

#define mrs_init_retrograde_state MRS_PER_CPU(mrs_init_retrograde_state)
#define mrs_destroy_retrograde_state MRS_PER_CPU(mrs_destroy_retrograde_state)
#define mrs_collect_conversions MRS_PER_CPU(mrs_collect_conversions)
#define mrs_record_resolved MRS_PER_CPU(mrs_record_resolved)
#define mrs_run_occupancy_ply MRS_PER_CPU(mrs_run_occupancy_ply)
#define mrs_propagate_dense MRS_PER_CPU(mrs_propagate_dense)
#define mrs_propagate_frontier MRS_PER_CPU(mrs_propagate_frontier)
#define mrs_filter_loss_candidates MRS_PER_CPU(mrs_filter_loss_candidates)
#define mrs_update_landings MRS_PER_CPU(mrs_update_landings)
#define mrs_propagate_flights MRS_PER_CPU(mrs_propagate_flights)
#define mrs_run_retrograde_analysis MRS_PER_CPU(mrs_run_retrograde_analysis)

MRS_INLINE const mrs_vec *mrs_get_material_plane(const mrs_retrograde_state *state,
                                                 mrs_material_plane plane_index)
{
    return mrs_get_planes(&state->material_planes, 0) +
           plane_index * mrs_get_plane_stride(&state->material_planes);
}

/* The index into the arrays of `next` that the current ply reads. */
MRS_INLINE unsigned mrs_get_read_parity(const mrs_retrograde_state *state)
{
    return !(state->ply & 1);
}

/* The frontier list of the successor occupancy with this `index`. */
MRS_INLINE const uint32_t *mrs_get_successor_frontier(const mrs_retrograde_state *state,
                                                      uint32_t index)
{
    return state->next->frontier[mrs_get_read_parity(state)] +
           (size_t)index * (state->frontier_capacity + 1);
}

/* The `no_removal` plane of the successor occupancy with this `index`, or null. */
MRS_INLINE const mrs_vec *mrs_get_successor_no_removal(const mrs_retrograde_state *state,
                                                       uint32_t index)
{
    return state->next->no_removal.words ? mrs_get_planes(&state->next->no_removal, index)
                                         : nullptr;
}

MRS_INLINE void mrs_set_dirty_flag(atomic_uchar *dirty_flags, size_t index, mrs_dirty_flag flag)
{
    atomic_store_explicit(&dirty_flags[index], flag, memory_order_relaxed);
}

/* Sets `flag` for the target of each transition of occupancy `index` that starts on a point of
 * `men`. The others store to a dummy byte, which is faster than an unpredictable branch. */
MRS_INLINE void mrs_flag_neighbors(atomic_uchar *dirty_flags,
                                   const mrs_transition_list *transitions, size_t index,
                                   uint64_t men, mrs_dirty_flag flag)
{
    atomic_uchar discarded;
    const mrs_transition *end = transitions->items + transitions->offsets[index + 1];
    for (const mrs_transition *transition = transitions->items + transitions->offsets[index];
         transition < end; transition++) {
        atomic_uchar *choices[] = {&discarded, &dirty_flags[transition->target]};
        mrs_set_dirty_flag(choices[mrs_test_bit(men, transition->from % 64)], 0, flag);
    }
}

/* A plane, with a list of vector indexes that includes all its non-zero vectors. Late plies
 * resolve so few positions that iterating over the list avoids most reads of the other planes. */
typedef struct mrs_nonzero_vectors {
    mrs_vec *plane;
    uint32_t *indexes;
    uint32_t count;
} mrs_nonzero_vectors;

MRS_INLINE void mrs_find_nonzero_vectors(mrs_nonzero_vectors *nonzero, size_t vector_count)
{
    const mrs_vec *plane = nonzero->plane;
    uint32_t *indexes = nonzero->indexes;
    uint32_t count = 0;
    for (uint32_t i = 0; i < vector_count; i++) {
        indexes[count] = i;
        count += mrs_is_nonzero(plane[i]);
    }
    nonzero->count = count;
}

/* Appends the set bits of `vector`, which is at `vector_index` in its plane, to a `list` of
 * `count` owner masks. It skips the padding from `owner_mask_count` on, and stops at capacity +
 * 1 entries. Returns the new count. */
MRS_INLINE uint32_t mrs_append_owner_masks(mrs_vec vector, uint32_t vector_index,
                                           uint32_t owner_mask_count, uint32_t *list,
                                           uint32_t count, uint32_t capacity)
{
    uint64_t words[MRS_VECTOR_WORDS];
    memcpy(words, &vector, sizeof words);
    for (unsigned nonzero_words = mrs_find_nonzero_words(vector);
         nonzero_words && count <= capacity;) {
        unsigned word = mrs_find_lsb(nonzero_words);
        uint32_t owner_mask =
            (vector_index << MRS_LOW_VARIABLES) + 64 * word + mrs_pop_lsb(&words[word]);
        nonzero_words ^= (unsigned)!words[word] << word;
        if (owner_mask >= owner_mask_count)
            break;
        list[count++] = owner_mask;
    }
    return count;
}

/* retrograde_state.c. Allocates a state that is zero except for `layer`, `next` and `previous`.
 * Destroy it even after a failure. */
[[nodiscard]] morris_status mrs_init_retrograde_state(mrs_job *job, mrs_retrograde_state *state,
                                                      morris_error **error);
void mrs_destroy_retrograde_state(mrs_job *job, mrs_retrograde_state *state);

/* resolve.c. Sets `resolved` to the unresolved positions of occupancy `index` whose best
 * conversion takes effect at this ply, and updates `resolve_plies`. */
void mrs_collect_conversions(const mrs_retrograde_state *state, size_t index, mrs_vec *resolved);
/* resolve.c. Records `resolved` in the bitmaps, the frontier and the scores, and flags the
 * predecessors for the next ply. */
void mrs_record_resolved(const mrs_retrograde_state *state, size_t index,
                         const mrs_nonzero_vectors *resolved);

/* ply.c. Runs the current ply for one occupancy. Clobbers every scratch plane. */
void mrs_run_occupancy_ply(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                           mrs_work_item item);
/* dense_frontier.c. Adds to `merge` the positions of `occupancy` from which `transition` is a
 * quiet move into the successor bitmap. Clobbers the scratch planes TEMP_1 and COFACTOR. */
void mrs_propagate_dense(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                         uint64_t occupancy, mrs_transition transition,
                         const mrs_merge_target *merge);

/* sparse_frontier.c. Adds to `found` the positions of `occupancy` from which the slide
 * `transition` is a quiet move into the successor's frontier list. */
void mrs_propagate_frontier(const mrs_retrograde_state *state, uint64_t occupancy,
                            mrs_transition transition, mrs_vec *found);
/* sparse_frontier.c. Clears each of `candidates` that has a quiet slide to a position that is
 * not won. Returns false, with `candidates` unchanged, if they exceed
 * mrs_get_candidate_capacity(); the caller must then use dense propagation. Clobbers
 * workspace->lists. */
[[nodiscard]] bool mrs_filter_loss_candidates(const mrs_retrograde_state *state,
                                              const mrs_workspace *workspace, size_t index,
                                              const mrs_nonzero_vectors *candidates);

/* flights.c. Recomputes `landings` for the occupancy with index `intermediate`, and flags its
 * origins if they changed. */
void mrs_update_landings(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                         size_t intermediate);
/* flights.c. Adds to `reached`, whose variables are 1 for the side to move, the positions with a
 * quiet flight into the successor bitmap. An odd ply reads only the landings that changed. */
void mrs_propagate_flights(const mrs_retrograde_state *state, const mrs_workspace *workspace,
                           size_t index, mrs_vec *reached);

/* retrograde.c. Solves a cyclic component whose conversions are scored, and backs up its scores. */
[[nodiscard]] morris_status mrs_run_retrograde_analysis(mrs_job *job,
                                                        const mrs_layer_component *component,
                                                        morris_error **error);

#endif
