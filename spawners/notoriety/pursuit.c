/* What the steps of a pursuit share. */
#include "director/model/commands.h"
#include "director/model/finder.h"
#include "spawners/notoriety/notoriety.h"

struct pursuit pursuit_for(const struct spawner *spawner, const struct track *track,
                           struct player *player)
{
    struct list *pursuits = track_pursuits(spawner, track);
    return (struct pursuit){
        .spawner = spawner,
        .rules = spawner->rules,
        .tick = spawner->tick,
        .scene = spawner->scene,
        .actors = spawner->actors,
        .settings = track,
        .state = TABLE_ENSURE(pursuits, struct pursuit_state, player, player->id),
        .player = player,
        .elapsed_s = group_elapsed_s(spawner->tick, player->group),
    };
}

const struct wanted *pursuit_wanted(const struct pursuit *pursuit)
{
    return player_wanted(pursuit->player, pursuit->settings->entry.name);
}

int pursuit_level(const struct pursuit *pursuit)
{
    return pursuit_wanted(pursuit)->level;
}

struct command *pursuit_cue(const struct pursuit *pursuit, const char *name)
{
    struct command *cue = command_cue(pursuit->actors, name, pursuit->player);
    TEXT_SET(cue->label, pursuit->settings->entry.name);
    return cue;
}

bool pursuit_owns(const struct pursuit *pursuit, const struct npc *npc, const char *role)
{
    return claim_is(&npc->mission, pursuit->spawner->name, role, pursuit->player->id) &&
           text_equal(npc->mission.track, track_key(pursuit->spawner, pursuit->settings));
}

int pursuit_count(const struct pursuit *pursuit, const char *role)
{
    int count = 0;
    FOR_EACH_FOUND (const struct npc, npc, find_active_of(pursuit->actors, pursuit->player->id))
        count += pursuit_owns(pursuit, npc, role);
    return count;
}

/* Missing NPCs are included, so that one who turns up later does not resume the chase. */
void pursuit_call_off(const struct pursuit *pursuit, const char *role)
{
    FOR_EACH_FOUND (struct npc, npc, find_npcs_of(pursuit->actors, pursuit->player->id))
        if (npc->presence != NPC_DEAD && pursuit_owns(pursuit, npc, role))
            command_call_off(pursuit->actors, npc);
}

struct bid *pursuit_bid(const struct pursuit *pursuit, const char *role, const char *key)
{
    struct bid *bid = spawner_bid(pursuit->spawner, BID_ATTACK, pursuit->player->group, role,
                                  pursuit->player->id, key);
    bid->player = pursuit->player;
    TEXT_SET(bid->claim.track, track_key(pursuit->spawner, pursuit->settings));
    return bid;
}

void pursuit_abstain(const struct pursuit *pursuit, const char *reason, const struct entry *entry,
                     const char *key, const char *message)
{
    spawner_abstain(pursuit->spawner, pursuit->player->group, pursuit->player->id,
                    (struct refusal){reason, spawner_key(pursuit->spawner, entry, key), message});
}

bool pursuit_may_attack(const struct pursuit *pursuit)
{
    return !pursuit->state->searching &&
           !spawner_may_attack(pursuit->spawner, pursuit->player->group, pursuit->player).reason;
}
