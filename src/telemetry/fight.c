#include "telemetry/fight.h"

#include "config/key_path.h"
#include "director/model/finder.h"
#include "director/pacing/budget.h"

#define OWNER struct amount
static const struct field amount_fields[] = {
    FIELD("name", name, FIELD_TEXT),
    FIELD("sum", sum, FIELD_REAL),
    {0},
};
const struct record amount_record = {sizeof(OWNER), amount_fields};
#undef OWNER

#define OWNER struct opponent
static const struct field opponent_fields[] = {
    FIELD("player", player, FIELD_TEXT),
    FIELD("threat", threat, FIELD_REAL),
    FIELD("threat_before", threat_before, FIELD_REAL),
    FIELD("life_lost", life_lost, FIELD_REAL),
    FIELD("peak_load", peak_load, FIELD_REAL),
    FIELD("deaths", deaths, FIELD_INT),
    FIELD_OF("spent", spent, FIELD_TABLE, amount_record),
    {0},
};
static const struct record opponent_record = {sizeof(OWNER), opponent_fields};
#undef OWNER

#define OWNER struct contingent
static const struct field contingent_fields[] = {
    FIELD("name", name, FIELD_TEXT),
    FIELD("npcs", npcs, FIELD_INT),
    FIELD("threat", threat, FIELD_REAL),
    FIELD("threat_before", threat_before, FIELD_REAL),
    FIELD("struck", struck, FIELD_REAL),
    FIELD("lost", lost, FIELD_REAL),
    {0},
};
static const struct record contingent_record = {sizeof(OWNER), contingent_fields};
#undef OWNER

#define OWNER struct combatant
static const struct field combatant_fields[] = {
    FIELD("id", id, FIELD_TEXT),
    FIELD("killed", killed, FIELD_BOOL),
    {0},
};
static const struct record combatant_record = {sizeof(OWNER), combatant_fields};
#undef OWNER

#define OWNER struct fight
static const struct field fight_fields[] = {
    FIELD_OF("claim", claim, FIELD_RECORD, claim_record),
    FIELD("id", id, FIELD_TEXT),
    FIELD("key", key, FIELD_TEXT),
    FIELD("why", why, FIELD_TEXT),
    FIELD("phase", phase, FIELD_TEXT),
    FIELD("scales_key", scales_key, FIELD_TEXT),
    FIELD("reinforces", reinforces, FIELD_TEXT),
    FIELD("granted", granted, FIELD_BOOL),
    FIELD("paced", paced, FIELD_BOOL),
    FIELD("scaled", scaled, FIELD_BOOL),
    FIELD("arrived", arrived, FIELD_BOOL),
    FIELD("by_turns", by_turns, FIELD_BOOL),
    FIELD("began_time_s", began_time_s, FIELD_REAL),
    FIELD("last_time_s", last_time_s, FIELD_REAL),
    FIELD("began_s", began_s, FIELD_REAL),
    FIELD("fought_s", fought_s, FIELD_REAL),
    FIELD("written_s", written_s, FIELD_REAL),
    FIELD("sent_s", sent_s, FIELD_REAL),
    FIELD("budget", budget, FIELD_REAL),
    FIELD("fitting_threat", fitting_threat, FIELD_REAL),
    FIELD("defenses", defenses, FIELD_REAL),
    FIELD("target", target, FIELD_REAL),
    FIELD("strength", strength, FIELD_REAL),
    FIELD("threat", threat, FIELD_REAL),
    FIELD("peak_load", peak_load, FIELD_REAL),
    FIELD("peak_intensity", peak_intensity, FIELD_REAL),
    FIELD("fighting_threat", fighting_threat, FIELD_REAL),
    FIELD("peak_threat", peak_threat, FIELD_REAL),
    FIELD("allied_threat", allied_threat, FIELD_REAL),
    FIELD("standing", standing, FIELD_INT),
    FIELD("killed", killed, FIELD_INT),
    FIELD("deaths", deaths, FIELD_INT),
    FIELD("reinforcements", reinforcements, FIELD_INT),
    FIELD_OF("aliases", aliases, FIELD_TABLE, amount_record),
    FIELD_OF("spot", spot, FIELD_RECORD, told_spot_record),
    FIELD("front", front, FIELD_VEC),
    FIELD_OF("npcs", npcs, FIELD_TABLE, combatant_record),
    FIELD_OF("foes", foes, FIELD_TABLE, contingent_record),
    FIELD_OF("opponents", opponents, FIELD_TABLE, opponent_record),
    {0},
};
const struct record fight_record = {sizeof(OWNER), fight_fields};
#undef OWNER

static struct fight *fight_new(const struct sink *sink, const struct claim *claim,
                               const struct player *player)
{
    const struct world *world = sink->session->world;
    struct fight *fight = alloc_zeroed(sizeof *fight);
    fight->claim = *claim;
    /* NPCs can fight again after their encounter has ended, so its name alone is not unique. */
    TEXT_FORMAT(fight->id, "%s@%.12g", claim->encounter, round(sink->time_s * 10) / 10);
    TEXT_SET(fight->phase, player->group->arc.phase);
    fight->began_time_s = fight->last_time_s = sink->time_s;
    fight->began_s = world->tick.clock_s;
    fight->budget = player->group->budget;
    fight->defenses = player->defenses;
    FOR_EACH (const struct player, member, &player->group->members)
        fight->fitting_threat += budget_for_height(world->rules, member, player->group->target);
    fight->fitting_threat *= 1 + player->group->support;
    fight->target = player->group->target;
    fight->strength = 1;
    fight->spot = told_spot_at(world, &player->location);
    fight->front = player->location.pos;
    fight_opponent(fight, player);
    return fight;
}

/* A garrison's scales are its site's. Any other set piece has them under its own key. */
static void find_scales(struct fight *fight, const struct config *config)
{
    const char *owner = fight->key;
    FOR_EACH (const struct catalog_site, site, &config->rules.catalog.sites)
        if (text_equal(fight->claim.role, "garrison") &&
            text_equal(site->entry->name, fight->claim.subject))
            owner = site->entry->path;
    struct arena arena = {0};
    const char *key = arena_format(&arena, "%s.scales", owner);
    struct key_found found = key_follow(config->effective, key, &arena);
    if (found.exists)
        TEXT_SET(fight->scales_key, key);
    fight->scaled = json_is_array(found.value);
    arena_free(&arena);
}

static void explain(struct fight *fight, const struct bid *bid, const struct player *player)
{
    const char *subject = bid->claim.subject;
    if (bid->forced)
        TEXT_SET(fight->why, "an override asked for it");
    else if (bid->reserves)
        TEXT_FORMAT(fight->why, "more guards of %s were called from their posts", subject);
    else if (bid->top_up)
        TEXT_SET(fight->why, "the fight that was on fell short of its height");
    else if (bid->kind == BID_GUARD || bid->zone.kind == ZONE_POSTS)
        TEXT_FORMAT(fight->why, "%s came near %s", player->id, subject);
    else if (bid->claim.track[0])
        TEXT_FORMAT(fight->why, "%s was wanted by %s, at level %d", player->id, bid->claim.track,
                    player_wanted(player, bid->claim.track)->level);
    else if (text_equal(subject, player->id) && player->notoriety > 0)
        TEXT_FORMAT(fight->why, "%s was wanted, at level %d", player->id, player->notoriety);
    else if (bid->filler)
        TEXT_FORMAT(fight->why, "the %s phase wanted a fight, and nothing else offered one",
                    fight->phase);
    else if (bid->label)
        TEXT_FORMAT(fight->why, "%s was due, and the %s phase allowed it", bid->label,
                    fight->phase);
    else
        TEXT_FORMAT(fight->why, "the %s of %s was due, and the %s phase allowed it",
                    bid->claim.role, subject, fight->phase);
}

/* The key of an authored encounter that gives its size, or NULL if the budget does. */
static const char *own_size_key(const struct bid *bid)
{
    if (bid->threat.high > 0)
        return "threat";
    return bid->cast.count && !bid->roster ? "cast" : NULL;
}

struct fight *fight_from_bid(const struct sink *sink, const struct bid *bid)
{
    const struct player *player = bid->player ? bid->player : group_lead(bid->group);
    struct fight *fight = fight_new(sink, &bid->claim, player);
    fight->granted = true;
    const char *size_key = own_size_key(bid);
    fight->paced = bid->paced && !bid->reserves && !size_key;
    TEXT_SET(fight->key, bid->key);
    if (!fight->paced)
        find_scales(fight, sink->session->config);
    if (size_key)
        TEXT_FORMAT(fight->key, "%s.%s", bid->key, size_key);
    explain(fight, bid, player);
    return fight;
}

/* NPCs that are of an authored encounter are put down to it, and not to their whole spawner. */
static void explain_by_run(struct fight *fight, const struct world *world,
                           const struct player *player)
{
    const struct run *run = find_run(&world->actors, fight->claim.encounter);
    const struct catalog_label *label =
        run ? entry_find(&world->rules->catalog.labels, run->label) : NULL;
    if (!label)
        return;
    TEXT_SET(fight->key, label->entry.path);
    if (run->kind != RUN_ATTACK)
        TEXT_FORMAT(fight->why, "%s came upon them, though they were not sent at a player",
                    player->id);
}

struct fight *fight_found(const struct sink *sink, const struct claim *claim,
                          const struct player *player)
{
    struct fight *fight = fight_new(sink, claim, player);
    const struct spawner_setup *spawner =
        rules_spawner(sink->session->world->rules, claim->spawner);
    TEXT_SET(fight->key, spawner ? spawner->entry.path : "");
    TEXT_SET(fight->why,
             spawner ? "they were there already, and joined in" : "the game's own NPCs attacked");
    explain_by_run(fight, sink->session->world, player);
    if (spawner)
        find_scales(fight, sink->session->config);
    return fight;
}

void amounts_add(struct list *amounts, const char *name, double more)
{
    TABLE_ENSURE(amounts, struct amount, name, name)->sum += more;
}

struct contingent *fight_contingent(struct fight *fight, const struct npc *npc)
{
    return TABLE_ENSURE(&fight->foes, struct contingent, name,
                        npc->becoming[0] ? npc->becoming : npc->archetype_name);
}

static void count_life(struct fight *fight, const struct rules *rules, const struct npc *npc)
{
    fight_contingent(fight, npc)->npcs++;
    const struct archetype *becoming = entry_find(&rules->archetypes, npc->becoming);
    fight->threat += (becoming ? becoming : npc->archetype)->threat;
    if (npc->strength > 0) {
        fight->strength = npc->strength;
        fight->scaled = true;
    }
}

static void revive(struct fight *fight, const struct rules *rules, const struct npc *npc,
                   struct combatant *combatant)
{
    combatant->killed = false;
    fight->by_turns = true;
    count_life(fight, rules, npc);
}

void fight_add_npc(struct fight *fight, const struct rules *rules, const struct npc *npc)
{
    size_t known = fight->npcs.count;
    struct combatant *combatant = TABLE_ENSURE(&fight->npcs, struct combatant, id, npc->id);
    if (fight->npcs.count > known)
        count_life(fight, rules, npc);
    else if (combatant->killed && npc->presence == NPC_ALIVE && !npc->neutralized)
        revive(fight, rules, npc, combatant);
}

void fight_note_kill(struct fight *fight, const struct rules *rules, const struct npc *npc)
{
    struct combatant *combatant = table_find(&fight->npcs, npc->id);
    if (combatant->killed) /* it came back and fell again between two counts */
        revive(fight, rules, npc, combatant);
    combatant->killed = true;
    fight->killed++;
    fight->arrived = true;
}

void fight_charge(struct fight *fight, double lost)
{
    double struck = 0;
    double threat = 0;
    FOR_EACH (const struct contingent, foe, &fight->foes) {
        struck += foe->struck;
        threat += foe->threat + foe->threat_before;
    }
    FOR_EACH (struct contingent, foe, &fight->foes) {
        if (struck > 0)
            foe->lost += lost * foe->struck / struck;
        else if (threat > 0)
            foe->lost += lost * (foe->threat + foe->threat_before) / threat;
    }
}

const char *fight_heaviest_enemy(const struct fight *fight)
{
    const struct contingent *heaviest = NULL;
    FOR_EACH (const struct contingent, foe, &fight->foes)
        if (!heaviest ||
            foe->threat + foe->threat_before > heaviest->threat + heaviest->threat_before)
            heaviest = foe;
    return heaviest ? heaviest->name : "";
}

static int count_npcs(const struct fight *fight)
{
    int npcs = 0;
    FOR_EACH (const struct contingent, foe, &fight->foes)
        npcs += foe->npcs;
    return npcs;
}

struct opponent *fight_opponent(struct fight *fight, const struct player *player)
{
    return TABLE_ENSURE(&fight->opponents, struct opponent, player, player->id);
}

const char *fight_outcome(const struct fight *fight)
{
    if (fight->deaths)
        return "died";
    if (fight->killed && fight->killed * 2 >= count_npcs(fight))
        return "won";
    if (fight->fought_s > 0)
        return "escaped";
    return fight->arrived ? "avoided" : "failed";
}

/* A name from a game may not be UTF-8, as a key must be. */
static void put_named(json_t *object, const char *name, double number)
{
    json_t *key = json_text(name);
    record_put_number(object, json_string_value(key), number);
    json_decref(key);
}

static json_t *write_amounts(const struct list *amounts)
{
    json_t *out = json_object();
    FOR_EACH (const struct amount, amount, amounts)
        put_named(out, amount->name, amount->sum);
    return out;
}

static void put_foes(json_t *record, const struct fight *fight)
{
    json_t *archetypes = json_object();
    json_t *lost_to = json_object();
    double lost = 0;
    FOR_EACH (const struct contingent, foe, &fight->foes) {
        if (foe->npcs)
            put_named(archetypes, foe->name, foe->npcs);
        put_named(lost_to, foe->name, foe->lost);
        lost += foe->lost;
    }
    record_put_number(record, "npcs", count_npcs(fight));
    json_put(record, "archetypes", archetypes);
    record_put_number(record, "lost", lost);
    json_put(record, "lost_to", lost_to);
}

static void put_opponents(json_t *record, const struct fight *fight)
{
    json_t *players = json_array();
    json_t *by_player = json_array();
    struct list spent = {0};
    FOR_EACH (const struct opponent, opponent, &fight->opponents) {
        json_array_append_new(players, json_text(opponent->player));
        json_array_append_new(
            by_player, json_pack("{sosososi}", "player", json_text(opponent->player), "spent",
                                 write_amounts(&opponent->spent), "peak_load",
                                 record_number(opponent->peak_load), "deaths", opponent->deaths));
        FOR_EACH (const struct amount, amount, &opponent->spent)
            amounts_add(&spent, amount->name, amount->sum);
    }
    json_put(record, "players", players);
    json_put(record, "spent", write_amounts(&spent));
    json_put(record, "by_player", by_player);
    list_free(&spent);
}

void fight_send(struct fight *fight, struct sink *sink, const char *outcome)
{
    json_t *record = sink_begin(sink, RECORD_ENCOUNTER);
    json_put_text(record, "id", fight->id);
    json_put_text(record, "spawner", fight->claim.spawner);
    json_put_text(record, "role", fight->claim.role);
    json_put_text(record, "subject", fight->claim.subject);
    json_put_text(record, "key", fight->key);
    json_put_text(record, "why", fight->why);
    put_opponents(record, fight);
    record_put_number(record, "began", fight->began_time_s);
    record_put_number(record, "duration_s", fight->last_time_s - fight->began_time_s);
    json_put_text(record, "phase", fight->phase);
    json_put(record, "paced", json_boolean(fight->paced));
    record_put_number(record, "budget", fight->budget);
    record_put_number(record, "fitting_threat", fight->fitting_threat);
    record_put_number(record, "defenses", fight->defenses);
    record_put_number(record, "threat", fight->threat);
    put_foes(record, fight);
    record_put_number(record, "killed", fight->killed);
    record_put_number(record, "peak_load", fight->peak_load);
    record_put_number(record, "peak_intensity", fight->peak_intensity);
    record_put_number(record, "deaths", fight->deaths);
    json_put_text(record, "outcome", outcome);
    record_put_number(record, "target_intensity", fight->target);
    record_put_number(record, "peak_threat", fight->peak_threat);
    record_put_number(record, "reinforcements", fight->reinforcements);
    json_put(record, "by_turns", json_boolean(fight->by_turns || fight->reinforcements));
    json_put_text(record, "reinforces", fight->reinforces);
    record_put_number(record, "strength", fight->strength);
    json_put(record, "scaled", json_boolean(fight->scaled));
    json_put_text(record, "scales_key", fight->scales_key);
    json_put_text(record, "track", fight->claim.track);
    record_put_number(record, "allied_threat", fight->allied_threat);
    record_put_told_spot(record, &fight->spot);
    sink_send(sink, RECORD_ENCOUNTER, record);
    fight->written_s = sink->session->world->tick.clock_s;
}
