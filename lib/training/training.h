/* training.h: trains the engine's network on the exact values of a solved game. */
#ifndef MRS_TRAINING_H
#define MRS_TRAINING_H

#include <morris/tables.h>

#include <stdio.h>

typedef struct mrs_training_options {
    size_t sample_count;  /* The positions in the training set. */
    uint64_t visit_count; /* The samples processed in all: the epochs times sample_count. */
    uint64_t seed;
    FILE *log; /* Receives progress lines; may be null. */
} mrs_training_options;

/* The contents of a weights file; release `bytes` with free(). */
typedef struct mrs_weights_file {
    uint8_t *bytes;
    size_t size;
} mrs_weights_file;

/* `tables` is a null-terminated array. Each sample is labeled by the first that holds it. Fails
 * with MORRIS_E_NOT_FOUND if none does, and with MORRIS_E_UNSUPPORTED if games yield no samples. */
[[nodiscard]] morris_status mrs_train_network(morris_tables *const *tables,
                                              const mrs_training_options *options,
                                              mrs_weights_file *out, morris_error **error);

#endif
