/* mcts.c: simulations per second of the tree search in the positions of random games, with a
 * constant evaluator. Each leaf is written out as an observation and a mask.
 * Usage: bench-mcts GAME [TREES [SIMULATIONS]]. */
#include <morris/morris.h>

#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

static constexpr size_t TOTAL_SIMULATION_COUNT = 4000000;

typedef struct workload {
    morris_rules *rules;
    morris_batch *batch;
    morris_mcts *mcts;
    morris_batch_buffers leaves;
    float *priors, *values;
    morris_action *actions;
    morris_mcts_results results;
} workload;

static bool run_search(const workload *work, uint32_t simulation_count)
{
    size_t leaf_count = 0;
    if (morris_mcts_start_search(work->mcts, work->batch, simulation_count, nullptr))
        return false;
    while (!morris_mcts_select_leaves(work->mcts, &work->leaves, &leaf_count, nullptr) &&
           leaf_count)
        if (morris_mcts_expand_leaves(work->mcts, work->priors, work->values, nullptr))
            return false;
    return !leaf_count && !morris_mcts_get_results(work->mcts, &work->results, nullptr);
}

static bool measure_search(workload *work, const char *name, size_t tree_count,
                           uint32_t simulation_count)
{
    const morris_batch_options options = {.struct_size = sizeof options, .random_steps = 200};
    if (!simulation_count || morris_rules_open(name, nullptr, &work->rules, nullptr) ||
        morris_batch_new(work->rules, tree_count, &options, &work->batch, nullptr) ||
        morris_mcts_new(work->rules, tree_count, nullptr, &work->mcts, nullptr))
        return false;
    size_t action_count = morris_rules_action_count(work->rules);
    work->leaves.observations = calloc(tree_count, morris_rules_observation_size(work->rules));
    work->leaves.masks = calloc(tree_count, action_count);
    work->results.policies = calloc(tree_count, action_count * sizeof(float));
    work->priors = calloc(tree_count, action_count * sizeof(float));
    work->values = calloc(tree_count, sizeof(float));
    work->actions = calloc(tree_count, sizeof(morris_action));
    if (!work->priors || !work->values)
        return false;
    for (size_t i = 0; i < tree_count * action_count; i++)
        work->priors[i] = 1;

    size_t completed_count = 0;
    double start = get_cpu_seconds();
    for (; completed_count < TOTAL_SIMULATION_COUNT;
         completed_count += tree_count * simulation_count)
        if (!run_search(work, simulation_count) ||
            morris_batch_random_actions(work->batch, work->actions) ||
            morris_batch_step(work->batch, work->actions, nullptr, nullptr))
            return false;
    printf("%-20s %7.2f million simulations/s\n", name,
           (double)completed_count / (get_cpu_seconds() - start) / 1e6);
    return true;
}

int main(int argc, char **argv)
{
    workload work = {.leaves.struct_size = sizeof work.leaves,
                     .results.struct_size = sizeof work.results};
    bool succeeded =
        argc > 1 && measure_search(&work, argv[1], argc > 2 ? strtoul(argv[2], nullptr, 10) : 256,
                                   argc > 3 ? (uint32_t)strtoul(argv[3], nullptr, 10) : 200);
    if (!succeeded)
        fputs("usage: bench-mcts GAME [TREES [SIMULATIONS]]\n", stderr);
    free(work.leaves.observations);
    free(work.leaves.masks);
    free(work.results.policies);
    free(work.priors);
    free(work.values);
    free(work.actions);
    morris_mcts_free(work.mcts);
    morris_batch_free(work.batch);
    morris_rules_free(work.rules);
    return !succeeded;
}
