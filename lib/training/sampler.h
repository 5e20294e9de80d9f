/* sampler.h: generates positions like those that a search visits, and labels them. */
#ifndef MRS_SAMPLER_H
#define MRS_SAMPLER_H

#include "engine/network.h"
#include "training/sample.h"

/* Fills `samples`, without labels, from noisy self-play. `network` guides most games if it has
 * weights. Fails with MORRIS_E_UNSUPPORTED if the games end before they yield a sample. */
[[nodiscard]] morris_status mrs_sample_games(const morris_rules *rules, const mrs_network *network,
                                             mrs_sample_list samples, uint64_t *seed,
                                             morris_error **error);

/* Labels each sample from the first of the null-terminated `tables` that holds it, and sorts the
 * samples by mrs_get_game_stage(). */
[[nodiscard]] morris_status mrs_label_samples(morris_tables *const *tables,
                                              const mrs_features *features, mrs_sample_list samples,
                                              morris_error **error);

#endif
