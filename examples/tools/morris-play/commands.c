/* commands.c: the input loop and the commands. */
#include "session.h"

#include "../line_reader.h"

#include <strings.h>

static const char help[] =
    "Type d6 to place a man, d6-d5 to move one, and xd7 or d7 to remove one.\n"
    "W and B are the men. [W] has just moved from (+), (x) was just removed,\n"
    "*W* is in a complete line, and X is a blocked point.\n"
    "\n"
    "  hint        suggest a turn            moves       list the legal turns\n"
    "  undo, redo  go back or forward        history     list the turns played\n"
    "  board       show the board            position    show it as text\n"
    "  draw        offer or accept a draw    resign      give up\n"
    "  save FILE   write the game as PGN     load FILE   continue a saved game\n"
    "  review      list the mistakes         level N     set the strength, 1 to 10\n"
    "  new [GAME]  start again               games       list the games\n"
    "  rules       describe the game         quit        leave\n";

static void show_help(const play_session *)
{
    fputs(help, stdout);
}

static void list_games(const play_session *)
{
    play_list_games();
    printf("To play one, type new and its name.\n");
}

static void show_position(const play_session *session)
{
    char text[PLAY_TEXT_SIZE];
    morris_game_position(session->game, text, sizeof text);
    printf("%s\n", text);
}

static void undo_turn(play_session *session)
{
    if (!play_undo_turn(session))
        printf("There is nothing to take back.\n");
}

static void redo_turn(play_session *session)
{
    if (!play_redo_turn(session))
        printf("There is nothing to redo.\n");
}

static void resign_game(play_session *session)
{
    if (morris_game_resign(session->game, morris_game_side(session->game)))
        printf("The game is over.\n");
    else
        play_commit_game(session);
}

static void offer_draw(play_session *session)
{
    if (morris_game_outcome(session->game)) {
        printf("The game is over.\n");
    } else if (session->opponent == PLAY_OPPONENT_HUMAN || session->is_draw_offered ||
               play_is_draw_accepted(session)) {
        play_require_success(morris_game_agree_draw(session->game));
        play_commit_game(session);
    } else {
        printf("%s declines the draw.\n", play_get_side_name(1 - session->human_side));
    }
}

/* An empty `name` restarts the current game from its first position. */
static void start_new_game(play_session *session, const char *name)
{
    char position[PLAY_TEXT_SIZE];
    morris_game_first_position(session->game, position, sizeof position);
    morris_rules *rules = *name ? nullptr : morris_rules_retain(morris_game_rules(session->game));
    morris_error *error = nullptr;
    if ((*name && morris_rules_open(name, nullptr, &rules, &error)) ||
        play_start_game(session, rules, MORRIS_WHITE, *name ? nullptr : position, &error)) {
        play_show_error(error);
    } else {
        session->search.seed++;
        play_show_title(session);
    }
    morris_rules_free(rules);
}

static void set_level(play_session *session, const char *argument)
{
    char *end = nullptr;
    long level = strtol(argument, &end, 10);
    if (*end || level < MORRIS_LEVEL_LOWEST || level > MORRIS_LEVEL_HIGHEST) {
        printf("Give a level from %d to %d, as in: level 5\n", MORRIS_LEVEL_LOWEST,
               MORRIS_LEVEL_HIGHEST);
        return;
    }
    session->search.level = (uint32_t)level;
    if (session->opponent == PLAY_OPPONENT_RANDOM)
        session->opponent = PLAY_OPPONENT_ENGINE;
    play_show_title(session);
}

/* Each command has one of the three functions; one with none ends the program. */
static const struct command {
    const char *name;
    void (*show)(const play_session *session);
    void (*run)(play_session *session);
    void (*run_with_argument)(play_session *session, const char *argument);
} commands[] = {{"help", .show = show_help},
                {"?", .show = show_help},
                {"board", .show = play_show_board},
                {"moves", .show = play_show_legal_turns},
                {"legal", .show = play_show_legal_turns},
                {"history", .show = play_show_history},
                {"position", .show = show_position},
                {"rules", .show = play_show_rules},
                {"games", .show = list_games},
                {"hint", .run = play_show_hint},
                {"undo", .run = undo_turn},
                {"redo", .run = redo_turn},
                {"draw", .run = offer_draw},
                {"resign", .run = resign_game},
                {"new", .run_with_argument = start_new_game},
                {"level", .run_with_argument = set_level},
                {"save", .run_with_argument = play_save_game},
                {"load", .run_with_argument = play_load_game},
                {"review", .run_with_argument = play_review_game},
                {.name = "quit"},
                {.name = "exit"}};

/* The rest of the line after a command, without any quotes around it. It modifies `text`. */
static const char *extract_argument(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    if (length < 2 || !strchr("\"'", text[0]) || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

/* Executes a command or plays a turn. Returns false to quit. */
static bool execute_line(play_session *session, char *line)
{
    /* A point that is named like a command takes precedence over it. */
    bool is_point =
        morris_rules_find_point(morris_game_rules(session->game), line) != MORRIS_POINT_NONE;
    size_t length = strcspn(line, " \t");
    for (size_t i = 0; !is_point && i < sizeof commands / sizeof *commands; i++) {
        const struct command *command = &commands[i];
        if (strlen(command->name) != length || strncasecmp(line, command->name, length) != 0)
            continue;
        if (command->run_with_argument)
            command->run_with_argument(session, extract_argument(line + length));
        else if (line[length])
            printf("%s takes no argument.\n", command->name);
        else if (command->run)
            command->run(session);
        else if (command->show)
            command->show(session);
        else
            return false;
        return true;
    }
    play_enter_turn(session, line);
    return true;
}

/* Plays forced passes and the computer's turns, until a human has a choice or the game is over. */
static morris_status play_automatic_turns(play_session *session, morris_error **error)
{
    morris_status status = MORRIS_OK;
    while (status == MORRIS_OK && !morris_game_outcome(session->game)) {
        if (play_must_pass(session->game)) {
            printf("%s has to pass.\n", play_get_side_name(morris_game_side(session->game)));
            play_require_success(morris_game_play_turn(session->game, morris_step_pass()));
            play_commit_game(session);
        } else if (play_is_computer_to_move(session, session->game)) {
            status = play_make_computer_turn(session, error);
        } else {
            break;
        }
    }
    return status;
}

int play_run_command_loop(play_session *session)
{
    play_show_title(session);
    printf("Type help for the commands.\n");
    cli_line_reader reader = {.program = "morris-play"};
    int exit_status = 0;
    for (bool should_continue = true; should_continue && !ferror(stdout);) {
        morris_error *error = nullptr;
        if (play_automatic_turns(session, &error)) {
            exit_status = cli_report_error(reader.program, error);
            break;
        }
        if (session->needs_redraw)
            play_show_board(session);
        session->needs_redraw = false;
        play_show_prompt(session);
        should_continue = cli_read_line(&reader);
        if (!should_continue || !isatty(STDIN_FILENO)) /* Otherwise the terminal echoes one. */
            putchar('\n');
        if (should_continue && cli_has_nul_byte(&reader))
            puts(CLI_NUL_MESSAGE);
        else if (should_continue && reader.length)
            should_continue = execute_line(session, reader.line);
    }
    return cli_close_line_reader(&reader) | exit_status;
}
