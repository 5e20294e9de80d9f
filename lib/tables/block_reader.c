/* block_reader.c: reads blocks with pread(). A memory-mapped file would raise SIGBUS in the
 * caller's process if the file were truncated. */
#include "tables/block_reader.h"

#include "base/error.h"
#include "tables/little_endian.h"
#include "tables/tables.h"

#include <stdlib.h>
#include <zstd.h>

typedef struct open_sector {
    mrs_file file;
    uint32_t sector;
} open_sector;

constexpr open_sector NO_OPEN_SECTOR = {MRS_NO_FILE, MRS_NO_SECTOR};

struct mrs_block_reader {
    ZSTD_DCtx *decompressor;
    /* The two most recently used files, latest first. A position's turns mostly lead to two
     * sectors, and keeping every file open could exhaust the process's descriptors. */
    open_sector open_sectors[2];
    uint64_t process_id; /* Of the process that opened them. */
    uint8_t buffer[MRS_STORED_BLOCK_BYTES];
};

/* fork() copies the descriptors before the memory, and another thread may close and open files in
 * between. In a child, the reader's descriptors may then be those of any other files, so they are
 * neither used nor closed. */
static void discard_inherited_files(mrs_block_reader *reader)
{
    uint64_t process_id = mrs_get_process_id();
    if (reader->process_id != process_id)
        reader->open_sectors[0] = reader->open_sectors[1] = NO_OPEN_SECTOR;
    reader->process_id = process_id;
}

mrs_block_reader *mrs_create_block_reader(void)
{
    mrs_block_reader *reader = malloc(sizeof *reader);
    if (!reader)
        return nullptr;
    reader->open_sectors[0] = reader->open_sectors[1] = NO_OPEN_SECTOR;
    reader->process_id = mrs_get_process_id();
    reader->decompressor = ZSTD_createDCtx();
    if (reader->decompressor)
        return reader;
    free(reader);
    return nullptr;
}

void mrs_destroy_block_reader(mrs_block_reader *reader)
{
    if (!reader)
        return;
    discard_inherited_files(reader);
    mrs_close_file(reader->open_sectors[0].file);
    mrs_close_file(reader->open_sectors[1].file);
    ZSTD_freeDCtx(reader->decompressor);
    free(reader);
}

/* Reports that `file` has another `size` than when its header was loaded. If it has become a
 * summary, that is recorded, so that the probe can retry with a one-ply search. */
[[nodiscard]] static morris_status fail_replaced_file(const morris_tables *tables, uint32_t sector,
                                                      mrs_file file, uint64_t size,
                                                      morris_error **error)
{
    mrs_sector_header header;
    MRS_TRY(mrs_read_sector_header(tables, sector, file, size, &header, error));
    mrs_sector_file *metadata = mrs_get_sector_file(tables, sector);
    if (size == MRS_HEADER_SIZE)
        atomic_store(&metadata->is_summary, true);
    return mrs_fail(error, MORRIS_E_IO, "%s/%s was replaced while it was in use",
                    mrs_truncate_path(tables->path), metadata->name);
}

/* Makes the file of `sector` the first of reader->open_sectors. */
[[nodiscard]] static morris_status select_sector_file(mrs_block_reader *reader,
                                                      const morris_tables *tables, uint32_t sector,
                                                      morris_error **error)
{
    discard_inherited_files(reader);
    open_sector *first = &reader->open_sectors[0];
    if (first->sector != sector) {
        open_sector second = reader->open_sectors[1];
        reader->open_sectors[1] = *first;
        *first = second;
    }
    if (first->sector == sector)
        return MORRIS_OK;
    mrs_close_file(first->file);
    *first = NO_OPEN_SECTOR;
    const mrs_sector_file *metadata = mrs_get_sector_file(tables, sector);
    uint64_t size = 0;
    int code = mrs_open_file(tables->directory, metadata->name, &first->file, &size);
    MRS_TRY(mrs_check_file_operation(tables, "read", metadata->name, code, error));
    if (size != metadata->header.file_size)
        return fail_replaced_file(tables, sector, first->file, size, error);
    first->sector = sector;
    return MORRIS_OK;
}

/* Reads `count` bytes at `offset`, which must be within the selected file, into reader->buffer. */
[[nodiscard]] static morris_status fill_buffer(mrs_block_reader *reader,
                                               const morris_tables *tables,
                                               const mrs_sector_file *metadata, uint64_t offset,
                                               size_t count, morris_error **error)
{
    if (!metadata->bytes)
        return mrs_read_table_file(tables, metadata->name, reader->open_sectors[0].file, offset,
                                   reader->buffer, count, error);
    memcpy(reader->buffer, metadata->bytes + offset, count);
    return MORRIS_OK;
}

morris_status mrs_read_block(mrs_block_reader *reader, const morris_tables *tables, uint32_t sector,
                             uint64_t block, uint8_t *codes, morris_error **error)
{
    const mrs_sector_file *metadata = mrs_get_sector_file(tables, sector);
    assert(metadata && block < metadata->layout.block_count);
    if (!metadata->bytes)
        MRS_TRY(select_sector_file(reader, tables, sector, error));
    MRS_TRY(fill_buffer(reader, tables, metadata, mrs_get_index_entry_offset(block),
                        2 * MRS_OFFSET_SIZE, error));
    uint64_t start = mrs_load_le(reader->buffer, MRS_OFFSET_SIZE);
    uint64_t end = mrs_load_le(reader->buffer + MRS_OFFSET_SIZE, MRS_OFFSET_SIZE);
    if (end > metadata->header.file_size || start > end || end - start <= MRS_CHECKSUM_SIZE ||
        end - start > sizeof reader->buffer)
        return mrs_fail_invalid_file(tables, metadata->name, MORRIS_E_CORRUPT, error);
    MRS_TRY(fill_buffer(reader, tables, metadata, start, (size_t)(end - start), error));

    const uint8_t *frame = reader->buffer + MRS_CHECKSUM_SIZE;
    size_t frame_size = (size_t)(end - start) - MRS_CHECKSUM_SIZE;
    size_t code_bytes = mrs_get_code_bytes(mrs_count_block_codes(&metadata->layout, block),
                                           metadata->header.code_bits);
    uint64_t checksum = mrs_compute_block_checksum(&tables->manifest, tables->sectors.items[sector],
                                                   block, frame, frame_size);
    if (mrs_load_le(reader->buffer, MRS_CHECKSUM_SIZE) != checksum ||
        (codes && ZSTD_decompressDCtx(reader->decompressor, codes, code_bytes, frame, frame_size) !=
                      code_bytes))
        return mrs_fail_invalid_file(tables, metadata->name, MORRIS_E_CORRUPT, error);
    return MORRIS_OK;
}
