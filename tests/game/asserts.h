/* asserts.h: assertions about a game, shared by the tests in this directory. */
#ifndef GAME_ASSERTS_H
#define GAME_ASSERTS_H

#include "support/testing.h"

/* The legal turns, or steps, that start with `prefix` are exactly `expected`, in listed order. */
void assert_turns(const morris_game *game, const char *prefix, const char *expected);
void assert_steps(const morris_game *game, const char *prefix, const char *expected);

/* `turn` is refused with `refusal` and the point named `point` (null for none), and trying to play
 * it leaves `game` unchanged. */
void assert_refused(morris_game *game, const char *turn, morris_refusal refusal, const char *point);

void assert_ended(const morris_game *game, morris_outcome outcome, morris_ending ending);
void assert_not_over(const morris_game *game);

/* The position text fits morris_rules_max_text(), and parses to the same text and hash. */
void assert_round_trips(const morris_game *game);

/* `error` is at `column` and its message contains `message`. Frees `error`. */
void assert_error(morris_error *error, uint32_t column, const char *message);

#define play(game, text) assert_ok(morris_game_play(game, text, nullptr))

#endif
