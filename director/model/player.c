#include "director/model/player.h"

#include <stdlib.h>

#define OWNER struct resource_level
static const struct field level_fields[] = {
    FIELD("name", name, FIELD_TEXT),
    FIELD("level", level, FIELD_REAL),
    FIELD("max", max, FIELD_REAL),
    FIELD("total_spent", total_spent, FIELD_REAL),
    FIELD("has_level", has_level, FIELD_BOOL),
    FIELD("has_total", has_total, FIELD_BOOL),
    {0},
};
static const struct record level_record = {sizeof(OWNER), level_fields};
#undef OWNER

#define OWNER struct tag
static const struct field tag_fields[] = {FIELD("name", name, FIELD_TEXT), {0}};
static const struct record tag_record = {sizeof(OWNER), tag_fields};
#undef OWNER

#define OWNER struct value
static const struct field value_fields[] = {
    FIELD("name", name, FIELD_TEXT),
    FIELD("text", text, FIELD_TEXT),
    FIELD("number", number, FIELD_REAL),
    {0},
};
const struct record value_record = {sizeof(OWNER), value_fields};
#undef OWNER

#define OWNER struct event_time
static const struct field event_time_fields[] = {
    FIELD("name", name, FIELD_TEXT), FIELD("at_s", at_s, FIELD_REAL), {0}};
const struct record event_time_record = {sizeof(OWNER), event_time_fields};
#undef OWNER

#define OWNER struct wanted
static const struct field wanted_fields[] = {
    FIELD("track", track, FIELD_TEXT),
    FIELD("faction", faction, FIELD_TEXT),
    FIELD("level", level, FIELD_INT),
    FIELD("points", points, FIELD_REAL),
    {0},
};
static const struct record wanted_record = {sizeof(OWNER), wanted_fields};
#undef OWNER

#define OWNER struct odometer
static const struct field odometer_fields[] = {
    FIELD("travelled", travelled, FIELD_VEC),
    FIELD("racing_s", racing_s, FIELD_REAL),
    FIELD("off_mesh_s", off_mesh_s, FIELD_REAL),
    {0},
};
static const struct record odometer_record = {sizeof(OWNER), odometer_fields};
#undef OWNER

#define OWNER struct player
static const struct field player_fields[] = {
    FIELD("id", id, FIELD_TEXT),
    FIELD("present", present, FIELD_BOOL),
    FIELD("is_protected", is_protected, FIELD_BOOL),
    FIELD("seen_s", seen_s, FIELD_REAL),
    FIELD_OF("spot", location, FIELD_RECORD, location_record),
    FIELD("facing", facing, FIELD_VEC),
    FIELD("velocity", velocity, FIELD_VEC),
    FIELD("course", course, FIELD_VEC),
    FIELD("ground", ground, FIELD_VEC),
    FIELD("has_ground", has_ground, FIELD_BOOL),
    FIELD("fix_pos", fix_pos, FIELD_VEC),
    FIELD("fix_s", fix_s, FIELD_REAL),
    FIELD_AMONG("life", life, life_words),
    FIELD("died_s", died_s, FIELD_REAL),
    FIELD("dead_s", dead_s, FIELD_REAL),
    FIELD_OF("resources", resources, FIELD_TABLE, level_record),
    FIELD_OF("tags", tags, FIELD_LIST, tag_record),
    FIELD_OF("values", values, FIELD_TABLE, value_record),
    FIELD_OF("marks", event_times, FIELD_TABLE, event_time_record),
    FIELD_OF("recalls", option_histories, FIELD_TABLE, option_history_record),
    FIELD("defenses", defenses, FIELD_REAL),
    FIELD("excused", excused, FIELD_REAL),
    FIELD("gained_s", gained_s, FIELD_REAL),
    FIELD("excused_s", excused_s, FIELD_REAL),
    FIELD_OF("meters", meters, FIELD_RECORD, meters_record),
    FIELD_OF("learning", learning, FIELD_RECORD, learning_record),
    FIELD_OF("odometer", odometer, FIELD_RECORD, odometer_record),
    FIELD_OF("tracks", tracks, FIELD_TABLE, wanted_record),
    FIELD("notoriety", notoriety, FIELD_INT),
    FIELD("notoriety_points", notoriety_points, FIELD_REAL),
    FIELD("budget", budget, FIELD_REAL),
    FIELD("group_id", group_id, FIELD_TEXT),
    {0},
};
const struct record player_record = {sizeof(OWNER), player_fields};
#undef OWNER

void event_times_skip(const struct list *event_times, double skipped_s)
{
    FOR_EACH (struct event_time, event_time, event_times)
        event_time->at_s -= skipped_s;
}

const struct wanted *player_wanted(const struct player *player, const char *track)
{
    static const struct wanted clean = {.level = 0};
    const struct wanted *wanted = table_find(&player->tracks, track);
    return wanted ? wanted : &clean;
}

void player_set_wanted(struct player *player, const char *track, const char *faction, int level,
                       double points)
{
    struct wanted *wanted = table_find(&player->tracks, track);
    if (level > 0 || points > 0) {
        wanted = wanted ? wanted : TABLE_ENSURE(&player->tracks, struct wanted, track, track);
        TEXT_SET(wanted->faction, faction);
        wanted->level = level;
        wanted->points = points;
    } else if (wanted) {
        free(list_remove(&player->tracks, wanted));
    }
    player->notoriety = 0;
    player->notoriety_points = 0;
    FOR_EACH (const struct wanted, other, &player->tracks) {
        if (other->level > player->notoriety ||
            (other->level == player->notoriety && other->points > player->notoriety_points)) {
            player->notoriety = other->level;
            player->notoriety_points = other->points;
        }
    }
}

bool player_is_wanted_by(const struct player *player, const char *faction)
{
    FOR_EACH (const struct wanted, wanted, &player->tracks)
        if (wanted->level > 0 && text_equal(wanted->faction, faction))
            return true;
    return false;
}

bool player_has_tag(const struct player *player, const char *tag)
{
    FOR_EACH (const struct tag, own, &player->tags)
        if (text_equal(own->name, tag))
            return true;
    return false;
}

double player_resource_share(const struct player *player, const char *name)
{
    const struct resource_level *resource = table_find(&player->resources, name);
    if (!resource || !resource->has_level || resource->max <= 0)
        return 1;
    return clamp(resource->level / resource->max, 0, 1);
}

bool player_is_fair_game(const struct rules *rules, const struct tick *tick,
                         const struct player *player)
{
    return player->present && player->life == LIFE_ALIVE && !player->is_protected &&
           tick->clock_s - player->dead_s >= rules->pacing.grace_s;
}

void player_forget_baselines(struct player *player)
{
    list_free(&player->resources);
    player->velocity = player->course = (struct vec){0};
    player->has_ground = false;
    player->fix_s = 0;
}

double player_offenses(const struct rules *rules, const struct player *player)
{
    double left = 0;
    double max = 0;
    FOR_EACH (const struct resource, resource, &rules->resources) {
        if (resource->kind != RESOURCE_OFFENSIVE)
            continue;
        const struct resource_level *known = table_find(&player->resources, resource->entry.name);
        if (!known || !known->has_level)
            continue;
        left += clamp(known->level, 0, known->max);
        max += known->max;
    }
    return max > 0 ? left / max : 1;
}
