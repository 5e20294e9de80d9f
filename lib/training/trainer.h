/* trainer.h: one bucket's network in floating point, trained by gradient descent. */
#ifndef MRS_TRAINER_H
#define MRS_TRAINER_H

#include "training/sample.h"

typedef struct mrs_trainer mrs_trainer;

/* A trainer with random weights, or null if memory ran out. `features` must outlive it. */
mrs_trainer *mrs_create_trainer(const mrs_features *features, uint64_t *seed);
void mrs_free_trainer(mrs_trainer *self);

/* Shuffles `samples`, and continues from the current weights until about `visit_count` have been
 * processed. Returns the fraction of a held-out validation set that it then misclassifies. */
double mrs_train_bucket(mrs_trainer *self, mrs_sample_list samples, uint64_t visit_count,
                        uint64_t *seed);

/* Quantizes the weights into the mrs_get_bucket_size() bytes of a bucket in a weights file. */
void mrs_export_bucket(const mrs_trainer *self, uint8_t *out);

#endif
