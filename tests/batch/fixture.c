/* fixture.c: see fixture.h. */
#include "batch/fixture.h"

#include "support/random_definition.h"

#include <stdlib.h>
#include <string.h>

void *allocate_filled(size_t bytes)
{
    void *memory = malloc(bytes ? bytes : 1);
    if (!memory)
        abort();
    return memset(memory, 0xaa, bytes);
}

batch_fixture create_fixture(const char *game, const char *overrides, size_t size,
                             morris_batch_options options)
{
    options.struct_size = sizeof options;
    morris_rules *rules = load_rules(game, overrides);
    batch_fixture fixture = {
        .rules = rules,
        .options = options,
        .size = size,
        .observation_size = morris_rules_observation_size(rules),
        .action_count = options.numbering ? morris_rules_list_compact_actions(rules, nullptr, 0)
                                          : morris_rules_action_count(rules),
        .plane_float_count = morris_rules_count_planes(rules) * morris_rules_point_count(rules),
        .actions = allocate_filled(size * sizeof(morris_action))};
    assert_ok(morris_batch_new(rules, size, &options, &fixture.batch, nullptr));
    fixture.out = (morris_batch_buffers){
        .struct_size = sizeof fixture.out,
        .observations = allocate_filled(size * fixture.observation_size),
        .masks = allocate_filled(size * fixture.action_count),
        .sides = allocate_filled(size * sizeof(morris_side)),
        .rewards = allocate_filled(size * sizeof(float)),
        .terminated = allocate_filled(size),
        .truncated = allocate_filled(size),
        .refusals = allocate_filled(size * sizeof(morris_refusal)),
        .final_observations = allocate_filled(size * fixture.observation_size),
        .final_masks = allocate_filled(size * fixture.action_count),
        .planes = allocate_filled(size * fixture.plane_float_count * sizeof(float)),
        .final_planes = allocate_filled(size * fixture.plane_float_count * sizeof(float)),
        .hashes = allocate_filled(size * sizeof(uint64_t)),
        .canonical_hashes = allocate_filled(size * sizeof(uint64_t)),
        .legal_actions =
            allocate_filled(size * morris_rules_max_steps(rules) * sizeof(morris_action)),
        .legal_action_counts = allocate_filled(size * sizeof(uint32_t))};
    assert_ok(morris_batch_observe(fixture.batch, &fixture.out));
    return fixture;
}

void destroy_fixture(batch_fixture *fixture)
{
    const morris_batch_buffers *out = &fixture->out;
    void *arrays[] = {fixture->actions,
                      out->observations,
                      out->masks,
                      out->sides,
                      out->rewards,
                      out->terminated,
                      out->truncated,
                      out->refusals,
                      out->final_observations,
                      out->final_masks,
                      out->planes,
                      out->final_planes,
                      out->hashes,
                      out->canonical_hashes,
                      out->legal_actions,
                      out->legal_action_counts};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    morris_batch_free(fixture->batch);
    morris_rules_free(fixture->rules);
}

morris_action parse_action(const morris_game *game, const char *text)
{
    return morris_rules_action(morris_game_rules(game), parse_turn(game, text));
}

size_t step_every_slot(batch_fixture *fixture, const char *text)
{
    morris_action action = parse_action(morris_batch_game(fixture->batch, 0), text);
    for (size_t i = 0; i < fixture->size; i++)
        fixture->actions[i] = action;
    size_t refused_count = SIZE_MAX;
    assert_ok(morris_batch_step(fixture->batch, fixture->actions, &fixture->out, &refused_count));
    return refused_count;
}

void step_randomly(batch_fixture *fixture, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_ok(morris_batch_random_actions(fixture->batch, fixture->actions));
        assert_ok(morris_batch_step(fixture->batch, fixture->actions,
                                    i + 1 == count ? &fixture->out : nullptr, nullptr));
    }
}

void set_slot(batch_fixture *fixture, size_t slot, const char *position, const char *turns)
{
    morris_game *game = nullptr;
    assert_ok(morris_game_new(fixture->rules, MORRIS_WHITE, &game));
    if (position)
        assert_ok(morris_game_set_position(game, position, nullptr));
    if (turns)
        assert_ok(morris_game_play(game, turns, nullptr));
    assert_ok(morris_batch_set_game(fixture->batch, slot, game, nullptr));
    morris_game_free(game);
}

static bool is_start_final(const char *definition)
{
    morris_game *game = make_game(definition, nullptr, nullptr, nullptr);
    bool is_final = morris_game_outcome(game) != MORRIS_OUTCOME_NONE;
    morris_game_free(game);
    return is_final;
}

void for_each_game(int random_count, void (*check)(const char *game, uint64_t seed))
{
    static const char *const cpu_levels[] = {"baseline", "avx2"};
    uint64_t seed = 0;
    for (size_t i = 0; i < 2 * morris_shipped_count(); i++) {
        setenv("MORRIS_CPU", cpu_levels[i % 2], 1);
        check(morris_shipped_name(i / 2), seed++);
    }
    static model_rules model;
    rng_state rng = {1};
    for (int checked_count = 0; checked_count < random_count;) {
        const random_shape shape = {3, checked_count % 8 ? 12 : 64, checked_count % 8 ? 6 : 20};
        if (checked_count % 3)
            generate_extended_definition(&rng, &shape, RANDOM_ALL_EXTENSIONS, &model);
        else
            generate_definition(&rng, &shape, &model);
        char *definition = model_format_definition(&model);
        setenv("MORRIS_CPU", cpu_levels[rng_get_bool_one_in(&rng, 2)], 1);
        if (!is_start_final(definition)) {
            check(definition, seed++);
            checked_count++;
        }
        free(definition);
    }
    unsetenv("MORRIS_CPU");
}
