/* permutation.h: maps a successor's truth table back along a transition, for all owner masks at
 * once.
 *
 * A transition changes the occupancy in the same way whoever owns the men, so it only renames
 * variables. A plane of the target occupancy becomes a plane of the origin in three steps:
 *
 *   1. Cofactor: keep the half in which the arriving man is the mover's, dropping its variable.
 *   2. Permute: swap variables until the low ones are in the origin's order.
 *   3. Merge: insert the variable of the departing man, and combine with the origin's plane. The
 *      high variables are reordered here for free, by the choice of destination addresses.
 *
 * A placing skips the insertion, and a removal skips the cofactor. */
#ifndef MRS_PERMUTATION_H
#define MRS_PERMUTATION_H

#include "solver/transitions.h"
#include "solver/vector/planes.h"

constexpr unsigned MRS_NO_VARIABLE = 255;

/* The precomputed steps for one transition. */
typedef struct mrs_permutation_plan {
    unsigned men; /* The origin's men plus one; 0 in an unused entry of the plan cache. */
    unsigned target_variable_count;
    unsigned cofactor_variable; /* The arriving man's variable in the target, or MRS_NO_VARIABLE. */
    /* The departing man's variable in the origin, or MRS_NO_VARIABLE. */
    unsigned inserted_variable;
    size_t vector_count; /* Of one plane between steps 1 and 3; at least 2. */
    unsigned swap_count;
    /* The pairs that step 2 swaps, in order. High variables are numbered from 0. */
    uint8_t low_variables[2 * MRS_LOW_VARIABLES], high_variables[2 * MRS_LOW_VARIABLES];
    /* If `inserted_variable` is low, one input vector expands to two, this many vectors apart. */
    uint32_t swap_stride;
    /* Entry i is XORed into the destination address when incrementing the input index carries
     * into bit i. */
    uint32_t address_deltas[MRS_MAX_TABLE_MEN + 2 - MRS_LOW_VARIABLES];
} mrs_permutation_plan;

/* The destination of step 3. */
typedef struct mrs_merge_target {
    mrs_vec *planes;
    size_t stride; /* In vectors, from one plane to the next. */
    /* The number of planes. One or two are combined by OR, which is the maximum for value
     * scores. More are combined as the maximum of bit-sliced numbers. */
    unsigned count;
    bool owner;          /* The value of the inserted variable. */
    const mrs_vec *mask; /* If not null, only these owner masks change. */
} mrs_merge_target;

#define mrs_plan_permutation MRS_PER_CPU(mrs_plan_permutation)
#define mrs_extract_cofactor MRS_PER_CPU(mrs_extract_cofactor)
#define mrs_extract_cofactor_cube MRS_PER_CPU(mrs_extract_cofactor_cube)
#define mrs_permute_planes MRS_PER_CPU(mrs_permute_planes)
#define mrs_merge_planes MRS_PER_CPU(mrs_merge_planes)

/* The canonical occupancy that `transition` leads to from `occupancy`. */
MRS_INLINE uint64_t mrs_get_target_occupancy(const mrs_symmetry_group *group, uint64_t occupancy,
                                             mrs_transition transition)
{
    return mrs_apply_symmetry(group, transition.symmetry,
                              mrs_apply_transition(occupancy, transition));
}

/* Fills `plan`. `target_occupancy` is the result of mrs_get_target_occupancy(). */
void mrs_plan_permutation(mrs_permutation_plan *plan, const mrs_symmetry_group *group,
                          uint64_t occupancy, uint64_t target_occupancy, mrs_transition transition);

/* Returns the plan for `transition`. Most transitions need no symmetry, and their plans depend only
 * on the number of men and two variables, so the workspace caches them. Any other plan is computed
 * into `plan_storage`. */
MRS_INLINE const mrs_permutation_plan *
mrs_get_permutation_plan(const mrs_symmetry_group *group, const mrs_workspace *workspace,
                         uint64_t occupancy, uint64_t target_occupancy, mrs_transition transition,
                         mrs_permutation_plan *plan_storage)
{
    constexpr unsigned CACHE_WIDTH = MRS_MAX_TABLE_MEN + 2;
    static_assert(sizeof(mrs_permutation_plan) * CACHE_WIDTH * CACHE_WIDTH <= MRS_PLAN_CACHE_BYTES,
                  "MRS_PLAN_CACHE_BYTES is too small");
    mrs_permutation_plan *plan = plan_storage;
    if (transition.symmetry == 0) {
        unsigned row = transition.to == MRS_NO_POINT
                           ? 0
                           : 1 + mrs_get_point_variable(target_occupancy, transition.to);
        unsigned column = transition.from == MRS_NO_POINT
                              ? 0
                              : 1 + mrs_get_point_variable(occupancy, transition.from);
        plan = (mrs_permutation_plan *)workspace->plan_cache + (row * CACHE_WIDTH + column);
        if (plan->men == mrs_popcount(occupancy) + 1)
            return plan;
    }
    mrs_plan_permutation(plan, group, occupancy, target_occupancy, transition);
    return plan;
}

/* Step 1 for `count` planes that are `stride` vectors apart. The results are contiguous in
 * `out`. */
void mrs_extract_cofactor(const mrs_permutation_plan *plan, mrs_vec *restrict out,
                          const mrs_vec *restrict planes, size_t stride, unsigned count);

/* Like mrs_extract_cofactor(), but overwrites only `cube` in `out` and reads only what that
 * needs. */
void mrs_extract_cofactor_cube(const mrs_permutation_plan *plan, mrs_vec *restrict out,
                               const mrs_vec *restrict planes, size_t stride, unsigned count,
                               const mrs_cube *cube);

/* Step 2, in place, for `count` contiguous planes. */
void mrs_permute_planes(const mrs_permutation_plan *plan, mrs_vec *planes, unsigned count);

/* Step 3 for merge->count planes that are `stride` vectors apart. */
void mrs_merge_planes(const mrs_permutation_plan *plan, const mrs_vec *planes, size_t stride,
                      const mrs_merge_target *merge);

/* How many of `count` planes to put through steps 1 and 2 together. Small planes share the loop
 * overhead; a large plane goes alone so that it stays in the L1 cache between passes. */
MRS_INLINE unsigned mrs_get_batch_size(const mrs_permutation_plan *plan, unsigned count)
{
    return plan->vector_count * sizeof(mrs_vec) <= 1024 ? count : 1;
}

/* The distance in vectors between such planes. Large ones are padded by a cache line, so that
 * they do not map to the same cache sets. */
MRS_INLINE size_t mrs_get_batch_stride(const mrs_permutation_plan *plan)
{
    return plan->vector_count + (mrs_get_batch_size(plan, 2) == 1 ? 64 / sizeof(mrs_vec) : 0);
}

/* The cube in which the target's `variables` are all 1, in the variable order after step 1. */
MRS_INLINE mrs_cube mrs_make_cofactor_cube(const mrs_permutation_plan *plan, uint32_t variables)
{
    if (plan->cofactor_variable != MRS_NO_VARIABLE) {
        unsigned top = plan->target_variable_count - 1;
        uint32_t below = (1U << plan->cofactor_variable) - 1;
        if (plan->cofactor_variable < MRS_LOW_VARIABLES)
            variables = (variables & ~(below + 1) & ~(1U << top)) | (variables >> top)
                                                                        << plan->cofactor_variable;
        else
            variables = (variables & below) | (variables >> 1 & ~below);
    }
    return mrs_make_cube(variables, true);
}

/* A rough time for all three steps, used to size the batches of a parallel loop. */
MRS_INLINE uint64_t mrs_estimate_transition_ns(unsigned men, unsigned planes)
{
    return 50 + (uint64_t)2 * planes * mrs_count_vectors(men);
}

/* Prefetches up to 512 bytes of each plane of the occupancy with this `index`. */
MRS_INLINE void mrs_prefetch_planes(const mrs_truth_tables *table, size_t index)
{
    const uint64_t *words = table->words + index * table->occupancy_words;
    size_t word_count = table->plane_words < 64 ? table->plane_words : 64;
    for (size_t plane = 0; plane < table->occupancy_words; plane += table->plane_words)
        for (size_t word = 0; word < word_count; word += 8)
            __builtin_prefetch(words + plane + word);
}

#endif
