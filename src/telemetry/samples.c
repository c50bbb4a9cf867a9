#include "telemetry/samples.h"

#include <stdlib.h>

#include "director/pacing/meters.h"
#include "telemetry/fidelity.h"
#include "telemetry/score.h"

/* Sums of frame times fall a hair short of the beat that they mean. */
static const double BEAT_SLACK_S = 1e-4;

static const struct claim games_own = {.spawner = "game", .role = "own", .encounter = "game"};

/* A player who is away for longer begins a new window of the score. */
static const double AWAY_S = 15;

struct spell {
    char player[ID_SIZE];
    double seen_s;
    double elapsed_s, lost, peak_load;
    bool fought;
    double window_began_s; /* game time */
    struct scorer scorer;
    struct fight_judge judge; /* tells whether the story accounts for a window with a low load */
};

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
    FOR_EACH (const struct npc, npc, &world->actors.armed)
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

static void send_sample(struct sink *sink, const struct player *player, const struct spell *spell)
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
    record_put_number(sample, "load", player->meters.load);
    json_put_number(sample, "elapsed_s", spell->elapsed_s);
    json_put_number(sample, "lost", spell->lost);
    json_put_number(sample, "peak_load", spell->peak_load);
    json_put(sample, "fought", json_boolean(spell->fought));
    record_put_spot(sample, world, &player->location);
    sink_send(sink, RECORD_SAMPLE, sample);
}

static enum trickle_cause cause_of_window(const struct spell *spell)
{
    double end_s = spell->judge.time_s;
    return spell->scorer.last_kind == WINDOW_TRICKLE
               ? judge_trickle(&spell->judge, end_s - SCORE_WINDOW_S, end_s)
               : TRICKLE_UNASKED;
}

/* Only the latest fight and rest bear on the next window. */
static void keep_last(struct list *list)
{
    while (list->count > 1)
        free(list_take(list, 0));
}

static void send_window(struct sink *sink, const struct player *player, struct spell *spell)
{
    json_t *window = sink_begin(sink, RECORD_WINDOW);
    json_put_text(window, "player", player->id);
    json_put_text(window, "group", player->group->id);
    record_put_number(window, "began", spell->window_began_s);
    json_put_text(window, "kind", window_words[spell->scorer.last_kind]);
    json_put_number(window, "peak_load", spell->scorer.last_load);
    json_put_text(window, "asked", asked_words[cause_of_window(spell)]);
    record_put_spot(window, sink->session->world, &player->location);
    sink_send(sink, RECORD_WINDOW, window);
    spell->window_began_s = sink->time_s;
    keep_last(&spell->judge.fights);
    keep_last(&spell->judge.rests);
}

static void judge_group(struct fight_judge *judge, double step_s, const struct rules *rules,
                        const struct group *group)
{
    struct group_facts facts = {.wanted_peak = group->target};
    FOR_EACH (const struct player, member, &group->members) {
        facts.intensity = greater(facts.intensity, member->meters.intensity);
        facts.fought = facts.fought || member->meters.under_attack || member->spending.blamed;
    }
    judge_step(judge, step_s, &facts);
    /* The director draws a fight's rest at its next decision, which may come after the first blow.
     */
    if (judge->fighting && rules->story && rules->story->rests_s.count)
        ((struct judged_fight *)judge->fights.items[judge->fights.count - 1])->wanted_rest_s =
            group->fight.rest_s;
}

/* The score is kept frame by frame, so that it does not depend on the rate of samples. */
static void follow(struct spell *spell, struct sink *sink, const struct player *player)
{
    const struct world *world = sink->session->world;
    bool is_new = world->tick.clock_s - spell->seen_s > AWAY_S + world->tick.step_s;
    double step_s = is_new ? 0 : world->tick.step_s;
    bool fought = player->meters.under_attack || player->spending.blamed;
    if (is_new) {
        spell->scorer = (struct scorer){0};
        spell->window_began_s = sink->time_s;
    }
    judge_group(&spell->judge, step_s, world->rules, player->group);
    if (scorer_step(&spell->scorer, step_s, player->spending.defensive, fought,
                    news_tells_of_death(&world->actors.news, player)))
        send_window(sink, player, spell);
    spell->seen_s = world->tick.clock_s;
    spell->elapsed_s += step_s;
    spell->lost += player->spending.defensive;
    spell->peak_load = greater(spell->peak_load, spell->scorer.load);
    spell->fought = spell->fought || fought;
}

static void begin_spells(struct sampler *sampler, const struct world *world)
{
    for (size_t i = sampler->spells.count; i-- > 0;) {
        struct spell *spell = sampler->spells.items[i];
        spell->elapsed_s = spell->lost = spell->peak_load = 0;
        spell->fought = false;
        if (world->tick.clock_s - spell->seen_s <= AWAY_S)
            continue;
        judge_free(&spell->judge);
        free(list_take(&sampler->spells, i));
    }
}

void sampler_frame(struct sampler *sampler, struct sink *sink)
{
    const struct world *world = sink->session->world;
    bool due = world->tick.clock_s + BEAT_SLACK_S >= sampler->due_s;
    FOR_EACH (const struct player, player, &world->actors.present) {
        struct spell *spell = TABLE_ENSURE(&sampler->spells, struct spell, player, player->id);
        follow(spell, sink, player);
        if (due)
            send_sample(sink, player, spell);
    }
    FOR_EACH (const struct news, news, &world->actors.news) {
        bool died_unlisted = news->kind == NEWS_DEATH && !news->player->present;
        struct spell *spell = died_unlisted ? table_find(&sampler->spells, news->player->id) : NULL;
        if (spell)
            spell->scorer.died = true;
    }
    if (!due)
        return;
    begin_spells(sampler, world);
    double every_s = sink->session->config->telemetry.sample_every_s;
    sampler->due_s =
        (world->tick.clock_s - sampler->due_s < every_s ? sampler->due_s : world->tick.clock_s) +
        every_s;
    sampler->due_s -= sampler->lead * every_s;
    sampler->lead = 0;
}

void sampler_clear(struct sampler *sampler)
{
    FOR_EACH (struct spell, spell, &sampler->spells)
        judge_free(&spell->judge);
    list_free(&sampler->spells);
    *sampler = (struct sampler){0};
}
