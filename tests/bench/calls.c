/* bench-calls NAME COUNT: repeats one benchmark on Nine Men's Morris, and prints its CPU seconds
 * and a checksum. calls.rs does the same benchmarks through the Rust crate and compares the two. */
#include <morris/morris.h>

#include "benchmark.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int SLOT_COUNT = 256;
constexpr int CAPACITY = 1024;
constexpr int RESULT_CAPACITY =
    120; /* What the Rust crate allocates for a list or a text that it returns. */

static inline uint64_t play_randomly(morris_game *game, uint64_t count,
                                     size_t (*list)(const morris_game *, morris_turn *, size_t),
                                     morris_status (*play)(morris_game *, morris_turn))
{
    morris_turn legal[CAPACITY];
    uint64_t seed = 1, sum = 0;
    while (count--) {
        size_t length = list(game, legal, CAPACITY);
        if (length)
            require_success(play(game, legal[choose_random_index(&seed, length)]));
        else
            morris_game_reset(game);
        sum += length;
    }
    return sum;
}

static uint64_t play_steps(morris_game *game, uint64_t count)
{
    return play_randomly(game, count, morris_game_legal_steps, morris_game_play_step);
}

static uint64_t play_turns(morris_game *game, uint64_t count)
{
    return play_randomly(game, count, morris_game_legal_turns, morris_game_play_turn);
}

static void *allocate(size_t bytes)
{
    void *memory = malloc(bytes);
    require_success(memory ? MORRIS_OK : MORRIS_E_MEMORY);
    return memory;
}

static uint64_t play_turns_from_new_arrays(morris_game *game, uint64_t count)
{
    uint64_t seed = 1, sum = 0;
    while (count--) {
        morris_turn *legal = allocate(RESULT_CAPACITY * sizeof *legal);
        size_t length = morris_game_legal_turns(game, legal, RESULT_CAPACITY);
        if (length > RESULT_CAPACITY) {
            free(legal);
            legal = allocate(length * sizeof *legal);
            morris_game_legal_turns(game, legal, length);
        }
        if (length)
            require_success(morris_game_play_turn(game, legal[choose_random_index(&seed, length)]));
        else
            morris_game_reset(game);
        sum += length;
        free(legal);
    }
    return sum;
}

static uint64_t run_queries(morris_game *game, uint64_t count)
{
    uint64_t sum = 0;
    while (count--)
        sum += morris_game_hash(game) + morris_game_hand(game, morris_game_side(game)) +
               (morris_game_outcome(game) != MORRIS_OUTCOME_NONE);
    return sum;
}

static uint64_t copy_games(morris_game *game, uint64_t count)
{
    uint64_t sum = 0;
    while (count--) {
        morris_game *copy = nullptr;
        require_success(morris_game_copy(game, &copy));
        sum += morris_game_hand(copy, MORRIS_WHITE);
        morris_game_free(copy);
    }
    return sum;
}

static uint64_t parse_turns(morris_game *game, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        require_success(morris_game_play(game, i % 2 ? "g1" : "a4", nullptr));
        require_success(morris_game_undo_turn(game));
    }
    return morris_game_hash(game);
}

static uint64_t format_positions(morris_game *game, uint64_t count)
{
    char text[CAPACITY];
    uint64_t sum = 0;
    while (count--)
        sum += morris_game_position(game, text, sizeof text);
    return sum;
}

static uint64_t format_new_positions(morris_game *game, uint64_t count)
{
    uint64_t sum = 0;
    while (count--) {
        char *text = allocate(RESULT_CAPACITY);
        sum += morris_game_position(game, text, RESULT_CAPACITY);
        free(text);
    }
    return sum;
}

static uint64_t step_batch(morris_game *game, uint64_t count)
{
    static uint8_t masks[SLOT_COUNT * 600];
    morris_action actions[SLOT_COUNT];
    morris_batch *batch = nullptr;
    require_success(
        morris_batch_new(morris_game_rules(game), SLOT_COUNT, nullptr, &batch, nullptr));
    const morris_batch_buffers buffers = {.struct_size = sizeof buffers, .masks = masks};
    uint64_t sum = 0;
    while (count--) {
        size_t refused = 0;
        require_success(morris_batch_random_actions(batch, actions));
        require_success(morris_batch_step(batch, actions, &buffers, &refused));
        sum += (uint64_t)actions[0] + refused;
    }
    morris_batch_free(batch);
    return sum;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        uint64_t (*run)(morris_game *, uint64_t);
    } benchmarks[] = {{"steps", play_steps},
                      {"turns", play_turns},
                      {"queries", run_queries},
                      {"copies", copy_games},
                      {"text-in", parse_turns},
                      {"text-out", format_positions},
                      {"batch", step_batch},
                      {"new-turns", play_turns_from_new_arrays},
                      {"new-text", format_new_positions}};
    for (size_t i = 0; argc == 3 && i < sizeof benchmarks / sizeof *benchmarks; i++) {
        if (strcmp(argv[1], benchmarks[i].name) != 0)
            continue;
        morris_rules *rules = nullptr;
        morris_game *game = nullptr;
        require_success(morris_rules_load("nine-mens-morris", nullptr, &rules, nullptr));
        require_success(morris_game_new(rules, MORRIS_WHITE, &game));
        require_success(morris_game_play(game, "d6 f4 d2 b4", nullptr));
        double start = get_cpu_seconds();
        uint64_t sum = benchmarks[i].run(game, strtoull(argv[2], nullptr, 10));
        printf("%.6f %" PRIu64 "\n", get_cpu_seconds() - start, sum);
        morris_game_free(game);
        morris_rules_free(rules);
        return 0;
    }
    fputs("usage: bench-calls NAME COUNT\n"
          "benchmarks: steps turns new-turns queries copies text-in text-out new-text batch\n",
          stderr);
    return 2;
}
