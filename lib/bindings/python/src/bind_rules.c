/* bind_rules.c: <morris/rules.h> and <morris/turn.h>. */
#include "function.h"

/* ---- Loading ---- */

BIND(INT, shipped_count)
BIND(STRING, shipped_name, SIZE(index))

FUNCTION("None", rules_load, TARGET(rules, target), TEXT(name), OPTIONAL(TEXT(overrides)))
{
    RETURN_NEW(rules, target, nullptr, morris_rules_load(name, overrides, &out, &frame->error));
}

FUNCTION("None", rules_load_file, TARGET(rules, target), PATH(path), OPTIONAL(TEXT(overrides)))
{
    RETURN_NEW(rules, target, nullptr,
               WITHOUT_GIL(morris_rules_load_file(path, overrides, &out, &frame->error)));
}

FUNCTION("None", rules_open, TARGET(rules, target), PATH(name), OPTIONAL(TEXT(overrides)))
{
    RETURN_NEW(rules, target, nullptr,
               WITHOUT_GIL(morris_rules_open(name, overrides, &out, &frame->error)));
}

FUNCTION("None", rules_parse, TARGET(rules, target), DOCUMENT(definition),
         OPTIONAL(TEXT(overrides)))
{
    RETURN_NEW(
        rules, target, nullptr,
        morris_rules_parse(definition.text, definition.length, overrides, &out, &frame->error));
}

/* ---- Labels and options ---- */

BIND(STRING, rules_name, RULES(rules))
BIND(STRING, rules_title, RULES(rules))
BIND(STRING, rules_description, RULES(rules))
BIND(INT, rules_alias_count, RULES(rules))
BIND(STRING, rules_alias, RULES(rules), SIZE(index))
BIND(TEXT, rules_definition, RULES(rules))
BIND(INT, option_count)
BIND(STRING, option_key, SIZE(index))
BIND(TEXT, rules_option, RULES(rules), TEXT(key))
BIND(INT, rules_hand, RULES(rules), SIDE(side))
BIND(INT, rules_fingerprint, RULES(rules))
BIND(INT, rules_value_fingerprint, RULES(rules))
BIND(INT, rules_max_turns, RULES(rules))
BIND(INT, rules_max_steps, RULES(rules))
BIND(INT, rules_max_removals, RULES(rules))

/* ---- The board ---- */

FUNCTION("tuple[str, ...]", rules_points, RULES(rules))
{
    return Py_NewRef(frame->rules->points);
}

FUNCTION("int", rules_find_point, RULES(rules), POINT(point))
{
    return TO_PYTHON(point);
}

FUNCTION("tuple[float, float]", rules_point_coordinates, RULES(rules), POINT(point))
{
    double x, y;
    if (!check_status(frame, morris_rules_point_coordinates(rules, point, &x, &y)))
        return nullptr;
    return TUPLE((x), (y));
}

FUNCTION("tuple[str, str]", rules_edge, RULES(rules), SIZE(index))
{
    morris_point first, second;
    if (!check_status(frame, morris_rules_edge(rules, index, &first, &second)))
        return nullptr;
    return TUPLE((build_point(frame, first)), (build_point(frame, second)));
}

BIND(POINTS, rules_neighbours, RULES(rules), POINT(point))
BIND(INT, rules_edge_count, RULES(rules))
BIND(INT, rules_line_count, RULES(rules))
BIND(POINTS, rules_line, RULES(rules), SIZE(index))
BIND(BOOL, rules_line_counts_for, RULES(rules), SIZE(index), SIDE(side))
BIND(INT, rules_count_losing_lines, RULES(rules))
BIND(POINTS, rules_get_losing_line, RULES(rules), SIZE(index))
BIND(INT, rules_count_gravity_columns, RULES(rules))
BIND(POINTS, rules_get_gravity_column, RULES(rules), SIZE(index))
BIND(INT, rules_symmetry_count, RULES(rules))
BIND(POINTS, rules_symmetry, RULES(rules), SYMMETRY(rules))
BIND(INT, rules_inverse_symmetry, RULES(rules), SYMMETRY(rules))

/* ---- Turns. A UINT64 is the library's value of a turn or step. ---- */

BIND(INT, step_place, INT32(target))
BIND(INT, step_move, INT32(source), INT32(target))
BIND(INT, step_remove, INT32(point))
BIND(INT, step_pass)
BIND(INT, turn_append, UINT64(turn), UINT64(step))
BIND(TEXT, turn_text, RULES(rules), UINT64(turn))
BIND(TURN, turn_transform, RULES(rules), UINT64(turn), SYMMETRY(rules))

FUNCTION("Turn", turn_parse, RULES(rules), TURN(text))
{
    return build_turn(frame, text);
}

FUNCTION("Turns", turn_steps, RULES(rules), UINT64(turn))
{
    RETURN_TURNS(morris_turn_steps, turn);
}

/* The kind, origin and destination of the first step of `turn`. */
FUNCTION("tuple[int, str | None, str | None]", step_parts, RULES(rules), UINT64(turn))
{
    return TUPLE((morris_step_kind(turn)), (build_point(frame, morris_step_from(turn))),
                 (build_point(frame, morris_step_to(turn))));
}
