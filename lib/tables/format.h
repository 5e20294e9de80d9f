/* format.h: the byte layout of table files. docs/table-format.md is the specification. */
#ifndef MRS_FORMAT_H
#define MRS_FORMAT_H

#include "base/numeric.h"
#include "tables/occupancy.h"
#include "tables/probe.h"
#include "tables/sectors.h"

#define MRS_MANIFEST_NAME "manifest.mtb"

constexpr unsigned MRS_MAX_FORMAT_VERSION = 2;
constexpr size_t MRS_FILE_NAME_SIZE = 64;
constexpr size_t MRS_MANIFEST_MAX_SIZE = 40 + MRS_MAX_GROUP_ORDER * MRS_MAX_POINTS;
constexpr size_t MRS_HEADER_SIZE = 80; /* Of a sector file. */
constexpr size_t MRS_OFFSET_SIZE = 8;  /* Of an entry in a sector file's block index. */
constexpr size_t MRS_CHECKSUM_SIZE = 8;
constexpr size_t MRS_BLOCK_BYTES = 6144; /* The maximum size of a decompressed block. */
/* The maximum size of a stored block: its checksum and a zstd frame of incompressible data. */
constexpr size_t MRS_STORED_BLOCK_BYTES = MRS_BLOCK_BYTES + 256;

/* The properties that all files of one directory share. */
typedef struct mrs_manifest {
    unsigned version;
    uint64_t fingerprint; /* The rules' value fingerprint. */
    bool distances;       /* Codes hold distances as well as values. */
    mrs_symmetry_group group;
    uint64_t checksum; /* Of the manifest's bytes. The other files repeat it, to identify them. */
} mrs_manifest;

/* The format version for `rules`. Version 1 derives a value from the parity of its distance, which
 * rules with extensions do not obey. */
static inline unsigned mrs_get_format_version(const morris_rules *rules)
{
    return rules->has_extensions ? 2 : 1;
}

typedef enum mrs_file_kind : uint32_t {
    MRS_FILE_MANIFEST = 1,
    MRS_FILE_SECTOR,
    MRS_FILE_STATES
} mrs_file_kind;

/* Every file starts with an *envelope*: 16 bytes of magic, version and kind, then the header's
 * fields, then their checksum. This completes one of `size` bytes, and returns the checksum. */
uint64_t mrs_write_envelope(uint8_t *bytes, size_t size, unsigned version, mrs_file_kind kind);

/* Fails with MORRIS_E_CORRUPT, or with MORRIS_E_UNSUPPORTED for a later version. */
[[nodiscard]] morris_status mrs_verify_envelope(const uint8_t *bytes, size_t size,
                                                mrs_file_kind kind);

/* Whether `bytes`, the first 24 of a file other than the manifest, repeat its checksum. */
bool mrs_belongs_to_manifest(const mrs_manifest *manifest, const uint8_t *bytes);

/* Writes up to MRS_MANIFEST_MAX_SIZE `bytes`, sets manifest->checksum and returns the size. */
size_t mrs_encode_manifest(mrs_manifest *manifest, uint8_t *bytes);

/* Fails as mrs_verify_envelope(), with `manifest` unchanged. It keeps the group's `points_below`.
 * The caller must prepare the group. */
[[nodiscard]] morris_status mrs_decode_manifest(mrs_manifest *manifest, const uint8_t *bytes,
                                                size_t size);

/* A *code* is the stored form of a result. This is the width of a sector's codes: 2 bits without
 * distances, and otherwise 8 or 16. Returns 0 if `max_distance` does not fit in 16. */
unsigned mrs_get_code_bits(const mrs_manifest *manifest, int32_t max_distance);

/* `result` must be a win, a draw or a loss. */
uint32_t mrs_encode_result(const mrs_manifest *manifest, mrs_probe_result result);

static inline mrs_probe_result mrs_decode_result(const mrs_manifest *manifest, uint32_t code)
{
    static const morris_value values[] = {MORRIS_VALUE_WIN, MORRIS_VALUE_UNKNOWN, MORRIS_VALUE_DRAW,
                                          MORRIS_VALUE_LOSS};
    if (!manifest->distances)
        return (mrs_probe_result){values[code % 4], MORRIS_DISTANCE_NONE};
    if (code == 0)
        return (mrs_probe_result){MORRIS_VALUE_DRAW, MORRIS_DISTANCE_NONE};
    return (mrs_probe_result){code % 2 ? MORRIS_VALUE_LOSS : MORRIS_VALUE_WIN,
                              (int32_t)((code - 1) >> (manifest->version > 1))};
}

static inline size_t mrs_get_code_bytes(size_t code_count, unsigned code_bits)
{
    return (size_t)(((uint64_t)code_count * code_bits + 7) / 8);
}

/* The header of a sector file. The statistics are those of morris_sector. */
typedef struct mrs_sector_header {
    unsigned code_bits;
    int32_t longest_win, longest_loss;
    uint64_t wins, draws, losses;
    uint64_t file_size; /* MRS_HEADER_SIZE for a summary, which has no blocks. */
} mrs_sector_header;

static inline mrs_sector_header mrs_make_empty_header(unsigned code_bits)
{
    return (mrs_sector_header){.code_bits = code_bits,
                               .longest_win = MORRIS_DISTANCE_NONE,
                               .longest_loss = MORRIS_DISTANCE_NONE};
}

static inline int32_t mrs_get_max_distance(const mrs_sector_header *header)
{
    return mrs_max(header->longest_win, header->longest_loss);
}

/* Writes MRS_HEADER_SIZE `bytes`. */
void mrs_encode_header(const mrs_manifest *manifest, mrs_sector sector,
                       const mrs_sector_header *header, uint8_t *bytes);

/* Fails as mrs_verify_envelope(), or with MORRIS_E_MISMATCH if the header is intact but belongs to
 * another manifest or sector. */
[[nodiscard]] morris_status mrs_decode_header(const mrs_manifest *manifest, mrs_sector sector,
                                              mrs_sector_header *header, const uint8_t *bytes);

void mrs_format_sector_file_name(const mrs_sector_list *sectors, mrs_sector sector,
                                 char name[static MRS_FILE_NAME_SIZE]);

/* How a sector is divided into blocks, which are compressed independently. A *run* is either as
 * many whole occupancies as fit in one block, or one occupancy in several blocks of similar size.
 */
typedef struct mrs_block_layout {
    uint32_t occupancy_count;
    uint32_t owner_mask_count; /* Per occupancy. */
    uint32_t codes_per_block, occupancies_per_run, blocks_per_run;
    uint32_t run_count;
    uint64_t block_count;
} mrs_block_layout;

/* Returns false if the sector exceeds MRS_MAX_TABLE_MEN or MRS_MAX_OCCUPANCIES. */
bool mrs_compute_block_layout(const mrs_symmetry_group *group, mrs_sector sector,
                              unsigned code_bits, mrs_block_layout *layout);

/* The size of one run or block. The last can be smaller than the others. */
uint32_t mrs_count_run_occupancies(const mrs_block_layout *layout, uint32_t run);
uint32_t mrs_count_block_codes(const mrs_block_layout *layout, uint64_t block);

/* The file offset of the block index's entry for `block`. Entry `block_count` holds the file's
 * size. */
static inline uint64_t mrs_get_index_entry_offset(uint64_t block)
{
    return MRS_HEADER_SIZE + MRS_OFFSET_SIZE * block;
}

/* The checksum of a zstd frame of `size` bytes. It is seeded with the manifest, `sector` and
 * `block`, so that a block that was copied from elsewhere fails its check. */
uint64_t mrs_compute_block_checksum(const mrs_manifest *manifest, mrs_sector sector, uint64_t block,
                                    const uint8_t *frame, size_t size);

#endif
