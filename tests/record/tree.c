/* Navigating and editing the tree of a record. */
#include "record_helpers.h"
#include "support/rng.h"

#include <stdio.h>
#include <string.h>

static morris_node add_turn(morris_record *record, morris_node node, const char *text)
{
    morris_node child = MORRIS_NODE_NONE;
    assert_ok(morris_node_add_turn(record, node, parse_turn(morris_record_game(record), text),
                                   &child, nullptr));
    return child;
}

static morris_node get_child(const morris_record *record, morris_node node, size_t index)
{
    morris_node children[64];
    assert_true(index < morris_node_get_children(record, node, children, 64));
    return children[index];
}

static void a_parsed_tree_can_be_navigated(void **)
{
    morris_record *record = parse_record("1. d6 f4 (1... g4?! 2. b4) 2. d2 1-0");
    morris_node d6 = morris_record_get_node(record, 1);
    morris_node g4 = get_child(record, d6, 1);
    morris_node b4 = get_child(record, g4, 0);
    assert_int_equal(morris_record_get_node(record, 0), MORRIS_NODE_ROOT);
    assert_int_equal(morris_record_get_node(record, 4), MORRIS_NODE_NONE);
    assert_int_equal(morris_node_get_parent(record, MORRIS_NODE_ROOT), MORRIS_NODE_NONE);
    assert_int_equal(morris_node_get_parent(record, g4), d6);
    assert_int_equal(morris_node_get_depth(record, b4), 3);

    char text[32];
    morris_node_format_turn(record, g4, text, sizeof text);
    assert_string_equal(text, "1... g4?!");
    morris_game *game = nullptr;
    assert_ok(morris_node_create_game(record, b4, &game));
    assert_string_equal(get_position_text(game), "....W.....W...B......... b 7 8");
    assert_int_equal(morris_game_last_turn(game), morris_node_get_turn(record, b4));
    morris_game_free(game);
    morris_record_free(record);
}

static void the_main_line_follows_each_edit(void **)
{
    morris_record *record = parse_record("[Result \"1-0\"] 1. d6 f4 {main} 1-0");
    const morris_game *game = morris_record_game(record);
    morris_node d6 = morris_record_get_node(record, 1);
    morris_node f4 = morris_record_get_node(record, 2);
    assert_int_equal(add_turn(record, d6, "f4"), f4);
    morris_node g4 = add_turn(record, d6, "g4");
    morris_node a1 = add_turn(record, d6, "a1");
    morris_node b4 = add_turn(record, a1, "b4");
    assert_string_equal(get_movetext(record), "1. d6 f4 {main} (1... g4) (1... a1 2. b4) 1-0");

    assert_ok(morris_node_promote_variation(record, b4));
    assert_string_equal(get_movetext(record), "1. d6 a1 (1... f4 {main}) (1... g4) 2. b4 *");
    assert_string_equal(get_position_text(game), "....W.....W..........B.. b 7 8");
    assert_string_equal(get_tag(record, "Result"), "*");
    assert_string_equal(get_comment(record, 1), "");

    assert_int_equal(morris_node_move_variation(record, a1, 3), MORRIS_E_ARGUMENT);
    assert_ok(morris_node_move_variation(record, a1, 1));
    assert_string_equal(get_movetext(record), "1. d6 f4 {main} (1... a1 2. b4) (1... g4) 1-0");
    assert_int_equal(morris_game_ending(game), MORRIS_ENDING_RESIGNATION);

    assert_ok(morris_node_delete_variation(record, a1));
    assert_ok(morris_node_delete_variation(record, f4));
    assert_string_equal(get_movetext(record), "1. d6 g4 *");
    assert_int_equal(morris_record_get_node(record, 2), g4);
    assert_int_equal(morris_node_set_comment(record, b4, "deleted"), MORRIS_E_ARGUMENT);
    assert_int_equal(morris_node_delete_variation(record, MORRIS_NODE_ROOT), MORRIS_E_ARGUMENT);
    morris_record_free(record);
}

static void an_illegal_turn_is_not_added(void **)
{
    morris_record *record = parse_record("d6");
    morris_node d6 = morris_record_get_node(record, 1);
    morris_node child = d6;
    morris_error *error = nullptr;
    assert_int_equal(
        morris_node_add_turn(record, d6, morris_node_get_turn(record, d6), &child, &error),
        MORRIS_E_ILLEGAL);
    assert_int_equal(morris_error_refusal(error), MORRIS_REFUSAL_OCCUPIED);
    assert_int_equal(child, MORRIS_NODE_NONE);
    assert_string_equal(get_movetext(record), "1. d6 *");
    morris_error_free(error);
    morris_record_free(record);
}

static void a_turn_can_be_added_step_by_step(void **)
{
    morris_record *record = parse_record("a7 b6 d7 d6");
    morris_node parent = morris_record_get_node(record, 4);
    morris_node g7 = add_turn(record, parent, "g7");
    assert_int_equal(add_turn(record, g7, "xb6"), g7);
    assert_int_equal(morris_game_side(morris_record_game(record)), MORRIS_BLACK);
    assert_int_equal(add_turn(record, add_turn(record, parent, "g7"), "xb6"), g7);
    add_turn(record, add_turn(record, parent, "g7"), "xd6");
    assert_string_equal(get_movetext(record), "1. a7 b6 2. d7 d6 3. g7xb6 (3. g7xd6) *");
    morris_record_free(record);
}

static void an_intro_stays_with_its_variation(void **)
{
    morris_record *record = parse_record("d6 ({Better is} f4 {now})");
    morris_node f4 = get_child(record, MORRIS_NODE_ROOT, 1);
    char text[32];
    morris_node_get_intro(record, f4, text, sizeof text);
    assert_string_equal(text, "Better is");
    assert_ok(morris_node_set_intro(record, get_child(record, MORRIS_NODE_ROOT, 0), "Or"));
    assert_ok(morris_node_promote_variation(record, f4));
    assert_string_equal(get_movetext(record), "1. f4 {Better is} {now} ({Or} 1. d6) *");
    morris_record_free(record);
}

static void setting_the_game_keeps_the_nodes_before_it_diverges(void **)
{
    morris_record *record = parse_record("d6 (a1 {kept}) f4 (g4)");
    morris_node a1 = get_child(record, MORRIS_NODE_ROOT, 1);
    morris_node f4 = morris_record_get_node(record, 2);
    morris_game *game = make_game("morris", nullptr, nullptr, "d6 b4");
    assert_ok(morris_record_set_game(record, game));
    assert_string_equal(get_movetext(record), "1. d6 (1. a1 {kept}) 1... b4 *");
    assert_int_equal(morris_node_get_parent(record, a1), MORRIS_NODE_ROOT);
    assert_int_equal(morris_node_get_turn(record, f4), MORRIS_TURN_NONE);
    morris_game_free(game);
    morris_record_free(record);
}

/* A reference model of the tree: for each node, its children in order. */
constexpr size_t EDIT_COUNT = 120;
typedef struct tree_model {
    struct model_node {
        morris_node parent, children[EDIT_COUNT];
        size_t child_count;
        morris_turn turn;
    } nodes[EDIT_COUNT + 2];
} tree_model;

static void remove_model_child(tree_model *model, morris_node node)
{
    struct model_node *parent = &model->nodes[model->nodes[node].parent];
    size_t kept_count = 0;
    for (size_t i = 0; i < parent->child_count; i++)
        if (parent->children[i] != node)
            parent->children[kept_count++] = parent->children[i];
    parent->child_count = kept_count;
}

static void move_model_child(tree_model *model, morris_node node, size_t index)
{
    struct model_node *parent = &model->nodes[model->nodes[node].parent];
    remove_model_child(model, node);
    for (size_t i = parent->child_count++; i > index; i--)
        parent->children[i] = parent->children[i - 1];
    parent->children[index] = node;
}

static morris_node choose_node(const tree_model *model, rng_state *rng)
{
    morris_node node = MORRIS_NODE_ROOT;
    while (model->nodes[node].child_count && !rng_get_bool_one_in(rng, 9)) {
        int max_index = (int)model->nodes[node].child_count - 1;
        node = model->nodes[node].children[rng_get_int_between(rng, 0, max_index)];
    }
    return node;
}

static void add_random_turn(morris_record *record, tree_model *model, morris_node node,
                            rng_state *rng)
{
    morris_game *game = nullptr;
    assert_ok(morris_node_create_game(record, node, &game));
    morris_turn turn = morris_game_random_turn(game, &rng->state);
    morris_game_free(game);
    morris_node child = MORRIS_NODE_NONE;
    if (!turn)
        return;
    assert_ok(morris_node_add_turn(record, node, turn, &child, nullptr));
    if (!model->nodes[child].parent) {
        model->nodes[child] = (struct model_node){.parent = node, .turn = turn};
        model->nodes[node].children[model->nodes[node].child_count++] = child;
    }
    char comment[16];
    snprintf(comment, sizeof comment, "%u", child);
    assert_ok(morris_node_set_comment(record, child, comment));
}

static void edit_randomly(morris_record *record, tree_model *model, rng_state *rng)
{
    morris_node node = choose_node(model, rng);
    int choice = node == MORRIS_NODE_ROOT ? 0 : rng_get_int_between(rng, 0, 19);
    if (choice < 15) {
        add_random_turn(record, model, node, rng);
    } else if (choice < 17) {
        assert_ok(morris_node_promote_variation(record, node));
        for (; node != MORRIS_NODE_ROOT; node = model->nodes[node].parent)
            move_model_child(model, node, 0);
    } else if (choice < 19) {
        int max_index = (int)model->nodes[model->nodes[node].parent].child_count - 1;
        size_t index = (size_t)rng_get_int_between(rng, 0, max_index);
        assert_ok(morris_node_move_variation(record, node, index));
        move_model_child(model, node, index);
    } else {
        assert_ok(morris_node_delete_variation(record, node));
        remove_model_child(model, node);
    }
}

/* Compares the subtrees of `node` and `model_node`. Each comment names its node in the model. */
static void assert_same_subtree(const morris_record *record, morris_node node,
                                const tree_model *model, morris_node model_node)
{
    const struct model_node *expected = &model->nodes[model_node];
    char comments[2][16] = {};
    if (model_node != MORRIS_NODE_ROOT)
        snprintf(comments[0], sizeof comments[0], "%u", model_node);
    morris_node_get_comment(record, node, comments[1], sizeof comments[1]);
    assert_string_equal(comments[1], comments[0]);
    assert_int_equal(morris_node_get_turn(record, node), expected->turn);
    assert_int_equal(morris_node_get_children(record, node, nullptr, 0), expected->child_count);
    for (size_t i = 0; i < expected->child_count; i++)
        assert_same_subtree(record, get_child(record, node, i), model, expected->children[i]);
}

static void assert_main_line(const morris_record *record, const tree_model *model)
{
    morris_turn turns[EDIT_COUNT];
    size_t turn_count = morris_game_played_turns(morris_record_game(record), turns, EDIT_COUNT);
    size_t depth = 0;
    for (morris_node node = MORRIS_NODE_ROOT; model->nodes[node].child_count; depth++) {
        node = model->nodes[node].children[0];
        assert_int_equal(morris_record_get_node(record, depth + 1), node);
        assert_int_equal(turns[depth], model->nodes[node].turn);
    }
    assert_int_equal(turn_count, depth);
    assert_int_equal(morris_record_turns(record, nullptr, 0), depth);
}

static void random_edits_match_the_model_and_survive_pgn(void **)
{
    static tree_model model;
    rng_state rng = {15};
    for (size_t round = 0; round < 3 * morris_shipped_count(); round++) {
        morris_game *game = make_game(morris_shipped_name(round / 3), nullptr, nullptr, nullptr);
        for (int i = rng_get_int_between(&rng, 0, 24); i && !morris_game_outcome(game); i--)
            assert_ok(morris_game_play_turn(game, morris_game_random_turn(game, &rng.state)));
        assert_ok(morris_game_set_position(game, get_position_text(game), nullptr));
        morris_record *record = nullptr;
        assert_ok(morris_record_new(game, &record));
        memset(&model, 0, sizeof model);
        for (size_t edit = 0; edit < EDIT_COUNT; edit++) {
            edit_randomly(record, &model, &rng);
            assert_main_line(record, &model);
        }
        morris_record *parsed = round_trip_record(record);
        assert_string_equal(get_warnings(parsed), "");
        assert_same_subtree(record, MORRIS_NODE_ROOT, &model, MORRIS_NODE_ROOT);
        assert_same_subtree(parsed, MORRIS_NODE_ROOT, &model, MORRIS_NODE_ROOT);
        morris_record_free(parsed);
        morris_record_free(record);
        morris_game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_parsed_tree_can_be_navigated),
        cmocka_unit_test(the_main_line_follows_each_edit),
        cmocka_unit_test(an_illegal_turn_is_not_added),
        cmocka_unit_test(a_turn_can_be_added_step_by_step),
        cmocka_unit_test(an_intro_stays_with_its_variation),
        cmocka_unit_test(setting_the_game_keeps_the_nodes_before_it_diverges),
        cmocka_unit_test(random_edits_match_the_model_and_survive_pgn),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
