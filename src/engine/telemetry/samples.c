#include "engine/telemetry/samples.h"

#include <stdlib.h>

/* Sums of frame times fall a hair short of the beat that they mean. */
static const double BEAT_SLACK_S = 1e-4;

static const struct claim games_own = {.spawner = "game", .role = "own", .encounter = "game"};

struct spell {
    char player[ID_SIZE];
    double elapsed_s, lost;
    bool fought, sampled;
};

const struct claim *telemetry_claim(const struct npc *npc)
{
    if (npc_on_mission(npc) && npc->mission.encounter[0])
        return &npc->mission;
    return npc_is_ours(npc) ? &npc->origin : &games_own;
}

static double threat_of(struct world *world, const struct player *player, const char *spawner)
{
    double threat = 0;
    FOR_EACH (const struct npc, npc, &world->armed)
        if (text_equal(telemetry_claim(npc)->spawner, spawner))
            threat += meters_threat_from(world, player, npc);
    return threat;
}

static json_t *write_threats(struct world *world, const struct player *player)
{
    json_t *threats = json_object();
    double left = player->meters.threat;
    FOR_EACH (const struct spawner_setup, spawner, &world->rules->spawners) {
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

static void send_sample(struct sink *sink, const struct player *player, const struct spell *spell)
{
    struct world *world = sink->game->world;
    json_t *sample = sink_begin(sink, RECORD_SAMPLE);
    json_put_text(sample, "player", player->id);
    json_put_text(sample, "group", player->group->id);
    json_put_text(sample, "state", life_words[player->life]);
    json_put_text(sample, "phase", player->group->arc.phase);
    record_put_number(sample, "intensity", player->meters.intensity);
    record_put_number(sample, "target_intensity", player->group->phase->target_intensity);
    record_put_number(sample, "tension", player->meters.tension);
    record_put_number(sample, "threat", player->meters.threat);
    json_put(sample, "threat_by", write_threats(world, player));
    json_put(sample, "resources", write_resources(world->rules, player));
    record_put_number(sample, "defenses", player->defenses);
    record_put_number(sample, "budget", player->budget);
    record_put_number(sample, "notoriety", player->notoriety);
    record_put_number(sample, "load", player->meters.load);
    json_put_number(sample, "elapsed_s", spell->elapsed_s);
    json_put_number(sample, "lost", spell->lost);
    json_put(sample, "fought", json_boolean(spell->fought));
    record_put_spot(sample, world, &player->spot);
    sink_send(sink, RECORD_SAMPLE, sample);
}

static void begin_spells(struct sampler *sampler)
{
    for (size_t i = sampler->spells.count; i-- > 0;) {
        struct spell *spell = sampler->spells.items[i];
        spell->elapsed_s = spell->lost = 0;
        spell->fought = false;
        if (spell->sampled)
            spell->sampled = false;
        else
            free(list_take(&sampler->spells, i));
    }
}

void sampler_frame(struct sampler *sampler, struct sink *sink)
{
    const struct world *world = sink->game->world;
    bool due = world->clock_s + BEAT_SLACK_S >= sampler->due_s;
    FOR_EACH (const struct player, player, &world->present) {
        struct spell *spell = TABLE_ENSURE(&sampler->spells, struct spell, player, player->id);
        spell->elapsed_s += world->step_s;
        spell->lost += player->spending.defensive;
        spell->fought = spell->fought || player->meters.under_attack;
        spell->sampled = due;
        if (due)
            send_sample(sink, player, spell);
    }
    if (!due)
        return;
    begin_spells(sampler);
    double every_s = sink->game->config->telemetry.sample_every_s;
    sampler->due_s =
        (world->clock_s - sampler->due_s < every_s ? sampler->due_s : world->clock_s) + every_s;
}

void sampler_clear(struct sampler *sampler)
{
    list_free(&sampler->spells);
    *sampler = (struct sampler){0};
}
