/* Roadblocks, across the road ahead of a player who is driving. */
#include "director/space/road.h"
#include "spawners/notoriety/notoriety.h"

static const double ROW_GAP_M = 4;

static void add_posts(const struct pursuit *pursuit, struct bid *bid, const struct road_point *road)
{
    struct arena *scratch = &pursuit->tick->scratch;
    for (int row = 0; row < pursuit->settings->roadblocks->per_lane; row++) {
        for (int lane = 0; lane < road->lanes; lane++) {
            struct vec *post = arena_take(scratch, sizeof *post);
            *post = vec_add(road_lane(&pursuit->scene->graph, road, lane),
                            vec_scale(road->along, row * ROW_GAP_M));
            list_push_in(scratch, &bid->zone.posts, post);
        }
    }
    bid->count = (int)bid->zone.posts.count;
}

void roadblocks_bid(const struct pursuit *pursuit)
{
    const struct roadblocks *roadblocks = pursuit->settings->roadblocks;
    const struct placement *placement = &pursuit->rules->placement;
    const struct player *player = pursuit->player;
    double speed_mps = vec_length(player->velocity);
    pursuit->state->roadblock_wait_s =
        greater(0, pursuit->state->roadblock_wait_s - pursuit->elapsed_s);
    if (pursuit->state->roadblock_wait_s > 0 || pursuit_level(pursuit) < roadblocks->min_level ||
        speed_mps < roadblocks->min_speed_mps || !pursuit_may_attack(pursuit))
        return;

    double least_m = placement->min_distance_m + speed_mps * placement->arrival_s + ROW_GAP_M;
    double ahead_m =
        greater(least_m, lesser(speed_mps * roadblocks->ahead_s, placement->despawn_distance_m));
    struct road_point road;
    if (!road_ahead(&pursuit->scene->graph, player->location.pos, player->velocity, ahead_m,
                    &road)) {
        spawner_abstain(pursuit->spawner, player->group, player->id,
                        (struct refusal){"no_road", "map.links", "no road lies ahead to block"});
        return;
    }
    struct bid *bid = pursuit_bid(pursuit, ROLE_ROADBLOCK, roadblocks->entry.path);
    bid->roster = roadblocks->roster;
    bid->order.name = ORDER_HOLD;
    bid->zone = (struct zone){
        .kind = ZONE_POSTS,
        .center = nav_locate_beside(&pursuit->scene->graph, road.pos, &player->location),
        .outer_m = FAR_M,
        .delivery = "in_place",
    };
    add_posts(pursuit, bid, &road);
}

void roadblocks_settle(const struct pursuit *pursuit)
{
    struct span cooldown_s = pursuit->settings->roadblocks->cooldown_s;
    pursuit->state->roadblock_wait_s =
        rng_between(&pursuit->tick->rng, cooldown_s.low, cooldown_s.high);
}
