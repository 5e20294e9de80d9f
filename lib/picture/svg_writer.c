/* svg_writer.c: see svg_writer.h. */
#include "picture/svg_writer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long mrs_svg_round(double length)
{
    return lround(length + 1e-4);
}

/* Appends `prefix` and the rounded `length`. Numbers are most of a picture, and this is several
 * times faster than printf. */
static void write_length(mrs_string_writer *writer, const char *prefix, double length)
{
    char digits[24], *end = digits + sizeof digits, *start = end;
    long number = mrs_svg_round(length);
    for (long remaining = labs(number); remaining || start == end; remaining /= 10)
        *--start = (char)('0' + remaining % 10);
    if (number < 0)
        *--start = '-';
    mrs_append_string(writer, prefix);
    mrs_append_bytes(writer, start, (size_t)(end - start));
}

/* The replacement for the `length`-byte character at `bytes`, or null if it needs none. A `length`
 * of 0 is invalid UTF-8. XML cannot represent that, control characters, U+FFFE or U+FFFF; and a C1
 * control would act on a terminal to which the picture is printed. */
static const char *get_replacement(const char *bytes, size_t length)
{
    if (!length || (length == 3 && memcmp(bytes, "\xef\xbf", 2) == 0 && (bytes[2] & 0x3f) >= 0x3e))
        return "\xef\xbf\xbd";
    unsigned first_byte = (unsigned char)bytes[0];
    if (first_byte < ' ' || first_byte == 0x7f ||
        (first_byte == 0xc2 && (unsigned char)bytes[1] < 0xa0))
        return " ";
    return first_byte == '&'   ? "&amp;"
           : first_byte == '<' ? "&lt;"
           : first_byte == '>' ? "&gt;"
                               : nullptr;
}

static void write_escaped_text(mrs_string_writer *writer, const char *text, size_t length)
{
    for (size_t offset = 0; offset < length;) {
        size_t character_length = mrs_get_utf8_length(text + offset, length - offset);
        const char *replacement = get_replacement(text + offset, character_length);
        if (replacement)
            mrs_append_string(writer, replacement);
        else
            mrs_append_bytes(writer, text + offset, character_length);
        offset += character_length ? character_length : 1;
    }
}

void mrs_svg_write_title(mrs_string_writer *writer, const char *title)
{
    mrs_append_string(writer, "<title>");
    write_escaped_text(writer, title, strlen(title));
    mrs_append_string(writer, "</title>\n");
}

void mrs_svg_begin_document(mrs_string_writer *writer, mrs_vec2 size, double display_width,
                            const char *title)
{
    mrs_append_format(
        writer,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%lld\" height=\"%lld\" "
        "viewBox=\"0 0 %ld %ld\" role=\"img\" font-family=\"sans-serif\" "
        "text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
        llround(display_width), llround(ceil(size.y * display_width / size.x)), lround(size.x),
        lround(size.y));
    if (*title)
        mrs_svg_write_title(writer, title);
}

void mrs_svg_end_document(mrs_string_writer *writer)
{
    mrs_append_string(writer, "</svg>\n");
}

/* Closes the open attribute value, appends `style`, and ends the element. */
MRS_PRINTF(2, 0)
static void end_element(mrs_string_writer *writer, const char *style, va_list arguments)
{
    char attributes[160];
    [[maybe_unused]] int length = vsnprintf(attributes, sizeof attributes, style, arguments);
    assert((size_t)length < sizeof attributes);
    mrs_append_char(writer, '"');
    mrs_append_string(writer, attributes);
    mrs_append_string(writer, "/>\n");
}

void mrs_svg_draw_circle(mrs_string_writer *writer, mrs_vec2 center, double radius,
                         const char *style, ...)
{
    write_length(writer, "<circle cx=\"", center.x);
    write_length(writer, "\" cy=\"", center.y);
    write_length(writer, "\" r=\"", radius);
    va_list arguments;
    va_start(arguments, style);
    end_element(writer, style, arguments);
    va_end(arguments);
}

void mrs_svg_draw_rectangle(mrs_string_writer *writer, mrs_vec2 top_left, mrs_vec2 size,
                            double corner_radius, const char *style, ...)
{
    write_length(writer, "<rect x=\"", top_left.x);
    write_length(writer, "\" y=\"", top_left.y);
    write_length(writer, "\" width=\"", size.x);
    write_length(writer, "\" height=\"", size.y);
    write_length(writer, "\" rx=\"", corner_radius);
    va_list arguments;
    va_start(arguments, style);
    end_element(writer, style, arguments);
    va_end(arguments);
}

void mrs_svg_begin_path(mrs_string_writer *writer)
{
    mrs_append_string(writer, "<path d=\"");
}

void mrs_svg_add_command(mrs_string_writer *writer, char command, mrs_vec2 location)
{
    write_length(writer, (const char[]){command, '\0'}, location.x);
    write_length(writer, " ", location.y);
}

void mrs_svg_add_arc(mrs_string_writer *writer, double radius, bool is_clockwise, mrs_vec2 end)
{
    mrs_append_format(writer, "A%ld %ld 0 0 %d", mrs_svg_round(radius), mrs_svg_round(radius),
                      is_clockwise);
    mrs_svg_add_command(writer, ' ', end);
}

void mrs_svg_end_path(mrs_string_writer *writer, const char *style, ...)
{
    va_list arguments;
    va_start(arguments, style);
    end_element(writer, style, arguments);
    va_end(arguments);
}

double mrs_svg_estimate_text_width(const char *text, size_t length)
{
    double width_em = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned byte = (unsigned char)text[i];
        /* Characters of three or four bytes are mostly East Asian, with square glyphs. */
        width_em += byte >= 0xe0 ? 1.05 : (byte & 0xc0) == 0x80 ? 0 : 0.62;
    }
    return width_em * MRS_SVG_FONT_SIZE;
}

void mrs_svg_draw_label(mrs_string_writer *writer, mrs_vec2 center, double max_width,
                        mrs_color color, const char *text, size_t length)
{
    double width = mrs_svg_estimate_text_width(text, length);
    double font_size = width > max_width
                           ? fmax(1, floor(MRS_SVG_FONT_SIZE * max_width / width + 1e-4))
                           : MRS_SVG_FONT_SIZE;
    /* Not every renderer supports dominant-baseline, so the baseline is offset explicitly. */
    write_length(writer, "<text x=\"", center.x);
    write_length(writer, "\" y=\"", center.y + 0.33 * font_size);
    write_length(writer, "\" font-size=\"", font_size);
    mrs_append_format(writer, "\"" MRS_SVG_FILL ">", color);
    write_escaped_text(writer, text, length);
    mrs_append_string(writer, "</text>\n");
}
