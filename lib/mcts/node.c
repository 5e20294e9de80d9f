/* node.c: creating nodes, with their normalized priors and root noise, and propagating proofs. */
#include "mcts/node.h"

#include "base/numeric.h"
#include "batch/stepping.h"

#include <float.h>
#include <math.h>

static float find_maximum(const float *values, size_t count)
{
    float maximum = -INFINITY;
    for (size_t i = 0; i < count; i++)
        maximum = mrs_max(maximum, values[i]);
    return maximum;
}

/* Turns `values`, which are weights or logits, into probabilities. Weights that are all 0, and
 * logits that are all minus infinity, give the uniform distribution. */
static void normalize(float *values, size_t count, bool are_logits)
{
    if (are_logits) {
        float maximum = mrs_max(find_maximum(values, count), -FLT_MAX);
        for (size_t i = 0; i < count; i++)
            values[i] = expf(values[i] - maximum);
    }
    /* In double precision, neither the sum nor its reciprocal can overflow. */
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)values[i];
    double scale = sum > 0 ? 1 / sum : 0;
    double offset = sum > 0 ? 0 : 1 / (double)count;
    for (size_t i = 0; i < count; i++)
        values[i] = (float)((double)values[i] * scale + offset);
}

/* Uniform on the open interval from 0 to 1. */
static double sample_uniform(uint64_t *random_state)
{
    return ((double)(mrs_next_random(random_state) >> 12) + 0.5) * 0x1p-52;
}

/* Standard normal, by the Box-Muller transform. */
static double sample_normal(uint64_t *random_state)
{
    constexpr double TWO_PI = 6.283185307179586;
    double radius = sqrt(-2 * log(sample_uniform(random_state)));
    return radius * cos(TWO_PI * sample_uniform(random_state));
}

/* The logarithm of a Gamma(`shape`) variate, which for a small shape would itself underflow. It is
 * a Gamma(shape + 1) variate, by Marsaglia and Tsang's method, times a uniform to the 1 / shape. */
static double sample_log_gamma(double shape, uint64_t *random_state)
{
    const double d = shape + 1 - 1.0 / 3;
    for (;;) {
        double normal = sample_normal(random_state);
        double root = 1 + normal / sqrt(9 * d);
        double cube = root * root * root;
        if (cube > 0 &&
            log(sample_uniform(random_state)) < normal * normal / 2 + d * (1 - cube + log(cube)))
            return log(d * cube) + log(sample_uniform(random_state)) / shape;
    }
}

static void add_dirichlet_noise(const morris_mcts_options *options, float *priors, size_t count,
                                uint64_t *random_state)
{
    double alpha = options->noise_alpha > 0 ? (double)options->noise_alpha : 10 / (double)count;
    float noise[MRS_MAX_STEPS];
    for (size_t i = 0; i < count; i++)
        noise[i] = (float)mrs_max(sample_log_gamma(alpha, random_state), (double)-FLT_MAX);
    normalize(noise, count, true);
    for (size_t i = 0; i < count; i++)
        priors[i] += options->noise_fraction * (noise[i] - priors[i]);
}

static void shuffle_steps(mrs_edge *edges, size_t count, uint64_t *random_state)
{
    for (size_t i = count; i > 1; i--) {
        mrs_edge *other = &edges[mrs_next_random_below(random_state, (uint32_t)i)];
        mrs_step step = other->step;
        other->step = edges[i - 1].step;
        edges[i - 1].step = step;
    }
}

bool mrs_expand_edge(mrs_arena *arena, const morris_mcts_options *options,
                     mrs_edge_reference parent_edge, const mrs_position *position,
                     const mrs_move_set *steps)
{
    mrs_edge *edge = mrs_get_edge(parent_edge);
    assert(edge->state == MRS_EDGE_EVALUATED);
    size_t count = mrs_count_steps(steps);
    size_t padded_count = (count + MRS_EDGE_VECTOR_LENGTH - 1) & ~(MRS_EDGE_VECTOR_LENGTH - 1);
    mrs_arena_handle handle = mrs_allocate_in_arena(
        arena, sizeof(mrs_tree_node) + 2 * padded_count * sizeof(float) + count * sizeof(mrs_edge));
    if (!handle)
        return false;
    mrs_tree_node *node = mrs_get_arena_pointer(arena, handle);
    *node = (mrs_tree_node){.position = *position,
                            .parent = parent_edge.node,
                            .parent_edge_index = (uint16_t)parent_edge.index,
                            .edge_count = (uint16_t)count,
                            .padded_edge_count = (uint16_t)padded_count,
                            .side = (uint8_t)mrs_get_side_to_move(position),
                            .is_reversible = mrs_is_reversible_step(edge->step)};

    /* With no visits, an edge's exploration weight is its prior. */
    float *priors = mrs_get_exploration_weights(node);
    memset(mrs_get_mean_values(node), 0, 2 * padded_count * sizeof(float));
    for (size_t i = count; i < padded_count; i++)
        mrs_get_mean_values(node)[i] = -INFINITY;
    if (edge->child)
        memcpy(priors, mrs_get_arena_pointer(arena, edge->child), count * sizeof *priors);
    normalize(priors, count, options->priors_are_logits && edge->child);
    uint64_t *random_state = &parent_edge.tree->random_state;
    if (!parent_edge.node && options->noise_fraction > 0)
        add_dirichlet_noise(options, priors, count, random_state);

    mrs_edge *edges = mrs_get_edges(node);
    size_t index = 0;
    for (unsigned i = 0; i < steps->bitset_count; i++)
        for (uint64_t members = steps->bitsets[i].set; members; index++)
            edges[index] =
                (mrs_edge){.prior = priors[index],
                           .step = mrs_get_bitset_step(&steps->bitsets[i], mrs_pop_lsb(&members))};
    /* Ties go to the first edge, which without priors would favor low action numbers. */
    if (!edge->child)
        shuffle_steps(edges, count, random_state);
    edge->child = handle;
    edge->state = MRS_EDGE_EXPANDED;
    return true;
}

void mrs_propagate_proof(mrs_edge_reference edge)
{
    while (edge.node) {
        const mrs_tree_node *node = edge.node;
        const mrs_edge *edges = mrs_get_edges(node);
        /* Minus infinity survives every backup, so a lost edge is never selected again. */
        int value = mrs_get_proved_value(&edges[edge.index]);
        mrs_get_mean_values(node)[edge.index] = value < 0 ? -INFINITY : (float)value;
        for (size_t i = 0; value < 1 && i < node->edge_count; i++) {
            if (!mrs_is_edge_proved(&edges[i]))
                return;
            value = mrs_max(value, mrs_get_proved_value(&edges[i]));
        }
        edge.node = node->parent;
        edge.index = node->parent_edge_index;
        bool does_side_change = edge.node && edge.node->side != node->side;
        mrs_get_edge(edge)->state = mrs_get_proved_state(does_side_change ? -value : value);
    }
}
