/* network.h: the neural evaluation: a small quantized network for each bucket of game stages.
 *
 * A weights file is an mrs_network_header, then for each bucket MRS_L1_SIZE first-layer weights for
 * each feature, and an mrs_dense_layers. Every field is a byte, so the file is used in place on a
 * machine of either byte order. */
#ifndef MRS_NETWORK_H
#define MRS_NETWORK_H

#include "engine/features.h"

constexpr unsigned MRS_L1_SIZE = 256; /* The units of the first hidden layer. */
constexpr unsigned MRS_L2_SIZE = 32;  /* The units of the second, and of the third. */
/* Weights, biases and activations are fixed-point numbers in which 1.0 is the scale. */
constexpr int MRS_QUANTIZATION_SHIFT = 6;
constexpr int MRS_QUANTIZATION_SCALE = 1 << MRS_QUANTIZATION_SHIFT;
constexpr int MRS_MAX_ACTIVATION = 127;
/* Multiplies each output, so that weights below 2.0 can reach the log-odds of a near certainty. */
constexpr int MRS_OUTPUT_GAIN = 4;
constexpr int MRS_MAX_DISTANCE_OUTPUT = 8;

enum mrs_network_output : int {
    MRS_OUTPUT_WIN,      /* The log-odds that the side to move wins. */
    MRS_OUTPUT_LOSS,     /* The log-odds that it loses. */
    MRS_OUTPUT_DISTANCE, /* MRS_MAX_DISTANCE_OUTPUT - log2(1 + the distance of that win or loss). */
    MRS_OUTPUT_COUNT = 4 /* The kernels compute four units at a time. */
};

typedef struct mrs_network_header {
    uint8_t value_fingerprint[8]; /* Little-endian. */
    uint8_t bucket_by_stage[MRS_STAGE_COUNT];
    uint8_t padding[56]; /* Zeros, which align the weights to a cache line. */
} mrs_network_header;

typedef struct mrs_dense_layers {
    int8_t l2_weights[MRS_L2_SIZE][MRS_L1_SIZE];
    int8_t l3_weights[MRS_L2_SIZE][MRS_L2_SIZE];
    int8_t output_weights[MRS_OUTPUT_COUNT][MRS_L2_SIZE];
    int8_t l2_biases[MRS_L2_SIZE], l3_biases[MRS_L2_SIZE];
    int8_t output_biases[2 * MRS_L2_SIZE]; /* Padded to a cache line. */
} mrs_dense_layers;

typedef struct mrs_network {
    mrs_features features;
    const uint8_t *weights; /* A weights file, not owned. */
} mrs_network;

static inline size_t mrs_get_bucket_size(const mrs_features *features)
{
    return (size_t)features->feature_count * MRS_L1_SIZE + sizeof(mrs_dense_layers);
}

/* The embedded weights file for `rules`, or null. */
const uint8_t *mrs_find_builtin_weights(const morris_rules *rules);

/* The score for the side to move. Every CPU level gives the same result. */
typedef int mrs_network_eval_fn(const mrs_network *network, const mrs_position *position);
MRS_CPU_DECLARE(mrs_network_eval_fn, mrs_evaluate_network);

#endif
