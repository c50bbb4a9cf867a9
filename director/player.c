#include "director/player.h"

#include "director/world.h"

#define OWNER struct resource_level
static const struct field level_fields[] = {
    FIELD(name, FIELD_TEXT),
    FIELD(level, FIELD_REAL),
    FIELD(max, FIELD_REAL),
    FIELD(total_spent, FIELD_REAL),
    FIELD(has_level, FIELD_BOOL),
    FIELD(has_total, FIELD_BOOL),
    {0},
};
static const struct record level_record = {sizeof(OWNER), level_fields};
#undef OWNER

#define OWNER struct tag
static const struct field tag_fields[] = {FIELD(name, FIELD_TEXT), {0}};
static const struct record tag_record = {sizeof(OWNER), tag_fields};
#undef OWNER

#define OWNER struct value
static const struct field value_fields[] = {
    FIELD(name, FIELD_TEXT),
    FIELD(text, FIELD_TEXT),
    FIELD(number, FIELD_REAL),
    {0},
};
const struct record value_record = {sizeof(OWNER), value_fields};
#undef OWNER

#define OWNER struct mark
static const struct field mark_fields[] = {FIELD(name, FIELD_TEXT), FIELD(at_s, FIELD_REAL), {0}};
const struct record mark_record = {sizeof(OWNER), mark_fields};
#undef OWNER

#define OWNER struct odometer
static const struct field odometer_fields[] = {
    FIELD(travelled, FIELD_VEC),
    FIELD(racing_s, FIELD_REAL),
    {0},
};
static const struct record odometer_record = {sizeof(OWNER), odometer_fields};
#undef OWNER

#define OWNER struct player
static const struct field player_fields[] = {
    FIELD(id, FIELD_TEXT),
    FIELD(present, FIELD_BOOL),
    FIELD(is_protected, FIELD_BOOL),
    FIELD(seen_s, FIELD_REAL),
    FIELD_OF(spot, FIELD_RECORD, spot_record),
    FIELD(facing, FIELD_VEC),
    FIELD(velocity, FIELD_VEC),
    FIELD(fix_pos, FIELD_VEC),
    FIELD(fix_s, FIELD_REAL),
    FIELD_AMONG(life, life_words),
    FIELD(died_s, FIELD_REAL),
    FIELD(dead_s, FIELD_REAL),
    FIELD_OF(resources, FIELD_TABLE, level_record),
    FIELD_OF(tags, FIELD_LIST, tag_record),
    FIELD_OF(values, FIELD_TABLE, value_record),
    FIELD_OF(marks, FIELD_TABLE, mark_record),
    FIELD_OF(recalls, FIELD_TABLE, recall_record),
    FIELD(defenses, FIELD_REAL),
    FIELD(excused, FIELD_REAL),
    FIELD(excused_s, FIELD_REAL),
    FIELD_OF(meters, FIELD_RECORD, meters_record),
    FIELD_OF(learning, FIELD_RECORD, learning_record),
    FIELD_OF(odometer, FIELD_RECORD, odometer_record),
    FIELD(notoriety, FIELD_INT),
    FIELD(notoriety_points, FIELD_REAL),
    FIELD(group_id, FIELD_TEXT),
    {0},
};
const struct record player_record = {sizeof(OWNER), player_fields};
#undef OWNER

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

bool player_is_fair_game(const struct world *world, const struct player *player)
{
    return player->present && player->life == LIFE_ALIVE && !player->is_protected &&
           world->clock_s - player->dead_s >= world->rules->pacing.grace_s;
}

void player_forget_baselines(struct player *player)
{
    list_free(&player->resources);
    player->velocity = (struct vec){0};
    player->fix_s = 0;
}
