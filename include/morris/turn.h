/** @file turn.h
 * Turns and steps as plain values. */
#ifndef MORRIS_TURN_H
#define MORRIS_TURN_H

#include <morris/rules.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup turn Turns and steps
 * Building, inspecting, parsing and writing turns and steps.
 *
 * A *step* places a man (`d6`), moves one (`d6-d5`), removes one (`xd7`) or passes (`pass`). A
 * *turn* is all the steps that a side makes before the other side plays: a placing or a move with
 * the removals that it earns (`d6-d5xd7`), a pass or, under some rules, removals alone (`xa7xd5`).
 * In the middle of a turn, its remaining removals (`xd7`) stand for the turn.
 *
 * Both are plain values: copy them, compare them with `==`, and free nothing. Their bits may
 * change between versions, so store their text.
 * @{
 */

/** A sequence of steps by one player, or #MORRIS_TURN_NONE. */
typedef uint64_t morris_turn;

/** One step. It is also the ::morris_turn that consists of this step alone. */
typedef uint64_t morris_step;

/** Special values of ::morris_turn and ::morris_step. */
enum {
    MORRIS_TURN_NONE = 0 /**< No turn or step. */
};

/** What a step does. */
typedef int32_t morris_kind;

/** Values of ::morris_kind. */
enum {
    MORRIS_KIND_NONE = 0,  /**< Not a step. */
    MORRIS_KIND_PLACE = 1, /**< A man goes from the hand to a point. */
    MORRIS_KIND_MOVE = 2,  /**< A man slides or flies from one point to another. */
    MORRIS_KIND_PASS = 3,  /**< Nothing moves. */
    MORRIS_KIND_REMOVE = 4 /**< A man, usually the opponent's, leaves the board. */
};

/**
 * Builds the step that places a man.
 * @param[in] to The destination.
 * @return The step, or #MORRIS_TURN_NONE if no board has such a point.
 * @since 1.0
 */
MORRIS_API morris_step morris_step_place(morris_point to);

/**
 * Builds the step that slides or flies a man.
 * @param[in] from The origin.
 * @param[in] to   The destination.
 * @return The step, or #MORRIS_TURN_NONE if no board has such a point.
 * @since 1.0
 */
MORRIS_API morris_step morris_step_move(morris_point from, morris_point to);

/**
 * Builds the step that removes a man.
 * @param[in] from The point of the man.
 * @return The step, or #MORRIS_TURN_NONE if no board has such a point.
 * @since 1.0
 */
MORRIS_API morris_step morris_step_remove(morris_point from);

/**
 * Builds the pass.
 * @return The step, which is also a whole turn.
 * @since 1.0
 */
MORRIS_API morris_step morris_step_pass(void);

/**
 * Gets the kind of a step.
 * @param[in] step A step, or a turn, of which the first step is examined.
 * @return The kind, or #MORRIS_KIND_NONE if @p step is not valid.
 * @since 1.0
 */
MORRIS_API morris_kind morris_step_kind(morris_step step);

/**
 * Gets the point that a man leaves, by moving or by being removed.
 * @param[in] step A step, or a turn, of which the first step is examined.
 * @return The point, or #MORRIS_POINT_NONE for a placing or a pass.
 * @since 1.0
 */
MORRIS_API morris_point morris_step_from(morris_step step);

/**
 * Gets the point that a man is placed on or moves to.
 * @param[in] step A step, or a turn, of which the first step is examined.
 * @return The point, or #MORRIS_POINT_NONE for a removal or a pass.
 * @since 1.0
 */
MORRIS_API morris_point morris_step_to(morris_step step);

/**
 * Appends a step to a turn.
 * @param[in] turn The steps so far, or #MORRIS_TURN_NONE to begin a turn.
 * @param[in] step The next step. Every step but the first must be a removal.
 * @return The longer turn, or #MORRIS_TURN_NONE if no game has such a turn.
 * @since 1.0
 */
MORRIS_API morris_turn morris_turn_append(morris_turn turn, morris_step step);

/**
 * Lists the steps of a turn in order.
 * @param[in]  turn     The turn.
 * @param[out] steps    Receives the steps; may be NULL.
 * @param[in]  capacity The number of items that @p steps can hold.
 * @return The number of steps; 0 if @p turn is not valid.
 * @since 1.0
 */
MORRIS_API size_t morris_turn_steps(morris_turn turn, morris_step *steps, size_t capacity);

/**
 * Parses one turn or step, such as "d6-d5xd7". Case and whitespace around its parts are ignored. To
 * test whether it is legal, use morris_game_check_turn().
 *
 * @param[in]  rules The rules that name the points.
 * @param[in]  text  NUL-terminated text.
 * @param[out] out   Receives the turn, or #MORRIS_TURN_NONE on failure.
 * @param[out] error Optional details, with the column and token at fault.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p rules, @p text or @p out is NULL.
 * @retval MORRIS_E_NOTATION @p text is not a turn on this board.
 * @since 1.0
 */
MORRIS_API morris_status morris_turn_parse(const morris_rules *rules, const char *text,
                                           morris_turn *out, morris_error **error);

/**
 * Writes a turn or step as text. morris_rules_max_text() is always a sufficient size.
 * @param[in]  rules  The rules that name the points.
 * @param[in]  turn   The turn or step.
 * @param[out] buffer Receives the text; may be NULL.
 * @param[in]  size   The size of @p buffer in bytes.
 * @return The full length of the text; 0 if @p turn is not a turn on this board.
 * @since 1.0
 */
MORRIS_API size_t morris_turn_text(const morris_rules *rules, morris_turn turn, char *buffer,
                                   size_t size);

/**
 * Maps a turn or step by a symmetry. Removals keep their order; see morris_game_normalize_turn().
 * @param[in] rules    The rules.
 * @param[in] turn     The turn or step.
 * @param[in] symmetry An index below morris_rules_symmetry_count().
 * @return The image, or #MORRIS_TURN_NONE if @p turn or @p symmetry is not valid.
 * @since 1.0
 */
MORRIS_API morris_turn morris_turn_transform(const morris_rules *rules, morris_turn turn,
                                             size_t symmetry);

/** Why a turn or step is not legal. The values are stable, so that apps can translate them. */
typedef int32_t morris_refusal;

/** Values of ::morris_refusal. "The point" is the one reported with the refusal. */
enum {
    MORRIS_REFUSAL_NONE = 0,            /**< It is legal. */
    MORRIS_REFUSAL_MALFORMED = 1,       /**< The value is no turn, or no step, on this board. */
    MORRIS_REFUSAL_GAME_OVER = 2,       /**< The game has ended. */
    MORRIS_REFUSAL_OCCUPIED = 3,        /**< The point, the destination, is taken. */
    MORRIS_REFUSAL_EMPTY_HAND = 4,      /**< There is no man left to place. */
    MORRIS_REFUSAL_MUST_PLACE = 5,      /**< Men in hand must be placed before any moves. */
    MORRIS_REFUSAL_NOT_OWN_MAN = 6,     /**< The point holds no man of the player to move. */
    MORRIS_REFUSAL_NOT_ADJACENT = 7,    /**< No edge leads the man to the point. */
    MORRIS_REFUSAL_BANNED = 8,          /**< One of the `bans` forbids going to the point. */
    MORRIS_REFUSAL_NO_RETURN = 9,       /**< `no_return` forbids going back to the point. */
    MORRIS_REFUSAL_MUST_REMOVE = 10,    /**< A removal is owed, and is missing or comes first. */
    MORRIS_REFUSAL_NO_REMOVAL = 11,     /**< No removal is owed for the man on the point. */
    MORRIS_REFUSAL_NOT_ENEMY_MAN = 12,  /**< The point holds no opposing man to remove. */
    MORRIS_REFUSAL_PROTECTED = 13,      /**< The man on the point is safe in a complete line. */
    MORRIS_REFUSAL_PASS_FORBIDDEN = 14, /**< The player has a move, and so may not pass. */
    /** The pass is forced, by `first_mover` or because no man can be removed. @since 1.1 */
    MORRIS_REFUSAL_MUST_PASS = 15,
    /** Under `blocked: release`, a man next to one of the passer's must move. @since 1.1 */
    MORRIS_REFUSAL_MUST_RELEASE = 16,
    /** A point below the point in its `gravity` column is empty. @since 1.1 */
    MORRIS_REFUSAL_GRAVITY = 17,
    /** The point, the destination, is marked. @since 1.1 */
    MORRIS_REFUSAL_MARKED = 18,
    /** The removals owed are a capture, which does not include the man on the point. @since 1.1 */
    MORRIS_REFUSAL_NOT_CAPTURED = 19,
    /** The player must remove an own man, and the point holds none. @since 1.1 */
    MORRIS_REFUSAL_MUST_REMOVE_OWN = 20
};

/**
 * Writes a refusal in English, such as "d6 is in a mill".
 * @param[in]  rules   The rules that name the points.
 * @param[in]  refusal The result of morris_game_check_turn() or morris_game_check_step().
 * @param[in]  point   The point that was reported with it.
 * @param[out] buffer  Receives the text; may be NULL.
 * @param[in]  size    The size of @p buffer in bytes.
 * @return The full length of the text; 0 if @p refusal is unknown.
 * @since 1.0
 */
MORRIS_API size_t morris_refusal_text(const morris_rules *rules, morris_refusal refusal,
                                      morris_point point, char *buffer, size_t size);

/**
 * Gets the refusal behind an error about an illegal turn.
 * @param[in] error The error; may be NULL.
 * @return The refusal, or #MORRIS_REFUSAL_NONE for any other error.
 * @since 1.0
 */
MORRIS_API morris_refusal morris_error_refusal(const morris_error *error);

/**
 * Gets the point that goes with morris_error_refusal().
 * @param[in] error The error; may be NULL.
 * @return The point, or #MORRIS_POINT_NONE.
 * @since 1.0
 */
MORRIS_API morris_point morris_error_point(const morris_error *error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
