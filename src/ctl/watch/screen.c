#include "ctl/watch/screen.h"

#include "ctl/common/ctl.h"
#include "platform/terminal.h"
#include "util/utf8.h"

enum { TEXT_SIZE = 2048, LEVELS = 7 };

static void meet_terminal(struct screen *screen)
{
    screen->unicode = terminal_use_unicode();
    screen->colour = !text_given(getenv("NO_COLOR"));
    screen->begun = true;
    fputs("\033[H\033[J", stdout);
}

void screen_begin(struct screen *screen)
{
    if (!screen->begun)
        meet_terminal(screen);
    struct terminal_size size = terminal_size();
    /* Writing to the last column or ending the last row would wrap or scroll. */
    screen->columns = (size.columns > 1 ? size.columns : 80) - 1;
    screen->rows = (size.rows > 1 ? size.rows : 24) - 1;
    screen->column = screen->row = 0;
    fputs("\033[H", stdout);
}

/* Writes as much as ends before `last_column`. */
static void put_text(struct screen *screen, enum ink ink, const char *raw, int last_column)
{
    static const char *const codes[] = {[INK_BOLD] = "1",
                                        [INK_FAINT] = "2",
                                        [INK_GOOD] = "36",
                                        [INK_HOT] = "33",
                                        [INK_BAD] = "1;31"};
    if (screen->row >= screen->rows)
        return;
    char text[TEXT_SIZE];
    utf8_printable(text, sizeof text, raw);
    if (screen->colour && ink != INK_PLAIN)
        printf("\033[%sm", codes[ink]);
    for (const char *at = text; *at; at += utf8_valid_length(at)) {
        size_t length = utf8_valid_length(at);
        int width = length == 1 ? 1 : -1;
        if (width < 0 && screen->unicode)
            width = terminal_width_of(at, length);
        if (screen->column + abs(width) > last_column)
            break;
        fwrite(width < 0 ? "?" : at, 1, width < 0 ? 1 : length, stdout);
        screen->column += abs(width);
    }
    if (screen->colour && ink != INK_PLAIN)
        fputs("\033[m", stdout);
}

void screen_put(struct screen *screen, enum ink ink, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    put_text(screen, ink, text, screen->columns);
}

void screen_put_cell(struct screen *screen, enum ink ink, int columns, const char *text)
{
    int end = (int)lesser(screen->column + columns, screen->columns);
    put_text(screen, ink, text, end);
    screen_put(screen, INK_PLAIN, "%*s", (int)greater(0, end - screen->column), "");
}

void screen_put_wrapped(struct screen *screen, enum ink ink, const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (screen->column > 0 && screen->column + length > screen->columns)
            screen_end_line(screen);
        screen_put(screen, ink, "%.*s ", length, text);
        text += length + (text[length] == ' ');
    }
    screen_end_line(screen);
}

void screen_put_sparkline(struct screen *screen, enum ink ink, const double *values, size_t count,
                          double top)
{
    /* A full block would run into the line above. */
    static const char *const blocks[LEVELS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    static const char *const marks[LEVELS] = {"_", ".", "-", "=", "+", "*", "#"};
    char line[TEXT_SIZE] = "";
    char *end = line;
    for (size_t i = 0; i < count && end + sizeof "▇" < line + sizeof line; i++) {
        double level = isnan(values[i]) ? 0 : clamp(values[i] / top * LEVELS, 0, LEVELS - 1);
        end = stpcpy(end, isnan(values[i]) ? " " : (screen->unicode ? blocks : marks)[(int)level]);
    }
    put_text(screen, ink, line, screen->columns);
}

void screen_end_line(struct screen *screen)
{
    if (screen->row++ < screen->rows)
        fputs("\033[K\n", stdout);
    screen->column = 0;
}

void screen_end(const struct screen *screen)
{
    if (screen->begun)
        fputs("\033[J", stdout);
}
