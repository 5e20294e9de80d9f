/* sector_files.c: a sector is written in batches of runs. The threads pack and compress a batch
 * into fixed slots of a buffer, which is then compacted and appended to the file. So the bytes do
 * not depend on the number of threads. */
#include "solver/sector_files.h"

#include "solver/transitions.h"
#include "tables/little_endian.h"

#include <stdlib.h>
#include <zstd.h>

constexpr uint32_t BLOCKS_PER_BATCH = 1280; /* About 8 MB. */
constexpr uint64_t BLOCK_NS = 30000;

typedef struct sector_task {
    mrs_job *job;
    const mrs_layer *layer;
    uint32_t sector;
    mrs_sector_file *file;

    /* The rest is for writing. */
    mrs_pack_fn pack;
    const void *pack_context;
    uint32_t first_run, runs_per_batch;
    uint8_t *slots;             /* MRS_STORED_BLOCK_BYTES for each block of a batch. */
    uint8_t *index_entries;     /* For each such block: first its size, then its end offset. */
    mrs_sector_header *headers; /* The statistics so far, by worker. */
} sector_task;

static mrs_run make_run(const sector_task *task, uint32_t run_index)
{
    const mrs_block_layout *layout = &task->file->layout;
    return (mrs_run){.layer = task->layer,
                     .sector = task->job->tables->sectors.items[task->sector],
                     .code_bits = task->file->header.code_bits,
                     .first_occupancy = run_index * layout->occupancies_per_run,
                     .occupancy_count = mrs_count_run_occupancies(layout, run_index),
                     .owner_mask_count = layout->owner_mask_count};
}

/* The codes of the block that is number `part` within the run in `workspace`. */
static uint8_t *get_block_codes(const sector_task *task, const mrs_workspace *workspace,
                                size_t part)
{
    return workspace->codes + part * mrs_get_code_bytes(task->file->layout.codes_per_block,
                                                        task->file->header.code_bits);
}

/* Calls `run` in parallel for the items 0 to run_count - 1. */
[[nodiscard]] static morris_status for_each_run(sector_task *task, mrs_work_fn run,
                                                uint32_t run_count, morris_error **error)
{
    const mrs_block_layout *layout = &task->file->layout;
    double fill_ratio = (double)mrs_count_block_codes(layout, 0) / layout->codes_per_block;
    mrs_parallel_work work = {.run = run,
                              .context = task,
                              .item_count = run_count,
                              .item_ns =
                                  (uint64_t)(fill_ratio * BLOCK_NS * layout->blocks_per_run)};
    return mrs_run_parallel_for(task->job->executor, work, error);
}

static morris_status load_run(void *context, unsigned worker, size_t run_index,
                              morris_error **error)
{
    const sector_task *task = context;
    mrs_workspace *workspace = &task->job->workspaces[worker];
    if (!workspace->reader)
        workspace->reader = mrs_create_block_reader();
    if (!workspace->reader)
        return mrs_fail_memory(error);
    uint32_t block_count = task->file->layout.blocks_per_run;
    for (size_t part = 0; part < block_count; part++)
        MRS_TRY(mrs_read_block(workspace->reader, task->job->tables, task->sector,
                               (uint64_t)run_index * block_count + part,
                               get_block_codes(task, workspace, part), error));
    mrs_run run = make_run(task, (uint32_t)run_index);
    task->job->ops->unpack(task->job, workspace, &run);
    return MORRIS_OK;
}

morris_status mrs_load_layer(mrs_job *job, const mrs_layer *layer, morris_error **error)
{
    for (uint32_t i = 0; i < layer->sector_count; i++) {
        uint32_t sector = layer->first_sector + i;
        sector_task task = {.job = job,
                            .layer = layer,
                            .sector = sector,
                            .file = mrs_get_sector_file(job->tables, sector)};
        MRS_TRY(for_each_run(&task, load_run, task.file->layout.run_count, error));
    }
    return MORRIS_OK;
}

/* Codes have few long repeats, so nearly all the gain comes from entropy coding. A quick search for
 * long matches only is both faster and smaller than zstd's predefined levels. */
static ZSTD_CCtx *create_compressor(void)
{
    ZSTD_CCtx *compressor = ZSTD_createCCtx();
    if (compressor) {
        ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, 1);
        ZSTD_CCtx_setParameter(compressor, ZSTD_c_minMatch, 7);
        ZSTD_CCtx_setParameter(compressor, ZSTD_c_hashLog, 10);
    }
    return compressor;
}

/* Packs and compresses run number `item` of the batch into its slots. */
static morris_status compress_run(void *context, unsigned worker, size_t item, morris_error **error)
{
    const sector_task *task = context;
    const mrs_block_layout *layout = &task->file->layout;
    mrs_workspace *workspace = &task->job->workspaces[worker];
    if (!workspace->compressor)
        workspace->compressor = create_compressor();
    if (!workspace->compressor)
        return mrs_fail_memory(error);
    uint32_t run_index = task->first_run + (uint32_t)item;
    mrs_run run = make_run(task, run_index);
    task->pack(task->pack_context, workspace, &run, &task->headers[worker]);

    for (size_t part = 0; part < layout->blocks_per_run; part++) {
        uint64_t block = (uint64_t)run_index * layout->blocks_per_run + part;
        size_t slot = item * layout->blocks_per_run + part;
        uint8_t *frame = task->slots + slot * MRS_STORED_BLOCK_BYTES + MRS_CHECKSUM_SIZE;
        size_t size =
            ZSTD_compress2(workspace->compressor, frame, MRS_STORED_BLOCK_BYTES - MRS_CHECKSUM_SIZE,
                           get_block_codes(task, workspace, part),
                           mrs_get_code_bytes(mrs_count_block_codes(layout, block), run.code_bits));
        /* A slot fits any frame, so only an allocation can fail. */
        if (ZSTD_isError(size))
            return mrs_fail_memory(error);
        mrs_store_le(frame - MRS_CHECKSUM_SIZE, MRS_CHECKSUM_SIZE,
                     mrs_compute_block_checksum(&task->job->tables->manifest, run.sector, block,
                                                frame, size));
        mrs_store_le(task->index_entries + slot * MRS_OFFSET_SIZE, MRS_OFFSET_SIZE,
                     size + MRS_CHECKSUM_SIZE);
    }
    return MORRIS_OK;
}

/* Appends the batch's `block_count` blocks to the file, and writes their index entries. */
[[nodiscard]] static morris_status write_batch(const sector_task *task, size_t block_count,
                                               mrs_output_file *output, morris_error **error)
{
    uint64_t offset = task->file->header.file_size;
    size_t length = 0;
    for (size_t slot = 0; slot < block_count; slot++) {
        uint8_t *entry = task->index_entries + slot * MRS_OFFSET_SIZE;
        size_t size = (size_t)mrs_load_le(entry, MRS_OFFSET_SIZE);
        memmove(task->slots + length, task->slots + slot * MRS_STORED_BLOCK_BYTES, size);
        length += size;
        mrs_store_le(entry, MRS_OFFSET_SIZE, offset + length);
    }
    task->file->header.file_size += length;
    MRS_TRY(mrs_write_output(output, offset, task->slots, length, error));
    uint64_t first_block = (uint64_t)task->first_run * task->file->layout.blocks_per_run;
    return mrs_write_output(output, mrs_get_index_entry_offset(first_block + 1),
                            task->index_entries, block_count * MRS_OFFSET_SIZE, error);
}

static void add_statistics(mrs_sector_header *total, const mrs_sector_header *part)
{
    total->wins += part->wins;
    total->draws += part->draws;
    total->losses += part->losses;
    total->longest_win = mrs_max(total->longest_win, part->longest_win);
    total->longest_loss = mrs_max(total->longest_loss, part->longest_loss);
}

/* Writes all blocks and then the header, which it completes in task->file. */
[[nodiscard]] static morris_status write_contents(sector_task *task, mrs_output_file *output,
                                                  morris_error **error)
{
    const morris_tables *tables = task->job->tables;
    const mrs_block_layout *layout = &task->file->layout;
    mrs_sector_header *header = &task->file->header;
    unsigned thread_count = task->job->executor->thread_count;
    for (unsigned i = 0; i < thread_count; i++)
        task->headers[i] = *header;
    uint64_t first_block_offset = mrs_get_index_entry_offset(layout->block_count + 1);
    header->file_size = first_block_offset;
    for (task->first_run = 0; task->first_run < layout->run_count;
         task->first_run += task->runs_per_batch) {
        uint32_t run_count = mrs_min(layout->run_count - task->first_run, task->runs_per_batch);
        MRS_TRY(for_each_run(task, compress_run, run_count, error));
        MRS_TRY(write_batch(task, (size_t)run_count * layout->blocks_per_run, output, error));
    }
    for (unsigned i = 0; i < thread_count; i++)
        add_statistics(header, &task->headers[i]);

    uint8_t bytes[MRS_HEADER_SIZE + MRS_OFFSET_SIZE];
    mrs_encode_header(&tables->manifest, tables->sectors.items[task->sector], header, bytes);
    mrs_store_le(bytes + MRS_HEADER_SIZE, MRS_OFFSET_SIZE, first_block_offset);
    return mrs_write_output(output, 0, bytes, sizeof bytes, error);
}

/* Writes the sector to `output` with codes of `code_bits`, truncating any that do not fit. */
[[nodiscard]] static morris_status write_with_width(sector_task *task, unsigned code_bits,
                                                    mrs_output_file *output, morris_error **error)
{
    const morris_tables *tables = task->job->tables;
    mrs_block_layout *layout = &task->file->layout;
    task->file->header = mrs_make_empty_header(code_bits);
    mrs_compute_block_layout(&tables->manifest.group, tables->sectors.items[task->sector],
                             code_bits, layout);
    task->runs_per_batch =
        mrs_min(BLOCKS_PER_BATCH / layout->blocks_per_run + task->job->executor->thread_count,
                layout->run_count);
    size_t slot_count = (size_t)task->runs_per_batch * layout->blocks_per_run;
    task->slots = malloc(slot_count * (MRS_STORED_BLOCK_BYTES + MRS_OFFSET_SIZE));
    if (!task->slots)
        return mrs_fail_memory(error);
    task->index_entries = task->slots + slot_count * MRS_STORED_BLOCK_BYTES;
    morris_status status = write_contents(task, output, error);
    free(task->slots);
    return status;
}

/* Writes the sector to `output`, which it opens, and fills task->file. Wide codes are so rarely
 * needed that it is cheapest to try the narrow ones, and to start again if the header shows a
 * distance that does not fit. */
[[nodiscard]] static morris_status write_sector(sector_task *task, mrs_output_file *output,
                                                morris_error **error)
{
    const morris_tables *tables = task->job->tables;
    mrs_sector_file *file = task->file;
    mrs_format_sector_file_name(&tables->sectors, tables->sectors.items[task->sector], file->name);
    for (unsigned code_bits = mrs_get_code_bits(&tables->manifest, 0); code_bits;) {
        MRS_TRY(mrs_open_output(output, tables, file->name, error));
        morris_status status = write_with_width(task, code_bits, output, error);
        code_bits = mrs_get_code_bits(&tables->manifest, mrs_get_max_distance(&file->header));
        if (!status && code_bits == file->header.code_bits)
            return MORRIS_OK;
        mrs_discard_output(output);
        MRS_TRY(status);
    }
    task->job->distance_overflow = true;
    return MORRIS_E_LIMIT;
}

morris_status mrs_save_layer(mrs_job *job, const mrs_layer *layer, mrs_pack_fn pack,
                             const void *context, morris_error **error)
{
    MRS_TRY(mrs_ensure_occupancies(job, layer->men, error));
    mrs_sector_header headers[MRS_MAX_THREADS];
    for (uint32_t i = 0; i < layer->sector_count; i++) {
        sector_task task = {.job = job,
                            .layer = layer,
                            .sector = layer->first_sector + i,
                            .pack = pack,
                            .pack_context = context,
                            .headers = headers};
        if (mrs_get_sector_file(job->tables, task.sector))
            continue;
        task.file = calloc(1, sizeof *task.file);
        mrs_output_file output;
        morris_status status =
            task.file ? write_sector(&task, &output, error) : mrs_fail_memory(error);
        if (status) {
            free(task.file);
            return status;
        }
        task.file->bytes = output.bytes;
        job->memory_used += output.size;
        mrs_replace_sector_file(job->tables, task.sector, task.file);
        MRS_TRY(mrs_queue_commit(&job->commits, task.sector, &output, error));
    }
    return MORRIS_OK;
}
