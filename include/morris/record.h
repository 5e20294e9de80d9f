/** @file record.h
 * Game records: reading them as people save them, annotating them and writing them as PGN. */
#ifndef MORRIS_RECORD_H
#define MORRIS_RECORD_H

#include <morris/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup record Records
 * A game with its tags, annotations and variations, to save and to load.
 *
 * To save a game, call morris_record_new() and morris_record_pgn(). To load one, call
 * morris_record_parse() and morris_record_game(); a ::morris_reader gives the games of a file one
 * at a time. Both read PGN, pasted move lists and PlayOK's numbered form, and check every turn.
 *
 * A record is a tree of turns. The functions here address its main line by turn index, from 0; a
 * last turn that still owes a removal has an index too. @ref node has the whole tree.
 *
 * Text is UTF-8; tags and comments in another encoding pass through unchanged. A function that
 * takes `buffer` and `size` writes as `snprintf` does, and accepts a NULL `buffer`.
 * @{
 */

/** A game with its tags, marks, comments and variations. */
typedef struct morris_record morris_record;

/** @name Creating and writing records
 * @{ */

/**
 * Records a copy of a game: its rules, first position, turns and outcome.
 * @param[in]  game The game.
 * @param[out] out  The record. Release it with morris_record_free().
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.0
 */
MORRIS_API morris_status morris_record_new(const morris_game *game, morris_record **out);

/**
 * Parses a text that holds exactly one game.
 * @param[in]  rules  The rules for a record that names none, or NULL to refuse such a record.
 * @param[in]  text   Needs no terminator and is not retained.
 * @param[in]  length The number of bytes in @p text.
 * @param[out] out    The record. Release it with morris_record_free().
 * @param[out] error  Optional details, with the line, column and token in error.
 * @retval MORRIS_OK         Success; see also morris_record_get_warning().
 * @retval MORRIS_E_NOTATION The text holds no game, or several. Other failures are those of
 *                           morris_reader_next().
 * @since 1.0
 */
MORRIS_API morris_status morris_record_parse(const morris_rules *rules, const char *text,
                                             size_t length, morris_record **out,
                                             morris_error **error);

/**
 * Makes an independent copy of a record, in which each ::morris_node means the same.
 * @param[in]  record The record.
 * @param[out] out    The copy. Release it with morris_record_free().
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.0
 */
MORRIS_API morris_status morris_record_copy(const morris_record *record, morris_record **out);

/**
 * Releases a record.
 * @param record The record, or NULL.
 * @since 1.0
 */
MORRIS_API void morris_record_free(morris_record *record);

/**
 * Writes a record as PGN, from which any later version restores it, rules included. The text ends
 * in a blank line, so records written one after another make a valid file.
 * @param[in]  record The record.
 * @param[out] buffer Receives the text.
 * @param[in]  size   The number of bytes in @p buffer.
 * @return The text's full length.
 * @since 1.0
 */
MORRIS_API size_t morris_record_pgn(const morris_record *record, char *buffer, size_t size);

/**
 * Gets a warning from reading a record, such as an illegal variation that was kept as text.
 * @param record The record.
 * @param index  The index of the warning, from 0. Only a record's first 100 warnings are kept.
 * @return The warning, with its message, line, column and token; NULL past the last. The record
 *         owns it. It is valid until morris_record_set_game() or morris_record_free().
 * @since 1.1
 */
MORRIS_API const morris_error *morris_record_get_warning(const morris_record *record, size_t index);

/** @}
 * @name The main line
 * @{ */

/**
 * Gets the game at the end of the main line, with its rules, history and outcome. A result that the
 * board does not show is a resignation, an agreed draw or a loss on time.
 * @param record The record.
 * @return The game, which the record owns. It follows edits of the tree, and is valid until
 *         morris_record_set_game() or morris_record_free(). To play on, take a morris_game_copy().
 * @since 1.0
 */
MORRIS_API const morris_game *morris_record_game(const morris_record *record);

/**
 * Creates the game as it stood at a point of the main line. A resignation, an agreed draw or a loss
 * on time is left out.
 * @param[in]  record     The record.
 * @param[in]  turn_count The number of turns to play, and so the index of the next turn.
 * @param[out] out        The game. Release it with morris_game_free().
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT The main line has fewer than @p turn_count turns.
 * @since 1.0
 */
MORRIS_API morris_status morris_record_game_at(const morris_record *record, size_t turn_count,
                                               morris_game **out);

/**
 * Replaces the main line and the result by those of a game, for instance after playing on.
 *
 * The tags stay. So do the turns before the two games diverge, with their annotations and
 * variations. Everything after that point is deleted; to keep it as a variation, use
 * morris_node_add_turn() and morris_node_promote_variation() instead.
 *
 * @param record The record.
 * @param game   The game, which is copied.
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.0
 */
MORRIS_API morris_status morris_record_set_game(morris_record *record, const morris_game *game);

/**
 * Lists the turns of the main line.
 * @param[in]  record   The record.
 * @param[out] turns    Receives up to @p capacity turns; may be NULL.
 * @param[in]  capacity The number of items in @p turns.
 * @return The number of turns.
 * @since 1.0
 */
MORRIS_API size_t morris_record_turns(const morris_record *record, morris_turn *turns,
                                      size_t capacity);

/**
 * Gets the result as PGN spells it.
 * @param record The record.
 * @return The static text "1-0", "0-1", "1/2-1/2" or "*".
 * @since 1.0
 */
MORRIS_API const char *morris_record_result(const morris_record *record);

/** @}
 * @name Tags
 * `Result`, `Variant`, `Overrides`, `Definition`, `SetUp`, `FEN` and `PlyCount` describe the game
 * itself. You can read them as the record gave them, but morris_record_pgn() always writes them
 * from the game. For a loss on time it also writes `Termination`.
 * @{ */

/**
 * Counts the tags of a record.
 * @param record The record.
 * @return The number of tags.
 * @since 1.0
 */
MORRIS_API size_t morris_record_tag_count(const morris_record *record);

/**
 * Writes the name of a tag.
 * @param[in]  record The record.
 * @param[in]  index  The index of the tag, from 0.
 * @param[out] buffer Receives the text.
 * @param[in]  size   The number of bytes in @p buffer.
 * @return The text's full length; 0 past the last tag.
 * @since 1.0
 */
MORRIS_API size_t morris_record_tag_name(const morris_record *record, size_t index, char *buffer,
                                         size_t size);

/**
 * Writes the value of a tag.
 * @param[in]  record The record.
 * @param[in]  name   The name of the tag, in any case.
 * @param[out] buffer Receives the text.
 * @param[in]  size   The number of bytes in @p buffer.
 * @return The text's full length; 0 if it is empty or there is no such tag.
 * @since 1.0
 */
MORRIS_API size_t morris_record_tag(const morris_record *record, const char *name, char *buffer,
                                    size_t size);

/**
 * Adds, changes or removes a tag.
 * @param[in,out] record The record.
 * @param[in]     name   Such as "White": at most 255 ASCII letters, digits and underscores, not
 *                       starting with an underscore.
 * @param[in]     value  One line of any text, or NULL to remove the tag.
 * @param[out]    error  Optional details.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT @p name is invalid or describes the game itself, or @p value holds a
 *                           line break.
 * @retval MORRIS_E_LIMIT    @p value is over 16 MiB, or the record has 256 other tags.
 * @since 1.0
 */
MORRIS_API morris_status morris_record_set_tag(morris_record *record, const char *name,
                                               const char *value, morris_error **error);

/**
 * Parses one period of the `TimeControl` tag: "300", "180+2", or "40/5400:900+30" with two periods.
 * Set the tag with morris_record_set_tag().
 * @param[in]  record       The record.
 * @param[in]  period_index The index of the period, from 0.
 * @param[out] move_count   Optional: each player's turns in the period; 0 for the rest of the game.
 * @param[out] base_ms      Optional: each player's time for the period, in milliseconds.
 * @param[out] increment_ms Optional: the time added for each turn, in milliseconds.
 * @return Whether the tag has such a period. If not, the outputs are unchanged.
 * @since 1.1
 */
MORRIS_API bool morris_record_get_time_control(const morris_record *record, size_t period_index,
                                               uint32_t *move_count, int64_t *base_ms,
                                               int64_t *increment_ms);

/** @}
 * @name Annotations of the main line
 * @{ */

/** A judgement of a turn. The values are PGN's numeric glyphs. */
typedef int32_t morris_mark;

/** Values of ::morris_mark. */
enum {
    MORRIS_MARK_NONE = 0,        /**< No mark. */
    MORRIS_MARK_GOOD = 1,        /**< A good turn, written "!". */
    MORRIS_MARK_MISTAKE = 2,     /**< A mistake, written "?". */
    MORRIS_MARK_BRILLIANT = 3,   /**< A brilliant turn, written "!!". */
    MORRIS_MARK_BLUNDER = 4,     /**< A blunder, written "??". */
    MORRIS_MARK_INTERESTING = 5, /**< An interesting turn, written "!?". */
    MORRIS_MARK_DUBIOUS = 6      /**< A dubious turn, written "?!". */
};

/**
 * Gets a mark as it is written.
 * @param mark The mark.
 * @return Static text such as "?!"; "" for no mark.
 * @since 1.0
 */
MORRIS_API const char *morris_mark_text(morris_mark mark);

/**
 * Gets the mark of a turn. Other glyphs, such as `$14`, are kept and written back.
 * @param record     The record.
 * @param turn_index The index of the turn.
 * @return The mark, or #MORRIS_MARK_NONE.
 * @since 1.0
 */
MORRIS_API morris_mark morris_record_mark(const morris_record *record, size_t turn_index);

/**
 * Sets the mark of a turn.
 * @param record     The record.
 * @param turn_index The index of the turn.
 * @param mark       The mark; #MORRIS_MARK_NONE removes it.
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.0
 */
MORRIS_API morris_status morris_record_set_mark(morris_record *record, size_t turn_index,
                                                morris_mark mark);

/**
 * Writes the comment on a turn, several joined into one. It includes any `[%clk]` and `[%eval]`,
 * which morris_node_get_comment() leaves out.
 * @param[in]  record     The record.
 * @param[in]  turn_index The index of the turn.
 * @param[out] buffer     Receives the text.
 * @param[in]  size       The number of bytes in @p buffer.
 * @return The text's full length.
 * @since 1.0
 */
MORRIS_API size_t morris_record_comment(const morris_record *record, size_t turn_index,
                                        char *buffer, size_t size);

/**
 * Replaces the whole comment on a turn, including any `[%clk]` and `[%eval]`.
 * @param record     The record.
 * @param turn_index The index of the turn.
 * @param comment    Any text; whitespace at its ends is dropped. NULL or "" removes the comment.
 * @retval MORRIS_OK      Success.
 * @retval MORRIS_E_LIMIT @p comment is over 16 MiB.
 * @since 1.0
 */
MORRIS_API morris_status morris_record_set_comment(morris_record *record, size_t turn_index,
                                                   const char *comment);

/**
 * Writes the text before the first turn: comments, and a title above the turns.
 * @param[in]  record The record.
 * @param[out] buffer Receives the text.
 * @param[in]  size   The number of bytes in @p buffer.
 * @return The text's full length.
 * @since 1.0
 */
MORRIS_API size_t morris_record_intro(const morris_record *record, char *buffer, size_t size);

/**
 * Replaces the text before the first turn.
 * @param record  The record.
 * @param comment As for morris_record_set_comment().
 * @retval MORRIS_OK      Success.
 * @retval MORRIS_E_LIMIT @p comment is over 16 MiB.
 * @since 1.0
 */
MORRIS_API morris_status morris_record_set_intro(morris_record *record, const char *comment);

/**
 * Writes the alternatives to a turn as text, illegal ones included: "(2. b4 f6) (2. g4)". They are
 * spelled as they were read, until a variation of the record is edited.
 * @param[in]  record     The record.
 * @param[in]  turn_index The index of the turn.
 * @param[out] buffer     Receives the text.
 * @param[in]  size       The number of bytes in @p buffer.
 * @return The text's full length.
 * @since 1.0
 */
MORRIS_API size_t morris_record_variations(const morris_record *record, size_t turn_index,
                                           char *buffer, size_t size);

/** @}
 * @name Reading many games
 * @{ */

/** Reads the games of a text one after another, holding only one in memory. */
typedef struct morris_reader morris_reader;

/**
 * Creates a reader of a file.
 * @param[in]  rules The rules for games that name none, or NULL to refuse such games.
 * @param[in]  path  The path of the file.
 * @param[out] out   The reader. Release it with morris_reader_free().
 * @param[out] error Optional details.
 * @retval MORRIS_OK          Success.
 * @retval MORRIS_E_NOT_FOUND There is no such file.
 * @retval MORRIS_E_IO        It cannot be opened.
 * @since 1.0
 */
MORRIS_API morris_status morris_reader_open(const morris_rules *rules, const char *path,
                                            morris_reader **out, morris_error **error);

/**
 * Creates a reader of text in memory.
 * @param[in]  rules  The rules for games that name none, or NULL to refuse such games.
 * @param[in]  text   Needs no terminator, and must outlive the reader.
 * @param[in]  length The number of bytes in @p text.
 * @param[out] out    The reader. Release it with morris_reader_free().
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.0
 */
MORRIS_API morris_status morris_reader_from_text(const morris_rules *rules, const char *text,
                                                 size_t length, morris_reader **out);

/**
 * Supplies a reader's input, on the thread that called the reader.
 * @param[in]  context The pointer given with the callback.
 * @param[out] buffer  Receives the bytes.
 * @param[in]  size    The maximum number of bytes to store; fewer will do.
 * @param[out] length  Receives the number stored; 0 means that the input has ended.
 * @return true on success; false ends the reading with #MORRIS_E_IO.
 */
typedef bool (*morris_read_fn)(void *context, char *buffer, size_t size, size_t *length);

/**
 * Creates a reader of what a callback supplies, such as a pipe or a compressed file.
 * @param[in]  rules   The rules for games that name none, or NULL to refuse such games.
 * @param[in]  read    The callback.
 * @param[in]  context Passed to @p read.
 * @param[out] out     The reader. Release it with morris_reader_free().
 * @return #MORRIS_OK, #MORRIS_E_ARGUMENT or #MORRIS_E_MEMORY.
 * @since 1.0
 */
MORRIS_API morris_status morris_reader_new(const morris_rules *rules, morris_read_fn read,
                                           void *context, morris_reader **out);

/**
 * Releases a reader, and closes the file that it opened.
 * @param reader The reader, or NULL.
 * @since 1.0
 */
MORRIS_API void morris_reader_free(morris_reader *reader);

/**
 * Makes the reader's own rules apply to every later game, whatever its tags name.
 * @param reader The reader.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT The reader was created without rules.
 * @since 1.0
 */
MORRIS_API morris_status morris_reader_force_rules(morris_reader *reader);

/**
 * Reads the next game.
 *
 * After an invalid game, the next call reads the one after it. After #MORRIS_E_IO or
 * #MORRIS_E_MEMORY the input counts as ended. An error inside a variation is only a warning: see
 * morris_record_get_warning().
 *
 * @param[in,out] reader The reader.
 * @param[out]    out    The record, or NULL at the end of the input. It is independent of the
 *                       reader. Release it with morris_record_free().
 * @param[out]    error  Optional details: the line, column and token in error, the reason, and
 *                       morris_error_refusal().
 * @retval MORRIS_OK            Success, or the end of the input.
 * @retval MORRIS_E_NOTATION    The game is malformed or cut off, its result contradicts its turns,
 *                              or a setting in its header contradicts the reader's rules.
 * @retval MORRIS_E_ILLEGAL     A turn of the main line is not legal.
 * @retval MORRIS_E_NOT_FOUND   Its `Variant` is unknown, or neither it nor the reader has rules.
 * @retval MORRIS_E_DEFINITION  Its `Definition` or `Overrides` is invalid.
 * @retval MORRIS_E_UNSUPPORTED Its `Definition` is newer than this library.
 * @retval MORRIS_E_LIMIT       It has a word over 512 bytes, over 256 tags, a tag or comment over
 *                              16 MiB, or over 1 GiB of variations.
 * @retval MORRIS_E_IO          The input cannot be read.
 * @since 1.0
 */
MORRIS_API morris_status morris_reader_next(morris_reader *reader, morris_record **out,
                                            morris_error **error);

/**
 * Reads only the tags of the next game. Call morris_reader_next() to read the rest of that game, or
 * this function again to skip it without checking its turns.
 * @param[in,out] reader The reader.
 * @param[out]    out    A record with the game's tags, intro and first position but no turns, or
 *                       NULL at the end of the input. The reader owns it. It is valid until the
 *                       reader next reads or is released.
 * @param[out]    error  Optional details.
 * @return As morris_reader_next(). A game whose tags are invalid is reported and skipped.
 * @since 1.1
 */
MORRIS_API morris_status morris_reader_read_tags(morris_reader *reader, const morris_record **out,
                                                 morris_error **error);

/**
 * Gets the number of the game that was last read, skipped or found invalid.
 * @param reader The reader.
 * @return The number, from 1; 0 before the first game.
 * @since 1.0
 */
MORRIS_API uint64_t morris_reader_game_number(const morris_reader *reader);

/** @} */
/** @} */

#ifdef __cplusplus
}
#endif
#endif
