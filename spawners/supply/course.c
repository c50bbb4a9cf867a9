/* Where a player is going, and so where they will come upon an item. */
#include "spawners/supply/supply.h"

static const double SMOOTHING_S = 0.7;
static const double STANDING_MPS = 0.5;
/* A course is steady while the velocity is within this share of it: about 11 degrees. */
static const double STEADY_SHARE = 0.2;
/* However fast the player is, the game has this long to place an item before they are there. */
static const double LEAD_S = 2;
/* The stretch of the way on which an item may lie ends this many times as far off as it begins. */
static const double STRETCH = 1.5;
/* How far beside the way an item may lie: for a player who misses many, and one who finds all. */
static const struct span STRAY_M = {1, 4};

void course_observe(const struct spawner *spawner, const struct player *player)
{
    struct recipient *recipient = supply_recipient(spawner, player);
    struct vec change = vec_sub(vec_flat(player->velocity), recipient->course);
    recipient->course = vec_add(recipient->course,
                                vec_scale(change, 1 - exp(-spawner->tick->step_s / SMOOTHING_S)));
}

static bool is_moving(const struct player *player)
{
    return vec_length(vec_flat(player->velocity)) > STANDING_MPS;
}

bool course_is_fast(const struct spawner *spawner, const struct player *player)
{
    return vec_length(player->velocity) > spawner->rules->placement.memory.walk_speed_mps;
}

const struct habit *course_habit(const struct spawner *spawner, const struct stock *stock)
{
    return course_is_fast(spawner, stock->player) ? &stock->recipient->at_speed
                                                  : &stock->recipient->on_foot;
}

bool course_is_steady(const struct stock *stock)
{
    struct vec velocity = vec_flat(stock->player->velocity);
    return is_moving(stock->player) &&
           vec_within(velocity, stock->recipient->course, STEADY_SHARE * vec_length(velocity));
}

static struct vec travel_of(const struct player *player)
{
    return vec_scale(player->velocity, LEAD_S * STRETCH);
}

double course_reach_m(const struct spawner *spawner, const struct player *player)
{
    const struct supply *supply = spawner->settings;
    return supply->reach_m + vec_length(travel_of(player));
}

bool course_reaches(const struct spawner *spawner, const struct stock *stock,
                    const struct item *item)
{
    const struct supply *supply = spawner->settings;
    const struct location *from = &stock->player->location;
    struct vec travel = travel_of(stock->player);
    double most_m = course_reach_m(spawner, stock->player);
    return locations_share_space(from, &item->location) &&
           vec_distance_to_segment(item->location.pos, from->pos, vec_add(from->pos, travel)) <=
               supply->reach_m &&
           nav_route_within_m(&spawner->scene->graph, from, &item->location, most_m) <= most_m;
}

static double between(struct span span, double share)
{
    return span.low + (span.high - span.low) * share;
}

void course_aim(const struct spawner *spawner, const struct stock *stock, bool is_dire,
                struct bid *bid)
{
    const struct supply *supply = spawner->settings;
    const struct player *player = stock->player;
    struct vec heading = vec_unit(vec_flat(is_moving(player) ? player->velocity : player->facing));
    /* The less sure the way is, the sooner the item has to come. */
    double ease = is_dire ? 0 : (clamp(course_habit(spawner, stock)->keenness, -1, 1) + 1) / 2;
    if (!course_is_steady(stock))
        ease /= 2;
    double lead_m = vec_length(player->velocity) * LEAD_S;
    double near_m = greater(between(supply->distance_m, ease), lead_m);
    double far_m = greater(lesser(near_m * STRETCH, supply->distance_m.high), lead_m * STRETCH);

    bid->zone = (struct zone){.kind = ZONE_RING,
                              .center = player->location,
                              .inner_m = supply->distance_m.low,
                              .outer_m = greater(supply->reach_m, far_m + supply->radius_m)};
    bid->prefer = &supply->prefer;
    bid->item.radius_m = supply->radius_m;
    /* One who stands has no way to keep to, so any of the game's own places nearby will do. */
    bid->item.way = (struct way){
        .from = vec_add(player->location.pos, vec_scale(heading, near_m)),
        .to = vec_add(player->location.pos, vec_scale(heading, far_m)),
        .stray_m = is_moving(player) ? between(STRAY_M, ease) : supply->distance_m.high,
        .key = spawner_key(spawner, &supply->entry, "distance_m"),
    };
}
