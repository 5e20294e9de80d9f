/* diagram.c: draws a position as text.
 *
 * A board whose points are named like a chess board's gets labels on its axes. Any other is drawn
 * twice, with the men and with the names. One that fits no grid is listed point by point. */
#include <morris/picture.h>

#include "base/sized_struct.h"
#include "base/text.h"
#include "picture/scene.h"
#include "picture/text_grid.h"
#include "rules/predicates.h"

#include <string.h>

constexpr int TERMINAL_COLUMNS = 79;
constexpr int BOARD_GAP = 6;       /* The columns between the board of men and that of names. */
constexpr int ROW_LABEL_WIDTH = 3; /* Two characters and a space. */

typedef struct diagram {
    mrs_string_writer writer;
    mrs_layout layout;
    mrs_scene scene;
    bool use_color;
    mrs_text_grid grid;
    mrs_text_canvas board; /* The edges, the men and their markers. */
} diagram;

/* The parameters of the ANSI SGR sequence for a character of the board. These are among the 8 basic
 * colors, which terminal themes keep legible on both dark and light backgrounds. */
static const char *get_color_code(char character, bool is_point)
{
    if (is_point && (character == 'W' || character == 'B'))
        return character == 'W' ? "1;33" : "1;31";
    if (is_point)
        return character == 'X' ? "1" : character == 'x' ? "1;36" : "0";
    return strchr("[]()", character) ? "1;36" : character == '*' ? "1;32" : "2";
}

static void write_cell(diagram *self, char character, bool is_point)
{
    if (self->use_color && character != ' ')
        mrs_append_format(&self->writer, "\x1b[%sm%c\x1b[0m", get_color_code(character, is_point),
                          character);
    else
        mrs_append_char(&self->writer, character);
}

/* The character of `point`; `empty` if it has nothing to show. */
static char get_point_symbol(const mrs_scene *scene, unsigned point, char empty)
{
    morris_side owner = mrs_get_scene_owner(scene, point);
    if (owner != MORRIS_SIDE_NONE)
        return "WB"[owner];
    if (mrs_test_bit(scene->marks, point))
        return 'X';
    return mrs_test_bit(scene->last_turn.removed, point) ? 'x' : empty;
}

static char *get_point_cell(diagram *self, unsigned point)
{
    return &self->board.cells[self->grid.points[point].row][self->grid.points[point].column];
}

/* Puts the two characters of `brackets` around each of `points`. */
static void enclose_points(diagram *self, uint64_t points, const char *brackets)
{
    while (points) {
        char *cell = get_point_cell(self, mrs_pop_lsb(&points));
        cell[-1] = brackets[0];
        cell[1] = brackets[1];
    }
}

static uint64_t make_point_set(morris_point point)
{
    return point == MORRIS_POINT_NONE ? 0 : mrs_bit((unsigned)point);
}

static void draw_points(diagram *self)
{
    const mrs_turn_points *last_turn = &self->scene.last_turn;
    for (unsigned point = 0; point < self->layout.point_count; point++)
        *get_point_cell(self, point) =
            get_point_symbol(&self->scene, point, self->layout.has_edges ? '+' : '.');
    enclose_points(self, self->scene.line_points, "**");
    enclose_points(self, last_turn->removed | make_point_set(last_turn->origin), "()");
    enclose_points(self, make_point_set(last_turn->destination), "[]");
}

/* The number of `count` cells that remain without the trailing spaces. */
static int get_trimmed_length(const char *cells, int count)
{
    while (count && cells[count - 1] == ' ')
        count--;
    return count;
}

static void write_trimmed_line(diagram *self, const char *cells, int count)
{
    mrs_append_bytes(&self->writer, cells, (size_t)get_trimmed_length(cells, count));
    mrs_append_char(&self->writer, '\n');
}

/* Writes the first `count` cells of a row of the board. */
static void write_board_cells(diagram *self, int row, int count)
{
    if (!self->use_color) {
        mrs_append_bytes(&self->writer, self->board.cells[row], (size_t)count);
        return;
    }
    bool is_point[MRS_GRID_MAX_COLUMNS] = {};
    for (unsigned point = 0; point < self->layout.point_count; point++)
        if (self->grid.points[point].row == row)
            is_point[self->grid.points[point].column] = true;
    for (int column = 0; column < count; column++)
        write_cell(self, self->board.cells[row][column], is_point[column]);
}

static void write_board_line(diagram *self, int row)
{
    write_board_cells(self, row,
                      get_trimmed_length(self->board.cells[row], self->grid.column_count));
    mrs_append_char(&self->writer, '\n');
}

/* Closes the bottom of a rack, with a joint under each wall. */
static void write_rack_base(diagram *self)
{
    const char *bottom_row = self->board.cells[self->grid.row_count - 1];
    mrs_append_format(&self->writer, "%*s", ROW_LABEL_WIDTH, "");
    for (int column = 0; column < self->grid.column_count; column++)
        write_cell(self, bottom_row[column] == '|' ? '+' : '-', false);
}

static void write_board_with_axes(diagram *self)
{
    const mrs_layout *layout = &self->layout;
    for (int row = 0; row < self->grid.row_count; row++) {
        const char *label = "";
        for (unsigned point = 0; point < layout->point_count; point++)
            if (self->grid.points[point].row == row)
                label = layout->rules->point_names[point] + layout->column_label_lengths[point];
        if (get_trimmed_length(self->board.cells[row], self->grid.column_count))
            mrs_append_format(&self->writer, "%*s ", ROW_LABEL_WIDTH - 1, label);
        write_board_line(self, row);
    }
    if (mrs_has_gravity(layout->rules))
        write_rack_base(self);
    char labels[ROW_LABEL_WIDTH + MRS_GRID_MAX_COLUMNS];
    memset(labels, ' ', sizeof labels);
    for (unsigned point = 0; point < layout->point_count; point++)
        memcpy(labels + ROW_LABEL_WIDTH + self->grid.points[point].column,
               layout->rules->point_names[point], layout->column_label_lengths[point]);
    mrs_append_char(&self->writer, '\n');
    write_trimmed_line(self, labels, ROW_LABEL_WIDTH + self->grid.column_count);
}

/* Writes the board and a copy with the names: side by side if they fit a terminal. */
static void write_board_with_names(diagram *self)
{
    const mrs_text_grid *grid = &self->grid;
    mrs_text_canvas names;
    mrs_rasterize_edges(&names, grid);
    for (unsigned point = 0; point < self->layout.point_count; point++) {
        int length = mrs_get_name_length(&self->layout, point);
        mrs_grid_cell cell = grid->points[point];
        memcpy(&names.cells[cell.row][cell.column - (length - 1) / 2],
               self->layout.rules->point_names[point], (size_t)length);
    }
    bool is_side_by_side = 2 * grid->column_count + BOARD_GAP <= TERMINAL_COLUMNS;
    if (!is_side_by_side) {
        for (int row = 0; row < grid->row_count; row++)
            write_board_line(self, row);
        mrs_append_char(&self->writer, '\n');
    }
    for (int row = 0; row < grid->row_count; row++) {
        if (is_side_by_side && get_trimmed_length(names.cells[row], grid->column_count))
            write_board_cells(self, row, grid->column_count + BOARD_GAP);
        write_trimmed_line(self, names.cells[row], grid->column_count);
    }
}

static void write_occluded_edges(diagram *self)
{
    const mrs_layout *layout = &self->layout;
    mrs_string_writer *writer = &self->writer;
    size_t line_start = 0; /* The offset of the current line; 0 before the first edge. */
    for (unsigned from = 0; from < layout->point_count; from++) {
        for (uint64_t ends = mrs_get_bits_above(layout->occluded_edges[from], from); ends;) {
            const char *from_name = layout->rules->point_names[from];
            const char *to_name = layout->rules->point_names[mrs_pop_lsb(&ends)];
            size_t length = strlen(from_name) + strlen(to_name) + 2;
            if (!line_start || writer->length - line_start + length > TERMINAL_COLUMNS) {
                line_start = writer->length + 1;
                mrs_append_string(writer, layout->has_edges ? "\nAlso joined:" : "\nJoined:");
            }
            mrs_append_format(writer, " %s-%s", from_name, to_name);
        }
    }
    if (line_start)
        mrs_append_char(writer, '\n');
}

static void write_point_list(diagram *self)
{
    const morris_rules *rules = self->layout.rules;
    int name_width = mrs_get_max_name_length(&self->layout);
    for (unsigned point = 0; point < rules->point_count; point++) {
        mrs_append_format(&self->writer, "%*s ", name_width, rules->point_names[point]);
        write_cell(self, get_point_symbol(&self->scene, point, '.'), true);
        if (rules->neighbors[point])
            mrs_append_string(&self->writer, "  joined to");
        for (uint64_t neighbors = rules->neighbors[point]; neighbors;)
            mrs_append_format(&self->writer, " %s", rules->point_names[mrs_pop_lsb(&neighbors)]);
        mrs_append_char(&self->writer, '\n');
    }
}

static void write_diagram(diagram *self)
{
    mrs_layout *layout = &self->layout;
    bool has_axes = layout->has_axes && mrs_fit_text_grid(&self->grid, layout, false) &&
                    mrs_can_label_axes(&self->grid);
    bool is_legible = (has_axes || mrs_fit_text_grid(&self->grid, layout, true)) &&
                      mrs_rasterize_edges(&self->board, &self->grid);
    if (!is_legible && !has_axes) {
        write_point_list(self);
        return;
    }
    if (!is_legible) { /* Draw the points alone, and list every edge under them. */
        memcpy(layout->occluded_edges, layout->rules->neighbors, sizeof layout->occluded_edges);
        layout->has_edges = false;
        mrs_rasterize_edges(&self->board, &self->grid);
    }
    draw_points(self);
    if (has_axes)
        write_board_with_axes(self);
    else
        write_board_with_names(self);
    write_occluded_edges(self);
}

size_t morris_game_draw_diagram(const morris_game *game, const morris_diagram_options *options,
                                char *buffer, size_t size)
{
    diagram self;
    self.writer = mrs_make_string_writer(buffer, size);
    morris_diagram_options settings;
    if (!game || mrs_read_sized_struct(options, &settings, sizeof settings, nullptr))
        return 0;
    self.use_color = settings.use_color;
    mrs_init_layout(&self.layout, morris_game_rules(game), settings.flip);
    mrs_init_scene(&self.scene, game, settings.show_last_turn, settings.show_lines);
    write_diagram(&self);
    return self.writer.length;
}

size_t morris_game_diagram(const morris_game *game, char *buffer, size_t size)
{
    return morris_game_draw_diagram(game, nullptr, buffer, size);
}
