/* Plays Nine Men's Morris: an opening given as text, then random turns to the end. */
#include <morris/morris.h>

#include <stdio.h>

int main(void)
{
    morris_rules *rules = NULL;
    morris_game *game = NULL;
    morris_error *error = NULL;
    if (morris_rules_load("nine-mens-morris", NULL, &rules, &error) ||
        morris_game_new(rules, MORRIS_WHITE, &game) || morris_game_play(game, "d6 f4", &error)) {
        fprintf(stderr, "%s\n", morris_error_message(error));
        return 1;
    }

    char text[128];
    uint64_t seed = 1;
    while (morris_game_outcome(game) == MORRIS_OUTCOME_NONE) {
        morris_turn turn = morris_game_random_turn(game, &seed);
        if (morris_game_play_turn(game, turn))
            return 1;
        morris_turn_text(rules, turn, text, sizeof text);
        printf("%s ", text);
    }
    morris_game_outcome_text(game, text, sizeof text);
    printf("\n%s\n", text);

    morris_game_free(game);
    morris_rules_free(rules);
    return 0;
}
