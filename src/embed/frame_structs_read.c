#include "embed/frame_structs.h"

#include "embed/sized.h"
#include "protocol/frame_parts.h"
#include "util/utf8.h"

_Static_assert(DIRECTOR_SPECTATING - 1 == LIFE_SPECTATING && DIRECTOR_COMBAT - 0 == NPC_COMBAT &&
                   DIRECTOR_EVENT_TIME_SKIPPED - 1 == EVENT_TIME_SKIPPED,
               "director.h lists its words in the model's order");

struct reading {
    const struct rules *rules;
    const director_frame *given;
    struct arena *arena;
    bool is_amiss;
};

static bool is_broken(const void *items, size_t count, size_t item_size)
{
    return count && (!items || !sized_is_sound(item_size));
}

static const char *find_broken_inner_list(const director_frame *given)
{
    for (size_t i = 0; i < given->player_count; i++) {
        director_player player;
        SIZED_ITEM(&player, given->players, given->player_size, i);
        if (is_broken(player.resources, player.resource_count, given->resource_size))
            return "a player's resources";
        if (is_broken(player.values, player.value_count, given->value_size))
            return "a player's values";
        if (player.tag_count && !player.tags)
            return "a player's tags";
    }
    for (size_t i = 0; i < given->spawn_point_count; i++) {
        director_spawn_point point;
        SIZED_ITEM(&point, given->spawn_points, given->spawn_point_size, i);
        if (point.tag_count && !point.tags)
            return "a spawn point's tags";
    }
    return NULL;
}

const char *frame_structs_find_broken_list(const director_frame *given)
{
    if (is_broken(given->players, given->player_count, given->player_size))
        return "players";
    if (is_broken(given->npcs, given->npc_count, given->npc_size))
        return "npcs";
    if (is_broken(given->items, given->item_count, given->item_size))
        return "items";
    if (is_broken(given->spawn_points, given->spawn_point_count, given->spawn_point_size))
        return "spawn_points";
    if (is_broken(given->events, given->event_count, given->event_size))
        return "events";
    if (is_broken(given->values, given->value_count, given->value_size))
        return "values";
    return find_broken_inner_list(given);
}

static void expect(struct reading *in, bool holds)
{
    in->is_amiss |= !holds;
}

static const char *take_text(struct reading *in, const char *text, size_t size)
{
    if (!text_given(text))
        return NULL;
    size_t length = 0;
    while (text[length]) {
        size_t bytes = (signed char)text[length] > 0 ? 1 : utf8_valid_length(text + length);
        if (!bytes)
            break;
        length += bytes;
    }
    expect(in, !text[length] && length < size);
    return text;
}

static const char *take_required(struct reading *in, const char *text, size_t size)
{
    expect(in, text_given(text));
    return take_text(in, text, size);
}

static double take_number(struct reading *in, double number)
{
    expect(in, fabs(number) <= FIELD_NUMBER_MAX);
    return number;
}

static int64_t take_serial(struct reading *in, int64_t serial)
{
    expect(in, serial >= 0 && serial <= (int64_t)FIELD_SERIAL_MAX);
    return serial;
}

static struct vec take_vec(struct reading *in, director_vec vec)
{
    expect(in, fabs(vec.x) <= FIELD_COORDINATE_MAX && fabs(vec.y) <= FIELD_COORDINATE_MAX &&
                   fabs(vec.z) <= FIELD_COORDINATE_MAX);
    return (struct vec){vec.x, vec.y, vec.z};
}

static struct vec take_position(struct reading *in, director_vec pos)
{
    return units_from_game(&in->rules->units, take_vec(in, pos));
}

static struct list take_tags(struct reading *in, const char *const *given, size_t count)
{
    struct list tags = {0};
    expect(in, count <= TAGS_MAX);
    for (size_t i = 0; i < count && !in->is_amiss; i++)
        if (take_required(in, given[i], NAME_SIZE))
            list_push_in(in->arena, &tags, (void *)frame_usual_tag(given[i]));
    return tags;
}

struct list_kind {
    size_t host_size, report_size;
    void (*read)(struct reading *in, const void *given, void *report);
    int most;
};

static struct list take_list(struct reading *in, const void *items, size_t count,
                             struct list_kind kind)
{
    expect(in, count <= (size_t)kind.most);
    if (!count || in->is_amiss)
        return (struct list){0};
    struct list list = {arena_take(in->arena, count * sizeof(void *)), count, count};
    char *reports = arena_take(in->arena, count * kind.report_size);
    for (size_t i = 0; i < count; i++) {
        list.items[i] = reports + i * kind.report_size;
        kind.read(in, (const char *)items + i * kind.host_size, list.items[i]);
    }
    return list;
}

static void read_value(struct reading *in, const void *hosts, void *report)
{
    director_value given;
    sized_copy(&given, sizeof given, hosts, in->given->value_size);
    struct value_report *value = report;
    value->name = take_required(in, given.name, NAME_SIZE);
    value->text = given.text;
    value->number =
        given.text ? take_text(in, given.text, NAME_SIZE) != NULL : take_number(in, given.number);
}

static struct list take_values(struct reading *in, const director_value *values, size_t count)
{
    return take_list(in, values, count,
                     (struct list_kind){in->given->value_size, sizeof(struct value_report),
                                        read_value, VALUES_MAX});
}

static void read_resource(struct reading *in, const director_resource *given,
                          struct resource_report *reports)
{
    int index = entry_index(&in->rules->resources, given->name);
    expect(in, index >= 0);
    if (index < 0)
        return;
    struct resource_report *report = &reports[index];
    if (!given->omits_level) {
        report->has_level = true;
        report->level = take_number(in, given->level);
    }
    if (given->max != 0)
        report->max = take_number(in, given->max);
    if (given->has_spent) {
        report->has_total = true;
        report->total_spent = take_number(in, given->spent);
    }
}

static void read_player(struct reading *in, const void *hosts, void *report)
{
    director_player given;
    sized_copy(&given, sizeof given, hosts, in->given->player_size);
    struct player_report *player = report;
    player->id = take_required(in, given.id, ID_SIZE);
    player->area = take_text(in, given.area, NAME_SIZE);
    player->pos = take_position(in, given.pos);
    player->facing = units_from_game(&in->rules->units, vec_unit(take_vec(in, given.facing)));
    expect(in, given.state >= 0 && given.state <= DIRECTOR_SPECTATING);
    player->states_life = given.state > 0;
    player->life = given.state > 0 ? (enum life)(given.state - 1) : LIFE_ALIVE;
    player->tags = take_tags(in, given.tags, given.tag_count);
    player->values = take_values(in, given.values, given.value_count);
    player->resources =
        arena_take(in->arena, in->rules->resources.count * sizeof *player->resources);
    for (size_t i = 0; i < given.resource_count; i++) {
        director_resource resource;
        SIZED_ITEM(&resource, given.resources, in->given->resource_size, i);
        read_resource(in, &resource, player->resources);
    }
}

static void read_npc(struct reading *in, const void *hosts, void *report)
{
    director_npc given;
    sized_copy(&given, sizeof given, hosts, in->given->npc_size);
    struct npc_report *npc = report;
    npc->id = take_required(in, given.id, ID_SIZE);
    npc->archetype = take_required(in, given.archetype, NAME_SIZE);
    npc->target = take_text(in, given.target, ID_SIZE);
    npc->area = take_text(in, given.area, NAME_SIZE);
    npc->pos = take_position(in, given.pos);
    expect(in, given.state >= DIRECTOR_IDLE && given.state <= DIRECTOR_COMBAT);
    npc->alertness = (enum alertness)given.state;
    npc->visible = given.visible;
    npc->scripted = given.scripted;
    npc->has_health = given.has_health;
    if (given.has_health) {
        npc->health = take_number(in, given.health);
        expect(in, frame_scale_health(npc, take_number(in, given.max_health)));
    }
}

static void read_item(struct reading *in, const void *hosts, void *report)
{
    director_item given;
    sized_copy(&given, sizeof given, hosts, in->given->item_size);
    *(struct item_report *)report =
        (struct item_report){.id = take_required(in, given.id, ID_SIZE),
                             .name = take_required(in, given.name, NAME_SIZE),
                             .area = take_text(in, given.area, NAME_SIZE),
                             .visible = given.visible,
                             .pos = take_position(in, given.pos)};
}

static void read_point(struct reading *in, const void *hosts, void *report)
{
    director_spawn_point given;
    sized_copy(&given, sizeof given, hosts, in->given->spawn_point_size);
    expect(in, given.view >= 0 && given.view <= DIRECTOR_HIDDEN);
    expect(in, given.capacity >= 0 && given.capacity <= POINT_CAPACITY_MAX);
    *(struct point_report *)report =
        (struct point_report){.pos = take_position(in, given.pos),
                              .visible = given.view == DIRECTOR_VISIBLE,
                              .hidden = given.view == DIRECTOR_HIDDEN,
                              .capacity = given.capacity,
                              .area = take_text(in, given.area, NAME_SIZE),
                              .tags = take_tags(in, given.tags, given.tag_count)};
}

static void read_event(struct reading *in, const void *hosts, void *report)
{
    director_event given;
    sized_copy(&given, sizeof given, hosts, in->given->event_size);
    expect(in, given.type >= DIRECTOR_EVENT_CRIME && given.type <= DIRECTOR_EVENT_TIME_SKIPPED);
    expect(in, given.seconds >= 0 && given.seconds <= NEVER_S);
    if (in->is_amiss)
        return;
    struct event *event = report;
    *event = (struct event){.type = (enum event_type)(given.type - 1),
                            .id = take_serial(in, given.id),
                            .command = take_serial(in, given.command),
                            .player = take_text(in, given.player, ID_SIZE),
                            .npc = take_text(in, given.npc, ID_SIZE),
                            .item = take_text(in, given.item, ID_SIZE),
                            .name = take_text(in, given.name, NAME_SIZE),
                            .source = take_text(in, given.source, ID_SIZE),
                            .reason = take_text(in, given.reason, SIZE_MAX),
                            .area = take_text(in, given.area, NAME_SIZE),
                            .outcome = take_text(in, given.outcome, NAME_SIZE),
                            .unwitnessed = given.unwitnessed,
                            .self_defense = given.self_defense,
                            .has_pos = given.has_pos,
                            .open = given.open,
                            .amount = take_number(in, given.amount),
                            .seconds = given.seconds};
    if (given.has_pos)
        event->pos = take_position(in, given.pos);
    expect(in, !frame_finish_event(event));
}

bool frame_structs_read(const struct config *config, const director_frame *given,
                        struct arena *arena, struct frame *frame)
{
    const struct server *server = &config->server;
    struct reading in = {.rules = &config->rules, .given = given, .arena = arena};
    expect(&in, fabs(given->time) <= FRAME_TIME_MAX_S);
    frame->time_s = given->time;
    frame->seq = take_serial(&in, given->seq);
    frame->ack = take_serial(&in, given->ack);
    frame->partial = given->partial;
    frame->values = take_values(&in, given->values, given->value_count);
    frame->players = take_list(&in, given->players, given->player_count,
                               (struct list_kind){given->player_size, sizeof(struct player_report),
                                                  read_player, server->max_players});
    frame->npcs = take_list(
        &in, given->npcs, given->npc_count,
        (struct list_kind){given->npc_size, sizeof(struct npc_report), read_npc, server->max_npcs});
    frame->items = take_list(&in, given->items, given->item_count,
                             (struct list_kind){given->item_size, sizeof(struct item_report),
                                                read_item, server->max_items});
    frame->spawn_points =
        take_list(&in, given->spawn_points, given->spawn_point_count,
                  (struct list_kind){given->spawn_point_size, sizeof(struct point_report),
                                     read_point, server->max_spawn_points});
    frame->events = take_list(&in, given->events, given->event_count,
                              (struct list_kind){given->event_size, sizeof(struct event),
                                                 read_event, server->max_events});
    return !in.is_amiss;
}
