/* Loads a map, makes it stand still, and answers questions about its ground. */
#include <fcntl.h>
#include <unistd.h>

#include "tests/doom/engine/doom.h"

#include <i_system.h>
#include <p_setup.h>
#include <w_wad.h>
#include <z_zone.h>

static struct list landmarks;

mobj_t *next_thing(const mobj_t *thing)
{
    thinker_t *thinker = thing ? thing->thinker.next : thinkercap.next;
    while (thinker != &thinkercap && thinker->function.acp1 != (actionf_p1)P_MobjThinker)
        thinker = thinker->next;
    return thinker == &thinkercap ? NULL : (mobj_t *)thinker;
}

/* The engine prints its progress, which would spoil the line of results. */
static void load_quietly(const char *wad_path)
{
    int out = dup(STDOUT_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    Z_Init();
    if (!W_AddFile(wad_path))
        I_Error("%s cannot be read; Debian's package of it is freedoom", wad_path);
    W_GenerateHashTable();
    R_InitData();
    P_Init();
    skyflatnum = R_FlatNumForName("F_SKY1");
    fflush(stdout);
    dup2(out, STDOUT_FILENO);
    close(nowhere);
    close(out);
}

static bool is_among(int special, const int *specials)
{
    while (*specials && *specials != special)
        specials++;
    return *specials;
}

static void open_door(sector_t *door)
{
    fixed_t top = P_FindLowestCeilingSurrounding(door) - 4 * FRACUNIT;
    if (top > door->ceilingheight)
        door->ceilingheight = top;
}

static void open_doors_of(line_t *line)
{
    /* The line types of p_switch.c and p_spec.c that open the door behind them, or a tagged one. */
    static const int by_hand[] = {1, 26, 27, 28, 31, 32, 33, 34, 117, 118, 0};
    static const int by_tag[] = {2,   4,   29,  46,  61,  63,  86,  90,  99,  103, 105, 106,
                                 108, 109, 111, 112, 114, 115, 133, 134, 135, 136, 137, 0};
    if (is_among(line->special, by_hand) && line->backsector)
        open_door(line->backsector);
    if (is_among(line->special, by_tag) && line->tag)
        for (int sector = -1; (sector = P_FindSectorFromLineTag(line, sector)) >= 0;)
            open_door(&sectors[sector]);
}

/* Doors stand open. Lifts, crushers, teleporters, exits and harmful floors do nothing. */
static void still_machinery(void)
{
    for (int i = 0; i < numlines; i++) {
        open_doors_of(&lines[i]);
        lines[i].special = 0;
    }
    for (int i = 0; i < numsectors; i++)
        sectors[i].special = 0;
    for (thinker_t *thinker = thinkercap.next; thinker != &thinkercap; thinker = thinker->next)
        if (thinker->function.acp1 != (actionf_p1)P_MobjThinker)
            P_RemoveThinker(thinker);
}

/* Items, barrels and the player go. Pillars and other scenery stay in the way. */
static void clear_things(void)
{
    for (mobj_t *thing = next_thing(NULL); thing; thing = next_thing(thing)) {
        if (thing->type == MT_BOSSSPIT) /* it makes monsters, even under -nomonsters */
            P_RemoveMobj(thing);
        if (!(thing->flags & (MF_SPECIAL | MF_SHOOTABLE)))
            continue;
        *(struct vec *)list_add(&landmarks, sizeof(struct vec)) = engine_position(thing);
        P_RemoveMobj(thing);
    }
    players[0].mo = NULL;
}

void engine_load(const char *wad_path, int map, int seed)
{
    gamemode = commercial;
    gamemission = doom2;
    gameversion = exe_doom_1_9;
    gameskill = sk_medium;
    gameepisode = 1;
    gamemap = map;
    precache = false;
    playeringame[0] = true;
    players[0].playerstate = PST_REBORN;
    load_quietly(wad_path);
    P_SetupLevel(gameepisode, gamemap, 0, gameskill);
    still_machinery();
    clear_things();
    prndindex = seed & 0xff; /* the engine's dice are a table of 256 */
}

void engine_landmarks(struct list *places)
{
    FOR_EACH (struct vec, place, &landmarks)
        list_push(places, place);
}

mobj_t probe_at(mobjtype_t type, struct vec place)
{
    return (mobj_t){.x = to_fixed(place.x),
                    .y = to_fixed(place.y),
                    .z = to_fixed(place.z),
                    .radius = mobjinfo[type].radius,
                    .height = mobjinfo[type].height,
                    .flags = MF_SOLID | MF_NOSECTOR | MF_NOBLOCKMAP};
}

bool probe_fits(mobj_t *probe)
{
    if (!P_CheckPosition(probe, probe->x, probe->y))
        return false;
    probe->z = tmfloorz;
    /* A move to where it is also tests for a low ceiling, and for a ledge. */
    return P_TryMove(probe, probe->x, probe->y);
}

bool engine_can_stand(struct vec *place)
{
    mobj_t probe = probe_at(MT_TROOP, *place);
    if (!probe_fits(&probe))
        return false;
    place->z = from_fixed(probe.floorz);
    return true;
}

bool engine_can_step(struct vec from, struct vec *to)
{
    mobj_t probe = probe_at(MT_TROOP, from);
    if (!P_TryMove(&probe, to_fixed(to->x), to_fixed(to->y)))
        return false;
    to->z = from_fixed(probe.floorz);
    return true;
}

bool engine_place_in_sight(struct vec place)
{
    mobj_t probe = probe_at(MT_TROOP, place);
    probe.subsector = R_PointInSubsector(probe.x, probe.y);
    return P_CheckSight(players[0].mo, &probe);
}
