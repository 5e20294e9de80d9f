/* directory.c: finds the intact, damaged and foreign files of a table directory.
 *
 * Only a file that can be recomputed is ever replaced. The directory is these tables' *own* if its
 * manifest is intact, or if some sector's header repeats the checksum of the manifest that this
 * solve would write. There, a file with a table file's name that fails its checks is damaged,
 * unless it is an intact file of other tables. In any other directory, only a file whose header is
 * all zeros counts as damaged. */
#include "solver/directory.h"

#include "solver/output_file.h"
#include "tables/state_file.h"

#include <stdlib.h>
#include <string.h>

constexpr uint64_t BLOCK_CHECK_NS = 4000;

morris_status mrs_lock_table_directory(morris_tables *tables, const char *path,
                                       morris_error **error)
{
    const char *short_path = mrs_truncate_path(path);
    int code = mrs_create_directories(path);
    if (code)
        return mrs_fail(error, MORRIS_E_IO, "cannot create the directory %s: %s", short_path,
                        strerror(code));
    morris_status status = mrs_attach_directory(tables, path, error);
    if (status == MORRIS_E_NOT_FOUND)
        return mrs_fail(error, MORRIS_E_IO, "'%s' is not a directory", short_path);
    MRS_TRY(status);
    if (!mrs_lock_directory(tables->directory))
        return mrs_fail(error, MORRIS_E_IO, "another solve is using %s", short_path);
    return MORRIS_OK;
}

morris_status mrs_prepare_new_manifest(morris_tables *tables, morris_error **error)
{
    uint8_t bytes[MRS_MANIFEST_MAX_SIZE];
    mrs_encode_manifest(&tables->manifest, bytes);
    return mrs_prepare_group(&tables->manifest.group) ? mrs_fail_memory(error) : MORRIS_OK;
}

morris_status mrs_write_manifest(morris_tables *tables, morris_error **error)
{
    uint8_t bytes[MRS_MANIFEST_MAX_SIZE];
    size_t size = mrs_encode_manifest(&tables->manifest, bytes);
    mrs_output_file output;
    MRS_TRY(mrs_open_output(&output, tables, MRS_MANIFEST_NAME, error));
    return mrs_finish_output(&output, mrs_write_output(&output, 0, bytes, size, error), error);
}

typedef struct directory_scan {
    const mrs_job *job;
    const morris_solve_options *options;
    bool is_own_directory;
    uint32_t sector;                            /* Whose blocks are being checked. */
    mrs_block_reader *readers[MRS_MAX_THREADS]; /* By worker, created on first use. */
} directory_scan;

/* Whether `status` means that a file could be read, but has the wrong contents. */
static bool is_content_error(morris_status status)
{
    return status == MORRIS_E_CORRUPT || status == MORRIS_E_UNSUPPORTED ||
           status == MORRIS_E_MISMATCH;
}

/* Reads the first bytes of `name`, padded with zeros. Returns MORRIS_E_NOT_FOUND for no such file.
 */
[[nodiscard]] static morris_status read_header_bytes(const morris_tables *tables, const char *name,
                                                     uint8_t bytes[static MRS_HEADER_SIZE],
                                                     morris_error **error)
{
    size_t count = 0;
    memset(bytes, 0, MRS_HEADER_SIZE);
    return mrs_read_file_prefix(tables, name, bytes, MRS_HEADER_SIZE, &count, error);
}

/* Handles the `status` with which checking the file `name` failed. If the file is damaged, this
 * reports it, clears *error and succeeds. Otherwise it returns the failure. */
[[nodiscard]] static morris_status report_if_damaged(const directory_scan *scan, const char *name,
                                                     morris_status status, morris_error **error)
{
    const morris_tables *tables = scan->job->tables;
    if (!is_content_error(status))
        return status;
    uint8_t bytes[MRS_HEADER_SIZE];
    MRS_TRY(read_header_bytes(tables, name, bytes, error));
    bool has_zero_header = memcmp(bytes, (uint8_t[MRS_HEADER_SIZE]){}, sizeof bytes) == 0;
    bool is_foreign =
        status == MORRIS_E_MISMATCH && !mrs_belongs_to_manifest(&tables->manifest, bytes);
    if (!has_zero_header && (is_foreign || !scan->is_own_directory))
        return status;
    morris_error_free(error ? *error : nullptr);
    mrs_clear_error(error);
    if (scan->options->warning) {
        char message[2048];
        mrs_string_writer writer = mrs_make_string_writer(message, sizeof message);
        mrs_append_format(&writer, "%s/%s is damaged, and will be recomputed",
                          mrs_truncate_path(tables->path), name);
        scan->options->warning(scan->options->context, message);
    }
    return MORRIS_OK;
}

/* Sets scan->is_own_directory if any sector file belongs to the manifest in memory. */
[[nodiscard]] static morris_status find_own_sector(directory_scan *scan, morris_error **error)
{
    const morris_tables *tables = scan->job->tables;
    for (uint32_t sector = 0; !scan->is_own_directory && sector < scan->job->plan->sector_count;
         sector++) {
        char name[MRS_FILE_NAME_SIZE];
        uint8_t bytes[MRS_HEADER_SIZE];
        mrs_format_sector_file_name(&tables->sectors, tables->sectors.items[sector], name);
        morris_status status = read_header_bytes(tables, name, bytes, error);
        if (status != MORRIS_E_NOT_FOUND)
            MRS_TRY(status);
        scan->is_own_directory = mrs_belongs_to_manifest(&tables->manifest, bytes);
    }
    return MORRIS_OK;
}

[[nodiscard]] static morris_status scan_manifest(directory_scan *scan, bool *needs_manifest,
                                                 morris_error **error)
{
    morris_tables *tables = scan->job->tables;
    bool distances = tables->manifest.distances;
    morris_status status = mrs_read_manifest(tables, error);
    *needs_manifest = status != MORRIS_OK;
    if (!status) {
        scan->is_own_directory = true;
        if (tables->manifest.distances != distances)
            return mrs_fail(
                error, MORRIS_E_MISMATCH,
                "the tables in %s were solved %s; ask for the same, or use another directory",
                mrs_truncate_path(tables->path), distances ? "for values only" : "with distances");
        /* The stored symmetries may differ from those that this version would choose. */
        return mrs_make_plan(tables, scan->options->max_men, scan->job->plan, error);
    }
    if (status != MORRIS_E_NOT_FOUND && status != MORRIS_E_CORRUPT &&
        status != MORRIS_E_UNSUPPORTED)
        return status;
    tables->manifest.distances = distances;
    mrs_choose_group(&tables->manifest.group, tables->rules);
    MRS_TRY(mrs_prepare_new_manifest(tables, error));
    MRS_TRY(find_own_sector(scan, error));
    return status == MORRIS_E_NOT_FOUND ? MORRIS_OK
                                        : report_if_damaged(scan, MRS_MANIFEST_NAME, status, error);
}

static morris_status check_block(void *context, unsigned worker, size_t block, morris_error **error)
{
    directory_scan *scan = context;
    if (!scan->readers[worker])
        scan->readers[worker] = mrs_create_block_reader();
    if (!scan->readers[worker])
        return mrs_fail_memory(error);
    return mrs_read_block(scan->readers[worker], scan->job->tables, scan->sector, block, nullptr,
                          error);
}

/* Loads `sector` and verifies the checksums of its blocks, which also covers its block index. */
[[nodiscard]] static morris_status check_sector(directory_scan *scan, uint32_t sector,
                                                morris_error **error)
{
    const mrs_sector_file *file = nullptr;
    MRS_TRY(mrs_load_sector_file(scan->job->tables, sector, &file, error));
    if (!file || atomic_load(&file->is_summary))
        return MORRIS_OK;
    scan->sector = sector;
    mrs_parallel_work work = {.run = check_block,
                              .context = scan,
                              .item_count = (size_t)file->layout.block_count,
                              .item_ns = BLOCK_CHECK_NS};
    return mrs_run_parallel_for(scan->job->executor, work, error);
}

[[nodiscard]] static morris_status scan_state_file(const directory_scan *scan, morris_error **error)
{
    const morris_tables *tables = scan->job->tables;
    mrs_state_table *states = nullptr;
    morris_status status = mrs_load_stored_states(tables, &states, error);
    if (!status)
        return MORRIS_OK;
    MRS_TRY(report_if_damaged(scan, MRS_STATE_FILE_NAME, status, error));
    states = mrs_create_state_table();
    atomic_store(&tables->lazy->stored_states, states);
    return states ? MORRIS_OK : mrs_fail_memory(error);
}

[[nodiscard]] static morris_status scan_files(directory_scan *scan, bool *needs_manifest,
                                              morris_error **error)
{
    const morris_tables *tables = scan->job->tables;
    MRS_TRY(scan_manifest(scan, needs_manifest, error));
    for (uint32_t sector = 0; sector < scan->job->plan->sector_count; sector++) {
        morris_status status = check_sector(scan, sector, error);
        if (!status)
            continue;
        char name[MRS_FILE_NAME_SIZE];
        mrs_format_sector_file_name(&tables->sectors, tables->sectors.items[sector], name);
        MRS_TRY(report_if_damaged(scan, name, status, error));
        mrs_replace_sector_file(tables, sector, nullptr);
    }
    return scan_state_file(scan, error);
}

morris_status mrs_scan_directory(const mrs_job *job, const morris_solve_options *options,
                                 bool *needs_manifest, morris_error **error)
{
    directory_scan scan = {.job = job, .options = options};
    morris_status status = scan_files(&scan, needs_manifest, error);
    for (unsigned i = 0; i < MRS_MAX_THREADS; i++)
        mrs_destroy_block_reader(scan.readers[i]);
    return status;
}
