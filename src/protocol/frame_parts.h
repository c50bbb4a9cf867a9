/* What the frame reader's files share. */
#ifndef PROTOCOL_FRAME_PARTS_H
#define PROTOCOL_FRAME_PARTS_H

#include "json/fields.h"
#include "protocol/frame_read.h"

struct frame_reader {
    struct reader json;
    const struct rules *rules;
    struct frame_message *message;
    const char *list; /* the list and the member being read, for warnings */
    size_t index;
    const char *bad_field, *bad_why; /* what makes this member unusable */
};

/* Each reads the keys of an object that has been entered, and returns NULL to leave it out. */
void *frame_read_player(struct frame_reader *in);
void *frame_read_npc(struct frame_reader *in);
void *frame_read_item(struct frame_reader *in);
void *frame_read_point(struct frame_reader *in);
void *frame_read_event(struct frame_reader *in);
void frame_read_values(struct frame_reader *in, struct list *values);

/* Warns once for each distinct text. */
void frame_warn_once(struct frame_reader *in, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Warns on every frame, about the member being read. */
void frame_warn(struct frame_reader *in, const char *field, const char *id, const char *why,
                const char *outcome);
/* Skips the value of a key that is not known. */
void frame_skip_unknown(struct frame_reader *in, const char *key, const char *holder);

/* Marks the member unusable; the first cause is kept. */
void frame_spoil(struct frame_reader *in, const char *field, const char *why);
/* Warns if the member is unusable, and returns whether it is. */
bool frame_is_spoiled(struct frame_reader *in, const char *id);

/* These spoil the member if the field is wrong. */
void frame_take_text(struct frame_reader *in, const char *field, size_t size, const char **text);
bool frame_take_position(struct frame_reader *in, struct vec *pos);
void frame_take_flag(struct frame_reader *in, const char *field, bool *flag);

#endif
