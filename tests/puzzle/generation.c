/* Puzzles are checked through the public API alone: against probes, and against an enumeration. */
#include "solver/solver_helpers.h"

#include <stdlib.h>
#include <string.h>

#define PUZZLE_OPTIONS(...) \
    (&(morris_puzzle_options){.struct_size = sizeof(morris_puzzle_options), __VA_ARGS__})

constexpr size_t MAX_TURNS = 256;
constexpr size_t MAX_PUZZLES = 2000;

static morris_record *puzzles[MAX_PUZZLES];

static size_t generate(const morris_tables *tables, const morris_puzzle_options *options,
                       size_t capacity)
{
    size_t count = 0;
    assert_ok(morris_tables_generate_puzzles(tables, options, puzzles, capacity, &count, nullptr));
    return count;
}

static void free_puzzles(size_t count)
{
    for (size_t i = 0; i < count; i++)
        morris_record_free(puzzles[i]);
}

/* The number of turns of `game` that win in at most `max_distance` turns. */
static int count_winning_turns(const morris_tables *tables, const morris_game *game,
                               int32_t max_distance)
{
    morris_value values[MAX_TURNS];
    int32_t distances[MAX_TURNS];
    size_t count = 0;
    assert_ok(morris_tables_probe_turns(tables, game, nullptr, values, distances, MAX_TURNS, &count,
                                        nullptr));
    int winning_count = 0;
    for (size_t i = 0; i < count; i++)
        winning_count += values[i] == MORRIS_VALUE_WIN && distances[i] <= max_distance;
    return winning_count;
}

static bool is_puzzle(const morris_tables *tables, const morris_game *game,
                      const morris_puzzle_options *options)
{
    morris_value value = MORRIS_VALUE_UNKNOWN;
    int32_t distance = 0;
    assert_ok(morris_tables_probe(tables, game, &value, &distance, nullptr));
    return value == MORRIS_VALUE_WIN && distance == (int32_t)options->distance &&
           morris_game_legal_turns(game, nullptr, 0) > 1 &&
           count_winning_turns(tables, game, options->allow_slower_wins ? distance : INT32_MAX) ==
               1;
}

/* Checks that the tree below `node` has one turn for `winner` and every turn for the loser, and
 * ends with a win for `winner` in each line. Returns the length of its first line, which must be
 * the longest. */
static int check_tree(const morris_record *record, morris_node node, morris_side winner)
{
    morris_game *game = nullptr;
    morris_node children[MAX_TURNS];
    assert_ok(morris_node_create_game(record, node, &game));
    size_t child_count = morris_node_get_children(record, node, children, MAX_TURNS);
    if (morris_game_outcome(game))
        assert_int_equal(morris_game_winner(game), winner);
    else
        assert_int_equal(child_count, morris_game_side(game) == winner
                                          ? 1
                                          : morris_game_legal_turns(game, nullptr, 0));
    morris_game_free(game);
    int length = child_count ? 1 + check_tree(record, children[0], winner) : 0;
    for (size_t i = 1; i < child_count; i++)
        assert_true(1 + check_tree(record, children[i], winner) <= length);
    return length;
}

static char *format_pgn(const morris_record *record)
{
    size_t size = morris_record_pgn(record, nullptr, 0) + 1;
    char *text = malloc(size);
    morris_record_pgn(record, text, size);
    return text;
}

static int compare_hashes(const void *first, const void *second)
{
    uint64_t left = *(const uint64_t *)first;
    uint64_t right = *(const uint64_t *)second;
    return (left > right) - (left < right);
}

static size_t count_distinct(uint64_t *hashes, size_t count)
{
    qsort(hashes, count, sizeof *hashes, compare_hashes);
    size_t distinct_count = 0;
    for (size_t i = 0; i < count; i++)
        distinct_count += i == 0 || hashes[i] != hashes[i - 1];
    return distinct_count;
}

/* Checks the first `count` puzzles after a round trip through PGN, and frees them. */
static void check_puzzles(const morris_tables *tables, const morris_puzzle_options *options,
                          size_t count)
{
    static uint64_t hashes[MAX_PUZZLES];
    for (size_t i = 0; i < count; i++) {
        char *pgn = format_pgn(puzzles[i]);
        morris_record *record = nullptr;
        morris_game *game = nullptr;
        assert_ok(
            morris_record_parse(morris_tables_rules(tables), pgn, strlen(pgn), &record, nullptr));
        assert_ok(morris_node_create_game(record, MORRIS_NODE_ROOT, &game));
        assert_true(is_puzzle(tables, game, options));
        assert_int_equal(check_tree(record, MORRIS_NODE_ROOT, morris_game_side(game)),
                         options->distance);
        hashes[i] = morris_game_canonical_hash(game);
        morris_game_free(game);
        morris_record_free(record);
        free(pgn);
    }
    assert_int_equal(count_distinct(hashes, count), count);
    free_puzzles(count);
}

static void puzzles_have_unique_solutions_and_all_defenses(void **)
{
    static const struct {
        const char *game, *overrides;
        uint32_t distance;
    } cases[] = {{"achi", nullptr, 5},
                 {"tapatan", "quiet_limit=4", 5},
                 {"five-mens-morris", "hand=3", 3},
                 {"misere-tic-tac-toe", nullptr, 4},
                 {"achi", "on_line=remove\nplaced_lines=mark", 5}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        morris_tables *tables = solve_game(cases[i].game, cases[i].overrides, nullptr, nullptr);
        const morris_puzzle_options *options =
            PUZZLE_OPTIONS(.distance = cases[i].distance, .allow_slower_wins = i % 2,
                           .max_defenses = 10000, .seed = i);
        assert_int_equal(generate(tables, options, 5), 5);
        check_puzzles(tables, options, 5);
        morris_tables_free(tables);
    }
}

/* Appends the canonical hash of each puzzle that fills the board `text` from `point` on with the
 * given numbers of men. */
static void enumerate_puzzles(const morris_tables *tables, const morris_puzzle_options *options,
                              morris_game *game, char *text, int point, int white_count,
                              int black_count, uint64_t **hashes_end)
{
    if (text[point] == ' ') {
        if (!white_count && !black_count && !morris_game_set_position(game, text, nullptr) &&
            is_puzzle(tables, game, options))
            *(*hashes_end)++ = morris_game_canonical_hash(game);
        return;
    }
    for (const char *content = ".WB"; *content; content++) {
        text[point] = *content;
        if (white_count >= (*content == 'W') && black_count >= (*content == 'B'))
            enumerate_puzzles(tables, options, game, text, point + 1,
                              white_count - (*content == 'W'), black_count - (*content == 'B'),
                              hashes_end);
    }
}

static void a_large_capacity_finds_every_puzzle_once(void **)
{
    morris_tables *tables =
        solve_game("five-mens-morris", nullptr, nullptr, SOLVE_OPTIONS(.max_men = 6));
    const morris_puzzle_options *options = PUZZLE_OPTIONS(.distance = 3);
    morris_game *game = make_game("five-mens-morris", nullptr, nullptr, nullptr);
    static uint64_t hashes[16 * MAX_PUZZLES];
    uint64_t *hashes_end = hashes;
    char text[] = "................ w 0 0";
    enumerate_puzzles(tables, options, game, text, 0, 3, 3, &hashes_end);
    size_t expected_count = count_distinct(hashes, (size_t)(hashes_end - hashes));
    assert_in_range(expected_count, 50, MAX_PUZZLES - 1);
    assert_int_equal(generate(tables, options, MAX_PUZZLES), expected_count);
    assert_null(puzzles[expected_count]);
    check_puzzles(tables, options, expected_count);
    assert_int_equal(generate(tables, PUZZLE_OPTIONS(.distance = 4), 1), 0);
    assert_int_equal(generate(tables, PUZZLE_OPTIONS(.distance = UINT32_MAX), 1), 0);
    morris_game_free(game);
    morris_tables_free(tables);
}

static char *format_third_puzzle(const morris_tables *tables, const morris_puzzle_options *options,
                                 size_t capacity)
{
    assert_int_equal(generate(tables, options, capacity), capacity);
    char *pgn = format_pgn(puzzles[2]);
    free_puzzles(capacity);
    return pgn;
}

static void the_seed_determines_the_sequence(void **)
{
    morris_tables *tables = solve_game("achi", nullptr, nullptr, nullptr);
    char *first = format_third_puzzle(tables, PUZZLE_OPTIONS(.distance = 5, .seed = 1), 3);
    char *longer = format_third_puzzle(tables, PUZZLE_OPTIONS(.distance = 5, .seed = 1), 6);
    char *other = format_third_puzzle(tables, PUZZLE_OPTIONS(.distance = 5, .seed = 2), 3);
    assert_string_equal(first, longer);
    assert_string_not_equal(first, other);
    free(first);
    free(longer);
    free(other);
    morris_tables_free(tables);
}

static void max_defenses_limits_the_variations(void **)
{
    morris_tables *tables = solve_game("five-mens-morris", "hand=3", nullptr, nullptr);
    char *pgn = format_third_puzzle(tables, PUZZLE_OPTIONS(.distance = 7, .max_defenses = 2), 3);
    int variation_count = 0;
    for (const char *character = pgn; *character; character++)
        variation_count += *character == '(';
    assert_int_equal(variation_count, 2);
    free(pgn);
    morris_tables_free(tables);
}

static bool cancel_on_completion(void *, uint64_t done, uint64_t total)
{
    return done < total;
}

static void failures_leave_no_puzzles(void **)
{
    morris_error *error = nullptr;
    size_t count = 1;
    morris_tables *tables = solve_game("achi", nullptr, nullptr, SOLVE_OPTIONS(.values_only = 1));
    assert_failed(morris_tables_generate_puzzles(tables, nullptr, puzzles, 2, &count, &error),
                  &error, MORRIS_E_UNSUPPORTED, "distances");
    morris_tables_free(tables);
    tables = solve_game("achi", nullptr, nullptr, nullptr);
    assert_failed(morris_tables_generate_puzzles(tables,
                                                 PUZZLE_OPTIONS(.progress = cancel_on_completion),
                                                 puzzles, 2, &count, &error),
                  &error, MORRIS_E_CANCELLED, "cancelled");
    assert_true(count == 0 && !puzzles[0] && !puzzles[1]);
    morris_tables_free(tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(puzzles_have_unique_solutions_and_all_defenses),
        cmocka_unit_test(a_large_capacity_finds_every_puzzle_once),
        cmocka_unit_test(the_seed_determines_the_sequence),
        cmocka_unit_test(max_defenses_limits_the_variations),
        cmocka_unit_test(failures_leave_no_puzzles),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
