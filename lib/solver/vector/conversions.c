/* conversions.c: a move scores as the position that it reaches or, if it completes lines, as the
 * best removals from that position. */
#include "solver/vector/conversions.h"

#include "solver/layer_cache.h"
#include "solver/vector/move_conditions.h"
#include "solver/vector/removal.h"

typedef struct conversion_task {
    const mrs_job *job;
    const mrs_layer *layer;
    mrs_rule_context rule_context;
    const mrs_transition_list *transitions; /* The layer's placings or slides. */
    /* The scores after a move, indexed by the number of removals that it earns. Entry 0 is null
     * if a move without a removal stays in the component. A null entry follows the last. */
    const mrs_truth_tables *successors[MRS_MAX_REMOVALS + 2];
    /* The storage of successors[1] and above. */
    mrs_truth_tables removal_tables[MRS_MAX_REMOVALS + 1];
    mrs_truth_tables flying; /* The positions whose side to move flies; empty if there are none. */
} conversion_task;

/* Some of the score planes of one transition, while their cofactor is extracted. */
typedef struct plane_batch {
    const mrs_permutation_plan *plan;
    const mrs_move_conditions *conditions;
    mrs_vec *cofactor;
    uint32_t target;       /* The index of the target occupancy. */
    unsigned first, count; /* The range of planes. */
} plane_batch;

static const mrs_vec *get_successor_planes(const plane_batch *planes, const mrs_truth_tables *table)
{
    return mrs_get_planes(table, planes->target) + planes->first * mrs_get_plane_stride(table);
}

/* Overwrites the cofactor with scores from `table` wherever the mover owns `cube_variables` and
 * completes `line_count` more lines, chosen from index `line` on. */
static void extract_removal_cubes(const plane_batch *planes, const mrs_truth_tables *table,
                                  uint32_t cube_variables, unsigned line, unsigned line_count)
{
    for (; line + line_count <= planes->conditions->line_count; line++) {
        uint32_t extended = cube_variables | planes->conditions->lines[line];
        if (line_count > 1) {
            extract_removal_cubes(planes, table, extended, line + 1, line_count - 1);
            continue;
        }
        mrs_cube cube = mrs_make_cofactor_cube(planes->plan, extended);
        mrs_extract_cofactor_cube(planes->plan, planes->cofactor,
                                  get_successor_planes(planes, table), mrs_get_plane_stride(table),
                                  planes->count, &cube);
    }
}

/* Merges the scores of one move into `merge`. Tables are applied in order of rising removal
 * count, so the largest count that a position earns wins. A move that is illegal, or is no
 * conversion, scores 0, which never raises a maximum. */
static void score_transition(const conversion_task *task, const mrs_workspace *workspace,
                             uint64_t occupancy, mrs_transition transition,
                             const mrs_merge_target *merge)
{
    const mrs_job *job = task->job;
    uint64_t target_occupancy = mrs_get_target_occupancy(job->group, occupancy, transition);
    mrs_move_conditions conditions;
    mrs_compute_move_conditions(&conditions, &task->rule_context, target_occupancy, transition);
    if (!task->successors[0] && conditions.line_count == 0)
        return;
    mrs_permutation_plan plan_storage;
    const mrs_permutation_plan *plan = mrs_get_permutation_plan(
        job->group, workspace, occupancy, target_occupancy, transition, &plan_storage);
    size_t stride = mrs_get_batch_stride(plan);
    unsigned batch = mrs_get_batch_size(plan, job->plane_count);
    size_t vector_count = plan->vector_count * batch;
    const mrs_truth_tables *no_removal_scores = task->successors[0];
    plane_batch planes = {plan,
                          &conditions,
                          mrs_get_scratch_plane(workspace, MRS_SCRATCH_COFACTOR),
                          transition.target,
                          0,
                          batch};
    for (; planes.first < job->plane_count; planes.first += batch, planes.cofactor += stride) {
        if (no_removal_scores)
            mrs_extract_cofactor(plan, planes.cofactor,
                                 get_successor_planes(&planes, no_removal_scores),
                                 mrs_get_plane_stride(no_removal_scores), batch);
        else
            mrs_fill_plane(planes.cofactor, vector_count, false);
        for (unsigned removal_count = 1;
             removal_count <= conditions.line_count && task->successors[removal_count];
             removal_count++)
            extract_removal_cubes(&planes, task->successors[removal_count], 0, 0, removal_count);
        mrs_clear_banned_moves(&conditions, plan, planes.cofactor, vector_count);
        mrs_permute_planes(plan, planes.cofactor, batch);
    }
    mrs_merge_planes(plan, mrs_get_scratch_plane(workspace, MRS_SCRATCH_COFACTOR), stride, merge);
}

/* The points of `occupancy` from which a flight to `to` can be a conversion. */
static uint64_t find_converting_origins(const conversion_task *task, uint64_t occupancy,
                                        unsigned to)
{
    if (task->successors[0])
        return occupancy;
    const mrs_lines *lines = task->rule_context.lines;
    uint64_t men = 0;
    for (unsigned i = 0; i < lines->lines_per_point; i++) {
        uint64_t others = lines->other_points[to * lines->lines_per_point + i];
        if (!(others & ~occupancy))
            men |= occupancy & ~others;
    }
    return men;
}

static void score_transitions(const conversion_task *task, const mrs_workspace *workspace,
                              uint64_t occupancy, const mrs_transition *transitions, size_t count,
                              const mrs_merge_target *merge)
{
    /* Most slides complete no line, so prefetching their removal tables would be wasted.
     * Flights, which have a mask, are listed only if they can complete one. */
    const mrs_truth_tables *prefetched = task->successors[0] ? task->successors[0]
                                         : merge->mask       ? task->successors[1]
                                                             : nullptr;
    for (size_t i = 0; i < count; i++) {
        if (prefetched && i + 1 < count)
            mrs_prefetch_planes(prefetched, transitions[i + 1].target);
        score_transition(task, workspace, occupancy, transitions[i], merge);
    }
}

/* Lists the flights from the occupancy with this `index` that can be conversions, except those
 * that are also slides. Returns their number. */
static size_t list_flights(const conversion_task *task, size_t index, mrs_transition *flights)
{
    const mrs_job *job = task->job;
    unsigned men = task->layer->men;
    uint64_t occupancy = job->occupancies[men]->points[index];
    const mrs_transition *lifts = job->transitions[MRS_REMOVE_MAN][men].items +
                                  job->transitions[MRS_REMOVE_MAN][men].offsets[index];
    size_t count = 0;
    for (uint64_t destinations = job->rules->board & ~occupancy; destinations;) {
        unsigned to = mrs_pop_lsb(&destinations);
        for (uint64_t origins =
                 find_converting_origins(task, occupancy, to) & ~job->rules->neighbors[to];
             origins;)
            flights[count++] = mrs_make_flight(
                job->group, &job->transitions[MRS_ADD_MAN][men - 1], occupancy,
                lifts[mrs_get_point_variable(occupancy, mrs_pop_lsb(&origins))], to);
    }
    return count;
}

static morris_status score_occupancy(void *context, unsigned worker, size_t index, morris_error **)
{
    const conversion_task *task = context;
    const mrs_job *job = task->job;
    const mrs_workspace *workspace = &job->workspaces[worker];
    const mrs_truth_tables *scores = &mrs_get_cached_layer(job, task->layer)->scores;
    uint64_t occupancy = job->occupancies[task->layer->men]->points[index];
    mrs_merge_target merge = {mrs_get_planes(scores, index), mrs_get_plane_stride(scores),
                              job->plane_count, true, nullptr};
    const size_t *offsets = task->transitions->offsets + index;
    score_transitions(task, workspace, occupancy, task->transitions->items + offsets[0],
                      offsets[1] - offsets[0], &merge);
    if (task->flying.words) {
        mrs_transition flights[MRS_MAX_STEPS];
        merge.mask = mrs_get_planes(&task->flying, 0);
        score_transitions(task, workspace, occupancy, flights, list_flights(task, index, flights),
                          &merge);
    }
    return MORRIS_OK;
}

static morris_status score_layer(mrs_job *job, conversion_task *task, morris_error **error)
{
    const mrs_layer *layer = task->layer;
    mrs_transition_kind kind = task->rule_context.placing ? MRS_ADD_MAN : MRS_SLIDE_MAN;
    MRS_TRY(mrs_ensure_transitions(job, kind, layer->men, error));
    task->transitions = &job->transitions[kind][layer->men];
    if (kind == MRS_SLIDE_MAN && layer->flying_mask) {
        MRS_TRY(mrs_ensure_flight_transitions(job, layer->men, error));
        MRS_TRY(mrs_create_material_plane(job, layer->men,
                                          mrs_mirror_material_mask(layer->flying_mask, layer->men),
                                          &task->flying, error));
    }
    mrs_parallel_work work = {.run = score_occupancy,
                              .context = task,
                              .item_count = (size_t)layer->occupancy_count,
                              .item_ns =
                                  8 * mrs_estimate_transition_ns(layer->men, job->plane_count)};
    return mrs_run_job_work(job, work, mrs_get_current_component(job)->is_cyclic ? 0.05 : 0.5,
                            error);
}

/* `next` is the layer after the move. The removal tables come first, which keeps the peak memory
 * within estimate.c's figure. */
static morris_status load_successors_and_score(mrs_job *job, conversion_task *task,
                                               const mrs_layer *next, morris_error **error)
{
    for (unsigned count = task->rule_context.max_removals; count > 0; count--) {
        MRS_TRY(mrs_create_removal_tables(job, next, count, &task->removal_tables[count], error));
        task->successors[count] = &task->removal_tables[count];
    }
    if (next->component_index != job->component_index)
        MRS_TRY(mrs_pin_layer(job, next, &task->successors[0], error));
    return score_layer(job, task, error);
}

morris_status mrs_score_conversions(mrs_job *job, const mrs_layer *layer, bool placing,
                                    morris_error **error)
{
    const mrs_layer *next = placing           ? layer->after_placement
                            : layer->can_move ? layer->after_move
                                              : nullptr;
    conversion_task task = {
        .job = job, .layer = layer, .rule_context = mrs_make_rule_context(job, layer, placing)};
    if (!next ||
        (next->component_index == job->component_index && task.rule_context.max_removals == 0))
        return MORRIS_OK;

    morris_status status = load_successors_and_score(job, &task, next, error);
    mrs_free_truth_tables(job, &task.flying);
    if (task.successors[0])
        mrs_unpin_layer(job, next);
    for (unsigned count = 1; count <= task.rule_context.max_removals; count++)
        mrs_free_truth_tables(job, &task.removal_tables[count]);
    return status;
}
