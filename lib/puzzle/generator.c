/* generator.c: finds puzzle positions by scanning the tables in a seeded order.
 *
 * Reading consecutive entries is hundreds of times faster than reading at random, so the entries
 * are divided into chunks, and the chunks are visited in a pseudo-random permutation. A first pass
 * takes at most one puzzle from each chunk, for variety. If that is not enough, a second pass takes
 * the rest. */
#include <morris/puzzle.h>

#include "base/sized_struct.h"
#include "game/game.h"
#include "puzzle/ranking.h"
#include "puzzle/solution.h"
#include "solver/parallel_for.h"
#include "tables/fetch.h"
#include "tables/game_probe.h"
#include "tables/state_table.h"

#include <stdlib.h>

constexpr uint32_t DEFAULT_DISTANCE = 3;
constexpr uint32_t DEFAULT_MAX_DEFENSES = 100;
constexpr uint64_t MAX_CHUNK_SIZE = 1024;
constexpr uint64_t MIN_CHUNK_COUNT = 4096; /* Small tables get smaller chunks. */

typedef struct puzzle_generator {
    const morris_tables *tables;
    morris_puzzle_options options;
    morris_record **puzzles;
    size_t count, capacity;
    morris_error **error;

    /* The entries of all candidate sectors are numbered consecutively. Sector i has those from
     * entry_offsets[i] up to entry_offsets[i + 1]. */
    uint64_t *entry_offsets;
    uint64_t random_state;
    mrs_executor executor;           /* For progress reports only. */
    mrs_state_table *seen_positions; /* The canonical forms of the puzzles so far. */
    mrs_turn_ranking ranking;
    morris_game *game;
} puzzle_generator;

static bool is_target_result(const puzzle_generator *generator, mrs_probe_result result)
{
    return result.value == MORRIS_VALUE_WIN &&
           (uint32_t)result.distance == generator->options.distance;
}

/* Fills `entry_offsets`. A sector whose longest win is too short gets no entries. */
[[nodiscard]] static morris_status count_entries(puzzle_generator *generator)
{
    const morris_tables *tables = generator->tables;
    for (uint32_t sector = 0; sector < tables->sectors.count; sector++) {
        const mrs_sector_file *file = nullptr;
        uint64_t size = 0;
        MRS_TRY(mrs_load_sector_file(tables, sector, &file, generator->error));
        if (file && file->header.longest_win >= (int64_t)generator->options.distance)
            MRS_TRY(mrs_get_sector_size(tables, sector, &size, generator->error));
        generator->entry_offsets[sector + 1] = generator->entry_offsets[sector] + size;
    }
    return MORRIS_OK;
}

/* The sector that has `entry`, by binary search. */
static uint32_t find_entry_sector(const puzzle_generator *generator, uint64_t entry)
{
    uint32_t low = 0;
    for (uint32_t high = generator->tables->sectors.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(generator->entry_offsets[middle] <= entry ? &low : &high) = middle;
    }
    return low;
}

/* Sets *is_candidate if `entry` is a valid position with the requested win, and then *position. */
[[nodiscard]] static morris_status read_entry(const puzzle_generator *generator, uint64_t entry,
                                              bool *is_candidate, mrs_position *position)
{
    const morris_tables *tables = generator->tables;
    uint32_t sector = find_entry_sector(generator, entry);
    uint64_t index = entry - generator->entry_offsets[sector];
    mrs_probe_result result;
    *is_candidate = false;
    /* Reading a stored code is much cheaper than building its position. A summary stores none. */
    if (!atomic_load(&mrs_get_sector_file(tables, sector)->is_summary)) {
        MRS_TRY(mrs_read_stored_result(tables, sector, index, &result, generator->error));
        if (!is_target_result(generator, result))
            return MORRIS_OK;
    }
    if (!mrs_get_sector_position(tables, sector, index, position))
        return MORRIS_OK;
    MRS_TRY(mrs_probe_position(tables, position, &result, generator->error));
    *is_candidate = is_target_result(generator, result);
    return MORRIS_OK;
}

/* Whether the best turn of `ranking` is the only solution. A forced turn is no puzzle. */
static bool has_unique_solution(const puzzle_generator *generator, const mrs_turn_ranking *ranking)
{
    if (ranking->count < 2)
        return false;
    mrs_probe_result second = ranking->turns[1].result;
    return generator->options.allow_slower_wins ? !is_target_result(generator, second)
                                                : second.value != MORRIS_VALUE_WIN;
}

/* Appends a record for `entry` if it is a puzzle that has not been seen. */
[[nodiscard]] static morris_status try_entry(puzzle_generator *generator, uint64_t entry)
{
    const morris_tables *tables = generator->tables;
    const morris_rules *rules = tables->rules;
    bool is_candidate = false;
    mrs_position position;
    MRS_TRY(read_entry(generator, entry, &is_candidate, &position));
    if (!is_candidate)
        return MORRIS_OK;
    /* A sector has one side to move, so a position's color-swapped image is never drawn. */
    mrs_position canonical = mrs_permute_position(
        rules->symmetries[mrs_find_canonical_symmetry(rules, &position)], &position);
    if (mrs_find_state(generator->seen_positions, &canonical) != MRS_NO_STATE)
        return MORRIS_OK;
    MRS_TRY(mrs_rank_turns(tables, &position, &generator->ranking, generator->error));
    if (!has_unique_solution(generator, &generator->ranking))
        return MORRIS_OK;

    /* Stored positions have their men on the first points, so show a random image. */
    position = mrs_permute_position(
        rules->symmetries[mrs_next_random_below(&generator->random_state, rules->symmetry_count)],
        &position);
    mrs_restart_game(generator->game, &position);
    mrs_probe_result result; /* With the draw rules applied. */
    MRS_TRY(mrs_probe_game(tables, generator->game, &result, generator->error));
    if (!is_target_result(generator, result))
        return MORRIS_OK;
    if (!mrs_add_state(generator->seen_positions, &canonical, result))
        return mrs_fail_memory(generator->error);
    MRS_TRY(mrs_create_puzzle_record(tables, generator->game, generator->options.distance,
                                     generator->options.max_defenses,
                                     &generator->puzzles[generator->count], generator->error));
    generator->count++;
    return MORRIS_OK;
}

/* Scans the `size` entries from `first`, starting at a random one, for up to `max_count` puzzles.
 */
[[nodiscard]] static morris_status scan_chunk(puzzle_generator *generator, uint64_t first,
                                              uint32_t size, size_t max_count)
{
    MRS_TRY(mrs_report_progress(&generator->executor, generator->count, generator->error));
    size_t end_count =
        generator->count + mrs_min(max_count, generator->capacity - generator->count);
    uint32_t rotation = mrs_next_random_below(&generator->random_state, size);
    for (uint32_t i = 0; i < size && generator->count < end_count; i++)
        MRS_TRY(try_entry(generator, first + (rotation + i) % size));
    return MORRIS_OK;
}

static uint64_t compute_gcd(uint64_t a, uint64_t b)
{
    return b ? compute_gcd(b, a % b) : a;
}

/* Visits every chunk once, by adding a random stride that is coprime to the number of chunks. */
[[nodiscard]] static morris_status scan_chunks(puzzle_generator *generator, uint64_t entry_count,
                                               uint64_t chunk_size, size_t max_per_chunk)
{
    uint64_t chunk_count = (entry_count + chunk_size - 1) / chunk_size;
    uint64_t stride =
        chunk_count / 4 + mrs_next_random(&generator->random_state) % (chunk_count / 2 + 1);
    while (compute_gcd(stride, chunk_count) != 1)
        stride++;
    uint64_t chunk = mrs_next_random(&generator->random_state) % chunk_count;
    for (uint64_t i = 0; i < chunk_count && generator->count < generator->capacity; i++) {
        uint64_t first = chunk * chunk_size;
        MRS_TRY(scan_chunk(generator, first, (uint32_t)mrs_min(chunk_size, entry_count - first),
                           max_per_chunk));
        chunk = (chunk + stride) % chunk_count;
    }
    return MORRIS_OK;
}

[[nodiscard]] static morris_status find_puzzles(puzzle_generator *generator)
{
    const morris_tables *tables = generator->tables;
    generator->entry_offsets = calloc(tables->sectors.count + 1, sizeof *generator->entry_offsets);
    generator->seen_positions = mrs_create_state_table();
    if (!generator->entry_offsets || !generator->seen_positions ||
        morris_game_new(tables->rules, MORRIS_WHITE, &generator->game))
        return mrs_fail_memory(generator->error);
    MRS_TRY(count_entries(generator));
    uint64_t entry_count = generator->entry_offsets[tables->sectors.count];
    /* Under the rules of format 1 every win has an odd distance. */
    if (entry_count && (generator->options.distance % 2 || tables->manifest.version > 1)) {
        uint64_t chunk_size = mrs_clamp(entry_count / MIN_CHUNK_COUNT, 1U, MAX_CHUNK_SIZE);
        MRS_TRY(scan_chunks(generator, entry_count, chunk_size, 1));
        if (chunk_size > 1)
            MRS_TRY(scan_chunks(generator, entry_count, chunk_size, SIZE_MAX));
    }
    return mrs_report_completion(&generator->executor, generator->error);
}

morris_status morris_tables_generate_puzzles(const morris_tables *tables,
                                             const morris_puzzle_options *options,
                                             morris_record **puzzles, size_t capacity,
                                             size_t *count, morris_error **error)
{
    mrs_clear_error(error);
    if (count)
        *count = 0;
    for (size_t i = 0; puzzles && i < capacity; i++)
        puzzles[i] = nullptr;
    MRS_REQUIRE_NON_NULL(error, tables);
    MRS_REQUIRE_NON_NULL(error, puzzles);
    MRS_REQUIRE_NON_NULL(error, count);
    puzzle_generator generator = {
        .tables = tables, .puzzles = puzzles, .capacity = capacity, .error = error};
    morris_puzzle_options *settings = &generator.options;
    MRS_TRY(mrs_read_sized_struct(options, settings, sizeof *settings, error));
    if (!tables->manifest.distances)
        return mrs_fail(error, MORRIS_E_UNSUPPORTED,
                        "puzzles need tables with distances, but these have values only");
    settings->distance = settings->distance ? settings->distance : DEFAULT_DISTANCE;
    settings->max_defenses = settings->max_defenses ? settings->max_defenses : DEFAULT_MAX_DEFENSES;
    generator.random_state = settings->seed;
    generator.executor = (mrs_executor){
        .progress = settings->progress, .context = settings->context, .total = capacity};

    morris_status status = find_puzzles(&generator);
    free(generator.entry_offsets);
    free(generator.ranking.turns);
    mrs_destroy_state_tables(generator.seen_positions);
    morris_game_free(generator.game);
    for (size_t i = 0; status && i < generator.count; i++) {
        morris_record_free(puzzles[i]);
        puzzles[i] = nullptr;
    }
    *count = status ? 0 : generator.count;
    return status;
}
