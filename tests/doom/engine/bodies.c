/* Monsters: making and removing them, waking them, and seeing who hurts whom. */
#include <stdlib.h>
#include <string.h>

#include "tests/doom/engine/doom.h"

int engine_monster_type(const char *name)
{
    static const struct {
        const char *name;
        mobjtype_t type;
    } monsters[] = {
        {"zombie", MT_POSSESSED}, {"shotgunner", MT_SHOTGUY}, {"chaingunner", MT_CHAINGUY},
        {"imp", MT_TROOP},        {"demon", MT_SERGEANT},     {"cacodemon", MT_HEAD},
        {"knight", MT_KNIGHT},    {"revenant", MT_UNDEAD},    {"baron", MT_BRUISER},
    };
    for (size_t i = 0; i < sizeof monsters / sizeof *monsters; i++)
        if (!strcmp(monsters[i].name, name))
            return (int)monsters[i].type;
    return -1;
}

static bool is_clear_of(const mobj_t *probe, const mobj_t *thing)
{
    fixed_t reach = probe->radius + thing->radius;
    return abs(probe->x - thing->x) >= reach || abs(probe->y - thing->y) >= reach;
}

enum fit engine_fit(int type, struct vec place)
{
    mobj_t probe = probe_at((mobjtype_t)type, place);
    if (probe_fits(&probe))
        return FIT_FREE;
    for (const mobj_t *thing = next_thing(NULL); thing; thing = next_thing(thing))
        if ((thing->flags & MF_SHOOTABLE) && !is_clear_of(&probe, thing))
            return FIT_OCCUPIED;
    return FIT_BLOCKED;
}

/* P_SpawnMobj looks only at the floor under the middle, which on stairs is not the highest. */
static void settle(mobj_t *body)
{
    P_CheckPosition(body, body->x, body->y);
    body->z = body->floorz = tmfloorz;
    body->ceilingz = tmceilingz;
}

struct mobj_s *engine_spawn(int type, struct vec place, double strength)
{
    mobj_t *body = P_SpawnMobj(to_fixed(place.x), to_fixed(place.y), ONFLOORZ, (mobjtype_t)type);
    settle(body);
    body->health = (int)ceil(body->health * strength);
    return body;
}

void engine_remove(struct mobj_s *body)
{
    /* The engine never frees a monster or a player, so it would keep these pointers. */
    for (mobj_t *thing = next_thing(NULL); thing; thing = next_thing(thing)) {
        if (thing->target == body)
            thing->target = NULL;
        if (thing->tracer == body)
            thing->tracer = NULL;
        if (thing->flags & MF_DROPPED)
            P_RemoveMobj(thing);
    }
    for (int i = 0; i < numsectors; i++)
        if (sectors[i].soundtarget == body)
            sectors[i].soundtarget = NULL;
    if (players[0].attacker == body)
        players[0].attacker = NULL;
    P_RemoveMobj(body);
}

void engine_wake(struct mobj_s *body)
{
    bool was_awake = engine_is_awake(body);
    body->target = players[0].mo;
    if (!was_awake)
        P_SetMobjState(body, (statenum_t)body->info->seestate);
}

void engine_halt(struct mobj_s *body)
{
    body->target = NULL;
    body->flags |= MF_AMBUSH; /* deaf to shots */
    P_SetMobjState(body, (statenum_t)body->info->spawnstate);
}

bool engine_is_awake(const struct mobj_s *body)
{
    return body->state->action.acp1 != states[body->info->spawnstate].action.acp1;
}

bool engine_hunts_player(const struct mobj_s *body)
{
    return engine_is_awake(body) && body->target == players[0].mo && players[0].health > 0;
}

bool engine_in_sight(struct mobj_s *body)
{
    return vec_within(engine_position(body), engine_position(players[0].mo),
                      from_fixed(MISSILERANGE)) &&
           P_CheckSight(body, players[0].mo);
}

struct vec engine_position(const struct mobj_s *body)
{
    return (struct vec){from_fixed(body->x), from_fixed(body->y), from_fixed(body->z)};
}

int engine_health(const struct mobj_s *body)
{
    return body->health > 0 ? body->health : 0;
}

/* The linker's --wrap sends the engine's calls of P_DamageMobj here, with its source unchanged. */
void engine_damage(mobj_t *, mobj_t *, mobj_t *, int) __asm__("__real_P_DamageMobj");
void our_damage(mobj_t *victim, mobj_t *missile, mobj_t *attacker,
                int damage) __asm__("__wrap_P_DamageMobj");

static void (*blow_handler)(void *context, struct blow blow);
static void *blow_context;

void engine_on_blow(void (*handler)(void *context, struct blow blow), void *context)
{
    blow_handler = handler;
    blow_context = context;
}

void our_damage(mobj_t *victim, mobj_t *missile, mobj_t *attacker, int damage)
{
    blow_handler(blow_context, (struct blow){victim, missile, attacker, damage});
}

void engine_hurt(struct blow blow)
{
    engine_damage(blow.victim, blow.missile, blow.attacker, blow.damage);
}
