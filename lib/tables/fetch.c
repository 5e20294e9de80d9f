/* fetch.c: from a position to its sector, occupancy, owner rank, block and code. */
#include "tables/fetch.h"

#include "position/lines.h"
#include "position/setup.h"
#include "tables/exact.h"

uint32_t mrs_find_position_sector(const morris_tables *tables, const mrs_position *position)
{
    return mrs_find_sector(
        &tables->sectors,
        (mrs_sector){.mover_men = (uint8_t)mrs_popcount(position->own),
                     .other_men = (uint8_t)mrs_popcount(position->opponent),
                     .mover_hand = position->own_hand,
                     .other_hand = position->opponent_hand,
                     .side = position->side & tables->sectors.has_asymmetric_sides,
                     .ban_plies = position->ban_plies_remaining});
}

mrs_fetch mrs_begin_fetch(const morris_tables *tables, uint32_t sector,
                          const mrs_occupancy_index *occupancies, const mrs_position *position)
{
    const mrs_symmetry_group *group = &tables->manifest.group;
    uint64_t occupancy = position->own | position->opponent;
    unsigned symmetry = mrs_canonicalize_occupancy(group, &occupancy);
    uint64_t opponent = mrs_apply_symmetry(group, symmetry, position->opponent);
    mrs_prefetch_occupancy_slot(occupancies, occupancy);
    return (mrs_fetch){occupancies,
                       occupancy,
                       mrs_rank_subset(&tables->binomials, occupancy, opponent),
                       {.sector = sector}};
}

static mrs_table_index get_fetch_index(const mrs_fetch *fetch)
{
    return (mrs_table_index){mrs_find_occupancy(fetch->occupancies, fetch->occupancy),
                             fetch->owner_rank};
}

mrs_table_index mrs_get_table_index(const morris_tables *tables,
                                    const mrs_occupancy_index *occupancies,
                                    const mrs_position *position)
{
    mrs_fetch fetch = mrs_begin_fetch(tables, MRS_NO_SECTOR, occupancies, position);
    return get_fetch_index(&fetch);
}

/* The side to move in the positions that represent `sector`. If the sector serves both colors, it
 * is White, unless only Black can have those men. */
static unsigned choose_side(const morris_tables *tables, mrs_sector sector)
{
    const morris_rules *rules = tables->rules;
    if (tables->sectors.has_asymmetric_sides)
        return sector.side;
    bool can_be_white =
        (uint32_t)sector.mover_men + sector.mover_hand <= rules->total_men[MORRIS_WHITE] &&
        (uint32_t)sector.other_men + sector.other_hand <= rules->total_men[MORRIS_BLACK] &&
        sector.mover_hand <= rules->hand[MORRIS_WHITE] &&
        sector.other_hand <= rules->hand[MORRIS_BLACK];
    return can_be_white ? MORRIS_WHITE : MORRIS_BLACK;
}

bool mrs_make_indexed_position(const morris_tables *tables, const mrs_occupancy_index *occupancies,
                               mrs_sector sector, mrs_table_index index, mrs_position *out)
{
    uint64_t occupancy = occupancies->points[index.occupancy_index];
    uint64_t opponent =
        mrs_unrank_subset(&tables->binomials, occupancy, sector.other_men, index.owner_rank);
    *out = (mrs_position){.own = occupancy ^ opponent,
                          .opponent = opponent,
                          .own_hand = sector.mover_hand,
                          .opponent_hand = sector.other_hand,
                          .side = (uint8_t)choose_side(tables, sector),
                          .ban_plies_remaining = sector.ban_plies};
    mrs_update_line_flag(tables->rules, out);
    mrs_setup setup = mrs_describe_position(out);
    return mrs_build_position(tables->rules, &setup, nullptr, out, nullptr) == MORRIS_OK;
}

static mrs_entry_location locate_entry(const morris_tables *tables, uint32_t sector,
                                       mrs_table_index index)
{
    const mrs_block_layout *layout = &mrs_get_sector_file(tables, sector)->layout;
    uint64_t run = index.occupancy_index / layout->occupancies_per_run;
    uint32_t index_in_run =
        index.occupancy_index % layout->occupancies_per_run * layout->owner_mask_count +
        index.owner_rank;
    return (mrs_entry_location){.sector = sector,
                                .code_index = index_in_run % layout->codes_per_block,
                                .block = run * layout->blocks_per_run +
                                         index_in_run / layout->codes_per_block};
}

void mrs_advance_fetches(const morris_tables *tables, mrs_fetch *fetches, size_t count)
{
    for (mrs_fetch *fetch = fetches; fetch < fetches + count; fetch++)
        mrs_prefetch_occupancy(fetch->occupancies, fetch->occupancy);
    for (mrs_fetch *fetch = fetches; fetch < fetches + count; fetch++) {
        fetch->location = locate_entry(tables, fetch->location.sector, get_fetch_index(fetch));
        mrs_prefetch_cache_set(tables, fetch->location);
    }
    for (size_t i = 0; count > 1 && i < count; i++)
        mrs_prefetch_cached_code(tables, fetches[i].location);
}

/* *out is unknown after a failure. */
[[nodiscard]] static morris_status read_result(const morris_tables *tables,
                                               mrs_entry_location location, mrs_probe_result *out,
                                               morris_error **error)
{
    unsigned code = 0;
    morris_status status = mrs_read_cached_code(tables, location, &code, error);
    *out = status ? mrs_make_wdl_result(MORRIS_VALUE_UNKNOWN)
                  : mrs_decode_result(&tables->manifest, code);
    return status;
}

morris_status mrs_finish_fetch(const morris_tables *tables, const mrs_fetch *fetch,
                               mrs_probe_result *out, morris_error **error)
{
    return read_result(tables, fetch->location, out, error);
}

morris_status mrs_read_stored_result(const morris_tables *tables, uint32_t sector, uint64_t index,
                                     mrs_probe_result *out, morris_error **error)
{
    mrs_table_index table_index =
        mrs_split_entry_index(index, mrs_get_sector_file(tables, sector)->layout.owner_mask_count);
    return read_result(tables, locate_entry(tables, sector, table_index), out, error);
}
