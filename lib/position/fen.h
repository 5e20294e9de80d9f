/* fen.h: the FEN of the Sanmill app, for boards with the 24 points of Nine Men's Morris.
 * mrs_parse_position() accepts it beside position text. */
#ifndef MRS_FEN_H
#define MRS_FEN_H

#include "position/cursor.h"
#include "position/position.h"

/* Whether the text from `text` to `end` starts with a FEN's board. */
bool mrs_starts_with_fen(const char *text, const char *end);

/* Parses the rest of `cursor`, for which mrs_starts_with_fen() holds. The other parameters are
 * those of mrs_parse_position(). */
[[nodiscard]] morris_status mrs_parse_fen(const morris_rules *rules, mrs_cursor *cursor,
                                          mrs_position *out, uint32_t *move_number,
                                          morris_error **error);

/* Writes `position` as FEN if parsing that gives the same position again, so that Sanmill can open
 * a record. Otherwise writes position text. */
void mrs_write_fen(const morris_rules *rules, const mrs_position *position, uint32_t move_number,
                   mrs_string_writer *writer);

#endif
