/* The spawner itself: routes news, turns and verdicts to each player's pursuit on each track. */
#include "spawners/notoriety/notoriety.h"

#include <stdlib.h>

#include "director/base/index.h"
#include "director/model/commands.h"

static void describe(const void *settings, struct catalog *catalog, struct arena *arena)
{
    for (size_t i = 0; i < tracks_count(settings); i++) {
        const struct track *track = track_at(settings, i);
        struct catalog_track *listed = arena_take(arena, sizeof *listed);
        *listed = (struct catalog_track){track->entry, track->faction, track->crimes,
                                         (int)track->levels.count, track->safehouse};
        list_push_in(arena, &catalog->tracks, listed);
        if (listed->levels > catalog->notoriety_levels)
            catalog->notoriety_levels = listed->levels;
    }
    catalog->law_roster = ((const struct level *)track_at(settings, 0)->levels.items[0])->roster;
}

static void clear_record(const struct pursuit *pursuit)
{
    list_free(&pursuit->state->reports);
    points_set(pursuit, 0);
}

/* Those who fought together are cleared together. */
static void beat_notoriety(const struct pursuit *won)
{
    const struct player *quarry = won->player;
    FOR_EACH (struct player, player, &won->actors->players) {
        bool shares = player == quarry || (player->present && player->group == quarry->group);
        if (!shares || player_wanted(player, won->settings->entry.name)->level == 0)
            continue;
        struct pursuit pursuit = pursuit_for(won->spawner, won->settings, player);
        struct command *cue = pursuit_cue(&pursuit, "notoriety_beaten");
        cue->has_value = true;
        cue->value = pursuit_level(&pursuit);
        clear_record(&pursuit);
    }
    if (quarry->present)
        spawner_report_victory(won->spawner, quarry->group);
}

static void hear_of_kill(const struct spawner *spawner, const struct track *track,
                         const struct npc *npc)
{

    /* A capstone that was called off and fought on is still the capstone. */
    const struct claim *claim = npc_on_mission(npc) ? &npc->mission : &npc->origin;
    struct player *quarry = table_find(&spawner->actors->players, claim->subject);
    if (!text_equal(claim->spawner, spawner->name) || track_of(spawner, claim) != track ||
        !quarry || player_wanted(quarry, track->entry.name)->level == 0)
        return;
    struct pursuit pursuit = pursuit_for(spawner, track, quarry);
    if (text_equal(claim->role, ROLE_CAPSTONE) || text_equal(claim->role, ROLE_CHASE)) {
        beat_notoriety(&pursuit);
        return;
    }
    pursuit.state->wave_kills += text_equal(npc->mission.encounter, pursuit.state->encounter);
    search_make_contact(&pursuit);
}

static void silence_witnesses(const struct spawner *spawner, const struct track *track)
{
    const struct list *pursuits = track_pursuits(spawner, track);
    struct index killed = {0};
    FOR_EACH (const struct news, news, &spawner->actors->news)
        if (news->kind == NEWS_KILL)
            index_file_name(&killed, index_add(&killed, news->npc), news->npc->id);
    if (!index_is_empty(&killed))
        FOR_EACH (struct pursuit_state, state, pursuits)
            points_silence_witnesses(state, &killed);
    index_free(&killed);
}

static void observe_track(const struct spawner *spawner, const struct track *track)
{
    FOR_EACH (struct player, player, &spawner->actors->present) {
        struct pursuit pursuit = pursuit_for(spawner, track, player);
        points_set(&pursuit, pursuit_wanted(&pursuit)->points); /* a reload may move the levels */
        points_hear_reports(&pursuit);
        if (spawner->tick->skipped_s > 0)
            search_skip_time(&pursuit);
    }
    /* Crimes come first, so that the murder of the capstone does not outlast its reward. */
    FOR_EACH (const struct news, news, &spawner->actors->news) {
        if (news->kind == NEWS_CRIME && news->player->present) {
            struct pursuit pursuit = pursuit_for(spawner, track, news->player);
            points_for_crime(&pursuit, news);
        }
    }
    silence_witnesses(spawner, track);
    FOR_EACH (const struct news, news, &spawner->actors->news) {
        if (news->kind == NEWS_KILL) {
            hear_of_kill(spawner, track, news->npc);
        } else if (news->kind == NEWS_DEATH) {
            struct pursuit pursuit = pursuit_for(spawner, track, news->player);
            clear_record(&pursuit);
        }
    }
    table_keep_among(track_pursuits(spawner, track), &pursuit_record, &spawner->actors->players);
}

static void check_crime(const struct spawner *spawner, const struct news *crime)
{
    const struct notoriety *settings = spawner->settings;
    const char *name = crime->event->name;
    for (size_t i = 0; i < tracks_count(settings); i++)
        if (entry_find(&track_at(settings, i)->crimes, name))
            return;
    bool divided = settings->tracks.count > 0;
    const char *key = spawner_key(spawner, &settings->entry, divided ? "tracks" : "crimes");
    tick_warn(spawner->tick, arena_format(&spawner->tick->scratch, "crime %s", name),
              "unknown crime \"%s\": it earns nothing; add it to %s%s", name,
              divided ? "the crimes of one of " : "", key);
    spawner_abstain(
        spawner, crime->player->group, crime->player->id,
        (struct refusal){"no_points", key, "the crime is not listed, so it earns nothing"});
}

static void observe(const struct spawner *spawner)
{
    FOR_EACH (struct player, player, &spawner->actors->present)
        tracks_pardon(spawner, player);
    FOR_EACH (const struct news, news, &spawner->actors->news)
        if (news->kind == NEWS_CRIME && news->player->present)
            check_crime(spawner, news);
    for (size_t i = 0; i < tracks_count(spawner->settings); i++)
        observe_track(spawner, track_at(spawner->settings, i));
}

static void bid_for(const struct pursuit *pursuit)
{
    const struct track *track = pursuit->settings;
    search_advance(pursuit);
    if (pursuit_level(pursuit) > 0) {
        waves_bid(pursuit);
        if (track->chase)
            chase_bid(pursuit);
        if (track->roadblocks)
            roadblocks_bid(pursuit);
    } else if (pursuit->state->reports.count) {
        pursuit_abstain(pursuit, "no_notoriety", &track->entry, "witness_delay_s",
                        "the crime has not been reported yet");
    } else {
        pursuit_abstain(pursuit, "no_notoriety", &track->entry, "levels",
                        "the player has too few points for the first level");
    }
}

/* The arbiter serves one spawner's bids in order, so the track that has waited longest is first. */
static struct list pursuits_in_turn(const struct spawner *spawner, struct player *player)
{
    struct arena *scratch = &spawner->tick->scratch;
    struct list pursuits = {0};
    for (size_t i = 0; i < tracks_count(spawner->settings); i++) {
        struct pursuit *pursuit = arena_take(scratch, sizeof *pursuit);
        *pursuit = pursuit_for(spawner, track_at(spawner->settings, i), player);
        list_push_in(scratch, &pursuits, pursuit);
        size_t place = i;
        for (; place > 0 && ((const struct pursuit *)pursuits.items[place - 1])->state->sent_s >
                                pursuit->state->sent_s;
             place--)
            pursuits.items[place] = pursuits.items[place - 1];
        pursuits.items[place] = pursuit;
    }
    return pursuits;
}

static void bid(const struct spawner *spawner)
{

    FOR_EACH (struct player, player, &spawner->actors->present) {
        if (!player->group->due)
            continue;
        struct list pursuits = pursuits_in_turn(spawner, player);
        FOR_EACH (const struct pursuit, pursuit, &pursuits)
            bid_for(pursuit);
    }
}

static void settle(const struct spawner *spawner, const struct bid *settled)
{
    if (!bid_granted(settled))
        return;
    struct pursuit pursuit =
        pursuit_for(spawner, track_of(spawner, &settled->claim), settled->player);
    const char *role = settled->claim.role;
    if (text_equal(role, ROLE_WAVE) || text_equal(role, ROLE_CAPSTONE))
        waves_settle(&pursuit, settled);
    else if (text_equal(role, ROLE_CHASE))
        chase_settle(&pursuit);
    else
        roadblocks_settle(&pursuit);
}

static bool is_for(const struct override *override, const struct track *track)
{
    return !override->track[0] || text_equal(override->track, track->entry.name);
}

static bool takes(const void *settings, const struct override *override)
{
    if (override->action != OVERRIDE_SET_NOTORIETY || override->value < 0 ||
        override->value != floor(override->value))
        return false;
    for (size_t i = 0; i < tracks_count(settings); i++)
        if (is_for(override, track_at(settings, i)) &&
            override->value <= (double)track_at(settings, i)->levels.count)
            return true;
    return false;
}

static void set_level(const struct spawner *spawner, const struct track *track,
                      const struct override *override)
{
    size_t number = (size_t)lesser(override->value, (double)track->levels.count);
    const struct level *level = number > 0 ? track->levels.items[number - 1] : NULL;
    FOR_EACH (struct player, player, &spawner->actors->present) {
        if (!override_covers(override, player))
            continue;
        struct pursuit pursuit = pursuit_for(spawner, track, player);
        list_free(&pursuit.state->reports);
        points_set(&pursuit, level ? level->points : 0);
    }
}

static void obey(const struct spawner *spawner, const struct override *override)
{
    for (size_t i = 0; i < tracks_count(spawner->settings); i++)
        if (is_for(override, track_at(spawner->settings, i)))
            set_level(spawner, track_at(spawner->settings, i), override);
}

const struct spawner_kind notoriety_spawner = {
    .name = "notoriety",
    .help = "Answers crimes with waves of the law.",
    .schema = &notoriety_schema,
    .record = &notoriety_record,
    .describe = describe,
    .bind = tracks_bind,
    .observe = observe,
    .bid = bid,
    .settle = settle,
    .takes = takes,
    .obey = obey,
};
