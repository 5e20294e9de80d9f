/** @file picture.h
 * Positions drawn as text or SVG, hit testing, and the evaluation graph of a record. */
#ifndef MORRIS_PICTURE_H
#define MORRIS_PICTURE_H

#include <morris/game.h>
#include <morris/node.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup picture Pictures
 * Any position of any definition, drawn for a terminal, an app or a notebook.
 *
 * Points are drawn at their morris_rules_point_coordinates(). No function here allocates memory.
 * The appearance of a picture may change between versions, so do not parse one: use
 * morris_svg_find_point() and morris_svg_locate_point().
 * @{
 */

/** @name Text
 * @{ */

/**
 * Draws the board in plain ASCII, for a fixed-width font: `W` and `B` for men, `X` for a marked
 * point, the edges, and the coordinates or names of the points. Every line ends in a line feed.
 *
 * @param[in]  game   The game.
 * @param[out] buffer Receives the text, as with `snprintf`; may be NULL.
 * @param[in]  size   The number of bytes in @p buffer.
 * @return The text's full length.
 * @since 1.0
 */
MORRIS_API size_t morris_game_diagram(const morris_game *game, char *buffer, size_t size);

/** Options of morris_game_draw_diagram(). */
typedef struct morris_diagram_options {
    uint32_t struct_size; /**< `sizeof` this struct. */
    /** 1 to show the last turn: `[W]` is its man, `(+)` his origin and `(x)` a removed man. */
    uint32_t show_last_turn;
    uint32_t show_lines; /**< 1 to show the men of complete lines as `*W*`. */
    uint32_t use_color;  /**< 1 to add ANSI escape sequences for color. */
    uint32_t flip;       /**< As ::morris_svg_options::flip. */
} morris_diagram_options;

/**
 * Draws the board as morris_game_diagram() does, with options for interactive play.
 *
 * @param[in]  game    The game.
 * @param[in]  options The options, or NULL for the defaults.
 * @param[out] buffer  Receives the text, as with `snprintf`; may be NULL.
 * @param[in]  size    The number of bytes in @p buffer.
 * @return The text's full length; 0 if @p options are invalid.
 * @since 1.1
 */
MORRIS_API size_t morris_game_draw_diagram(const morris_game *game,
                                           const morris_diagram_options *options, char *buffer,
                                           size_t size);

/** @}
 * @name SVG
 * @{ */

/**
 * Options of morris_game_svg(). Text is UTF-8 and is escaped, so it may be untrusted. A color is
 * `"#rrggbb"` or `"#rgb"`, or NULL for the default. Edges and labels get a color that contrasts
 * with their background.
 */
typedef struct morris_svg_options {
    uint32_t struct_size;           /**< `sizeof` this struct. */
    uint32_t width;                 /**< In pixels; 0 for the width of the `viewBox`. */
    uint32_t hide_coordinates;      /**< 1 to omit the coordinates or names of the points. */
    uint32_t hide_hands;            /**< 1 to omit the sides' names, hands and the side to move. */
    uint32_t hide_last_turn;        /**< 1 to omit the markers of the last turn. */
    uint32_t hide_lines;            /**< 1 to omit the bands on complete lines. */
    const morris_point *highlights; /**< Points to ring, such as the legal destinations. */
    size_t highlight_count;         /**< The number of @ref highlights. */
    const char *caption;            /**< Text to show under the board, or NULL. */
    /** 1 to rotate the board by 180 degrees. A board with gravity is mirrored left to right
     * instead. @since 1.1 */
    uint32_t flip;
    /** 1 to draw a ring of points as a polygon instead of a circle. @since 1.1 */
    uint32_t straight_edges;
    /** Turns to point out, legal or not. A move is drawn as an arrow, a placing as a target and a
     * removal as a cross. @since 1.1 */
    const morris_turn *arrows;
    size_t arrow_count; /**< The number of @ref arrows. @since 1.1 */
    /** The color of each of the @ref arrows, or NULL for the default. @since 1.1 */
    const char *const *arrow_colors;
    const char *white_name;      /**< The label of White's hand; NULL for "White". @since 1.1 */
    const char *black_name;      /**< The label of Black's hand; NULL for "Black". @since 1.1 */
    const char *white_color;     /**< The color of White's men. @since 1.1 */
    const char *black_color;     /**< The color of Black's men. @since 1.1 */
    const char *board_color;     /**< The color of the board. @since 1.1 */
    const char *frame_color;     /**< The color around the board. @since 1.1 */
    const char *highlight_color; /**< The color of the @ref highlights. @since 1.1 */
    const char *last_turn_color; /**< The color of the last move's markers. @since 1.1 */
    const char *line_color;      /**< The color of the bands on complete lines. @since 1.1 */
} morris_svg_options;

/**
 * Draws the position as one `<svg>` element, in UTF-8. It is a complete file. It has no scripts,
 * ids or style sheets, so an HTML page can also contain any number of them.
 *
 * @param[in]  game    The game.
 * @param[in]  options The options, or NULL for the defaults.
 * @param[out] buffer  Receives the text, as with `snprintf`; may be NULL.
 * @param[in]  size    The number of bytes in @p buffer.
 * @return The text's full length; 0 if @p options are invalid, which includes a malformed color
 *         and a highlight or arrow that is not on this board.
 * @since 1.0
 */
MORRIS_API size_t morris_game_svg(const morris_game *game, const morris_svg_options *options,
                                  char *buffer, size_t size);

/**
 * Finds the point that a click or touch selects in a picture from morris_game_svg().
 *
 * Coordinates are pixels from the top left corner of a picture that is ::morris_svg_options::width
 * wide. If you scale the picture, set that field to the displayed width.
 *
 * @param rules   The game's rules. The result does not depend on the position.
 * @param options The picture's options, or NULL for the defaults. Only `width`,
 *                `hide_coordinates`, `flip` and `straight_edges` affect the result.
 * @param x       The distance from the left edge.
 * @param y       The distance from the top edge.
 * @return The point, or #MORRIS_POINT_NONE if none is near or @p options are invalid.
 * @since 1.1
 */
MORRIS_API morris_point morris_svg_find_point(const morris_rules *rules,
                                              const morris_svg_options *options, double x,
                                              double y);

/**
 * Gets where morris_game_svg() draws a point, in the coordinates of morris_svg_find_point().
 *
 * @param[in]  rules   The game's rules.
 * @param[in]  options The picture's options, or NULL for the defaults.
 * @param[in]  point   The point.
 * @param[out] x       Optional: the distance of its center from the left edge.
 * @param[out] y       Optional: the distance of its center from the top edge.
 * @param[out] radius  Optional: the radius of a man.
 * @retval MORRIS_OK            Success.
 * @retval MORRIS_E_ARGUMENT    @p rules is NULL, the board has no such @p point, or `struct_size`
 *                              is invalid.
 * @retval MORRIS_E_UNSUPPORTED @p options set a field that is newer than this library.
 * @since 1.1
 */
MORRIS_API morris_status morris_svg_locate_point(const morris_rules *rules,
                                                 const morris_svg_options *options,
                                                 morris_point point, double *x, double *y,
                                                 double *radius);

/** @}
 * @name The evaluation graph
 * @{ */

/** Options of morris_record_plot_evaluations(). */
typedef struct morris_plot_options {
    uint32_t struct_size; /**< `sizeof` this struct. */
    uint32_t width;       /**< In pixels; 0 for 640. At most 1,000,000. */
    uint32_t height;      /**< In pixels; 0 for a quarter of the width. */
    /** The node to indicate with a vertical line, or #MORRIS_NODE_NONE. For a node of a variation,
     * the line is where that leaves the main line. */
    morris_node current_node;
} morris_plot_options;

/**
 * Draws the evaluations of the main line as an SVG graph, with a dot on each turn that is marked as
 * an error. morris_record_evaluate_turns() sets both; see morris_node_get_evaluation().
 *
 * White's advantage is upwards. In a game of `n` turns, the position after `i` turns is at
 * `x = width * i / n`. Nodes without an evaluation are skipped. Like morris_game_svg(), it writes
 * one self-contained `<svg>` element.
 *
 * @param[in]  record  The record.
 * @param[in]  options The options, or NULL for the defaults.
 * @param[out] buffer  Receives the text, as with `snprintf`; may be NULL.
 * @param[in]  size    The number of bytes in @p buffer.
 * @return The text's full length; 0 if @p options are invalid or name an unknown node.
 * @since 1.1
 */
MORRIS_API size_t morris_record_plot_evaluations(const morris_record *record,
                                                 const morris_plot_options *options, char *buffer,
                                                 size_t size);

/** @} */
/** @} */

#ifdef __cplusplus
}
#endif
#endif
