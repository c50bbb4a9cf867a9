/* Beside the waves: the chase target, and roadblocks. */
#include "director/space/road.h"
#include "spawners/notoriety/notoriety.h"

static const double ROW_GAP_M = 4;

static bool may_attack(const struct pursuit *pursuit)
{
    return !pursuit->state->searching &&
           !spawner_may_attack(pursuit->spawner, pursuit->player->group, pursuit->player).reason;
}

static void follow_chase(const struct pursuit *pursuit)
{
    const struct chase *chase = pursuit->settings->chase;
    struct pursuit_state *state = pursuit->state;
    state->chase_left_s -= pursuit->elapsed_s;
    if (state->chase_left_s > 0 && pursuit_count(pursuit, ROLE_CHASE) > 0)
        return;
    pursuit_call_off(pursuit, ROLE_CHASE);
    state->chase_left_s = 0;
    state->chase_wait_s = chase->after_s - chase->cooldown_s;
}

static void bid_chase(const struct pursuit *pursuit)
{
    const struct chase *chase = pursuit->settings->chase;
    struct pursuit_state *state = pursuit->state;
    int level = pursuit->player->notoriety;
    if (state->chase_left_s > 0) {
        follow_chase(pursuit);
        return;
    }
    if (level < chase->min_level && (size_t)level < pursuit->settings->levels.count)
        return;
    state->chase_wait_s += pursuit->elapsed_s;
    if (state->chase_wait_s < chase->after_s || !may_attack(pursuit))
        return;
    struct bid *bid = pursuit_bid(pursuit, ROLE_CHASE, chase->entry.path);
    bid_add_member(pursuit->world, bid, chase->archetype, 1);
    bid->passive = bid->exempt = bid->stays = true;
    bid->order = order_on(ORDER_FLEE, pursuit->player, NULL);
}

static void add_posts(const struct pursuit *pursuit, struct bid *bid, const struct road_point *road)
{
    struct arena *scratch = &pursuit->world->scratch;
    for (int row = 0; row < pursuit->settings->roadblocks->per_lane; row++) {
        for (int lane = 0; lane < road->lanes; lane++) {
            struct vec *post = arena_take(scratch, sizeof *post);
            *post = vec_add(road_lane(&pursuit->world->graph, road, lane),
                            vec_scale(road->along, row * ROW_GAP_M));
            list_push_in(scratch, &bid->zone.posts, post);
        }
    }
    bid->count = (int)bid->zone.posts.count;
}

static void bid_roadblock(const struct pursuit *pursuit)
{
    const struct roadblocks *roadblocks = pursuit->settings->roadblocks;
    const struct placement *placement = &pursuit->world->rules->placement;
    const struct player *player = pursuit->player;
    double speed_mps = vec_length(player->velocity);
    pursuit->state->roadblock_wait_s =
        greater(0, pursuit->state->roadblock_wait_s - pursuit->elapsed_s);
    if (pursuit->state->roadblock_wait_s > 0 || player->notoriety < roadblocks->min_level ||
        speed_mps < roadblocks->min_speed_mps || !may_attack(pursuit))
        return;

    double least_m = placement->min_distance_m + speed_mps * placement->arrival_s + ROW_GAP_M;
    double ahead_m =
        greater(least_m, lesser(speed_mps * roadblocks->ahead_s, placement->despawn_distance_m));
    struct road_point road;
    if (!road_ahead(&pursuit->world->graph, player->location.pos, player->velocity, ahead_m,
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
        .center = nav_locate_beside(&pursuit->world->graph, road.pos, &player->location),
        .outer_m = FAR_M,
        .delivery = "in_place",
    };
    add_posts(pursuit, bid, &road);
}

void extras_bid(const struct pursuit *pursuit)
{
    if (pursuit->settings->chase)
        bid_chase(pursuit);
    if (pursuit->settings->roadblocks)
        bid_roadblock(pursuit);
}

void extras_settle(const struct pursuit *pursuit, const struct bid *bid)
{
    const struct notoriety *settings = pursuit->settings;
    if (text_equal(bid->claim.role, ROLE_CHASE))
        pursuit->state->chase_left_s = settings->chase->lasts_s;
    else
        pursuit->state->roadblock_wait_s =
            rng_between(&pursuit->world->rng, settings->roadblocks->cooldown_s.low,
                        settings->roadblocks->cooldown_s.high);
}
