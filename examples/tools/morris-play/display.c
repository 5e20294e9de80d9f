/* display.c: prints the board, the prompt and the lists. */
#include "session.h"

#include "../cli.h"

static constexpr size_t LINE_WIDTH = 78;
/* The legal steps are listed under the board only if there are at most this many. */
static constexpr size_t MAX_LISTED_STEPS = 24;

const char *play_get_side_name(morris_side side)
{
    return side == MORRIS_WHITE ? "White" : "Black";
}

void play_show_error(morris_error *error)
{
    cli_write_text(stdout, morris_error_message(error));
    putchar('\n');
    morris_error_free(error);
}

/* Prints a space and `length` bytes of `word`, on a new line if `*column` leaves no space. */
static void print_wrapped_word(size_t *column, const char *word, size_t length)
{
    if (*column + 1 + length > LINE_WIDTH) {
        fputs("\n ", stdout);
        *column = 1;
    }
    char text[PLAY_TEXT_SIZE];
    snprintf(text, sizeof text, " %.*s", (int)length, word);
    cli_write_text(stdout, text);
    *column += 1 + length;
}

static void print_turn_list(const play_session *session, const morris_turn *turns, size_t count)
{
    size_t column = (size_t)printf("Legal:%s", count ? "" : " nothing");
    for (size_t i = 0; i < count; i++) {
        char text[PLAY_TEXT_SIZE];
        print_wrapped_word(
            &column, text,
            morris_turn_text(morris_game_rules(session->game), turns[i], text, sizeof text));
    }
    putchar('\n');
}

void play_show_legal_turns(const play_session *session)
{
    size_t count = morris_game_legal_turns(session->game, nullptr, 0);
    morris_turn *turns = play_allocate_array(count, sizeof *turns);
    print_turn_list(session, turns, morris_game_legal_turns(session->game, turns, count));
    free(turns);
}

void play_show_title(const play_session *session)
{
    const char *title = morris_rules_title(morris_game_rules(session->game));
    cli_write_text(stdout, *title ? title : "Untitled game");
    if (session->opponent != PLAY_OPPONENT_HUMAN)
        printf(". You are %s, against ", play_get_side_name(session->human_side));
    if (session->opponent == PLAY_OPPONENT_ENGINE)
        printf("level %u of %d", session->search.level, MORRIS_LEVEL_HIGHEST);
    if (session->opponent == PLAY_OPPONENT_RANDOM)
        printf("random turns");
    printf(".\n");
}

void play_show_board(const play_session *session)
{
    const morris_game *game = session->game;
    const morris_diagram_options options = {.struct_size = sizeof options,
                                            .show_last_turn = 1,
                                            .show_lines = 1,
                                            .use_color = session->use_color};
    size_t size = morris_game_draw_diagram(game, &options, nullptr, 0) + 1;
    char *diagram = play_allocate_array(size, 1);
    morris_game_draw_diagram(game, &options, diagram, size);
    printf("\n%s\n", diagram);
    free(diagram);

    for (morris_side side = MORRIS_WHITE; side <= MORRIS_BLACK; side++) {
        printf("%s: %u on the board", play_get_side_name(side), morris_game_men(game, side));
        if (morris_game_hand(game, side))
            printf(", %u in hand", morris_game_hand(game, side));
        printf(side == MORRIS_WHITE ? ".  " : ".\n");
    }
    char outcome[PLAY_TEXT_SIZE];
    morris_step steps[MAX_LISTED_STEPS];
    size_t step_count = morris_game_legal_steps(game, steps, MAX_LISTED_STEPS);
    if (morris_game_outcome_text(game, outcome, sizeof outcome))
        printf("%s.\n", outcome);
    else if (step_count <= MAX_LISTED_STEPS)
        print_turn_list(session, steps, step_count);
    if (session->is_draw_offered)
        printf("%s offers a draw. Type draw to accept, or play on.\n",
               play_get_side_name(1 - session->human_side));
}

void play_show_history(const play_session *session)
{
    size_t turn_count = morris_node_get_depth(session->record, session->node);
    size_t column = (size_t)printf("History:%s", turn_count ? "" : " no turns yet");
    for (size_t depth = 1; depth <= turn_count; depth++) {
        char buffer[PLAY_TEXT_SIZE];
        morris_node_format_turn(session->record, morris_record_get_node(session->record, depth),
                                buffer, sizeof buffer);
        /* "1... f4" needs its number only at the start. */
        const char *ellipsis = depth > 1 ? strstr(buffer, "... ") : nullptr;
        const char *text = ellipsis ? ellipsis + strlen("... ") : buffer;
        print_wrapped_word(&column, text, strlen(text));
    }
    putchar('\n');
}

void play_show_rules(const play_session *session)
{
    const morris_rules *rules = morris_game_rules(session->game);
    size_t column = (size_t)printf("Rules:");
    for (const char *text = morris_rules_description(rules); *(text += strspn(text, " \n"));) {
        size_t length = strcspn(text, " \n");
        print_wrapped_word(&column, text, length);
        text += length;
    }
    column = (size_t)printf("\nOptions:") - 1;
    for (size_t i = 0; i < morris_option_count(); i++) {
        char value[64], setting[128];
        morris_rules_option(rules, morris_option_key(i), value, sizeof value);
        int length = snprintf(setting, sizeof setting, "%s=%s", morris_option_key(i), value);
        print_wrapped_word(&column, setting, (size_t)length);
    }
    putchar('\n');
}

void play_show_prompt(const play_session *session)
{
    static const char *const verbs[] = {[MORRIS_PHASE_PLACING] = "place",
                                        [MORRIS_PHASE_MOVING] = "move",
                                        [MORRIS_PHASE_FLYING] = "fly"};
    const morris_game *game = session->game;
    const morris_side side = morris_game_side(game);
    const uint32_t removal_count = morris_game_removals_owed(game);
    if (morris_game_outcome(game))
        printf("new, undo, review, save or quit> ");
    else if (removal_count > 1)
        printf("%s to remove %u> ", play_get_side_name(side), removal_count);
    else
        printf("%s to %s> ", play_get_side_name(side),
               removal_count ? "remove" : verbs[morris_game_phase(game, side)]);
    fflush(stdout);
}

void play_list_games(void)
{
    for (size_t i = 0; i < morris_shipped_count(); i++) {
        morris_rules *rules = nullptr;
        play_require_success(morris_rules_load(morris_shipped_name(i), nullptr, &rules, nullptr));
        printf("%-20s %s\n", morris_rules_name(rules), morris_rules_title(rules));
        morris_rules_free(rules);
    }
}
