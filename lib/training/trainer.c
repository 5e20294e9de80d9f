/* trainer.c: the forward and backward passes of lib/engine/network.c, in floating point. */
#include "training/trainer.h"

#include "base/os_memory.h"
#include "base/random.h"
#include "training/kernels.h"

#include <math.h>
#include <stdlib.h>

constexpr uint64_t MAX_CHUNKS_PER_STEP = 16;
/* A short run uses smaller minibatches, so that it still takes this many optimizer steps. */
constexpr uint64_t MIN_STEP_COUNT = 3000;
constexpr size_t VALIDATION_DIVISOR = 50; /* One sample in this many is held out. */
constexpr float WARM_UP_STEPS = 100;
constexpr size_t DENSE_LAYER_COUNT = 3; /* The layers after the sparse first one. */

constexpr float PEAK_LEARNING_RATE = 0.003F;
constexpr float DISTANCE_LOSS_WEIGHT = 0.2F;
/* Quantization-aware training: this last fraction of the steps runs with rounded weights. */
constexpr float QUANTIZED_FRACTION = 0.15F;

/* From weights[start], a dense layer has its matrix [inputs][outputs], and then its biases. */
typedef struct dense_layer {
    size_t inputs, outputs, start;
} dense_layer;

struct mrs_trainer {
    const mrs_features *features;
    dense_layer layers[DENSE_LAYER_COUNT];
    mrs_adam_state state;
    float *quantized_weights;
    mrs_chunk_features active;
    alignas(64) float activations[DENSE_LAYER_COUNT + 1][MRS_CHUNK_SIZE * MRS_L1_SIZE];
    float gradients[DENSE_LAYER_COUNT + 1][MRS_CHUNK_SIZE * MRS_L1_SIZE];
    float transposed[MRS_L2_SIZE * MRS_L1_SIZE];
};

static void randomize_weights(float *weights, size_t count, float max_magnitude, uint64_t *seed)
{
    for (size_t i = 0; i < count; i++)
        weights[i] = max_magnitude * ((float)mrs_next_random_below(seed, 2001) / 1000 - 1);
}

mrs_trainer *mrs_create_trainer(const mrs_features *features, uint64_t *seed)
{
    static const size_t widths[DENSE_LAYER_COUNT + 1] = {MRS_L1_SIZE, MRS_L2_SIZE, MRS_L2_SIZE,
                                                         MRS_TILE_SIZE};
    mrs_trainer *self = mrs_allocate_pages(nullptr, sizeof *self);
    if (!self)
        return nullptr;
    self->features = features;
    self->active.count = features->group_count + MRS_MATERIAL_FEATURE_COUNT;
    size_t count = (size_t)features->feature_count * MRS_L1_SIZE;
    for (size_t i = 0; i < DENSE_LAYER_COUNT; i++) {
        self->layers[i] = (dense_layer){widths[i], widths[i + 1], count};
        count += (widths[i] + 1) * widths[i + 1];
    }
    float *storage = mrs_allocate_pages(nullptr, 5 * count * sizeof *storage);
    if (!storage) {
        mrs_free_pages(nullptr, self);
        return nullptr;
    }
    self->state =
        (mrs_adam_state){storage, storage + count, storage + 2 * count, storage + 3 * count, count};
    self->quantized_weights = storage + 4 * count;
    randomize_weights(storage, self->layers[0].start, 0.4F / sqrtf((float)self->active.count),
                      seed);
    for (const dense_layer *layer = self->layers; layer < self->layers + DENSE_LAYER_COUNT; layer++)
        randomize_weights(storage + layer->start, layer->inputs * layer->outputs,
                          sqrtf(3 / (float)layer->inputs), seed);
    return self;
}

void mrs_free_trainer(mrs_trainer *self)
{
    if (!self)
        return;
    mrs_free_pages(nullptr, self->state.weights);
    mrs_free_pages(nullptr, self);
}

static void run_forward_pass(mrs_trainer *self, const float *weights, const mrs_sample *items)
{
    for (size_t item = 0; item < MRS_CHUNK_SIZE; item++) {
        mrs_position position = mrs_get_sample_position(&items[item]);
        mrs_list_active_features(self->features, &position, self->active.rows[item]);
    }
    mrs_gather_rows(weights, self->features->feature_count, &self->active, self->activations[0]);
    for (size_t i = 0; i < DENSE_LAYER_COUNT; i++) {
        const dense_layer *layer = &self->layers[i];
        const float *matrix = weights + layer->start,
                    *bias = matrix + layer->inputs * layer->outputs;
        float *in = self->activations[i], *out = self->activations[i + 1];
        mrs_apply_clipped_relu(in, MRS_CHUNK_SIZE * layer->inputs);
        for (size_t item = 0; item < MRS_CHUNK_SIZE; item++)
            memcpy(out + item * layer->outputs, bias, layer->outputs * sizeof *bias);
        mrs_multiply_matrices((mrs_matrix_view){in, layer->inputs, 1}, matrix, out, MRS_CHUNK_SIZE,
                              layer->inputs, layer->outputs, true);
    }
}

/* The derivative of the cross-entropy loss with respect to the log-odds. */
static float get_logit_gradient(float output, bool label)
{
    float log_odds = fmaxf(-20, fminf(20, MRS_OUTPUT_GAIN * output));
    return 1 / (1 + expf(-log_odds)) - (float)label;
}

/* The target of MRS_OUTPUT_DISTANCE. A distance that the tables lack is estimated from material. */
static float get_distance_target(const mrs_sample *item)
{
    float own = (float)(mrs_popcount(item->own) + item->own_hand);
    float opponent = (float)(mrs_popcount(item->opponent) + item->opponent_hand);
    float loser = item->value == MORRIS_VALUE_WIN ? opponent : own,
          difference = own + opponent - 2 * loser;
    float estimated_distance = 4 * loser * loser / fmaxf(1, difference);
    return MRS_MAX_DISTANCE_OUTPUT -
           log2f(1 + (item->distance >= 0 ? (float)item->distance : estimated_distance));
}

static void compute_output_gradients(mrs_trainer *self, const mrs_sample *items)
{
    for (size_t item = 0; item < MRS_CHUNK_SIZE; item++) {
        const float *output = self->activations[DENSE_LAYER_COUNT] + item * MRS_TILE_SIZE;
        float *gradient = self->gradients[DENSE_LAYER_COUNT] + item * MRS_TILE_SIZE;
        morris_value value = items[item].value;
        gradient[MRS_OUTPUT_WIN] =
            get_logit_gradient(output[MRS_OUTPUT_WIN], value == MORRIS_VALUE_WIN);
        gradient[MRS_OUTPUT_LOSS] =
            get_logit_gradient(output[MRS_OUTPUT_LOSS], value == MORRIS_VALUE_LOSS);
        float difference =
            MRS_OUTPUT_GAIN * output[MRS_OUTPUT_DISTANCE] - get_distance_target(&items[item]);
        gradient[MRS_OUTPUT_DISTANCE] =
            value == MORRIS_VALUE_DRAW ? 0 : DISTANCE_LOSS_WEIGHT * difference;
    }
}

static void backpropagate_layer(mrs_trainer *self, const float *weights, size_t index)
{
    const dense_layer *layer = &self->layers[index];
    const float *in = self->activations[index], *output_gradients = self->gradients[index + 1];
    float *matrix = self->state.gradients + layer->start,
          *bias = matrix + layer->inputs * layer->outputs;
    mrs_multiply_matrices((mrs_matrix_view){in, 1, layer->inputs}, output_gradients, matrix,
                          layer->inputs, MRS_CHUNK_SIZE, layer->outputs, true);
    for (size_t item = 0; item < MRS_CHUNK_SIZE; item++)
        for (size_t unit = 0; unit < layer->outputs; unit++)
            bias[unit] += output_gradients[item * layer->outputs + unit];
    for (size_t input = 0; input < layer->inputs; input++)
        for (size_t unit = 0; unit < layer->outputs; unit++)
            self->transposed[unit * layer->inputs + input] =
                weights[layer->start + input * layer->outputs + unit];
    mrs_multiply_matrices((mrs_matrix_view){output_gradients, layer->outputs, 1}, self->transposed,
                          self->gradients[index], MRS_CHUNK_SIZE, layer->outputs, layer->inputs,
                          false);
    mrs_mask_gradients(self->gradients[index], in, MRS_CHUNK_SIZE * layer->inputs);
}

static void accumulate_gradients(mrs_trainer *self, const float *weights, const mrs_sample *items)
{
    run_forward_pass(self, weights, items);
    compute_output_gradients(self, items);
    for (size_t index = DENSE_LAYER_COUNT; index--;)
        backpropagate_layer(self, weights, index);
    mrs_scatter_rows(self->state.gradients, self->features->feature_count, &self->active,
                     self->gradients[0]);
}

static void shuffle_samples(mrs_sample_list samples, uint64_t *seed)
{
    for (size_t remaining = samples.count; remaining > 1; remaining--) {
        mrs_sample *chosen = &samples.items[mrs_next_random_below(seed, (uint32_t)remaining)],
                   displaced = *chosen;
        *chosen = samples.items[remaining - 1];
        samples.items[remaining - 1] = displaced;
    }
}

static double measure_error_rate(mrs_trainer *self, const mrs_sample *items, size_t chunk_count)
{
    size_t error_count = 0;
    mrs_quantize_weights(self->state.weights, self->quantized_weights, self->state.count);
    for (size_t chunk = 0; chunk < chunk_count; chunk++) {
        run_forward_pass(self, self->quantized_weights, items);
        for (size_t item = 0; item < MRS_CHUNK_SIZE; item++, items++) {
            const float *output = self->activations[DENSE_LAYER_COUNT] + item * MRS_TILE_SIZE;
            error_count += (output[MRS_OUTPUT_WIN] > 0) != (items->value == MORRIS_VALUE_WIN) ||
                           (output[MRS_OUTPUT_LOSS] > 0) != (items->value == MORRIS_VALUE_LOSS);
        }
    }
    return (double)error_count / (double)(chunk_count * MRS_CHUNK_SIZE);
}

static void optimize_weights(mrs_trainer *self, mrs_sample_list samples, uint64_t visit_count)
{
    memset(self->state.first_moments, 0, self->state.count * sizeof(float));
    memset(self->state.second_moments, 0, self->state.count * sizeof(float));
    uint64_t chunk_count = 1 + visit_count / MRS_CHUNK_SIZE / MIN_STEP_COUNT;
    chunk_count = mrs_min(chunk_count, MAX_CHUNKS_PER_STEP);
    uint64_t steps = visit_count / MRS_CHUNK_SIZE / chunk_count;
    size_t next = 0;
    for (uint64_t step = 1; step <= steps; step++) {
        float remaining = 1 - (float)(step - 1) / (float)steps;
        const float *weights = self->state.weights;
        if (remaining < QUANTIZED_FRACTION) {
            mrs_quantize_weights(weights, self->quantized_weights, self->state.count);
            weights = self->quantized_weights;
        }
        for (unsigned chunk = 0; chunk < chunk_count; chunk++, next += MRS_CHUNK_SIZE) {
            next = next + MRS_CHUNK_SIZE <= samples.count ? next : 0;
            accumulate_gradients(self, weights, samples.items + next);
        }
        mrs_run_adam_step(&self->state,
                          PEAK_LEARNING_RATE * fminf(remaining, (float)step / WARM_UP_STEPS), step);
    }
}

double mrs_train_bucket(mrs_trainer *self, mrs_sample_list samples, uint64_t visit_count,
                        uint64_t *seed)
{
    if (samples.count < (size_t)2 * MRS_CHUNK_SIZE)
        return 1;
    shuffle_samples(samples, seed);
    size_t validation_chunk_count = 1 + samples.count / MRS_CHUNK_SIZE / VALIDATION_DIVISOR;
    samples.count -= validation_chunk_count * MRS_CHUNK_SIZE;
    optimize_weights(self, samples, visit_count);
    return measure_error_rate(self, samples.items + samples.count, validation_chunk_count);
}

static int8_t quantize_weight(float weight)
{
    return (int8_t)lrintf(weight * MRS_QUANTIZATION_SCALE);
}

static void export_layer(const mrs_trainer *self, size_t index, size_t units, int8_t *matrix,
                         int8_t *bias)
{
    const dense_layer *layer = &self->layers[index];
    const float *weights = self->state.weights + layer->start;
    for (size_t unit = 0; unit < units; unit++) {
        for (size_t input = 0; input < layer->inputs; input++)
            matrix[unit * layer->inputs + input] =
                quantize_weight(weights[input * layer->outputs + unit]);
        bias[unit] = quantize_weight(weights[layer->inputs * layer->outputs + unit]);
    }
}

void mrs_export_bucket(const mrs_trainer *self, uint8_t *out)
{
    size_t rows = self->features->feature_count;
    int8_t *table = (int8_t *)out;
    for (size_t row = 0; row < rows; row++)
        for (size_t unit = 0; unit < MRS_L1_SIZE; unit++)
            table[row * MRS_L1_SIZE + unit] = quantize_weight(
                self->state.weights[(unit / MRS_SLICE_SIZE * rows + row) * MRS_SLICE_SIZE +
                                    unit % MRS_SLICE_SIZE]);
    mrs_dense_layers *layers = memset(table + rows * MRS_L1_SIZE, 0, sizeof *layers);
    export_layer(self, 0, MRS_L2_SIZE, (int8_t *)layers->l2_weights, layers->l2_biases);
    export_layer(self, 1, MRS_L2_SIZE, (int8_t *)layers->l3_weights, layers->l3_biases);
    export_layer(self, 2, MRS_OUTPUT_DISTANCE + 1, (int8_t *)layers->output_weights,
                 layers->output_biases);
}
