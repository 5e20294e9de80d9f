/* kernels.c: the entry points of the vector solver for one CPU level. */
#include "solver/layer_cache.h"
#include "solver/vector/conversions.h"
#include "solver/vector/pack.h"
#include "solver/vector/retrograde_state.h"
#include "solver/vector/terminals.h"

typedef struct finish_task {
    const mrs_job *job;
    const mrs_layer *layer;
    mrs_truth_tables valid; /* The positions that are in one of the layer's sectors. */
    /* Pinned for mrs_score_terminals(), if the layer has passes. */
    const mrs_truth_tables *after_pass;
} finish_task;

static morris_status finish_occupancy(void *context, unsigned worker, size_t index, morris_error **)
{
    const finish_task *task = context;
    const mrs_workspace *workspace = &task->job->workspaces[worker];
    mrs_score_terminals(task->job, workspace, task->layer, index,
                        mrs_get_scratch_plane(workspace, MRS_SCRATCH_RESOLVED));
    mrs_back_up_scores(task->job, task->layer, index, mrs_get_planes(&task->valid, 0));
    return MORRIS_OK;
}

static morris_status finish_all_occupancies(mrs_job *job, finish_task *task, morris_error **error)
{
    const mrs_layer *layer = task->layer;
    if (layer->can_pass && layer->key.ban_plies)
        MRS_TRY(mrs_pin_layer(job, layer->after_move, &task->after_pass, error));
    MRS_TRY(mrs_ensure_occupancies(job, layer->men, error));
    MRS_TRY(mrs_create_material_plane(job, layer->men, layer->material_mask, &task->valid, error));
    mrs_parallel_work work = {.run = finish_occupancy,
                              .context = task,
                              .item_count = (size_t)layer->occupancy_count,
                              .item_ns = mrs_estimate_transition_ns(layer->men, job->plane_count)};
    return mrs_run_job_work(job, work, 0.1, error);
}

/* Finishes an acyclic layer. All its moves are conversions, so it needs no retrograde analysis. */
static morris_status finish_layer(mrs_job *job, const mrs_layer *layer, morris_error **error)
{
    finish_task task = {.job = job, .layer = layer};
    morris_status status = finish_all_occupancies(job, &task, error);
    mrs_free_truth_tables(job, &task.valid);
    if (task.after_pass)
        mrs_unpin_layer(job, layer->after_move);
    return status;
}

static morris_status solve_component(mrs_job *job, const mrs_layer_component *component,
                                     morris_error **error)
{
    for (unsigned i = 0; i < component->layer_count; i++) {
        MRS_TRY(mrs_score_conversions(job, &component->layers[i], false, error));
        MRS_TRY(mrs_score_conversions(job, &component->layers[i], true, error));
    }
    return component->is_cyclic ? mrs_run_retrograde_analysis(job, component, error)
                                : finish_layer(job, component->layers, error);
}

const mrs_solver_ops MRS_PER_CPU(mrs_solver_ops) = {MRS_LOW_VARIABLES, solve_component,
                                                    mrs_pack_run, mrs_unpack_run};
