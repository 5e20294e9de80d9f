/* tables.c: creates, opens and frees the tables handle. */
#include "tables/tables.h"

#include "base/error.h"
#include "base/sized_struct.h"
#include "tables/state_table.h"

#include <stdlib.h>
#include <string.h>

constexpr uint32_t DEFAULT_CACHE_MIB = 256;

/* Accepts tables that init_tables() has filled only in part. */
static void destroy_tables(morris_tables *tables)
{
    mrs_lazy_state *lazy = tables->lazy;
    if (lazy) {
        for (uint32_t i = 0; i < tables->sectors.count; i++)
            mrs_replace_sector_file(tables, i, nullptr);
        for (unsigned men = 0; men <= MRS_MAX_TABLE_MEN; men++)
            mrs_destroy_occupancy_index(atomic_load(&lazy->occupancies[men]));
        mrs_destroy_state_tables(atomic_load(&lazy->stored_states));
        mrs_destroy_state_tables(atomic_load(&lazy->probed_states));
        free(lazy);
    }
    mrs_destroy_block_cache(tables->cache);
    mrs_close_file(tables->directory);
    free(tables->path);
    mrs_destroy_group(&tables->manifest.group);
    mrs_destroy_sector_list(&tables->sectors);
    morris_rules_free(tables->rules);
    free(tables);
}

[[nodiscard]] static morris_status init_tables(morris_tables *tables, uint32_t cache_mib,
                                               morris_error **error)
{
    MRS_TRY(mrs_list_sectors(tables->rules, &tables->sectors, error));
    tables->lazy =
        calloc(1, sizeof(mrs_lazy_state) + tables->sectors.count * sizeof(mrs_sector_slot));
    tables->cache = mrs_create_block_cache(cache_mib ? cache_mib : DEFAULT_CACHE_MIB);
    if (!tables->lazy || !tables->cache)
        return mrs_fail_memory(error);
    atomic_init(&tables->lazy->reference_count, 1);
    tables->manifest.version = mrs_get_format_version(tables->rules);
    tables->manifest.fingerprint = tables->rules->value_fingerprint;
    mrs_choose_group(&tables->manifest.group, tables->rules);
    mrs_init_binomials(&tables->binomials);
    return MORRIS_OK;
}

morris_status mrs_create_tables(const morris_rules *rules, uint32_t cache_mib, morris_tables **out,
                                morris_error **error)
{
    *out = nullptr;
    morris_tables *tables = calloc(1, sizeof *tables);
    if (!tables)
        return mrs_fail_memory(error);
    tables->directory = MRS_NO_FILE;
    tables->rules = morris_rules_retain(rules);
    morris_status status = init_tables(tables, cache_mib, error);
    if (status)
        destroy_tables(tables);
    else
        *out = tables;
    return status;
}

morris_status mrs_attach_directory(morris_tables *tables, const char *path, morris_error **error)
{
    tables->path = strdup(path);
    if (!tables->path)
        return mrs_fail_memory(error);
    int code = mrs_open_directory(path, &tables->directory);
    return code ? mrs_fail_to_read(error, path, code) : MORRIS_OK;
}

morris_status mrs_read_manifest(morris_tables *tables, morris_error **error)
{
    uint8_t bytes[MRS_MANIFEST_MAX_SIZE + 1];
    size_t size = 0;
    MRS_TRY(mrs_read_file_prefix(tables, MRS_MANIFEST_NAME, bytes, sizeof bytes, &size, error));
    mrs_manifest *manifest = &tables->manifest;
    morris_status status = mrs_decode_manifest(manifest, bytes, size);
    if (status)
        return mrs_fail_invalid_file(tables, MRS_MANIFEST_NAME, status, error);
    if (manifest->fingerprint != tables->rules->value_fingerprint ||
        manifest->version != mrs_get_format_version(tables->rules) ||
        manifest->group.point_count != tables->rules->point_count)
        return mrs_fail(error, MORRIS_E_MISMATCH, "the tables in %s are for other rules",
                        mrs_truncate_path(tables->path));
    status = mrs_prepare_group(&manifest->group);
    return status ? mrs_fail_invalid_file(tables, MRS_MANIFEST_NAME, status, error) : MORRIS_OK;
}

[[nodiscard]] static morris_status open_directory(morris_tables *tables, const char *path,
                                                  morris_error **error)
{
    MRS_TRY(mrs_attach_directory(tables, path, error));
    morris_status status = mrs_read_manifest(tables, error);
    if (status == MORRIS_E_NOT_FOUND)
        return mrs_fail(error, status, "%s holds no tables: it has no " MRS_MANIFEST_NAME,
                        mrs_truncate_path(path));
    return status;
}

morris_status morris_tables_open(const morris_rules *rules, const char *directory,
                                 const morris_tables_options *options, morris_tables **out,
                                 morris_error **error)
{
    mrs_clear_error(error);
    if (out)
        *out = nullptr;
    MRS_REQUIRE_NON_NULL(error, rules);
    MRS_REQUIRE_NON_NULL(error, directory);
    MRS_REQUIRE_NON_NULL(error, out);
    morris_tables_options settings;
    morris_tables *tables = nullptr;
    MRS_TRY(mrs_read_sized_struct(options, &settings, sizeof settings, error));
    MRS_TRY(mrs_create_tables(rules, settings.cache_mib, &tables, error));
    morris_status status = open_directory(tables, directory, error);
    if (status)
        destroy_tables(tables);
    else
        *out = tables;
    return status;
}

morris_tables *morris_tables_retain(const morris_tables *tables)
{
    if (tables)
        atomic_fetch_add(&tables->lazy->reference_count, 1);
    return (morris_tables *)tables;
}

void morris_tables_free(morris_tables *tables)
{
    if (tables && atomic_fetch_sub(&tables->lazy->reference_count, 1) == 1)
        destroy_tables(tables);
}

const morris_rules *morris_tables_rules(const morris_tables *tables)
{
    return tables ? tables->rules : nullptr;
}

bool morris_tables_has_distances(const morris_tables *tables)
{
    return tables && tables->manifest.distances;
}
