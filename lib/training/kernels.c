/* kernels.c: see kernels.h. On x86-64 each kernel also has a clone for processors with FMA. */
#include "training/kernels.h"

#include <math.h>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define KERNEL __attribute__((target_clones("fma", "default")))
#else
#define KERNEL
#endif

typedef float float_vector __attribute__((vector_size(32), aligned(4), may_alias));

constexpr size_t VECTORS_PER_SLICE = MRS_SLICE_SIZE * sizeof(float) / sizeof(float_vector);

constexpr float MAX_WEIGHT = (float)MRS_MAX_ACTIVATION / MRS_QUANTIZATION_SCALE;

KERNEL void mrs_gather_rows(const float *table, size_t row_count, const mrs_chunk_features *active,
                            float *out)
{
    for (size_t start = 0; start < MRS_L1_SIZE; start += MRS_SLICE_SIZE) {
        const float_vector *slice = (const float_vector *)(table + start * row_count);
        for (size_t item = 0; item < MRS_CHUNK_SIZE; item++) {
            float_vector sums[VECTORS_PER_SLICE] = {};
            for (unsigned i = 0; i < active->count; i++)
                for (size_t part = 0; part < VECTORS_PER_SLICE; part++)
                    sums[part] += slice[(size_t)active->rows[item][i] * VECTORS_PER_SLICE + part];
            for (size_t part = 0; part < VECTORS_PER_SLICE; part++)
                ((float_vector *)(out + item * MRS_L1_SIZE + start))[part] = sums[part];
        }
    }
}

KERNEL void mrs_scatter_rows(float *table, size_t row_count, const mrs_chunk_features *active,
                             const float *in)
{
    const unsigned count = active->count;
    for (size_t start = 0; start < MRS_L1_SIZE; start += MRS_SLICE_SIZE) {
        float_vector *slice = (float_vector *)(table + start * row_count);
        for (size_t item = 0; item < MRS_CHUNK_SIZE; item++) {
            float_vector parts[VECTORS_PER_SLICE];
            for (size_t part = 0; part < VECTORS_PER_SLICE; part++)
                parts[part] = ((const float_vector *)(in + item * MRS_L1_SIZE + start))[part];
            for (unsigned i = 0; i < count; i++) {
                float_vector *row = slice + (size_t)active->rows[item][i] * VECTORS_PER_SLICE;
                for (size_t part = 0; part < VECTORS_PER_SLICE; part++)
                    row[part] += parts[part];
            }
        }
    }
}

/* Computes four rows by two vectors of the product, which saturates two FMA units. */
MRS_INLINE void multiply_tile(mrs_matrix_view a, const float *b, float *out, size_t inner,
                              size_t columns, bool add)
{
    float_vector sums[4][2] = {};
    for (size_t k = 0; k < inner; k++) {
        const float_vector *right = (const float_vector *)(b + k * columns);
        for (size_t row = 0; row < 4; row++) {
            float left = a.items[row * a.row_stride + k * a.column_stride];
            sums[row][0] += left * right[0];
            sums[row][1] += left * right[1];
        }
    }
    for (size_t row = 0; row < 4; row++) {
        float_vector *target = (float_vector *)(out + row * columns);
        for (size_t part = 0; part < 2; part++) {
            if (add)
                sums[row][part] += target[part];
            target[part] = sums[row][part];
        }
    }
}

KERNEL void mrs_multiply_matrices(mrs_matrix_view a, const float *b, float *out, size_t rows,
                                  size_t inner, size_t columns, bool add)
{
    for (size_t row = 0; row < rows; row += 4, a.items += 4 * a.row_stride)
        for (size_t column = 0; column < columns; column += MRS_TILE_SIZE)
            multiply_tile(a, b + column, out + row * columns + column, inner, columns, add);
}

MRS_INLINE float clip(float value, float min)
{
    value = value > min ? value : min;
    return value < MAX_WEIGHT ? value : MAX_WEIGHT;
}

KERNEL void mrs_apply_clipped_relu(float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = clip(values[i], 0);
}

KERNEL void mrs_mask_gradients(float *gradients, const float *activations, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gradients[i] *= (float)((activations[i] > 0) & (activations[i] < MAX_WEIGHT));
}

KERNEL void mrs_run_adam_step(const mrs_adam_state *state, float learning_rate, uint64_t step)
{
    const float beta1 = 0.9F, beta2 = 0.99F, decay = 1 - 0.01F * learning_rate;
    /* Keeps the moments of inactive features from decaying into subnormals, which are slow. */
    const float gradient_offset = 1e-15F;
    learning_rate *= sqrtf(1 - powf(beta2, (float)step)) / (1 - powf(beta1, (float)step));
    float *restrict weights = state->weights, *restrict gradients = state->gradients;
    float *restrict first_moments = state->first_moments, *restrict second_moments =
                                                              state->second_moments;
    for (size_t i = 0, count = state->count; i < count; i++) {
        float gradient = gradients[i] + gradient_offset;
        gradients[i] = 0;
        first_moments[i] = beta1 * first_moments[i] + (1 - beta1) * gradient;
        second_moments[i] = beta2 * second_moments[i] + (1 - beta2) * gradient * gradient;
        weights[i] = clip(weights[i] * decay -
                              learning_rate * first_moments[i] / sqrtf(second_moments[i] + 1e-8F),
                          -MAX_WEIGHT);
    }
}

KERNEL void mrs_quantize_weights(const float *weights, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = rintf(weights[i] * MRS_QUANTIZATION_SCALE) / MRS_QUANTIZATION_SCALE;
}
