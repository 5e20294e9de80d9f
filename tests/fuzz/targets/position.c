/* The input is one byte that selects the rules, followed by position text or FEN. */
#include "fuzz/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    char *text = fuzz_copy_string(data + 1, size - 1);
    morris_game *game = nullptr;
    morris_error *error = nullptr;
    morris_status status = morris_game_from_position(fuzz_get_rules(data[0]), text, &game, &error);
    if (fuzz_check_status(status, error)) {
        uint64_t seed = size;
        fuzz_check_game(game);
        REQUIRE(morris_game_play_random(game, &seed, 5) == MORRIS_OK);
        fuzz_check_game(game);
    }
    morris_game_free(game);
    free(text);
    return 0;
}
