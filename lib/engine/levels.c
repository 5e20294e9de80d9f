/* levels.c: a weaker level searches less deeply and adds noise to the scores of the root moves.
 * Unlike an occasional random turn, noise makes small mistakes more frequent than large ones. */
#include "engine/levels.h"

#include "engine/search.h"

const mrs_level *mrs_get_level(uint32_t level, bool has_network)
{
    assert(level >= MORRIS_LEVEL_LOWEST && level <= MORRIS_LEVEL_HIGHEST);
    static const mrs_level levels[MORRIS_LEVEL_HIGHEST] = {
        {.max_depth = 0, .max_nodes = 100, .max_noise = 400},
        {.max_depth = 0, .max_nodes = 100, .max_noise = 120},
        {.max_depth = 1, .max_nodes = 500, .max_noise = 80},
        {.max_depth = 2, .max_nodes = 1000, .max_noise = 40},
        {.max_depth = 3, .max_nodes = 2000, .max_noise = 30},
        {.max_depth = 5, .max_nodes = 4000, .max_noise = 18},
        {.max_depth = 8, .max_nodes = 12000, .max_noise = 10},
        {.max_depth = 10, .max_nodes = 40000, .max_noise = 6},
        {.max_depth = 12, .max_nodes = 120000, .max_noise = 3},
        {.max_depth = MRS_MAX_DEPTH,
         .max_nodes = UINT64_MAX,
         .uses_network = true,
         .uses_tables = true}};
    /* A network is much stronger, so it needs tighter limits to keep the levels evenly spaced. */
    static const mrs_level network_levels[] = {
        {.max_depth = 4, .max_nodes = 1000, .max_noise = 64, .uses_network = true},
        {.max_depth = 5, .max_nodes = 2000, .max_noise = 43, .uses_network = true},
        {.max_depth = 6, .max_nodes = 4000, .max_noise = 25, .uses_network = true}};
    uint32_t first_network_level = MORRIS_LEVEL_HIGHEST - MRS_COUNT_OF(network_levels);
    if (has_network && level >= first_network_level && level < MORRIS_LEVEL_HIGHEST)
        return &network_levels[level - first_network_level];
    return &levels[level - MORRIS_LEVEL_LOWEST];
}

int mrs_get_score_noise(uint64_t seed, const mrs_position *position, int max_noise)
{
    uint64_t state = mrs_mix_bits(seed) ^ mrs_hash_position(position);
    uint32_t range = (uint32_t)max_noise + 1;
    int first_draw = (int)mrs_next_random_below(&state, range);
    return first_draw - (int)mrs_next_random_below(&state, range);
}
