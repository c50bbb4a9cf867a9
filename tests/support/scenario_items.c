/* The items of a scenario. */
#include "tests/support/scenario.h"

struct test_item *scenario_add_item(struct scenario *scenario, const char *name, double x, double y)
{
    static int count;
    struct test_item *item = arena_take(test_arena(), sizeof *item);
    *item =
        (struct test_item){quoted("loot%04d", ++count), quoted("%s", name), "", .pos = {x, y, 0}};
    list_push_in(test_arena(), &scenario->items, item);
    return item;
}

struct test_item *scenario_item(const struct scenario *scenario, const char *id)
{
    FOR_EACH (struct test_item, item, &scenario->items)
        if (text_equal(item->id, id))
            return item;
    return NULL;
}

void scenario_lose_item(struct scenario *scenario, const struct test_item *item)
{
    list_remove(&scenario->items, item);
}

static double restore(const struct rules *rules, const struct test_item *item, const char *name,
                      double *level)
{
    const struct resource *resource = entry_find(&rules->resources, name);
    double points = item_kind_restores(entry_find(&rules->items, item->name), name);
    double gained = resource ? lesser(points, resource->max - *level) : 0;
    *level += gained;
    return gained;
}

double scenario_take_item(struct scenario *scenario, struct test_player *player,
                          const struct test_item *item)
{
    const struct rules *rules = &scenario->config->rules;
    scenario_lose_item(scenario, item);
    return restore(rules, item, "health", &player->health) +
           restore(rules, item, "shield", &player->shield) +
           restore(rules, item, "ammo", &player->ammo);
}

void scenario_write_items(const struct scenario *scenario, json_t *frame)
{
    if (!scenario->items.count)
        return;
    json_t *items = json_array();
    FOR_EACH (const struct test_item, item, &scenario->items) {
        json_t *out = json_pack("{ssssso}", "id", item->id, "name", item->name, "pos",
                                json_position(&scenario->config->rules.units, item->pos));
        if (item->extra)
            json_object_update_new(out, json_loads(quoted("%s", item->extra), 0, NULL));
        json_array_append_new(items, out);
    }
    json_put(frame, "items", items);
}

void scenario_obey_item(struct scenario *scenario, const struct command *command)
{
    if (command->type == COMMAND_REMOVE_ITEM) {
        scenario_item(scenario, command->item)->removed = true;
        return;
    }
    struct test_item *item = scenario_add_item(scenario, command->name, 0, 0);
    item->id = quoted("%s", command->item);
    item->player = quoted("%s", command->player);
    item->pos = command->pos;
    item->pending = true;
    if (command->area[0])
        item->extra = quoted("{'area': '%s'}", command->area);
}

void scenario_settle_items(struct scenario *scenario)
{
    for (size_t i = scenario->items.count; i-- > 0;) {
        struct test_item *item = scenario->items.items[i];
        if (item->pending && scenario->spawning == SPAWNS_FAIL)
            scenario_event(
                scenario,
                quoted("{'type': 'spawn_failed', 'item': '%s', 'reason': 'blocked'}", item->id));
        if (item->removed || (item->pending && scenario->spawning != SPAWNS_APPEAR))
            list_take(&scenario->items, i);
        item->pending = false;
    }
}
