#include "telemetry/samples.h"

#include <stdlib.h>

#include "director/model/finder.h"
#include "director/pacing/meters.h"
#include "telemetry/heights.h"
#include "telemetry/score.h"

/* Sums of frame times fall a hair short of the beat that they mean. */
static const double BEAT_SLACK_S = 1e-4;

static const struct claim games_own = {.spawner = GAMES_OWN, .role = "own", .encounter = GAMES_OWN};

/* A player who is away for longer begins a new window of the score. */
static const double AWAY_S = 15;

struct spell {
    char player[ID_SIZE];
    double seen_s;
    double elapsed_s, lost, peak_load;
    bool fought;
    double life_lost; /* since the last respawn, which no load runs on past */
    bool was_dead;
    double window_began_s; /* in the play's time */
    struct scorer scorer;
    struct gauge gauge;
    struct heights heights;
};

#define OWNER struct spell
static const struct field spell_fields[] = {
    FIELD("player", player, FIELD_TEXT),
    FIELD("seen_s", seen_s, FIELD_REAL),
    FIELD("elapsed_s", elapsed_s, FIELD_REAL),
    FIELD("lost", lost, FIELD_REAL),
    FIELD("peak_load", peak_load, FIELD_REAL),
    FIELD("fought", fought, FIELD_BOOL),
    FIELD("life_lost", life_lost, FIELD_REAL),
    FIELD("was_dead", was_dead, FIELD_BOOL),
    FIELD("window_began_s", window_began_s, FIELD_REAL),
    FIELD_OF("scorer", scorer, FIELD_RECORD, scorer_record),
    FIELD_OF("gauge", gauge, FIELD_RECORD, gauge_record),
    FIELD_OF("heights", heights, FIELD_RECORD, heights_record),
    {0},
};
static const struct record spell_record = {sizeof(OWNER), spell_fields};
#undef OWNER

#define OWNER struct sampler
static const struct field sampler_fields[] = {
    FIELD("clock_s", clock_s, FIELD_REAL),
    FIELD("due_s", due_s, FIELD_REAL),
    FIELD("lead", lead, FIELD_REAL),
    FIELD_OF("spells", spells, FIELD_TABLE, spell_record),
    {0},
};
const struct record sampler_record = {sizeof(OWNER), sampler_fields};
#undef OWNER

static const char *const asked_words[] = {
    [TRICKLE_UNASKED] = "", [TRICKLE_ASKED_QUIET] = "quiet", [TRICKLE_GENTLE_FIGHTS] = "gentle"};

const struct claim *telemetry_claim(const struct npc *npc)
{
    if (npc_on_mission(npc) && npc->mission.encounter[0])
        return &npc->mission;
    return npc_is_ours(npc) ? &npc->origin : &games_own;
}

static double threat_of(struct world *world, const struct player *player, const char *spawner)
{
    double threat = 0;
    FOR_EACH_FOUND (const struct npc, npc,
                    find_armed_about(&world->actors, player, world->rules->meters.range_m))
        if (text_equal(telemetry_claim(npc)->spawner, spawner))
            threat += meters_threat_from(&world->rules->meters, &world->scene, player, npc);
    return threat;
}

static json_t *write_threats(struct world *world, const struct player *player)
{
    json_t *threats = json_object();
    double left = player->meters.threat;
    FOR_EACH (const struct spawner_setup, spawner, &world->rules->spawners) {
        if (text_equal(spawner->entry.name, SUPPLY_SPAWNER))
            continue;
        double threat = left > 0 ? threat_of(world, player, spawner->entry.name) : 0;
        record_put_number(threats, spawner->entry.name, threat);
        left -= threat;
    }
    record_put_number(threats, games_own.spawner, greater(0, left));
    return threats;
}

static json_t *write_resources(const struct rules *rules, const struct player *player)
{
    json_t *shares = json_object();
    FOR_EACH (const struct resource_level, level, &player->resources)
        if (level->has_level && entry_find(&rules->resources, level->name))
            record_put_number(shares, level->name, player_resource_share(player, level->name));
    return shares;
}

static json_t *write_tracks(const struct rules *rules, const struct player *player)
{
    json_t *levels = json_object();
    FOR_EACH (const struct catalog_track, track, &rules->catalog.tracks)
        record_put_number(levels, track->entry.name,
                          player_wanted(player, track->entry.name)->level);
    return levels;
}

static json_t *write_sample(const struct sink *sink, const struct player *player,
                            const struct spell *spell)
{
    struct world *world = sink->session->world;
    json_t *sample = sink_begin(sink, RECORD_SAMPLE);
    json_put_text(sample, "player", player->id);
    json_put_text(sample, "group", player->group->id);
    json_put_text(sample, "state", life_words[player->life]);
    json_put_text(sample, "phase", player->group->arc.phase);
    json_put(sample, "rest", json_boolean(player->group->phase->rest));
    record_put_number(sample, "intensity", player->meters.intensity);
    record_put_number(sample, "target_intensity", player->group->target);
    record_put_number(sample, "tension", player->meters.tension);
    record_put_number(sample, "threat", player->meters.threat);
    json_put(sample, "threat_by", write_threats(world, player));
    json_put(sample, "resources", write_resources(world->rules, player));
    record_put_number(sample, "defenses", player->defenses);
    record_put_number(sample, "budget", player->budget);
    record_put_number(sample, "notoriety", player->notoriety);
    if (world->rules->catalog.tracks.count > 1)
        json_put(sample, "tracks", write_tracks(world->rules, player));
    record_put_number(sample, "load", lesser(player->meters.load, spell->life_lost));
    json_put_number(sample, "elapsed_s", spell->elapsed_s);
    json_put_number(sample, "lost", spell->lost);
    json_put_number(sample, "peak_load", spell->peak_load);
    json_put(sample, "fought", json_boolean(spell->fought));
    record_put_spot(sample, world, &player->location);
    return sample;
}

static void send_window(struct sink *sink, const struct player *player, struct spell *spell)
{
    enum trickle_cause cause = heights_close_window(&spell->heights);
    enum window_kind kind = spell->scorer.last_kind;
    json_t *window = sink_begin(sink, RECORD_WINDOW);
    json_put_text(window, "player", player->id);
    json_put_text(window, "group", player->group->id);
    record_put_number(window, "began", spell->window_began_s - sink->offset_s);
    json_put_text(window, "kind", window_words[kind]);
    json_put_number(window, "peak_load", spell->scorer.last_load);
    json_put_text(window, "asked", asked_words[kind == WINDOW_TRICKLE ? cause : TRICKLE_UNASKED]);
    record_put_spot(window, sink->session->world, &player->location);
    sink_send(sink, RECORD_WINDOW, window);
    spell->window_began_s = sink->time_s + sink->offset_s;
}

static struct player_facts facts_of(const struct player *player)
{
    return (struct player_facts){player->spending.defensive, player->spending.offensive,
                                 player->meters.under_attack || player->spending.blamed,
                                 player->just_died};
}

static bool has_been_away(const struct sampler *sampler, const struct spell *spell, double step_s)
{
    return sampler->clock_s - spell->seen_s > AWAY_S + step_s;
}

/* The score is kept frame by frame, so that it does not depend on the rate of samples. */
static void follow(const struct sampler *sampler, struct spell *spell, struct sink *sink,
                   const struct player *player, const struct group_facts *of_group)
{
    const struct world *world = sink->session->world;
    struct player_facts facts = facts_of(player);
    bool is_new = has_been_away(sampler, spell, world->tick.step_s);
    double step_s = is_new ? 0 : world->tick.step_s;
    if (is_new) {
        spell->scorer = (struct scorer){0};
        spell->window_began_s = sink->time_s + sink->offset_s;
    }
    heights_step(&spell->heights, sink, player, step_s, of_group);
    if (scorer_step(&spell->scorer, step_s, facts.lost, facts.fought, facts.died))
        send_window(sink, player, spell);
    if (spell->was_dead && player->life != LIFE_DEAD)
        spell->life_lost = 0;
    spell->was_dead = player->life == LIFE_DEAD;
    spell->life_lost += facts.lost;
    spell->seen_s = sampler->clock_s;
    spell->elapsed_s += step_s;
    spell->lost += facts.lost;
    spell->peak_load = greater(spell->peak_load, lesser(spell->scorer.load, spell->life_lost));
    spell->fought = spell->fought || facts.fought;
}

static struct spell *spell_of(struct sampler *sampler, const struct player *player)
{
    return TABLE_ENSURE(&sampler->spells, struct spell, player, player->id);
}

static void follow_group(struct sampler *sampler, struct sink *sink, const struct group *group)
{
    const struct world *world = sink->session->world;
    struct group_facts all = {.wanted_peak = group->target};
    FOR_EACH (const struct player, member, &group->members) {
        struct player_facts facts = facts_of(member);
        struct gauge *gauge = &spell_of(sampler, member)->gauge;
        all.intensity = greater(all.intensity, gauge_step(gauge, world->tick.step_s, &facts));
        all.fought = all.fought || facts.fought;
        all.died = all.died || facts.died;
    }
    FOR_EACH (const struct player, member, &group->members)
        follow(sampler, spell_of(sampler, member), sink, member, &all);
}

static void end_spells_of_the_absent(struct sampler *sampler, struct sink *sink)
{
    const struct list *players = &sink->session->world->actors.players;
    bool any_forgotten = sampler->spells.count > players->count;
    for (size_t i = sampler->spells.count; i-- > 0;) {
        struct spell *spell = sampler->spells.items[i];
        if (!has_been_away(sampler, spell, 0) &&
            (!any_forgotten || table_find(players, spell->player)))
            continue;
        heights_cut(&spell->heights, sink, spell->player);
        record_free(&spell_record, list_take(&sampler->spells, i));
    }
}

static void begin_spells(struct sampler *sampler, struct sink *sink)
{
    FOR_EACH (struct spell, spell, &sampler->spells) {
        spell->elapsed_s = spell->lost = spell->peak_load = 0;
        spell->fought = false;
    }
    end_spells_of_the_absent(sampler, sink);
}

static void note_unlisted_deaths(const struct sampler *sampler, const struct world *world)
{
    FOR_EACH (const struct news, news, &world->actors.news) {
        bool died_unlisted = news->kind == NEWS_DEATH && !news->player->present;
        struct spell *spell = died_unlisted ? table_find(&sampler->spells, news->player->id) : NULL;
        if (!spell)
            continue;
        spell->scorer.died = spell->was_dead = true;
        heights_note_death(&spell->heights);
    }
}

void sampler_frame(struct sampler *sampler, struct sink *sink)
{
    const struct world *world = sink->session->world;
    sampler->clock_s += world->tick.step_s;
    FOR_EACH (const struct group, group, &world->actors.live_groups)
        follow_group(sampler, sink, group);
    note_unlisted_deaths(sampler, world);
    if (sampler->spells.count > world->actors.players.count)
        end_spells_of_the_absent(sampler, sink);
    if (sampler->clock_s + BEAT_SLACK_S < sampler->due_s)
        return;
    if (!sink->muted)
        FOR_EACH (const struct player, player, &world->actors.present)
            sink_send(sink, RECORD_SAMPLE, write_sample(sink, player, spell_of(sampler, player)));
    begin_spells(sampler, sink);
    double every_s = sink->session->config->telemetry.sample_every_s;
    sampler->due_s =
        (sampler->clock_s - sampler->due_s < every_s ? sampler->due_s : sampler->clock_s) + every_s;
    sampler->due_s -= sampler->lead * every_s;
    sampler->lead = 0;
}

json_t *sampler_peek(const struct sampler *sampler, const struct sink *sink)
{
    json_t *samples = json_array();
    FOR_EACH (const struct player, player, &sink->session->world->actors.present) {
        const struct spell *spell = table_find(&sampler->spells, player->id);
        if (spell)
            json_array_append_new(samples, write_sample(sink, player, spell));
    }
    return samples;
}

void sampler_end_level(struct sampler *sampler, struct sink *sink)
{
    FOR_EACH (struct spell, spell, &sampler->spells) {
        heights_cut(&spell->heights, sink, spell->player);
        spell->gauge = (struct gauge){0};
    }
    sampler->due_s = 0;
}
