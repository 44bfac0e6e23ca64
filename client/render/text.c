#include "client/render/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { BOX = 0x7F }; /* has no glyph of its own */

typedef struct Span {
    const char *start, *end;
} Span;

Label label_of(const char *format, ...)
{
    Label label;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

Label label_of_count(uint64_t count, int width)
{
    Label label = label_of("%" PRIu64, count);
    for (const char *unit = "KMGTPE"; *unit != '\0' && text_width(label.text) > width; unit++) {
        label = count >= 1000 ? label_of("%" PRIu64 "%c", count / 1000, *unit)
                              : label_of(".%" PRIu64 "%c", count / 100, *unit);
        if (count < 1000) {
            break;
        }
        count /= 1000;
    }
    return label;
}

Label label_of_name(const char *name)
{
    const utf8proc_uint8_t *rest = (const utf8proc_uint8_t *)name;
    Label label = {0};

    for (size_t length = 0; *rest != '\0' && length < sizeof label.text - 1;) {
        utf8proc_int32_t character = 0;
        utf8proc_int32_t plain = BOX;
        utf8proc_ssize_t size = utf8proc_iterate(rest, -1, &character);

        rest += size > 0 ? size : 1;
        if (size < 0 ||
            utf8proc_decompose_char(character, &plain, 1, UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK,
                                    NULL) > 0) {
            label.text[length++] = (char)(plain >= ' ' && plain < BOX ? plain : BOX);
        }
    }
    return label;
}

Label label_of_duration(uint64_t ticks)
{
    uint64_t seconds = ticks / TICKS_PER_SECOND;
    return label_of("%" PRIu64 ":%02" PRIu64, seconds / 60, seconds % 60);
}

static Span whole(const char *text)
{
    return (Span){text, text + strlen(text)};
}

static int advance_of(char byte)
{
    int width = font_glyph(byte).width;
    return width == 0 ? 0 : width + 1;
}

static int span_width(Span span)
{
    int width = 0;
    for (const char *c = span.start; c < span.end; c++) {
        width += advance_of(*c);
    }
    return max_int(width - 1, 0);
}

static int draw_span(Frame *frame, Point at, Span span, int scale, Tone tone)
{
    for (const char *c = span.start; c < span.end; c++) {
        Glyph glyph = font_glyph(*c);
        for (int y = 0; y < GLYPH_HEIGHT; y++) {
            for (int x = 0; x < glyph.width; x++) {
                if (glyph_pixel(glyph, x, y)) {
                    frame_fill(frame, (Box){at.x + x * scale, at.y + y * scale, scale, scale},
                               tone);
                }
            }
        }
        at.x += advance_of(*c) * scale;
    }
    return at.x;
}

int text_width(const char *text)
{
    return span_width(whole(text));
}

int text_draw(Frame *frame, Point at, const char *text, Tone tone)
{
    return draw_span(frame, at, whole(text), 1, tone);
}

void text_draw_right(Frame *frame, Box box, const char *text, Tone tone)
{
    text_draw(frame, (Point){box.x + box.width - text_width(text), box.y}, text, tone);
}

void text_draw_centred(Frame *frame, int y, const char *text, Tone tone)
{
    text_draw(frame, (Point){(GRID_WIDTH - text_width(text)) / 2, y}, text, tone);
}

void text_draw_title(Frame *frame, int y, const char *text, Tone tone)
{
    int width = 2 * text_width(text);
    if (width <= GRID_WIDTH) {
        draw_span(frame, (Point){(GRID_WIDTH - width) / 2, y}, whole(text), 2, tone);
    } else {
        text_draw_centred(frame, y + GLYPH_HEIGHT / 2, text, tone);
    }
}

/* Takes a line off the front of `*rest`. Only a word wider than the line is split. */
static Span take_line(const char **rest, int width)
{
    Span line = {*rest, *rest};
    const char *last_space = NULL;

    for (int used = 0; *line.end != '\0' && *line.end != '\n'; line.end++) {
        last_space = *line.end == ' ' ? line.end : last_space;
        used += advance_of(*line.end);
        if (used - 1 > width && line.end > line.start) {
            line.end = last_space != NULL ? last_space : line.end;
            break;
        }
    }
    *rest = line.end + strspn(line.end, " ");
    *rest += **rest == '\n';
    return line;
}

static int count_lines(const char *text, int width)
{
    int count = 0;
    for (; *text != '\0'; count++) {
        take_line(&text, width);
    }
    return count;
}

Box text_block_box(const char *text)
{
    Box box = {0, 0, 0, count_lines(text, GRID_WIDTH) * LINE_HEIGHT - 1};

    while (*text != '\0') {
        box.width = max_int(box.width, span_width(take_line(&text, GRID_WIDTH)));
    }
    return box;
}

static int page_showing(const Paragraph *paragraph, int page_count)
{
    if (paragraph->elapsed_ticks >= paragraph->total_ticks) {
        return page_count - 1;
    }
    return (int)((int64_t)paragraph->elapsed_ticks * page_count / paragraph->total_ticks);
}

void text_draw_paragraph(Frame *frame, const Paragraph *paragraph, Tone tone)
{
    Box box = paragraph->box;
    int line_count = max_int(count_lines(paragraph->text, box.width), 1);
    int room = max_int((box.height + 1) / LINE_HEIGHT, 1);
    int page_count = (line_count + room - 1) / room;
    int page_lines = (line_count + page_count - 1) / page_count;
    int first = page_showing(paragraph, page_count) * page_lines;
    int top = box.y + (box.height + 1 - page_lines * LINE_HEIGHT) / 2;
    const char *rest = paragraph->text;

    for (int i = 0; i < first + page_lines; i++) {
        Span line = take_line(&rest, box.width);
        if (i >= first) {
            Point at = {box.x + (box.width - span_width(line)) / 2,
                        top + (i - first) * LINE_HEIGHT};
            draw_span(frame, at, line, 1, tone);
        }
    }
}
