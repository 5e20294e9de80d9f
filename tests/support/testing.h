/* testing.h: cmocka, and helpers that create and inspect games. On an error they fail the test.
 */
#ifndef TESTING_H
#define TESTING_H

#include <morris/morris.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define assert_ok(call) assert_int_equal((call), MORRIS_OK)

/* `game` is a shipped name, or the text of a definition if it contains a colon. */
morris_rules *load_rules(const char *game, const char *overrides);

/* A game from `position` (NULL for the start), after the turns in `turns` (may be NULL). */
morris_game *make_game(const char *game, const char *overrides, const char *position,
                       const char *turns);

morris_turn parse_turn(const morris_game *game, const char *text);

/* These return a static buffer, valid until the next call of the same function. */
const char *get_position_text(const morris_game *game);
const char *get_turn_text(const morris_game *game, morris_turn turn);

#endif
