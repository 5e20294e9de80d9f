/* input.c: reads a human's turn, in the library's notation or in one of the abbreviations that the
 * position makes unambiguous. */
#include "session.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static constexpr size_t MAX_POINT_COUNT = 7;

/* Parses point names separated by spaces or commas. Returns their number, or 0 if `text` has
 * anything else or more than MAX_POINT_COUNT names. */
static size_t parse_points(const morris_rules *rules, const char *text, morris_point *points)
{
    size_t count = 0;
    for (; *(text += strspn(text, " \t,")); count++) {
        char name[64];
        size_t length = strcspn(text, " \t,");
        if (count == MAX_POINT_COUNT || length >= sizeof name)
            return 0;
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        points[count] = morris_rules_find_point(rules, name);
        if (points[count] == MORRIS_POINT_NONE)
            return 0;
        text += length;
    }
    return count;
}

/* On a board with gravity, the placing in the column whose names are `label` and a number: on its
 * lowest empty point, or on its top point if it is full. MORRIS_TURN_NONE if there is none. */
static morris_turn find_column_placing(const morris_game *game, const char *label)
{
    const morris_rules *rules = morris_game_rules(game);
    for (size_t column = 0; column < morris_rules_count_gravity_columns(rules); column++) {
        morris_point points[256];
        size_t height = morris_rules_get_gravity_column(rules, column, points, 256), row = 0;
        while (row + 1 < height && morris_game_owner(game, points[row]) != MORRIS_SIDE_NONE)
            row++;
        const char *name = morris_rules_point_name(rules, points[row]);
        if (strcspn(name, "0123456789") == strlen(label) &&
            strncasecmp(name, label, strlen(label)) == 0)
            return morris_step_place(points[row]);
    }
    return MORRIS_TURN_NONE;
}

/* The turn that `text` abbreviates, legal or not, or MORRIS_TURN_NONE: "b6" for "xb6" when a
 * removal is owed, "d6 d5" for "d6-d5", and "d" for a placing in that column. */
static morris_turn expand_abbreviation(const morris_game *game, const char *text)
{
    morris_point points[MAX_POINT_COUNT];
    size_t count = parse_points(morris_game_rules(game), text, points);
    if (count == 0)
        return find_column_placing(game, text);
    morris_turn turn = MORRIS_TURN_NONE;
    if (count <= morris_game_removals_owed(game))
        for (size_t i = 0; i < count; i++)
            turn = morris_turn_append(turn, morris_step_remove(points[i]));
    else if (count == 2 && morris_game_owner(game, points[0]) == morris_game_side(game))
        turn = morris_step_move(points[0], points[1]);
    return turn;
}

void play_enter_turn(play_session *session, const char *text)
{
    const morris_rules *rules = morris_game_rules(session->game);
    char expansion[PLAY_TEXT_SIZE];
    morris_turn turn = expand_abbreviation(session->game, text);
    if (morris_turn_text(rules, turn, expansion, sizeof expansion))
        text = expansion;

    /* Against the computer a line holds one turn, or the human would play both sides. */
    morris_error *error = nullptr;
    morris_status status = session->opponent == PLAY_OPPONENT_HUMAN
                               ? MORRIS_OK
                               : morris_turn_parse(rules, text, &turn, &error);
    if (status == MORRIS_OK)
        status = morris_game_play(session->game, text, &error);
    if (status == MORRIS_OK) {
        play_commit_game(session);
        return;
    }
    play_show_error(error);
    if (status == MORRIS_E_NOTATION)
        printf("Type help for the commands and the notation.\n");
}
