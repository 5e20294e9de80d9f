/* graph_solver.c: expands the graph breadth-first, reverses its edges, and resolves the nodes in
 * order of distance. The time is linear in the number of edges.
 *
 * A turn to a terminal or stored position is no edge. Each node keeps only the best result among
 * such turns, its *external* result, which takes effect when the analysis reaches its distance. A
 * terminal node's external result is its own. Wins and losses can have distances of either parity.
 */
#include "tables/graph_solver.h"

#include "base/array.h"
#include "base/error.h"
#include "position/turns.h"
#include "tables/exact.h"

#include <stdlib.h>

constexpr uint32_t NODES_PER_REPORT = 4096;
constexpr size_t MAX_EDGE_COUNT = UINT32_MAX;

typedef struct graph_node {
    /* The external result, and the final one once `is_resolved`. In tables without distances the
     * analysis starts from distance 0, and its distances are discarded. */
    int32_t distance;
    uint8_t value;
    bool is_resolved;
    uint32_t open_edge_count; /* The edges that do not yet lead to a win for the opponent. */
} graph_node;

typedef struct game_graph {
    const mrs_graph_problem *problem;
    morris_error **error;
    graph_node *nodes;
    uint32_t *successors; /* The edges of each node in turn. */
    uint32_t node_count;
    size_t edge_count, node_capacity, edge_capacity;

    /* Of the node that is being expanded. The move generator's callback cannot return a status. */
    mrs_probe_result external;
    morris_status status;

    /* The predecessors of node i are predecessors[predecessor_offsets[i]] up to, but not including,
     * predecessors[predecessor_offsets[i + 1]]. */
    uint32_t *predecessor_offsets, *predecessors;
    uint32_t *schedule;      /* The nodes with an external win or loss, sorted by its distance. */
    uint32_t *schedule_ends; /* By distance: the end of its part of `schedule`. */
    int32_t max_external_distance;
    uint32_t *queue; /* The resolved nodes, in order of distance. */
    uint32_t queue_size;
} game_graph;

[[nodiscard]] static morris_status add_edge(game_graph *graph, uint32_t successor)
{
    if (graph->edge_count == MAX_EDGE_COUNT ||
        !mrs_reserve_array(&graph->successors, &graph->edge_capacity, graph->edge_count + 1))
        return mrs_fail_memory(graph->error);
    graph->successors[graph->edge_count++] = successor;
    return MORRIS_OK;
}

[[nodiscard]] static morris_status add_state_edge(game_graph *graph, const mrs_position *after)
{
    const mrs_graph_problem *problem = graph->problem;
    mrs_position state = mrs_canonicalize_state(problem->tables, after);
    uint32_t index = mrs_find_state(problem->states, &state);
    if (index == MRS_NO_STATE) {
        index = problem->states->count;
        if (index >= problem->max_state_count)
            return MORRIS_E_LIMIT;
        if (!mrs_add_state(problem->states, &state, mrs_make_wdl_result(MORRIS_VALUE_UNKNOWN)))
            return mrs_fail_memory(graph->error);
    }
    return add_edge(graph, problem->seed_count + index);
}

/* Records a turn to `after`, as an edge or in graph->external. */
[[nodiscard]] static morris_status add_turn(game_graph *graph, const mrs_position *after)
{
    const mrs_graph_problem *problem = graph->problem;
    const morris_rules *rules = problem->tables->rules;
    /* Expanding a seed detects that it is blocked, which saves that test on most edges. */
    if (problem->seed_count && !mrs_has_extra_state(after) &&
        !mrs_get_material_status(rules, after)) {
        uint32_t seed = problem->find_seed(problem->context, after);
        if (seed < problem->seed_count)
            return add_edge(graph, seed);
    }
    mrs_terminal_status terminal_status = mrs_get_terminal_status(rules, after);
    mrs_probe_result result;
    if (terminal_status) {
        result = mrs_get_terminal_probe_result(problem->tables, terminal_status);
    } else {
        bool is_node = false;
        MRS_TRY(problem->probe_stored(problem->tables, after, &is_node, &result, graph->error));
        if (is_node)
            return add_state_edge(graph, after);
        if (result.value == MORRIS_VALUE_UNKNOWN)
            return MORRIS_E_NOT_FOUND;
    }
    graph->external = mrs_get_better_result(graph->external, mrs_back_up_result(result));
    return MORRIS_OK;
}

static void visit_turn(void *context, morris_turn, const mrs_position *after)
{
    game_graph *graph = context;
    if (!graph->status)
        graph->status = add_turn(graph, after);
}

/* Appends the next node and its edges. */
[[nodiscard]] static morris_status expand_node(game_graph *graph)
{
    const mrs_graph_problem *problem = graph->problem;
    const morris_rules *rules = problem->tables->rules;
    uint32_t index = graph->node_count;
    size_t first_edge = graph->edge_count;
    mrs_position position;
    bool is_valid = true;
    if (index < problem->seed_count)
        is_valid = problem->get_seed(problem->context, index, &position);
    else
        position = problem->states->positions[index - problem->seed_count];

    /* A loss without a distance is worse than the result of any turn. */
    graph->external = mrs_make_wdl_result(is_valid ? MORRIS_VALUE_LOSS : MORRIS_VALUE_UNKNOWN);
    mrs_terminal_status terminal_status = is_valid ? mrs_get_terminal_status(rules, &position) : 0;
    if (terminal_status)
        graph->external = mrs_get_terminal_probe_result(problem->tables, terminal_status);
    else if (is_valid)
        mrs_visit_turns(rules, &position, visit_turn, graph);
    MRS_TRY(graph->status);

    if (!mrs_reserve_array(&graph->nodes, &graph->node_capacity, (size_t)index + 1))
        return mrs_fail_memory(graph->error);
    graph->nodes[graph->node_count++] =
        (graph_node){.distance = mrs_max(graph->external.distance, 0),
                     .value = (uint8_t)graph->external.value,
                     .open_edge_count = (uint32_t)(graph->edge_count - first_edge)};
    graph->max_external_distance = mrs_max(graph->max_external_distance, graph->external.distance);
    return MORRIS_OK;
}

/* Fills the predecessor arrays from `successors`, by a counting sort. */
static void reverse_edges(game_graph *graph)
{
    uint32_t *offsets = graph->predecessor_offsets;
    for (size_t edge = 0; edge < graph->edge_count; edge++)
        offsets[graph->successors[edge]]++;
    for (uint32_t node = 0; node < graph->node_count; node++)
        offsets[node + 1] += offsets[node];
    const uint32_t *successor = graph->successors;
    for (uint32_t node = 0; node < graph->node_count; node++)
        for (uint32_t i = 0; i < graph->nodes[node].open_edge_count; i++)
            graph->predecessors[--offsets[*successor++]] = node;
}

static bool is_decisive(const graph_node *node)
{
    return node->value == MORRIS_VALUE_WIN || node->value == MORRIS_VALUE_LOSS;
}

/* Fills `schedule` and `schedule_ends`, by a counting sort. */
static void sort_external_results(game_graph *graph)
{
    uint32_t *ends = graph->schedule_ends;
    for (uint32_t node = 0; node < graph->node_count; node++)
        ends[graph->nodes[node].distance + 1] += is_decisive(&graph->nodes[node]);
    for (int32_t distance = 0; distance < graph->max_external_distance; distance++)
        ends[distance + 1] += ends[distance];
    for (uint32_t node = 0; node < graph->node_count; node++)
        if (is_decisive(&graph->nodes[node]))
            graph->schedule[ends[graph->nodes[node].distance]++] = node;
}

static void resolve_node(game_graph *graph, uint32_t index, morris_value value, int32_t distance)
{
    graph->nodes[index] =
        (graph_node){.distance = distance, .value = (uint8_t)value, .is_resolved = true};
    graph->queue[graph->queue_size++] = index;
}

/* Updates the predecessors of the resolved node `index`. A predecessor wins if this node is lost.
 * It loses once all its edges lead to wins, unless its external result is better or lasts longer.
 */
static void propagate_result(game_graph *graph, uint32_t index)
{
    bool is_lost = graph->nodes[index].value == MORRIS_VALUE_LOSS;
    int32_t distance = graph->nodes[index].distance + 1;
    for (uint32_t edge = graph->predecessor_offsets[index];
         edge < graph->predecessor_offsets[index + 1]; edge++) {
        uint32_t predecessor = graph->predecessors[edge];
        graph_node *node = &graph->nodes[predecessor];
        if (node->is_resolved)
            continue;
        if (is_lost)
            resolve_node(graph, predecessor, MORRIS_VALUE_WIN, distance);
        else if (--node->open_edge_count == 0 && node->value == MORRIS_VALUE_LOSS &&
                 node->distance <= distance)
            resolve_node(graph, predecessor, MORRIS_VALUE_LOSS, distance);
    }
}

/* Resolves every won or lost node. Iteration d first applies the external results of distance d,
 * and then propagates all nodes of distance d. */
static void resolve_nodes(game_graph *graph)
{
    uint32_t next_scheduled = 0;
    uint32_t next_queued = 0;
    for (int32_t distance = 0;
         distance <= graph->max_external_distance || next_queued < graph->queue_size; distance++) {
        uint32_t end = graph->schedule_ends[mrs_min(distance, graph->max_external_distance)];
        for (; next_scheduled < end; next_scheduled++) {
            uint32_t index = graph->schedule[next_scheduled];
            const graph_node *node = &graph->nodes[index];
            if (!node->is_resolved && (node->value == MORRIS_VALUE_WIN || !node->open_edge_count))
                resolve_node(graph, index, node->value, distance);
        }
        for (end = graph->queue_size; next_queued < end; next_queued++)
            propagate_result(graph, graph->queue[next_queued]);
    }
}

/* The final result of `node`. A valid node that was never resolved is a draw. */
static mrs_probe_result get_node_result(const game_graph *graph, const graph_node *node)
{
    if (!node->is_resolved)
        return mrs_make_wdl_result(node->value == MORRIS_VALUE_UNKNOWN ? MORRIS_VALUE_UNKNOWN
                                                                       : MORRIS_VALUE_DRAW);
    return (mrs_probe_result){node->value, graph->problem->tables->manifest.distances
                                               ? node->distance
                                               : MORRIS_DISTANCE_NONE};
}

[[nodiscard]] static morris_status analyze_graph(game_graph *graph, mrs_probe_result *seed_results)
{
    const mrs_graph_problem *problem = graph->problem;
    while (graph->node_count < problem->seed_count + problem->states->count) {
        if (problem->report_progress && graph->node_count % NODES_PER_REPORT == 0)
            MRS_TRY(problem->report_progress(problem->context, graph->node_count, graph->error));
        MRS_TRY(expand_node(graph));
    }
    /* One allocation holds the five arrays. `predecessor_offsets` points to its start. */
    size_t node_count = graph->node_count;
    graph->predecessor_offsets =
        calloc(3 * node_count + graph->edge_count + (size_t)graph->max_external_distance + 3,
               sizeof(uint32_t));
    if (!graph->predecessor_offsets)
        return mrs_fail_memory(graph->error);
    graph->predecessors = graph->predecessor_offsets + node_count + 1;
    graph->schedule = graph->predecessors + graph->edge_count;
    graph->queue = graph->schedule + node_count;
    graph->schedule_ends = graph->queue + node_count;
    reverse_edges(graph);
    sort_external_results(graph);
    resolve_nodes(graph);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        mrs_probe_result result = get_node_result(graph, &graph->nodes[i]);
        if (i < problem->seed_count)
            seed_results[i] = result;
        else
            problem->states->results[i - problem->seed_count] = result;
    }
    return MORRIS_OK;
}

morris_status mrs_solve_graph(const mrs_graph_problem *problem, mrs_probe_result *seed_results,
                              morris_error **error)
{
    game_graph graph = {.problem = problem, .error = error};
    morris_status status = analyze_graph(&graph, seed_results);
    free(graph.nodes);
    free(graph.successors);
    free(graph.predecessor_offsets);
    return status;
}
