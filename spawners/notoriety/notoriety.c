/* The spawner itself: routes news, turns and verdicts to each player's pursuit. */
#include "spawners/notoriety/notoriety.h"

#include <stdlib.h>

static void bind(const struct turn *turn)
{
    if (turn->settings)
        return;
    FOR_EACH (struct player, player, &turn->world->players) {
        struct hunt hunt = hunt_for(turn, player);
        hunt_call_off(&hunt, NULL);
        player->notoriety = 0;
        player->notoriety_points = 0;
    }
    record_clear(&notoriety_record, turn->state);
}

static void clear_record(const struct hunt *hunt)
{
    list_free(&hunt->pursuit->reports);
    points_set(hunt, 0);
}

/* Those who fought together are cleared together. */
static void beat_notoriety(const struct turn *turn, struct player *quarry)
{
    FOR_EACH (struct player, player, &turn->world->players) {
        bool shares = player == quarry || (player->present && player->group == quarry->group);
        if (!shares || player->notoriety == 0)
            continue;
        struct command *cue = act_cue(turn->world, "notoriety_beaten", player);
        cue->has_value = true;
        cue->value = player->notoriety;
        struct hunt hunt = hunt_for(turn, player);
        clear_record(&hunt);
    }
    if (quarry->present)
        arc_begin_rest(turn->world, quarry->group);
}

static void hear_of_kill(const struct turn *turn, const struct npc *npc)
{
    struct notoriety_state *state = turn->state;
    FOR_EACH (struct pursuit, pursuit, &state->pursuits)
        points_silence_witness(pursuit, npc);
    /* A capstone that was called off and fought on is still the capstone. */
    const struct claim *claim = npc_on_mission(npc) ? &npc->mission : &npc->origin;
    struct player *quarry = table_find(&turn->world->players, claim->subject);
    if (!text_equal(claim->spawner, turn->name) || !quarry || quarry->notoriety == 0)
        return;
    struct hunt hunt = hunt_for(turn, quarry);
    if (text_equal(claim->role, ROLE_CAPSTONE) || text_equal(claim->role, ROLE_CHASE)) {
        beat_notoriety(turn, quarry);
        return;
    }
    hunt.pursuit->wave_kills += text_equal(npc->mission.encounter, hunt.pursuit->encounter);
    search_make_contact(&hunt);
}

static void observe(const struct turn *turn)
{
    struct world *world = turn->world;
    FOR_EACH (struct player, player, &world->present) {
        struct hunt hunt = hunt_for(turn, player);
        points_set(&hunt, player->notoriety_points); /* a reload may have moved the levels */
        points_hear_reports(&hunt);
    }
    /* Crimes come first, so that the murder of the capstone does not outlast its reward. */
    FOR_EACH (const struct news, news, &world->news) {
        if (news->kind == NEWS_CRIME && news->player->present) {
            struct hunt hunt = hunt_for(turn, news->player);
            points_for_crime(&hunt, news);
        }
    }
    FOR_EACH (const struct news, news, &world->news) {
        if (news->kind == NEWS_KILL) {
            hear_of_kill(turn, news->npc);
        } else if (news->kind == NEWS_DEATH) {
            struct hunt hunt = hunt_for(turn, news->player);
            clear_record(&hunt);
        }
    }
}

static void forget_the_forgotten(const struct turn *turn)
{
    struct list *pursuits = &((struct notoriety_state *)turn->state)->pursuits;
    for (size_t i = pursuits->count; pursuits->count > turn->world->players.count && i-- > 0;) {
        struct pursuit *pursuit = pursuits->items[i];
        if (table_find(&turn->world->players, pursuit->player))
            continue;
        list_free(&pursuit->reports);
        free(list_take(pursuits, i));
    }
}

static void bid(const struct turn *turn)
{
    forget_the_forgotten(turn);
    FOR_EACH (struct player, player, &turn->world->present) {
        struct hunt hunt = hunt_for(turn, player);
        search_advance(&hunt);
        if (player->notoriety > 0) {
            waves_bid(&hunt);
            extras_bid(&hunt);
        } else if (hunt.pursuit->reports.count) {
            hunt_abstain(&hunt, "no_notoriety", &hunt.settings->entry, "witness_delay_s",
                         "the crime has not been reported yet");
        } else {
            hunt_abstain(&hunt, "no_notoriety", &hunt.settings->entry, "levels",
                         "the player has too few points for the first level");
        }
    }
}

static void settle(const struct turn *turn, const struct bid *settled)
{
    if (!bid_granted(settled))
        return;
    struct hunt hunt = hunt_for(turn, settled->player);
    const char *role = settled->claim.role;
    if (text_equal(role, ROLE_WAVE) || text_equal(role, ROLE_CAPSTONE))
        waves_settle(&hunt, settled);
    else
        extras_settle(&hunt, settled);
}

static bool takes(const void *settings, const struct override *override)
{
    const struct notoriety *notoriety = settings;
    return override->action == OVERRIDE_SET_NOTORIETY && override->value >= 0 &&
           override->value <= (double)notoriety->levels.count &&
           override->value == floor(override->value);
}

static void obey(const struct turn *turn, const struct override *override)
{
    const struct list *levels = &((const struct notoriety *)turn->settings)->levels;
    const struct level *level =
        override->value > 0 ? levels->items[(size_t) override->value - 1] : NULL;
    FOR_EACH (struct player, player, &turn->world->present) {
        if (!override_covers(override, player))
            continue;
        struct hunt hunt = hunt_for(turn, player);
        list_free(&hunt.pursuit->reports);
        points_set(&hunt, level ? level->points : 0);
    }
}

const struct spawner_kind notoriety_spawner = {
    .name = "notoriety",
    .help = "Answers crimes with waves of the law.",
    .schema = &notoriety_schema,
    .record = &notoriety_record,
    .bind = bind,
    .observe = observe,
    .bid = bid,
    .settle = settle,
    .takes = takes,
    .obey = obey,
};
