/* Beside the waves: the chase target, and roadblocks. */
#include "director/road.h"
#include "spawners/notoriety/notoriety.h"

static const double ROW_GAP_M = 4;

static bool may_attack(const struct hunt *hunt)
{
    return !hunt->pursuit->searching &&
           !turn_may_attack(hunt->turn, hunt->player->group, hunt->player).reason;
}

static void follow_chase(const struct hunt *hunt)
{
    const struct chase *chase = hunt->settings->chase;
    struct pursuit *pursuit = hunt->pursuit;
    pursuit->chase_left_s -= hunt->elapsed_s;
    if (pursuit->chase_left_s > 0 && hunt_count(hunt, ROLE_CHASE) > 0)
        return;
    hunt_call_off(hunt, ROLE_CHASE);
    pursuit->chase_left_s = 0;
    pursuit->chase_wait_s = chase->after_s - chase->cooldown_s;
}

static void bid_chase(const struct hunt *hunt)
{
    const struct chase *chase = hunt->settings->chase;
    struct pursuit *pursuit = hunt->pursuit;
    int level = hunt->player->notoriety;
    if (pursuit->chase_left_s > 0) {
        follow_chase(hunt);
        return;
    }
    if (level < chase->min_level && (size_t)level < hunt->settings->levels.count)
        return;
    pursuit->chase_wait_s += hunt->elapsed_s;
    if (pursuit->chase_wait_s < chase->after_s || !may_attack(hunt))
        return;
    struct bid *bid = hunt_bid(hunt, ROLE_CHASE, chase->entry.path);
    bid_add_member(hunt->world, bid, chase->archetype, 1);
    bid->passive = bid->exempt = bid->stays = true;
    bid->order = order_on(ORDER_FLEE, hunt->player, NULL);
}

static void add_posts(const struct hunt *hunt, struct bid *bid, const struct road_point *road)
{
    struct arena *scratch = &hunt->world->scratch;
    for (int row = 0; row < hunt->settings->roadblocks->per_lane; row++) {
        for (int lane = 0; lane < road->lanes; lane++) {
            struct vec *post = arena_take(scratch, sizeof *post);
            *post = vec_add(road_lane(&hunt->world->atlas, road, lane),
                            vec_scale(road->along, row * ROW_GAP_M));
            list_push_in(scratch, &bid->zone.posts, post);
        }
    }
    bid->count = (int)bid->zone.posts.count;
}

static void bid_roadblock(const struct hunt *hunt)
{
    const struct roadblocks *roadblocks = hunt->settings->roadblocks;
    const struct placement *placement = &hunt->world->rules->placement;
    const struct player *player = hunt->player;
    double speed_mps = vec_length(player->velocity);
    hunt->pursuit->roadblock_wait_s = greater(0, hunt->pursuit->roadblock_wait_s - hunt->elapsed_s);
    if (hunt->pursuit->roadblock_wait_s > 0 || player->notoriety < roadblocks->min_level ||
        speed_mps < roadblocks->min_speed_mps || !may_attack(hunt))
        return;

    double least_m = placement->min_distance_m + speed_mps * placement->arrival_s + ROW_GAP_M;
    double ahead_m =
        greater(least_m, lesser(speed_mps * roadblocks->ahead_s, placement->despawn_distance_m));
    struct road_point road;
    if (!road_ahead(&hunt->world->atlas, player->spot.pos, player->velocity, ahead_m, &road)) {
        turn_abstain(hunt->turn, player->group, player->id,
                     (struct refusal){"no_road", "map.links", "no road lies ahead to block"});
        return;
    }
    struct bid *bid = hunt_bid(hunt, ROLE_ROADBLOCK, roadblocks->entry.path);
    bid->roster = roadblocks->roster;
    bid->order.name = ORDER_HOLD;
    bid->zone = (struct zone){
        .kind = ZONE_POSTS,
        .center = atlas_spot_beside(&hunt->world->atlas, road.pos, &player->spot),
        .outer_m = FAR_M,
        .delivery = "in_place",
    };
    add_posts(hunt, bid, &road);
}

void extras_bid(const struct hunt *hunt)
{
    if (hunt->settings->chase)
        bid_chase(hunt);
    if (hunt->settings->roadblocks)
        bid_roadblock(hunt);
}

void extras_settle(const struct hunt *hunt, const struct bid *bid)
{
    const struct notoriety *settings = hunt->settings;
    if (text_equal(bid->claim.role, ROLE_CHASE))
        hunt->pursuit->chase_left_s = settings->chase->lasts_s;
    else
        hunt->pursuit->roadblock_wait_s =
            rng_between(&hunt->world->rng, settings->roadblocks->cooldown_s.low,
                        settings->roadblocks->cooldown_s.high);
}
