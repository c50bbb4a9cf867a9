#include "tests/telemetry/story.h"

enum { GARRISON = 3, PATIENCE_S = 30 };

const char *story_config(const char *telemetry_keys)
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

struct story story_begin(struct running_daemon *daemon, const char *world)
{
    return (struct story){.daemon = daemon,
                          .world = world,
                          .player = "p1",
                          .health = 100,
                          .ammo = 100,
                          .npc_state = "idle",
                          .npcs = kept(json_array())};
}

static void obey(struct story *story, const json_t *commands)
{
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const json_t *command = json_array_get(commands, i);
        story->ack = (int)number_at(command, "id");
        if (text_equal(text_at(command, "type"), "spawn"))
            json_array_append_new(story->npcs,
                                  json_pack("{sssssOsi}", "id", text_at(command, "npc"),
                                            "archetype", text_at(command, "archetype"), "pos",
                                            json_at(command, "pos"), "health", 1));
    }
}

json_t *story_step(struct story *story)
{
    json_t *npcs = json_deep_copy(story->npcs);
    for (size_t i = 0; i < json_array_size(npcs); i++) {
        json_put_text(json_array_get(npcs, i), "state", story->npc_state);
        json_put_text(json_array_get(npcs, i), "target", story->player);
    }
    if (story->extra_npc)
        json_array_append_new(npcs, json_loads(story->extra_npc, 0, NULL));
    json_t *frame = json_pack("{sfsis[{sss[fii]sfsf}]so}", "time", story->time_s++, "ack",
                              story->ack, "players", "id", story->player, "pos", story->x, 0, 0,
                              "health", story->health, "ammo", story->ammo, "npcs", npcs);
    char *text = json_dumps(frame, 0);
    json_t *reply = ok(post_to(story->daemon, story->world, "frames", text));
    if (story->log)
        fprintf(story->log, "%s\n", text);
    free(text);
    json_decref(frame);
    obey(story, json_at(reply, "commands"));
    return reply;
}

void story_wait(struct story *story, int seconds)
{
    while (seconds-- > 0)
        story_step(story);
}

void story_reach_site(struct story *story)
{
    story->x = 530;
    for (int i = 0; i < PATIENCE_S && json_array_size(story->npcs) < GARRISON; i++)
        story_step(story);
    assert_int_equal(json_array_size(story->npcs), GARRISON);
    story_step(story);
}

void story_fight(struct story *story, int seconds, double health, double ammo)
{
    story->npc_state = "combat";
    while (seconds-- > 0) {
        story->health -= health;
        story->ammo -= ammo;
        story_step(story);
    }
}

void story_kill(struct story *story, size_t count)
{
    for (size_t i = 0; i < count; i++)
        json_put_number(json_array_get(story->npcs, i), "health", 0);
    story_step(story);
    while (count-- > 0)
        json_array_remove(story->npcs, 0);
}

json_t *lines_of(const char *text)
{
    json_t *lines = kept(json_array());
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        if (json_array_append_new(lines, json_loadb(text, (size_t)(end - text), 0, NULL)) != 0)
            FAIL("this is no JSON: %.*s", (int)(end - text), text);
    return lines;
}
