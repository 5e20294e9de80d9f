/* sector_query.c: the public functions that describe sectors. */
#include "base/error.h"
#include "base/sized_struct.h"
#include "tables/tables.h"

size_t morris_tables_sector_count(const morris_tables *tables)
{
    return tables ? tables->sectors.count : 0;
}

morris_status morris_tables_sector(const morris_tables *tables, size_t index, morris_sector *sector,
                                   morris_error **error)
{
    mrs_clear_error(error);
    MRS_REQUIRE_NON_NULL(error, tables);
    MRS_REQUIRE_NON_NULL(error, sector);
    if (index >= tables->sectors.count)
        return mrs_fail(error, MORRIS_E_ARGUMENT,
                        "%s: index is %zu, but the tables have %u sectors", __func__, index,
                        (unsigned)tables->sectors.count);
    MRS_TRY(mrs_check_sized_struct(sector, "sector", error));
    const mrs_sector_file *file = nullptr;
    MRS_TRY(mrs_load_sector_file(tables, (uint32_t)index, &file, error));
    mrs_sector key = tables->sectors.items[index];
    mrs_sector_header header = file ? file->header : mrs_make_empty_header(0);
    morris_sector result = {.mover_men = key.mover_men,
                            .other_men = key.other_men,
                            .mover_hand = key.mover_hand,
                            .other_hand = key.other_hand,
                            .side =
                                tables->sectors.has_asymmetric_sides ? key.side : MORRIS_SIDE_NONE,
                            .ban_plies = key.ban_plies,
                            .solved = file != nullptr,
                            .longest_win = header.longest_win,
                            .longest_loss = header.longest_loss,
                            .wins = header.wins,
                            .draws = header.draws,
                            .losses = header.losses,
                            .bytes = header.file_size};
    mrs_write_sized_struct(sector, &result, sizeof result);
    return MORRIS_OK;
}
