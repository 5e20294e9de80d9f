/* scene.c: see scene.h. */
#include "picture/scene.h"

#include "game/game.h"
#include "position/setup.h"

mrs_turn_points mrs_get_turn_points(morris_turn turn)
{
    mrs_turn_points points = {.origin = MORRIS_POINT_NONE, .destination = MORRIS_POINT_NONE};
    morris_step steps[1 + MRS_MAX_REMOVALS];
    size_t step_count = morris_turn_steps(turn, steps, MRS_COUNT_OF(steps));
    for (size_t i = 0; i < step_count; i++) {
        if (morris_step_kind(steps[i]) == MORRIS_KIND_REMOVE) {
            points.removed |= mrs_bit((unsigned)morris_step_from(steps[i]));
        } else {
            points.origin = morris_step_from(steps[i]);
            points.destination = morris_step_to(steps[i]);
        }
    }
    return points;
}

static void add_line(mrs_scene *scene, uint64_t points)
{
    assert(scene->line_count < MRS_MAX_LINES); /* Only one side can hold a line's points. */
    scene->lines[scene->line_count++] = points;
    scene->line_points |= points;
}

static void add_complete_lines(mrs_scene *scene, const morris_game *game)
{
    const morris_rules *rules = morris_game_rules(game);
    for (morris_side side = MORRIS_WHITE; side <= MORRIS_BLACK; side++) {
        size_t indices[MRS_MAX_LINES];
        size_t count = morris_game_complete_lines(game, side, indices, MRS_MAX_LINES);
        for (size_t i = 0; i < count; i++)
            add_line(scene, rules->lines[indices[i]].points);
    }
    if (scene->line_count) /* A winning line overrides the losing lines that it contains. */
        return;
    for (uint32_t i = 0; i < rules->losing_line_count; i++) {
        uint64_t points = rules->losing_lines[i].points;
        if (!(points & ~scene->men[MORRIS_WHITE]) || !(points & ~scene->men[MORRIS_BLACK]))
            add_line(scene, points);
    }
    scene->has_losing_lines = scene->line_count > 0;
}

void mrs_init_scene(mrs_scene *scene, const morris_game *game, bool with_last_turn, bool with_lines)
{
    mrs_setup setup = mrs_describe_position(mrs_get_current_position(game));
    /* Field by field, because clearing `lines` would take a large part of a diagram's time. */
    scene->men[MORRIS_WHITE] = setup.men[MORRIS_WHITE];
    scene->men[MORRIS_BLACK] = setup.men[MORRIS_BLACK];
    scene->marks = setup.marks;
    scene->last_turn =
        mrs_get_turn_points(with_last_turn ? morris_game_last_turn(game) : MORRIS_TURN_NONE);
    scene->line_count = 0;
    scene->line_points = 0;
    scene->has_losing_lines = false;
    if (with_lines)
        add_complete_lines(scene, game);
}
