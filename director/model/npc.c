#include "director/model/npc.h"

const char *const order_words[] = {"none", "engage", "hold",   "search", "withdraw",
                                   "flee", "use",    "follow", "travel", NULL};
static const char *const presence_words[] = {"gone", "pending", "alive", "dead", NULL};

#define OWNER struct claim
static const struct field claim_fields[] = {
    FIELD("spawner", spawner, FIELD_TEXT), FIELD("role", role, FIELD_TEXT),
    FIELD("subject", subject, FIELD_TEXT), FIELD("encounter", encounter, FIELD_TEXT),
    FIELD("track", track, FIELD_TEXT),     {0},
};
const struct record claim_record = {sizeof(OWNER), claim_fields};
#undef OWNER

#define OWNER struct order
static const struct field order_fields[] = {
    FIELD_AMONG("name", name, order_words),
    FIELD("has_pos", has_pos, FIELD_BOOL),
    FIELD("pos", pos, FIELD_VEC),
    FIELD("player", player, FIELD_TEXT),
    FIELD("target", target, FIELD_TEXT),
    FIELD("style", style, FIELD_TEXT),
    FIELD("duration_s", duration_s, FIELD_REAL),
    {0},
};
static const struct record order_record = {sizeof(OWNER), order_fields};
#undef OWNER

#define OWNER struct emitter
static const struct field emitter_fields[] = {
    FIELD("roster", roster, FIELD_TEXT),
    FIELD("delivery", delivery, FIELD_TEXT),
    FIELD("next_s", next_s, FIELD_REAL),
    {0},
};
static const struct record emitter_record = {sizeof(OWNER), emitter_fields};
#undef OWNER

#define OWNER struct journey
static const struct field journey_fields[] = {
    FIELD("began_s", began_s, FIELD_REAL),
    FIELD("from", from, FIELD_VEC),
    FIELD("guessed", guessed, FIELD_BOOL),
    FIELD("from_placement", from_placement, FIELD_BOOL),
    FIELD("may_be_replaced", may_be_replaced, FIELD_BOOL),
    FIELD("ended", ended, FIELD_BOOL),
    FIELD("nearest_m", nearest_m, FIELD_REAL),
    FIELD("gained_s", gained_s, FIELD_REAL),
    {0},
};
static const struct record journey_record = {sizeof(OWNER), journey_fields};
#undef OWNER

#define OWNER struct npc
static const struct field npc_fields[] = {
    FIELD("id", id, FIELD_TEXT),
    FIELD_AMONG("presence", presence, presence_words),
    FIELD_AMONG("alertness", alertness, alertness_words),
    FIELD("visible", visible, FIELD_BOOL),
    FIELD("scripted", scripted, FIELD_BOOL),
    FIELD("expendable", expendable, FIELD_BOOL),
    FIELD("posted", posted, FIELD_BOOL),
    FIELD("exempt", exempt, FIELD_BOOL),
    FIELD("stays", stays, FIELD_BOOL),
    FIELD("unattended", unattended, FIELD_BOOL),
    FIELD("dismissed", dismissed, FIELD_BOOL),
    FIELD("order_due", order_due, FIELD_BOOL),
    FIELD("health", health, FIELD_REAL),
    FIELD_OF("spot", location, FIELD_RECORD, location_record),
    FIELD("archetype_name", archetype_name, FIELD_TEXT),
    FIELD("target", target, FIELD_TEXT),
    FIELD_OF("origin", origin, FIELD_RECORD, claim_record),
    FIELD_OF("mission", mission, FIELD_RECORD, claim_record),
    FIELD("sent_at", sent_at, FIELD_TEXT),
    FIELD("becoming", becoming, FIELD_TEXT),
    FIELD_OF("order", order, FIELD_RECORD, order_record),
    FIELD_OF("journey", journey, FIELD_RECORD, journey_record),
    FIELD_OF("emitters", emitters, FIELD_LIST, emitter_record),
    FIELD("command", command, FIELD_SERIAL),
    FIELD("expires_s", expires_s, FIELD_REAL),
    FIELD("changed_s", changed_s, FIELD_REAL),
    FIELD("near_s", near_s, FIELD_REAL),
    FIELD("engaged_s", engaged_s, FIELD_REAL),
    FIELD("met_s", met_s, FIELD_REAL),
    FIELD("lost", lost, FIELD_BOOL),
    FIELD("stuck", stuck, FIELD_BOOL),
    FIELD("held", held, FIELD_BOOL),
    FIELD("neutralized", neutralized, FIELD_BOOL),
    FIELD("feuding", feuding, FIELD_BOOL),
    FIELD("beset_s", beset_s, FIELD_REAL),
    FIELD("strength", strength, FIELD_REAL),
    FIELD("worn", worn, FIELD_REAL),
    FIELD("gap_m", gap_m, FIELD_REAL),
    FIELD("despawned_s", despawned_s, FIELD_REAL),
    FIELD("hurt_s", hurt_s, FIELD_REAL),
    {0},
};
const struct record npc_record = {sizeof(OWNER), npc_fields};
#undef OWNER

void npc_bind(struct npc *npc, const struct rules *rules)
{
    npc->archetype = entry_find(&rules->archetypes, npc->archetype_name);
    npc->faction = npc->archetype ? entry_find(&rules->factions, npc->archetype->faction) : NULL;
    if (npc->faction) {
        npc->stance = npc->faction->stance;
    } else {
        /* An unknown archetype has no faction, so its stance is guessed from what it does. */
        npc->archetype = &rules->unknown_archetype;
        npc->stance = npc->alertness == NPC_COMBAT ? STANCE_HOSTILE : STANCE_NEUTRAL;
    }
    npc->tracked = npc->faction && rules_track_of(rules, npc->faction);
    if (npc->neutralized && stance_may_attack(npc->stance))
        npc->stance = STANCE_NEUTRAL;
}

bool npc_hunts(const struct npc *npc, const struct player *player)
{
    return npc->stance == STANCE_LAW && player->notoriety > 0 &&
           (!npc->tracked || player_is_wanted_by(player, npc->faction->entry.name));
}

bool npc_is_enemy_of(const struct npc *npc, const struct player *player)
{
    if (npc->stance != STANCE_LAW)
        return npc->stance == STANCE_HOSTILE;
    return npc_hunts(npc, player) || (npc->alertness == NPC_COMBAT && npc->target_player == player);
}

bool npc_would_attack(const struct npc *npc, const struct player *player)
{
    return npc->sent_player == player || npc->becoming[0] || npc_is_enemy_of(npc, player);
}

bool npc_fights(const struct rules *rules, const struct npc *npc, const struct player *player)
{
    if (npc->alertness != NPC_COMBAT || npc->presence != NPC_ALIVE || npc->busy ||
        !npc_is_enemy_of(npc, player))
        return false;
    if (npc->target[0])
        return npc->target_player == player &&
               locations_within(&npc->location, &player->location,
                                rules->placement.despawn_distance_m);
    return !npc->cut_off &&
           locations_within(&npc->location, &player->location, rules->pacing.join_distance_m);
}

bool claim_is(const struct claim *claim, const char *spawner, const char *role, const char *subject)
{
    return text_equal(claim->spawner, spawner) && (!role || text_equal(claim->role, role)) &&
           (!subject || text_equal(claim->subject, subject));
}
