#include "tests/telemetry/scripted_play.h"

enum { GARRISON = 3, WAKING_S = 30 };

const char *play_config(const char *telemetry_keys)
{
    return quoted("{'resources': {'health': {'kind': 'defensive'}, 'ammo': {'kind': 'offensive'}},"
                  " 'factions': {'gang': {'stance': 'hostile'}},"
                  " 'archetypes': {'thug': {'faction': 'gang', 'threat': 2}},"
                  " 'regions': {'home': {'box': {'min': [-9, 0, -9], 'max': [9, 0, 9]}}},"
                  " 'spawners': {'flashpoint': {'sites': {'docks': {'pos': [600, 0, 0],"
                  "   'radius_m': 20, 'activate_m': 100, 'garrison': {'thug': %d}}}}},"
                  " 'telemetry': {%s}}",
                  GARRISON, telemetry_keys);
}

struct scripted_play play_begin(struct running_daemon *daemon, const char *world)
{
    return (struct scripted_play){.daemon = daemon,
                                  .world = world,
                                  .player = "p1",
                                  .step_s = 1,
                                  .health = 100,
                                  .ammo = 100,
                                  .npc_state = "idle",
                                  .npcs = kept(json_array())};
}

static void obey(struct scripted_play *play, const json_t *commands)
{
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const json_t *command = json_array_get(commands, i);
        play->ack = (int)number_at(command, "id");
        if (text_equal(text_at(command, "type"), "spawn"))
            json_array_append_new(play->npcs,
                                  json_pack("{sssssOsi}", "id", text_at(command, "npc"),
                                            "archetype", text_at(command, "archetype"), "pos",
                                            json_at(command, "pos"), "health", 1));
    }
}

json_t *play_step(struct scripted_play *play)
{
    json_t *npcs = json_deep_copy(play->npcs);
    for (size_t i = 0; i < json_array_size(npcs); i++) {
        json_put_text(json_array_get(npcs, i), "state", play->npc_state);
        json_put_text(json_array_get(npcs, i), "target", play->player);
    }
    if (play->extra_npc)
        json_array_append_new(npcs, json_loads(play->extra_npc, 0, NULL));
    json_t *frame = json_pack("{sfsis[{sss[fii]sfsf}]so}", "time", play->time_s, "ack", play->ack,
                              "players", "id", play->player, "pos", play->x, 0, 0, "health",
                              play->health, "ammo", play->ammo, "npcs", npcs);
    if (play->events)
        json_put(frame, "events", json_loads(play->events, 0, NULL));
    play->events = NULL;
    play->time_s += play->step_s;
    char *text = json_dumps(frame, 0);
    json_t *reply = ok(post_to(play->daemon, play->world, "frames", text));
    if (play->log)
        fprintf(play->log, "%s\n", text);
    free(text);
    json_decref(frame);
    obey(play, json_at(reply, "commands"));
    return reply;
}

void play_wait(struct scripted_play *play, int seconds)
{
    while (seconds-- > 0)
        play_step(play);
}

void play_load_level(struct scripted_play *play, const char *body)
{
    ok(post_to(play->daemon, play->world, "open", body));
    json_array_clear(play->npcs);
    play->extra_npc = NULL;
    play->npc_state = "idle";
    play->time_s = play->ack = 0;
    play->health = 100;
}

void play_reach_site(struct scripted_play *play)
{
    play->x = 530;
    for (int i = 0; i < WAKING_S && json_array_size(play->npcs) < GARRISON; i++)
        play_step(play);
    assert_int_equal(json_array_size(play->npcs), GARRISON);
    play_step(play);
}

void play_fight(struct scripted_play *play, int seconds, double health, double ammo)
{
    play->npc_state = "combat";
    while (seconds-- > 0) {
        play->health -= health;
        play->ammo -= ammo;
        play_step(play);
    }
}

void play_kill(struct scripted_play *play, size_t count)
{
    for (size_t i = 0; i < count; i++)
        json_put_number(json_array_get(play->npcs, i), "health", 0);
    play_step(play);
    while (count-- > 0)
        json_array_remove(play->npcs, 0);
}

json_t *lines_of(const char *text)
{
    json_t *lines = kept(json_array());
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        if (json_array_append_new(lines, json_loadb(text, (size_t)(end - text), 0, NULL)) != 0)
            FAIL("this is no JSON: %.*s", (int)(end - text), text);
    return lines;
}
