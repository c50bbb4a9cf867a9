/* Action nodes: marked spots, such as a bench or a stall, that NPCs nearby are ordered to use. */
#include <stdlib.h>

#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/model/situation.h"
#include "spawners/ambient/ambient.h"

static struct npc *user_of(const struct spawner *spawner, const char *node)
{
    FOR_EACH_FOUND (struct npc, npc, find_active_of(spawner->actors, node))
        if (claim_is(&npc->mission, spawner->name, ROLE_NODE, node))
            return npc;
    return NULL;
}

static void end_uses(const struct spawner *spawner, struct list *uses)
{
    for (size_t i = uses->count; i-- > 0;) {
        const struct event_time *use = uses->items[i];
        struct npc *user = user_of(spawner, use->name);
        /* One who has become an enemy is wanted for the fight. */
        bool wanted = false;
        if (user && user->group)
            FOR_EACH (const struct player, member, &user->group->members)
                wanted = wanted || npc_hunts(user, member);
        if (user && !wanted && spawner->tick->clock_s < use->at_s)
            continue;
        if (user)
            command_release(spawner->actors, user);
        free(list_take(uses, i));
    }
}

static void offer_node(const struct spawner *spawner, const struct node *node, struct list *uses)
{
    const char *name = node->entry.name;
    const struct player *onlooker =
        ambient_onlooker(spawner, node->pos, node->area, node->activate_m);
    if (!onlooker || !onlooker->group->due ||
        overrides_suspend(spawner->actors, spawner->name, onlooker->group, NULL))
        return;
    struct situation situation =
        situation_of(spawner->actors, spawner->scene, onlooker->group, onlooker);
    struct location location =
        nav_locate_beside(&spawner->scene->graph, node->pos, &onlooker->location);
    struct npc *user = ambient_bystander(spawner, &node->users, &location, node->reach_m);
    if (!user || npc_hunts(user, onlooker) ||
        option_score(&situation, &node->option, name).weight == 0)
        return;

    struct order order =
        order_at(ORDER_USE, node->pos, node->order_style ? node->order_style : name);
    order.duration_s =
        rng_between(&spawner->tick->rng, node->duration_s.low, node->duration_s.high);
    ambient_borrow(spawner, user, ROLE_NODE, name);
    command_order(user, order);
    option_ran(&situation, &node->option);
    TABLE_ENSURE(uses, struct event_time, name, name)->at_s =
        spawner->tick->clock_s + order.duration_s;
}

void nodes_advance(const struct spawner *spawner)
{
    const struct ambient *settings = spawner->settings;
    struct list *uses = &((struct ambient_state *)spawner->state)->uses;
    end_uses(spawner, uses);
    FOR_EACH (const struct node, node, &settings->nodes)
        if (!table_find(uses, node->entry.name))
            offer_node(spawner, node, uses);
}
