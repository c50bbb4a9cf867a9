/* From the body of a request to a frame. */
#ifndef PROTOCOL_FRAME_READ_H
#define PROTOCOL_FRAME_READ_H

#include "config/config.h"
#include "director/model/frame.h"
#include "json/fault.h"

struct frame_message {
    struct frame frame;
    const char *epoch;   /* NULL if it carries none */
    struct list notices; /* of struct notice; those with a topic are worth telling only once */
};

/* All that it fills lives in the arena. */
bool frame_read(const struct config *config, const char *body, size_t length, struct arena *arena,
                struct frame_message *message, struct fault *fault);

#endif
