#include "sim/wire.h"

#include "json/json_out.h"

static json_t *write_player(const struct rules *rules, const void *item)
{
    const struct player_report *player = item;
    const struct units directions = {.up_axis = rules->units.up_axis, .units_per_meter = 1};
    json_t *out = json_object();
    json_put_text(out, "id", player->id);
    json_put(out, "pos", json_position(&rules->units, player->pos));
    json_put(out, "facing", json_position(&directions, player->facing));
    json_put_text(out, "state", life_words[player->life]);
    FOR_EACH (const struct resource, resource, &rules->resources)
        json_put_number(out, resource->entry.name, player->resources[resource_index].level);
    json_t *tags = json_array();
    FOR_EACH (const char, tag, &player->tags)
        json_array_append_new(tags, json_text(tag));
    json_put(out, "tags", tags);
    return out;
}

static json_t *write_npc(const struct rules *rules, const void *item)
{
    const struct npc_report *npc = item;
    json_t *out = json_object();
    json_put_text(out, "id", npc->id);
    json_put_text(out, "archetype", npc->archetype);
    json_put(out, "pos", json_position(&rules->units, npc->pos));
    json_put_number(out, "health", greater(npc->health, 0.001)); /* 0 would mean dead */
    json_put_text(out, "state", alertness_words[npc->alertness]);
    json_put_given(out, "target", npc->target);
    if (npc->visible)
        json_put(out, "visible", json_true());
    return out;
}

static json_t *write_item(const struct rules *rules, const void *report)
{
    const struct item_report *item = report;
    json_t *out = json_object();
    json_put_text(out, "id", item->id);
    json_put_text(out, "name", item->name);
    json_put(out, "pos", json_position(&rules->units, item->pos));
    if (item->visible)
        json_put(out, "visible", json_true());
    return out;
}

static json_t *write_point(const struct rules *rules, const void *report)
{
    const struct point_report *point = report;
    return json_pack("{sosb}", "pos", json_position(&rules->units, point->pos), "visible",
                     point->visible);
}

static json_t *write_event(const struct rules *rules, const void *item)
{
    const struct event *event = item;
    json_t *out = json_object();
    json_put_text(out, "type", event_words[event->type]);
    json_put_given(out, "player", event->player);
    json_put_given(out, "npc", event->npc);
    json_put_given(out, "item", event->item);
    json_put_given(out, "name", event->name);
    json_put_given(out, "reason", event->reason);
    if (event->self_defense)
        json_put(out, "self_defense", json_true());
    if (event->type == EVENT_DOOR)
        json_put(out, "open", json_boolean(event->open));
    if (event->has_pos)
        json_put(out, "pos", json_position(&rules->units, event->pos));
    return out;
}

static json_t *write_list(const struct rules *rules, const struct list *list,
                          json_t *(*write)(const struct rules *, const void *))
{
    json_t *out = json_array();
    FOR_EACH (const void, item, list)
        json_array_append_new(out, write(rules, item));
    return out;
}

json_t *wire_write_frame(const struct rules *rules, const struct frame *frame)
{
    json_t *values = json_object();
    FOR_EACH (const struct value_report, value, &frame->values)
        json_put(values, value->name,
                 value->text ? json_text(value->text) : json_rounded(value->number));
    json_t *out = json_object();
    json_put(out, "seq", json_integer(frame->seq));
    json_put_number(out, "time", frame->time_s);
    json_put(out, "ack", json_integer(frame->ack));
    json_put(out, "players", write_list(rules, &frame->players, write_player));
    json_put(out, "npcs", write_list(rules, &frame->npcs, write_npc));
    if (frame->items.count)
        json_put(out, "items", write_list(rules, &frame->items, write_item));
    if (frame->spawn_points.count)
        json_put(out, "spawn_points", write_list(rules, &frame->spawn_points, write_point));
    json_put(out, "events", write_list(rules, &frame->events, write_event));
    json_put(out, "values", values);
    return out;
}

bool wire_read_command(const struct rules *rules, const json_t *json, struct command *command)
{
    const json_t *pos = json_object_get(json, "pos");
    int type = text_index(command_words, json_get_text(json, "type"));
    *command = (struct command){
        .id = json_integer_value(json_object_get(json, "id")),
        .type = type < 0 ? COMMAND_CUE : (enum command_type)type,
        .expires_s = json_get_number(json, "expires"),
        .has_pos = pos != NULL,
        .pos = units_from_game(&rules->units,
                               (struct vec){json_get_number(pos, "x"), json_get_number(pos, "y"),
                                            json_get_number(pos, "z")}),
        .radius_m = json_get_number(json, "radius") / rules->units.units_per_meter,
        .has_value = json_object_get(json, "value") != NULL,
        .value = json_get_number(json, "value"),
        .strength = json_get_number(json, "strength"),
        .duration_s = json_get_number(json, "duration_s"),
    };
    if (type < 0)
        return false;
#define TAKE(member) TEXT_SET(command->member, json_get_text(json, #member))
    TAKE(npc);
    TAKE(item);
    TAKE(player);
    TAKE(target);
    TAKE(archetype);
    TAKE(delivery);
    TAKE(delivery_kind);
    TAKE(name);
    TAKE(label);
    TAKE(outcome);
    TAKE(faction);
    TAKE(style);
    TAKE(area);
    TAKE(spawner);
    TAKE(encounter);
#undef TAKE
    return true;
}
