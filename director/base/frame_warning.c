#include "director/base/frame_warning.h"

#include "director/base/text.h"

enum { ONCE_MAX = 64 };

void frame_warnings_add_once(struct list *notices, struct arena *arena, const char *topic,
                             const char *format, va_list arguments)
{
    if (notices->count >= ONCE_MAX)
        return;
    char text[MESSAGE_SIZE];
    text_vformat(text, sizeof text, format, arguments);
    topic = topic ? topic : text;
    FOR_EACH (const struct frame_warning, notice, notices)
        if (notice->topic && text_equal(notice->topic, topic))
            return;
    struct frame_warning *notice = arena_take(arena, sizeof *notice);
    *notice = (struct frame_warning){arena_text(arena, topic), arena_text(arena, text)};
    list_push_in(arena, notices, notice);
}
