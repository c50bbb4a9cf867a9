#include "director/model/outbox.h"

#include <stdlib.h>

const char *const command_words[] = {"spawn", "despawn",    "transform",   "order",
                                     "cue",   "place_item", "remove_item", NULL};

#define OWNER struct command
static const struct field command_fields[] = {
    FIELD("id", id, FIELD_SERIAL),
    FIELD_AMONG("type", type, command_words),
    FIELD("expires_s", expires_s, FIELD_REAL),
    FIELD("has_pos", has_pos, FIELD_BOOL),
    FIELD("has_value", has_value, FIELD_BOOL),
    FIELD("pos", pos, FIELD_VEC),
    FIELD("radius_m", radius_m, FIELD_REAL),
    FIELD("value", value, FIELD_REAL),
    FIELD("duration_s", duration_s, FIELD_REAL),
    FIELD("strength", strength, FIELD_REAL),
    FIELD("npc", npc, FIELD_TEXT),
    FIELD("item", item, FIELD_TEXT),
    FIELD("player", player, FIELD_TEXT),
    FIELD("target", target, FIELD_TEXT),
    FIELD("archetype", archetype, FIELD_TEXT),
    FIELD("delivery", delivery, FIELD_TEXT),
    FIELD("name", name, FIELD_TEXT),
    FIELD("label", label, FIELD_TEXT),
    FIELD("outcome", outcome, FIELD_TEXT),
    FIELD("style", style, FIELD_TEXT),
    FIELD("faction", faction, FIELD_TEXT),
    FIELD("area", area, FIELD_TEXT),
    FIELD("spawner", spawner, FIELD_TEXT),
    FIELD("encounter", encounter, FIELD_TEXT),
    FIELD("delivery_kind", delivery_kind, FIELD_TEXT),
    {0},
};
static const struct record command_record = {sizeof(OWNER), command_fields};
#undef OWNER

#define OWNER struct outbox
static const struct field outbox_fields[] = {
    FIELD_OF("commands", commands, FIELD_LIST, command_record),
    FIELD("issued", issued, FIELD_SERIAL),
    {0},
};
const struct record outbox_record = {sizeof(OWNER), outbox_fields};
#undef OWNER

struct command *outbox_add(struct outbox *outbox, enum command_type type, double expires_s)
{
    struct command *command = list_add_bounded(&outbox->commands, sizeof *command, OUTBOX_MAX);
    command->id = ++outbox->issued;
    command->type = type;
    command->expires_s = expires_s;
    return command;
}

void outbox_settle(struct outbox *outbox, int64_t ack, double time_s)
{
    size_t kept = 0;
    FOR_EACH (struct command, command, &outbox->commands) {
        if ((command->id <= ack && ack <= outbox->issued) || command->expires_s < time_s)
            free(command);
        else
            outbox->commands.items[kept++] = command;
    }
    outbox->commands.count = kept;
}

void outbox_recall(struct outbox *outbox, int64_t id)
{
    size_t low = 0;
    for (size_t high = outbox->commands.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int64_t found = ((const struct command *)outbox->commands.items[middle])->id;
        if (found == id) {
            free(list_take(&outbox->commands, middle));
            return;
        }
        if (found < id)
            low = middle + 1;
        else
            high = middle;
    }
}
