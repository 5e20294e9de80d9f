/* Values from other solvers. small-games.tsv is by a literal model of the rules and
 * GamesmanClassic; the Morris rows are by an independent solver, with distances by Malom and by
 * eigenraum/solving-nine-mens-morris.
 *
 * With $MORRIS_TABLES naming a whole directory of Nine Men's Morris, that is compared too. */
#include "position/terminal.h"
#include "position/turns.h"
#include "solver/solver_helpers.h"
#include "source_directory.h"
#include "tables/probe.h"
#include "tables/tables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct tsv_row {
    char text[256];
    const char *cells[9];
} tsv_row;

static FILE *open_rows(const char *name)
{
    FILE *file = fopen(join_path(TESTS_DIR "/solver", name), "r");
    assert_non_null(file);
    char header_line[256];
    assert_non_null(fgets(header_line, sizeof header_line, file));
    return file;
}

static bool read_row(FILE *file, tsv_row *row)
{
    if (!fgets(row->text, sizeof row->text, file)) {
        fclose(file);
        return false;
    }
    for (size_t i = 0; i < MRS_COUNT_OF(row->cells); i++)
        row->cells[i] = strtok(i ? nullptr : row->text, "\t\n");
    return true;
}

static int64_t parse_number(const char *cell)
{
    return strcmp(cell, "-") == 0 ? MORRIS_DISTANCE_NONE : strtoll(cell, nullptr, 10);
}

/* The reachable positions. From an empty board, one position stands for its symmetric images, whose
 * number is its weight. */
typedef struct position_set {
    const mrs_symmetry_group *group;
    unsigned symmetry_count;
    mrs_position *positions;
    uint8_t *weights;
    size_t count, capacity;
    uint32_t *slots; /* A hash table of twice the capacity. */
} position_set;

static void add_position(void *context, morris_turn turn, const mrs_position *after)
{
    (void)turn;
    position_set *set = context;
    uint64_t own[MRS_MAX_GROUP_ORDER];
    uint64_t opponent[MRS_MAX_GROUP_ORDER];
    mrs_apply_all_symmetries(set->group, after->own, own);
    mrs_apply_all_symmetries(set->group, after->opponent, opponent);
    uint64_t min_key = UINT64_MAX;
    unsigned stabilizer_size = 0;
    for (unsigned i = 0; i < set->symmetry_count; i++) {
        min_key = (own[i] << 32 | opponent[i]) < min_key ? own[i] << 32 | opponent[i] : min_key;
        stabilizer_size += own[i] == own[0] && opponent[i] == opponent[0];
    }
    mrs_position position = *after;
    position.own = min_key >> 32;
    position.opponent = (uint32_t)min_key;
    size_t slot = (size_t)(mrs_hash_position(&position) % (2 * set->capacity));
    for (; set->slots[slot]; slot = (slot + 1) % (2 * set->capacity))
        if (mrs_is_same_position(&set->positions[set->slots[slot] - 1], &position))
            return;
    assert_true(set->count < set->capacity);
    set->weights[set->count] = (uint8_t)(set->symmetry_count / stabilizer_size);
    set->positions[set->count++] = position;
    set->slots[slot] = (uint32_t)set->count;
}

static void check_reachable(const morris_tables *tables, const tsv_row *row)
{
    const morris_rules *rules = morris_tables_rules(tables);
    position_set set = {.group = &tables->manifest.group,
                        .capacity = 6000 + (size_t)parse_number(row->cells[2]) / 12};
    set.symmetry_count = rules->start[0] ? 1 : set.group->order;
    set.positions = calloc(set.capacity, sizeof *set.positions);
    set.weights = calloc(set.capacity, sizeof *set.weights);
    set.slots = calloc(2 * set.capacity, sizeof *set.slots);
    mrs_position start = mrs_make_start_position(rules, MORRIS_WHITE);
    add_position(&set, MORRIS_TURN_NONE, &start);
    int counts[MORRIS_VALUE_LOSS + 1] = {};
    int total = 0;
    int longest = 0;
    for (size_t i = 0; i < set.count; i++) {
        mrs_probe_result result;
        assert_ok(mrs_probe_position(tables, &set.positions[i], &result, nullptr));
        counts[result.value] += set.weights[i];
        total += set.weights[i];
        longest = result.distance > longest ? result.distance : longest;
        if (!mrs_get_terminal_status(rules, &set.positions[i]))
            mrs_visit_turns(rules, &set.positions[i], add_position, &set);
    }
    assert_int_equal(total, parse_number(row->cells[2]));
    assert_int_equal(counts[MORRIS_VALUE_WIN], parse_number(row->cells[3]));
    assert_int_equal(counts[MORRIS_VALUE_DRAW], parse_number(row->cells[4]));
    assert_int_equal(counts[MORRIS_VALUE_LOSS], parse_number(row->cells[5]));
    assert_int_equal(longest, parse_number(row->cells[6]));
    free(set.positions);
    free(set.weights);
    free(set.slots);
}

static void small_games_have_their_known_values(void **)
{
    int games = 0;
    tsv_row row;
    for (FILE *file = open_rows("small-games.tsv"); read_row(file, &row); games++) {
        morris_tables *tables = solve_game(row.cells[0], nullptr, nullptr, nullptr);
        assert_string_equal(get_position_value_text(tables, nullptr), row.cells[1]);
        check_reachable(tables, &row);
        assert_true(verify_tables(tables, 500) > 0);
        morris_tables_free(tables);
    }
    assert_int_equal(games, 13);
}

/* Each returns the number of rows that the tables hold. */
static int check_sectors(const morris_tables *tables)
{
    int rows = 0;
    tsv_row row;
    assert_int_equal(morris_tables_sector_count(tables), 498);
    for (FILE *file = open_rows("morris-sectors.tsv"); read_row(file, &row);) {
        morris_sector sector = {.struct_size = sizeof sector};
        size_t index = 0;
        do
            assert_ok(morris_tables_sector(tables, index++, &sector, nullptr));
        while (sector.mover_men != parse_number(row.cells[0]) ||
               sector.other_men != parse_number(row.cells[1]) ||
               sector.mover_hand != parse_number(row.cells[2]) ||
               sector.other_hand != parse_number(row.cells[3]));
        if (!sector.solved)
            continue;
        rows++;
        assert_true((int64_t)sector.wins == parse_number(row.cells[4]));
        assert_true((int64_t)sector.draws == parse_number(row.cells[5]));
        assert_true((int64_t)sector.losses == parse_number(row.cells[6]));
        if (morris_tables_has_distances(tables) && !sector.mover_hand && !sector.other_hand) {
            assert_int_equal(sector.longest_win, parse_number(row.cells[7]));
            assert_int_equal(sector.longest_loss, parse_number(row.cells[8]));
        }
    }
    return rows;
}

static int check_positions(const morris_tables *tables)
{
    int rows = 0;
    tsv_row row;
    for (FILE *file = open_rows("morris-values.tsv"); read_row(file, &row);) {
        const char *found = get_position_value_text(tables, row.cells[0]);
        if (strcmp(found, "unknown") == 0)
            continue;
        rows++;
        size_t length = strlen(row.cells[1]);
        assert_memory_equal(found, row.cells[1], length);
        if (morris_tables_has_distances(tables) && parse_number(row.cells[2]) >= 0)
            assert_int_equal(parse_number(found + length), parse_number(row.cells[2]));
    }
    return rows;
}

static void morris_endgames_match_malom(void **)
{
    morris_tables *tables = solve_game("morris", nullptr, nullptr, SOLVE_OPTIONS(.max_men = 7));
    assert_int_equal(check_sectors(tables), 3);
    assert_true(check_positions(tables) > 50);
    assert_string_equal(get_position_value_text(tables, nullptr), "unknown");
    morris_tables_free(tables);
}

static void unusual_hands_have_their_published_values(void **)
{
    morris_tables *tables = solve_game("morris", "hand=3", nullptr, nullptr);
    assert_string_equal(get_position_value_text(tables, nullptr), "win 23");
    morris_tables_free(tables);
    tables = solve_game("morris", "hand={white: 5, black: 3}", nullptr, nullptr);
    assert_string_equal(get_position_value_text(tables, nullptr), "win 9");
    morris_tables_free(tables);
}

static void complete_morris_tables_match(void **)
{
    const char *directory = getenv("MORRIS_TABLES");
    if (!directory)
        skip();
    morris_rules *rules = load_rules("morris", nullptr);
    morris_tables *tables = nullptr;
    assert_ok(morris_tables_open(rules, directory, nullptr, &tables, nullptr));
    assert_int_equal(check_sectors(tables), 498);
    assert_int_equal(check_positions(tables), 1848);
    morris_tables_free(tables);
    morris_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_games_have_their_known_values),
        cmocka_unit_test(morris_endgames_match_malom),
        cmocka_unit_test(unusual_hands_have_their_published_values),
        cmocka_unit_test(complete_morris_tables_match),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
