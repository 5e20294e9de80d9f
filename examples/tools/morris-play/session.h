/* session.h: the state of morris-play, and the functions that its files share. */
#ifndef PLAY_SESSION_H
#define PLAY_SESSION_H

#include <morris/morris.h>

constexpr size_t PLAY_TEXT_SIZE = 1024; /* Enough for a turn, a position or an outcome. */

typedef enum play_opponent : uint8_t {
    PLAY_OPPONENT_ENGINE,
    PLAY_OPPONENT_RANDOM,
    PLAY_OPPONENT_HUMAN
} play_opponent;

typedef struct play_session {
    /* `game` is the current state, with any unfinished turn, resignation or agreed draw. `record`
     * has every finished turn that was played or loaded. `node`, on its main line, is the last
     * finished turn of `game`; the rest of the main line is what `redo` replays. */
    morris_game *game;
    morris_record *record;
    morris_node node;

    morris_engine *engine;
    morris_tables *tables; /* Null if there are none. */
    morris_search_options search;
    uint64_t random_state;
    play_opponent opponent;
    morris_side human_side; /* Against the computer. */

    bool use_color;
    bool needs_redraw;
    bool is_draw_offered;    /* By the computer, until the game changes. */
    char *overwritable_path; /* The one existing file that `save` may replace, or null. */
} play_session;

/* session.c */

/* Makes the end of `record` the current state, with a new engine if its rules need one. Takes
 * ownership of `record`. On failure the session is unchanged. */
[[nodiscard]] morris_status play_open_record(play_session *session, morris_record *record,
                                             morris_error **error);
/* As play_open_record(), for a new game. `position` is null for the start position. */
[[nodiscard]] morris_status play_start_game(play_session *session, const morris_rules *rules,
                                            morris_side first_side, const char *position,
                                            morris_error **error);
void play_close_session(play_session *session);
/* Call it after each change to `session->game`, to keep `record` and `node` consistent. */
void play_commit_game(play_session *session);
bool play_is_computer_to_move(const play_session *session, const morris_game *game);
bool play_must_pass(const morris_game *game);
/* Move to the previous, or next, position in which a human has a choice. False if there is none. */
bool play_undo_turn(play_session *session);
bool play_redo_turn(play_session *session);

/* Exits if `status`, from a call that can only run out of memory, is a failure. */
void play_require_success(morris_status status);
/* Like calloc(), but exits on failure. `count` may be 0. */
void *play_allocate_array(size_t count, size_t item_size);

/* display.c */

const char *play_get_side_name(morris_side side);
/* Prints and frees `error`. */
void play_show_error(morris_error *error);
void play_show_title(const play_session *session);
void play_show_board(const play_session *session);
void play_show_legal_turns(const play_session *session);
void play_show_history(const play_session *session);
void play_show_rules(const play_session *session);
void play_show_prompt(const play_session *session);
void play_list_games(void);

/* input.c */

/* Plays the turn that a human typed, or explains why not. */
void play_enter_turn(play_session *session, const char *text);

/* computer.c */

[[nodiscard]] morris_status play_make_computer_turn(play_session *session, morris_error **error);
/* Whether the computer agrees to a draw that the human, who is to move, offers. */
bool play_is_draw_accepted(play_session *session);
/* Analyzes the current position at full strength. Returns null after showing an error. */
morris_analysis *play_analyze_position(play_session *session);

/* hint.c */

void play_show_hint(play_session *session);

/* files.c */

void play_save_game(play_session *session, const char *path);
void play_load_game(play_session *session, const char *path);
/* Prints the mistakes of the game. If `path` is not empty, also saves the annotated game there. */
void play_review_game(play_session *session, const char *path);

/* commands.c */

/* Plays until `quit` or the end of the input. Returns the exit status. */
int play_run_command_loop(play_session *session);

#endif
