/* format.c: encodes and decodes manifests, headers and results, and computes block layouts. The
 * byte offsets are those of docs/table-format.md. */
#include "tables/format.h"

#include "base/text.h"
#include "tables/little_endian.h"

#include <xxhash.h>

constexpr size_t MAGIC_SIZE = 8;
constexpr size_t MIN_ENVELOPE_SIZE = 40;
constexpr size_t MANIFEST_MAPS_OFFSET = 32;

static const uint8_t magic[MAGIC_SIZE] = {'M', 'O', 'R', 'R', 'I', 'S', 'T', 'B'};

uint64_t mrs_write_envelope(uint8_t *bytes, size_t size, unsigned version, mrs_file_kind kind)
{
    memcpy(bytes, magic, MAGIC_SIZE);
    mrs_store_le(bytes + 8, 4, version);
    mrs_store_le(bytes + 12, 4, kind);
    uint64_t checksum = XXH3_64bits(bytes, size - MRS_CHECKSUM_SIZE);
    mrs_store_le(bytes + size - MRS_CHECKSUM_SIZE, MRS_CHECKSUM_SIZE, checksum);
    return checksum;
}

morris_status mrs_verify_envelope(const uint8_t *bytes, size_t size, mrs_file_kind kind)
{
    if (size < MIN_ENVELOPE_SIZE || memcmp(bytes, magic, MAGIC_SIZE) != 0)
        return MORRIS_E_CORRUPT;
    if (mrs_load_le(bytes + 8, 4) > MRS_MAX_FORMAT_VERSION)
        return MORRIS_E_UNSUPPORTED;
    size -= MRS_CHECKSUM_SIZE;
    bool intact = mrs_load_le(bytes + size, MRS_CHECKSUM_SIZE) == XXH3_64bits(bytes, size);
    return intact && mrs_load_le(bytes + 12, 4) == kind ? MORRIS_OK : MORRIS_E_CORRUPT;
}

bool mrs_belongs_to_manifest(const mrs_manifest *manifest, const uint8_t *bytes)
{
    return mrs_load_le(bytes + 16, 8) == manifest->checksum;
}

static size_t get_manifest_size(size_t point_count, size_t order)
{
    return MANIFEST_MAPS_OFFSET + order * point_count + MRS_CHECKSUM_SIZE;
}

size_t mrs_encode_manifest(mrs_manifest *manifest, uint8_t *bytes)
{
    const mrs_symmetry_group *group = &manifest->group;
    mrs_store_le(bytes + 16, 8, manifest->fingerprint);
    mrs_store_le(bytes + 24, 4, manifest->distances);
    mrs_store_le(bytes + 28, 2, group->point_count);
    mrs_store_le(bytes + 30, 2, group->order);
    for (size_t i = 0; i < group->order; i++)
        memcpy(bytes + MANIFEST_MAPS_OFFSET + i * group->point_count, group->maps[i],
               group->point_count);
    size_t size = get_manifest_size(group->point_count, group->order);
    manifest->checksum = mrs_write_envelope(bytes, size, manifest->version, MRS_FILE_MANIFEST);
    return size;
}

morris_status mrs_decode_manifest(mrs_manifest *manifest, const uint8_t *bytes, size_t size)
{
    MRS_TRY(mrs_verify_envelope(bytes, size, MRS_FILE_MANIFEST));
    uint64_t distances = mrs_load_le(bytes + 24, 4);
    unsigned point_count = (unsigned)mrs_load_le(bytes + 28, 2);
    unsigned order = (unsigned)mrs_load_le(bytes + 30, 2);
    if (distances > 1 || point_count > MRS_MAX_POINTS || order > MRS_MAX_GROUP_ORDER ||
        size != get_manifest_size(point_count, order))
        return MORRIS_E_CORRUPT;
    mrs_symmetry_group *group = &manifest->group;
    group->point_count = point_count;
    group->order = order;
    memset(group->maps, 0, sizeof group->maps);
    for (size_t i = 0; i < order; i++)
        memcpy(group->maps[i], bytes + MANIFEST_MAPS_OFFSET + i * point_count, point_count);
    manifest->version = (unsigned)mrs_load_le(bytes + 8, 4);
    manifest->fingerprint = mrs_load_le(bytes + 16, 8);
    manifest->distances = distances;
    manifest->checksum = mrs_load_le(bytes + size - MRS_CHECKSUM_SIZE, MRS_CHECKSUM_SIZE);
    return MORRIS_OK;
}

unsigned mrs_get_code_bits(const mrs_manifest *manifest, int32_t max_distance)
{
    if (!manifest->distances)
        return 2;
    uint32_t max_code =
        mrs_encode_result(manifest, (mrs_probe_result){MORRIS_VALUE_WIN, mrs_max(max_distance, 0)});
    return max_code <= UINT8_MAX ? 8 : max_code <= UINT16_MAX ? 16 : 0;
}

uint32_t mrs_encode_result(const mrs_manifest *manifest, mrs_probe_result result)
{
    assert(result.value >= MORRIS_VALUE_WIN && result.value <= MORRIS_VALUE_LOSS);
    bool is_win = result.value == MORRIS_VALUE_WIN;
    if (!manifest->distances)
        return is_win ? 0 : result.value == MORRIS_VALUE_DRAW ? 2 : 3;
    if (result.value == MORRIS_VALUE_DRAW)
        return 0;
    uint32_t distance = (uint32_t)result.distance;
    return manifest->version == 1 ? distance + 1 : 2 * distance + 1 + is_win;
}

void mrs_encode_header(const mrs_manifest *manifest, mrs_sector sector,
                       const mrs_sector_header *header, uint8_t *bytes)
{
    mrs_store_le(bytes + 16, 8, manifest->checksum);
    mrs_store_le(bytes + 24, 6, mrs_pack_sector_key(sector));
    mrs_store_le(bytes + 30, 2, header->code_bits);
    mrs_store_le(bytes + 32, 4, (uint32_t)header->longest_win);
    mrs_store_le(bytes + 36, 4, (uint32_t)header->longest_loss);
    mrs_store_le(bytes + 40, 8, header->wins);
    mrs_store_le(bytes + 48, 8, header->draws);
    mrs_store_le(bytes + 56, 8, header->losses);
    mrs_store_le(bytes + 64, 8, header->file_size);
    mrs_write_envelope(bytes, MRS_HEADER_SIZE, manifest->version, MRS_FILE_SECTOR);
}

morris_status mrs_decode_header(const mrs_manifest *manifest, mrs_sector sector,
                                mrs_sector_header *header, const uint8_t *bytes)
{
    MRS_TRY(mrs_verify_envelope(bytes, MRS_HEADER_SIZE, MRS_FILE_SECTOR));
    if (!mrs_belongs_to_manifest(manifest, bytes) ||
        mrs_load_le(bytes + 24, 6) != mrs_pack_sector_key(sector))
        return MORRIS_E_MISMATCH;
    *header = (mrs_sector_header){.code_bits = (unsigned)mrs_load_le(bytes + 30, 2),
                                  .longest_win = (int32_t)mrs_load_le(bytes + 32, 4),
                                  .longest_loss = (int32_t)mrs_load_le(bytes + 36, 4),
                                  .wins = mrs_load_le(bytes + 40, 8),
                                  .draws = mrs_load_le(bytes + 48, 8),
                                  .losses = mrs_load_le(bytes + 56, 8),
                                  .file_size = mrs_load_le(bytes + 64, 8)};
    bool is_valid_width = manifest->distances ? header->code_bits == 8 || header->code_bits == 16
                                              : header->code_bits == 2;
    return is_valid_width ? MORRIS_OK : MORRIS_E_CORRUPT;
}

void mrs_format_sector_file_name(const mrs_sector_list *sectors, mrs_sector sector,
                                 char name[static MRS_FILE_NAME_SIZE])
{
    mrs_string_writer writer = mrs_make_string_writer(name, MRS_FILE_NAME_SIZE);
    mrs_append_format(&writer, "hands-%d-%d-men-%d-%d", sector.mover_hand, sector.other_hand,
                      sector.mover_men, sector.other_men);
    if (sectors->has_asymmetric_sides)
        mrs_append_string(&writer, sector.side == MORRIS_WHITE ? "-white" : "-black");
    if (sector.ban_plies)
        mrs_append_format(&writer, "-bans-%d", sector.ban_plies);
    mrs_append_string(&writer, ".mtb");
}

static uint32_t divide_rounding_up(uint32_t number, uint32_t divisor)
{
    return (number + divisor - 1) / divisor;
}

bool mrs_compute_block_layout(const mrs_symmetry_group *group, mrs_sector sector,
                              unsigned code_bits, mrs_block_layout *layout)
{
    unsigned men = mrs_count_sector_men(sector);
    double occupancy_count = mrs_count_occupancies(group, men);
    if (men > MRS_MAX_TABLE_MEN || occupancy_count > MRS_MAX_OCCUPANCIES)
        return false;
    layout->occupancy_count = (uint32_t)occupancy_count;
    layout->owner_mask_count = (uint32_t)mrs_compute_binomial(men, sector.other_men);
    layout->codes_per_block = MRS_BLOCK_BYTES * 8 / code_bits;
    layout->blocks_per_run = divide_rounding_up(layout->owner_mask_count, layout->codes_per_block);
    layout->occupancies_per_run =
        layout->blocks_per_run > 1 ? 1 : layout->codes_per_block / layout->owner_mask_count;
    /* A multiple of 4 codes, so that every block of a run starts on a byte. */
    if (layout->blocks_per_run > 1)
        layout->codes_per_block =
            4 * divide_rounding_up(layout->owner_mask_count, 4 * layout->blocks_per_run);
    layout->run_count = divide_rounding_up(layout->occupancy_count, layout->occupancies_per_run);
    layout->block_count = (uint64_t)layout->run_count * layout->blocks_per_run;
    return true;
}

uint32_t mrs_count_run_occupancies(const mrs_block_layout *layout, uint32_t run)
{
    uint32_t remaining = layout->occupancy_count - run * layout->occupancies_per_run;
    return mrs_min(remaining, layout->occupancies_per_run);
}

uint32_t mrs_count_block_codes(const mrs_block_layout *layout, uint64_t block)
{
    uint32_t codes = mrs_count_run_occupancies(layout, (uint32_t)(block / layout->blocks_per_run)) *
                     layout->owner_mask_count;
    uint32_t remaining =
        codes - (uint32_t)(block % layout->blocks_per_run) * layout->codes_per_block;
    return mrs_min(remaining, layout->codes_per_block);
}

uint64_t mrs_compute_block_checksum(const mrs_manifest *manifest, mrs_sector sector, uint64_t block,
                                    const uint8_t *frame, size_t size)
{
    uint8_t seed_bytes[24];
    mrs_store_le(seed_bytes, 8, manifest->checksum);
    mrs_store_le(seed_bytes + 8, 8, mrs_pack_sector_key(sector));
    mrs_store_le(seed_bytes + 16, 8, block);
    return XXH3_64bits_withSeed(frame, size, XXH3_64bits(seed_bytes, sizeof seed_bytes));
}
