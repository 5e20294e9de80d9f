/* svg_helpers.c: see svg_helpers.h. */
#include "svg_helpers.h"

#include <stdlib.h>
#include <string.h>

const char *draw_svg(const morris_game *game, morris_svg_options options)
{
    static char text[1 << 18];
    options.struct_size = sizeof options;
    assert_in_range(morris_game_svg(game, &options, text, sizeof text), 1, sizeof text - 1);
    return text;
}

svg_location locate_point(const morris_game *game, const morris_svg_options *options,
                          const char *point_name)
{
    const morris_rules *rules = morris_game_rules(game);
    svg_location location = {};
    assert_ok(morris_svg_locate_point(rules, options, morris_rules_find_point(rules, point_name),
                                      &location.x, &location.y, &location.radius));
    return location;
}

unsigned count_occurrences(const char *text, const char *substring)
{
    unsigned count = 0;
    for (; (text = strstr(text, substring)); text++)
        count++;
    return count;
}

const char *find_element(const char *svg, const char *substring)
{
    const char *cursor = strstr(svg, substring);
    assert_non_null(cursor);
    while (*cursor != '<')
        cursor--;
    return cursor;
}

long get_attribute(const char *element, const char *name)
{
    const char *attribute = strstr(element, name);
    assert_non_null(attribute);
    return strtol(attribute + strlen(name) + strlen("=\""), nullptr, 10);
}
