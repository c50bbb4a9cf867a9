#include "tests/support/scenario.h"

#include "config/bind.h"
#include "lib/replies.h"
#include "sim/wire.h"

static struct list scenarios, configs;

static void free_all(void)
{
    FOR_EACH (struct scenario, scenario, &scenarios) {
        session_free(scenario->session);
        json_decref(scenario->events);
        json_decref(scenario->reply);
    }
    FOR_EACH (struct config, config, &configs)
        config_free(config);
    list_free(&scenarios);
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

struct scenario *scenario_new(const char *config)
{
    struct config *loaded = config_of(config);
    struct scenario *scenario = list_add(&scenarios, sizeof *scenario);
    *scenario = (struct scenario){.config = loaded,
                                  .session = session_new("w", loaded, "e"),
                                  .fps = 10,
                                  .events = json_array()};
    scenario_add_player(scenario, 0, 0);
    return scenario;
}

static struct scenario *scenario_over(json_t *base, const char *over)
{
    json_t *merged = kept(json_merged(kept(base), kept(parse(quoted("{%s}", over)))));
    char *text = json_dumps(merged, 0);
    const char *config = own(text);
    free(text);
    return scenario_new(config);
}

/* Every fight is an ordinary one and set pieces are as authored, unless a test says otherwise. */
static json_t *plain_city(void)
{
    return parse("{'extends': 'city', 'story': {'peaks': [[0, 0.44]]}, 'spawners': {"
                 "'notoriety': {'capstone': {'scales': null}},"
                 "'flashpoint': {'sites': {'docks': {'scales': null}}}}}");
}

struct scenario *scenario_city(const char *over)
{
    return scenario_over(plain_city(), over);
}

struct scenario *scenario_only(const char *spawner, const char *over)
{
    static const char *const names[] = {"notoriety", "ambient", "flashpoint"};
    json_t *base = plain_city();
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!text_equal(names[i], spawner))
            json_object_set_new(json_at(base, "spawners"), names[i], json_null());
    return scenario_over(base, over);
}

struct test_player *scenario_add_player(struct scenario *scenario, double x, double y)
{
    assert_true(scenario->player_count < SCENARIO_PLAYERS_MAX);
    struct test_player *player = &scenario->players[scenario->player_count];
    *player = (struct test_player){.id = quoted("p%d", scenario->player_count++),
                                   .pos = {x, y, 0},
                                   .facing = {1, 0, 0},
                                   .health = 100,
                                   .shield = 50,
                                   .ammo = 200};
    return player;
}

struct test_npc *scenario_add_npc(struct scenario *scenario, const char *archetype, double x,
                                  double y)
{
    static int count;
    struct test_npc *npc = arena_take(test_arena(), sizeof *npc);
    *npc = (struct test_npc){
        quoted("own%04d", ++count), own(archetype), "idle", NULL, "", "", "", .pos = {x, y, 0},
        .born_s = scenario->time_s};
    list_push_in(test_arena(), &scenario->npcs, npc);
    return npc;
}

struct test_npc *scenario_npc(const struct scenario *scenario, const char *id)
{
    FOR_EACH (struct test_npc, npc, &scenario->npcs)
        if (text_equal(npc->id, id))
            return npc;
    return NULL;
}

void scenario_event(struct scenario *scenario, const char *json)
{
    json_array_append_new(scenario->events, parse(json));
}

void scenario_crime(struct scenario *scenario, const char *name)
{
    scenario_event(scenario, quoted("{'type': 'crime', 'player': 'p0', 'name': '%s'}", name));
}

void scenario_vanish(struct scenario *scenario, const struct test_npc *npc)
{
    for (size_t i = scenario->npcs.count; i-- > 0;)
        if (scenario->npcs.items[i] == npc)
            list_take(&scenario->npcs, i);
}

void scenario_kill(struct scenario *scenario, struct test_npc *npc)
{
    scenario_event(scenario, quoted("{'type': 'killed', 'npc': '%s', 'player': 'p0'}", npc->id));
    scenario_vanish(scenario, npc);
}

int scenario_kill_some(struct scenario *scenario, const char *archetype, int most)
{
    int killed = 0;
    for (size_t i = scenario->npcs.count; i-- > 0 && killed < most;) {
        struct test_npc *npc = scenario->npcs.items[i];
        if (!npc->pending && (!archetype || text_equal(npc->archetype, archetype))) {
            scenario_kill(scenario, npc);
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

static json_t *write_frame(struct scenario *scenario)
{
    const struct units *units = &scenario->config->rules.units;
    json_t *players = json_array();
    json_t *npcs = json_array();
    for (int i = 0; i < scenario->player_count; i++) {
        const struct test_player *player = &scenario->players[i];
        if (!player->absent)
            json_array_append_new(
                players,
                with_extra(json_pack("{sssososfsfsf}", "id", player->id, "pos",
                                     json_position(units, player->pos), "facing",
                                     json_position(units, player->facing), "health", player->health,
                                     "shield", player->shield, "ammo", player->ammo),
                           player->extra));
    }
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        if (!npc->pending)
            json_array_append_new(
                npcs, with_extra(json_pack("{sssssossss*}", "id", npc->id, "archetype",
                                           npc->archetype, "pos", json_position(units, npc->pos),
                                           "state", npc->state, "target", npc->target),
                                 npc->extra));
    json_t *events = scenario->events;
    scenario->events = json_array();
    json_t *frame =
        json_pack("{sfsIsososo}", "time", scenario->time_s, "ack", (json_int_t)scenario->handled,
                  "players", players, "npcs", npcs, "events", events);
    scenario_write_items(scenario, frame);
    return with_extra(frame, scenario->frame_extra);
}

static void take_spawn(struct scenario *scenario, const struct command *command)
{
    struct test_npc *npc = scenario_add_npc(scenario, command->archetype, 0, 0);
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

static struct test_player *player_named(struct scenario *scenario, const char *id)
{
    for (int i = 0; i < scenario->player_count; i++)
        if (text_equal(scenario->players[i].id, id))
            return &scenario->players[i];
    return NULL;
}

static void obey(struct scenario *scenario, const struct command *command)
{
    struct test_npc *npc = scenario_npc(scenario, command->npc);
    switch (command->type) {
    case COMMAND_SPAWN:
        take_spawn(scenario, command);
        break;
    case COMMAND_DESPAWN:
        if (npc)
            npc->dead = true;
        break;
    case COMMAND_TRANSFORM:
        if (npc) {
            npc->archetype = own(command->archetype);
            npc->player = own(command->player);
        }
        break;
    case COMMAND_ORDER:
        if (npc && text_equal(command->name, "withdraw"))
            npc->player = "";
        else if (npc && text_equal(command->name, "engage"))
            npc->player = own(command->player);
        break;
    case COMMAND_PLACE_ITEM:
    case COMMAND_REMOVE_ITEM:
        scenario_obey_item(scenario, command);
        break;
    case COMMAND_CUE:
        break;
    }
}

/* Spawns and despawns happen after the whole reply is audited, as they do in a real game. */
static void settle(struct scenario *scenario)
{
    for (size_t i = scenario->npcs.count; i-- > 0;) {
        struct test_npc *npc = scenario->npcs.items[i];
        bool in_wall = scenario->level && !level_has_floor(scenario->level, npc->pos);
        bool fails = npc->pending && (scenario->spawning == SPAWNS_FAIL || in_wall);
        if (npc->pending && scenario->newcomers_extra)
            npc->extra = scenario->newcomers_extra;
        if (fails)
            scenario_event(
                scenario,
                quoted("{'type': 'spawn_failed', 'npc': '%s', 'reason': 'blocked'}", npc->id));
        if (scenario->spawning == SPAWNS_APPEAR && npc->born_s == scenario->time_s)
            npc->pending = false;
        if (fails || npc->dead || (npc->pending && npc->expires_s < scenario->time_s))
            list_take(&scenario->npcs, i);
    }
}

static void take_levels(struct scenario *scenario, const json_t *meters)
{
    struct test_player *player = player_named(scenario, text_at(meters, "id"));
    const json_t *tracks = json_at(meters, "tracks");
    player->notoriety = (int)number_at(meters, "notoriety");
    for (size_t i = 0; i < json_array_size(tracks); i++)
        player->track_levels[i] = (int)number_at(json_array_get(tracks, i), "level");
}

static void take_reply(struct scenario *scenario)
{
    const json_t *players = json_at(scenario->reply, "players");
    const json_t *commands = json_at(scenario->reply, "commands");
    for (size_t i = 0; i < json_array_size(players); i++)
        take_levels(scenario, json_array_get(players, i));
    for (size_t i = 0; i < json_array_size(commands); i++) {
        struct timed_command *timed = arena_take(test_arena(), sizeof *timed);
        assert_true(wire_read_command(&scenario->config->rules, json_array_get(commands, i),
                                      &timed->command));
        timed->time_s = scenario->time_s;
        scenario_audit(scenario, &timed->command);
        scenario->handled = timed->command.id;
        list_push_in(test_arena(), &scenario->commands, timed);
        obey(scenario, &timed->command);
    }
    settle(scenario);
    scenario_settle_items(scenario);
}

void scenario_frame(struct scenario *scenario)
{
    json_t *frame = write_frame(scenario);
    char *body = json_dumps(frame, JSON_OUT_FLAGS);
    struct arena arena = {0};
    struct frame_message message;
    struct fault fault = {0};
    bool duplicate = false;
    if (frame_read(scenario->config, body, strlen(body), &arena, &message, &fault) &&
        session_frame(scenario->session, &message, &duplicate, &fault)) {
        json_decref(scenario->reply);
        struct dump reply = {0};
        reply_to_frame(&reply, scenario->session, &message.frame, duplicate);
        scenario->reply = json_loadb(reply.text, reply.length, 0, NULL);
        free(reply.text);
    }
    arena_free(&arena);
    free(body);
    json_decref(frame);
    if (fault.status)
        FAIL("the frame was refused: %s", fault.message);
    take_reply(scenario);
}

/* Runs at least one frame. The first of a scenario is at its starting time. */
void scenario_run(struct scenario *scenario, double seconds)
{
    double end_s = scenario->time_s + seconds;
    do {
        double step_s = scenario->reply ? 1 / scenario->fps : 0;
        scenario->time_s += step_s;
        for (int i = 0; i < scenario->player_count; i++) {
            struct test_player *player = &scenario->players[i];
            player->pos = vec_add(player->pos, vec_scale(player->velocity, step_s));
        }
        if (scenario->each_frame)
            scenario->each_frame(scenario);
        scenario_frame(scenario);
    } while (scenario->time_s < end_s - 1e-6);
}

static struct request request_of(enum request_kind kind, const char *body, struct fault *fault)
{
    struct request request;
    body = quoted("%s", body);
    request_read(kind, body, strlen(body), test_arena(), &request, fault);
    return request;
}

void scenario_open(struct scenario *scenario, const char *body)
{
    struct fault fault = {0};
    struct request request = request_of(REQUEST_OPEN, body, &fault);
    if (fault.status || !session_open(scenario->session, &request, "e", &fault))
        FAIL("the open was refused: %s", fault.message);
    scenario->handled = 0;
}

const char *scenario_override(struct scenario *scenario, const char *body)
{
    struct fault fault = {0};
    struct request request = request_of(REQUEST_OVERRIDE, body, &fault);
    return !fault.status && session_override(scenario->session, &request.override, &fault)
               ? NULL
               : own(fault.message);
}

void scenario_reload(struct scenario *scenario, const char *config)
{
    scenario->config = config_of(config);
    session_use_config(scenario->session, scenario->config);
}

void scenario_win_fights(struct scenario *scenario)
{
    for (size_t i = scenario->npcs.count; i-- > 0;) {
        struct test_npc *npc = scenario->npcs.items[i];
        const struct test_player *target = player_named(scenario, npc->player);
        if (!target || npc->pending)
            continue;
        if (!npc->target) {
            npc->target = target->id;
            npc->state = "combat";
            npc->pos =
                vec_add(target->pos, vec_scale(vec_unit(vec_sub(npc->pos, target->pos)), 10));
            npc->born_s = scenario->time_s;
        } else if (scenario->time_s - npc->born_s >= 3) {
            scenario_kill(scenario, npc);
        }
    }
}
