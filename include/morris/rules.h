/** @file rules.h
 * Loading a game's rules, and querying their board and options. */
#ifndef MORRIS_RULES_H
#define MORRIS_RULES_H

#include <morris/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup rules Rules
 * A board and the rules of play on it, loaded from a definition.
 *
 * Every loader takes `overrides`: NULL, or settings that replace the definition's own, such as
 * `"repetition=0, blocked=pass"` or `"hand={white: 5, black: 3}"`. They can set `hand` and any
 * option. Commas or line ends separate the settings, and `key: value` is accepted too.
 * @{
 */

/** A board and its rules. Immutable and reference-counted, so threads may share one. */
typedef struct morris_rules morris_rules;

/** @name Loading and releasing
 * @{ */

/**
 * Loads a game that is built into the library. It never opens a file.
 *
 * @param[in]  name      A shipped game's name, alias or title, such as "achi", in any case.
 * @param[in]  overrides Settings to change, or NULL.
 * @param[out] out       The rules. Release them with morris_rules_free().
 * @param[out] error     Optional details.
 * @retval MORRIS_OK           Success.
 * @retval MORRIS_E_NOT_FOUND  No shipped game has that name.
 * @retval MORRIS_E_DEFINITION An override is invalid.
 * @retval MORRIS_E_LIMIT      An override exceeds a limit.
 * @since 1.0
 */
MORRIS_API morris_status morris_rules_load(const char *name, const char *overrides,
                                           morris_rules **out, morris_error **error);

/**
 * Builds rules from a definition in memory.
 *
 * @param[in]  text      YAML; needs no terminator and is not retained.
 * @param[in]  length    Bytes in @p text.
 * @param[in]  overrides Settings to change, or NULL.
 * @param[out] out       The rules. Release them with morris_rules_free().
 * @param[out] error     Optional details, with the line, column and token of the error.
 * @retval MORRIS_OK            Success.
 * @retval MORRIS_E_DEFINITION  The text or an override is invalid.
 * @retval MORRIS_E_LIMIT       The definition exceeds a limit.
 * @retval MORRIS_E_UNSUPPORTED Its `format` is newer than this library.
 * @since 1.0
 */
MORRIS_API morris_status morris_rules_parse(const char *text, size_t length, const char *overrides,
                                            morris_rules **out, morris_error **error);

/**
 * Builds rules from a definition file. It also fails as morris_rules_parse() does.
 *
 * @param[in]  path      The YAML file.
 * @param[in]  overrides Settings to change, or NULL.
 * @param[out] out       The rules. Release them with morris_rules_free().
 * @param[out] error     Optional details. The message starts with @p path.
 * @retval MORRIS_OK          Success.
 * @retval MORRIS_E_NOT_FOUND The file does not exist.
 * @retval MORRIS_E_IO        The file cannot be read.
 * @since 1.0
 */
MORRIS_API morris_status morris_rules_load_file(const char *path, const char *overrides,
                                                morris_rules **out, morris_error **error);

/**
 * Loads a game that a user has named: a shipped game if one matches, and otherwise a file.
 *
 * @param[in]  name_or_path A shipped game's name, alias or title, or the path of a definition.
 * @param[in]  overrides    Settings to change, or NULL.
 * @param[out] out          The rules. Release them with morris_rules_free().
 * @param[out] error        Optional details.
 * @return The status of morris_rules_load() or of morris_rules_load_file().
 * @since 1.0
 */
MORRIS_API morris_status morris_rules_open(const char *name_or_path, const char *overrides,
                                           morris_rules **out, morris_error **error);

/**
 * Adds a reference, for instance to keep rules that were borrowed from a game.
 * @param[in] rules The rules, or NULL.
 * @return @p rules. Release the reference with morris_rules_free().
 * @since 1.0
 */
MORRIS_API morris_rules *morris_rules_retain(const morris_rules *rules);

/**
 * Releases one reference, from any thread. Games and other handles hold their own references, so
 * you can release yours as soon as you have created them.
 * @param[in] rules The rules, or NULL.
 * @since 1.0
 */
MORRIS_API void morris_rules_free(morris_rules *rules);

/** @} */

/** @name Shipped games
 * @{ */

/**
 * Counts the games that are built into the library.
 * @return The number of games.
 * @since 1.0
 */
MORRIS_API size_t morris_shipped_count(void);

/**
 * Gets the name of a built-in game, for morris_rules_load(). The names are in alphabetical order.
 * @param[in] index Less than morris_shipped_count().
 * @return A static string, or NULL if @p index is out of range.
 * @since 1.0
 */
MORRIS_API const char *morris_shipped_name(size_t index);

/** @} */

/** @name Labels, options and identity
 * @{ */

/**
 * Gets the definition's `name`.
 * @param[in] rules The rules.
 * @return The name, or "". Valid as long as @p rules.
 * @since 1.0
 */
MORRIS_API const char *morris_rules_name(const morris_rules *rules);

/**
 * Gets the definition's `title`.
 * @param[in] rules The rules.
 * @return The title, or the name if there is none. Valid as long as @p rules.
 * @since 1.0
 */
MORRIS_API const char *morris_rules_title(const morris_rules *rules);

/**
 * Gets the definition's `description`.
 * @param[in] rules The rules.
 * @return The description, or "". Valid as long as @p rules.
 * @since 1.0
 */
MORRIS_API const char *morris_rules_description(const morris_rules *rules);

/**
 * Counts the definition's `aliases`.
 * @param[in] rules The rules.
 * @return The number of aliases.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_alias_count(const morris_rules *rules);

/**
 * Gets one of the definition's `aliases`.
 * @param[in] rules The rules.
 * @param[in] index Less than morris_rules_alias_count().
 * @return The alias, or NULL if @p index is out of range. Valid as long as @p rules.
 * @since 1.0
 */
MORRIS_API const char *morris_rules_alias(const morris_rules *rules, size_t index);

/**
 * Writes the definition as YAML that morris_rules_parse() turns into equal rules. Overrides are
 * applied, and `grid` and `extends` are expanded.
 * @param[in]  rules  The rules.
 * @param[out] buffer Receives the text, as with `snprintf`. May be NULL.
 * @param[in]  size   Bytes in @p buffer.
 * @return The full length of the text.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_definition(const morris_rules *rules, char *buffer, size_t size);

/**
 * Counts the options that a definition or an override can set.
 * @return The number of options.
 * @since 1.0
 */
MORRIS_API size_t morris_option_count(void);

/**
 * Gets the key of an option, such as "fly_at".
 * @param[in] index Less than morris_option_count().
 * @return A static string, or NULL if @p index is out of range.
 * @since 1.0
 */
MORRIS_API const char *morris_option_key(size_t index);

/**
 * Writes the value of an option as a definition spells it: "3", "remove", "false".
 * @param[in]  rules  The rules.
 * @param[in]  key    The option's key, in any case.
 * @param[out] buffer Receives the text, as with `snprintf`. May be NULL.
 * @param[in]  size   Bytes in @p buffer.
 * @return The full length of the text, or 0 if @p key is not an option.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_option(const morris_rules *rules, const char *key, char *buffer,
                                      size_t size);

/**
 * Gets the size of a side's hand at the start of a game.
 * @param[in] rules The rules.
 * @param[in] side  #MORRIS_WHITE or #MORRIS_BLACK.
 * @return The number of men that @p side has to place.
 * @since 1.0
 */
MORRIS_API uint32_t morris_rules_hand(const morris_rules *rules, morris_side side);

/**
 * Gets a hash that identifies the rules, independently of their labels, layout and spelling.
 * @param[in] rules The rules.
 * @return The fingerprint, which is the same in every version and on every machine.
 * @since 1.0
 */
MORRIS_API uint64_t morris_rules_fingerprint(const morris_rules *rules);

/**
 * Gets a fingerprint that ignores `repetition` and the quiet limit, which do not affect exact
 * values. Rules with the same value fingerprint can share tables.
 * @param[in] rules The rules.
 * @return The value fingerprint.
 * @since 1.0
 */
MORRIS_API uint64_t morris_rules_value_fingerprint(const morris_rules *rules);

/** @} */

/** @name Points and edges
 * @{ */

/**
 * Counts the points. They are numbered from 0, in the order of the definition's `points`.
 * @param[in] rules The rules.
 * @return The number of points.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_point_count(const morris_rules *rules);

/**
 * Gets the name of a point.
 * @param[in] rules The rules.
 * @param[in] point A point of the board.
 * @return The name in lower case, or NULL if @p point is out of range. Valid as long as @p rules.
 * @since 1.0
 */
MORRIS_API const char *morris_rules_point_name(const morris_rules *rules, morris_point point);

/**
 * Finds a point by its name.
 * @param[in] rules The rules.
 * @param[in] name  The name, in any case.
 * @return The point, or #MORRIS_POINT_NONE.
 * @since 1.0
 */
MORRIS_API morris_point morris_rules_find_point(const morris_rules *rules, const char *name);

/**
 * Gets the coordinates at which to draw a point. They come from the definition's `layout`, or else
 * from names like `d6`, or else lie on a circle.
 * @param[in]  rules The rules.
 * @param[in]  point A point of the board.
 * @param[out] x     Increases to the right, in an arbitrary unit.
 * @param[out] y     Increases upwards, in the same unit.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT A pointer is NULL, or @p point is out of range.
 * @since 1.0
 */
MORRIS_API morris_status morris_rules_point_coordinates(const morris_rules *rules,
                                                        morris_point point, double *x, double *y);

/**
 * Lists the points that share an edge with a point, in ascending order.
 * @param[in]  rules    The rules.
 * @param[in]  point    A point of the board.
 * @param[out] points   Receives the points. May be NULL.
 * @param[in]  capacity Items in @p points.
 * @return The number of neighbors.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_neighbours(const morris_rules *rules, morris_point point,
                                          morris_point *points, size_t capacity);

/**
 * Counts the undirected edges.
 * @param[in] rules The rules.
 * @return The number of edges.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_edge_count(const morris_rules *rules);

/**
 * Gets the endpoints of an edge.
 * @param[in]  rules  The rules.
 * @param[in]  edge   Less than morris_rules_edge_count().
 * @param[out] first  The endpoint with the lower number.
 * @param[out] second The other endpoint.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_ARGUMENT A pointer is NULL, or @p edge is out of range.
 * @since 1.0
 */
MORRIS_API morris_status morris_rules_edge(const morris_rules *rules, size_t edge,
                                           morris_point *first, morris_point *second);

/** @} */

/** @name Lines and gravity
 * @{ */

/**
 * Counts the lines of `lines` and `own_lines`. Losing lines are not among them.
 * @param[in] rules The rules.
 * @return The number of lines.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_line_count(const morris_rules *rules);

/**
 * Lists the points of a line, in ascending order.
 * @param[in]  rules    The rules.
 * @param[in]  line     Less than morris_rules_line_count().
 * @param[out] points   Receives the points. May be NULL.
 * @param[in]  capacity Items in @p points.
 * @return The number of points in the line, or 0 if @p line is out of range.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_line(const morris_rules *rules, size_t line, morris_point *points,
                                    size_t capacity);

/**
 * Tests whether a side can complete a line.
 * @param[in] rules The rules.
 * @param[in] line  Less than morris_rules_line_count().
 * @param[in] side  #MORRIS_WHITE or #MORRIS_BLACK.
 * @return True, unless the line is only among the other side's `own_lines`.
 * @since 1.0
 */
MORRIS_API bool morris_rules_line_counts_for(const morris_rules *rules, size_t line,
                                             morris_side side);

/**
 * Counts the `losing_lines`: those that lose the game for the side that completes them.
 * @param[in] rules The rules.
 * @return The number of losing lines.
 * @since 1.1
 */
MORRIS_API size_t morris_rules_count_losing_lines(const morris_rules *rules);

/**
 * Lists the points of a losing line, in ascending order.
 * @param[in]  rules    The rules.
 * @param[in]  line     Less than morris_rules_count_losing_lines().
 * @param[out] points   Receives the points. May be NULL.
 * @param[in]  capacity Items in @p points.
 * @return The number of points in the line, or 0 if @p line is out of range.
 * @since 1.1
 */
MORRIS_API size_t morris_rules_get_losing_line(const morris_rules *rules, size_t line,
                                               morris_point *points, size_t capacity);

/**
 * Counts the columns of `gravity`.
 * @param[in] rules The rules.
 * @return The number of columns, which is 0 in a game without gravity.
 * @since 1.1
 */
MORRIS_API size_t morris_rules_count_gravity_columns(const morris_rules *rules);

/**
 * Lists the points of a gravity column, from the bottom up. A man can be placed on one only when
 * all those before it are occupied. Columns are sorted by their bottom point, so those of a `grid`
 * run from left to right.
 * @param[in]  rules    The rules.
 * @param[in]  column   Less than morris_rules_count_gravity_columns().
 * @param[out] points   Receives the points. May be NULL.
 * @param[in]  capacity Items in @p points.
 * @return The number of points in the column, or 0 if @p column is out of range.
 * @since 1.1
 */
MORRIS_API size_t morris_rules_get_gravity_column(const morris_rules *rules, size_t column,
                                                  morris_point *points, size_t capacity);

/** @} */

/** @name Symmetries
 * @{ */

/**
 * Counts the symmetries: the permutations of the points that preserve the edges, each side's lines,
 * the losing lines, the gravity columns, the bans and the captures. Symmetry 0 is the identity. If
 * there are more than 1,024, or the search for them is too long, they are limited to a subgroup.
 * @param[in] rules The rules.
 * @return The number of symmetries.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_symmetry_count(const morris_rules *rules);

/**
 * Lists the image of each point under a symmetry.
 * @param[in]  rules    The rules.
 * @param[in]  symmetry Less than morris_rules_symmetry_count().
 * @param[out] images   Item `p` receives the image of point `p`. May be NULL.
 * @param[in]  capacity Items in @p images.
 * @return The number of points, or 0 if @p symmetry is out of range.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_symmetry(const morris_rules *rules, size_t symmetry,
                                        morris_point *images, size_t capacity);

/**
 * Finds the inverse of a symmetry.
 * @param[in] rules    The rules.
 * @param[in] symmetry Less than morris_rules_symmetry_count().
 * @return The index of the symmetry that undoes @p symmetry.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_inverse_symmetry(const morris_rules *rules, size_t symmetry);

/** @} */

/** @name Buffer sizes
 * @{ */

/**
 * Gets the capacity that a list of legal turns needs.
 * @param[in] rules The rules.
 * @return An upper bound on the legal turns of any position.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_max_turns(const morris_rules *rules);

/**
 * Gets the capacity that a list of legal steps needs.
 * @param[in] rules The rules.
 * @return An upper bound on the legal steps of any position.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_max_steps(const morris_rules *rules);

/**
 * Gets the capacity that a list of one turn's removals needs.
 * @param[in] rules The rules.
 * @return An upper bound on the men that one turn removes from the board.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_max_removals(const morris_rules *rules);

/**
 * Gets the size that a text buffer needs.
 * @param[in] rules The rules.
 * @return An upper bound on the bytes of any turn or position as text, with the terminator.
 * @since 1.0
 */
MORRIS_API size_t morris_rules_max_text(const morris_rules *rules);

/** @} */

/** @} */

#ifdef __cplusplus
}
#endif
#endif
