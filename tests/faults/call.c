#include "faults/call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

/* Small enough to solve in a moment, with placing, moving, removals and symmetry. */
static const char definition[] = "name: small\naliases: [little]\ndescription: For tests.\n"
                                 "points: [a2, b2, c2, a1, b1, c1]\n"
                                 "edges: [[a2, b2, c2, c1, b1, a1, a2], [b1, b2]]\n"
                                 "lines: [[a2, b2], [b2, c2], [a1, b1], [b1, c1]]\n"
                                 "hand: 3\non_line: remove\nlose_below: 2\n";
static const char played_turns[] = "a2 a1 b2xa1";
static const char pgn[] = "[White \"A\"]\n\n{Intro} 1. a2! {Good} (1. b2) a1 2. b2xa1 *\n";
static const char legal_turn[] = "c1";
enum {
    BATCH_SIZE = 2,
    ARRAY_CAPACITY = 256
};

static const char *const handle_types[HANDLE_TYPE_COUNT] = {
    "morris_rules",    "morris_game",   "morris_tables", "morris_engine",
    "morris_analysis", "morris_stop",   "morris_batch",  "morris_mcts",
    "morris_record",   "morris_reader", "morris_error"};
enum {
    RULES,
    GAME,
    TABLES,
    ENGINE,
    ANALYSIS,
    STOP,
    BATCH,
    MCTS,
    RECORD,
    READER,
    ERROR
};

bool is_one_of(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word))
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

bool is_listed(const api_function *function, const api_parameter *parameter, const char *list)
{
    char word[128];
    snprintf(word, sizeof word, "*:%s", parameter->name);
    if (is_one_of(word, list))
        return true;
    snprintf(word, sizeof word, "%s:%s", function->name + strlen("morris_"), parameter->name);
    return is_one_of(word, list);
}

bool returns_status(const api_function *function)
{
    return strcmp(function->returns, "morris_status") == 0 &&
           strcmp(function->name, "morris_error_status") != 0;
}

/* The index in handle_types of `type`, if `stars` follows its name; otherwise -1. */
static int find_handle_type(const char *type, const char *stars)
{
    type += strncmp(type, "const ", 6) == 0 ? 6 : 0;
    for (int i = 0; i < HANDLE_TYPE_COUNT; i++) {
        size_t length = strlen(handle_types[i]);
        if (strncmp(type, handle_types[i], length) == 0 && strcmp(type + length, stars) == 0)
            return i;
    }
    return -1;
}

bool is_handle(const api_parameter *parameter)
{
    return find_handle_type(parameter->type, " *") >= 0;
}

bool is_sized_struct(const api_parameter *parameter)
{
    return is_one_of(parameter->name, "options buffers results totals estimate sector");
}

int set_up_call_inputs(void **state)
{
    if (set_up_temporary_directory(state) != 0 || chdir(*state) != 0)
        return -1;
    write_file("small.yaml", definition, strlen(definition));
    write_file("small.pgn", pgn, strlen(pgn));
    morris_rules *rules = load_rules(definition, nullptr);
    morris_status status = morris_solve(rules, "tables", nullptr, nullptr, nullptr);
    morris_rules_free(rules);
    return status;
}

static void *get_handle(api_call *call, int handle_type);

/* A search whose roots are pending, so that every call on it is valid. */
static morris_mcts *make_mcts(api_call *call)
{
    morris_mcts *mcts = nullptr;
    size_t leaf_count = 0;
    assert_ok(morris_mcts_new(get_handle(call, RULES), BATCH_SIZE, nullptr, &mcts, nullptr));
    assert_ok(morris_mcts_start_search(mcts, get_handle(call, BATCH), 1, nullptr));
    assert_ok(morris_mcts_select_leaves(mcts, nullptr, &leaf_count, nullptr));
    return mcts;
}

static void *make_game_handle(api_call *call, int handle_type)
{
    morris_game *game = nullptr;
    morris_error *error = nullptr;
    morris_batch *batch = nullptr;
    morris_record *record = nullptr;
    morris_reader *reader = nullptr;
    const morris_rules *rules = get_handle(call, RULES);
    switch (handle_type) {
    case GAME:
        assert_ok(morris_game_new(rules, MORRIS_WHITE, &game));
        assert_ok(morris_game_play(game, played_turns, nullptr));
        return game;
    case BATCH:
        assert_ok(morris_batch_new(rules, BATCH_SIZE, nullptr, &batch, nullptr));
        return batch;
    case MCTS:
        return make_mcts(call);
    case RECORD:
        assert_ok(morris_record_parse(rules, pgn, strlen(pgn), &record, nullptr));
        return record;
    case READER:
        assert_ok(morris_reader_from_text(rules, pgn, strlen(pgn), &reader));
        return reader;
    default:
        assert_int_equal(morris_game_play(get_handle(call, GAME), "a2", &error), MORRIS_E_ILLEGAL);
        return error;
    }
}

static void *make_handle(api_call *call, int handle_type)
{
    morris_tables *tables = nullptr;
    morris_engine *engine = nullptr;
    morris_analysis *analysis = nullptr;
    morris_stop *stop = nullptr;
    morris_engine_options engine_options = {sizeof engine_options, .hash_mib = 1, .no_solving = 1};
    morris_search_options search_options = {.struct_size = sizeof search_options, .depth = 2};
    switch (handle_type) {
    case RULES:
        return load_rules(definition, nullptr);
    case TABLES:
        assert_ok(morris_tables_open(get_handle(call, RULES), "tables", nullptr, &tables, nullptr));
        return tables;
    case ENGINE:
        assert_ok(morris_engine_new(get_handle(call, RULES), &engine_options, &engine, nullptr));
        return engine;
    case ANALYSIS:
        assert_ok(morris_engine_analyse(get_handle(call, ENGINE), get_handle(call, GAME),
                                        &search_options, 2, nullptr, nullptr, nullptr, &analysis,
                                        nullptr));
        return analysis;
    case STOP:
        assert_ok(morris_stop_new(&stop));
        return stop;
    default:
        return make_game_handle(call, handle_type);
    }
}

static void *get_handle(api_call *call, int handle_type)
{
    if (!call->handles[handle_type])
        call->handles[handle_type] = make_handle(call, handle_type);
    return call->handles[handle_type];
}

static void free_handle(int handle_type, void *pointer)
{
    char name[64];
    uint64_t argument = (uintptr_t)pointer;
    snprintf(name, sizeof name, "%s_free", handle_types[handle_type]);
    const api_function *function = api_functions;
    while (strcmp(function->name, name) != 0)
        function++;
    function->call(&argument);
}

static const char *get_valid_text(const api_function *function, const api_parameter *parameter)
{
    static const char *const texts[][2] = {
        {"rules_load:name", "achi"},
        {"rules_find_point:name", "a1"},
        {"record_tag:name", "White"},
        {"record_set_tag:name", "Black"},
        {"rules_parse:text", definition},
        {"turn_parse:text game_play:text", legal_turn},
        {"record_parse:text reader_from_text:text", pgn},
        {"rules_load_file:path *:name_or_path", "small.yaml"},
        {"reader_open:path", "small.pgn"},
        {"tables_open:directory", "tables"},
        {"solve:directory", "solved"},
        {"*:overrides", "repetition=4, hand={white: 3, black: 3}"},
        {"*:position", "W..B.. w 2 2"},
        {"*:key", "on_line"},
        {"*:value *:comment", "Some words"},
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        if (is_listed(function, parameter, texts[i][0]))
            return texts[i][1];
    fail_msg("add a text for %s of %s", parameter->name, function->name);
    return nullptr;
}

static bool read_nothing(void *context, char *buffer, size_t size, size_t *length)
{
    (void)context, (void)buffer, (void)size;
    *length = 0;
    return true;
}

static uint64_t get_valid_number(api_call *call, int index)
{
    const api_function *function = call->function;
    const api_parameter *parameter = &function->parameters[index];
    if (is_listed(function, parameter, "*:length"))
        return strlen((const char *)call->memory[index - 1]);
    if (is_listed(function, parameter, "batch_new:size *:tree_count"))
        return BATCH_SIZE;
    if (is_listed(function, parameter, "*:playout_count *:simulation_count *:sector_count"))
        return 1;
    if (is_listed(function, parameter, "game_play_action:action"))
        return 5;
    if (is_listed(function, parameter, "*:size"))
        return CALL_MEMORY_SIZE;
    if (is_listed(function, parameter, "tables_generate_puzzles:capacity"))
        return 1; /* Its array is checked and freed as one output handle. */
    if (is_listed(function, parameter, "*:capacity"))
        return ARRAY_CAPACITY;
    if (is_listed(function, parameter, "svg_find_point:x svg_find_point:y"))
        return 223; /* The center of b1. */
    if (is_listed(function, parameter, "turn_append:step"))
        return morris_step_remove(0);
    if (is_one_of(parameter->type, "morris_turn morris_step"))
        return parse_turn(get_handle(call, GAME), legal_turn);
    if (is_one_of(parameter->type, "morris_node"))
        return morris_record_get_node(get_handle(call, RECORD), 3);
    if (is_one_of(parameter->type, "morris_read_fn"))
        return (uintptr_t)read_nothing;
    if (is_one_of(parameter->type, "morris_refusal"))
        return MORRIS_REFUSAL_OCCUPIED;
    return is_listed(
        function, parameter,
        "*:to *:depth *:count *:candidate_count *:symmetry *:source_slot *:mark *:value");
}

static void *get_valid_pointer(api_call *call, int index)
{
    const api_parameter *parameter = &call->function->parameters[index];
    unsigned char *memory = call->memory[index];
    memset(memory, CALL_FILL, CALL_MEMORY_SIZE);
    if (strcmp(parameter->type, "const char *") == 0) {
        snprintf((char *)memory, CALL_MEMORY_SIZE, "%s", get_valid_text(call->function, parameter));
    } else if (is_listed(call->function, parameter, "batch_load_slots:observations")) {
        morris_game_observation(get_handle(call, GAME), memory, CALL_MEMORY_SIZE);
    } else if (is_sized_struct(parameter)) {
        uint32_t size = (uint32_t)parameter->pointee_size;
        memset(memory, 0, size);
        memcpy(memory, &size, sizeof size);
    } else if (strncmp(parameter->type, "const ", 6) == 0) {
        memset(memory, 0, ARRAY_CAPACITY * parameter->pointee_size);
    }
    return memory;
}

api_call *prepare_call(const api_function *function)
{
    api_call *call = malloc(sizeof *call);
    assert_non_null(call);
    call->function = function;
    memset(call->handles, 0, sizeof call->handles);
    remove_directory_tree("solved");
    for (int i = 0; i < function->count; i++) {
        const api_parameter *parameter = &function->parameters[i];
        if (is_handle(parameter))
            call->arguments[i] =
                (uintptr_t)get_handle(call, find_handle_type(parameter->type, " *"));
        else if (strchr(parameter->type, '*'))
            call->arguments[i] = (uintptr_t)get_valid_pointer(call, i);
        else
            call->arguments[i] = get_valid_number(call, i);
    }
    return call;
}

int64_t run_call(api_call *call)
{
    const api_function *function = call->function;
    int64_t result = function->call(call->arguments);
    if (strstr(function->name, "_free") && call->arguments[0])
        call->handles[find_handle_type(function->parameters[0].type, " *")] = nullptr;
    if (strstr(function->name, "_retain"))
        free_handle(find_handle_type(function->returns, " *"), (void *)(intptr_t)result);
    return result;
}

static bool is_untouched(const api_call *call, int index)
{
    return call->memory[index][0] == CALL_FILL && call->memory[index][1] == CALL_FILL;
}

static void *get_output_handle(const api_call *call, int index)
{
    void *output = nullptr;
    memcpy(&output, call->memory[index], sizeof output);
    return output;
}

void check_call_outputs(const api_call *call, morris_status status)
{
    for (int i = 0; i < call->function->count; i++) {
        const api_parameter *parameter = &call->function->parameters[i];
        int handle_type = find_handle_type(parameter->type, " **");
        if (handle_type < 0 || !call->arguments[i])
            continue;
        if (is_listed(call->function, parameter, "tables_generate_puzzles:puzzles") &&
            !call->arguments[i + 1])
            continue; /* An array with a capacity of 0. */
        void *output = get_output_handle(call, i);
        bool may_be_set = (status == MORRIS_OK) == (handle_type != ERROR);
        bool must_be_set = may_be_set && status != MORRIS_E_MEMORY;
        if (is_untouched(call, i) || (output ? !may_be_set : must_be_set))
            fail_msg("%s returned %d and left *%s wrong", call->function->name, status,
                     parameter->name);
        if (handle_type == ERROR && output)
            assert_int_equal(morris_error_status(output), status);
    }
}

void free_call(api_call *call)
{
    for (int i = 0; i < call->function->count; i++) {
        int handle_type = find_handle_type(call->function->parameters[i].type, " **");
        bool is_borrowed = strncmp(call->function->parameters[i].type, "const ", 6) == 0;
        if (handle_type >= 0 && !is_borrowed && !is_untouched(call, i))
            free_handle(handle_type, get_output_handle(call, i));
    }
    /* The rules are freed first, because every other handle must hold its own reference. */
    for (int handle_type = 0; handle_type < HANDLE_TYPE_COUNT; handle_type++)
        free_handle(handle_type, call->handles[handle_type]);
    free(call);
}

static uint64_t hash_game_state(const morris_game *game, uint64_t hash)
{
    uint64_t fields[] = {morris_game_hash(game), morris_game_played_steps(game, nullptr, 0),
                         (uint64_t)morris_game_ending(game)};
    return XXH64(fields, sizeof fields, hash);
}

uint64_t hash_call_state(const api_call *call)
{
    char text[4096];
    uint64_t hash = XXH64(text, morris_record_pgn(call->handles[RECORD], text, sizeof text), 0);
    for (size_t slot = 0; slot < BATCH_SIZE; slot++)
        hash = hash_game_state(morris_batch_game(call->handles[BATCH], slot), hash);
    return hash_game_state(call->handles[GAME], hash);
}
