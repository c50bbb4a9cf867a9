/* Reading a frame's players, NPCs, items, spawn points and named values. */
#include "protocol/frame_parts.h"

static const char *const built_in_tags[] = {"scripted", "protected", "airborne", NULL};

const char *frame_usual_tag(const char *tag)
{
    int known = field_name_index(built_in_tags, tag);
    return known < 0 ? tag : built_in_tags[known];
}

static void add_tag(struct frame_reader *in, struct list *tags, struct token token)
{
    const char *tag = NULL;
    enum field_status status = token_text(in->json.arena, token, NAME_SIZE, &tag);
    if (status == FIELD_ABSENT)
        return;
    int known = tag ? field_name_index(built_in_tags, tag) : -1;
    if (status == FIELD_WRONG || (tags->count >= TAGS_MAX && known < 0)) {
        frame_warn_once(in, "a tag in %s is ignored: tags are up to %d strings of up to %d bytes",
                        in->list, TAGS_MAX, NAME_SIZE - 1);
    } else if (tags->count < (size_t)2 * TAGS_MAX) {
        list_push_in(in->json.arena, tags, (void *)frame_usual_tag(tag));
    }
}

static void read_tags(struct frame_reader *in, struct list *tags)
{
    if (!reader_enter_array(&in->json)) {
        add_tag(in, tags, reader_value(&in->json));
        return;
    }
    while (reader_item(&in->json))
        add_tag(in, tags, reader_value(&in->json));
}

/* Returns the word's place, or -1 if it is absent or unknown. */
static int read_state(struct frame_reader *in, const char *const *words)
{
    const char *word = NULL;
    if (field_text(&in->json, NAME_SIZE, &word) == FIELD_ABSENT)
        return -1;
    int index = word ? field_name_index(words, word) : -1;
    if (index < 0)
        frame_warn_once(in, "unknown state \"%s\" in %s is read as %s; the others are %s and %s",
                        word ? word : "?", in->list, words[0], words[1], words[2]);
    return index;
}

static void add_value(struct frame_reader *in, struct list *values, const char *name,
                      struct token token)
{
    bool usable = token.kind != TOKEN_STRING ? fabs(token.number) <= FIELD_NUMBER_MAX
                                             : token.length < NAME_SIZE;
    if (!name || strlen(name) >= NAME_SIZE || !usable || values->count >= VALUES_MAX ||
        (token.kind >= TOKEN_ARRAY && token.length)) {
        frame_warn_once(in,
                        "the value \"%.64s\" is ignored: values are up to %d finite numbers, "
                        "booleans or strings of up to %d bytes",
                        name ? name : "", VALUES_MAX, NAME_SIZE - 1);
        return;
    }
    struct value_report *value = arena_take(in->json.arena, sizeof *value);
    value->name = name;
    value->text = token.kind == TOKEN_STRING ? token.text : NULL;
    value->number = token.kind == TOKEN_STRING ? token.length > 0 : token.number;
    list_push_in(in->json.arena, values, value);
}

/* {"name": "hour", "value": 22}, for serializers that have no dictionaries. */
static void read_named_value(struct frame_reader *in, struct list *values)
{
    struct reader *json = &in->json;
    const char *name = NULL;
    struct token token = {0};
    for (const char *key = reader_key(json); key; key = reader_key(json)) {
        if (field_name_is(key, "name"))
            field_text(json, NAME_SIZE, &name);
        else if (field_name_is(key, "value"))
            token = reader_value(json);
        else
            frame_skip_unknown(in, key, "values");
    }
    add_value(in, values, name, token);
}

void frame_read_values(struct frame_reader *in, struct list *values)
{
    struct reader *json = &in->json;
    if (reader_enter_object(json)) {
        for (const char *key = reader_key(json); key; key = reader_key(json))
            add_value(in, values, key, reader_value(json));
    } else if (reader_enter_array(json)) {
        while (reader_item(json))
            if (reader_enter_object(json))
                read_named_value(in, values);
            else
                add_value(in, values, NULL, reader_value(json));
    } else if (!token_is_empty(reader_value(json))) {
        frame_warn_once(in, "values is ignored: it must be an object");
    }
}

static bool read_amount(struct frame_reader *in, const char *field, const char *id, double *amount)
{
    enum field_status status = field_number(&in->json, amount);
    if (status == FIELD_WRONG)
        frame_warn(in, field, id, "is not a finite number", "left as it was");
    return status == FIELD_GIVEN;
}

static int resource_named(const struct rules *rules, const char *name)
{
    int exact = entry_index(&rules->resources, name);
    if (exact >= 0 || !name)
        return exact;
    FOR_EACH (const struct resource, resource, &rules->resources)
        if (field_name_is(name, resource->entry.name))
            return (int)resource_index;
    return -1;
}

static bool read_resource(struct frame_reader *in, struct player_report *player, const char *key)
{
    struct resource_report *resources = player->resources;
    int level = resource_named(in->rules, key);
    int max = level < 0 ? resource_named(in->rules, field_name_after(key, "max_")) : -1;
    int total = level < 0 ? resource_named(in->rules, field_name_after(key, "spent_")) : -1;
    if (level >= 0)
        resources[level].has_level = read_amount(in, key, player->id, &resources[level].level);
    else if (max >= 0)
        read_amount(in, key, player->id, &resources[max].max);
    else if (total >= 0)
        resources[total].has_total =
            read_amount(in, key, player->id, &resources[total].total_spent);
    return level >= 0 || max >= 0 || total >= 0;
}

static void read_facing(struct frame_reader *in, struct player_report *player)
{
    const char *why = NULL;
    struct vec game = {0};
    if (field_position(&in->json, &game, &why) == FIELD_WRONG)
        frame_warn(in, "facing", player->id, why, "ignored");
    player->facing = units_from_game(&in->rules->units, vec_unit(game));
}

static void require(struct frame_reader *in, bool given, const char *field)
{
    if (!given)
        frame_spoil(in, field, "is missing or empty");
}

void *frame_read_player(struct frame_reader *in)
{
    struct reader *json = &in->json;
    struct player_report *player = arena_take(json->arena, sizeof *player);
    player->resources =
        arena_take(json->arena, in->rules->resources.count * sizeof *player->resources);
    bool has_pos = false;
    for (const char *key = reader_key(json); key; key = reader_key(json)) {
        if (field_name_is(key, "id")) {
            frame_take_text(in, "id", ID_SIZE, &player->id);
        } else if (field_name_is(key, "pos")) {
            has_pos = frame_take_position(in, &player->pos);
        } else if (field_name_is(key, "facing")) {
            read_facing(in, player);
        } else if (field_name_is(key, "state")) {
            int life = read_state(in, life_words);
            player->states_life = life >= 0;
            player->life = life >= 0 ? (enum life)life : LIFE_ALIVE;
        } else if (field_name_is(key, "area")) {
            frame_take_text(in, "area", NAME_SIZE, &player->area);
        } else if (field_name_is(key, "tags")) {
            read_tags(in, &player->tags);
        } else if (read_resource(in, player, key)) {
            continue; /* a resource's name wins over the fields below, which came later */
        } else if (field_name_is(key, "values")) {
            frame_read_values(in, &player->values);
        } else {
            frame_skip_unknown(in, key, "a player; is it missing from resources?");
        }
    }
    require(in, player->id, "id");
    require(in, has_pos, "pos");
    player->unusable = frame_is_spoiled(in, player->id);
    return player->id ? player : NULL;
}

enum npc_key {
    NPC_ID,
    NPC_ARCHETYPE,
    NPC_POS,
    NPC_HEALTH,
    NPC_STATE,
    NPC_TARGET,
    NPC_MAX_HEALTH,
    NPC_VISIBLE,
    NPC_AREA,
    NPC_TAGS
};

static const char *const npc_keys[] = {"id",    "archetype", "pos",        "health",
                                       "state", "target",    "max_health", "visible",
                                       "area",  "tags",      NULL};

struct npc_draft {
    struct npc_report *npc;
    bool has_pos;
    double max_health;
    struct list tags;
};

static inline void read_npc_value(struct frame_reader *in, struct npc_draft *draft,
                                  enum npc_key key)
{
    struct npc_report *npc = draft->npc;
    switch (key) {
    case NPC_ID:
        frame_take_text(in, "id", ID_SIZE, &npc->id);
        break;
    case NPC_ARCHETYPE:
        frame_take_text(in, "archetype", NAME_SIZE, &npc->archetype);
        break;
    case NPC_POS:
        draft->has_pos = frame_take_position(in, &npc->pos);
        break;
    case NPC_HEALTH:
        npc->has_health = read_amount(in, "health", npc->id, &npc->health);
        break;
    case NPC_MAX_HEALTH:
        read_amount(in, "max_health", npc->id, &draft->max_health);
        break;
    case NPC_STATE:
        npc->alertness = (enum alertness)greater(read_state(in, alertness_words), NPC_IDLE);
        break;
    case NPC_TARGET:
        frame_take_text(in, "target", ID_SIZE, &npc->target);
        break;
    case NPC_VISIBLE:
        frame_take_flag(in, "visible", &npc->visible);
        break;
    case NPC_AREA:
        frame_take_text(in, "area", NAME_SIZE, &npc->area);
        break;
    case NPC_TAGS:
        read_tags(in, &draft->tags);
        break;
    }
}

/* Most of a frame is NPCs. Their keys need no look-up as far as they come in the usual order. */
static void read_npc_keys(struct frame_reader *in, struct npc_draft *draft)
{
#pragma GCC unroll 8
    for (enum npc_key key = NPC_ID; key <= NPC_TARGET; key++)
        if (reader_plain_key(&in->json, npc_keys[key]))
            read_npc_value(in, draft, key);
    for (const char *key = reader_key(&in->json); key; key = reader_key(&in->json)) {
        int known = field_name_index(npc_keys, key);
        if (known < 0)
            frame_skip_unknown(in, key, "an NPC");
        else
            read_npc_value(in, draft, (enum npc_key)known);
    }
}

bool frame_scale_health(struct npc_report *npc, double max_health)
{
    bool fits = max_health > 0 || npc->health <= 1;
    npc->health = clamp(max_health > 0 ? npc->health / max_health : npc->health, 0, 1);
    return fits;
}

void *frame_read_npc(struct frame_reader *in)
{
    struct npc_report *npc = arena_take(in->json.arena, sizeof *npc);
    struct npc_draft draft = {.npc = npc};
    read_npc_keys(in, &draft);
    require(in, npc->id, "id");
    require(in, npc->archetype, "archetype");
    require(in, draft.has_pos, "pos");
    npc->unusable = frame_is_spoiled(in, npc->id);

    FOR_EACH (const char, tag, &draft.tags)
        npc->scripted = npc->scripted || text_equal(tag, "scripted");
    if (!frame_scale_health(npc, draft.max_health))
        frame_warn_once(in, "an NPC's health is above 1; send 0 to 1, or add max_health");
    return npc->id ? npc : NULL;
}

void *frame_read_item(struct frame_reader *in)
{
    struct item_report *item = arena_take(in->json.arena, sizeof *item);
    bool has_pos = false;
    for (const char *key = reader_key(&in->json); key; key = reader_key(&in->json)) {
        if (field_name_is(key, "id"))
            frame_take_text(in, "id", ID_SIZE, &item->id);
        else if (field_name_is(key, "name"))
            frame_take_text(in, "name", NAME_SIZE, &item->name);
        else if (field_name_is(key, "pos"))
            has_pos = frame_take_position(in, &item->pos);
        else if (field_name_is(key, "visible"))
            frame_take_flag(in, "visible", &item->visible);
        else if (field_name_is(key, "area"))
            frame_take_text(in, "area", NAME_SIZE, &item->area);
        else
            frame_skip_unknown(in, key, "an item");
    }
    require(in, item->id, "id");
    require(in, item->name, "name");
    require(in, has_pos, "pos");
    item->unusable = frame_is_spoiled(in, item->id);
    return item->id ? item : NULL;
}

static void read_point_view(struct frame_reader *in, struct point_report *point)
{
    enum field_status status = field_flag(&in->json, &point->visible);
    if (status == FIELD_WRONG)
        frame_spoil(in, "visible", "is not true or false");
    point->hidden = status == FIELD_GIVEN && !point->visible;
}

static void read_point_capacity(struct frame_reader *in, struct point_report *point)
{
    int64_t capacity = 0;
    if (field_serial(&in->json, &capacity) == FIELD_WRONG)
        frame_spoil(in, "capacity", "is not a whole number");
    point->capacity = capacity < POINT_CAPACITY_MAX ? (int)capacity : POINT_CAPACITY_MAX;
}

void *frame_read_point(struct frame_reader *in)
{
    struct point_report *point = arena_take(in->json.arena, sizeof *point);
    bool has_pos = false;
    for (const char *key = reader_key(&in->json); key; key = reader_key(&in->json)) {
        if (field_name_is(key, "pos"))
            has_pos = frame_take_position(in, &point->pos);
        else if (field_name_is(key, "visible"))
            read_point_view(in, point);
        else if (field_name_is(key, "capacity"))
            read_point_capacity(in, point);
        else if (field_name_is(key, "area"))
            frame_take_text(in, "area", NAME_SIZE, &point->area);
        else if (field_name_is(key, "tags"))
            read_tags(in, &point->tags);
        else
            frame_skip_unknown(in, key, "a spawn point");
    }
    require(in, has_pos, "pos");
    return frame_is_spoiled(in, NULL) ? NULL : point;
}
