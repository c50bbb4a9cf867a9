/* What the frame reader's files share, with each other and with the library's reader of structs. */
#ifndef PROTOCOL_FRAME_PARTS_H
#define PROTOCOL_FRAME_PARTS_H

#include "json/fields.h"
#include "protocol/frame_read.h"

#define FRAME_TIME_MAX_S 1e13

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
void frame_warn_once(struct frame_reader *in, const char *format, ...) PRINTF_LIKE(2, 3);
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

/* A built-in tag in its usual spelling, or any other as it is. */
const char *frame_usual_tag(const char *tag);
/* Brings the health to between 0 and 1. False if it is above 1 with no maximum to go by. */
bool frame_scale_health(struct npc_report *npc, double max_health);
/* For an event whose fields are all read. Returns one that it needs and lacks, or NULL. */
const char *frame_finish_event(struct event *event);

#endif
