/* estimate.c: the memory estimate mirrors the solver's allocations, and must change with them. The
 * constants for time and disk space are fitted to solves of the Morris games. */
#include "solver/estimate.h"

#include "solver/job_memory.h"
#include "solver/summaries.h"
#include "solver/transitions.h"
#include "tables/state_table.h"

#include <math.h>

constexpr double SECTOR_OVERHEAD_BYTES = 150;
constexpr double STORED_STATE_BYTES = 7;
constexpr double SECTOR_NS = 30000;
constexpr double MIN_OCCUPANCY_NS = 2500;

/* Roughly the fraction of the conceivable marks and used lines that play reaches, from solves of
 * small boards. Low values are the safe ones, because the graph solver enforces its limits as it
 * runs. */
constexpr double MARK_WEIGHT = 1.0 / 32;
constexpr double LINE_WEIGHT = 0.5;

mrs_workspace_sizes mrs_get_workspace_sizes(const mrs_job *job)
{
    unsigned men = job->plan->max_men;
    unsigned min_code_bits = job->plane_count == MRS_VALUE_PLANE_COUNT ? 2 : 8;
    double codes_per_run =
        fmax(mrs_compute_binomial(men, men / 2), 8.0 * MRS_BLOCK_BYTES / min_code_bits);
    double words_per_stream = ceil(codes_per_run / 64) + 2;
    double code_words =
        words_per_stream * (job->plane_count > MRS_DEFAULT_PLANE_COUNT ? 16 : min_code_bits);
    mrs_workspace_sizes sizes = {};
    if (!mrs_uses_graph_solver(job)) {
        sizes.plane_words = mrs_get_plane_words(job->ops, mrs_max(men, 10U));
        sizes.all_plane_words = sizes.plane_words * (MRS_SCRATCH_PLANE_COUNT + job->plane_count);
        sizes.plan_cache_words = (double)MRS_PLAN_CACHE_BYTES / sizeof(uint64_t);
        /* A word for each candidate, and two for each read that can be queued. */
        sizes.list_words = 3.0 * mrs_get_candidate_capacity(mrs_min(men, MRS_MAX_TABLE_MEN)) +
                           2 * MRS_MAX_QUEUED_READS + 2;
        sizes.vector_index_words = sizes.plane_words / 4;
        sizes.stream_words = words_per_stream * (job->plane_count + 1);
    }
    sizes.bytes = (sizes.all_plane_words + sizes.plan_cache_words + sizes.list_words +
                   sizes.vector_index_words + sizes.stream_words + code_words) *
                  sizeof(uint64_t);
    return sizes;
}

/* The number of subsets of at most `max_size` out of `count` items, where one of size k counts as
 * `weight` to the power k. */
static double count_subsets(unsigned count, unsigned max_size, double weight)
{
    double sum = 0;
    for (unsigned size = 0; size <= mrs_min(count, max_size); size++)
        sum += mrs_compute_binomial(count, size) * pow(weight, size);
    return sum;
}

/* A guess at the sets of used points that a side can have under `reuse_lines: false`, once its
 * opponent has lost `removed_count` men. Each line that adds points usually earns a removal. */
static double estimate_used_point_sets(const morris_rules *rules, unsigned removed_count,
                                       bool is_placing_over)
{
    unsigned line_count = removed_count + (is_placing_over && !mrs_do_placed_lines_count(rules));
    return fmin(count_subsets(rules->line_count, line_count, LINE_WEIGHT),
                ldexp(1, (int)rules->point_count));
}

/* A guess at the stored states per indexed position of `sector`. */
static double estimate_state_ratio(const morris_rules *rules, mrs_sector sector)
{
    if (!mrs_has_state_file(rules))
        return 0;
    unsigned men = mrs_count_sector_men(sector);
    unsigned hands = (unsigned)sector.mover_hand + sector.other_hand;
    unsigned removed_count = rules->total_men[0] + rules->total_men[1] - men - hands;
    double variants = 1;
    if (mrs_has_marks(rules) && hands)
        variants *= count_subsets(rules->point_count - men, removed_count, MARK_WEIGHT);
    if (!mrs_can_reuse_lines(rules))
        variants *= estimate_used_point_sets(rules, removed_count / 2, !hands) *
                    estimate_used_point_sets(rules, (removed_count + 1) / 2, !hands);
    if (rules->options.first_mover == MRS_FIRST_MOVER_FIRST_LINE && hands)
        variants *= 2;
    if ((mrs_has_tally(rules) || mrs_has_first_mover_pass(rules)) && !hands)
        variants *= 2;
    return variants - 1;
}

static double estimate_layer_states(const mrs_job *job, const mrs_layer *layer)
{
    double count = 0;
    for (uint32_t i = 0; mrs_has_state_file(job->rules) && i < layer->sector_count; i++) {
        mrs_sector sector = job->tables->sectors.items[layer->first_sector + i];
        count +=
            mrs_count_sector_positions(layer, sector) * estimate_state_ratio(job->rules, sector);
    }
    return count;
}

static double round_to_pages(double bytes)
{
    return bytes < (double)PTRDIFF_MAX ? (double)mrs_get_allocation_size((size_t)bytes) : bytes;
}

/* The bytes of one plane for every occupancy of `layer`, which may be null. */
static double get_plane_bytes(const mrs_job *job, const mrs_layer *layer)
{
    return layer ? round_to_pages(layer->occupancy_count *
                                  mrs_get_plane_words(job->ops, layer->men) * sizeof(uint64_t))
                 : 0;
}

/* The peak bytes per plane of mrs_create_removal_tables(): the result and its inputs, or else the
 * peak while its input is created. */
static double get_removal_peak_bytes(const mrs_job *job, const mrs_layer *layer,
                                     unsigned removal_count)
{
    if (!layer || removal_count == 0)
        return get_plane_bytes(job, layer);
    double own_bytes =
        get_plane_bytes(job, layer) * (1 + mrs_can_lack_removable_man(job->rules, layer));
    return fmax(own_bytes + get_plane_bytes(job, layer->after_removal),
                get_removal_peak_bytes(job, layer->after_removal, removal_count - 1));
}

/* The peak bytes of mrs_score_conversions(). */
static double get_conversion_bytes(const mrs_job *job, const mrs_layer *layer, bool placing)
{
    const mrs_layer *next = placing ? layer->after_placement : layer->after_move;
    if (!next)
        return 0;
    unsigned max_removals =
        placing || layer->can_move ? mrs_get_max_line_removals(job->rules, placing) : 0;
    double peak = get_plane_bytes(job, next) *
                  (max_removals + (next->component_index != layer->component_index));
    for (unsigned count = 1; count <= max_removals; count++)
        peak = fmax(peak, get_plane_bytes(job, next) * (max_removals - count) +
                              get_removal_peak_bytes(job, next, count));
    return peak * job->plane_count;
}

/* The bytes of the layer's mrs_retrograde_state. */
static double get_retrograde_bytes(const mrs_job *job, const mrs_layer *layer)
{
    unsigned men = mrs_min(layer->men, MRS_MAX_TABLE_MEN);
    double bytes = get_plane_bytes(job, layer) *
                   (3 + layer->can_pass + mrs_can_lack_removable_man(job->rules, layer));
    if (layer->flying_mask)
        bytes += 4 * mrs_count_occupancies(job->group, men - 1) *
                 mrs_get_plane_words(job->ops, men - 1) * sizeof(uint64_t);
    return bytes + layer->occupancy_count * mrs_get_retrograde_array_bytes(men);
}

/* The peak bytes while `component` is solved, without the job's permanent data. */
static double get_component_bytes(const mrs_job *job, const mrs_layer_component *component,
                                  double state_scale)
{
    double own_bytes = 0;
    double conversion_bytes = 0;
    double retrograde_bytes = 0;
    for (const mrs_layer *layer = component->layers;
         layer < component->layers + component->layer_count; layer++) {
        if (mrs_uses_graph_solver(job)) {
            own_bytes += (layer->positions + state_scale * estimate_layer_states(job, layer)) *
                         MRS_GRAPH_NODE_BYTES;
            continue;
        }
        own_bytes += get_plane_bytes(job, layer) * job->plane_count;
        conversion_bytes = fmax(conversion_bytes, fmax(get_conversion_bytes(job, layer, true),
                                                       get_conversion_bytes(job, layer, false)));
        retrograde_bytes += component->is_cyclic ? get_retrograde_bytes(job, layer) : 0;
    }
    return own_bytes + fmax(conversion_bytes, retrograde_bytes);
}

/* The occupancy indexes and transition lists that a job builds, by men on the board. */
typedef struct index_usage {
    bool occupancies[MRS_MAX_POINTS + 2];
    bool transitions[MRS_TRANSITION_KIND_COUNT][MRS_MAX_POINTS + 2];
} index_usage;

static void add_index_usage(const mrs_job *job, const mrs_layer *layer, index_usage *usage)
{
    unsigned men = layer->men;
    usage->occupancies[men] = true;
    if (mrs_uses_graph_solver(job))
        return;
    bool removes_men = mrs_get_max_line_removals(job->rules, false) || layer->flying_mask;
    usage->occupancies[men - (men > 0 && removes_men)] = true;
    usage->transitions[MRS_SLIDE_MAN][men] |= layer->can_move;
    usage->transitions[MRS_ADD_MAN][men] |= layer->after_placement != nullptr;
    usage->transitions[MRS_REMOVE_MAN][men] |= removes_men;
    if (layer->flying_mask)
        usage->transitions[MRS_ADD_MAN][men - 1] = true;
}

/* The bytes that stay allocated until the job ends. */
static double get_permanent_bytes(const mrs_job *job, const index_usage *usage)
{
    double bytes =
        MRS_OVERHEAD_BYTES + job->executor->thread_count *
                                 (MRS_THREAD_OVERHEAD_BYTES + mrs_get_workspace_sizes(job).bytes);
    for (unsigned men = 0; men <= job->plan->max_men; men++) {
        double occupancy_count =
            usage->occupancies[men] ? mrs_count_occupancies(job->group, men) : 0;
        bytes += occupancy_count * MRS_BYTES_PER_OCCUPANCY;
        for (mrs_transition_kind kind = 0; kind < MRS_TRANSITION_KIND_COUNT; kind++)
            if (usage->transitions[kind][men])
                bytes += round_to_pages(
                    mrs_estimate_transition_bytes(job->rules, kind, men, occupancy_count));
    }
    return bytes;
}

static double estimate_disk_bytes(const mrs_job *job, const mrs_layer *layer)
{
    double bytes_per_position = job->plane_count == MRS_VALUE_PLANE_COUNT ? 0.085 : 0.45;
    double bytes = layer->sector_count * SECTOR_OVERHEAD_BYTES;
    for (uint32_t i = layer->first_sector; i < layer->first_sector + layer->sector_count; i++)
        if (!mrs_should_summarize(job, layer, i))
            bytes += mrs_count_sector_positions(layer, job->tables->sectors.items[i]) *
                     bytes_per_position;
    return bytes;
}

morris_estimate mrs_estimate_job(const mrs_job *job, double state_scale)
{
    morris_estimate estimate = {.struct_size = sizeof estimate};
    index_usage usage = {};
    double state_count = 0;
    for (uint32_t index = 0; index < job->plan->component_count; index++) {
        const mrs_layer_component *component = &job->plan->components[index];
        if (mrs_is_component_solved(job->tables, component))
            continue;
        estimate.memory_bytes =
            fmax(estimate.memory_bytes, get_component_bytes(job, component, state_scale));
        for (const mrs_layer *layer = component->layers;
             layer < component->layers + component->layer_count; layer++) {
            add_index_usage(job, layer, &usage);
            estimate.sectors += layer->sector_count;
            estimate.positions += layer->positions;
            estimate.disk_bytes += estimate_disk_bytes(job, layer);
            state_count += state_scale * estimate_layer_states(job, layer);
        }
    }
    estimate.memory_bytes += estimate.sectors ? get_permanent_bytes(job, &usage) : 0;
    /* The graph solver reads solved sectors through the block cache, at up to 2 bytes a code. */
    if (mrs_uses_graph_solver(job))
        estimate.memory_bytes += 2 * estimate.positions + state_count * MRS_STATE_BYTES;
    estimate.positions += floor(state_count);
    estimate.disk_bytes += state_count * STORED_STATE_BYTES;
    return estimate;
}

uint64_t mrs_estimate_component_ns(const mrs_job *job, const mrs_layer_component *component)
{
    bool distances = job->plane_count > MRS_VALUE_PLANE_COUNT;
    double time_ns = 0;
    for (const mrs_layer *layer = component->layers;
         layer < component->layers + component->layer_count; layer++) {
        double plane_bits = layer->occupancy_count * ldexp(1, (int)layer->men);
        time_ns += layer->sector_count * SECTOR_NS;
        if (mrs_uses_graph_solver(job))
            time_ns += (layer->positions + estimate_layer_states(job, layer)) * MRS_GRAPH_NODE_NS;
        else if (component->is_cyclic)
            time_ns += layer->occupancy_count * (distances ? 40000 : 25000) *
                           (layer->flying_mask ? 3 : 1) +
                       plane_bits * (distances ? 40 : 6);
        else
            time_ns += layer->occupancy_count * (distances ? 4000 : MIN_OCCUPANCY_NS) +
                       plane_bits * (distances ? 8 : 1.5);
    }
    /* The cap keeps the sum over all components within 64 bits. */
    return (uint64_t)fmin(time_ns, 0x1p44);
}

double mrs_estimate_plan_ns(const mrs_job *job)
{
    double time_ns = 0;
    for (uint32_t i = 0; i < job->plan->component_count; i++)
        time_ns += (double)mrs_estimate_component_ns(job, &job->plan->components[i]);
    return time_ns;
}

double mrs_estimate_min_game_ns(const morris_rules *rules)
{
    if (mrs_has_gravity(rules))
        return 0;
    /* Alternate placings reach every number of men up to `max_men`. Half the board has the most
     * occupancies. */
    unsigned men = mrs_popcount(rules->start[MORRIS_WHITE] | rules->start[MORRIS_BLACK]);
    unsigned max_men = men + 2 * mrs_min(rules->hand[MORRIS_WHITE], rules->hand[MORRIS_BLACK]);
    men = mrs_max(men, mrs_min(max_men, rules->point_count / 2));
    return mrs_compute_binomial(rules->point_count, men) / MRS_MAX_GROUP_ORDER * MIN_OCCUPANCY_NS;
}
