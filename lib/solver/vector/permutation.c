/* permutation.c: plans and applies the variable permutation of a transition. permutation.h
 * describes its three steps. */
#include "solver/vector/permutation.h"

/* The label of a variable that stands for no man. */
constexpr uint8_t DUMMY_LABEL = MRS_NO_VARIABLE;

/* Sets labels[v] to the origin variable that variable v of the cofactor must become. `map` is
 * the transition's symmetry. Cofactoring a low variable moves the top variable into its slot;
 * cofactoring a high one shifts the higher variables down. The label of the departing man, on
 * `from`, goes to an unused slot. */
static void label_variables(const mrs_permutation_plan *plan, const uint8_t *map,
                            uint64_t occupancy, uint64_t target_occupancy, unsigned from,
                            uint8_t *labels)
{
    unsigned cofactor = plan->cofactor_variable;
    unsigned gap = cofactor < MRS_LOW_VARIABLES ? MRS_NO_VARIABLE : cofactor;
    for (uint8_t variable = 0; occupancy; variable++) {
        unsigned point = mrs_pop_lsb(&occupancy);
        unsigned slot = mrs_get_point_variable(target_occupancy, map[point]);
        labels[point == from ? MRS_MAX_TABLE_MEN + 1 : slot - (slot > gap)] = variable;
    }
    if (cofactor < MRS_LOW_VARIABLES)
        labels[cofactor] = labels[plan->target_variable_count - 1];
}

/* A vector has no free slot for a new low variable, so the merge inserts it as a high variable
 * and swaps the two. This chooses the swap's partner: a variable that must end up high, and that
 * occupies the inserted variable's slot until the merge. */
static void plan_low_insertion(mrs_permutation_plan *plan, unsigned men, uint8_t *labels)
{
    plan->swap_stride = 1;
    if (men <= MRS_LOW_VARIABLES)
        return;
    unsigned slot = plan->inserted_variable;
    if (labels[slot] < MRS_LOW_VARIABLES || labels[slot] == DUMMY_LABEL)
        for (slot = men - 2; labels[slot] < MRS_LOW_VARIABLES || labels[slot] == DUMMY_LABEL;)
            slot--;
    plan->swap_stride = 1U << (labels[slot] - MRS_LOW_VARIABLES);
    labels[slot] = (uint8_t)plan->inserted_variable;
}

static void add_swap(mrs_permutation_plan *plan, uint8_t *labels, unsigned low, unsigned high)
{
    plan->low_variables[plan->swap_count] = (uint8_t)low;
    plan->high_variables[plan->swap_count++] = (uint8_t)(high - MRS_LOW_VARIABLES);
    uint8_t label = labels[low];
    labels[low] = labels[high];
    labels[high] = label;
}

/* Finds low-high swaps that bring every low label to its own slot, by following the cycles of
 * the permutation. */
static void plan_swaps(mrs_permutation_plan *plan, uint8_t *labels, unsigned variables)
{
    plan->swap_count = 0;
    for (unsigned high = MRS_LOW_VARIABLES; high < variables; high++)
        while (labels[high] < MRS_LOW_VARIABLES)
            add_swap(plan, labels, labels[high], high);
    /* A cycle among low variables alone uses the first high variable as a temporary. */
    for (unsigned low = 0; low < MRS_LOW_VARIABLES; low++) {
        if (labels[low] == low || labels[low] >= MRS_LOW_VARIABLES)
            continue;
        add_swap(plan, labels, low, MRS_LOW_VARIABLES);
        while (labels[MRS_LOW_VARIABLES] < MRS_LOW_VARIABLES)
            add_swap(plan, labels, labels[MRS_LOW_VARIABLES], MRS_LOW_VARIABLES);
    }
}

/* Incrementing an index flips its bits 0 to i, so the destination address changes by the XOR of
 * those variables' destination bits. */
static void plan_address_deltas(mrs_permutation_plan *plan, const uint8_t *labels,
                                unsigned variables)
{
    uint32_t delta = 0;
    for (unsigned high = MRS_LOW_VARIABLES; high < variables; high++) {
        delta ^= labels[high] == DUMMY_LABEL ? plan->inserted_variable == MRS_NO_VARIABLE
                                             : 1U << (labels[high] - MRS_LOW_VARIABLES);
        plan->address_deltas[high - MRS_LOW_VARIABLES] = delta;
    }
    plan->address_deltas[variables - MRS_LOW_VARIABLES] = 0;
}

void mrs_plan_permutation(mrs_permutation_plan *plan, const mrs_symmetry_group *group,
                          uint64_t occupancy, uint64_t target_occupancy, mrs_transition transition)
{
    const uint8_t *map = group->maps[transition.symmetry];
    bool has_cofactor = transition.to != MRS_NO_POINT;
    plan->men = mrs_popcount(occupancy) + 1;
    plan->target_variable_count = mrs_count_variables(mrs_popcount(target_occupancy));
    plan->cofactor_variable = has_cofactor
                                  ? mrs_get_point_variable(target_occupancy, map[transition.to])
                                  : MRS_NO_VARIABLE;
    plan->inserted_variable = transition.from == MRS_NO_POINT
                                  ? MRS_NO_VARIABLE
                                  : mrs_get_point_variable(occupancy, transition.from);
    unsigned variables = mrs_count_variables(plan->target_variable_count - has_cofactor);
    plan->vector_count = mrs_count_vectors(variables);

    uint8_t labels[MRS_MAX_TABLE_MEN + 2];
    memset(labels, DUMMY_LABEL, sizeof labels);
    label_variables(plan, map, occupancy, target_occupancy, transition.from, labels);
    if (plan->cofactor_variable < MRS_LOW_VARIABLES)
        labels[plan->target_variable_count - 1] = DUMMY_LABEL;
    if (plan->inserted_variable < MRS_LOW_VARIABLES)
        plan_low_insertion(plan, mrs_popcount(occupancy), labels);
    plan_swaps(plan, labels, variables);
    plan_address_deltas(plan, labels, variables);
}

/* Inserts a 0 into `index` at the power of two `bit`. Returns `index` if `bit` is 0. */
MRS_INLINE size_t insert_zero_bit(size_t index, size_t bit)
{
    return index + (index & -bit);
}

/* Swaps a low variable with the top one, across `lower` and `upper`, and returns the half in
 * which it is 1. */
MRS_INLINE mrs_vec get_positive_cofactor(unsigned kind, mrs_swap_operands operands, mrs_vec lower,
                                         mrs_vec upper)
{
    mrs_swap_variables(kind, operands, &lower, &upper);
    return upper;
}

MRS_INLINE void extract_low_cofactor(unsigned kind, const mrs_permutation_plan *plan,
                                     mrs_vec *restrict out, const mrs_vec *restrict planes,
                                     size_t stride, unsigned count)
{
    mrs_swap_operands operands = mrs_make_swap_operands(kind, plan->cofactor_variable);
    size_t vector_count = plan->vector_count;
    size_t half = mrs_count_vectors(plan->target_variable_count) / 2;
    /* A cofactor of one vector is duplicated to fill the minimum of two. */
    size_t second = half > 1;
    for (; count > 0; count--, planes += stride, out += vector_count) {
        for (size_t i = 0; i < vector_count; i += 2) {
            out[i] = get_positive_cofactor(kind, operands, planes[i], planes[i + half]);
            out[i + 1] = get_positive_cofactor(kind, operands, planes[i + second],
                                               planes[i + second + half]);
        }
    }
}

void mrs_extract_cofactor(const mrs_permutation_plan *plan, mrs_vec *restrict out,
                          const mrs_vec *restrict planes, size_t stride, unsigned count)
{
    if (plan->cofactor_variable < MRS_LOW_VARIABLES) {
        MRS_DISPATCH_KIND(plan->cofactor_variable,
                          extract_low_cofactor(kind, plan, out, planes, stride, count));
        return;
    }
    size_t vector_count = plan->vector_count;
    size_t bit = plan->cofactor_variable == MRS_NO_VARIABLE
                     ? 0
                     : (size_t)1 << (plan->cofactor_variable - MRS_LOW_VARIABLES);
    /* The offset to the second vector of each output pair; 0 duplicates a single vector. */
    size_t second = bit == 1 ? mrs_count_vectors(plan->target_variable_count) > 2 ? 2 : 0 : 1;
    for (planes += bit; count > 0; count--, planes += stride, out += vector_count) {
        for (size_t i = 0; i < vector_count; i += 2) {
            const mrs_vec *pair = planes + insert_zero_bit(i, bit);
            out[i] = pair[0];
            out[i + 1] = pair[second];
        }
    }
}

/* A `kind`, beside those of MRS_DISPATCH_KIND, for a variable that is high or absent. */
constexpr unsigned HIGH_KIND = 1;

MRS_INLINE void extract_cube(unsigned kind, const mrs_permutation_plan *plan, mrs_vec *restrict out,
                             const mrs_vec *restrict planes, size_t stride, unsigned count,
                             mrs_cube cube)
{
    mrs_swap_operands operands =
        mrs_make_swap_operands(kind, kind == HIGH_KIND ? 0 : plan->cofactor_variable);
    size_t vector_count = plan->vector_count;
    size_t half = mrs_count_vectors(plan->target_variable_count) / 2;
    size_t bit = kind == HIGH_KIND ? (size_t)1 << (plan->cofactor_variable - MRS_LOW_VARIABLES) : 0;
    for (; count > 0; count--, planes += stride, out += vector_count) {
        for (size_t i = cube.high; i < vector_count; i = (i + 1) | cube.high) {
            const mrs_vec *source = planes + insert_zero_bit(i & (half - 1), bit);
            mrs_vec cofactor = kind == HIGH_KIND
                                   ? source[bit]
                                   : get_positive_cofactor(kind, operands, source[0], source[half]);
            out[i] = mrs_select_bits(cube.lanes, cofactor, out[i]);
        }
    }
}

void mrs_extract_cofactor_cube(const mrs_permutation_plan *plan, mrs_vec *restrict out,
                               const mrs_vec *restrict planes, size_t stride, unsigned count,
                               const mrs_cube *cube)
{
    if (plan->cofactor_variable < MRS_LOW_VARIABLES)
        MRS_DISPATCH_KIND(plan->cofactor_variable,
                          extract_cube(kind, plan, out, planes, stride, count, *cube));
    else
        extract_cube(HIGH_KIND, plan, out, planes, stride, count, *cube);
}

/* Swaps variable `low` with the high variable whose index bit is `bit`, over `pairs` pairs of
 * vectors. */
MRS_INLINE void swap_in_planes(unsigned kind, unsigned low, size_t bit, mrs_vec *planes,
                               size_t pairs)
{
    mrs_swap_operands operands = mrs_make_swap_operands(kind, low);
#pragma GCC unroll 2
    for (size_t i = 0; i < pairs; i++) {
        mrs_vec *zero = planes + insert_zero_bit(i, bit);
        mrs_swap_variables(kind, operands, zero, zero + bit);
    }
}

void mrs_permute_planes(const mrs_permutation_plan *plan, mrs_vec *planes, unsigned count)
{
    size_t pairs = plan->vector_count * count / 2;
    for (unsigned i = 0; i < plan->swap_count; i++) {
        unsigned low = plan->low_variables[i];
        MRS_DISPATCH_KIND(
            low, swap_in_planes(kind, low, (size_t)1 << plan->high_variables[i], planes, pairs));
    }
}

/* Combines one vector from each of `count` planes into `target`: by OR for one plane, and
 * otherwise as the bit-sliced maximum, in which the most significant differing plane decides. */
MRS_INLINE void combine_vectors(unsigned count, mrs_vec *target, size_t stride,
                                const mrs_vec *vectors, const mrs_vec *mask)
{
    if (count == 1) {
        *target |= mask ? *vectors & *mask : *vectors;
        return;
    }
    mrs_vec differing[MRS_MAX_PLANE_COUNT];
    mrs_vec larger = {};
#pragma GCC unroll 8
    for (unsigned plane = 0; plane < count; plane++) {
        differing[plane] = target[plane * stride] ^ vectors[plane];
        larger = mrs_select_bits(differing[plane], vectors[plane], larger);
    }
    if (mask)
        larger &= *mask;
#pragma GCC unroll 8
    for (unsigned plane = 0; plane < count; plane++)
        target[plane * stride] ^= differing[plane] & larger;
}

/* Inserting a low variable with the value `owner` expands `vector` to two. Returns the one in
 * which the swap's partner equals `half_index`. */
MRS_INLINE mrs_vec insert_low_variable(unsigned kind, mrs_swap_operands operands, mrs_vec vector,
                                       bool owner, bool half_index)
{
    mrs_vec pair[2] = {{0}, {0}};
    pair[owner] = vector;
    mrs_swap_variables(kind, operands, &pair[0], &pair[1]);
    return pair[half_index];
}

/* Merges one input vector of each plane at the destination index `address`. */
MRS_INLINE void merge_vector(unsigned kind, mrs_swap_operands operands, const mrs_vec *planes,
                             size_t stride, mrs_merge_target merge, size_t address,
                             size_t swap_stride)
{
    unsigned half_count = kind == HIGH_KIND ? 1 : 2;
#pragma GCC unroll 2
    for (unsigned half_index = 0; half_index < half_count; half_index++, address += swap_stride) {
        mrs_vec vectors[MRS_MAX_PLANE_COUNT];
#pragma GCC unroll 8
        for (unsigned plane = 0; plane < merge.count; plane++) {
            mrs_vec vector = planes[plane * stride];
            vectors[plane] = kind == HIGH_KIND ? vector
                                               : insert_low_variable(kind, operands, vector,
                                                                     merge.owner, half_index);
        }
        combine_vectors(merge.count, merge.planes + address, merge.stride, vectors,
                        merge.mask ? merge.mask + address : nullptr);
    }
}

MRS_INLINE void merge_all_vectors(unsigned kind, const mrs_permutation_plan *plan,
                                  const mrs_vec *planes, size_t stride, mrs_merge_target merge)
{
    bool high = kind == HIGH_KIND;
    mrs_swap_operands operands = mrs_make_swap_operands(kind, high ? 0 : plan->inserted_variable);
    size_t vector_count = plan->vector_count;
    size_t swap_stride = high ? 0 : plan->swap_stride;
    size_t first_delta = plan->address_deltas[0];
    size_t address = 0;
    if (high && plan->inserted_variable != MRS_NO_VARIABLE && merge.owner)
        address = (size_t)1 << (plan->inserted_variable - MRS_LOW_VARIABLES);
    for (size_t i = 0; i < vector_count; i += 2) {
        merge_vector(kind, operands, planes + i, stride, merge, address, swap_stride);
        address ^= first_delta;
        merge_vector(kind, operands, planes + i + 1, stride, merge, address, swap_stride);
        address ^= plan->address_deltas[mrs_find_lsb(i + 2)];
    }
}

/* The assignments that look redundant, here and below, make a field of `merge` a compile-time
 * constant in one inlined copy of the loop. */
MRS_INLINE void merge_by_kind(const mrs_permutation_plan *plan, const mrs_vec *planes,
                              size_t stride, mrs_merge_target merge)
{
    if (plan->inserted_variable >= MRS_LOW_VARIABLES) {
        merge_all_vectors(HIGH_KIND, plan, planes, stride, merge);
    } else if (merge.owner) {
        merge.owner = true;
        MRS_DISPATCH_KIND(plan->inserted_variable,
                          merge_all_vectors(kind, plan, planes, stride, merge));
    } else {
        merge.owner = false;
        MRS_DISPATCH_KIND(plan->inserted_variable,
                          merge_all_vectors(kind, plan, planes, stride, merge));
    }
}

static void merge_plane(const mrs_permutation_plan *plan, const mrs_vec *plane,
                        mrs_merge_target merge)
{
    merge.count = 1;
    if (merge.mask) {
        merge_by_kind(plan, plane, 0, merge);
    } else {
        merge.mask = nullptr;
        merge_by_kind(plan, plane, 0, merge);
    }
}

void mrs_merge_planes(const mrs_permutation_plan *plan, const mrs_vec *planes, size_t stride,
                      const mrs_merge_target *merge)
{
    mrs_merge_target specialized = *merge;
    if (merge->count <= MRS_VALUE_PLANE_COUNT) {
        for (unsigned plane = 0; plane < merge->count;
             plane++, specialized.planes += specialized.stride)
            merge_plane(plan, planes + plane * stride, specialized);
    } else if (merge->count == MRS_DEFAULT_PLANE_COUNT) {
        specialized.count = MRS_DEFAULT_PLANE_COUNT;
        merge_by_kind(plan, planes, stride, specialized);
    } else {
        /* Other plane counts are rare, so they share one unspecialized loop. */
        merge_all_vectors(plan->inserted_variable >= MRS_LOW_VARIABLES   ? HIGH_KIND
                          : plan->inserted_variable < MRS_WORD_VARIABLES ? 0
                                                                         : plan->inserted_variable,
                          plan, planes, stride, specialized);
    }
}
