#include "director/arbiter/set_piece.h"

#include "director/arbiter/bid.h"
#include "director/pacing/budget.h"

enum { FACTORS_TRIED = 32, HEADS_FORECAST_MAX = 256 };

/* Winning a set piece ends the fight, which leaves little chance to top it up. */
static const double AIM_ABOVE = 0.06;

/* The few are often the large, and a large one too soon would leave no sizes in between. */
int set_piece_count(int authored, double factor, bool is_bulk)
{
    int count = (int)floor(authored * factor + (is_bulk ? 0.5 : 0.1));
    return count == 0 && is_bulk && authored > 0 ? 1 : count;
}

static const struct head_count *bulk_of(const struct list *members)
{
    const struct head_count *bulk = NULL;
    FOR_EACH (const struct head_count, member, members)
        if (!bulk || member->count > bulk->count)
            bulk = member;
    return bulk;
}

struct trial {
    double cost;
    struct fight_outlook outlook;
};

static struct trial try_factor(const struct actors *actors, struct scene *scene,
                               const struct group *group, const struct set_piece *piece,
                               double factor)
{
    const struct rules *rules = actors->rules;
    struct forecast forecast = piece->later ? forecast_new(rules, actors->tick, &group->members)
                                            : forecast_of(actors, scene, group);
    struct trial trial = {0};
    FOR_EACH (const struct head_count, member, piece->members) {
        const struct archetype *archetype = entry_find(&rules->archetypes, member->archetype);
        int count = piece->by_strength
                        ? member->count
                        : set_piece_count(member->count, factor, member == bulk_of(piece->members));
        double strength = piece->by_strength ? factor : 1;
        trial.cost += count * strength * budget_cost(rules, group, archetype);
        for (int i = 0; i < count && forecast.foes.count < HEADS_FORECAST_MAX; i++) {
            const struct player *victim =
                piece->player ? piece->player
                              : group->members.items[forecast.foes.count % group->members.count];
            double share = (i + 0.5) / count;
            struct foe *foe = forecast_add(
                &forecast,
                (struct foe_outline){
                    archetype, victim,
                    rules->placement.min_distance_m +
                        share *
                            (rules->placement.max_distance_m - rules->placement.min_distance_m) / 2,
                    strength});
            foe_trust(foe);
        }
    }
    trial.outlook = forecast_run(&forecast);
    return trial;
}

double set_piece_factor(const struct actors *actors, struct scene *scene, const struct group *group,
                        const struct set_piece *piece)
{
    const struct rules *rules = actors->rules;
    struct span bounds = piece->bounds;
    if (bounds.high == 0)
        return 1;
    bool known = rules->learning.enabled && group_lead(group)->learning.fights > 0;
    double budget = piece->player ? piece->player->budget : group->budget;
    struct aim aim = {(piece->later ? group->next_target : group->target) + AIM_ABOVE, 0,
                      AIM_DARING};
    double best = bounds.low;
    struct trial before = try_factor(actors, scene, group, piece, best);
    for (int i = 1; i <= FACTORS_TRIED; i++) {
        double factor = bounds.low * pow(bounds.high / bounds.low, (double)i / FACTORS_TRIED);
        struct trial after = try_factor(actors, scene, group, piece, factor);
        if (known ? steering_check(rules, aim, before.outlook, after.outlook).reason != NULL
                  : after.cost > budget + 0.5)
            break;
        best = factor;
        before = after;
    }
    return best;
}
