/* state_file.c: writes and reads the state file. */
#include "tables/state_file.h"

#include "base/error.h"
#include "tables/little_endian.h"

#include <stdlib.h>
#include <zstd.h>

constexpr size_t RECORD_SIZE = MRS_STATE_KEY_SIZE + 4; /* The key, then the code. */
constexpr uint32_t RECORDS_PER_CHUNK = 4096;
constexpr size_t CHUNK_HEADER_SIZE = 4 + MRS_CHECKSUM_SIZE; /* The frame's size and checksum. */
constexpr size_t MAX_FRAME_SIZE = ZSTD_COMPRESSBOUND(RECORDS_PER_CHUNK * RECORD_SIZE);

/* The key that seeds the checksums of chunks. No sector has it. */
constexpr mrs_sector CHUNK_SECTOR = {UINT8_MAX, UINT8_MAX, UINT8_MAX,
                                     UINT8_MAX, UINT8_MAX, UINT8_MAX};

typedef struct chunk_buffers {
    uint8_t records[RECORDS_PER_CHUNK * RECORD_SIZE];
    uint8_t stored[CHUNK_HEADER_SIZE + MAX_FRAME_SIZE];
} chunk_buffers;

[[nodiscard]] static morris_status write_chunks(const mrs_manifest *manifest,
                                                const mrs_state_table *states,
                                                chunk_buffers *buffers, mrs_write_bytes_fn write,
                                                void *context, morris_error **error)
{
    uint64_t offset = MRS_STATE_HEADER_SIZE;
    for (uint32_t first = 0; first < states->count; first += RECORDS_PER_CHUNK) {
        uint32_t count = mrs_min(states->count - first, RECORDS_PER_CHUNK);
        for (uint32_t i = 0; i < count; i++) {
            uint8_t *record = buffers->records + i * RECORD_SIZE;
            mrs_encode_state(&states->positions[first + i], record);
            mrs_store_le(record + MRS_STATE_KEY_SIZE, 4,
                         mrs_encode_result(manifest, states->results[first + i]));
        }
        uint8_t *frame = buffers->stored + CHUNK_HEADER_SIZE;
        size_t size =
            ZSTD_compress(frame, MAX_FRAME_SIZE, buffers->records, count * RECORD_SIZE, 1);
        /* The buffer fits any frame, so only an allocation can fail. */
        if (ZSTD_isError(size))
            return mrs_fail_memory(error);
        mrs_store_le(buffers->stored, 4, size);
        mrs_store_le(buffers->stored + 4, MRS_CHECKSUM_SIZE,
                     mrs_compute_block_checksum(manifest, CHUNK_SECTOR, first / RECORDS_PER_CHUNK,
                                                frame, size));
        MRS_TRY(write(context, offset, buffers->stored, CHUNK_HEADER_SIZE + size, error));
        offset += CHUNK_HEADER_SIZE + size;
    }
    return MORRIS_OK;
}

morris_status mrs_write_state_file(const mrs_manifest *manifest, const mrs_state_table *states,
                                   mrs_write_bytes_fn write, void *context, morris_error **error)
{
    uint8_t header[MRS_STATE_HEADER_SIZE];
    mrs_store_le(header + 16, 8, manifest->checksum);
    mrs_store_le(header + 24, 4, states->covered_sector_count);
    mrs_store_le(header + 28, 4, states->count);
    mrs_write_envelope(header, sizeof header, manifest->version, MRS_FILE_STATES);
    MRS_TRY(write(context, 0, header, sizeof header, error));
    chunk_buffers *buffers = malloc(sizeof *buffers);
    if (!buffers)
        return mrs_fail_memory(error);
    morris_status status = write_chunks(manifest, states, buffers, write, context, error);
    free(buffers);
    return status;
}

typedef struct state_reader {
    const morris_tables *tables;
    mrs_file file;
    uint64_t offset, size;
    ZSTD_DCtx *decompressor;
    chunk_buffers *buffers;
    morris_error **error;
} state_reader;

[[nodiscard]] static morris_status fail_invalid(const state_reader *reader, morris_status status)
{
    return mrs_fail_invalid_file(reader->tables, MRS_STATE_FILE_NAME, status, reader->error);
}

/* Reads the next `count` bytes. A file that ends first is corrupt. */
[[nodiscard]] static morris_status read_bytes(state_reader *reader, uint8_t *bytes, size_t count)
{
    if (count > reader->size - reader->offset)
        return fail_invalid(reader, MORRIS_E_CORRUPT);
    reader->offset += count;
    return mrs_read_table_file(reader->tables, MRS_STATE_FILE_NAME, reader->file,
                               reader->offset - count, bytes, count, reader->error);
}

/* Appends the next chunk, which must have `count` records, to `states`. */
[[nodiscard]] static morris_status read_chunk(state_reader *reader, uint32_t count,
                                              mrs_state_table *states)
{
    const mrs_manifest *manifest = &reader->tables->manifest;
    uint8_t *stored = reader->buffers->stored;
    uint8_t *frame = stored + CHUNK_HEADER_SIZE;
    MRS_TRY(read_bytes(reader, stored, CHUNK_HEADER_SIZE));
    size_t size = (size_t)mrs_load_le(stored, 4);
    if (size > MAX_FRAME_SIZE)
        return fail_invalid(reader, MORRIS_E_CORRUPT);
    MRS_TRY(read_bytes(reader, frame, size));
    uint8_t *records = reader->buffers->records;
    uint64_t checksum = mrs_compute_block_checksum(manifest, CHUNK_SECTOR,
                                                   states->count / RECORDS_PER_CHUNK, frame, size);
    if (mrs_load_le(stored + 4, MRS_CHECKSUM_SIZE) != checksum ||
        ZSTD_decompressDCtx(reader->decompressor, records, count * RECORD_SIZE, frame, size) !=
            count * RECORD_SIZE)
        return fail_invalid(reader, MORRIS_E_CORRUPT);
    for (const uint8_t *record = records; record < records + count * RECORD_SIZE;
         record += RECORD_SIZE) {
        mrs_position position = mrs_decode_state(record);
        uint32_t code = (uint32_t)mrs_load_le(record + MRS_STATE_KEY_SIZE, 4);
        if (code > UINT16_MAX || mrs_find_state(states, &position) != MRS_NO_STATE)
            return fail_invalid(reader, MORRIS_E_CORRUPT);
        if (!mrs_add_state(states, &position, mrs_decode_result(manifest, code)))
            return mrs_fail_memory(reader->error);
    }
    return MORRIS_OK;
}

[[nodiscard]] static morris_status read_contents(state_reader *reader, mrs_state_table *states)
{
    if (!reader->decompressor || !reader->buffers)
        return mrs_fail_memory(reader->error);
    uint8_t header[MRS_STATE_HEADER_SIZE] = {};
    MRS_TRY(read_bytes(reader, header, sizeof header));
    morris_status status = mrs_verify_envelope(header, sizeof header, MRS_FILE_STATES);
    if (status)
        return fail_invalid(reader, status);
    if (!mrs_belongs_to_manifest(&reader->tables->manifest, header))
        return fail_invalid(reader, MORRIS_E_MISMATCH);
    states->covered_sector_count = (uint32_t)mrs_load_le(header + 24, 4);
    for (uint32_t count = (uint32_t)mrs_load_le(header + 28, 4); states->count < count;)
        MRS_TRY(read_chunk(reader, mrs_min(count - states->count, RECORDS_PER_CHUNK), states));
    return reader->offset == reader->size ? MORRIS_OK : fail_invalid(reader, MORRIS_E_CORRUPT);
}

[[nodiscard]] static morris_status read_state_file(const morris_tables *tables,
                                                   mrs_state_table *states, morris_error **error)
{
    state_reader reader = {.tables = tables, .error = error};
    morris_status status =
        mrs_open_table_file(tables, MRS_STATE_FILE_NAME, &reader.file, &reader.size, error);
    if (status)
        return status == MORRIS_E_NOT_FOUND ? MORRIS_OK : status;
    reader.decompressor = ZSTD_createDCtx();
    reader.buffers = malloc(sizeof *reader.buffers);
    status = read_contents(&reader, states);
    free(reader.buffers);
    ZSTD_freeDCtx(reader.decompressor);
    mrs_close_file(reader.file);
    return status;
}

morris_status mrs_load_stored_states(const morris_tables *tables, mrs_state_table **out,
                                     morris_error **error)
{
    *out = atomic_load(&tables->lazy->stored_states);
    if (*out)
        return MORRIS_OK;
    mrs_state_table *states = mrs_create_state_table();
    if (!states)
        return mrs_fail_memory(error);
    morris_status status =
        mrs_has_state_file(tables->rules) ? read_state_file(tables, states, error) : MORRIS_OK;
    if (!status && atomic_compare_exchange_strong(&tables->lazy->stored_states, out, states))
        *out = states;
    else
        mrs_destroy_state_tables(states);
    return status;
}
