/* probe.c: finds the result of any position. In order of preference it comes from the rules (a
 * terminal position), from a sector file, from a one-ply search (a summary, or a turn in progress),
 * from a state table, or from solving the graph of the states that the position leads to. */
#include "tables/probe.h"

#include "base/error.h"
#include "position/turns.h"
#include "tables/exact.h"
#include "tables/fetch.h"
#include "tables/graph_solver.h"
#include "tables/state_file.h"

/* The maximum number of states that one probe solves, in a few seconds and about 400 MB. */
constexpr uint32_t MAX_PROBE_STATES = 2000000;

/* A solved graph of at least MIN_CACHED_STATES is kept for later probes, while the list of those is
 * shorter than MAX_CACHED_GRAPHS and holds fewer than MAX_PROBE_STATES. */
constexpr uint32_t MIN_CACHED_STATES = 256;
constexpr unsigned MAX_CACHED_GRAPHS = 32;

/* The reads that a one-ply search overlaps. */
constexpr size_t FETCH_BATCH_SIZE = 16;

morris_status mrs_check_table_rules(const morris_tables *tables, const morris_rules *rules,
                                    morris_error **error)
{
    if (rules->value_fingerprint != tables->rules->value_fingerprint)
        return mrs_fail(error, MORRIS_E_MISMATCH, "the tables are for other rules");
    return MORRIS_OK;
}

/* Loads a sector's metadata and its occupancy index. Both are null if the sector is missing. */
[[nodiscard]] static morris_status open_sector(const morris_tables *tables, uint32_t sector,
                                               const mrs_sector_file **file,
                                               const mrs_occupancy_index **occupancies,
                                               morris_error **error)
{
    *occupancies = nullptr;
    MRS_TRY(mrs_load_sector_file(tables, sector, file, error));
    if (!*file)
        return MORRIS_OK;
    *occupancies =
        mrs_load_occupancy_index(tables, mrs_count_sector_men(tables->sectors.items[sector]));
    return *occupancies ? MORRIS_OK : mrs_fail_memory(error);
}

/* Starts to probe an indexed position of `sector`. If that needs a read, it sets *fetch, whose
 * `occupancies` is then not null. Otherwise it sets *out, unless the sector is missing. */
[[nodiscard]] static morris_status begin_indexed_probe(const morris_tables *tables, uint32_t sector,
                                                       const mrs_position *position,
                                                       mrs_fetch *fetch, mrs_probe_result *out,
                                                       morris_error **error)
{
    const mrs_sector_file *file = nullptr;
    const mrs_occupancy_index *occupancies = nullptr;
    MRS_TRY(open_sector(tables, sector, &file, &occupancies, error));
    if (!file)
        return MORRIS_OK;
    if (atomic_load(&file->is_summary))
        return mrs_probe_successors(tables, position, out, error);
    *fetch = mrs_begin_fetch(tables, sector, occupancies, position);
    return MORRIS_OK;
}

/* Completes the probe of `position` after mrs_advance_fetches(). */
[[nodiscard]] static morris_status finish_probe(const morris_tables *tables,
                                                const mrs_position *position,
                                                const mrs_fetch *fetch, mrs_probe_result *out,
                                                morris_error **error)
{
    morris_status status = mrs_finish_fetch(tables, fetch, out, error);
    if (!status || !atomic_load(&mrs_get_sector_file(tables, fetch->location.sector)->is_summary))
        return status;
    /* A concurrent solve has just replaced the file by a summary. */
    morris_error_free(error ? *error : nullptr);
    mrs_clear_error(error);
    return mrs_probe_successors(tables, position, out, error);
}

/* Sets *out if a state table has `position`, and otherwise leaves it unchanged. */
[[nodiscard]] static morris_status look_up_state(const morris_tables *tables,
                                                 const mrs_position *position,
                                                 mrs_probe_result *out, morris_error **error)
{
    mrs_state_table *table = nullptr;
    MRS_TRY(mrs_load_stored_states(tables, &table, error));
    mrs_state_table *next = atomic_load(&tables->lazy->probed_states);
    if (!table->count && !next)
        return MORRIS_OK;
    mrs_position state = mrs_canonicalize_state(tables, position);
    for (; table; table = next, next = next ? next->next : nullptr) {
        uint32_t index = mrs_find_state(table, &state);
        if (index != MRS_NO_STATE) {
            *out = table->results[index];
            break;
        }
    }
    return MORRIS_OK;
}

morris_status mrs_probe_stored_position(const morris_tables *tables, const mrs_position *position,
                                        bool *is_node, mrs_probe_result *out, morris_error **error)
{
    *is_node = false;
    *out = mrs_make_wdl_result(MORRIS_VALUE_UNKNOWN);
    uint32_t sector =
        mrs_has_extra_state(position) ? MRS_NO_SECTOR : mrs_find_position_sector(tables, position);
    if (sector == MRS_NO_SECTOR) {
        MRS_TRY(look_up_state(tables, position, out, error));
        *is_node = out->value == MORRIS_VALUE_UNKNOWN;
        return MORRIS_OK;
    }
    mrs_fetch fetch = {};
    MRS_TRY(begin_indexed_probe(tables, sector, position, &fetch, out, error));
    if (!fetch.occupancies)
        return MORRIS_OK;
    mrs_advance_fetches(tables, &fetch, 1);
    return finish_probe(tables, position, &fetch, out, error);
}

/* Moves the solved `states` into lazy->probed_states, or frees them. A search that starts from a
 * set-up position then solves its graph once, instead of once per node. */
static void cache_solved_states(const morris_tables *tables, mrs_state_table *states)
{
    mrs_state_table *head = atomic_load(&tables->lazy->probed_states);
    unsigned graph_count = 0;
    uint64_t state_count = 0;
    for (const mrs_state_table *table = head; table; table = table->next, graph_count++)
        state_count += table->count;
    if (states->count < MIN_CACHED_STATES || graph_count >= MAX_CACHED_GRAPHS ||
        state_count >= MAX_PROBE_STATES) {
        mrs_destroy_state_tables(states);
        return;
    }
    do
        states->next = head;
    while (!atomic_compare_exchange_weak(&tables->lazy->probed_states, &head, states));
}

/* Solves the graph of `position`. *out stays unknown if that needs a missing sector. */
[[nodiscard]] static morris_status solve_state(const morris_tables *tables,
                                               const mrs_position *position, mrs_probe_result *out,
                                               morris_error **error)
{
    mrs_graph_problem problem = {.tables = tables,
                                 .probe_stored = mrs_probe_stored_position,
                                 .states = mrs_create_state_table(),
                                 .max_state_count = MAX_PROBE_STATES};
    mrs_position state = mrs_canonicalize_state(tables, position);
    morris_status status = problem.states && mrs_add_state(problem.states, &state, *out)
                               ? mrs_solve_graph(&problem, nullptr, error)
                               : mrs_fail_memory(error);
    if (!status) {
        *out = problem.states->results[0];
        cache_solved_states(tables, problem.states);
        return MORRIS_OK;
    }
    mrs_destroy_state_tables(problem.states);
    if (status == MORRIS_E_LIMIT)
        return mrs_fail(error, status,
                        "the tables do not store this position, and it leads to more than %u "
                        "others that they do not store",
                        (unsigned)MAX_PROBE_STATES);
    return status == MORRIS_E_NOT_FOUND ? MORRIS_OK : status;
}

/* Probes a position that has extra state, or whose `sector` is MRS_NO_SECTOR. Its graph is solved
 * only if its sector is present, so that a probe outside partial tables is cheap. A position
 * without a sector needs tables of format 2 for the whole game, which shows that the game is small.
 */
[[nodiscard]] static morris_status probe_state(const morris_tables *tables, uint32_t sector,
                                               const mrs_position *position, mrs_probe_result *out,
                                               morris_error **error)
{
    if (sector == MRS_NO_SECTOR && (tables->manifest.version == 1 || !tables->sectors.count))
        return MORRIS_OK;
    const mrs_sector_file *file = nullptr;
    MRS_TRY(mrs_load_sector_file(
        tables, sector == MRS_NO_SECTOR ? tables->sectors.count - 1 : sector, &file, error));
    if (!file)
        return MORRIS_OK;
    MRS_TRY(look_up_state(tables, position, out, error));
    return out->value == MORRIS_VALUE_UNKNOWN ? solve_state(tables, position, out, error)
                                              : MORRIS_OK;
}

/* As begin_indexed_probe(), for any position. It always sets *out. */
[[nodiscard]] static morris_status begin_probe(const morris_tables *tables,
                                               const mrs_position *position, mrs_fetch *fetch,
                                               mrs_probe_result *out, morris_error **error)
{
    fetch->occupancies = nullptr;
    mrs_terminal_status terminal_status = mrs_get_terminal_status(tables->rules, position);
    if (terminal_status) {
        *out = mrs_get_terminal_probe_result(tables, terminal_status);
        return MORRIS_OK;
    }
    *out = mrs_make_wdl_result(MORRIS_VALUE_UNKNOWN);
    if (mrs_is_mid_turn(position))
        return mrs_probe_successors(tables, position, out, error);
    uint32_t sector = mrs_find_position_sector(tables, position);
    if (sector == MRS_NO_SECTOR || mrs_has_extra_state(position))
        return probe_state(tables, sector, position, out, error);
    return begin_indexed_probe(tables, sector, position, fetch, out, error);
}

morris_status mrs_probe_position(const morris_tables *tables, const mrs_position *position,
                                 mrs_probe_result *out, morris_error **error)
{
    mrs_fetch fetch;
    MRS_TRY(begin_probe(tables, position, &fetch, out, error));
    if (!fetch.occupancies)
        return MORRIS_OK;
    mrs_advance_fetches(tables, &fetch, 1);
    return finish_probe(tables, position, &fetch, out, error);
}

/* The state of a one-ply search. Successors that need a read wait in a batch. */
typedef struct successor_search {
    const morris_tables *tables;
    morris_error **error;
    morris_status status;
    mrs_probe_result best;
    size_t batch_size;
    mrs_position *positions;
    mrs_fetch *fetches;
} successor_search;

/* Without distances, the first winning turn determines the result. */
static bool should_continue(const successor_search *search)
{
    return !search->status &&
           (search->best.value != MORRIS_VALUE_WIN || search->tables->manifest.distances);
}

static void flush_batch(successor_search *search)
{
    mrs_advance_fetches(search->tables, search->fetches, search->batch_size);
    for (size_t i = 0; i < search->batch_size && should_continue(search); i++) {
        mrs_probe_result result;
        search->status = finish_probe(search->tables, &search->positions[i], &search->fetches[i],
                                      &result, search->error);
        search->best = mrs_get_better_result(search->best, mrs_back_up_result(result));
    }
    search->batch_size = 0;
}

static void visit_successor(void *context, morris_turn, const mrs_position *after)
{
    successor_search *search = context;
    if (!should_continue(search))
        return;
    mrs_probe_result result;
    mrs_fetch *fetch = &search->fetches[search->batch_size];
    search->status = begin_probe(search->tables, after, fetch, &result, search->error);
    if (fetch->occupancies)
        search->positions[search->batch_size++] = *after;
    else
        search->best = mrs_get_better_result(search->best, mrs_back_up_result(result));
    if (search->batch_size == FETCH_BATCH_SIZE)
        flush_batch(search);
}

morris_status mrs_probe_successors(const morris_tables *tables, const mrs_position *position,
                                   mrs_probe_result *out, morris_error **error)
{
    mrs_position positions[FETCH_BATCH_SIZE];
    mrs_fetch fetches[FETCH_BATCH_SIZE];
    successor_search search = {.tables = tables,
                               .error = error,
                               .best = mrs_make_wdl_result(MORRIS_VALUE_LOSS),
                               .positions = positions,
                               .fetches = fetches};
    mrs_visit_turns(tables->rules, position, visit_successor, &search);
    flush_batch(&search);
    *out = search.status ? mrs_make_wdl_result(MORRIS_VALUE_UNKNOWN) : search.best;
    return search.status;
}

morris_status mrs_get_sector_size(const morris_tables *tables, size_t sector, uint64_t *size,
                                  morris_error **error)
{
    const mrs_sector_file *file = nullptr;
    const mrs_occupancy_index *occupancies = nullptr;
    *size = 0;
    MRS_TRY(open_sector(tables, (uint32_t)sector, &file, &occupancies, error));
    if (file)
        *size = (uint64_t)occupancies->count * file->layout.owner_mask_count;
    return MORRIS_OK;
}

bool mrs_get_sector_position(const morris_tables *tables, size_t sector, uint64_t index,
                             mrs_position *out)
{
    mrs_sector key = tables->sectors.items[sector];
    uint32_t owner_mask_count =
        mrs_get_sector_file(tables, (uint32_t)sector)->layout.owner_mask_count;
    return mrs_make_indexed_position(tables,
                                     mrs_load_occupancy_index(tables, mrs_count_sector_men(key)),
                                     key, mrs_split_entry_index(index, owner_mask_count), out);
}
