/* removal.c: computes the best removal as the maximum, over the removable men, of the scores
 * with one man fewer. The men to remove belong to the layer's side to move, so their variables
 * are 0. */
#include "solver/vector/removal.h"

#include "base/error.h"
#include "solver/layer_cache.h"
#include "solver/vector/permutation.h"

typedef struct removal_task {
    const mrs_job *job;
    const mrs_layer *layer;
    mrs_truth_tables *table; /* The result. */
    /* The scores after one removal; null if every removal ends the game. */
    const mrs_truth_tables *after;
    /* The layer's own scores, for the positions that have no removable man. Null if there are no
     * such positions, or if the layer is not solved yet. */
    const mrs_truth_tables *no_removal_scores;
    mrs_truth_tables remaining_removals; /* The storage of `after` if more removals follow. */
    /* The positions in which a removal wins by lose_below; may be empty. */
    mrs_truth_tables terminal_removals;
} removal_task;

/* Runs a statement for each line through `point` that lies within `occupancy`, with `cube` set
 * to the positions in which the side to move holds that line. */
#define FOR_LINES(cube, lines, occupancy, point, ...)                                         \
    for (unsigned line_ = 0; line_ < (lines)->lines_per_point; line_++) {                     \
        uint64_t others_ = (lines)->other_points[(point) * (lines)->lines_per_point + line_]; \
        if (!(others_ & ~(occupancy))) {                                                      \
            mrs_cube cube = mrs_make_cube(                                                    \
                (uint32_t)mrs_extract_bits(others_ | mrs_bit(point), occupancy), false);      \
            __VA_ARGS__;                                                                      \
        }                                                                                     \
    }

/* The union of the lines that lie within `occupancy`. */
static uint64_t find_line_points(const mrs_lines *lines, uint64_t occupancy)
{
    uint64_t found = 0;
    for (uint32_t i = 0; i < lines->count; i++)
        found |= lines->points[i] & -(uint64_t)!(lines->points[i] & ~occupancy);
    return found;
}

/* Sets `plane` to the complement of `cube`. */
static void fill_outside(mrs_vec *plane, size_t vector_count, mrs_cube cube)
{
    mrs_fill_plane(plane, vector_count, true);
    mrs_clear_cube(plane, vector_count, cube);
}

/* Sets `unprotected` to the positions in which the side to move has a man outside its complete
 * lines. `mask` is a scratch plane, and is left all ones. */
static void find_unprotected(const mrs_lines *lines, uint64_t occupancy, size_t vector_count,
                             mrs_vec *unprotected, mrs_vec *mask)
{
    uint64_t men = find_line_points(lines, occupancy);
    mrs_cube no_free_man = mrs_make_cube((uint32_t)mrs_extract_bits(~men, occupancy), true);
    fill_outside(unprotected, vector_count, no_free_man);
    mrs_fill_plane(mask, vector_count, true);
    while (men) {
        unsigned point = mrs_pop_lsb(&men);
        FOR_LINES(line, lines, occupancy, point, mrs_clear_cube(mask, vector_count, line))
        /* The result is already set wherever the side to move has a man on no line. */
        mrs_cube is_victim = mrs_make_cube(1U << mrs_get_point_variable(occupancy, point), false);
        mrs_cube both = {is_victim.lanes, is_victim.high | no_free_man.high, is_victim.flip};
        MRS_FOR_CUBE(vector_index, both, vector_count,
                     unprotected[vector_index] |= mask[vector_index] & both.lanes)
        FOR_LINES(line, lines, occupancy, point, mrs_set_cube(mask, vector_count, line))
    }
}

/* Sets `removable` to the positions that have a removable man. `unprotected` is read only under
 * `protect: always`. */
static void find_removable(const mrs_job *job, const mrs_layer *layer, const mrs_vec *unprotected,
                           mrs_vec *removable)
{
    size_t vector_count = mrs_count_vectors(layer->men);
    if (mrs_do_lines_always_protect(job->rules))
        memcpy(removable, unprotected, vector_count * sizeof *unprotected);
    else
        fill_outside(removable, vector_count, mrs_make_cube((1U << layer->men) - 1, true));
}

void mrs_find_removable(const mrs_job *job, const mrs_workspace *workspace, const mrs_layer *layer,
                        uint64_t occupancy, mrs_vec *removable)
{
    mrs_vec *unprotected = mrs_get_scratch_plane(workspace, MRS_SCRATCH_TEMP_2);
    if (mrs_do_lines_always_protect(job->rules))
        find_unprotected(&job->rules->lines_of[layer->key.side], occupancy,
                         mrs_count_vectors(layer->men), unprotected,
                         mrs_get_scratch_plane(workspace, MRS_SCRATCH_MASK));
    find_removable(job, layer, unprotected, removable);
}

/* Merges the scores after the removal `transition` into `merge`. A removal has no cofactor, so a
 * plan without swaps reads the successor's planes in place. */
static void merge_removal(const removal_task *task, const mrs_workspace *workspace,
                          uint64_t occupancy, mrs_transition transition,
                          const mrs_merge_target *merge)
{
    const mrs_job *job = task->job;
    mrs_permutation_plan plan_storage;
    const mrs_permutation_plan *plan = mrs_get_permutation_plan(
        job->group, workspace, occupancy,
        mrs_get_target_occupancy(job->group, occupancy, transition), transition, &plan_storage);
    const mrs_vec *source = mrs_get_planes(task->after, transition.target);
    size_t source_stride = mrs_get_plane_stride(task->after);
    if (plan->swap_count == 0) {
        mrs_merge_planes(plan, source, source_stride, merge);
        return;
    }
    mrs_vec *cofactor = mrs_get_scratch_plane(workspace, MRS_SCRATCH_COFACTOR);
    size_t stride = mrs_get_batch_stride(plan);
    unsigned batch = mrs_get_batch_size(plan, job->plane_count);
    for (unsigned plane = 0; plane < job->plane_count; plane += batch) {
        mrs_extract_cofactor(plan, cofactor + plane * stride, source + plane * source_stride,
                             source_stride, batch);
        mrs_permute_planes(plan, cofactor + plane * stride, batch);
    }
    mrs_merge_planes(plan, cofactor, stride, merge);
}

/* Merges the removal of each man of the occupancy with this `index`, masking out the positions
 * in which that man is protected. `mask` is all ones before and after. */
static void merge_all_removals(const removal_task *task, const mrs_workspace *workspace,
                               size_t index, const mrs_vec *unprotected, mrs_vec *mask)
{
    const mrs_job *job = task->job;
    const mrs_lines *lines = &job->rules->lines_of[task->layer->key.side];
    const mrs_transition_list *transitions = &job->transitions[MRS_REMOVE_MAN][task->layer->men];
    uint64_t occupancy = job->occupancies[task->layer->men]->points[index];
    bool always_protects = mrs_do_lines_always_protect(job->rules);
    uint64_t line_points =
        mrs_do_lines_protect(job->rules) ? find_line_points(lines, occupancy) : 0;
    size_t vector_count = mrs_count_vectors(task->layer->men);
    mrs_merge_target merge = {mrs_get_planes(task->table, index), mrs_get_plane_stride(task->table),
                              job->plane_count, false, nullptr};
    for (size_t i = transitions->offsets[index], end = transitions->offsets[index + 1]; i < end;
         i++) {
        mrs_transition transition = transitions->items[i];
        if (i + 1 < end)
            mrs_prefetch_planes(task->after, transitions->items[i + 1].target);
        merge.mask = mrs_test_bit(line_points, transition.from) ? mask : nullptr;
        if (merge.mask && always_protects)
            FOR_LINES(line, lines, occupancy, transition.from,
                      mrs_clear_cube(mask, vector_count, line))
        else if (merge.mask)
            FOR_LINES(line, lines, occupancy, transition.from,
                      MRS_FOR_CUBE(vector_index, line, vector_count,
                                   mask[vector_index] &= ~(unprotected[vector_index] & line.lanes)))
        merge_removal(task, workspace, occupancy, transition, &merge);
        if (merge.mask)
            FOR_LINES(line, lines, occupancy, transition.from,
                      mrs_set_cube(mask, vector_count, line))
    }
}

/* Scores the removals that have no successor table: one that ends the game gets the best score,
 * and one with no removable man gets the position's own score. */
static void score_special_removals(const removal_task *task, size_t index, const mrs_vec *removable)
{
    size_t stride = mrs_get_plane_stride(task->table);
    for (size_t plane = 0; plane < task->job->plane_count; plane++) {
        mrs_vec *scores = mrs_get_planes(task->table, index) + plane * stride;
        for (size_t i = 0; i < mrs_count_vectors(task->layer->men); i++) {
            if (task->terminal_removals.words)
                scores[i] |= removable[i] & mrs_get_planes(&task->terminal_removals, 0)[i];
            if (task->no_removal_scores)
                scores[i] |= ~removable[i] &
                             mrs_get_planes(task->no_removal_scores, index)[plane * stride + i];
        }
    }
}

static morris_status score_occupancy(void *context, unsigned worker, size_t index, morris_error **)
{
    const removal_task *task = context;
    const mrs_job *job = task->job;
    const mrs_workspace *workspace = &job->workspaces[worker];
    unsigned side = task->layer->key.side;
    uint64_t occupancy = job->occupancies[task->layer->men]->points[index];
    if (!find_line_points(&job->rules->lines_of[!side], occupancy))
        return MORRIS_OK;
    mrs_vec *unprotected = mrs_get_scratch_plane(workspace, MRS_SCRATCH_TEMP_2);
    mrs_vec *mask = mrs_get_scratch_plane(workspace, MRS_SCRATCH_MASK);
    if (mrs_do_lines_protect(job->rules))
        find_unprotected(&job->rules->lines_of[side], occupancy,
                         mrs_count_vectors(task->layer->men), unprotected, mask);
    if (task->after)
        merge_all_removals(task, workspace, index, unprotected, mask);
    if (task->terminal_removals.words || task->no_removal_scores) {
        find_removable(job, task->layer, unprotected, mask);
        score_special_removals(task, index, mask);
    }
    return MORRIS_OK;
}

/* The layer's material balances in which losing one man loses the game for the side to move. */
static uint32_t get_terminal_removal_mask(const mrs_job *job, const mrs_layer *layer)
{
    uint32_t material_mask = 0;
    for (unsigned men = 1; men <= layer->men; men++)
        if (mrs_has_too_few_men(job->rules, men - 1 + layer->key.mover_hand))
            material_mask |= 1U << (layer->men - men);
    return material_mask & layer->material_mask;
}

static morris_status fill_table(mrs_job *job, removal_task *task, morris_error **error)
{
    const mrs_layer *layer = task->layer;
    MRS_TRY(task->after ? mrs_ensure_transitions(job, MRS_REMOVE_MAN, layer->men, error)
                        : mrs_ensure_occupancies(job, layer->men, error));
    MRS_TRY(mrs_create_truth_tables(job, (size_t)layer->occupancy_count, layer->men,
                                    job->plane_count, task->table, error));
    uint32_t material_mask = get_terminal_removal_mask(job, layer);
    if (material_mask)
        MRS_TRY(mrs_create_material_plane(job, layer->men, material_mask, &task->terminal_removals,
                                          error));
    mrs_parallel_work work = {.run = score_occupancy,
                              .context = task,
                              .item_count = (size_t)layer->occupancy_count,
                              .item_ns = layer->men *
                                         mrs_estimate_transition_ns(layer->men, job->plane_count)};
    return mrs_run_job_work(job, work, mrs_get_current_component(job)->is_cyclic ? 0.05 : 0.3,
                            error);
}

static morris_status load_inputs_and_fill(mrs_job *job, removal_task *task, unsigned removal_count,
                                          morris_error **error)
{
    const mrs_layer *layer = task->layer;
    if (layer->after_removal && removal_count == 1) {
        MRS_TRY(mrs_pin_layer(job, layer->after_removal, &task->after, error));
    } else if (layer->after_removal) {
        MRS_TRY(mrs_create_removal_tables(job, layer->after_removal, removal_count - 1,
                                          &task->remaining_removals, error));
        task->after = &task->remaining_removals;
    }
    if (mrs_can_lack_removable_man(job->rules, layer) &&
        layer->component_index != job->component_index)
        MRS_TRY(mrs_pin_layer(job, layer, &task->no_removal_scores, error));
    return fill_table(job, task, error);
}

morris_status mrs_create_removal_tables(mrs_job *job, const mrs_layer *layer,
                                        unsigned removal_count, mrs_truth_tables *table,
                                        morris_error **error)
{
    removal_task task = {.job = job, .layer = layer, .table = table};
    morris_status status = load_inputs_and_fill(job, &task, removal_count, error);
    mrs_free_truth_tables(job, &task.terminal_removals);
    if (task.no_removal_scores)
        mrs_unpin_layer(job, layer);
    if (task.after && removal_count == 1)
        mrs_unpin_layer(job, layer->after_removal);
    mrs_free_truth_tables(job, &task.remaining_removals);
    return status;
}
