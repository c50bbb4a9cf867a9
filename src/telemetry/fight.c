#include "telemetry/fight.h"

#include "config/key_path.h"
#include "director/pacing/budget.h"

#include <stdlib.h>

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
    fight->target = player->group->target;
    fight->strength = 1;
    fight->location = player->location;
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
    else
        TEXT_FORMAT(fight->why, "the %s of %s was due, and the %s phase allowed it",
                    bid->claim.role, subject, fight->phase);
}

struct fight *fight_from_bid(const struct sink *sink, const struct bid *bid)
{
    const struct player *player = bid->player ? bid->player : group_lead(bid->group);
    struct fight *fight = fight_new(sink, &bid->claim, player);
    fight->granted = true;
    fight->paced = bid->paced && !bid->reserves;
    TEXT_SET(fight->key, bid->key);
    if (!fight->paced)
        find_scales(fight, sink->session->config);
    explain(fight, bid, player);
    return fight;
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
    if (spawner)
        find_scales(fight, sink->session->config);
    return fight;
}

void fight_free(struct fight *fight)
{
    list_free(&fight->aliases);
    list_free(&fight->npcs);
    list_free(&fight->archetypes);
    list_free(&fight->opponents);
    list_free(&fight->spent);
    free(fight);
}

void amounts_add(struct list *amounts, const char *name, double more)
{
    TABLE_ENSURE(amounts, struct amount, name, name)->sum += more;
}

void fight_add_npc(struct fight *fight, const struct rules *rules, const struct npc *npc)
{
    size_t known = fight->npcs.count;
    size_t size = strlen(npc->id) + 1;
    table_ensure(&fight->npcs, npc->id, size, size);
    if (fight->npcs.count == known)
        return;
    amounts_add(&fight->archetypes, npc->becoming[0] ? npc->becoming : npc->archetype_name, 1);
    const struct archetype *becoming = entry_find(&rules->archetypes, npc->becoming);
    fight->threat += (becoming ? becoming : npc->archetype)->threat;
    if (npc->strength > 0) {
        fight->strength = npc->strength;
        fight->scaled = true;
    }
}

struct opponent *fight_opponent(struct fight *fight, const struct player *player)
{
    return TABLE_ENSURE(&fight->opponents, struct opponent, player, player->id);
}

const char *fight_outcome(const struct fight *fight)
{
    if (fight->deaths)
        return "died";
    if (fight->killed && (size_t)fight->killed * 2 >= fight->npcs.count)
        return "won";
    if (fight->fought_s > 0)
        return "escaped";
    return fight->arrived ? "avoided" : "failed";
}

static json_t *write_amounts(const struct list *amounts)
{
    json_t *out = json_object();
    FOR_EACH (const struct amount, amount, amounts) {
        json_t *name = json_text(amount->name);
        record_put_number(out, json_string_value(name), amount->sum);
        json_decref(name);
    }
    return out;
}

void fight_send(struct fight *fight, struct sink *sink, const char *outcome)
{
    json_t *players = json_array();
    FOR_EACH (const struct opponent, opponent, &fight->opponents)
        json_array_append_new(players, json_text(opponent->player));
    json_t *record = sink_begin(sink, RECORD_ENCOUNTER);
    json_put_text(record, "id", fight->id);
    json_put_text(record, "spawner", fight->claim.spawner);
    json_put_text(record, "role", fight->claim.role);
    json_put_text(record, "subject", fight->claim.subject);
    json_put_text(record, "key", fight->key);
    json_put_text(record, "why", fight->why);
    json_put(record, "players", players);
    record_put_number(record, "began", fight->began_time_s);
    record_put_number(record, "duration_s", fight->last_time_s - fight->began_time_s);
    json_put_text(record, "phase", fight->phase);
    json_put(record, "paced", json_boolean(fight->paced));
    record_put_number(record, "budget", fight->budget);
    record_put_number(record, "fitting_threat", fight->fitting_threat);
    record_put_number(record, "defenses", fight->defenses);
    record_put_number(record, "threat", fight->threat);
    record_put_number(record, "npcs", (double)fight->npcs.count);
    json_put(record, "archetypes", write_amounts(&fight->archetypes));
    record_put_number(record, "killed", fight->killed);
    json_put(record, "spent", write_amounts(&fight->spent));
    record_put_number(record, "peak_load", fight->peak_load);
    record_put_number(record, "peak_intensity", fight->peak_intensity);
    record_put_number(record, "deaths", fight->deaths);
    json_put_text(record, "outcome", outcome);
    record_put_number(record, "target_intensity", fight->target);
    record_put_number(record, "peak_threat", fight->peak_threat);
    record_put_number(record, "reinforcements", fight->reinforcements);
    json_put(record, "by_turns", json_boolean(fight->held || fight->reinforcements));
    json_put_text(record, "reinforces", fight->reinforces);
    record_put_number(record, "strength", fight->strength);
    json_put(record, "scaled", json_boolean(fight->scaled));
    json_put_text(record, "scales_key", fight->scales_key);
    /* The map may have changed since. */
    struct location location =
        nav_locate(&sink->session->world->scene.graph, fight->location.pos, fight->location.area);
    record_put_spot(record, sink->session->world, &location);
    sink_send(sink, RECORD_ENCOUNTER, record);
    fight->written_s = sink->session->world->tick.clock_s;
}
