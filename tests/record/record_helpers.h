/* record_helpers.h: parses and inspects records in tests. Each function fails the test on an error.
 */
#ifndef TESTS_RECORD_HELPERS_H
#define TESTS_RECORD_HELPERS_H

#include "support/testing.h"

/* One game, with Nine Men's Morris for a record that names no rules. */
morris_record *parse_record(const char *text);

/* These return a static buffer, valid until the next call of the same function. */
const char *get_pgn(const morris_record *record);
const char *
get_movetext(const morris_record *record); /* The PGN without its tags and blank line. */
const char *get_tag(const morris_record *record, const char *name);
const char *get_comment(const morris_record *record, size_t turn);
const char *get_intro(const morris_record *record);

/* A line for each game that is left: its turns and result, or "error LINE:COLUMN TOKEN". Frees the
 * reader. */
const char *summarize_reader(morris_reader *reader);
const char *summarize_games(const char *text);

/* The messages of the record's warnings, each on a line, in a static buffer. */
const char *get_warnings(const morris_record *record);

/* Writes the record, reads that with no rules given, and checks that both say the same. */
morris_record *round_trip_record(const morris_record *record);

/* The text is refused with this status, at this location, by a message that holds `reason`. */
void assert_parse_error(const char *text, morris_status status, const char *location,
                        const char *reason);

#endif
