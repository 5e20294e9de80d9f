/* hint.c: explains the engine's choice in words. */
#include "session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static constexpr size_t MAX_LINE_LENGTH = 256;

/* What a move does to the lines through its destination. */
typedef struct line_effects {
    bool completes, blocks;
    unsigned threat_count; /* Lines that then lack only one man, on an empty point. */
} line_effects;

static line_effects find_line_effects(const morris_game *game, morris_turn turn)
{
    const morris_rules *rules = morris_game_rules(game);
    const morris_side side = morris_game_side(game);
    const morris_point origin = morris_step_from(turn), destination = morris_step_to(turn);
    line_effects effects = {};
    for (size_t line = 0; line < morris_rules_line_count(rules); line++) {
        morris_point points[MAX_LINE_LENGTH];
        size_t length = morris_rules_line(rules, line, points, MAX_LINE_LENGTH);
        size_t own_count = 0, opponent_count = 0;
        bool has_destination = false;
        for (size_t i = 0; i < length; i++) {
            has_destination |= points[i] == destination;
            own_count += points[i] != origin && morris_game_owner(game, points[i]) == side;
            opponent_count += morris_game_owner(game, points[i]) == 1 - side;
        }
        if (!has_destination)
            continue;
        effects.blocks |=
            opponent_count + 1 == length && morris_rules_line_counts_for(rules, line, 1 - side);
        if (opponent_count == 0 && morris_rules_line_counts_for(rules, line, side)) {
            effects.completes |= own_count + 1 == length;
            effects.threat_count += own_count + 2 == length;
        }
    }
    return effects;
}

static void describe_turn(const morris_game *game, morris_turn turn)
{
    const morris_rules *rules = morris_game_rules(game);
    char on_line[16];
    morris_rules_option(rules, "on_line", on_line, sizeof on_line);
    const char *noun = strcmp(on_line, "remove") == 0 ? "mill" : "line";
    line_effects effects = find_line_effects(game, turn);
    if (effects.completes)
        printf(", which completes a %s", noun);
    else if (effects.blocks)
        printf(", which blocks a %s of %s", noun, play_get_side_name(1 - morris_game_side(game)));
    else if (effects.threat_count)
        printf(", which prepares %s %s%s", effects.threat_count > 1 ? "several" : "a", noun,
               effects.threat_count > 1 ? "s" : "");
    printf(". ");
}

static void describe_score(const morris_analysis *analysis)
{
    const morris_value value = morris_analysis_value(analysis, 0);
    const int32_t distance = morris_analysis_distance(analysis, 0);
    const int32_t score = morris_analysis_score(analysis, 0);
    const int own_turn_count = (distance + 1) / 2; /* The distance counts both sides' turns. */
    const char *verb = value == MORRIS_VALUE_WIN ? "win" : "lose";
    if (value == MORRIS_VALUE_DRAW)
        printf("With best play the game is a draw.\n");
    else if (value == MORRIS_VALUE_WIN && distance == 1)
        printf("You win at once.\n");
    else if ((value == MORRIS_VALUE_WIN || value == MORRIS_VALUE_LOSS) &&
             distance == MORRIS_DISTANCE_NONE)
        printf("With best play you %s.\n", verb);
    else if (value == MORRIS_VALUE_WIN || value == MORRIS_VALUE_LOSS)
        printf("With best play you %s after %d turn%s of yours.\n", verb, own_turn_count,
               own_turn_count == 1 ? "" : "s");
    else if (abs(score) <= 30)
        printf("The game looks even.\n");
    else
        printf("You seem to be %s%s.\n",
               abs(score) < 100   ? "slightly "
               : abs(score) < 250 ? ""
                                  : "far ",
               score > 0 ? "ahead" : "behind");
}

void play_show_hint(play_session *session)
{
    morris_analysis *analysis = play_analyze_position(session);
    if (!analysis)
        return;
    char text[PLAY_TEXT_SIZE];
    morris_turn turn = morris_analysis_turn(analysis, 0);
    morris_turn_text(morris_game_rules(session->game), turn, text, sizeof text);
    printf("Hint: %s", text);
    describe_turn(session->game, turn);
    describe_score(analysis);
    morris_analysis_free(analysis);
}
