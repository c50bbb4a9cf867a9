/* The spawner itself: routes news, turns and verdicts to each player's pursuit. */
#include "spawners/notoriety/notoriety.h"

#include <stdlib.h>

#include "director/model/commands.h"

static void describe(const void *settings, struct catalog *catalog, struct arena *arena)
{
    (void)arena;
    const struct notoriety *notoriety = settings;
    const struct level *first = notoriety->levels.items[0];
    catalog->crimes = notoriety->crimes;
    catalog->notoriety_levels = (int)notoriety->levels.count;
    catalog->law_roster = first->roster;
    catalog->safehouse = notoriety->safehouse;
}

static void bind(const struct spawner *spawner)
{
    if (spawner->settings)
        return;
    FOR_EACH (struct player, player, &spawner->actors->players) {
        struct pursuit pursuit = pursuit_for(spawner, player);
        pursuit_call_off(&pursuit, NULL);
        spawner_set_notoriety(player, 0, 0);
    }
    record_clear(&notoriety_record, spawner->state);
}

static void clear_record(const struct pursuit *pursuit)
{
    list_free(&pursuit->state->reports);
    points_set(pursuit, 0);
}

/* Those who fought together are cleared together. */
static void beat_notoriety(const struct spawner *spawner, struct player *quarry)
{
    FOR_EACH (struct player, player, &spawner->actors->players) {
        bool shares = player == quarry || (player->present && player->group == quarry->group);
        if (!shares || player->notoriety == 0)
            continue;
        struct command *cue = command_cue(spawner->actors, "notoriety_beaten", player);
        cue->has_value = true;
        cue->value = player->notoriety;
        struct pursuit pursuit = pursuit_for(spawner, player);
        clear_record(&pursuit);
    }
    if (quarry->present)
        spawner_report_victory(spawner, quarry->group);
}

static void hear_of_kill(const struct spawner *spawner, const struct npc *npc)
{
    struct notoriety_state *all = spawner->state;
    FOR_EACH (struct pursuit_state, state, &all->pursuits)
        points_silence_witness(state, npc);
    /* A capstone that was called off and fought on is still the capstone. */
    const struct claim *claim = npc_on_mission(npc) ? &npc->mission : &npc->origin;
    struct player *quarry = table_find(&spawner->actors->players, claim->subject);
    if (!text_equal(claim->spawner, spawner->name) || !quarry || quarry->notoriety == 0)
        return;
    struct pursuit pursuit = pursuit_for(spawner, quarry);
    if (text_equal(claim->role, ROLE_CAPSTONE) || text_equal(claim->role, ROLE_CHASE)) {
        beat_notoriety(spawner, quarry);
        return;
    }
    pursuit.state->wave_kills += text_equal(npc->mission.encounter, pursuit.state->encounter);
    search_make_contact(&pursuit);
}

static void observe(const struct spawner *spawner)
{
    FOR_EACH (struct player, player, &spawner->actors->present) {
        struct pursuit pursuit = pursuit_for(spawner, player);
        points_set(&pursuit, player->notoriety_points); /* a reload may have moved the levels */
        points_hear_reports(&pursuit);
    }
    /* Crimes come first, so that the murder of the capstone does not outlast its reward. */
    FOR_EACH (const struct news, news, &spawner->actors->news) {
        if (news->kind == NEWS_CRIME && news->player->present) {
            struct pursuit pursuit = pursuit_for(spawner, news->player);
            points_for_crime(&pursuit, news);
        }
    }
    FOR_EACH (const struct news, news, &spawner->actors->news) {
        if (news->kind == NEWS_KILL) {
            hear_of_kill(spawner, news->npc);
        } else if (news->kind == NEWS_DEATH) {
            struct pursuit pursuit = pursuit_for(spawner, news->player);
            clear_record(&pursuit);
        }
    }
}

static void forget_the_forgotten(const struct spawner *spawner)
{
    struct list *pursuits = &((struct notoriety_state *)spawner->state)->pursuits;
    for (size_t i = pursuits->count; pursuits->count > spawner->actors->players.count && i-- > 0;) {
        struct pursuit_state *state = pursuits->items[i];
        if (table_find(&spawner->actors->players, state->player))
            continue;
        list_free(&state->reports);
        free(list_take(pursuits, i));
    }
}

static void bid(const struct spawner *spawner)
{
    forget_the_forgotten(spawner);
    FOR_EACH (struct player, player, &spawner->actors->present) {
        struct pursuit pursuit = pursuit_for(spawner, player);
        search_advance(&pursuit);
        if (player->notoriety > 0) {
            waves_bid(&pursuit);
            if (pursuit.settings->chase)
                chase_bid(&pursuit);
            if (pursuit.settings->roadblocks)
                roadblocks_bid(&pursuit);
        } else if (pursuit.state->reports.count) {
            pursuit_abstain(&pursuit, "no_notoriety", &pursuit.settings->entry, "witness_delay_s",
                            "the crime has not been reported yet");
        } else {
            pursuit_abstain(&pursuit, "no_notoriety", &pursuit.settings->entry, "levels",
                            "the player has too few points for the first level");
        }
    }
}

static void settle(const struct spawner *spawner, const struct bid *settled)
{
    if (!bid_granted(settled))
        return;
    struct pursuit pursuit = pursuit_for(spawner, settled->player);
    const char *role = settled->claim.role;
    if (text_equal(role, ROLE_WAVE) || text_equal(role, ROLE_CAPSTONE))
        waves_settle(&pursuit, settled);
    else if (text_equal(role, ROLE_CHASE))
        chase_settle(&pursuit);
    else
        roadblocks_settle(&pursuit);
}

static bool takes(const void *settings, const struct override *override)
{
    const struct notoriety *notoriety = settings;
    return override->action == OVERRIDE_SET_NOTORIETY && override->value >= 0 &&
           override->value <= (double)notoriety->levels.count &&
           override->value == floor(override->value);
}

static void obey(const struct spawner *spawner, const struct override *override)
{
    const struct list *levels = &((const struct notoriety *)spawner->settings)->levels;
    const struct level *level =
        override->value > 0 ? levels->items[(size_t) override->value - 1] : NULL;
    FOR_EACH (struct player, player, &spawner->actors->present) {
        if (!override_covers(override, player))
            continue;
        struct pursuit pursuit = pursuit_for(spawner, player);
        list_free(&pursuit.state->reports);
        points_set(&pursuit, level ? level->points : 0);
    }
}

const struct spawner_kind notoriety_spawner = {
    .name = "notoriety",
    .help = "Answers crimes with waves of the law.",
    .schema = &notoriety_schema,
    .record = &notoriety_record,
    .describe = describe,
    .bind = bind,
    .observe = observe,
    .bid = bid,
    .settle = settle,
    .takes = takes,
    .obey = obey,
};
