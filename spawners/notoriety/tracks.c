/* Finding a track and its state, and letting go of tracks that have left the config. */
#include "director/model/commands.h"
#include "spawners/notoriety/notoriety.h"

size_t tracks_count(const struct notoriety *settings)
{
    return settings->tracks.count ? settings->tracks.count : 1;
}

const struct track *track_at(const struct notoriety *settings, size_t index)
{
    return settings->tracks.count ? settings->tracks.items[index] : &settings->sole;
}

static const struct track *track_named(const struct spawner *spawner, const char *name)
{
    const struct notoriety *settings = spawner->settings;
    if (!settings)
        return NULL;
    if (settings->tracks.count)
        return entry_find(&settings->tracks, name);
    return text_equal(name, spawner->name) ? &settings->sole : NULL;
}

const struct track *track_of(const struct spawner *spawner, const struct claim *claim)
{
    return track_named(spawner, claim->track[0] ? claim->track : spawner->name);
}

const char *track_key(const struct spawner *spawner, const struct track *track)
{
    return text_equal(track->entry.name, spawner->name) ? "" : track->entry.name;
}

struct list *track_pursuits(const struct spawner *spawner, const struct track *track)
{
    struct notoriety_state *all = spawner->state;
    const char *key = track_key(spawner, track);
    return key[0] ? &TABLE_ENSURE(&all->tracks, struct track_state, name, key)->pursuits
                  : &all->pursuits;
}

static void drop_states(const struct spawner *spawner)
{
    struct notoriety_state *all = spawner->state;
    for (size_t i = all->tracks.count; i-- > 0;)
        if (!track_named(spawner, ((const struct track_state *)all->tracks.items[i])->name))
            record_free(&track_record, list_take(&all->tracks, i));
    if (!track_named(spawner, spawner->name)) {
        struct track_state sole = {.pursuits = all->pursuits};
        record_clear(&track_record, &sole);
        all->pursuits = sole.pursuits;
    }
}

void tracks_bind(const struct spawner *spawner)
{
    FOR_EACH (struct npc, npc, &spawner->actors->npcs)
        if (npc->presence != NPC_DEAD && claim_is(&npc->mission, spawner->name, NULL, NULL) &&
            !track_of(spawner, &npc->mission))
            command_call_off(spawner->actors, npc);
    drop_states(spawner);
    FOR_EACH (struct player, player, &spawner->actors->players) {
        /* Release 0.1.0 stored only the level and the points of the sole track. */
        if (!player->tracks.count)
            player_set_wanted(player, spawner->name, NULL, player->notoriety,
                              player->notoriety_points);
        if (!spawner->settings) {
            list_free(&player->tracks);
            player_set_wanted(player, spawner->name, NULL, 0, 0);
        }
    }
}

void tracks_pardon(const struct spawner *spawner, struct player *player)
{
    for (size_t i = player->tracks.count; i-- > 0;) {
        const struct wanted *wanted = player->tracks.items[i];
        if (track_named(spawner, wanted->track))
            continue;
        if (wanted->level > 0) {
            struct command *cue = command_cue(spawner->actors, "notoriety", player);
            cue->has_value = true;
            TEXT_SET(cue->label, wanted->track);
        }
        player_set_wanted(player, wanted->track, NULL, 0, 0);
    }
}
