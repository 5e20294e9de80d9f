/* network.c: inference. It is compiled once for each CPU level. */
#include "engine/network.h"

#ifdef __AVX2__
#include <immintrin.h>
#elifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

MRS_INLINE uint8_t apply_clipped_relu(int32_t sum)
{
    return (uint8_t)mrs_clamp(sum, 0, MRS_MAX_ACTIVATION);
}

#ifdef __AVX2__

/* The first layer: sums the weights of the active features, and applies the activation. It computes
 * half of the layer at a time, which is as much as fits in registers. */
MRS_INLINE void accumulate_features(const int8_t *l1_weights, const uint16_t *active_features,
                                    unsigned count, uint8_t *out)
{
    constexpr size_t VECTOR_COUNT = 8;
    for (size_t start = 0; start < MRS_L1_SIZE; start += (size_t)16 * VECTOR_COUNT) {
        __m256i sums[VECTOR_COUNT] = {};
        for (unsigned i = 0; i < count; i++) {
            const __m128i *row =
                (const __m128i *)(l1_weights + (size_t)active_features[i] * MRS_L1_SIZE + start);
            for (unsigned part = 0; part < VECTOR_COUNT; part++)
                sums[part] =
                    _mm256_add_epi16(sums[part], _mm256_cvtepi8_epi16(_mm_loadu_si128(row + part)));
        }
        for (size_t part = 0; part < VECTOR_COUNT; part += 2) {
            __m256i bytes = _mm256_packs_epi16(sums[part], sums[part + 1]);
            bytes = _mm256_permute4x64_epi64(_mm256_max_epi8(bytes, _mm256_setzero_si256()), 0xd8);
            _mm256_storeu_si256((__m256i *)(out + start + 16 * part), bytes);
        }
    }
}

/* The dot products of `in` with four rows of `weights`. Activations are below 128, so the 16-bit
 * intermediate sums cannot saturate. */
MRS_INLINE void multiply_four_rows(const int8_t *weights, const uint8_t *in, size_t width,
                                   int32_t *out)
{
    __m256i sums[4] = {};
    for (size_t i = 0; i < width; i += 32) {
        __m256i inputs = _mm256_loadu_si256((const __m256i *)(in + i));
        for (size_t row = 0; row < 4; row++) {
            __m256i part = _mm256_loadu_si256((const __m256i *)(weights + row * width + i));
            part = _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, part), _mm256_set1_epi16(1));
            sums[row] = _mm256_add_epi32(sums[row], part);
        }
    }
    __m256i all =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    _mm_storeu_si128((__m128i *)out,
                     _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1)));
}

#elifdef __wasm_simd128__

MRS_INLINE void accumulate_features(const int8_t *l1_weights, const uint16_t *active_features,
                                    unsigned count, uint8_t *out)
{
    constexpr size_t VECTOR_COUNT = 8;
    for (size_t start = 0; start < MRS_L1_SIZE; start += 8 * VECTOR_COUNT) {
        v128_t sums[VECTOR_COUNT] = {};
        for (unsigned i = 0; i < count; i++) {
            const int8_t *row = l1_weights + (size_t)active_features[i] * MRS_L1_SIZE + start;
            for (size_t part = 0; part < VECTOR_COUNT; part++)
                sums[part] = wasm_i16x8_add(sums[part], wasm_i16x8_load8x8(row + 8 * part));
        }
        for (size_t part = 0; part < VECTOR_COUNT; part += 2) {
            v128_t bytes = wasm_i8x16_narrow_i16x8(sums[part], sums[part + 1]);
            wasm_v128_store(out + start + 8 * part, wasm_i8x16_max(bytes, wasm_i8x16_splat(0)));
        }
    }
}

MRS_INLINE void multiply_four_rows(const int8_t *weights, const uint8_t *in, size_t width,
                                   int32_t *out)
{
    v128_t sums[4] = {};
    for (size_t i = 0; i < width; i += 8) {
        v128_t inputs = wasm_u16x8_load8x8(in + i);
        for (size_t row = 0; row < 4; row++) {
            v128_t part = wasm_i16x8_load8x8(weights + row * width + i);
            sums[row] = wasm_i32x4_add(sums[row], wasm_i32x4_dot_i16x8(inputs, part));
        }
    }
    for (size_t row = 0; row < 4; row++)
        out[row] = sums[row][0] + sums[row][1] + sums[row][2] + sums[row][3];
}

#else

MRS_INLINE void accumulate_features(const int8_t *l1_weights, const uint16_t *active_features,
                                    unsigned count, uint8_t *out)
{
    int16_t sums[MRS_L1_SIZE] = {};
    for (unsigned i = 0; i < count; i++) {
        const int8_t *row = l1_weights + (size_t)active_features[i] * MRS_L1_SIZE;
        for (unsigned unit = 0; unit < MRS_L1_SIZE; unit++)
            sums[unit] = (int16_t)(sums[unit] + row[unit]);
    }
    for (unsigned unit = 0; unit < MRS_L1_SIZE; unit++)
        out[unit] = apply_clipped_relu(sums[unit]);
}

MRS_INLINE void multiply_four_rows(const int8_t *weights, const uint8_t *in, size_t width,
                                   int32_t *out)
{
    for (size_t row = 0; row < 4; row++) {
        int32_t sum = 0;
        for (size_t i = 0; i < width; i++)
            sum += (int16_t)weights[row * width + i] * (int16_t)in[i];
        out[row] = sum;
    }
}

#endif

MRS_INLINE void run_hidden_layer(const int8_t *weights, const int8_t *bias, const uint8_t *in,
                                 size_t width, uint8_t *out)
{
    int32_t sums[MRS_L2_SIZE];
    for (size_t unit = 0; unit < MRS_L2_SIZE; unit += 4)
        multiply_four_rows(weights + unit * width, in, width, sums + unit);
    for (size_t unit = 0; unit < MRS_L2_SIZE; unit++)
        out[unit] = apply_clipped_relu(
            ((sums[unit] + MRS_QUANTIZATION_SCALE / 2) >> MRS_QUANTIZATION_SHIFT) + bias[unit]);
}

/* A log-odds of 1.0 in the output layer's sums. */
constexpr int OUTPUT_SCALE = MRS_QUANTIZATION_SCALE * MRS_QUANTIZATION_SCALE / MRS_OUTPUT_GAIN;
constexpr int CURVE_STEP = 2 * OUTPUT_SCALE;
constexpr int CURVE_POINT_COUNT = 13;

/* Linear interpolation in a `curve` that is sampled at log-odds of -12, -10, ... 12. */
MRS_INLINE int interpolate_curve(const int16_t curve[CURVE_POINT_COUNT], int32_t log_odds)
{
    int32_t max_offset = (CURVE_POINT_COUNT - 1) * CURVE_STEP - 1;
    int32_t offset = log_odds + CURVE_POINT_COUNT / 2 * CURVE_STEP;
    offset = mrs_clamp(offset, 0, max_offset);
    const int16_t *segment = curve + offset / CURVE_STEP;
    return segment[0] + (segment[1] - segment[0]) * (offset % CURVE_STEP) / CURVE_STEP;
}

/* The outcome curve is flatter than the probability, so that a draw that is nearly a win outscores
 * a certain draw. Once the outcome is clear the distance dominates, so the winner progresses. */
MRS_INLINE int convert_outputs_to_score(const int32_t outputs[MRS_OUTPUT_COUNT])
{
    static const int16_t outcome_curve[] = {0, 2, 6, 14, 30, 58, 100, 142, 172, 190, 200, 205, 208};
    static const int16_t distance_curve[] = {0, 0, 0, 0, 0, 10, 60, 200, 340, 390, 400, 400, 400};
    int32_t win = outputs[MRS_OUTPUT_WIN], loss = outputs[MRS_OUTPUT_LOSS];
    int32_t max_output = MRS_MAX_DISTANCE_OUTPUT * OUTPUT_SCALE;
    int32_t distance_output = mrs_clamp(outputs[MRS_OUTPUT_DISTANCE], 0, max_output);
    return interpolate_curve(outcome_curve, win) - interpolate_curve(outcome_curve, loss) +
           (interpolate_curve(distance_curve, win) - interpolate_curve(distance_curve, loss)) *
               distance_output / max_output;
}

int MRS_PER_CPU(mrs_evaluate_network)(const mrs_network *network, const mrs_position *position)
{
    const mrs_features *features = &network->features;
    const mrs_network_header *header = (const mrs_network_header *)network->weights;
    size_t bucket = header->bucket_by_stage[mrs_get_game_stage(features, position)];
    const int8_t *l1_weights =
        (const int8_t *)(header + 1) + bucket * mrs_get_bucket_size(features);
    const mrs_dense_layers *layers =
        (const mrs_dense_layers *)(l1_weights + (size_t)features->feature_count * MRS_L1_SIZE);

    uint16_t active_features[MRS_MAX_ACTIVE_FEATURES];
    alignas(32) uint8_t l1[MRS_L1_SIZE], l2[MRS_L2_SIZE], l3[MRS_L2_SIZE];
    int32_t outputs[MRS_OUTPUT_COUNT];
    mrs_list_active_features(features, position, active_features);
    accumulate_features(l1_weights, active_features,
                        features->group_count + MRS_MATERIAL_FEATURE_COUNT, l1);
    run_hidden_layer((const int8_t *)layers->l2_weights, layers->l2_biases, l1, MRS_L1_SIZE, l2);
    run_hidden_layer((const int8_t *)layers->l3_weights, layers->l3_biases, l2, MRS_L2_SIZE, l3);
    multiply_four_rows((const int8_t *)layers->output_weights, l3, MRS_L2_SIZE, outputs);
    for (unsigned i = 0; i < MRS_OUTPUT_COUNT; i++)
        outputs[i] += layers->output_biases[i] * MRS_QUANTIZATION_SCALE;
    return convert_outputs_to_score(outputs);
}
