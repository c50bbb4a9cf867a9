#include "director/npc.h"

#include "director/player.h"
#include "director/rules.h"

const char *const order_words[] = {"none",     "engage", "hold", "search",
                                   "withdraw", "flee",   "use",  NULL};
static const char *const presence_words[] = {"gone", "pending", "alive", "dead", NULL};

#define OWNER struct claim
static const struct field claim_fields[] = {
    FIELD(spawner, FIELD_TEXT),
    FIELD(role, FIELD_TEXT),
    FIELD(subject, FIELD_TEXT),
    FIELD(encounter, FIELD_TEXT),
    {0},
};
static const struct record claim_record = {sizeof(OWNER), claim_fields};
#undef OWNER

#define OWNER struct order
static const struct field order_fields[] = {
    FIELD_AMONG(name, order_words),
    FIELD(has_pos, FIELD_BOOL),
    FIELD(pos, FIELD_VEC),
    FIELD(player, FIELD_TEXT),
    FIELD(style, FIELD_TEXT),
    FIELD(duration_s, FIELD_REAL),
    {0},
};
static const struct record order_record = {sizeof(OWNER), order_fields};
#undef OWNER

#define OWNER struct emitter
static const struct field emitter_fields[] = {
    FIELD(roster, FIELD_TEXT),
    FIELD(delivery, FIELD_TEXT),
    FIELD(next_s, FIELD_REAL),
    {0},
};
static const struct record emitter_record = {sizeof(OWNER), emitter_fields};
#undef OWNER

#define OWNER struct npc
static const struct field npc_fields[] = {
    FIELD(id, FIELD_TEXT),
    FIELD_AMONG(presence, presence_words),
    FIELD_AMONG(alertness, alertness_words),
    FIELD(visible, FIELD_BOOL),
    FIELD(scripted, FIELD_BOOL),
    FIELD(expendable, FIELD_BOOL),
    FIELD(posted, FIELD_BOOL),
    FIELD(exempt, FIELD_BOOL),
    FIELD(stays, FIELD_BOOL),
    FIELD(dismissed, FIELD_BOOL),
    FIELD(order_due, FIELD_BOOL),
    FIELD(health, FIELD_REAL),
    FIELD_OF(spot, FIELD_RECORD, spot_record),
    FIELD(archetype_name, FIELD_TEXT),
    FIELD(target, FIELD_TEXT),
    FIELD_OF(origin, FIELD_RECORD, claim_record),
    FIELD_OF(mission, FIELD_RECORD, claim_record),
    FIELD(sent_at, FIELD_TEXT),
    FIELD(becoming, FIELD_TEXT),
    FIELD_OF(order, FIELD_RECORD, order_record),
    FIELD_OF(emitters, FIELD_LIST, emitter_record),
    FIELD(command, FIELD_SERIAL),
    FIELD(expires_s, FIELD_REAL),
    FIELD(changed_s, FIELD_REAL),
    FIELD(near_s, FIELD_REAL),
    FIELD(engaged_s, FIELD_REAL),
    FIELD(met_s, FIELD_REAL),
    FIELD(despawned_s, FIELD_REAL),
    {0},
};
const struct record npc_record = {sizeof(OWNER), npc_fields};
#undef OWNER

enum stance archetype_stance(const struct rules *rules, const struct archetype *archetype)
{
    const struct faction *faction = entry_find(&rules->factions, archetype->faction);
    return faction ? faction->stance : STANCE_NEUTRAL;
}

void npc_bind(struct npc *npc, const struct rules *rules)
{
    npc->archetype = entry_find(&rules->archetypes, npc->archetype_name);
    if (npc->archetype) {
        npc->stance = archetype_stance(rules, npc->archetype);
        return;
    }
    /* Of a stranger, only what it does is known. */
    npc->archetype = &rules->unknown_archetype;
    npc->stance = npc->alertness == NPC_COMBAT ? STANCE_HOSTILE : STANCE_NEUTRAL;
}

bool npc_is_enemy_of(const struct npc *npc, const struct player *player)
{
    if (npc->stance != STANCE_LAW)
        return npc->stance == STANCE_HOSTILE;
    return player->notoriety > 0 || (npc->alertness == NPC_COMBAT && npc->target_player == player);
}

bool npc_would_attack(const struct npc *npc, const struct player *player)
{
    return npc->sent_player == player || npc->becoming[0] || npc_is_enemy_of(npc, player);
}

bool npc_fights(const struct rules *rules, const struct npc *npc, const struct player *player)
{
    if (npc->alertness != NPC_COMBAT || npc->presence != NPC_ALIVE || !npc_is_enemy_of(npc, player))
        return false;
    if (npc->target[0])
        return npc->target_player == player &&
               spots_within(&npc->spot, &player->spot, rules->placement.despawn_distance_m);
    return spots_within(&npc->spot, &player->spot, rules->pacing.join_distance_m);
}

bool claim_is(const struct claim *claim, const char *spawner, const char *role, const char *subject)
{
    return text_equal(claim->spawner, spawner) && (!role || text_equal(claim->role, role)) &&
           (!subject || text_equal(claim->subject, subject));
}
