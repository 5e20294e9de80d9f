/* notation.h: parses and writes turns and positions. Errors have a column but no line. */
#ifndef MRS_NOTATION_H
#define MRS_NOTATION_H

#include "position/cursor.h"
#include "position/position.h"

/* Bytes that hold any position as position text or FEN, with the terminator. */
constexpr size_t MRS_MAX_POSITION_TEXT_SIZE = 1024;

/* Parses the next turn of a sequence, and leaves `cursor` after it and any whitespace. Under rules
 * with turns of removals alone, it stops at a removal that follows whitespace, since that may be
 * the next turn: "g4 xe5" then gives two results, and "g4xe5" one. */
[[nodiscard]] morris_status mrs_scan_turn(const morris_rules *rules, mrs_cursor *cursor,
                                          morris_turn *out, morris_error **error);

/* `turn` must be valid on the board of `rules`. */
void mrs_write_turn(const morris_rules *rules, morris_turn turn, mrs_string_writer *writer);

/* Whether the line from `text` to `end` starts like position text or FEN, under any rules. */
bool mrs_starts_with_position(const char *text, const char *end);

/* Parses and validates position text or Sanmill's FEN. If `move_number` is not null and a FEN has
 * a move number, stores it there. */
[[nodiscard]] morris_status mrs_parse_position(const morris_rules *rules, const char *text,
                                               size_t length, mrs_position *out,
                                               uint32_t *move_number, morris_error **error);

/* Writes position text. fen.h writes FEN. */
void mrs_write_position(const morris_rules *rules, const mrs_position *position,
                        mrs_string_writer *writer);

#endif
