/* Nothing is checked here: what is wrong in the structs is as wrong in the JSON. */
#include "embed/frame_structs.h"

#include "embed/sized.h"

struct writing {
    const director_frame *given;
    struct dump *out;
};

static void separate(struct dump *out)
{
    char last = out->text[out->length - 1];
    if (last != '{' && last != '[')
        dump_raw(out, ",");
}

/* frame_read takes raw control characters, and mends bytes that are not UTF-8. */
static void write_string(struct dump *out, const char *prefix, const char *text)
{
    dump_raw(out, "\"");
    dump_raw(out, prefix);
    while (text && *text) {
        size_t plain = strcspn(text, "\"\\");
        dump_bytes(out, text, plain);
        text += plain;
        if (*text)
            dump_bytes(out, (char[]){'\\', *text++}, 2);
    }
    dump_raw(out, "\"");
}

static void write_number(struct dump *out, double number)
{
    if (isfinite(number))
        dump_exact_number(out, number);
    else
        dump_raw(out, "nan");
}

static void put_prefixed_key(struct dump *out, const char *prefix, const char *key)
{
    separate(out);
    write_string(out, prefix, key);
    dump_raw(out, ":");
}

static void put_raw(struct dump *out, const char *key, const char *json)
{
    put_prefixed_key(out, key, NULL);
    dump_raw(out, json);
}

static void put_text(struct dump *out, const char *key, const char *text)
{
    if (!text_given(text))
        return;
    put_raw(out, key, "");
    write_string(out, "", text);
}

static void put_flag(struct dump *out, const char *key, bool flag)
{
    if (flag)
        put_raw(out, key, "true");
}

static void put_number(struct dump *out, const char *key, double number)
{
    put_raw(out, key, "");
    write_number(out, number);
}

static void put_unless_zero(struct dump *out, const char *key, double number)
{
    if (number != 0)
        put_number(out, key, number);
}

static void put_serial(struct dump *out, const char *key, int64_t serial)
{
    if (!serial)
        return;
    put_raw(out, key, "");
    dump_json_new(out, json_integer(serial));
}

static void put_vec(struct dump *out, const char *key, director_vec vec)
{
    put_raw(out, key, "{");
    put_number(out, "x", vec.x);
    put_number(out, "y", vec.y);
    put_number(out, "z", vec.z);
    dump_raw(out, "}");
}

/* `first` stands for the first of the words. Any number that has no word is written as it is. */
static void put_word(struct dump *out, const char *key, int32_t number, int32_t first,
                     const char *const *words)
{
    for (int32_t i = 0; words[i]; i++) {
        if (number == first + i) {
            put_text(out, key, words[i]);
            return;
        }
    }
    put_serial(out, key, number);
}

static void put_tags(struct dump *out, const char *const *tags, size_t count)
{
    if (!count)
        return;
    put_raw(out, "tags", "[");
    for (size_t i = 0; i < count; i++) {
        separate(out);
        write_string(out, "", tags[i]);
    }
    dump_raw(out, "]");
}

static void put_list(const struct writing *to, const char *key, const void *items, size_t count,
                     size_t item_size, void (*put_keys)(const struct writing *, const void *))
{
    if (!count)
        return;
    put_raw(to->out, key, "[");
    for (size_t i = 0; i < count; i++) {
        dump_raw(to->out, i ? ",{" : "{");
        put_keys(to, (const char *)items + i * item_size);
        dump_raw(to->out, "}");
    }
    dump_raw(to->out, "]");
}

static void put_value(const struct writing *to, const void *hosts)
{
    director_value value;
    sized_copy(&value, sizeof value, hosts, to->given->value_size);
    put_text(to->out, "name", value.name);
    put_raw(to->out, "value", "");
    if (value.text)
        write_string(to->out, "", value.text);
    else
        write_number(to->out, value.number);
}

static void put_amount(struct dump *out, const char *prefix, const char *name, double amount)
{
    put_prefixed_key(out, prefix, name);
    write_number(out, amount);
}

static void put_player(const struct writing *to, const void *hosts)
{
    struct dump *out = to->out;
    director_player player;
    sized_copy(&player, sizeof player, hosts, to->given->player_size);
    put_text(out, "id", player.id);
    put_vec(out, "pos", player.pos);
    put_vec(out, "facing", player.facing);
    put_word(out, "state", player.state, DIRECTOR_ALIVE, life_words);
    put_text(out, "area", player.area);
    put_tags(out, player.tags, player.tag_count);
    put_list(to, "values", player.values, player.value_count, to->given->value_size, put_value);
    for (size_t i = 0; i < player.resource_count; i++) {
        director_resource resource;
        SIZED_ITEM(&resource, player.resources, to->given->resource_size, i);
        if (!resource.omits_level)
            put_amount(out, "", resource.name, resource.level);
        if (resource.max != 0)
            put_amount(out, "max_", resource.name, resource.max);
        if (resource.has_spent)
            put_amount(out, "spent_", resource.name, resource.spent);
    }
}

static void put_npc(const struct writing *to, const void *hosts)
{
    struct dump *out = to->out;
    director_npc npc;
    sized_copy(&npc, sizeof npc, hosts, to->given->npc_size);
    put_text(out, "id", npc.id);
    put_text(out, "archetype", npc.archetype);
    put_vec(out, "pos", npc.pos);
    if (npc.has_health)
        put_number(out, "health", npc.health);
    put_word(out, "state", npc.state, DIRECTOR_IDLE, alertness_words);
    put_text(out, "target", npc.target);
    put_unless_zero(out, "max_health", npc.has_health ? npc.max_health : 0);
    put_flag(out, "visible", npc.visible);
    put_text(out, "area", npc.area);
    put_tags(out, (const char *[]){"scripted"}, npc.scripted);
}

static void put_item(const struct writing *to, const void *hosts)
{
    director_item item;
    sized_copy(&item, sizeof item, hosts, to->given->item_size);
    put_text(to->out, "id", item.id);
    put_text(to->out, "name", item.name);
    put_vec(to->out, "pos", item.pos);
    put_flag(to->out, "visible", item.visible);
    put_text(to->out, "area", item.area);
}

static void put_point(const struct writing *to, const void *hosts)
{
    director_spawn_point point;
    sized_copy(&point, sizeof point, hosts, to->given->spawn_point_size);
    put_vec(to->out, "pos", point.pos);
    if (point.view == DIRECTOR_VISIBLE || point.view == DIRECTOR_HIDDEN)
        put_number(to->out, "visible", point.view == DIRECTOR_VISIBLE);
    else if (point.view)
        put_text(to->out, "visible", "unknown");
    put_serial(to->out, "capacity", point.capacity);
    put_text(to->out, "area", point.area);
    put_tags(to->out, point.tags, point.tag_count);
}

static void put_event(const struct writing *to, const void *hosts)
{
    struct dump *out = to->out;
    director_event event;
    sized_copy(&event, sizeof event, hosts, to->given->event_size);
    put_word(out, "type", event.type, DIRECTOR_EVENT_CRIME, event_words);
    put_serial(out, "id", event.id);
    put_serial(out, "command", event.command);
    put_text(out, "player", event.player);
    put_text(out, "npc", event.npc);
    put_text(out, "item", event.item);
    put_text(out, "name", event.name);
    put_text(out, "source", event.source);
    put_text(out, "reason", event.reason);
    put_text(out, "area", event.area);
    put_text(out, "outcome", event.outcome);
    put_flag(out, "unwitnessed", event.unwitnessed);
    put_flag(out, "self_defense", event.self_defense);
    put_flag(out, "open", event.open);
    put_unless_zero(out, "amount", event.amount);
    put_unless_zero(out, "seconds", event.seconds);
    if (event.has_pos)
        put_vec(out, "pos", event.pos);
}

const char *frame_structs_write(const director_frame *given, struct dump *out)
{
    const struct writing to = {given, out};
    out->length = 0;
    dump_raw(out, "{");
    put_number(out, "time", given->time);
    put_serial(out, "seq", given->seq);
    put_serial(out, "ack", given->ack);
    put_flag(out, "partial", given->partial);
    put_list(&to, "values", given->values, given->value_count, given->value_size, put_value);
    put_list(&to, "players", given->players, given->player_count, given->player_size, put_player);
    put_list(&to, "npcs", given->npcs, given->npc_count, given->npc_size, put_npc);
    put_list(&to, "items", given->items, given->item_count, given->item_size, put_item);
    put_list(&to, "spawn_points", given->spawn_points, given->spawn_point_count,
             given->spawn_point_size, put_point);
    put_list(&to, "events", given->events, given->event_count, given->event_size, put_event);
    dump_bytes(out, "}", sizeof "}");
    return out->text;
}
