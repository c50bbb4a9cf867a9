#include "tests/embed/host.h"

#include <stdio.h>

#include "director/model/frame.h"
#include "director/model/outbox.h"
#include "tests/daemon/town.h"

director_error last_error;

void check_works(director_status status, const char *file, int line)
{
    if (status != DIRECTOR_OK)
        check_fail(file, line, "%s: %s", last_error.code, last_error.message);
}

director_world *world_from(const char *config, uint64_t recordings)
{
    director_config *loaded;
    director_world *world;
    director_config_options text = {.size = sizeof text, .text = config};
    director_world_options options = {
        .size = sizeof options, .name = "w", .recordings = recordings};
    assert_works(director_config_new(&text, &loaded, &last_error));
    assert_works(director_world_new(loaded, &options, &world, &last_error));
    director_config_free(loaded);
    return world;
}

void open_world(director_world *world, const char *seed, const char *save)
{
    director_open_options options = {.size = sizeof options, .seed = seed, .save = save};
    assert_works(director_world_open(world, &options, &last_error));
}

const char *save_of(director_world *world)
{
    const char *save;
    assert_works(director_world_save(world, &save, &last_error));
    return arena_text(test_arena(), save);
}

const char *reply_to_json(director_world *world, const char *frame)
{
    const char *reply;
    assert_works(director_world_frame_json(world, frame, &reply, &last_error));
    return arena_text(test_arena(), reply);
}

const char *town_map(int side)
{
    return FORMAT("{\"mesh\": %s}", town_json(side));
}

static const char *text_in(struct arena *arena, const json_t *json, const char *key)
{
    const char *text = json_string_value(json_object_get(json, key));
    return text ? arena_text(arena, text) : NULL;
}

static bool flag_in(const json_t *json, const char *key)
{
    return json_is_true(json_object_get(json, key));
}

static director_vec vec_in(const json_t *json, const char *key)
{
    const json_t *vec = json_object_get(json, key);
    return (director_vec){json_get_number(vec, "x"), json_get_number(vec, "y"),
                          json_get_number(vec, "z")};
}

/* A number stands for itself. */
static int32_t word_in(const json_t *json, const char *key, const char *const *words, int first)
{
    int index = text_index(words, json_get_text(json, key));
    return index < 0 ? (int32_t)json_get_number(json, key) : first + index;
}

typedef void filler(struct arena *arena, const json_t *json, void *item);

static const void *list_in(struct arena *arena, const json_t *json, const char *key, size_t size,
                           filler *fill, size_t *count)
{
    const json_t *list = json_object_get(json, key);
    *count = json_array_size(list);
    char *items = arena_take(arena, *count * size);
    for (size_t i = 0; i < *count; i++)
        fill(arena, json_array_get(list, i), items + i * size);
    return items;
}

#define FILL_LIST(holder, name, fill) \
    ((holder)->name##s = list_in(arena, json, #name "s", sizeof *(holder)->name##s, fill, \
                                 &(holder)->name##_count))

static void fill_tag(struct arena *arena, const json_t *json, void *item)
{
    *(const char **)item = arena_text(arena, json_string_value(json));
}

static void fill_value(struct arena *arena, const json_t *json, void *item)
{
    *(director_value *)item =
        (director_value){text_in(arena, json, "name"), text_in(arena, json, "value"),
                         json_get_number(json, "value")};
}

static void fill_player(struct arena *arena, const json_t *json, void *item)
{
    static const char *const names[][3] = {{"health", "max_health", "spent_health"},
                                           {"shield", "max_shield", "spent_shield"},
                                           {"ammo", "max_ammo", "spent_ammo"},
                                           {"mana", "max_mana", "spent_mana"}};
    director_resource *resources = arena_take(arena, COUNT_OF(names) * sizeof *resources);
    director_player *player = item;
    *player = (director_player){.id = text_in(arena, json, "id"),
                                .area = text_in(arena, json, "area"),
                                .pos = vec_in(json, "pos"),
                                .facing = vec_in(json, "facing"),
                                .state = word_in(json, "state", life_words, DIRECTOR_ALIVE),
                                .resources = resources};
    FILL_LIST(player, tag, fill_tag);
    FILL_LIST(player, value, fill_value);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        director_resource resource = {.name = names[i][0],
                                      .level = json_get_number(json, names[i][0]),
                                      .omits_level = !json_object_get(json, names[i][0]),
                                      .max = json_get_number(json, names[i][1]),
                                      .spent = json_get_number(json, names[i][2]),
                                      .has_spent = json_object_get(json, names[i][2]) != NULL};
        if (!resource.omits_level || resource.max != 0 || resource.has_spent)
            resources[player->resource_count++] = resource;
    }
}

static void fill_npc(struct arena *arena, const json_t *json, void *item)
{
    *(director_npc *)item =
        (director_npc){.id = text_in(arena, json, "id"),
                       .archetype = text_in(arena, json, "archetype"),
                       .target = text_in(arena, json, "target"),
                       .area = text_in(arena, json, "area"),
                       .pos = vec_in(json, "pos"),
                       .state = word_in(json, "state", alertness_words, DIRECTOR_IDLE),
                       .visible = flag_in(json, "visible"),
                       .scripted = text_equal(text_at(json, "tags.0"), "scripted"),
                       .has_health = json_object_get(json, "health") != NULL,
                       .health = json_get_number(json, "health"),
                       .max_health = json_get_number(json, "max_health")};
}

static void fill_item(struct arena *arena, const json_t *json, void *item)
{
    *(director_item *)item = (director_item){.id = text_in(arena, json, "id"),
                                             .name = text_in(arena, json, "name"),
                                             .area = text_in(arena, json, "area"),
                                             .visible = flag_in(json, "visible"),
                                             .pos = vec_in(json, "pos")};
}

static void fill_point(struct arena *arena, const json_t *json, void *item)
{
    director_spawn_point *point = item;
    *point = (director_spawn_point){.pos = vec_in(json, "pos"),
                                    .capacity = (int32_t)json_get_number(json, "capacity"),
                                    .area = text_in(arena, json, "area")};
    if (json_object_get(json, "visible"))
        point->view = flag_in(json, "visible") ? DIRECTOR_VISIBLE : DIRECTOR_HIDDEN;
    FILL_LIST(point, tag, fill_tag);
}

static void fill_event(struct arena *arena, const json_t *json, void *item)
{
    *(director_event *)item =
        (director_event){.type = word_in(json, "type", event_words, DIRECTOR_EVENT_CRIME),
                         .unwitnessed = flag_in(json, "unwitnessed"),
                         .self_defense = flag_in(json, "self_defense"),
                         .open = flag_in(json, "open"),
                         .has_pos = json_object_get(json, "pos") != NULL,
                         .player = text_in(arena, json, "player"),
                         .npc = text_in(arena, json, "npc"),
                         .item = text_in(arena, json, "item"),
                         .name = text_in(arena, json, "name"),
                         .source = text_in(arena, json, "source"),
                         .reason = text_in(arena, json, "reason"),
                         .area = text_in(arena, json, "area"),
                         .outcome = text_in(arena, json, "outcome"),
                         .id = (int64_t)json_get_number(json, "id"),
                         .command = (int64_t)json_get_number(json, "command"),
                         .amount = json_get_number(json, "amount"),
                         .seconds = json_get_number(json, "seconds"),
                         .pos = vec_in(json, "pos")};
}

director_frame structs_of(const char *frame, struct arena *arena)
{
    json_t *json = json_loads(frame, 0, NULL);
    assert_non_null(json);
    director_frame structs = director_empty_frame();
    structs.time = json_get_number(json, "time");
    structs.seq = (int64_t)json_get_number(json, "seq");
    structs.ack = (int64_t)json_get_number(json, "ack");
    structs.partial = flag_in(json, "partial");
    FILL_LIST(&structs, player, fill_player);
    FILL_LIST(&structs, npc, fill_npc);
    FILL_LIST(&structs, item, fill_item);
    FILL_LIST(&structs, spawn_point, fill_point);
    FILL_LIST(&structs, event, fill_event);
    FILL_LIST(&structs, value, fill_value);
    json_decref(json);
    return structs;
}

/* It rounds nothing, so that the library's own rounding is what is compared. */
static json_t *exactly(double number)
{
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *json_of_command(const director_command *command)
{
    json_t *out = json_pack("{sIssso}", "id", (json_int_t)command->id, "type",
                            command_words[command->type - 1], "expires", exactly(command->expires));
    const char *const texts[][2] = {
        {"npc", command->npc},         {"item", command->item},
        {"name", command->name},       {"archetype", command->archetype},
        {"area", command->area},       {"delivery", command->delivery},
        {"player", command->player},   {"target", command->target},
        {"spawner", command->spawner}, {"encounter", command->encounter},
        {"style", command->style},     {"label", command->label},
        {"outcome", command->outcome}, {"faction", command->faction}};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        json_put_given(out, texts[i][0], texts[i][1]);
    if (!text_equal(command->delivery, command->delivery_kind))
        json_put_text(out, "delivery_kind", command->delivery_kind);
    if (command->has_pos)
        json_put(out, "pos",
                 json_pack("{sososo}", "x", exactly(command->pos.x), "y", exactly(command->pos.y),
                           "z", exactly(command->pos.z)));
    if (command->type == DIRECTOR_COMMAND_SPAWN || command->type == DIRECTOR_COMMAND_PLACE_ITEM)
        json_put(out, "radius", exactly(command->radius));
    if (command->strength != 1)
        json_put(out, "strength", exactly(command->strength));
    if (command->has_value)
        json_put(out, "value", exactly(command->value));
    if (command->duration_s > 0)
        json_put(out, "duration_s", exactly(command->duration_s));
    return out;
}

static json_t *json_of_meters(const director_meters *meters)
{
    json_t *tracks = json_array();
    for (size_t i = 0; i < meters->track_count; i++)
        json_array_append_new(tracks, json_pack("{ssso}", "name", meters->tracks[i]->name, "level",
                                                exactly(meters->tracks[i]->level)));
    return json_pack("{sssssosososososo}", "id", meters->id, "phase", meters->phase, "threat",
                     exactly(meters->threat), "intensity", exactly(meters->intensity),
                     "target_intensity", exactly(meters->target_intensity), "tension",
                     exactly(meters->tension), "notoriety", exactly(meters->notoriety), "tracks",
                     tracks);
}

json_t *reply_to_structs(director_world *world, const char *frame)
{
    struct arena arena = {0};
    const director_reply *reply;
    director_frame structs = structs_of(frame, &arena);
    assert_works(director_world_frame(world, &structs, &reply, &last_error));
    arena_free(&arena);
    json_t *out = json_pack(
        "{ssssso so* s[]s[]s[]}", "world", "w", "epoch", reply->epoch, "time", exactly(reply->time),
        "duplicate", reply->duplicate ? json_true() : NULL, "players", "commands", "warnings");
    for (size_t i = 0; i < reply->player_count; i++)
        json_array_append_new(json_at(out, "players"), json_of_meters(reply->players[i]));
    for (size_t i = 0; i < reply->command_count; i++)
        json_array_append_new(json_at(out, "commands"), json_of_command(reply->commands[i]));
    for (size_t i = 0; i < reply->warning_count; i++)
        json_array_append_new(json_at(out, "warnings"), json_string(reply->warnings[i]));
    return kept(out);
}

void assert_same_reply(const json_t *reply, const json_t *expected)
{
    json_t *both[] = {json_copy((json_t *)reply), json_copy((json_t *)expected)};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        assert_int_equal(json_object_del(kept(both[i]), "epoch"), 0);
    if (!json_equal(both[0], both[1]))
        FAIL("%s\nis not\n%s", json_dumps(both[0], JSON_SORT_KEYS),
             json_dumps(both[1], JSON_SORT_KEYS));
}

void take_into(director_world *world, int recording, const char *path)
{
    size_t size;
    const void *bytes = director_world_take(world, recording, &size);
    FILE *file = fopen(path, "ab");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}
