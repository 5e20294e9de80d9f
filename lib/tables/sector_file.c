/* sector_file.c: loads each sector's header and occupancy index when a probe first needs them. */
#include "base/error.h"
#include "tables/tables.h"

#include <stdlib.h>

morris_status mrs_read_sector_header(const morris_tables *tables, uint32_t sector, mrs_file file,
                                     uint64_t size, mrs_sector_header *header, morris_error **error)
{
    mrs_sector key = tables->sectors.items[sector];
    char name[MRS_FILE_NAME_SIZE];
    mrs_format_sector_file_name(&tables->sectors, key, name);
    uint8_t bytes[MRS_HEADER_SIZE] = {};
    MRS_TRY(mrs_read_table_file(tables, name, file, 0, bytes, (size_t)mrs_min(size, sizeof bytes),
                                error));
    morris_status status = mrs_decode_header(&tables->manifest, key, header, bytes);
    if (status)
        return mrs_fail_invalid_file(tables, name, status, error);
    /* If any sector could be a summary, the one-ply searches of a probe could recurse forever. */
    if (size != header->file_size ||
        (size == MRS_HEADER_SIZE && !mrs_can_summarize_sector(tables->rules, key)))
        return mrs_fail_invalid_file(tables, name, MORRIS_E_CORRUPT, error);
    return MORRIS_OK;
}

/* Fills the zeroed `out`. Returns MORRIS_E_NOT_FOUND, without a message, for a missing file. */
[[nodiscard]] static morris_status read_metadata(const morris_tables *tables, uint32_t sector,
                                                 mrs_sector_file *out, morris_error **error)
{
    mrs_sector key = tables->sectors.items[sector];
    mrs_format_sector_file_name(&tables->sectors, key, out->name);
    mrs_file file = MRS_NO_FILE;
    uint64_t size = 0;
    MRS_TRY(mrs_open_table_file(tables, out->name, &file, &size, error));
    morris_status status = mrs_read_sector_header(tables, sector, file, size, &out->header, error);
    mrs_close_file(file);
    MRS_TRY(status);
    bool is_summary = size == MRS_HEADER_SIZE;
    atomic_init(&out->is_summary, is_summary);
    if (!mrs_compute_block_layout(&tables->manifest.group, key, out->header.code_bits,
                                  &out->layout) ||
        (!is_summary && size < mrs_get_index_entry_offset(out->layout.block_count + 1)))
        return mrs_fail_invalid_file(tables, out->name, MORRIS_E_CORRUPT, error);
    return MORRIS_OK;
}

/* A failure leaves the slot empty, so that the next probe tries again. */
[[nodiscard]] static morris_status fill_slot(const morris_tables *tables, uint32_t sector,
                                             morris_error **error)
{
    mrs_sector_slot *slot = &tables->lazy->sector_slots[sector];
    mrs_sector_file *file = calloc(1, sizeof *file);
    if (!file)
        return mrs_fail_memory(error);
    morris_status status = read_metadata(tables, sector, file, error);
    mrs_sector_file *expected = nullptr;
    if (status || !atomic_compare_exchange_strong(&slot->file, &expected, file))
        free(file);
    if (status != MORRIS_E_NOT_FOUND)
        return status;
    atomic_store(&slot->is_missing, true);
    return MORRIS_OK;
}

morris_status mrs_load_sector_file(const morris_tables *tables, uint32_t sector,
                                   const mrs_sector_file **out, morris_error **error)
{
    assert(sector < tables->sectors.count);
    *out = mrs_get_sector_file(tables, sector);
    if (*out || atomic_load(&tables->lazy->sector_slots[sector].is_missing))
        return MORRIS_OK;
    MRS_TRY(fill_slot(tables, sector, error));
    *out = mrs_get_sector_file(tables, sector);
    return MORRIS_OK;
}

void mrs_replace_sector_file(const morris_tables *tables, uint32_t sector, mrs_sector_file *file)
{
    mrs_sector_slot *slot = &tables->lazy->sector_slots[sector];
    mrs_sector_file *previous = atomic_exchange(&slot->file, file);
    atomic_store(&slot->is_missing, !file);
    if (previous)
        free(previous->bytes);
    free(previous);
}

const mrs_occupancy_index *mrs_load_occupancy_index(const morris_tables *tables, unsigned men)
{
    assert(men <= MRS_MAX_TABLE_MEN);
    mrs_occupancy_index *published = atomic_load(&tables->lazy->occupancies[men]);
    if (published)
        return published;
    mrs_occupancy_index *index = mrs_create_occupancy_index(&tables->manifest.group, men);
    if (atomic_compare_exchange_strong(&tables->lazy->occupancies[men], &published, index))
        return index;
    mrs_destroy_occupancy_index(index);
    return published;
}
