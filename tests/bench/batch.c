/* batch.c: steps per second of a batch with observations and masks, with the actions chosen
 * beforehand.
 * Usage: bench-batch [GAME [SLOTS [full|compact]]]. Without a game it times every shipped one. */
#include <morris/morris.h>

#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static constexpr size_t STEP_COUNT = 2000000;
static constexpr size_t DEFAULT_SLOT_COUNT = 1024;

/* Plays the games once to record their `actions`, and returns the seconds that replaying them
 * takes, or -1 on failure. */
static double time_replay(morris_batch *batch, size_t round_count, morris_action *actions,
                          const morris_batch_buffers *out)
{
    size_t size = morris_batch_size(batch);
    for (size_t round = 0; round < round_count; round++) {
        morris_batch_random_actions(batch, actions + round * size);
        morris_batch_step(batch, actions + round * size, out, nullptr);
    }
    morris_batch_reset(batch, nullptr);
    double start = get_cpu_seconds();
    for (size_t round = 0; round < round_count; round++) {
        size_t refused_count = 0;
        if (morris_batch_step(batch, actions + round * size, out, &refused_count) || refused_count)
            return -1;
    }
    return get_cpu_seconds() - start;
}

static bool measure_game(const char *name, size_t size, morris_numbering numbering)
{
    morris_rules *rules = nullptr;
    morris_batch *batch = nullptr;
    morris_error *error = nullptr;
    const morris_batch_options options = {.struct_size = sizeof options, .numbering = numbering};
    if (morris_rules_open(name, nullptr, &rules, &error) ||
        morris_batch_new(rules, size, &options, &batch, &error)) {
        fprintf(stderr, "%s\n", morris_error_message(error));
        morris_error_free(error);
        morris_rules_free(rules);
        return false;
    }
    size_t round_count = STEP_COUNT / size + 1;
    morris_action *actions = calloc(round_count * size, sizeof *actions);
    morris_batch_buffers out = {.struct_size = sizeof out,
                                .observations = calloc(size, morris_rules_observation_size(rules)),
                                .masks = calloc(size, morris_rules_action_count(rules)),
                                .rewards = calloc(size, sizeof(float)),
                                .terminated = calloc(size, 1)};
    bool is_allocated = actions && out.observations && out.masks && out.rewards && out.terminated;
    double seconds = is_allocated ? time_replay(batch, round_count, actions, &out) : -1;
    if (seconds > 0)
        printf("%-20s %7.1f million steps/s\n", name, (double)(round_count * size) / seconds / 1e6);
    free(actions);
    free(out.observations);
    free(out.masks);
    free(out.rewards);
    free(out.terminated);
    morris_batch_free(batch);
    morris_rules_free(rules);
    return seconds > 0;
}

int main(int argc, char **argv)
{
    bool is_compact = argc > 3 && strcmp(argv[3], "compact") == 0;
    if (argc > 3 && !is_compact && strcmp(argv[3], "full") != 0) {
        fprintf(stderr, "the numbering is \"%s\"; expected full or compact\n", argv[3]);
        return 2;
    }
    if (argc > 1)
        return !measure_game(argv[1], argc > 2 ? strtoul(argv[2], nullptr, 10) : DEFAULT_SLOT_COUNT,
                             is_compact ? MORRIS_NUMBERING_COMPACT : MORRIS_NUMBERING_FULL);
    for (size_t i = 0; i < morris_shipped_count(); i++)
        if (!measure_game(morris_shipped_name(i), DEFAULT_SLOT_COUNT, MORRIS_NUMBERING_FULL))
            return 1;
    return 0;
}
