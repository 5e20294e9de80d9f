/* transitions.c: computes the transitions of all occupancies of one size. They ignore bans, so the
 * reverse of every slide is also listed, and one list gives both successors and predecessors. */
#include "solver/transitions.h"

#include "solver/job_memory.h"

constexpr uint64_t TRANSITION_NS = 40;

typedef struct transition_task {
    const mrs_job *job;
    mrs_transition_kind kind;
    const mrs_occupancy_index *origins, *targets;
    mrs_transition_list *transitions;
} transition_task;

morris_status mrs_ensure_occupancies(mrs_job *job, unsigned men, morris_error **error)
{
    if (job->occupancies[men])
        return MORRIS_OK;
    job->occupancies[men] = mrs_load_occupancy_index(job->tables, men);
    if (!job->occupancies[men])
        return mrs_fail_memory(error);
    job->memory_used += (uint64_t)job->occupancies[men]->count * MRS_BYTES_PER_OCCUPANCY;
    return MORRIS_OK;
}

double mrs_estimate_transition_bytes(const morris_rules *rules, mrs_transition_kind kind,
                                     unsigned men, double occupancy_count)
{
    double points = rules->point_count;
    double per_occupancy = kind == MRS_REMOVE_MAN ? men : points - men;
    /* A slide is possible if its origin is occupied and its destination is not. */
    if (kind == MRS_SLIDE_MAN)
        per_occupancy *= rules->slides.count * men / (points * points - points + (points == 1));
    return occupancy_count * (per_occupancy * sizeof(mrs_transition) + sizeof(size_t));
}

static size_t count_transitions(const morris_rules *rules, mrs_transition_kind kind,
                                uint64_t occupancy)
{
    if (kind != MRS_SLIDE_MAN)
        return mrs_popcount(kind == MRS_REMOVE_MAN ? occupancy : rules->board & ~occupancy);
    size_t count = 0;
    for (uint64_t men = occupancy; men;)
        count += mrs_popcount(rules->neighbors[mrs_pop_lsb(&men)] & ~occupancy);
    return count;
}

/* Sets `from` and `to` of each transition of `occupancy`. Returns their number. */
static size_t list_transitions(const morris_rules *rules, mrs_transition_kind kind,
                               uint64_t occupancy, mrs_transition *transitions)
{
    size_t count = 0;
    for (uint64_t points = kind == MRS_ADD_MAN ? rules->board & ~occupancy : occupancy; points;) {
        uint8_t point = (uint8_t)mrs_pop_lsb(&points);
        if (kind == MRS_ADD_MAN)
            transitions[count++] = (mrs_transition){.from = MRS_NO_POINT, .to = point};
        else if (kind == MRS_REMOVE_MAN)
            transitions[count++] = (mrs_transition){.from = point, .to = MRS_NO_POINT};
        else
            for (uint64_t destinations = rules->neighbors[point] & ~occupancy; destinations;)
                transitions[count++] =
                    (mrs_transition){.from = point, .to = (uint8_t)mrs_pop_lsb(&destinations)};
    }
    return count;
}

/* Computes the transitions of occupancy `index`, in three passes so that cache misses overlap. */
static morris_status compute_transitions(void *context, unsigned, size_t index, morris_error **)
{
    const transition_task *task = context;
    uint64_t occupancy = task->origins->points[index];
    mrs_transition *transitions = task->transitions->items + task->transitions->offsets[index];
    size_t count = list_transitions(task->job->rules, task->kind, occupancy, transitions);
    uint64_t results[MRS_MAX_STEPS];
    for (size_t i = 0; i < count; i++) {
        results[i] = mrs_apply_transition(occupancy, transitions[i]);
        transitions[i].symmetry =
            (uint8_t)mrs_canonicalize_occupancy(task->job->group, &results[i]);
        mrs_prefetch_occupancy_slot(task->targets, results[i]);
    }
    for (size_t i = 0; i < count; i++)
        mrs_prefetch_occupancy(task->targets, results[i]);
    for (size_t i = 0; i < count; i++)
        transitions[i].target = mrs_find_occupancy(task->targets, results[i]);
    return MORRIS_OK;
}

morris_status mrs_ensure_transitions(mrs_job *job, mrs_transition_kind kind, unsigned men,
                                     morris_error **error)
{
    mrs_transition_list *transitions = &job->transitions[kind][men];
    if (transitions->offsets)
        return MORRIS_OK;
    unsigned target_men = men + (kind == MRS_ADD_MAN) - (kind == MRS_REMOVE_MAN);
    MRS_TRY(mrs_ensure_occupancies(job, men, error));
    MRS_TRY(mrs_ensure_occupancies(job, target_men, error));

    const mrs_occupancy_index *origins = job->occupancies[men];
    uint64_t total = 0;
    for (uint32_t i = 0; i < origins->count; i++)
        total += count_transitions(job->rules, kind, origins->points[i]);
    double bytes = (origins->count + 1.0) * sizeof(size_t) + (double)total * sizeof(mrs_transition);
    size_t *offsets = mrs_allocate_job_memory(job, bytes);
    if (!offsets)
        return mrs_fail_memory(error);
    *transitions = (mrs_transition_list){offsets, (mrs_transition *)(offsets + origins->count + 1),
                                         (size_t)bytes};
    for (uint32_t i = 0; i < origins->count; i++)
        offsets[i + 1] = offsets[i] + count_transitions(job->rules, kind, origins->points[i]);

    transition_task task = {job, kind, origins, job->occupancies[target_men], transitions};
    mrs_parallel_work work = {.run = compute_transitions,
                              .context = &task,
                              .item_count = origins->count,
                              .item_ns = TRANSITION_NS * total / (origins->count + 1U)};
    return mrs_run_parallel_for(job->executor, work, error);
}

morris_status mrs_ensure_flight_transitions(mrs_job *job, unsigned men, morris_error **error)
{
    MRS_TRY(mrs_ensure_transitions(job, MRS_REMOVE_MAN, men, error));
    return mrs_ensure_transitions(job, MRS_ADD_MAN, men - 1, error);
}

void mrs_free_transitions(mrs_job *job, mrs_transition_list *transitions)
{
    mrs_free_job_memory(job, transitions->offsets, transitions->bytes);
    *transitions = (mrs_transition_list){};
}
