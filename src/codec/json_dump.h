/* Writing replies: the same text as jansson's own dump gives, for less CPU. */
#ifndef CODEC_JSON_DUMP_H
#define CODEC_JSON_DUMP_H

#include <jansson.h>

/* As json_dump_callback with JSON_OUT_FLAGS, in few and large pieces. */
void json_dump_reply(const json_t *json, json_dump_callback_t write, void *context);

#endif
