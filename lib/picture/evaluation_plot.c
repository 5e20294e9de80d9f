/* evaluation_plot.c: draws the evaluations of a record's main line as an SVG area chart. */
#include <morris/picture.h>

#include "base/sized_struct.h"
#include "picture/svg_writer.h"

#include <math.h>

constexpr uint32_t DEFAULT_WIDTH = 640;
constexpr double DEFAULT_ASPECT_RATIO = 4;
constexpr double MAX_PIXELS = 1'000'000; /* Keeps every coordinate within a 32-bit long. */
/* The `viewBox` has this many units to a pixel, because coordinates are written as integers. */
constexpr int UNITS_PER_PIXEL = 10;
/* The score that is plotted halfway from the axis to the top: an even chance of winning. */
constexpr double HALF_SCALE_SCORE = 100;
constexpr double DOT_RADIUS = 4 * UNITS_PER_PIXEL;

constexpr mrs_color WHITE_AREA_COLOR = 0xf4efe4;
constexpr mrs_color BLACK_AREA_COLOR = 0x3a3531;
constexpr mrs_color AXIS_COLOR = 0x8f877d;
constexpr mrs_color CURSOR_COLOR = 0x2e9e4f;

typedef struct plot {
    mrs_string_writer writer;
    const morris_record *record;
    size_t turn_count;
    mrs_vec2 size;
} plot;

static double get_x(const plot *self, size_t depth)
{
    return self->turn_count ? self->size.x * (double)depth / (double)self->turn_count : 0;
}

/* The scale saturates, so small advantages are visible beside decided positions. The margin keeps
 * a dot on a decided position inside the picture. */
static double get_y(const plot *self, int32_t score)
{
    double amplitude = self->size.y / 2 - fmin(DOT_RADIUS + UNITS_PER_PIXEL, self->size.y / 8);
    return self->size.y / 2 - amplitude * score / (fabs((double)score) + HALF_SCALE_SCORE);
}

static int32_t get_score(const plot *self, size_t depth)
{
    return morris_node_get_evaluation(self->record, morris_record_get_node(self->record, depth));
}

/* Fills the area under the curve. The curve is level after the last evaluation, and starts from an
 * even position if the root has none. */
static void draw_white_area(plot *self)
{
    mrs_svg_begin_path(&self->writer);
    mrs_svg_add_command(&self->writer, 'M', (mrs_vec2){0, self->size.y});
    double y = get_y(self, 0);
    for (size_t depth = 0; depth <= self->turn_count; depth++) {
        int32_t score = get_score(self, depth);
        if (score != MORRIS_EVALUATION_NONE)
            y = get_y(self, score);
        if (score != MORRIS_EVALUATION_NONE || depth == 0)
            mrs_svg_add_command(&self->writer, 'L', (mrs_vec2){get_x(self, depth), y});
    }
    mrs_svg_add_command(&self->writer, 'L', (mrs_vec2){self->size.x, y});
    mrs_svg_add_command(&self->writer, 'L', self->size);
    mrs_svg_end_path(&self->writer, MRS_SVG_FILL, WHITE_AREA_COLOR);
}

static void draw_rule(plot *self, mrs_vec2 from, mrs_vec2 to, mrs_color color, int width_pixels)
{
    mrs_svg_begin_path(&self->writer);
    mrs_svg_add_command(&self->writer, 'M', from);
    mrs_svg_add_command(&self->writer, 'L', to);
    mrs_svg_end_path(&self->writer, MRS_SVG_STROKE " stroke-width=\"%d\"", color,
                     width_pixels * UNITS_PER_PIXEL);
}

/* Draws a dot if the turn at `depth` is marked as an error. Its tooltip names the turn. */
static void draw_error_dot(plot *self, size_t depth)
{
    const morris_node node = morris_record_get_node(self->record, depth);
    const morris_mark mark = morris_node_get_mark(self->record, node);
    const mrs_color color = mark == MORRIS_MARK_BLUNDER   ? 0xdf3b34
                            : mark == MORRIS_MARK_MISTAKE ? 0xe8930c
                            : mark == MORRIS_MARK_DUBIOUS ? 0x4aa3df
                                                          : 0;
    const int32_t score = get_score(self, depth);
    if (!color || score == MORRIS_EVALUATION_NONE)
        return;
    char title[(MRS_MAX_REMOVALS + 3) * MRS_NAME_SIZE];
    morris_node_format_turn(self->record, node, title, sizeof title);
    mrs_append_string(&self->writer, "<g>");
    mrs_svg_write_title(&self->writer, title);
    mrs_svg_draw_circle(&self->writer, (mrs_vec2){get_x(self, depth), get_y(self, score)},
                        DOT_RADIUS, MRS_SVG_FILL MRS_SVG_STROKE " stroke-width=\"%d\"", color,
                        WHITE_AREA_COLOR, UNITS_PER_PIXEL);
    mrs_append_string(&self->writer, "</g>\n");
}

/* The nearest of `node` and its ancestors that is on the main line; MORRIS_NODE_NONE if `node` is
 * not in the record. */
static morris_node find_main_line_ancestor(const morris_record *record, morris_node node)
{
    while (node && morris_record_get_node(record, morris_node_get_depth(record, node)) != node)
        node = morris_node_get_parent(record, node);
    return node;
}

size_t morris_record_plot_evaluations(const morris_record *record,
                                      const morris_plot_options *options, char *buffer, size_t size)
{
    plot self = {.writer = mrs_make_string_writer(buffer, size),
                 .record = record,
                 .turn_count = morris_record_turns(record, nullptr, 0)};
    morris_plot_options settings;
    if (!record || mrs_read_sized_struct(options, &settings, sizeof settings, nullptr))
        return 0;
    const morris_node cursor = find_main_line_ancestor(record, settings.current_node);
    const double width = settings.width ? settings.width : DEFAULT_WIDTH;
    const double height = settings.height ? settings.height : ceil(width / DEFAULT_ASPECT_RATIO);
    if ((settings.current_node && !cursor) || fmax(width, height) > MAX_PIXELS)
        return 0;
    self.size = (mrs_vec2){width * UNITS_PER_PIXEL, height * UNITS_PER_PIXEL};

    mrs_svg_begin_document(&self.writer, self.size, width, "Evaluation");
    mrs_svg_draw_rectangle(&self.writer, (mrs_vec2){}, self.size, 0, MRS_SVG_FILL,
                           BLACK_AREA_COLOR);
    draw_white_area(&self);
    draw_rule(&self, (mrs_vec2){0, self.size.y / 2}, (mrs_vec2){self.size.x, self.size.y / 2},
              AXIS_COLOR, 1);
    mrs_svg_draw_rectangle(&self.writer, (mrs_vec2){}, self.size, 0,
                           " fill=\"none\"" MRS_SVG_STROKE " stroke-width=\"%d\"", AXIS_COLOR,
                           2 * UNITS_PER_PIXEL);
    if (cursor) {
        double x = get_x(&self, morris_node_get_depth(record, cursor));
        draw_rule(&self, (mrs_vec2){x, 0}, (mrs_vec2){x, self.size.y}, CURSOR_COLOR, 3);
    }
    for (size_t depth = 1; depth <= self.turn_count; depth++)
        draw_error_dot(&self, depth);
    mrs_svg_end_document(&self.writer);
    return self.writer.length;
}
