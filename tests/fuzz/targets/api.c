/* A byte that chooses the rules, then calls: each a byte for the call and one for its argument. */
#include "fuzz/fuzz.h"

#include <string.h>

enum {
    SLOT_COUNT = 2,
    MAX_CALL_COUNT = 200
};

typedef struct handles {
    const morris_rules *rules;
    morris_game *game, *other_game;
    morris_record *record;
    morris_batch *batch;
    morris_engine *engine;
} handles;

static morris_turn read_raw_turn(const uint8_t *data, size_t size)
{
    morris_turn turn = 0;
    memcpy(&turn, data, size < sizeof turn ? size : sizeof turn);
    return turn;
}

static void play_raw_turn(morris_game *game, morris_turn turn, bool as_step)
{
    morris_refusal refusal =
        (as_step ? morris_game_check_step : morris_game_check_turn)(game, turn, nullptr);
    morris_status status = (as_step ? morris_game_play_step : morris_game_play_turn)(game, turn);
    REQUIRE((status == MORRIS_OK) == (refusal == MORRIS_REFUSAL_NONE));
}

static void play_engine_turn(handles *api, uint8_t argument)
{
    morris_engine_options engine_options = {sizeof engine_options, .hash_mib = 1, .no_solving = 1};
    morris_search_options options = {.struct_size = sizeof options, .seed = argument};
    options.level = argument % 11U;
    options.nodes = 1U + argument;
    morris_turn turn = MORRIS_TURN_NONE;
    if (!api->engine)
        REQUIRE(morris_engine_new(api->rules, &engine_options, &api->engine, nullptr) == MORRIS_OK);
    morris_status status =
        morris_engine_best_turn(api->engine, api->game, &options, &turn, nullptr);
    REQUIRE(status == (morris_game_outcome(api->game) ? MORRIS_E_ILLEGAL : MORRIS_OK));
    REQUIRE(status != MORRIS_OK || morris_game_play_turn(api->game, turn) == MORRIS_OK);
}

static void step_in_batch(handles *api, uint8_t argument)
{
    morris_action actions[SLOT_COUNT];
    morris_batch_set_game(api->batch, 0, api->game, nullptr);
    morris_batch_copy_slot(api->batch, 1, api->batch, argument % 3U, nullptr);
    REQUIRE(morris_batch_random_actions(api->batch, actions) == MORRIS_OK);
    actions[1] = argument * 5 - 3;
    REQUIRE(morris_batch_step(api->batch, actions, nullptr, nullptr) == MORRIS_OK);
    REQUIRE(morris_game_assign(api->game, morris_batch_game(api->batch, argument % 2U)) ==
            MORRIS_OK);
}

static void round_trip_record(handles *api, uint8_t argument)
{
    static char text[1 << 20];
    morris_record *reloaded = nullptr;
    REQUIRE(morris_record_set_game(api->record, api->game) == MORRIS_OK);
    morris_record_set_comment(api->record, argument / 8U, (const char[]){(char)argument, '}', 0});
    morris_record_set_mark(api->record, argument / 8U, argument % 8);
    size_t length = morris_record_pgn(api->record, text, sizeof text);
    REQUIRE(morris_record_parse(nullptr, text, length, &reloaded, nullptr) == MORRIS_OK);
    REQUIRE(morris_game_hash(morris_record_game(reloaded)) == morris_game_hash(api->game));
    REQUIRE(morris_game_outcome(morris_record_game(reloaded)) == morris_game_outcome(api->game));
    morris_record_free(reloaded);
}

static morris_status call_game_function(handles *api, uint8_t call_index, const uint8_t *data,
                                        size_t size)
{
    uint8_t argument = data[0];
    uint64_t seed = argument;
    switch (call_index) {
    case 0:
        return morris_game_play_turn(api->game, morris_game_random_turn(api->game, &seed));
    case 1:
        return morris_game_play_step(api->game, morris_game_random_step(api->game, &seed));
    case 2:
        return morris_game_play_random(api->game, &seed, 1U + argument % 32U);
    case 3:
        return morris_game_undo_turn(api->game);
    case 4:
        return morris_game_undo_step(api->game);
    case 5:
        return argument < 3 ? morris_game_resign(api->game, argument)
                            : morris_game_agree_draw(api->game);
    case 6:
        return morris_game_transform(api->game, argument % 20U);
    case 7:
        return morris_game_assign(api->other_game, api->game);
    case 8:
        return morris_game_assign(api->game, argument % 2 ? api->other_game : api->game);
    case 9:
        morris_game_reset(api->game);
        return MORRIS_OK;
    default:
        play_raw_turn(api->game, read_raw_turn(data, size), call_index % 2);
        return MORRIS_OK;
    }
}

static void dispatch_call(handles *api, const uint8_t *data, size_t size)
{
    uint8_t call_index = data[0] % 15;
    uint64_t before = morris_game_hash(api->game);
    if (call_index == 12)
        play_engine_turn(api, data[1]);
    else if (call_index == 13)
        step_in_batch(api, data[1]);
    else if (call_index == 14)
        round_trip_record(api, data[1]);
    else if (call_game_function(api, call_index, data + 1, size - 1) != MORRIS_OK)
        REQUIRE(morris_game_hash(api->game) == before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    handles api = {.rules = fuzz_get_rules(data[0])};
    REQUIRE(morris_game_new(api.rules, MORRIS_WHITE, &api.game) == MORRIS_OK);
    REQUIRE(morris_game_new(api.rules, MORRIS_BLACK, &api.other_game) == MORRIS_OK);
    REQUIRE(morris_record_new(api.game, &api.record) == MORRIS_OK);
    REQUIRE(morris_batch_new(api.rules, SLOT_COUNT, nullptr, &api.batch, nullptr) == MORRIS_OK);
    for (size_t i = 1; i + 1 < size && i < 2 * MAX_CALL_COUNT; i += 2)
        dispatch_call(&api, data + i, size - i);
    fuzz_check_game(api.game);
    morris_engine_free(api.engine);
    morris_batch_free(api.batch);
    morris_record_free(api.record);
    morris_game_free(api.other_game);
    morris_game_free(api.game);
    return 0;
}
