/* uci_client.h: drives one UCI session in the test's process and records its output. */
#ifndef TESTS_UCI_CLIENT_H
#define TESTS_UCI_CLIENT_H

#include "support/testing.h"

/* In Nine Men's Morris, White wins at once by d1-g1 with any removal. */
#define WIN_IN_ONE "position fen ..WB..B...B...W.......W. w 0 0"

/* `game` and `overrides` are as for load_rules(). */
void start_session(const char *game, const char *overrides);
/* Sends the lines of `script`, each of which ends in a line feed, up to any `quit`. */
void send_lines(const char *script);
/* Blocks until the output contains `text`. Returns a copy of the output so far. */
const char *wait_until_output(const char *text);
/* Ends the input, and returns all of the session's output. */
const char *finish_session(void);
/* A whole session: start_session(), send_lines(), finish_session(). */
const char *run_script(const char *game, const char *script);

int count_occurrences(const char *text, const char *substring);
void assert_occurs_once(const char *text, const char *substring);

#endif
