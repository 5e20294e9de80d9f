/* A file of games. Reading it in small chunks must give the same games as reading it from memory.
 * Each game must be written as PGN that reads back unchanged, before and after edits of its tree.
 */
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static char *create_pgn(const morris_record *record, size_t *length)
{
    *length = morris_record_pgn(record, nullptr, 0);
    char *text = malloc(*length + 1);
    REQUIRE(text && morris_record_pgn(record, text, *length + 1) == *length);
    return text;
}

static void check_round_trip(const morris_record *record)
{
    size_t length = 0;
    size_t second_length = 0;
    morris_record *parsed = nullptr;
    char *text = create_pgn(record, &length);
    REQUIRE(morris_record_parse(nullptr, text, length, &parsed, nullptr) == MORRIS_OK);
    char *second = create_pgn(parsed, &second_length);
    REQUIRE(second_length == length && memcmp(second, text, length) == 0);
    REQUIRE(morris_game_hash(morris_record_game(parsed)) ==
            morris_game_hash(morris_record_game(record)));
    morris_record_free(parsed);
    free(second);
    free(text);
}

/* Walks the main line, promoting the last variation of each turn or deleting the first. */
static void edit_tree(morris_record *record)
{
    constexpr size_t MAX_DEPTH = 64;
    morris_node children[8];
    for (size_t depth = 0; depth < MAX_DEPTH; depth++) {
        morris_node node = morris_record_get_node(record, depth);
        size_t count = morris_node_get_children(record, node, children, 8);
        (void)morris_node_get_clock(record, node);
        (void)morris_node_get_evaluation(record, node);
        if (count < 2 || count > 8)
            continue;
        REQUIRE(morris_node_set_intro(record, children[count - 1], nullptr) == MORRIS_OK);
        REQUIRE(morris_node_promote_variation(record, children[count - 1]) == MORRIS_OK);
        if (depth % 2)
            REQUIRE(morris_node_delete_variation(record, children[0]) == MORRIS_OK);
    }
}

typedef struct chunked_input {
    const uint8_t *data;
    size_t remaining;
} chunked_input;

/* A few bytes at a time, so that tokens straddle the reader's refills. */
static bool read_chunk(void *context, char *buffer, size_t size, size_t *length)
{
    chunked_input *input = context;
    size_t chunk_size = input->remaining < 7 ? input->remaining : 1 + input->remaining % 7;
    *length = chunk_size < size ? chunk_size : size;
    memcpy(buffer, input->data, *length);
    input->data += *length;
    input->remaining -= *length;
    return true;
}

/* Returns false at the end of the input. */
static bool compare_next(morris_reader *memory_reader, morris_reader *chunked_reader)
{
    morris_record *record = nullptr;
    morris_record *chunked_record = nullptr;
    morris_error *error = nullptr;
    morris_status status = morris_reader_next(memory_reader, &record, &error);
    REQUIRE(morris_reader_next(chunked_reader, &chunked_record, nullptr) == status);
    REQUIRE(morris_record_pgn(chunked_record, nullptr, 0) == morris_record_pgn(record, nullptr, 0));
    bool has_more = !fuzz_check_status(status, error) || record;
    if (record) {
        check_round_trip(record);
        edit_tree(record);
        check_round_trip(record);
    }
    morris_record_free(record);
    morris_record_free(chunked_record);
    return has_more;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    chunked_input input = {data, size};
    morris_reader *memory_reader = nullptr;
    morris_reader *chunked_reader = nullptr;
    REQUIRE(morris_reader_from_text(fuzz_get_rules(0), (const char *)data, size, &memory_reader) ==
            MORRIS_OK);
    REQUIRE(morris_reader_new(fuzz_get_rules(0), read_chunk, &input, &chunked_reader) == MORRIS_OK);
    for (size_t games = 0; compare_next(memory_reader, chunked_reader); games++)
        REQUIRE(games <= size);
    morris_reader_free(memory_reader);
    morris_reader_free(chunked_reader);
    return 0;
}
