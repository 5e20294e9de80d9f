/* bench-features SECONDS GAME... [-- PREFIX]: the nanoseconds that each feature takes, in a column
 * for each game. PREFIX selects the rows whose labels start with it.
 *
 * Most rows cycle through games stopped at random turns. Those "of a long game" use the longest of
 * 20 random games without draw rules, up to 10,000 turns, and report the time per turn. */
#include "benchmark.h"

#include <string.h>

constexpr int SAMPLE_COUNT = 256;
constexpr int MAX_SAMPLE_TURNS = 60;
constexpr int LONG_TURNS = 10000;
constexpr int TEXT_SIZE = 1 << 20;
constexpr int SHORT_TEXT_SIZE = 512;
constexpr int SEARCH_NODES = 20000;
constexpr int MAX_COLUMN_COUNT = 32;

typedef struct sample {
    morris_game *game; /* Not over. */
    morris_turn turn;  /* Legal in it. */
    morris_record *record;
    char position[SHORT_TEXT_SIZE], turn_text[SHORT_TEXT_SIZE];
} sample;

struct benchmark_fixture {
    const char *name;
    morris_rules *rules;
    sample samples[SAMPLE_COUNT], long_sample;
    void (*call)(benchmark_fixture *fixture, sample *input);
    morris_game *scratch_game;
    morris_engine *engine;
    morris_turn *turns;
    char *text;
    uint64_t seed;
};

static void load_rules(benchmark_fixture *fixture, sample *)
{
    morris_rules *rules = nullptr;
    require_success(morris_rules_open(fixture->name, nullptr, &rules, nullptr));
    morris_rules_free(rules);
}

static void write_definition(benchmark_fixture *fixture, sample *input)
{
    morris_rules_definition(morris_game_rules(input->game), fixture->text, TEXT_SIZE);
}

static void create_game(benchmark_fixture *fixture, sample *input)
{
    morris_game *game = nullptr;
    require_success(morris_game_new(fixture->rules, morris_game_side(input->game), &game));
    morris_game_free(game);
}

static void copy_game(benchmark_fixture *, sample *input)
{
    morris_game *game = nullptr;
    require_success(morris_game_copy(input->game, &game));
    morris_game_free(game);
}

static void assign_game(benchmark_fixture *fixture, sample *input)
{
    require_success(morris_game_assign(fixture->scratch_game, input->game));
}

static void list_steps(benchmark_fixture *fixture, sample *input)
{
    morris_game_legal_steps(input->game, fixture->turns, morris_rules_max_steps(fixture->rules));
}

static void list_turns(benchmark_fixture *fixture, sample *input)
{
    morris_game_legal_turns(input->game, fixture->turns, morris_rules_max_turns(fixture->rules));
}

static void choose_random_turn(benchmark_fixture *fixture, sample *input)
{
    morris_game_random_turn(input->game, &fixture->seed);
}

static void check_turn(benchmark_fixture *, sample *input)
{
    morris_game_check_turn(input->game, input->turn, nullptr);
}

static void play_and_undo(benchmark_fixture *, sample *input)
{
    require_success(morris_game_play_turn(input->game, input->turn));
    require_success(morris_game_undo_turn(input->game));
}

static void play_text(benchmark_fixture *, sample *input)
{
    require_success(morris_game_play(input->game, input->turn_text, nullptr));
    require_success(morris_game_undo_turn(input->game));
}

static void write_turn(benchmark_fixture *fixture, sample *input)
{
    morris_turn_text(fixture->rules, input->turn, fixture->text, TEXT_SIZE);
}

static void write_position(benchmark_fixture *fixture, sample *input)
{
    morris_game_position(input->game, fixture->text, TEXT_SIZE);
}

static void read_position(benchmark_fixture *fixture, sample *input)
{
    require_success(morris_game_set_position(fixture->scratch_game, input->position, nullptr));
}

static void read_board(benchmark_fixture *fixture, sample *input)
{
    morris_side owners[64];
    morris_game_board(input->game, owners, morris_rules_point_count(fixture->rules));
}

static void list_complete_lines(benchmark_fixture *, sample *input)
{
    morris_game_complete_lines(input->game, MORRIS_WHITE, nullptr, 0);
}

static void compute_canonical_hash(benchmark_fixture *fixture, sample *input)
{
    fixture->seed += morris_game_canonical_hash(input->game);
}

static void transform_game(benchmark_fixture *fixture, sample *input)
{
    assign_game(fixture, input);
    require_success(morris_game_transform(fixture->scratch_game,
                                          morris_rules_symmetry_count(fixture->rules) - 1));
}

static void list_played_turns(benchmark_fixture *fixture, sample *input)
{
    morris_game_played_turns(input->game, fixture->turns, LONG_TURNS);
}

static void undo_all(benchmark_fixture *fixture, sample *input)
{
    assign_game(fixture, input);
    while (!morris_game_undo_turn(fixture->scratch_game))
        ;
}

static void write_observation(benchmark_fixture *fixture, sample *input)
{
    morris_game_observation(input->game, (uint8_t *)fixture->text, TEXT_SIZE);
    morris_game_action_mask(input->game, (uint8_t *)fixture->text, TEXT_SIZE);
}

static void draw_diagram(benchmark_fixture *fixture, sample *input)
{
    morris_game_diagram(input->game, fixture->text, TEXT_SIZE);
}

static void draw_svg(benchmark_fixture *fixture, sample *input)
{
    morris_game_svg(input->game, nullptr, fixture->text, TEXT_SIZE);
}

static void create_record(benchmark_fixture *, sample *input)
{
    morris_record *record = nullptr;
    require_success(morris_record_new(input->game, &record));
    morris_record_free(record);
}

static void write_record(benchmark_fixture *fixture, sample *input)
{
    morris_record_pgn(input->record, fixture->text, TEXT_SIZE);
}

static void write_and_read_record(benchmark_fixture *fixture, sample *input)
{
    morris_record *record = nullptr;
    size_t length = morris_record_pgn(input->record, fixture->text, TEXT_SIZE);
    require_success(morris_record_parse(morris_game_rules(input->game), fixture->text, length,
                                        &record, nullptr));
    morris_record_free(record);
}

static void annotate_record(benchmark_fixture *, sample *input)
{
    morris_record *record = nullptr;
    require_success(morris_record_copy(input->record, &record));
    for (size_t turn = morris_record_turns(record, nullptr, 0); turn--;)
        require_success(morris_record_set_comment(record, turn, "A quiet turn."));
    morris_record_free(record);
}

static void create_engine(benchmark_fixture *fixture, sample *)
{
    morris_engine *engine = nullptr;
    require_success(morris_engine_new(fixture->rules, nullptr, &engine, nullptr));
    morris_engine_free(engine);
}

static void create_batch(benchmark_fixture *fixture, sample *)
{
    morris_batch *batch = nullptr;
    require_success(morris_batch_new(fixture->rules, 1024, nullptr, &batch, nullptr));
    morris_batch_free(batch);
}

static uint64_t run_on_first_sample(benchmark_fixture *fixture)
{
    fixture->call(fixture, fixture->samples);
    return 1;
}

static uint64_t run_on_each_sample(benchmark_fixture *fixture)
{
    for (int round = 0; round < 4; round++)
        for (sample *input = fixture->samples; input < fixture->samples + SAMPLE_COUNT; input++)
            fixture->call(fixture, input);
    return 4 * (uint64_t)SAMPLE_COUNT;
}

static uint64_t run_on_long_sample(benchmark_fixture *fixture)
{
    size_t turns = morris_game_played_turns(fixture->long_sample.game, nullptr, 0);
    size_t rounds = LONG_TURNS / (turns + 1) + 1;
    for (size_t round = 0; round < rounds; round++)
        fixture->call(fixture, &fixture->long_sample);
    return rounds * (turns ? turns : 1);
}

static uint64_t run_search(benchmark_fixture *fixture)
{
    if (!fixture->engine)
        require_success(morris_engine_new(fixture->rules, nullptr, &fixture->engine, nullptr));
    const morris_search_options options = {.struct_size = sizeof options, .nodes = SEARCH_NODES};
    morris_analysis *analysis = nullptr;
    require_success(morris_engine_analyse(
        fixture->engine, fixture->samples[choose_random_index(&fixture->seed, SAMPLE_COUNT)].game,
        &options, 1, nullptr, nullptr, nullptr, &analysis, nullptr));
    uint64_t nodes = morris_analysis_nodes(analysis);
    morris_analysis_free(analysis);
    return nodes ? nodes : 1;
}

static const struct {
    const char *label;
    benchmark_fn driver;
    void (*call)(benchmark_fixture *fixture, sample *input);
} features[] = {
    {"load the rules", run_on_first_sample, load_rules},
    {"write the definition", run_on_first_sample, write_definition},
    {"new game", run_on_each_sample, create_game},
    {"copy", run_on_each_sample, copy_game},
    {"assign", run_on_each_sample, assign_game},
    {"list steps", run_on_each_sample, list_steps},
    {"list turns", run_on_each_sample, list_turns},
    {"random turn", run_on_each_sample, choose_random_turn},
    {"check a turn", run_on_each_sample, check_turn},
    {"play and undo", run_on_each_sample, play_and_undo},
    {"play text and undo", run_on_each_sample, play_text},
    {"write a turn", run_on_each_sample, write_turn},
    {"write a position", run_on_each_sample, write_position},
    {"read a position", run_on_each_sample, read_position},
    {"board", run_on_each_sample, read_board},
    {"complete lines", run_on_each_sample, list_complete_lines},
    {"canonical hash", run_on_each_sample, compute_canonical_hash},
    {"observation and mask", run_on_each_sample, write_observation},
    {"diagram", run_on_first_sample, draw_diagram},
    {"SVG", run_on_first_sample, draw_svg},
    {"new record", run_on_each_sample, create_record},
    {"write a record", run_on_each_sample, write_record},
    {"write and read a record", run_on_each_sample, write_and_read_record},
    {"new engine", run_on_first_sample, create_engine},
    {"search, a node", run_search, nullptr},
    {"new batch of 1,024", run_on_first_sample, create_batch},
    {"of a long game: copy", run_on_long_sample, copy_game},
    {"of a long game: history", run_on_long_sample, list_played_turns},
    {"of a long game: transform", run_on_long_sample, transform_game},
    {"of a long game: undo", run_on_long_sample, undo_all},
    {"of a long game: annotate", run_on_long_sample, annotate_record},
    {"of a long game: write, read", run_on_long_sample, write_and_read_record},
};

static void create_sample(benchmark_fixture *fixture, const morris_rules *rules, uint32_t turns,
                          sample *out)
{
    require_success(morris_game_new(rules, MORRIS_WHITE, &out->game));
    require_success(morris_game_play_random(out->game, &fixture->seed, turns));
    if (morris_game_outcome(out->game))
        require_success(morris_game_undo_turn(out->game));
    out->turn = morris_game_random_turn(out->game, &fixture->seed);
    morris_turn_text(rules, out->turn, out->turn_text, SHORT_TEXT_SIZE);
    morris_game_position(out->game, out->position, SHORT_TEXT_SIZE);
    require_success(morris_record_new(out->game, &out->record));
}

static void free_sample(sample *input)
{
    morris_game_free(input->game);
    morris_record_free(input->record);
}

static void create_long_sample(benchmark_fixture *fixture)
{
    morris_rules *rules_without_draws = nullptr;
    require_success(morris_rules_open(fixture->name, "repetition=0, quiet_limit=0",
                                      &rules_without_draws, nullptr));
    for (int attempt = 0; attempt < 20; attempt++) {
        sample candidate = {};
        create_sample(fixture, rules_without_draws, LONG_TURNS, &candidate);
        if (attempt && morris_game_played_turns(candidate.game, nullptr, 0) <=
                           morris_game_played_turns(fixture->long_sample.game, nullptr, 0)) {
            free_sample(&candidate);
        } else {
            free_sample(&fixture->long_sample);
            fixture->long_sample = candidate;
        }
    }
    morris_rules_free(rules_without_draws);
}

static benchmark_fixture *create_fixture(const char *name)
{
    benchmark_fixture *fixture = calloc(1, sizeof *fixture);
    require_success(fixture ? MORRIS_OK : MORRIS_E_MEMORY);
    fixture->name = name;
    require_success(morris_rules_open(name, nullptr, &fixture->rules, nullptr));
    fixture->turns =
        calloc(morris_rules_max_turns(fixture->rules) + LONG_TURNS, sizeof *fixture->turns);
    fixture->text = malloc(TEXT_SIZE);
    require_success(fixture->turns && fixture->text ? MORRIS_OK : MORRIS_E_MEMORY);
    require_success(morris_game_new(fixture->rules, MORRIS_WHITE, &fixture->scratch_game));
    for (sample *input = fixture->samples; input < fixture->samples + SAMPLE_COUNT; input++)
        create_sample(fixture, fixture->rules,
                      1 + (uint32_t)choose_random_index(&fixture->seed, MAX_SAMPLE_TURNS), input);
    create_long_sample(fixture);
    return fixture;
}

static void free_fixture(benchmark_fixture *fixture)
{
    for (sample *input = fixture->samples; input < fixture->samples + SAMPLE_COUNT; input++)
        free_sample(input);
    free_sample(&fixture->long_sample);
    morris_engine_free(fixture->engine);
    morris_game_free(fixture->scratch_game);
    morris_rules_free(fixture->rules);
    free(fixture->turns);
    free(fixture->text);
    free(fixture);
}

int main(int argc, char **argv)
{
    bool has_prefix = argc > 3 && strcmp(argv[argc - 2], "--") == 0;
    const char *prefix = has_prefix ? argv[argc - 1] : "";
    int column_count = argc - (has_prefix ? 4 : 2);
    double seconds = argc > 1 ? strtod(argv[1], nullptr) : 0;
    if (!(seconds > 0) || column_count < 1 || column_count > MAX_COLUMN_COUNT) {
        fputs("usage: bench-features SECONDS GAME... [-- PREFIX]\n", stderr);
        return 2;
    }
    benchmark_fixture *fixtures[MAX_COLUMN_COUNT];
    printf("%-28s", "nanoseconds");
    for (int i = 0; i < column_count; i++) {
        fixtures[i] = create_fixture(argv[2 + i]);
        printf(" %10.10s", morris_rules_name(fixtures[i]->rules));
    }
    for (size_t row = 0; row < sizeof features / sizeof *features; row++) {
        if (strncmp(features[row].label, prefix, strlen(prefix)) != 0)
            continue;
        printf("\n%-28s", features[row].label);
        for (int i = 0; i < column_count; i++) {
            fixtures[i]->call = features[row].call;
            printf(" %10.1f", 1e9 / measure_max_rate(features[row].driver, fixtures[i], seconds));
        }
    }
    printf("\n%-28s", "turns in the long game");
    for (int i = 0; i < column_count; i++) {
        printf(" %10zu", morris_game_played_turns(fixtures[i]->long_sample.game, nullptr, 0));
        free_fixture(fixtures[i]);
    }
    putchar('\n');
    return 0;
}
