/* A caller that is compiled for the MSVC ABI, with no C runtime. Its exit status is 0 if the DLL
 * works through the import library. */
#include <morris/morris.h>

int run_program(void);

int run_program(void)
{
    morris_rules *rules = NULL;
    morris_game *game = NULL;
    morris_perft_options options = {sizeof options, 1, NULL, NULL};
    uint64_t count = 0;
    return morris_rules_load("morris", NULL, &rules, NULL) ||
           morris_game_new(rules, MORRIS_WHITE, &game) ||
           morris_game_perft(game, 3, &options, &count) || count != 24 * 23 * 22;
}
