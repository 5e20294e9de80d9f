/* scene.h: what a picture shows of a game, independent of the output format. */
#ifndef MRS_SCENE_H
#define MRS_SCENE_H

#include <morris/game.h>

#include "rules/rules.h"

/* The points of one turn. */
typedef struct mrs_turn_points {
    morris_point origin, destination; /* MORRIS_POINT_NONE if the turn has none. */
    uint64_t removed;
} mrs_turn_points;

typedef struct mrs_scene {
    uint64_t men[2], marks; /* `men` is indexed by side. */
    mrs_turn_points last_turn;
    /* The points of each complete line of either side. If there is none, they are instead the
     * complete losing lines, and `has_losing_lines` is set. */
    size_t line_count;
    uint64_t lines[MRS_MAX_LINES];
    uint64_t line_points; /* The union of `lines`. */
    bool has_losing_lines;
} mrs_scene;

/* `turn` is valid or MORRIS_TURN_NONE. */
mrs_turn_points mrs_get_turn_points(morris_turn turn);

/* The last turn and the lines stay empty unless the corresponding argument is true. */
void mrs_init_scene(mrs_scene *scene, const morris_game *game, bool with_last_turn,
                    bool with_lines);

/* The side whose man is on `point`, or MORRIS_SIDE_NONE. */
static inline morris_side mrs_get_scene_owner(const mrs_scene *scene, unsigned point)
{
    return mrs_test_bit(scene->men[MORRIS_WHITE], point)   ? MORRIS_WHITE
           : mrs_test_bit(scene->men[MORRIS_BLACK], point) ? MORRIS_BLACK
                                                           : MORRIS_SIDE_NONE;
}

#endif
