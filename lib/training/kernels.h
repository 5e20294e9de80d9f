/* kernels.h: the floating-point loops in which training spends its time. */
#ifndef MRS_TRAINING_KERNELS_H
#define MRS_TRAINING_KERNELS_H

#include "engine/network.h"

/* The samples that pass through the network together. Their activations fit in the cache. */
constexpr size_t MRS_CHUNK_SIZE = 128;
/* The first layer is stored as [unit / MRS_SLICE_SIZE][feature][unit % MRS_SLICE_SIZE], so that one
 * slice of it fits in the cache. */
constexpr size_t MRS_SLICE_SIZE = 32;
constexpr size_t MRS_TILE_SIZE = 16; /* The columns that a matrix product computes at a time. */

typedef struct mrs_chunk_features {
    unsigned count; /* The active features of each sample. */
    uint16_t rows[MRS_CHUNK_SIZE][MRS_MAX_ACTIVE_FEATURES];
} mrs_chunk_features;

/* A strided matrix, which can represent a transpose without a copy. */
typedef struct mrs_matrix_view {
    const float *items;
    size_t row_stride, column_stride;
} mrs_matrix_view;

/* out[sample][unit] = the sum of the rows of `table` for the sample's active features. */
void mrs_gather_rows(const float *table, size_t row_count, const mrs_chunk_features *active,
                     float *out);
/* Adds in[sample][unit] to the rows of `table` for the sample's active features. */
void mrs_scatter_rows(float *table, size_t row_count, const mrs_chunk_features *active,
                      const float *in);

/* out[rows][columns] = a[rows][inner] * b[inner][columns], added to `out` if `add`. `rows` must be
 * a multiple of 4, and `columns` of MRS_TILE_SIZE. */
void mrs_multiply_matrices(mrs_matrix_view a, const float *b, float *out, size_t rows, size_t inner,
                           size_t columns, bool add);

/* The activation function, and its derivative, which zeroes the gradients of clipped values. */
void mrs_apply_clipped_relu(float *values, size_t count);
void mrs_mask_gradients(float *gradients, const float *activations, size_t count);

typedef struct mrs_adam_state {
    float *weights, *gradients, *first_moments, *second_moments;
    size_t count;
} mrs_adam_state;

/* One step of Adam with weight decay; `step` counts from 1. It clips the weights to the quantized
 * range, and zeroes the gradients. */
void mrs_run_adam_step(const mrs_adam_state *state, float learning_rate, uint64_t step);

/* Rounds each weight to the nearest value that a weights file can store. */
void mrs_quantize_weights(const float *weights, float *out, size_t count);

#endif
