/* graph_path.c: each component is one graph, whose seeds are all its indexed positions.
 *
 * In format 2, the states that a graph finds are added to the tables' stored states, so later
 * graphs look them up instead of solving them again. Their order depends only on the rules, which
 * makes the state file the same after any sequence of resumed solves. */
#include "solver/graph_path.h"

#include "solver/estimate.h"
#include "solver/output_file.h"
#include "solver/sector_files.h"
#include "solver/transitions.h"
#include "tables/fetch.h"
#include "tables/graph_solver.h"
#include "tables/little_endian.h"
#include "tables/state_file.h"

#include <stdlib.h>

/* The state file is rewritten once the nodes solved since the last write exceed both this and the
 * number of states. That bounds the work that a kill loses, at a linear total cost. */
constexpr uint64_t MIN_CHECKPOINT_NODES = 1000000;

/* One component's seeds, numbered by sector and then in the order of the sector's entries. */
typedef struct component_graph {
    mrs_job *job;
    const mrs_layer_component *component;
    const mrs_occupancy_index *occupancies;
    /* The first seed of each of its sectors, and then the number of seeds. */
    uint32_t seed_offsets[2 * (MRS_MAX_TABLE_MEN + 1) + 1];
    uint32_t seed_count;
    mrs_probe_result *results; /* By seed. */
    mrs_state_table *states;
} component_graph;

static uint32_t count_owner_masks(const morris_tables *tables, mrs_sector sector)
{
    return tables->binomials.of[mrs_count_sector_men(sector)][sector.other_men];
}

static bool get_seed(void *context, uint32_t index, mrs_position *out)
{
    const component_graph *graph = context;
    const morris_tables *tables = graph->job->tables;
    uint32_t offset = 0;
    while (index >= graph->seed_offsets[offset + 1])
        offset++;
    index -= graph->seed_offsets[offset];
    mrs_sector sector = tables->sectors.items[graph->component->first_sector + offset];

    return mrs_make_indexed_position(
        tables, graph->occupancies, sector,
        mrs_split_entry_index(index, count_owner_masks(tables, sector)), out);
}

/* The first seed of `occupancy_index` in the component's sector with index `sector`. */
static uint32_t get_first_seed(const component_graph *graph, uint32_t sector,
                               uint32_t occupancy_index)
{
    const morris_tables *tables = graph->job->tables;
    return graph->seed_offsets[sector - graph->component->first_sector] +
           occupancy_index * count_owner_masks(tables, tables->sectors.items[sector]);
}

static uint32_t find_seed(void *context, const mrs_position *position)
{
    const component_graph *graph = context;
    const morris_tables *tables = graph->job->tables;
    uint32_t sector = mrs_find_position_sector(tables, position);
    if (sector < graph->component->first_sector || sector >= graph->component->end_sector)
        return graph->seed_count;
    mrs_table_index index = mrs_get_table_index(tables, graph->occupancies, position);
    return get_first_seed(graph, sector, index.occupancy_index) + index.owner_rank;
}

static morris_status report_progress(void *context, uint32_t expanded_count, morris_error **error)
{
    const component_graph *graph = context;
    mrs_executor *executor = graph->job->executor;
    uint64_t expanded_ns = mrs_min(expanded_count * MRS_GRAPH_NODE_NS, graph->job->unreported_ns);
    return mrs_report_progress(executor, executor->done + expanded_ns, error);
}

static void add_to_statistics(mrs_sector_header *header, mrs_probe_result result,
                              unsigned orbit_size)
{
    if (result.value == MORRIS_VALUE_WIN) {
        header->wins += orbit_size;
        header->longest_win = mrs_max(header->longest_win, result.distance);
    } else if (result.value == MORRIS_VALUE_LOSS) {
        header->losses += orbit_size;
        header->longest_loss = mrs_max(header->longest_loss, result.distance);
    } else if (result.value == MORRIS_VALUE_DRAW) {
        header->draws += orbit_size;
    }
}

/* The mrs_pack_fn of this path. An invalid position is stored as a loss in 0, and not counted. */
static void pack_results(const void *context, const mrs_workspace *workspace, const mrs_run *run,
                         mrs_sector_header *header)
{
    const component_graph *graph = context;
    const morris_tables *tables = graph->job->tables;
    uint32_t sector = mrs_find_sector(&tables->sectors, run->sector);
    const mrs_probe_result *results =
        graph->results + get_first_seed(graph, sector, run->first_occupancy);
    size_t count = (size_t)run->occupancy_count * run->owner_mask_count;
    memset(workspace->codes, 0, mrs_get_code_bytes(count, run->code_bits));
    for (size_t i = 0; i < count; i++) {
        mrs_probe_result result = results[i];
        add_to_statistics(
            header, result,
            graph->occupancies->orbit_sizes[run->first_occupancy + i / run->owner_mask_count]);
        if (result.value == MORRIS_VALUE_UNKNOWN)
            result = (mrs_probe_result){MORRIS_VALUE_LOSS, 0};
        uint32_t code = mrs_encode_result(&tables->manifest, result);
        if (run->code_bits == 2)
            workspace->codes[i / 4] |= (uint8_t)(code << i % 4 * 2);
        else
            mrs_store_le(workspace->codes + i * (run->code_bits / 8), run->code_bits / 8, code);
    }
}

/* The states that a graph may add to the `stored_count` so far, by the limit on positions. */
static uint32_t get_remaining_positions(const mrs_job *job, uint32_t stored_count)
{
    return (uint32_t)mrs_max(job->max_graph_positions - job->plan->positions - stored_count, 0.0);
}

/* The same by the limit on memory. */
static uint32_t get_remaining_memory_states(const component_graph *graph, uint32_t stored_count)
{
    double used_bytes = (double)graph->job->memory_used + graph->seed_count * MRS_GRAPH_NODE_BYTES +
                        stored_count * MRS_STATE_BYTES;
    double state_count = ((double)graph->job->max_memory - used_bytes) /
                         (MRS_GRAPH_NODE_BYTES + 2 * MRS_STATE_BYTES);
    return (uint32_t)mrs_clamp(state_count, 0.0, (double)MRS_MAX_GRAPH_POSITIONS);
}

[[nodiscard]] static morris_status solve_graph(component_graph *graph, uint32_t stored_count,
                                               morris_error **error)
{
    const mrs_job *job = graph->job;
    /* Format 1 keeps no states, and its estimate covers their memory. */
    bool keeps_states = job->tables->manifest.version > 1;
    uint32_t position_limit =
        keeps_states ? get_remaining_positions(job, stored_count) : MRS_MAX_GRAPH_POSITIONS;
    uint32_t memory_limit =
        keeps_states ? get_remaining_memory_states(graph, stored_count) : MRS_MAX_GRAPH_POSITIONS;
    mrs_graph_problem problem = {.tables = job->tables,
                                 .probe_stored = mrs_probe_stored_position,
                                 .states = graph->states,
                                 .max_state_count = mrs_min(position_limit, memory_limit),
                                 .seed_count = graph->seed_count,
                                 .context = graph,
                                 .get_seed = get_seed,
                                 .find_seed = find_seed,
                                 .report_progress = report_progress};
    morris_status status = mrs_solve_graph(&problem, graph->results, error);
    if (status == MORRIS_E_LIMIT && memory_limit < position_limit)
        return mrs_fail(error, status,
                        "this game is too large to solve: it has over %.0f positions, which exceed "
                        "the memory limit of %.0f MB",
                        job->plan->positions + stored_count + memory_limit,
                        (double)job->max_memory / 1e6);
    if (status == MORRIS_E_LIMIT)
        return mrs_fail(error, MORRIS_E_UNSUPPORTED,
                        "this game is too large to solve: with \"%s\" the limit is %u positions, "
                        "and it has more",
                        job->support.limiting_rule, (unsigned)job->max_graph_positions);
    if (status == MORRIS_E_NOT_FOUND)
        return mrs_fail(error, MORRIS_E_UNSUPPORTED,
                        "the solver cannot order the sectors of a game with \"%s\"",
                        job->support.limiting_rule);
    return status;
}

[[nodiscard]] static morris_status
solve_and_save(component_graph *graph, mrs_state_table *stored_states, morris_error **error)
{
    mrs_job *job = graph->job;
    const mrs_layer_component *component = graph->component;
    if (!graph->results || !graph->states)
        return mrs_fail_memory(error);
    MRS_TRY(solve_graph(graph, stored_states->count, error));
    for (unsigned i = 0; i < component->layer_count; i++)
        MRS_TRY(mrs_save_layer(job, &component->layers[i], pack_results, graph, error));
    if (!mrs_has_state_file(job->rules))
        return MORRIS_OK;
    for (uint32_t i = 0; i < graph->states->count; i++)
        if (!mrs_add_state(stored_states, &graph->states->positions[i], graph->states->results[i]))
            return mrs_fail_memory(error);
    stored_states->covered_sector_count =
        mrs_max(stored_states->covered_sector_count, component->end_sector);
    return MORRIS_OK;
}

/* Solves the current component, and adds the size of its graph to *node_count. */
[[nodiscard]] static morris_status solve_component(mrs_job *job, mrs_state_table *stored_states,
                                                   uint64_t *node_count, morris_error **error)
{
    const mrs_layer_component *component = mrs_get_current_component(job);
    unsigned men = component->layers->men;
    MRS_TRY(mrs_ensure_occupancies(job, men, error));
    component_graph graph = {
        .job = job, .component = component, .occupancies = job->occupancies[men]};
    for (uint32_t i = 0; i < component->end_sector - component->first_sector; i++) {
        mrs_sector sector = job->tables->sectors.items[component->first_sector + i];
        graph.seed_count += graph.occupancies->count * count_owner_masks(job->tables, sector);
        graph.seed_offsets[i + 1] = graph.seed_count;
    }
    graph.results = calloc(graph.seed_count + 1, sizeof *graph.results);
    graph.states = mrs_create_state_table();
    job->unreported_ns = mrs_estimate_component_ns(job, component);
    morris_status status = solve_and_save(&graph, stored_states, error);
    job->executor->done += job->unreported_ns;
    *node_count += graph.seed_count + (graph.states ? graph.states->count : 0);
    free(graph.results);
    mrs_destroy_state_tables(graph.states);
    return status;
}

static morris_status write_bytes(void *output, uint64_t offset, const void *bytes, size_t count,
                                 morris_error **error)
{
    return mrs_write_output(output, offset, bytes, count, error);
}

[[nodiscard]] static morris_status save_states(const morris_tables *tables,
                                               const mrs_state_table *states, morris_error **error)
{
    if (tables->directory == MRS_NO_FILE || !mrs_has_state_file(tables->rules))
        return MORRIS_OK;
    mrs_output_file output;
    MRS_TRY(mrs_open_output(&output, tables, MRS_STATE_FILE_NAME, error));
    return mrs_finish_output(
        &output, mrs_write_state_file(&tables->manifest, states, write_bytes, &output, error),
        error);
}

morris_status mrs_run_graph_path(mrs_job *job, morris_error **error)
{
    mrs_state_table *states = nullptr;
    MRS_TRY(mrs_load_stored_states(job->tables, &states, error));
    uint32_t saved_sector_count = states->covered_sector_count;
    uint64_t unsaved_node_count = 0;
    for (; job->component_index < job->plan->component_count; job->component_index++) {
        if (!mrs_is_component_solved(job->tables, mrs_get_current_component(job)))
            MRS_TRY(solve_component(job, states, &unsaved_node_count, error));
        MRS_TRY(mrs_flush_overdue_commits(&job->commits, error));
        bool is_last = job->component_index + 1 == job->plan->component_count;
        if (states->covered_sector_count > saved_sector_count &&
            (is_last || unsaved_node_count >= mrs_max(MIN_CHECKPOINT_NODES, states->count))) {
            MRS_TRY(save_states(job->tables, states, error));
            saved_sector_count = states->covered_sector_count;
            unsaved_node_count = 0;
        }
    }
    return MORRIS_OK;
}
