/* svg_palette.c: see svg_palette.h. */
#include "picture/svg_palette.h"

#include "rules/predicates.h"

#include <stdlib.h>
#include <string.h>

static const mrs_palette wood_palette = {.men = {0xfffdf7, 0x24211f},
                                         .board = 0xecd3a1,
                                         .frame = 0x5d4027,
                                         .highlight = 0x2e9e4f,
                                         .last_turn = 0x2f7fb8,
                                         .line = 0xe8930c};

/* An upright rack of yellow and red discs. */
static const mrs_palette gravity_palette = {.men = {0xffd21f, 0xdc2f2f},
                                            .board = 0x1f5fd0,
                                            .frame = 0x15336e,
                                            .highlight = 0x58e07f,
                                            .last_turn = 0x8fe3ff,
                                            .line = 0xffffff};

bool mrs_parse_color(const char *text, mrs_color *color)
{
    if (!text)
        return true;
    size_t digit_count = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digit_count != 3 && digit_count != 6) || text[1 + digit_count])
        return false;
    mrs_color value = (mrs_color)strtoul(text + 1, nullptr, 16);
    *color = digit_count == 6 ? value
                              : 0x11 * ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf));
    return true;
}

bool mrs_init_palette(mrs_palette *palette, const morris_rules *rules,
                      const morris_svg_options *options)
{
    *palette = mrs_has_gravity(rules) ? gravity_palette : wood_palette;
    return mrs_parse_color(options->white_color, &palette->men[MORRIS_WHITE]) &&
           mrs_parse_color(options->black_color, &palette->men[MORRIS_BLACK]) &&
           mrs_parse_color(options->board_color, &palette->board) &&
           mrs_parse_color(options->frame_color, &palette->frame) &&
           mrs_parse_color(options->highlight_color, &palette->highlight) &&
           mrs_parse_color(options->last_turn_color, &palette->last_turn) &&
           mrs_parse_color(options->line_color, &palette->line);
}

static mrs_color blend_colors(mrs_color from, mrs_color to, unsigned percent)
{
    mrs_color result = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        result |= ((from >> shift & 0xff) * (100 - percent) + (to >> shift & 0xff) * percent) / 100
                  << shift;
    return result;
}

mrs_color mrs_get_contrast_color(mrs_color background, unsigned percent)
{
    /* Rec. 601 luma, from 0 to 255,000. The targets are warm, to suit wood. */
    unsigned luma =
        299 * (background >> 16) + 587 * (background >> 8 & 0xff) + 114 * (background & 0xff);
    return blend_colors(background, luma >= 128'000 ? 0x2c1608 : 0xfffaf0, percent);
}

mrs_color mrs_darken_color(mrs_color color, unsigned percent)
{
    return blend_colors(color, 0, percent);
}
