/** @file game.h
 * A game in progress: its position, legal turns, history and outcome. */
#ifndef MORRIS_GAME_H
#define MORRIS_GAME_H

#include <morris/turn.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup game Games
 * Playing by the rules: the position, legal turns, history and outcome.
 *
 * Play whole turns, single steps or text, mixed as you like. A game is either over or has a legal
 * turn. Listing and playing allocate nothing, except as the history grows.
 *
 * A position as text is `W...B................... w 8 8`: each point in order, the side to move,
 * White's hand and Black's hand. Fields such as `owed=1` follow where the rules need them; the
 * manual's page "Playing a game from C" lists them all.
 * @{
 */

/** A game and its history. It keeps its rules alive. */
typedef struct morris_game morris_game;

/** @name Creating games
 * @{ */

/**
 * Starts a game from the start position of its rules.
 * @param[in]  rules      The rules. The game retains them.
 * @param[in]  first_side The side that starts, usually #MORRIS_WHITE.
 * @param[out] out        Receives the game. Release it with morris_game_free().
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p rules or @p out is NULL, or @p first_side is not a side.
 * @retval MORRIS_E_MEMORY   An allocation failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_new(const morris_rules *rules, morris_side first_side,
                                         morris_game **out);

/**
 * Starts a game from a position, which need not be reachable in play.
 * @param[in]  rules    The rules. The game retains them.
 * @param[in]  position NUL-terminated position text or, on the board of Nine Men's Morris, the FEN
 *                      of the Sanmill app.
 * @param[out] out      Receives the game. Release it with morris_game_free().
 * @param[out] error    Optional details, with the column and token at fault.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p rules, @p position or @p out is NULL.
 * @retval MORRIS_E_NOTATION @p position is not a position under these rules.
 * @retval MORRIS_E_MEMORY   An allocation failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_from_position(const morris_rules *rules, const char *position,
                                                   morris_game **out, morris_error **error);

/**
 * Restarts a game from a position, and discards its history.
 * @param[in,out] game     The game.
 * @param[in]     position NUL-terminated position text or, on the board of Nine Men's Morris, the
 *                         FEN of the Sanmill app.
 * @param[out]    error    Optional details, with the column and token at fault.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game or @p position is NULL.
 * @retval MORRIS_E_NOTATION @p position is not a position under these rules.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_set_position(morris_game *game, const char *position,
                                                  morris_error **error);

/**
 * Creates an independent copy of a game, with its history.
 * @param[in]  game The game to copy.
 * @param[out] out  Receives the game. Release it with morris_game_free().
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game or @p out is NULL.
 * @retval MORRIS_E_MEMORY   An allocation failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_copy(const morris_game *game, morris_game **out);

/**
 * Overwrites a game with a copy of another, rules included. It reuses the game's memory, and so is
 * faster than morris_game_copy().
 *
 * @param[in,out] game   The game to overwrite.
 * @param[in]     source The game to copy.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game or @p source is NULL.
 * @retval MORRIS_E_MEMORY   An allocation failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_assign(morris_game *game, const morris_game *source);

/**
 * Undoes everything, back to the game's first position.
 * @param[in,out] game The game.
 * @since 1.0
 */
MORRIS_API void morris_game_reset(morris_game *game);

/**
 * Releases a game.
 * @param[in] game The game; may be NULL.
 * @since 1.0
 */
MORRIS_API void morris_game_free(morris_game *game);

/**
 * Gets the rules of a game.
 * @param[in] game The game.
 * @return The rules, borrowed from @p game. To keep them longer, call morris_rules_retain().
 * @since 1.0
 */
MORRIS_API const morris_rules *morris_game_rules(const morris_game *game);

/** @} */

/** @name Playing
 * @{ */

/**
 * Lists the legal turns, in an order that depends on the position alone. In the middle of a turn
 * they are the ways to finish it. morris_rules_max_turns() is always a sufficient capacity.
 *
 * @param[in]  game     The game.
 * @param[out] turns    Receives the turns; may be NULL.
 * @param[in]  capacity The number of items that @p turns can hold.
 * @return The number of legal turns; 0 exactly when the game is over.
 * @since 1.0
 */
MORRIS_API size_t morris_game_legal_turns(const morris_game *game, morris_turn *turns,
                                          size_t capacity);

/**
 * Lists the legal steps, in an order that depends on the position alone. morris_rules_max_steps()
 * is always a sufficient capacity.
 *
 * @param[in]  game     The game.
 * @param[out] steps    Receives the steps; may be NULL.
 * @param[in]  capacity The number of items that @p steps can hold.
 * @return The number of legal steps; 0 exactly when the game is over.
 * @since 1.0
 */
MORRIS_API size_t morris_game_legal_steps(const morris_game *game, morris_step *steps,
                                          size_t capacity);

/**
 * Plays a whole turn, or all the rest of one.
 * @param[in,out] game The game.
 * @param[in]     turn The turn, with its removals in any legal order.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game is NULL.
 * @retval MORRIS_E_ILLEGAL  @p turn is not legal; morris_game_check_turn() gives the reason.
 * @retval MORRIS_E_MEMORY   An allocation failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_play_turn(morris_game *game, morris_turn turn);

/**
 * Plays one step. If the turn still owes a removal, the same side remains to move.
 * @param[in,out] game The game.
 * @param[in]     step The step.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game is NULL.
 * @retval MORRIS_E_ILLEGAL  @p step is not legal; morris_game_check_step() gives the reason.
 * @retval MORRIS_E_MEMORY   An allocation failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_play_step(morris_game *game, morris_step step);

/**
 * Plays the turns and steps in a text, all of them or none: "d6", "d6-d5xd7", "a7 b6 d7".
 *
 * A removal may be joined to the step before it, stand apart, or be left for the next call. Steps
 * that are joined must belong to one turn.
 *
 * @param[in,out] game  The game.
 * @param[in]     text  NUL-terminated; one or more turns, separated by whitespace.
 * @param[out]    error Optional details: the token at fault, the reason in words, and
 *                      morris_error_refusal().
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game or @p text is NULL.
 * @retval MORRIS_E_NOTATION A token is not a turn on this board.
 * @retval MORRIS_E_ILLEGAL  A turn is not legal.
 * @retval MORRIS_E_MEMORY   An allocation failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_play(morris_game *game, const char *text,
                                          morris_error **error);

/**
 * Tests whether morris_game_play_turn() would accept a turn.
 * @param[in]  game  The game.
 * @param[in]  turn  Any value.
 * @param[out] point Optional; receives the point concerned, or #MORRIS_POINT_NONE.
 * @return #MORRIS_REFUSAL_NONE if it is legal, or else the reason. morris_refusal_text() puts that
 *         in words.
 * @since 1.0
 */
MORRIS_API morris_refusal morris_game_check_turn(const morris_game *game, morris_turn turn,
                                                 morris_point *point);

/**
 * Tests whether morris_game_play_step() would accept a step.
 * @param[in]  game  The game.
 * @param[in]  step  Any value.
 * @param[out] point Optional; receives the point concerned, or #MORRIS_POINT_NONE.
 * @return #MORRIS_REFUSAL_NONE if it is legal, or else the reason. morris_refusal_text() puts that
 *         in words.
 * @since 1.0
 */
MORRIS_API morris_refusal morris_game_check_step(const morris_game *game, morris_step step,
                                                 morris_point *point);

/**
 * Puts the removals of a turn into the order in which morris_game_legal_turns() lists them, so that
 * turns can be compared with `==`.
 *
 * @param[in] game The game.
 * @param[in] turn Any value.
 * @return The listed turn, or #MORRIS_TURN_NONE if @p turn is not legal.
 * @since 1.0
 */
MORRIS_API morris_turn morris_game_normalize_turn(const morris_game *game, morris_turn turn);

/**
 * Undoes the last turn, or the part of the current turn that has been played. After a resignation,
 * an agreed draw or a time forfeit, it undoes only that.
 *
 * @param[in,out] game The game.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game is NULL.
 * @retval MORRIS_E_ILLEGAL  There is nothing to undo.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_undo_turn(morris_game *game);

/**
 * Undoes the last step. After a resignation, an agreed draw or a time forfeit, it undoes only that.
 * @param[in,out] game The game.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game is NULL.
 * @retval MORRIS_E_ILLEGAL  There is nothing to undo.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_undo_step(morris_game *game);

/**
 * Ends the game by resignation.
 * @param[in,out] game The game.
 * @param[in]     side The side that loses, which need not be the side to move.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game is NULL, or @p side is not a side.
 * @retval MORRIS_E_ILLEGAL  The game is already over.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_resign(morris_game *game, morris_side side);

/**
 * Ends the game because a side has run out of time. The library keeps no clock.
 * @param[in,out] game The game.
 * @param[in]     side The side that loses, which need not be the side to move.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game is NULL, or @p side is not a side.
 * @retval MORRIS_E_ILLEGAL  The game is already over.
 * @since 1.1
 */
MORRIS_API morris_status morris_game_forfeit_on_time(morris_game *game, morris_side side);

/**
 * Ends the game as a draw by agreement.
 * @param[in,out] game The game.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game is NULL.
 * @retval MORRIS_E_ILLEGAL  The game is already over.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_agree_draw(morris_game *game);

/** @} */

/** @name The position
 * @{ */

/**
 * Gets the side to move.
 * @param[in] game The game.
 * @return The side that makes the next step or, in a finished game, that would make it.
 * @since 1.0
 */
MORRIS_API morris_side morris_game_side(const morris_game *game);

/**
 * Gets the owner of the man on a point.
 * @param[in] game  The game.
 * @param[in] point The point.
 * @return The side, or #MORRIS_SIDE_NONE if the point is empty or marked.
 * @since 1.0
 */
MORRIS_API morris_side morris_game_owner(const morris_game *game, morris_point point);

/**
 * Tests whether a point is marked. Under `placed_lines: mark`, a man that is removed during placing
 * leaves a mark, and nobody can enter the point until placing ends.
 *
 * @param[in] game  The game.
 * @param[in] point The point.
 * @return True if @p point is marked.
 * @since 1.1
 */
MORRIS_API bool morris_game_has_mark(const morris_game *game, morris_point point);

/**
 * Lists morris_game_owner() for every point.
 * @param[in]  game     The game.
 * @param[out] owners   Receives one side for each point; may be NULL.
 * @param[in]  capacity The number of items that @p owners can hold.
 * @return The number of points.
 * @since 1.0
 */
MORRIS_API size_t morris_game_board(const morris_game *game, morris_side *owners, size_t capacity);

/**
 * Gets the points of a side's men as a bit set, in which point p is bit p % 64 of word p / 64.
 * @param[in]  game     The game.
 * @param[in]  side     A side, or #MORRIS_SIDE_NONE for the points with no man and no mark.
 * @param[out] words    Receives the words; may be NULL.
 * @param[in]  capacity The number of items that @p words can hold.
 * @return The number of words; 0 if @p side is not valid.
 * @since 1.1
 */
MORRIS_API size_t morris_game_get_bitboard(const morris_game *game, morris_side side,
                                           uint64_t *words, size_t capacity);

/**
 * Counts a side's men on the board.
 * @param[in] game The game.
 * @param[in] side #MORRIS_WHITE or #MORRIS_BLACK.
 * @return The count, without the men in hand.
 * @since 1.0
 */
MORRIS_API uint32_t morris_game_men(const morris_game *game, morris_side side);

/**
 * Counts a side's men in hand.
 * @param[in] game The game.
 * @param[in] side #MORRIS_WHITE or #MORRIS_BLACK.
 * @return The men that @p side has yet to place.
 * @since 1.0
 */
MORRIS_API uint32_t morris_game_hand(const morris_game *game, morris_side side);

/** How a side's men get to a point. */
typedef int32_t morris_phase;

/** Values of ::morris_phase. */
enum {
    MORRIS_PHASE_NONE = 0,    /**< No such game or side. */
    MORRIS_PHASE_PLACING = 1, /**< It has men in hand. With `move_early` it may also move. */
    MORRIS_PHASE_MOVING = 2,  /**< Its men slide along edges. */
    MORRIS_PHASE_FLYING = 3   /**< Its men move to any empty point. */
};

/**
 * Gets the phase of a side.
 * @param[in] game The game.
 * @param[in] side #MORRIS_WHITE or #MORRIS_BLACK.
 * @return Whether @p side places, slides or flies its men.
 * @since 1.0
 */
MORRIS_API morris_phase morris_game_phase(const morris_game *game, morris_side side);

/**
 * Counts the removals that the side to move must make before its turn ends.
 * @param[in] game The game.
 * @return The count. If it is not 0, every legal step is a removal.
 * @since 1.0
 */
MORRIS_API uint32_t morris_game_removals_owed(const morris_game *game);

/**
 * Tests whether the side to move has played part of its turn. Removals are then owed. The converse
 * does not hold, because some rules have turns that consist of removals alone.
 *
 * @param[in] game The game.
 * @return True in the middle of a turn.
 * @since 1.1
 */
MORRIS_API bool morris_game_is_mid_turn(const morris_game *game);

/**
 * Lists the lines of which a side holds every point.
 * @param[in]  game     The game.
 * @param[in]  side     #MORRIS_WHITE or #MORRIS_BLACK.
 * @param[out] lines    Receives their indexes for morris_rules_line(); may be NULL.
 * @param[in]  capacity The number of items that @p lines can hold.
 * @return The number of such lines.
 * @since 1.0
 */
MORRIS_API size_t morris_game_complete_lines(const morris_game *game, morris_side side,
                                             size_t *lines, size_t capacity);

/**
 * Writes the current position as text. morris_rules_max_text() is always a sufficient size.
 * @param[in]  game   The game.
 * @param[out] buffer Receives the text; may be NULL.
 * @param[in]  size   The size of @p buffer in bytes.
 * @return The full length of the text.
 * @since 1.0
 */
MORRIS_API size_t morris_game_position(const morris_game *game, char *buffer, size_t size);

/**
 * Hashes the current position: all that the repetition rule compares, and the removals owed.
 * @param[in] game The game.
 * @return The hash. It is the same in every run and version and on every machine.
 * @since 1.0
 */
MORRIS_API uint64_t morris_game_hash(const morris_game *game);

/**
 * Hashes the position after a turn, without playing it.
 * @param[in] game The game.
 * @param[in] turn A whole turn, or its first steps.
 * @return The value that morris_game_hash() would then have; 0 if a step is not legal.
 * @since 1.1
 */
MORRIS_API uint64_t morris_game_get_turn_hash(const morris_game *game, morris_turn turn);

/**
 * Finds the symmetry that maps the current position to its canonical form, which all its symmetric
 * images share.
 *
 * @param[in] game The game.
 * @return An index below morris_rules_symmetry_count().
 * @since 1.0
 */
MORRIS_API size_t morris_game_canonical_symmetry(const morris_game *game);

/**
 * Writes the canonical form of the current position as text.
 * @param[in]  game   The game.
 * @param[out] buffer Receives the text; may be NULL.
 * @param[in]  size   The size of @p buffer in bytes.
 * @return The full length of the text.
 * @since 1.0
 */
MORRIS_API size_t morris_game_canonical_position(const morris_game *game, char *buffer,
                                                 size_t size);

/**
 * Hashes the canonical form of the current position.
 * @param[in] game The game.
 * @return Its morris_game_hash().
 * @since 1.0
 */
MORRIS_API uint64_t morris_game_canonical_hash(const morris_game *game);

/**
 * Replaces a whole game, history included, by its image under a symmetry.
 * @param[in,out] game     The game.
 * @param[in]     symmetry An index below morris_rules_symmetry_count().
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p game is NULL, or @p symmetry is out of range.
 * @since 1.0
 */
MORRIS_API morris_status morris_game_transform(morris_game *game, size_t symmetry);

/** @} */

/** @name History and outcome
 * @{ */

/**
 * Writes the position from which the game started as text.
 * @param[in]  game   The game.
 * @param[out] buffer Receives the text; may be NULL.
 * @param[in]  size   The size of @p buffer in bytes.
 * @return The full length of the text.
 * @since 1.0
 */
MORRIS_API size_t morris_game_first_position(const morris_game *game, char *buffer, size_t size);

/**
 * Lists the finished turns in the order of play, as morris_game_legal_turns() listed them. Getting
 * the count alone takes constant time.
 *
 * @param[in]  game     The game.
 * @param[out] turns    Receives the turns; may be NULL.
 * @param[in]  capacity The number of items that @p turns can hold.
 * @return The number of finished turns.
 * @since 1.0
 */
MORRIS_API size_t morris_game_played_turns(const morris_game *game, morris_turn *turns,
                                           size_t capacity);

/**
 * Lists the steps in the order of play, including those of an unfinished turn.
 * @param[in]  game     The game.
 * @param[out] steps    Receives the steps; may be NULL.
 * @param[in]  capacity The number of items that @p steps can hold.
 * @return The number of steps.
 * @since 1.0
 */
MORRIS_API size_t morris_game_played_steps(const morris_game *game, morris_step *steps,
                                           size_t capacity);

/**
 * Gets the last turn or, in the middle of a turn, the part that has been played.
 * @param[in] game The game.
 * @return The turn, or #MORRIS_TURN_NONE if no step has been played.
 * @since 1.0
 */
MORRIS_API morris_turn morris_game_last_turn(const morris_game *game);

/**
 * Counts the occurrences of the current position in the game.
 * @param[in] game The game.
 * @return The count, which includes this occurrence.
 * @since 1.0
 */
MORRIS_API uint32_t morris_game_occurrences(const morris_game *game);

/** Whether a game is over, and with what result. */
typedef int32_t morris_outcome;

/** Values of ::morris_outcome. */
enum {
    MORRIS_OUTCOME_NONE = 0,       /**< The game is not over. */
    MORRIS_OUTCOME_WHITE_WINS = 1, /**< White has won. */
    MORRIS_OUTCOME_BLACK_WINS = 2, /**< Black has won. */
    MORRIS_OUTCOME_DRAW = 3        /**< The game is drawn. */
};

/** Why a game is over. */
typedef int32_t morris_ending;

/** Values of ::morris_ending. */
enum {
    MORRIS_ENDING_NONE = 0,         /**< The game is not over. */
    MORRIS_ENDING_LINE = 1,         /**< The winner completed a line. */
    MORRIS_ENDING_TOO_FEW_MEN = 2,  /**< The loser fell below `lose_below`. */
    MORRIS_ENDING_FULL_BOARD = 3,   /**< No point is empty. */
    MORRIS_ENDING_BLOCKED = 4,      /**< The side to move has no move. */
    MORRIS_ENDING_BOTH_BLOCKED = 5, /**< It would pass, but the other side has no move either. */
    MORRIS_ENDING_REPETITION = 6,   /**< The position has occurred `repetition` times. */
    MORRIS_ENDING_QUIET_LIMIT = 7,  /**< `quiet_limit` turns went by with no placing or removal. */
    MORRIS_ENDING_RESIGNATION = 8,  /**< The loser resigned. */
    MORRIS_ENDING_AGREEMENT = 9,    /**< The players agreed to a draw. */
    MORRIS_ENDING_LOSING_LINE = 10, /**< The loser completed one of `losing_lines`. @since 1.1 */
    MORRIS_ENDING_TIME_FORFEIT = 11 /**< The loser ran out of time. @since 1.1 */
};

/**
 * Gets the result of a game.
 * @param[in] game The game.
 * @return The result; #MORRIS_OUTCOME_NONE, which is zero, until the game is over.
 * @since 1.0
 */
MORRIS_API morris_outcome morris_game_outcome(const morris_game *game);

/**
 * Gets the winner of a game.
 * @param[in] game The game.
 * @return The side; #MORRIS_SIDE_NONE if the game is drawn or not over.
 * @since 1.0
 */
MORRIS_API morris_side morris_game_winner(const morris_game *game);

/**
 * Gets the reason why a game is over.
 * @param[in] game The game.
 * @return The reason; #MORRIS_ENDING_NONE until the game is over.
 * @since 1.0
 */
MORRIS_API morris_ending morris_game_ending(const morris_game *game);

/**
 * Writes the outcome and its reason in English, such as "White wins: Black has no move".
 * @param[in]  game   The game.
 * @param[out] buffer Receives the text; may be NULL.
 * @param[in]  size   The size of @p buffer in bytes.
 * @return The full length of the text; 0 until the game is over.
 * @since 1.0
 */
MORRIS_API size_t morris_game_outcome_text(const morris_game *game, char *buffer, size_t size);

/** @} */
/** @} */

#ifdef __cplusplus
}
#endif
#endif
