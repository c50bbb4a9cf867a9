/* The game that the tests of supplies share. It has no enemies but those that a test adds. */
#ifndef TESTS_SCENARIO_SUPPLY_SUPPLY_GAME_H
#define TESTS_SCENARIO_SUPPLY_SUPPLY_GAME_H

#include "config/bind.h"
#include "tests/support/scenario.h"

#define PLACED "type=place_item"
#define MEDKIT PLACED " name=medkit"
#define AMMO_BOX PLACED " name=ammo_box"
#define REMOVED "type=remove_item"

/* `over` is laid over it. The stock is fixed, so that no test depends on what a fight costs. */
static inline const char *supply_config(const char *over)
{
    json_t *base = kept(json_loads(
        quoted("{'resources': {'health': {'kind': 'defensive'},"
               "               'ammo': {'kind': 'offensive', 'max': 200}},"
               " 'factions': {'gang': {'stance': 'hostile'}},"
               " 'archetypes': {'thug': {'faction': 'gang'}},"
               " 'items': {'medkit': {'restores': {'health': 40}},"
               "           'ammo_box': {'restores': {'ammo': 60}}},"
               " 'spawners': {'supply': {'roster': ['medkit', 'ammo_box'], 'stock': 0.7}}}"),
        0, NULL));
    json_t *layer = kept(json_loads(quoted("{%s}", over), 0, NULL));
    assert_non_null(layer);
    char *text = json_dumps(kept(json_merged(base, layer)), 0);
    const char *config = arena_text(test_arena(), text);
    free(text);
    return config;
}

static inline struct scenario *supply_game(const char *over, double health)
{
    struct scenario *scenario = scenario_new(supply_config(over));
    scenario->players[0].health = health;
    return scenario;
}

/* Runs until one more item is placed. */
static inline const struct command *next_item(struct scenario *scenario, double within_s)
{
    int before = scenario_count(scenario, PLACED);
    RUN_UNTIL(scenario, within_s, scenario_count(scenario, PLACED) > before);
    return &scenario_last(scenario, PLACED)->command;
}

static inline const char *key_of(const struct scenario *scenario, const char *reason)
{
    return text_at(scenario_verdict(scenario, "supply", reason), "key");
}

#endif
