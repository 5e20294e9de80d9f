/* slots.c: creating and seeding batches, and putting games into their slots. */
#include "batch/fixture.h"

#include "batch/batch.h"
#include "support/rng.h"

#include <string.h>

static morris_batch_options make_random_options(uint64_t seed)
{
    return (morris_batch_options){
        .seed = seed, .starter = MORRIS_STARTER_RANDOM, .random_steps = 40, .max_steps = 9};
}

/* Steps through several games, and hashes the observations of the first eight slots. */
static uint64_t hash_observations(batch_fixture *fixture)
{
    uint64_t digest = 0;
    for (int round = 0; round < 50; round++) {
        assert_ok(morris_batch_random_actions(fixture->batch, fixture->actions));
        assert_ok(morris_batch_step(fixture->batch, fixture->actions, &fixture->out, nullptr));
        for (size_t i = 0; i < 8 * fixture->observation_size; i++)
            digest = digest * 31 + fixture->out.observations[i];
    }
    return digest;
}

static void a_seed_fixes_each_slots_games_whatever_the_size(void **)
{
    batch_fixture small = create_fixture("morris", nullptr, 8, make_random_options(7));
    batch_fixture large = create_fixture("morris", nullptr, 50, make_random_options(7));
    uint64_t digest = hash_observations(&small);
    assert_int_equal(hash_observations(&large), digest);
    assert_ok(morris_batch_reset(small.batch, nullptr));
    assert_int_not_equal(hash_observations(&small), digest);
    assert_ok(morris_batch_reset(small.batch, &(uint64_t){8}));
    assert_int_not_equal(hash_observations(&small), digest);
    assert_ok(morris_batch_reset(small.batch, &(uint64_t){7}));
    assert_int_equal(hash_observations(&small), digest);
    destroy_fixture(&small);
    destroy_fixture(&large);
}

static void random_starts_vary_and_are_never_over(void **)
{
    batch_fixture fixture = create_fixture("achi", nullptr, 2000, make_random_options(1));
    size_t black_start_count = 0;
    size_t unplayed_count = 0;
    size_t max_step_count = 0;
    for (size_t i = 0; i < fixture.size; i++) {
        const morris_game *game = morris_batch_game(fixture.batch, i);
        size_t steps = morris_game_played_steps(game, nullptr, 0);
        assert_int_equal(morris_game_outcome(game), MORRIS_OUTCOME_NONE);
        black_start_count += (steps + (size_t)fixture.out.sides[i]) % 2;
        unplayed_count += steps == 0;
        max_step_count = steps > max_step_count ? steps : max_step_count;
    }
    assert_in_range(black_start_count, 900, 1100);
    assert_in_range(unplayed_count, 25, 75); /* One in 41. */
    assert_in_range(max_step_count, 16, 40);
    destroy_fixture(&fixture);

    fixture =
        create_fixture("achi", nullptr, 1, (morris_batch_options){.starter = MORRIS_STARTER_BLACK});
    assert_int_equal(fixture.out.sides[0], MORRIS_BLACK);
    destroy_fixture(&fixture);
}

static void a_slot_and_its_copy_keep_their_repetitions(void **)
{
    batch_fixture fixture = create_fixture("morris", nullptr, 2, (morris_batch_options){});
    set_slot(&fixture, 0, "W..W..W........B..B..B.. w 0 0",
             "a7-d7 a1-d1 d7-a7 d1-a1 a7-d7 a1-d1 d7-a7");
    assert_ok(morris_batch_copy_slot(fixture.batch, 1, fixture.batch, 0, nullptr));
    assert_ok(morris_batch_copy_slot(fixture.batch, 1, fixture.batch, 1, nullptr));
    assert_int_equal(step_every_slot(&fixture, "d1-a1"), 0);
    assert_memory_equal(fixture.out.terminated, "\1\1", 2);
    assert_true(fixture.out.rewards[1] == 0);
    assert_string_equal(get_position_text(morris_batch_game(fixture.batch, 0)),
                        "........................ w 9 9");
    destroy_fixture(&fixture);
}

static void a_copied_slot_keeps_its_count_and_a_set_one_resets_it(void **)
{
    batch_fixture source = create_fixture("achi", nullptr, 1, (morris_batch_options){});
    batch_fixture fixture =
        create_fixture("achi", nullptr, 2, (morris_batch_options){.max_steps = 2});
    step_every_slot(&source, "b2");
    assert_ok(morris_batch_copy_slot(fixture.batch, 0, source.batch, 0, nullptr));
    assert_ok(morris_batch_set_game(fixture.batch, 1, morris_batch_game(source.batch, 0), nullptr));
    assert_ptr_equal(morris_game_rules(morris_batch_game(fixture.batch, 1)), fixture.rules);
    assert_int_equal(step_every_slot(&fixture, "a1"), 0);
    assert_memory_equal(fixture.out.truncated, "\1\0", 2);
    step_every_slot(&source, "a1");
    assert_int_equal(morris_batch_copy_slot(fixture.batch, 0, source.batch, 0, nullptr),
                     MORRIS_E_ILLEGAL);
    destroy_fixture(&source);
    destroy_fixture(&fixture);
}

/* A slot may or may not have built its game when it is copied or read. */
static void copies_made_at_any_time_continue_identically(void **)
{
    const morris_batch_options options = {.seed = 3};
    batch_fixture source = create_fixture("mu-torere", "repetition=40", 1, options);
    batch_fixture fixture = create_fixture("mu-torere", "repetition=40", 1, options);
    bool is_new_game = true;
    for (int round = 0; round < 20000; round++) {
        if (is_new_game || round % 37 == 0)
            assert_ok(morris_batch_copy_slot(fixture.batch, 0, source.batch, 0, nullptr));
        if (round % 101 == 0)
            assert_ok(morris_batch_set_game(fixture.batch, 0, morris_batch_game(fixture.batch, 0),
                                            nullptr));
        assert_ok(morris_batch_random_actions(source.batch, source.actions));
        assert_ok(morris_batch_step(source.batch, source.actions, &source.out, nullptr));
        assert_ok(morris_batch_step(fixture.batch, source.actions, &fixture.out, nullptr));
        assert_memory_equal(fixture.out.observations, source.out.observations,
                            fixture.observation_size);
        assert_int_equal(fixture.out.terminated[0], source.out.terminated[0]);
        is_new_game = source.out.terminated[0];
    }
    destroy_fixture(&source);
    destroy_fixture(&fixture);
}

static void a_slot_rejects_other_rules_and_finished_games(void **)
{
    batch_fixture fixture = create_fixture("achi", nullptr, 1, (morris_batch_options){});
    morris_game *other_rules_game = make_game("achi", "repetition=0", nullptr, "b2");
    morris_game *finished_game = make_game("achi", nullptr, nullptr, "a3 a1 b3 b1 c3");
    assert_int_equal(morris_batch_set_game(fixture.batch, 0, other_rules_game, nullptr),
                     MORRIS_E_MISMATCH);
    assert_int_equal(morris_batch_set_game(fixture.batch, 0, finished_game, nullptr),
                     MORRIS_E_ILLEGAL);
    assert_int_equal(morris_batch_set_game(fixture.batch, 1, finished_game, nullptr),
                     MORRIS_E_ARGUMENT);
    assert_int_equal(morris_batch_copy_slot(fixture.batch, 0, fixture.batch, 1, nullptr),
                     MORRIS_E_ARGUMENT);
    assert_string_equal(get_position_text(morris_batch_game(fixture.batch, 0)), "......... w 4 4");
    assert_null(morris_batch_game(fixture.batch, 1));
    morris_game_free(other_rules_game);
    morris_game_free(finished_game);
    destroy_fixture(&fixture);
}

static morris_status try_create_batch(const char *game, size_t size, morris_batch_options options)
{
    morris_rules *rules = load_rules(game, nullptr);
    morris_batch *batch = nullptr;
    options.struct_size = sizeof options;
    morris_status status = morris_batch_new(rules, size, &options, &batch, nullptr);
    assert_int_equal(morris_batch_size(batch), status ? 0 : size);
    morris_batch_free(batch);
    morris_rules_free(rules);
    return status;
}

static void invalid_sizes_options_and_rules_are_rejected(void **)
{
    const morris_batch_options defaults = {};
    assert_int_equal(try_create_batch("achi", 0, defaults), MORRIS_E_ARGUMENT);
    assert_int_equal(try_create_batch("achi", SIZE_MAX, defaults), MORRIS_E_LIMIT);
    assert_int_equal(try_create_batch("achi", 1, (morris_batch_options){.starter = 3}),
                     MORRIS_E_ARGUMENT);
    assert_int_equal(try_create_batch("achi", 1, (morris_batch_options){.random_steps = 10001}),
                     MORRIS_E_LIMIT);
    const char *black_is_blocked = "{points: [a, b], hand: {white: 1, black: 0}}";
    assert_ok(try_create_batch(black_is_blocked, 1, defaults));
    assert_int_equal(try_create_batch(black_is_blocked, 1, make_random_options(0)),
                     MORRIS_E_ILLEGAL);
}

static uint64_t hash_history(morris_batch *batch, size_t slot)
{
    morris_step steps[2000];
    const morris_game *game = morris_batch_game(batch, slot);
    uint64_t hash = morris_game_hash(game);
    for (size_t i = morris_game_played_steps(game, steps, 2000); i--;)
        hash = hash * 31 + steps[i];
    return hash;
}

static void copies_read_every_source_before_writing(void **)
{
    constexpr size_t SIZE = 8;
    batch_fixture fixture =
        create_fixture("morris", "repetition=0", SIZE, (morris_batch_options){.max_steps = 2000});
    rng_state rng = {1};
    for (int round = 0; round < 300; round++) {
        step_randomly(&fixture, 40);
        uint64_t before[SIZE], expected[SIZE];
        for (size_t i = 0; i < SIZE; i++)
            before[i] = expected[i] = hash_history(fixture.batch, i);
        size_t slots[2 * SIZE], source_slots[2 * SIZE];
        size_t count = (size_t)rng_get_int_between(&rng, 0, 2 * SIZE);
        for (size_t i = 0; i < count; i++) {
            slots[i] = (size_t)rng_get_int_between(&rng, 0, SIZE - 1);
            source_slots[i] = (size_t)rng_get_int_between(&rng, 0, SIZE - 1);
            expected[slots[i]] = before[source_slots[i]];
        }
        assert_ok(morris_batch_copy_slots(fixture.batch, slots, fixture.batch, source_slots, count,
                                          nullptr));
        for (size_t i = 0; i < SIZE; i++)
            assert_int_equal(hash_history(fixture.batch, i), expected[i]);
    }
    destroy_fixture(&fixture);
}

static void an_index_out_of_range_changes_no_slot(void **)
{
    batch_fixture fixture = create_fixture("achi", nullptr, 3, (morris_batch_options){});
    morris_batch *batch = fixture.batch;
    set_slot(&fixture, 0, nullptr, "b2");
    set_slot(&fixture, 2, nullptr, "a1");
    morris_error *error = nullptr;
    assert_int_equal(morris_batch_reset_slots(batch, (size_t[]){0, 3}, 2, &error),
                     MORRIS_E_ARGUMENT);
    assert_string_equal(morris_error_message(error), "slots[1] is 3, but the batch size is 3");
    morris_error_free(error);
    assert_int_equal(morris_batch_reset_slots(batch, nullptr, 4, nullptr), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_batch_copy_slots(batch, nullptr, batch, (size_t[]){1, 3}, 2, nullptr),
                     MORRIS_E_ARGUMENT);
    assert_ok(morris_batch_reset_slots(batch, (size_t[]){2}, 1, nullptr));
    assert_string_equal(get_position_text(morris_batch_game(batch, 0)), "....W.... b 3 4");
    assert_string_equal(get_position_text(morris_batch_game(batch, 2)), "......... w 4 4");
    destroy_fixture(&fixture);
}

static void a_slot_keeps_a_resignation(void **)
{
    batch_fixture fixture =
        create_fixture("achi", nullptr, 2, (morris_batch_options){.keep_finished = 1});
    morris_game *game = make_game("achi", nullptr, nullptr, "b2");
    assert_ok(morris_game_resign(game, MORRIS_WHITE));
    assert_ok(morris_batch_set_game(fixture.batch, 0, game, nullptr));
    assert_ok(morris_batch_copy_slot(fixture.batch, 1, fixture.batch, 0, nullptr));
    assert_int_equal(morris_game_ending(morris_batch_game(fixture.batch, 1)),
                     MORRIS_ENDING_RESIGNATION);
    assert_int_equal(morris_game_winner(morris_batch_game(fixture.batch, 1)), MORRIS_BLACK);
    morris_game_free(game);
    destroy_fixture(&fixture);
}

static void a_slots_memory_depends_only_on_its_current_game(void **)
{
    batch_fixture fixture = create_fixture("morris", "repetition=0", 16, (morris_batch_options){});
    size_t long_game_count = 0;
    for (int round = 0; round < 2000; round++) {
        step_randomly(&fixture, 10);
        for (size_t i = 0; i < fixture.size; i++) {
            const mrs_slot *slot = &fixture.batch->slots[i];
            size_t length = mrs_get_log_length(slot);
            assert_true(slot->log_capacity <= mrs_max(slot->base_log_capacity, 2 * length));
            assert_true(!slot->game || length > 10);
            long_game_count +=
                length > slot->base_log_capacity && morris_batch_game(fixture.batch, i);
        }
    }
    assert_true(long_game_count > 100);
    destroy_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_fixes_each_slots_games_whatever_the_size),
        cmocka_unit_test(random_starts_vary_and_are_never_over),
        cmocka_unit_test(a_slot_and_its_copy_keep_their_repetitions),
        cmocka_unit_test(a_copied_slot_keeps_its_count_and_a_set_one_resets_it),
        cmocka_unit_test(copies_made_at_any_time_continue_identically),
        cmocka_unit_test(a_slot_rejects_other_rules_and_finished_games),
        cmocka_unit_test(invalid_sizes_options_and_rules_are_rejected),
        cmocka_unit_test(copies_read_every_source_before_writing),
        cmocka_unit_test(an_index_out_of_range_changes_no_slot),
        cmocka_unit_test(a_slot_keeps_a_resignation),
        cmocka_unit_test(a_slots_memory_depends_only_on_its_current_game),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
