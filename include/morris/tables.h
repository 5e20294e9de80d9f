/** @file tables.h
 * Exact values of positions, read from solved tables. */
#ifndef MORRIS_TABLES_H
#define MORRIS_TABLES_H

#include <morris/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @defgroup tables Tables
 * Exact values of positions, read from the tables that morris_solve() creates.
 *
 * A value is for the side to move, with best play by both sides; endless play is a draw. A
 * *distance* is the number of turns to the end, which the winner minimizes and the loser maximizes:
 * "loss 0" is a lost final position and "win 1" wins with this turn. A turn whose removal is still
 * owed counts as one.
 *
 * Tables serve all rules with the same morris_rules_value_fingerprint(). Every call here takes
 * them as `const`, so any number of threads may share one handle. A forked child process may go on
 * using it.
 * @{
 */

/** The tables of one game, in a directory or in memory. Reference-counted. */
typedef struct morris_tables morris_tables;

/** The value of a position or a turn. The draw rules are `quiet_limit` and `repetition`. */
typedef int32_t morris_value;

/** Values of ::morris_value. */
enum {
    MORRIS_VALUE_UNKNOWN = 0,    /**< The tables do not hold the position. */
    MORRIS_VALUE_WIN = 1,        /**< It can force a win. */
    MORRIS_VALUE_DRAW = 2,       /**< Neither side can force a win. */
    MORRIS_VALUE_LOSS = 3,       /**< Its opponent can force a win. */
    MORRIS_VALUE_UNSURE_WIN = 4, /**< A win, unless a draw rule ends the game first. */
    MORRIS_VALUE_UNSURE_LOSS = 5 /**< A loss, unless a draw rule ends the game first. */
};

/** Special values of a distance. */
enum {
    MORRIS_DISTANCE_NONE = -1 /**< A draw, an unknown value, or tables of values only. */
};

/**
 * Writes a value and its distance as text: "win 11", "loss", "draw", "unsure win 153", "unknown".
 *
 * @param[in]  value    The value. An invalid one gives the empty text.
 * @param[in]  distance Its distance, or #MORRIS_DISTANCE_NONE.
 * @param[out] buffer   Receives the text, as with `snprintf`.
 * @param[in]  size     The bytes in @p buffer.
 * @return The text's full length.
 * @since 1.0
 */
MORRIS_API size_t morris_value_text(morris_value value, int32_t distance, char *buffer,
                                    size_t size);

/** How to open tables. */
typedef struct morris_tables_options {
    uint32_t struct_size; /**< `sizeof` this struct. */
    uint32_t cache_mib;   /**< The size limit of the block cache in MiB; 0 for 256. */
} morris_tables_options;

/**
 * Opens a directory of tables, which may be incomplete. Its files are read as probes need them.
 *
 * @param[in]  rules     The rules. The tables keep a reference to them.
 * @param[in]  directory The directory's path.
 * @param[in]  options   Optional.
 * @param[out] out       The tables, or NULL on failure. Release them with morris_tables_free().
 * @param[out] error     Optional details.
 * @retval MORRIS_OK            Success.
 * @retval MORRIS_E_NOT_FOUND   There is no such directory, or it holds no tables.
 * @retval MORRIS_E_MISMATCH    The tables are for other rules.
 * @retval MORRIS_E_CORRUPT     The directory's manifest is damaged.
 * @retval MORRIS_E_UNSUPPORTED The tables are in a later format than this version reads.
 * @retval MORRIS_E_IO          Reading failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_tables_open(const morris_rules *rules, const char *directory,
                                            const morris_tables_options *options,
                                            morris_tables **out, morris_error **error);

/**
 * Adds a reference, to be released with morris_tables_free().
 *
 * @param[in] tables The tables, or NULL.
 * @return @p tables.
 * @since 1.0
 */
MORRIS_API morris_tables *morris_tables_retain(const morris_tables *tables);

/**
 * Releases a reference. The last one frees the tables and closes their files.
 *
 * @param[in] tables The tables, or NULL.
 * @since 1.0
 */
MORRIS_API void morris_tables_free(morris_tables *tables);

/**
 * Gets the rules that the tables were opened or solved with.
 *
 * @param[in] tables The tables.
 * @return The rules, which are valid as long as @p tables is.
 * @since 1.0
 */
MORRIS_API const morris_rules *morris_tables_rules(const morris_tables *tables);

/**
 * Tells whether the tables hold distances as well as values.
 *
 * @param[in] tables The tables.
 * @return False if they were solved with `values_only`.
 * @since 1.0
 */
MORRIS_API bool morris_tables_has_distances(const morris_tables *tables);

/**
 * Looks up the position of @p game, which may have a removal owed.
 *
 * A win, draw or loss is true in the game as it stands, with its history and draw rules. What
 * cannot be proved with a bounded amount of work is unsure. If the tables hold the position, the
 * result equals the best of morris_tables_probe_turns(), in the order win (shortest first), unsure
 * win, draw, unsure loss, loss (longest first). A finished game has the value of its outcome.
 *
 * @param[in]  tables   The tables.
 * @param[in]  game     The game.
 * @param[out] value    The value. A position that the tables lack is #MORRIS_VALUE_UNKNOWN, which
 *                      is no failure.
 * @param[out] distance Optional: the distance, or #MORRIS_DISTANCE_NONE.
 * @param[out] error    Optional details, with the name of the file at fault.
 * @retval MORRIS_OK         Success.
 * @retval MORRIS_E_LIMIT    The position is a set-up one that the tables do not store, and it leads
 *                           to over two million others that they do not store.
 * @retval MORRIS_E_MISMATCH The game or a file is for other rules.
 * @retval MORRIS_E_CORRUPT  A file is damaged.
 * @retval MORRIS_E_IO       Reading failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_tables_probe(const morris_tables *tables, const morris_game *game,
                                             morris_value *value, int32_t *distance,
                                             morris_error **error);

/**
 * Looks up every legal turn of @p game, in the order of morris_game_legal_turns().
 *
 * A turn's value is for the side that plays it, and its distance counts the turn itself. History
 * and draw rules count as in morris_tables_probe().
 *
 * @param[in]  tables    The tables.
 * @param[in]  game      The game.
 * @param[out] turns     Optional: the turns.
 * @param[out] values    Optional: their values.
 * @param[out] distances Optional: their distances, or #MORRIS_DISTANCE_NONE.
 * @param[in]  capacity  The items that each array holds; morris_rules_max_turns() is enough.
 * @param[out] count     The number of legal turns, even if above @p capacity.
 * @param[out] error     Optional details.
 * @return #MORRIS_OK, or a failure of morris_tables_probe().
 * @since 1.0
 */
MORRIS_API morris_status morris_tables_probe_turns(const morris_tables *tables,
                                                   const morris_game *game, morris_turn *turns,
                                                   morris_value *values, int32_t *distances,
                                                   size_t capacity, size_t *count,
                                                   morris_error **error);

/**
 * A sector: all the positions with given numbers of men. Its counts include every valid
 * arrangement of those men, with symmetric ones counted separately and final ones included. They
 * exclude positions that remember more than their men, such as marked points.
 */
typedef struct morris_sector {
    uint32_t struct_size; /**< `sizeof` this struct; set it before the call. */
    uint32_t mover_men;   /**< Men on the board of the side to move. */
    uint32_t other_men;   /**< Those of its opponent. */
    uint32_t mover_hand;  /**< Men in the hand of the side to move. */
    uint32_t other_hand;  /**< Those of its opponent. */
    morris_side side;     /**< The side to move, or #MORRIS_SIDE_NONE if it serves for both. */
    uint32_t ban_plies;   /**< Turns left until the last `first_plies` ban ends. */
    uint32_t solved;      /**< 1 if the tables hold it. If 0, the counts below are 0. */
    int32_t longest_win;  /**< The greatest distance of a win, or #MORRIS_DISTANCE_NONE. */
    int32_t longest_loss; /**< The greatest distance of a loss, or #MORRIS_DISTANCE_NONE. */
    uint64_t wins;        /**< Positions that the side to move wins. */
    uint64_t draws;       /**< Positions that are drawn. */
    uint64_t losses;      /**< Positions that the side to move loses. */
    uint64_t bytes;       /**< The size of its file; 80 for a summary, which has no values. */
} morris_sector;

/**
 * Counts the game's sectors.
 *
 * @param[in] tables The tables.
 * @return The number of sectors, solved or not.
 * @since 1.0
 */
MORRIS_API size_t morris_tables_sector_count(const morris_tables *tables);

/**
 * Describes a sector. Sectors are numbered in the order of solving, endgames first.
 *
 * @param[in]     tables The tables.
 * @param[in]     index  Below morris_tables_sector_count().
 * @param[in,out] sector The description.
 * @param[out]    error  Optional details, with the name of the file at fault.
 * @retval MORRIS_OK         Success, even if the sector is not solved.
 * @retval MORRIS_E_ARGUMENT @p index is too large, or the `struct_size` of @p sector is not set.
 * @retval MORRIS_E_MISMATCH The sector's file belongs to other tables.
 * @retval MORRIS_E_CORRUPT  The file's header is damaged.
 * @retval MORRIS_E_IO       Reading failed.
 * @since 1.0
 */
MORRIS_API morris_status morris_tables_sector(const morris_tables *tables, size_t index,
                                              morris_sector *sector, morris_error **error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
