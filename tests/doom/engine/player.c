/* The player, who is moved and fires through the same commands as a keyboard gives. */
#include <assert.h>

#include "tests/doom/engine/doom.h"

#include <p_tick.h>

/* The speed at which friction balances a move command of 1. */
static const double MPS_PER_MOVE = 0.365;

void engine_player_spawn(struct vec place, enum weapon weapon)
{
    static const weapontype_t types[] = {[WEAPON_PISTOL] = wp_pistol,
                                         [WEAPON_SHOTGUN] = wp_shotgun,
                                         [WEAPON_CHAINGUN] = wp_chaingun};
    player_t *player = &players[0];
    if (player->mo)
        engine_remove(player->mo);
    player->playerstate = PST_REBORN;
    P_SpawnPlayer(&(mapthing_t){.x = (short)place.x, .y = (short)place.y, .type = 1});
    mobj_t *body = player->mo;
    assert(body);
    body->z = body->floorz = to_fixed(place.z);
    body->flags &= ~MF_PICKUP;
    player->weaponowned[types[weapon]] = true;
    player->readyweapon = types[weapon];
    P_SetupPsprites(player);
}

struct mobj_s *engine_player(void)
{
    return players[0].mo;
}

double engine_player_angle(void)
{
    return players[0].mo->angle * (TURN_RADIANS / 0x1p32);
}

void engine_player_heal(int health)
{
    players[0].health = players[0].mo->health = health;
}

void engine_player_step_back(struct vec place)
{
    mobj_t *body = players[0].mo;
    P_TryMove(body, to_fixed(place.x), to_fixed(place.y));
    body->momx = body->momy = 0;
}

bool engine_player_can_hit(const struct mobj_s *body)
{
    mobj_t *from = players[0].mo;
    /* The range is that of P_BulletSlope, past which the engine does not aim up or down. */
    P_AimLineAttack(from, R_PointToAngle2(from->x, from->y, body->x, body->y), 1024 * FRACUNIT);
    return linetarget == body;
}

void engine_tick(struct controls controls)
{
    player_t *player = &players[0];
    double angle = engine_player_angle() + controls.turn_radians;
    struct vec move = vec_scale(controls.velocity_mps, 1 / MPS_PER_MOVE);
    player->cmd = (ticcmd_t){
        .forwardmove = (signed char)lround(move.x * cos(angle) + move.y * sin(angle)),
        .sidemove = (signed char)lround(move.x * sin(angle) - move.y * cos(angle)),
        .angleturn = (short)lround(controls.turn_radians / TURN_RADIANS * 0x1p16),
        .buttons = controls.fire ? BT_ATTACK : 0,
    };
    for (int kind = 0; kind < NUMAMMO; kind++)
        player->ammo[kind] = player->maxammo[kind];
    P_Ticker();
    gametic++;
}
