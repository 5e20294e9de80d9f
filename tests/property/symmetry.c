/* What a symmetry does to a game. tests/rules checks the symmetries themselves. */
#include "property/differential.h"

static void assert_turns_map(const differential_fixture *fixture, const morris_game *mapped,
                             size_t symmetry)
{
    static morris_turn actual[MODEL_MAX_TURNS], expected[MODEL_MAX_TURNS];
    for (int i = 0; i < fixture->turn_count; i++) {
        morris_turn image =
            morris_turn_transform(fixture->rules, convert_turn(&fixture->turns[i]), symmetry);
        expected[i] = morris_game_normalize_turn(mapped, image);
    }
    size_t count = morris_game_legal_turns(mapped, actual, MODEL_MAX_TURNS);
    assert_same_turns(mapped, actual, count, expected, (size_t)fixture->turn_count);
}

static void check_image(differential_fixture *fixture)
{
    size_t count = morris_rules_symmetry_count(fixture->rules);
    size_t symmetry = (size_t)(rng_get_bits(&fixture->rng) % count);
    morris_point image[MODEL_MAX_POINTS];
    morris_rules_symmetry(fixture->rules, symmetry, image, MODEL_MAX_POINTS);
    morris_game *mapped = copy_game(fixture->game);
    assert_ok(morris_game_transform(mapped, symmetry));
    for (int point = 0; point < fixture->model.point_count; point++) {
        assert_int_equal(morris_game_owner(mapped, image[point]),
                         morris_game_owner(fixture->game, point));
        assert_int_equal(morris_game_has_mark(mapped, image[point]),
                         fixture->position->board[point] == MODEL_MARK);
    }
    assert_int_equal(morris_game_ending(mapped), morris_game_ending(fixture->game));
    assert_int_equal(morris_game_occurrences(mapped), morris_game_occurrences(fixture->game));
    assert_turns_map(fixture, mapped, symmetry);

    char canonical[POSITION_TEXT_SIZE];
    morris_game_canonical_position(fixture->game, canonical, sizeof canonical);
    assert_ok(morris_game_transform(mapped, morris_game_canonical_symmetry(mapped)));
    assert_string_equal(get_position_text(mapped), canonical);
    assert_int_equal(morris_game_hash(mapped), morris_game_canonical_hash(fixture->game));
    morris_game_free(mapped);
}

static void an_image_has_the_mapped_turns_and_the_same_canonical_form(void **state)
{
    for_each_position(state, 800, check_image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {

        property_test(an_image_has_the_mapped_turns_and_the_same_canonical_form),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
