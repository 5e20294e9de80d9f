/* planes.h: operations on bit planes and cubes.
 *
 * An *occupancy* is the set of a position's occupied points, and an *owner mask* has one bit per
 * man that says whose it is. A *plane* is a truth table for one occupancy of `men` points: it has
 * one variable per man, and so one bit per owner mask. A variable is 1 for a man of the side that
 * just moved, unless a comment says otherwise. A plane has at least two vectors, so that it always
 * has a high variable to swap with. A small occupancy is padded to that size with dummy variables,
 * on which no bit depends. */
#ifndef MRS_PLANES_H
#define MRS_PLANES_H

#include "solver/job_memory.h"
#include "solver/vector/vector.h"

#include <string.h>

/* The variables of a plane, including dummy ones. */
MRS_INLINE unsigned mrs_count_variables(unsigned men)
{
    return men > MRS_LOW_VARIABLES ? men : MRS_LOW_VARIABLES + 1;
}

MRS_INLINE size_t mrs_count_vectors(unsigned men)
{
    return (size_t)1 << (mrs_count_variables(men) - MRS_LOW_VARIABLES);
}

/* The leading words of a plane that hold each owner mask once, without the padding's copies. */
MRS_INLINE size_t mrs_count_words(unsigned men)
{
    return men > MRS_WORD_VARIABLES ? (size_t)1 << (men - MRS_WORD_VARIABLES) : 1;
}

/* The bits of such a word that are in use: all of them unless `men` is below 6. */
MRS_INLINE uint64_t mrs_get_used_word_bits(unsigned men)
{
    return men < MRS_WORD_VARIABLES ? mrs_bit(1U << men) - 1 : UINT64_MAX;
}

/* The first plane of the occupancy with this `index`. */
MRS_INLINE mrs_vec *mrs_get_planes(const mrs_truth_tables *table, size_t index)
{
    return (mrs_vec *)(table->words + index * table->occupancy_words);
}

/* The distance in vectors from one plane of an occupancy to its next. */
MRS_INLINE size_t mrs_get_plane_stride(const mrs_truth_tables *table)
{
    return table->plane_words / MRS_VECTOR_WORDS;
}

MRS_INLINE bool mrs_test_plane_bit(const mrs_vec *plane, uint32_t owner_mask)
{
    return mrs_test_bit(((const uint64_t *)plane)[owner_mask / 64], owner_mask % 64);
}

/* The variable of the man on `point`: its rank among the points of `occupancy`. */
MRS_INLINE unsigned mrs_get_point_variable(uint64_t occupancy, unsigned point)
{
    return mrs_popcount(occupancy & (mrs_bit(point) - 1));
}

/* Sets every bit to `value`. The asm statement and the unrolling keep compilers from calling
 * memset(), which is slow for the many planes of a few vectors. */
MRS_INLINE void mrs_fill_plane(mrs_vec *plane, size_t vector_count, bool value)
{
    mrs_vec vector = mrs_splat_bool(value);
    __asm__("" : "+m"(vector));
    for (size_t i = 0; i < vector_count; i += 2)
        plane[i] = plane[i + 1] = vector;
}

/* Exchanges the sides. Negating every variable reverses the order of a truth table's bits. */
MRS_INLINE void mrs_swap_colors(mrs_vec *plane, size_t vector_count)
{
    for (size_t i = 0, j = vector_count - 1; i < j; i++, j--) {
        mrs_vec first = mrs_reverse_vector(plane[i]);
        plane[i] = mrs_reverse_vector(plane[j]);
        plane[j] = first;
    }
}

/* Copies the first 2^men bits to all values of the dummy variables. Call it after setting single
 * bits of a plane. */
MRS_INLINE void mrs_replicate_padding(mrs_vec *plane, unsigned men)
{
    if (men > MRS_LOW_VARIABLES)
        return;
    uint64_t *words = (uint64_t *)plane;
    words[0] &= mrs_get_used_word_bits(men);
    for (unsigned dummy = men; dummy < MRS_WORD_VARIABLES; dummy++)
        words[0] |= words[0] << (1U << dummy);
    for (size_t i = mrs_count_words(men); i < (size_t)2 * MRS_VECTOR_WORDS; i++)
        words[i] = words[i - mrs_count_words(men)];
}

/* Sets exactly the owner masks whose popcount k has bit k set in `material_mask`. Each such k is a
 * *material balance*: one split of the men between the sides. */
MRS_INLINE void mrs_fill_by_material(mrs_vec *plane, unsigned men, uint32_t material_mask)
{
    uint64_t *words = (uint64_t *)plane;
    for (size_t i = 0; i < mrs_count_words(men); i++) {
        words[i] = 0;
        for (uint64_t remaining = material_mask >> mrs_popcount(i); remaining;)
            words[i] |= mrs_get_popcount_mask(mrs_pop_lsb(&remaining));
    }
    mrs_replicate_padding(plane, men);
}

/* Allocates `table` as a single plane filled by mrs_fill_by_material(). The caller frees it. */
[[nodiscard]] static inline morris_status mrs_create_material_plane(mrs_job *job, unsigned men,
                                                                    uint32_t material_mask,
                                                                    mrs_truth_tables *table,
                                                                    morris_error **error)
{
    MRS_TRY(mrs_create_truth_tables(job, 1, men, 1, table, error));
    mrs_fill_by_material(mrs_get_planes(table, 0), men, material_mask);
    return MORRIS_OK;
}

/* The same material balances counted for the other side: bit k becomes bit men - k. */
MRS_INLINE uint32_t mrs_mirror_material_mask(uint32_t material_mask, unsigned men)
{
    uint32_t mirrored = 0;
    for (uint64_t remaining = material_mask; remaining;)
        mirrored |= 1U << (men - mrs_pop_lsb(&remaining));
    return mirrored;
}

/* A cube is a conjunction of variables: here, the owner masks in which some men all belong to
 * one side. "This line is complete" is a cube. */
typedef struct mrs_cube {
    mrs_vec lanes; /* The bits of a vector that satisfy the low variables. */
    /* A vector index i satisfies the high variables if (i ^ flip) has all the bits of `high`. */
    size_t high, flip;
} mrs_cube;

/* The cube in which every variable in the mask `variables` equals `value`. */
MRS_INLINE mrs_cube mrs_make_cube(uint32_t variables, bool value)
{
    size_t high = variables >> MRS_LOW_VARIABLES;
    return (mrs_cube){mrs_get_cube_lanes(variables, value), high, value ? 0 : high};
}

/* Runs a statement with `vector_index` set to each vector that intersects `cube`. `vector_count`
 * may span several planes that are contiguous in memory. */
#define MRS_FOR_CUBE(vector_index, cube, vector_count, ...)                                       \
    for (size_t next_ = (cube).high; next_ < (vector_count); next_ = (next_ + 1) | (cube).high) { \
        size_t vector_index =                                                                     \
            next_ ^ (cube).flip; /* NOLINT: a name cannot be put in parentheses. */               \
        __VA_ARGS__;                                                                              \
    }

MRS_INLINE void mrs_set_cube(mrs_vec *plane, size_t vector_count, mrs_cube cube){
    MRS_FOR_CUBE(vector_index, cube, vector_count, plane[vector_index] |= cube.lanes)}

MRS_INLINE void mrs_clear_cube(mrs_vec *plane, size_t vector_count, mrs_cube cube){
    MRS_FOR_CUBE(vector_index, cube, vector_count, plane[vector_index] &= ~cube.lanes)}

/* `plane &= other` within `cube`; the rest of `plane` is unchanged. */
MRS_INLINE void mrs_intersect_within_cube(mrs_vec *plane, const mrs_vec *other, size_t vector_count,
                                          mrs_cube cube)
{
    MRS_FOR_CUBE(vector_index, cube, vector_count,
                 plane[vector_index] &= other[vector_index] | ~cube.lanes)
}

/* The scratch planes of a workspace. A function's comment names those that it clobbers. */
typedef enum mrs_scratch_plane : unsigned {
    MRS_SCRATCH_RESOLVED, /* The positions that the current ply resolves. */
    MRS_SCRATCH_REACHED,  /* The positions that have a move into a successor bitmap. */
    MRS_SCRATCH_MASK,     /* The positions to which an operation is restricted. */
    MRS_SCRATCH_TEMP_1,
    MRS_SCRATCH_TEMP_2,
    MRS_SCRATCH_COFACTOR /* The first of `plane_count` planes that are being permuted. */
} mrs_scratch_plane;
static_assert(MRS_SCRATCH_COFACTOR == MRS_SCRATCH_PLANE_COUNT);

MRS_INLINE mrs_vec *mrs_get_scratch_plane(const mrs_workspace *workspace,
                                          mrs_scratch_plane plane_index)
{
    return (mrs_vec *)(workspace->planes + plane_index * workspace->plane_words);
}

#endif
