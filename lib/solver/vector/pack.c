/* pack.c: converts scores to table codes and back.
 *
 * A plane holds every material balance of an occupancy, and a sector file only one. A *code* is a
 * result as the file stores it, and a *run* is the occupancies that are compressed together
 * (tables/format.h). Packing a run takes three steps, which unpacking reverses:
 *
 *   1. Extract the sector's bits from each plane into a *stream*, one bit per position.
 *   2. Convert the streams of score bits to streams of code bits, 64 positions at a time.
 *   3. Interleave the streams, so that the bits of each code are adjacent. */
#include "solver/vector/pack.h"

#include "base/numeric.h"
#include "solver/vector/terminals.h"
#include "tables/little_endian.h"

/* `count` streams, one per plane, followed by a scratch stream. Their words are little-endian,
 * because they are written byte by byte. */
typedef struct pack_streams {
    uint64_t *words;
    size_t stride, word_count; /* The words from one stream to the next, and those in use. */
    unsigned count;
} pack_streams;

static pack_streams get_streams(const mrs_job *job, const mrs_workspace *workspace,
                                const mrs_run *run)
{
    size_t words = ((size_t)run->occupancy_count * run->owner_mask_count + 63) / 64;
    return (pack_streams){workspace->streams, words + 2, words, job->plane_count};
}

MRS_INLINE uint8_t *get_stream_bytes(pack_streams streams, unsigned plane)
{
    return (uint8_t *)(streams.words + plane * streams.stride);
}

/* Sets masks[h] to the sector's bits in any word of a plane whose index has popcount h. */
static void compute_sector_masks(const mrs_run *run, uint64_t *masks)
{
    for (unsigned ones = 0; ones <= run->layer->men; ones++)
        masks[ones] = mrs_get_popcount_mask(run->sector.other_men - ones) &
                      mrs_get_used_word_bits(run->layer->men);
}

/* Appends the sector's bits of `plane`, which has `words` words, to a stream of `length` bits.
 * Two words contribute at most 40 bits, so they fit in one 64-bit store. */
MRS_INLINE void pack_bits(uint8_t *stream, size_t length, const uint64_t *plane, size_t words,
                          const uint64_t *masks)
{
    uint8_t *cursor = stream + length / 8;
    unsigned filled = length % 8;
    uint64_t pending = *cursor & (mrs_bit(filled) - 1);
    for (size_t i = 0; i < words; i += 2) {
        uint64_t first = masks[mrs_popcount(i)];
        uint64_t second = words > 1 ? masks[mrs_popcount(i) + 1] : 0;
        pending |= (mrs_extract_bits(plane[i], first) | mrs_extract_bits(plane[i + 1], second)
                                                            << mrs_popcount(first))
                   << filled;
        filled += mrs_popcount(first) + mrs_popcount(second);
        mrs_store_le(cursor, 8, pending);
        cursor += filled / 8;
        pending >>= filled & ~7U;
        filled %= 8;
    }
}

/* The inverse of pack_bits(): ORs the stream's bits from `start` on into `plane`. */
MRS_INLINE void unpack_bits(const uint8_t *stream, size_t start, uint64_t *plane, size_t words,
                            const uint64_t *masks)
{
    for (size_t i = 0; i < words; i++) {
        uint64_t mask = masks[mrs_popcount(i)];
        plane[i] |= mrs_deposit_bits(mrs_load_le(stream + start / 8, 8) >> start % 8, mask);
        start += mrs_popcount(mask);
    }
}

/* Counts the sector's positions of `occupancy` in which the side to move has a winning line.
 * They are stored as losses, but the header does not count them. */
static uint64_t count_invalid_positions(const mrs_job *job, const mrs_workspace *workspace,
                                        const mrs_run *run, uint64_t occupancy,
                                        const uint64_t *masks)
{
    mrs_vec *has_line = mrs_get_scratch_plane(workspace, MRS_SCRATCH_MASK);
    mrs_fill_plane(has_line, mrs_count_vectors(run->layer->men), false);
    mrs_find_complete_lines(job, run->layer, occupancy, true, has_line);
    uint64_t count = 0;
    for (size_t i = 0; i < mrs_count_words(run->layer->men); i++)
        count += mrs_popcount(((const uint64_t *)has_line)[i] & masks[mrs_popcount(i)]);
    return count;
}

/* The number of set bits from `start` up to, but not including, `end`. */
static uint64_t count_ones(const uint8_t *stream, size_t start, size_t end)
{
    uint64_t count = 0;
    for (size_t word = start / 64; word <= end / 64; word++)
        count += mrs_popcount(mrs_load_le(stream + 8 * word, 8));
    count -= mrs_popcount(mrs_load_le(stream + start / 64 * 8, 8) & (mrs_bit(start % 64) - 1));
    return count - mrs_popcount(mrs_load_le(stream + end / 64 * 8, 8) >> end % 64);
}

/* Scores are backed up, so the top plane is set where the side to move does not win. This sets
 * the scratch stream where it loses, which is where any lower plane is set too. */
static void find_losses(pack_streams streams)
{
    const uint64_t *top = streams.words + (streams.count - 1) * streams.stride;
    uint64_t *losses = streams.words + streams.count * streams.stride;
    for (size_t i = 0; i < streams.word_count; i++)
        losses[i] = streams.words[i] & top[i];
    for (size_t plane = 1; plane + 1 < streams.count; plane++)
        for (size_t i = 0; i < streams.word_count; i++)
            losses[i] |= streams.words[plane * streams.stride + i] & top[i];
}

/* Adds the run's wins, draws and losses to `header`, weighting each occupancy by its orbit size. */
static void count_values(const mrs_job *job, const mrs_workspace *workspace, const mrs_run *run,
                         const uint64_t *masks, mrs_sector_header *header)
{
    pack_streams streams = get_streams(job, workspace, run);
    const mrs_occupancy_index *occupancies = job->occupancies[run->layer->men];
    for (size_t i = 0, start = 0; i < run->occupancy_count; i++, start += run->owner_mask_count) {
        size_t end = start + run->owner_mask_count;
        uint64_t not_won = count_ones(get_stream_bytes(streams, streams.count - 1), start, end);
        uint64_t lost = count_ones(get_stream_bytes(streams, streams.count), start, end);
        uint64_t orbit_size = occupancies->orbit_sizes[run->first_occupancy + i];
        header->wins += orbit_size * (run->owner_mask_count - not_won);
        header->draws += orbit_size * (not_won - lost);
        if (mrs_do_lines_win(job->rules))
            lost -= count_invalid_positions(job, workspace, run,
                                            occupancies->points[run->first_occupancy + i], masks);
        header->losses += orbit_size * lost;
    }
}

/* Writes the codes of format 1: 0 for a draw, otherwise the distance plus one. For the side to
 * move, a backed-up score k is a win in 2k - 1 and ~k is a loss in 2k. It needs the result of
 * find_losses(). */
static void convert_scores_to_codes(pack_streams streams)
{
    const uint64_t *losses = streams.words + streams.count * streams.stride;
    for (size_t i = 0; i < streams.word_count; i++) {
        uint64_t *words = streams.words + i;
        for (size_t plane = streams.count - 1; plane > 0; plane--)
            words[plane * streams.stride] = words[(plane - 1) * streams.stride] ^ losses[i];
        words[0] = losses[i];
    }
}

static void convert_codes_to_scores(pack_streams streams)
{
    for (size_t i = 0; i < streams.word_count; i++) {
        uint64_t *words = streams.words + i;
        uint64_t losses = words[0];
        uint64_t decided = losses;
        for (size_t plane = 1; plane < streams.count; plane++) {
            decided |= words[plane * streams.stride];
            words[(plane - 1) * streams.stride] = words[plane * streams.stride] ^ losses;
        }
        words[(streams.count - 1) * streams.stride] = losses | ~decided;
    }
}

/* Returns the larger of `longest` and the maximum distance of a loss (if `losses`) or a win
 * among the first `length` codes. It narrows the candidates from the top bit down. */
static int32_t find_max_distance(pack_streams streams, size_t length, bool losses, int32_t longest)
{
    uint64_t *candidates = streams.words + streams.count * streams.stride;
    uint64_t any = 0;
    for (size_t i = 0; i < streams.word_count; i++)
        candidates[i] = losses ? streams.words[i] : ~streams.words[i];
    if (length % 64)
        candidates[length / 64] &= mrs_to_little_endian(mrs_bit(length % 64) - 1);
    for (size_t i = 0; i < streams.word_count; i++)
        any |= candidates[i];
    int32_t code = losses && any;
    for (size_t plane = streams.count - 1; any && plane > 0; plane--) {
        const uint64_t *bits = streams.words + plane * streams.stride;
        uint64_t common = 0;
        for (size_t i = 0; i < streams.word_count; i++)
            common |= candidates[i] & bits[i];
        for (size_t i = 0; common && i < streams.word_count; i++)
            candidates[i] &= bits[i];
        code |= (common != 0) << plane;
    }
    return mrs_max(code - 1, longest);
}

/* The lowest bit of each code in a word of codes. */
MRS_INLINE uint64_t get_code_lsb_mask(unsigned code_bits)
{
    return UINT64_MAX / (mrs_bit(code_bits) - 1);
}

MRS_INLINE void interleave_planes(pack_streams streams, unsigned planes, unsigned code_bits,
                                  uint8_t *codes)
{
    unsigned per_word = 64 / code_bits;
    for (size_t i = 0; i < streams.word_count * code_bits; i++) {
        uint64_t word = 0;
#pragma GCC unroll 8
        for (unsigned plane = 0; plane < planes; plane++) {
            uint64_t bits = mrs_load_le(get_stream_bytes(streams, plane) + i * per_word / 8, 4);
            word |=
                mrs_deposit_bits(bits >> i * per_word % 8, get_code_lsb_mask(code_bits) << plane);
        }
        mrs_store_le(codes + 8 * i, 8, word);
    }
}

MRS_INLINE void deinterleave_planes(pack_streams streams, unsigned planes, unsigned code_bits,
                                    const uint8_t *codes)
{
    for (size_t i = 0; i < streams.word_count; i++, codes += (size_t)8 * code_bits) {
        for (unsigned plane = planes; plane < streams.count; plane++)
            mrs_store_le(get_stream_bytes(streams, plane) + 8 * i, 8, 0);
        for (unsigned plane = 0; plane < planes; plane++) {
            uint64_t word = 0;
#pragma GCC unroll 8
            for (size_t part = 0; part < code_bits; part++)
                word |= mrs_extract_bits(mrs_load_le(codes + 8 * part, 8),
                                         get_code_lsb_mask(code_bits) << plane)
                        << part * (64 / code_bits);
            mrs_store_le(get_stream_bytes(streams, plane) + 8 * i, 8, word);
        }
    }
}

/* Calls interleave_planes() or deinterleave_planes() with constants for the common code widths. */
#define DISPATCH_WIDTH(function, streams, code_bits, codes)                             \
    do {                                                                                \
        if ((code_bits) == MRS_VALUE_PLANE_COUNT)                                       \
            function(streams, MRS_VALUE_PLANE_COUNT, MRS_VALUE_PLANE_COUNT, codes);     \
        else if ((code_bits) == MRS_DEFAULT_PLANE_COUNT &&                              \
                 (streams).count >= MRS_DEFAULT_PLANE_COUNT)                            \
            function(streams, MRS_DEFAULT_PLANE_COUNT, MRS_DEFAULT_PLANE_COUNT, codes); \
        else                                                                            \
            function(streams, (streams).count, code_bits, codes);                       \
    } while (0)

void mrs_pack_run(const mrs_job *job, const mrs_workspace *workspace, const mrs_run *run,
                  mrs_sector_header *header)
{
    const mrs_truth_tables *scores = &mrs_get_cached_layer(job, run->layer)->scores;
    pack_streams streams = get_streams(job, workspace, run);
    size_t length = (size_t)run->occupancy_count * run->owner_mask_count;
    uint64_t masks[MRS_MAX_TABLE_MEN + 1];
    compute_sector_masks(run, masks);
    for (size_t i = 0; i < run->occupancy_count; i++) {
        const uint64_t *words =
            scores->words + (run->first_occupancy + i) * scores->occupancy_words;
        for (unsigned plane = 0; plane < streams.count; plane++, words += scores->plane_words)
            pack_bits(get_stream_bytes(streams, plane), i * run->owner_mask_count, words,
                      mrs_count_words(run->layer->men), masks);
    }
    find_losses(streams);
    count_values(job, workspace, run, masks, header);
    if (streams.count > MRS_VALUE_PLANE_COUNT) {
        convert_scores_to_codes(streams);
        header->longest_win = find_max_distance(streams, length, false, header->longest_win);
        header->longest_loss = find_max_distance(streams, length, true, header->longest_loss);
    }
    DISPATCH_WIDTH(interleave_planes, streams, run->code_bits, workspace->codes);
}

void mrs_unpack_run(const mrs_job *job, const mrs_workspace *workspace, const mrs_run *run)
{
    const mrs_truth_tables *scores = &mrs_get_cached_layer(job, run->layer)->scores;
    pack_streams streams = get_streams(job, workspace, run);
    uint64_t masks[MRS_MAX_TABLE_MEN + 1];
    compute_sector_masks(run, masks);
    DISPATCH_WIDTH(deinterleave_planes, streams, run->code_bits, workspace->codes);
    if (streams.count > MRS_VALUE_PLANE_COUNT)
        convert_codes_to_scores(streams);
    for (size_t i = 0; i < run->occupancy_count; i++) {
        uint64_t *words = scores->words + (run->first_occupancy + i) * scores->occupancy_words;
        for (unsigned plane = 0; plane < streams.count; plane++, words += scores->plane_words) {
            unpack_bits(get_stream_bytes(streams, plane), i * run->owner_mask_count, words,
                        mrs_count_words(run->layer->men), masks);
            mrs_replicate_padding((mrs_vec *)words, run->layer->men);
        }
    }
}
