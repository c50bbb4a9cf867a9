/* The game's side of the protocol: frames to JSON, and commands from it. */
#ifndef SIM_WIRE_H
#define SIM_WIRE_H

#include <jansson.h>

#include "director/model/frame.h"
#include "director/model/outbox.h"
#include "director/rules/rules.h"

json_t *wire_write_frame(const struct rules *rules, const struct frame *frame);
/* False for a type that is not known, of which only the id is filled. */
bool wire_read_command(const struct rules *rules, const json_t *json, struct command *command);

#endif
