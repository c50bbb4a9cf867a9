#include "tests/doom/integration/obey.h"

#include <string.h>

static const char *text_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double number_in(const json_t *object, const char *key, double otherwise)
{
    const json_t *number = json_object_get(object, key);
    return number ? json_number_value(number) : otherwise;
}

static json_t *spawn(struct game *game, const json_t *command)
{
    /* After "occupied" the director soon tries the place again. After any other it avoids it. */
    static const char *const reasons[] = {[SPAWN_OCCUPIED] = "occupied",
                                          [SPAWN_BLOCKED] = "blocked",
                                          [SPAWN_UNKNOWN_KIND] = "unknown_archetype"};
    const json_t *pos = json_object_get(command, "pos");
    struct spawn wanted = {
        .id = text_in(command, "npc"),
        .kind = text_in(command, "archetype"),
        .pos = {number_in(pos, "x", 0), number_in(pos, "y", 0), number_in(pos, "z", 0)},
        .radius = number_in(command, "radius", 0),
        .strength = number_in(command, "strength", 1),
        .attacks = json_object_get(command, "player") != NULL,
    };
    enum spawn_result result = game_spawn(game, &wanted);
    if (result == SPAWN_MADE)
        return NULL;
    return json_pack("{s:s, s:s, s:s}", "type", "spawn_failed", "npc", wanted.id, "reason",
                     reasons[result]);
}

/* A Doom monster can only chase or stand, so each order becomes one or the other. */
static void order(struct game *game, struct monster *monster, const char *name)
{
    game_trace(game, "  order to %s: %s", monster->id, name);
    if (!strcmp(name, "engage") || !strcmp(name, "search"))
        engine_wake(monster->body);
    else
        engine_halt(monster->body);
}

json_t *obey(struct game *game, const json_t *command)
{
    const char *type = text_in(command, "type");
    if (!strcmp(type, "spawn"))
        return spawn(game, command);
    if (!strcmp(type, "cue")) /* a game with music would change it here */
        game_trace(game, "cue %s %s", text_in(command, "name"), text_in(command, "label"));

    /* This game is scored, so no monster is called out of a fight. */
    struct monster *monster = game_monster(game, text_in(command, "npc"));
    if (!monster || monster->state == MONSTER_FIGHTING)
        return NULL;
    if (!strcmp(type, "despawn"))
        game_remove(game, monster);
    else if (!strcmp(type, "order"))
        order(game, monster, text_in(command, "name"));
    return NULL; /* a command of any other type is acknowledged and skipped */
}
