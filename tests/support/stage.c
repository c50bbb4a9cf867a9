#include "tests/support/stage.h"

#include "codec/fill.h"
#include "engine/replies.h"
#include "sim/wire.h"

static struct list stages, configs;

static void free_all(void)
{
    FOR_EACH (struct stage, stage, &stages) {
        game_free(stage->game);
        json_decref(stage->events);
        json_decref(stage->reply);
    }
    FOR_EACH (struct config, config, &configs)
        config_free(config);
    list_free(&stages);
    list_release(&configs);
}

static const char *own(const char *text)
{
    return arena_text(test_arena(), text);
}

static json_t *parse(const char *text)
{
    json_error_t error;
    json_t *json = json_loads(quoted("%s", text), 0, &error);
    if (!json)
        FAIL("%s in %s", error.text, text);
    return json;
}

struct config *config_of(const char *text)
{
    text = quoted("%s", text);
    struct problems problems = {0};
    struct config *config = config_parse("test.json", text, strlen(text), &problems);
    if (!config)
        problems_print(&problems, stderr);
    problems_free(&problems);
    assert_non_null(config);
    if (!configs.count)
        atexit(free_all);
    list_push(&configs, config);
    return config;
}

struct stage *stage_new(const char *config)
{
    struct config *loaded = config_of(config);
    struct stage *stage = list_add(&stages, sizeof *stage);
    *stage = (struct stage){
        .config = loaded, .game = game_new("w", loaded, "e"), .fps = 10, .events = json_array()};
    stage_add_player(stage, 0, 0);
    return stage;
}

static struct stage *stage_over(json_t *base, const char *over)
{
    json_t *merged = kept(json_merged(kept(base), kept(parse(quoted("{%s}", over)))));
    char *text = json_dumps(merged, 0);
    const char *config = own(text);
    free(text);
    return stage_new(config);
}

struct stage *stage_city(const char *over)
{
    return stage_over(parse("{'extends': 'city'}"), over);
}

struct stage *stage_only(const char *spawner, const char *over)
{
    json_t *base = parse("{'extends': 'city', 'spawners': {'notoriety': null, 'ambient': null, "
                         "'flashpoint': null}}");
    json_object_del(json_at(base, "spawners"), spawner);
    return stage_over(base, over);
}

struct actor *stage_add_player(struct stage *stage, double x, double y)
{
    assert_true(stage->player_count < STAGE_PLAYERS_MAX);
    struct actor *actor = &stage->players[stage->player_count];
    *actor = (struct actor){.id = quoted("p%d", stage->player_count++),
                            .pos = {x, y, 0},
                            .facing = {1, 0, 0},
                            .health = 100,
                            .shield = 50,
                            .ammo = 200};
    return actor;
}

struct extra *stage_add_npc(struct stage *stage, const char *archetype, double x, double y)
{
    static int count;
    struct extra *npc = arena_take(test_arena(), sizeof *npc);
    *npc =
        (struct extra){quoted("own%04d", ++count), own(archetype),         "idle", NULL, "", "", "",
                       .pos = {x, y, 0},           .born_s = stage->time_s};
    list_push_in(test_arena(), &stage->npcs, npc);
    return npc;
}

struct extra *stage_npc(const struct stage *stage, const char *id)
{
    FOR_EACH (struct extra, npc, &stage->npcs)
        if (text_equal(npc->id, id))
            return npc;
    return NULL;
}

void stage_event(struct stage *stage, const char *json)
{
    json_array_append_new(stage->events, parse(json));
}

void stage_crime(struct stage *stage, const char *name)
{
    stage_event(stage, quoted("{'type': 'crime', 'player': 'p0', 'name': '%s'}", name));
}

void stage_vanish(struct stage *stage, const struct extra *npc)
{
    for (size_t i = stage->npcs.count; i-- > 0;)
        if (stage->npcs.items[i] == npc)
            list_take(&stage->npcs, i);
}

void stage_kill(struct stage *stage, struct extra *npc)
{
    stage_event(stage, quoted("{'type': 'killed', 'npc': '%s', 'player': 'p0'}", npc->id));
    stage_vanish(stage, npc);
}

int stage_kill_some(struct stage *stage, const char *archetype, int most)
{
    int killed = 0;
    for (size_t i = stage->npcs.count; i-- > 0 && killed < most;) {
        struct extra *npc = stage->npcs.items[i];
        if (!npc->pending && (!archetype || text_equal(npc->archetype, archetype))) {
            stage_kill(stage, npc);
            killed++;
        }
    }
    return killed;
}

static json_t *with_extra(json_t *object, const char *extra)
{
    if (extra)
        json_object_update_new(object, parse(extra));
    return object;
}

static json_t *write_frame(struct stage *stage)
{
    const struct units *units = &stage->config->rules.units;
    json_t *players = json_array();
    json_t *npcs = json_array();
    for (int i = 0; i < stage->player_count; i++) {
        const struct actor *actor = &stage->players[i];
        if (!actor->absent)
            json_array_append_new(
                players,
                with_extra(json_pack("{sssososfsfsf}", "id", actor->id, "pos",
                                     json_position(units, actor->pos), "facing",
                                     json_position(units, actor->facing), "health", actor->health,
                                     "shield", actor->shield, "ammo", actor->ammo),
                           actor->extra));
    }
    FOR_EACH (const struct extra, npc, &stage->npcs)
        if (!npc->pending)
            json_array_append_new(
                npcs, with_extra(json_pack("{sssssossss*}", "id", npc->id, "archetype",
                                           npc->archetype, "pos", json_position(units, npc->pos),
                                           "state", npc->state, "target", npc->target),
                                 npc->extra));
    json_t *events = stage->events;
    stage->events = json_array();
    return with_extra(json_pack("{sfsIsososo}", "time", stage->time_s, "ack",
                                (json_int_t)stage->handled, "players", players, "npcs", npcs,
                                "events", events),
                      stage->frame_extra);
}

static void take_spawn(struct stage *stage, const struct command *command)
{
    struct extra *npc = stage_add_npc(stage, command->archetype, 0, 0);
    npc->id = own(command->npc);
    npc->pos = command->pos;
    npc->spawner = own(command->spawner);
    npc->player = own(command->player);
    npc->encounter = own(command->encounter);
    npc->pending = true;
    npc->expires_s = command->expires_s;
    if (command->area[0])
        npc->extra = quoted("{'area': '%s'}", command->area);
}

static struct actor *actor_named(struct stage *stage, const char *id)
{
    for (int i = 0; i < stage->player_count; i++)
        if (text_equal(stage->players[i].id, id))
            return &stage->players[i];
    return NULL;
}

static void obey(struct stage *stage, const struct command *command)
{
    struct extra *npc = stage_npc(stage, command->npc);
    if (command->type == COMMAND_SPAWN)
        take_spawn(stage, command);
    else if (command->type == COMMAND_DESPAWN && npc)
        npc->dead = true;
    else if (command->type == COMMAND_TRANSFORM && npc)
        npc->archetype = own(command->archetype);
    if (npc && command_matches(command, "type=order name=withdraw"))
        npc->player = "";
    if (npc &&
        (command->type == COMMAND_TRANSFORM || command_matches(command, "type=order name=engage")))
        npc->player = own(command->player);
}

/* Spawns and despawns happen after the whole reply is audited, as they do in a real game. */
static void settle(struct stage *stage)
{
    for (size_t i = stage->npcs.count; i-- > 0;) {
        struct extra *npc = stage->npcs.items[i];
        bool fails = npc->pending && stage->spawning == SPAWNS_FAIL;
        if (fails)
            stage_event(stage, quoted("{'type': 'spawn_failed', 'npc': '%s', 'reason': 'blocked'}",
                                      npc->id));
        if (stage->spawning == SPAWNS_APPEAR && npc->born_s == stage->time_s)
            npc->pending = false;
        if (fails || npc->dead || (npc->pending && npc->expires_s < stage->time_s))
            list_take(&stage->npcs, i);
    }
}

static void take_reply(struct stage *stage)
{
    const json_t *players = json_at(stage->reply, "players");
    const json_t *commands = json_at(stage->reply, "commands");
    for (size_t i = 0; i < json_array_size(players); i++)
        actor_named(stage, text_at(json_array_get(players, i), "id"))->notoriety =
            (int)number_at(json_array_get(players, i), "notoriety");
    for (size_t i = 0; i < json_array_size(commands); i++) {
        struct cued *cued = arena_take(test_arena(), sizeof *cued);
        assert_true(
            wire_read_command(&stage->config->rules, json_array_get(commands, i), &cued->command));
        cued->time_s = stage->time_s;
        stage_audit(stage, &cued->command);
        stage->handled = cued->command.id;
        list_push_in(test_arena(), &stage->commands, cued);
        obey(stage, &cued->command);
    }
    settle(stage);
}

void stage_frame(struct stage *stage)
{
    json_t *frame = write_frame(stage);
    char *body = json_dumps(frame, JSON_OUT_FLAGS);
    struct arena arena = {0};
    struct frame_message message;
    struct fault fault = {0};
    bool duplicate = false;
    if (frame_read(stage->config, body, strlen(body), &arena, &message, &fault) &&
        game_frame(stage->game, &message, &duplicate, &fault)) {
        json_decref(stage->reply);
        struct dump reply = {0};
        reply_to_frame(&reply, stage->game, &message.frame, duplicate);
        stage->reply = json_loadb(reply.text, reply.length, 0, NULL);
        free(reply.text);
    }
    arena_free(&arena);
    free(body);
    json_decref(frame);
    if (fault.status)
        FAIL("the frame was refused: %s", fault.message);
    take_reply(stage);
}

/* Runs at least one frame. The first of a stage is at its starting time. */
void stage_run(struct stage *stage, double seconds)
{
    double end_s = stage->time_s + seconds;
    do {
        double step_s = stage->reply ? 1 / stage->fps : 0;
        stage->time_s += step_s;
        for (int i = 0; i < stage->player_count; i++) {
            struct actor *actor = &stage->players[i];
            actor->pos = vec_add(actor->pos, vec_scale(actor->velocity, step_s));
        }
        if (stage->each_frame)
            stage->each_frame(stage);
        stage_frame(stage);
    } while (stage->time_s < end_s - 1e-6);
}

static struct request request_of(enum request_kind kind, const char *body, struct fault *fault)
{
    struct request request;
    body = quoted("%s", body);
    request_read(kind, body, strlen(body), test_arena(), &request, fault);
    return request;
}

void stage_open(struct stage *stage, const char *body)
{
    struct fault fault = {0};
    struct request request = request_of(REQUEST_OPEN, body, &fault);
    if (fault.status || !game_open(stage->game, &request, "e", &fault))
        FAIL("the open was refused: %s", fault.message);
    stage->handled = 0;
}

const char *stage_override(struct stage *stage, const char *body)
{
    struct fault fault = {0};
    struct request request = request_of(REQUEST_OVERRIDE, body, &fault);
    return !fault.status && game_override(stage->game, &request.override, &fault)
               ? NULL
               : own(fault.message);
}

void stage_reload(struct stage *stage, const char *config)
{
    stage->config = config_of(config);
    game_use_config(stage->game, stage->config);
}

void stage_win_fights(struct stage *stage)
{
    for (size_t i = stage->npcs.count; i-- > 0;) {
        struct extra *npc = stage->npcs.items[i];
        const struct actor *target = actor_named(stage, npc->player);
        if (!target || npc->pending)
            continue;
        if (!npc->target) {
            npc->target = target->id;
            npc->state = "combat";
            npc->pos =
                vec_add(target->pos, vec_scale(vec_unit(vec_sub(npc->pos, target->pos)), 10));
            npc->born_s = stage->time_s;
        } else if (stage->time_s - npc->born_s >= 3) {
            stage_kill(stage, npc);
        }
    }
}
