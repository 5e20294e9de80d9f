/* A program that only plays games, in the common ground of C99 and C++. It prints the number of
 * ways to make the first two placings of Nine Men's Morris. */
#include <morris/morris.h>

#include <stdio.h>

int main(void)
{
    morris_rules *rules = NULL;
    morris_game *game = NULL;
    uint64_t count = 0;
    uint64_t seed = 1;
    char board[2048];
    int failed = morris_version_number() != MORRIS_VERSION_NUMBER ||
                 morris_rules_open("morris", NULL, &rules, NULL) ||
                 morris_game_new(rules, MORRIS_WHITE, &game) ||
                 morris_game_perft(game, 2, NULL, &count) || morris_game_play(game, "d6", NULL) ||
                 morris_game_play_random(game, &seed, 0) ||
                 !morris_game_diagram(game, board, sizeof board);
    printf("%d\n", (int)count);
    morris_game_free(game);
    morris_rules_free(rules);
    return failed;
}
