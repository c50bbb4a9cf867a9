/* Tuning: why nothing spawned, rules that can never fire, and edits in mid-fight. */
#include "config/key_path.h"
#include "director/model/verdict.h"
#include "lib/replies.h"
#include "tests/support/edit.h"
#include "tests/support/scenario.h"

#define LAW "spawners.notoriety"
#define AMBIENT "spawners.ambient"
#define AMBUSH AMBIENT ".encounters.ambush"
#define CROWD AMBIENT ".populations.pedestrians"
#define FIRE AMBIENT ".responses.fire"
#define DOCKS "spawners.flashpoint.sites.docks"
#define AT_NIGHT "[{'input': 'value', 'name': 'night'}]"
#define WIDE_REGION(tag) "{'circle': {'center': [0, 0, 0], 'radius_m': 900}, 'tags': ['" tag "']}"

/* A play of the city in which one thing should spawn. */
struct spawn_case {
    const char *spawner, *expected, *event;
    double x;
};

static const struct spawn_case wave = {"notoriety", "type=spawn spawner=notoriety",
                                       "{'type': 'crime', 'player': 'p0', 'name': 'assault'}", 0};
static const struct spawn_case unseen = {
    "notoriety", "type=spawn spawner=notoriety",
    "{'type': 'crime', 'player': 'p0', 'name': 'assault', 'unwitnessed': true}", 0};
static const struct spawn_case ambush = {"ambient", "type=spawn archetype=thug", NULL, 0};
static const struct spawn_case game = {"ambient", "type=spawn archetype=civilian", NULL, 0};
static const struct spawn_case fire = {"ambient", "type=spawn archetype=firefighter",
                                       "{'type': 'incident', 'name': 'fire', 'pos': [90, 0, 0]}",
                                       0};
static const struct spawn_case site = {"flashpoint", "type=spawn spawner=flashpoint", NULL, 520};

static struct scenario *play(const struct spawn_case *scene, json_t *edits)
{
    const char *keys = edit_text(edits);
    struct scenario *scenario = scenario_only(
        scene->spawner, arena_format(test_arena(), "%.*s", (int)strlen(keys) - 2, keys + 1));
    scenario->fps = 2;
    scenario->players[0].pos.x = scene->x;
    scenario_run(scenario, 1);
    if (scene->event)
        scenario_event(scenario, scene->event);
    scenario_run(scenario, 60);
    return scenario;
}

/* Also fails if any verdict names a key that no config can have. */
static bool why_names(const struct scenario *scenario, const char *key)
{
    json_t *why = reply_why(scenario->session);
    const json_t *verdicts = json_at(why, "verdicts");
    struct arena arena = {0};
    bool named = false;
    for (size_t i = 0; i < json_array_size(verdicts); i++) {
        const json_t *verdict = json_array_get(verdicts, i);
        const char *own = text_at(verdict, "key");
        if (!own[0] || !key_follow(scenario->config->effective, own, &arena).exists)
            FAIL("\"%s\" names \"%s\", which is no key", text_at(verdict, "message"), own);
        named = named || (text_equal(own, key) && !json_is_true(json_at(verdict, "granted")));
    }
    arena_free(&arena);
    json_decref(why);
    return named;
}

/* With `key` at `bad`, nothing spawns; `good`, or leaving the key alone, mends that. */
static const struct cause {
    const struct spawn_case *scene;
    const char *key, *bad;
    const char *named; /* if not the key itself */
    const char *good;
} causes[] = {
    {&wave, "limits.npcs", "0", NULL, NULL},
    {&wave, "limits.threat_per_player", "0.5", NULL, NULL},
    {&wave, "limits.threat_on_one_player", "0.5", NULL, NULL},
    {&wave, "archetypes.cop.max_alive", "0", NULL, NULL},
    {&wave, "archetypes.cop.weight", "0", NULL, NULL},
    {&wave, "archetypes.cop.when", AT_NIGHT, "archetypes.cop.when[0]", NULL},
    {&wave, "archetypes.cop.enabled_by", "{'event': 'riot'}", NULL, NULL},
    {&wave, "styles.truce", "{'mask': ['cop']}", NULL, NULL},
    {&wave, "styles.easy.budget", "0", NULL, NULL},
    {&wave, "regions.park", WIDE_REGION("no_spawn"), NULL, NULL},
    {&wave, "placement.prefer", AT_NIGHT, "placement.prefer[0]", NULL},
    {&wave, "placement.delivery", "{'pick': 'drop', 'weight': 0}", "placement.delivery.weight",
     NULL},
    {&wave, LAW ".crimes.assault", "0", NULL, NULL},
    {&wave, LAW ".levels", "[{'points': 900, 'roster': 'cop'}]", NULL, NULL},
    {&wave, LAW ".witness_delay_s", "900", NULL, NULL},
    {&wave, LAW ".response_s", "900", NULL, NULL},
    {&wave, LAW ".warning_s", "900", NULL, NULL},
    {&wave, "regions.home", WIDE_REGION("safehouse"), LAW ".safehouse", NULL},
    {&unseen, LAW ".unwitnessed_share", "0", NULL, "1"},
    {&unseen, LAW, "null", NULL, "{'unwitnessed_share': 1}"},
    {&ambush, "limits.npcs", "0", NULL, NULL},
    {&ambush, "limits.threat_per_player", "0.5", NULL, NULL},
    {&ambush, "arc.phases.build.budget", "0", NULL, NULL},
    {&ambush, "arc.phases.build.wants_fight", "false", NULL, NULL},
    {&ambush, "arc.phases.build.rest", "true", NULL, NULL},
    {&ambush, "arc.phases.build.spawners", "{'ambient': 0}", NULL, NULL},
    {&ambush, AMBUSH ".weight", "0", NULL, NULL},
    {&ambush, AMBUSH ".when", AT_NIGHT, AMBUSH ".when[0]", NULL},
    {&ambush, AMBUSH ".prefer", AT_NIGHT, AMBUSH ".prefer[0]", NULL},
    {&ambush, AMBUSH ".enabled_by", "{'event': 'riot'}", NULL, NULL},
    {&ambush, "styles.truce", "{'mask': ['ambush']}", NULL, NULL},
    {&ambush, "styles.easy.budget", "0", NULL, NULL},
    {&ambush, "regions.park", WIDE_REGION("no_spawn"), NULL, NULL},
    {&game, "limits.npcs", "0", NULL, NULL},
    {&game, CROWD ".count", "0", NULL, NULL},
    {&game, CROWD ".weight", "0", NULL, NULL},
    {&game, CROWD ".when", AT_NIGHT, CROWD ".when[0]", NULL},
    {&game, "placement.view_degrees", "180", NULL, NULL},
    {&game, "archetypes.civilian.max_alive", "0", NULL, NULL},
    {&game, "regions.park", WIDE_REGION("no_spawn"), NULL, NULL},
    {&fire, "limits.npcs", "0", NULL, NULL},
    {&fire, FIRE ".on", "'flood'", AMBIENT ".responses", NULL},
    {&fire, FIRE ".delay_s", "900", NULL, NULL},
    {&fire, FIRE ".witness", "['warden']", NULL, NULL},
    {&fire, FIRE ".when", AT_NIGHT, FIRE ".when[0]", NULL},
    {&fire, "placement.despawn_distance_m", "80", NULL, NULL},
    {&site, "limits.npcs", "0", NULL, NULL},
    {&site, "limits.threat_per_player", "0.5", NULL, NULL},
    {&site, DOCKS ".activate_m", "70", NULL, NULL},
    {&site, DOCKS ".area", "'cellar'", NULL, NULL},
    {&site, DOCKS ".weight", "0", NULL, NULL},
    {&site, DOCKS ".when", AT_NIGHT, DOCKS ".when[0]", NULL},
    {&site, "spawners.flashpoint.dwell_s", "900", NULL, NULL},
    {&site, "regions.park", WIDE_REGION("no_spawn"), NULL, NULL},
};

static struct scenario *play_with(const struct spawn_case *scene, const struct list *active)
{
    json_t *edits = edit_parse("{}");
    FOR_EACH (const struct cause, cause, active)
        edit_set(edits, cause->key, cause->bad);
    return play(scene, edits);
}

static bool is_named(const struct scenario *scenario, const struct cause *cause)
{
    return why_names(scenario, cause->named ? cause->named : cause->key);
}

TEST(when_nothing_spawns_why_names_the_key_whose_change_mends_it)
{
    for (const struct cause *cause = causes; cause < causes + COUNT_OF(causes); cause++) {
        struct scenario *scenario =
            play_with(cause->scene, &(struct list){(void *[]){(void *)cause}, 1, 1});
        if (scenario_count(scenario, cause->scene->expected) || !is_named(scenario, cause))
            FAIL("%s: %d spawned, and why says:\n%s", cause->key,
                 scenario_count(scenario, cause->scene->expected), scenario_why(scenario));
        json_t *edits = edit_parse("{}");
        if (cause->good)
            edit_set(edits, cause->key, cause->good);
        scenario = play(cause->scene, edits);
        assert_at_least(scenario_count(scenario, cause->scene->expected), 1);
    }
}

/* Mends, one at a time, only what why names. */
static void follow_why(const struct spawn_case *scene, struct list *active)
{
    while (active->count) {
        struct scenario *scenario = play_with(scene, active);
        assert_int_equal(scenario_count(scenario, scene->expected), 0);
        size_t i = 0;
        while (i < active->count && !is_named(scenario, active->items[i]))
            i++;
        if (i == active->count)
            FAIL("none of %zu causes, such as %s, is named:\n%s", active->count,
                 ((const struct cause *)active->items[0])->key, scenario_why(scenario));
        list_take(active, i);
    }
}

TEST(with_several_causes_at_once_following_why_leads_through_them_all)
{
    const struct spawn_case *const scenes[] = {&wave, &ambush, &game, &fire, &site};
    struct rng rng = {25};
    for (size_t round = 0; round < 60; round++) {
        const struct spawn_case *scene = scenes[round % COUNT_OF(scenes)];
        struct list active = {0};
        while (active.count < 3) {
            const struct cause *cause = &causes[rng_below(&rng, COUNT_OF(causes))];
            if (cause->scene == scene && !list_has(&active, cause))
                list_push_in(test_arena(), &active, (void *)cause);
        }
        follow_why(scene, &active);
    }
}

static bool has_just_answered(const struct scenario *scenario, const char *spawner)
{
    FOR_EACH (const struct verdict, verdict, &scenario->session->world->actors.verdicts)
        if (verdict->time_s == scenario->time_s && text_equal(verdict->spawner, spawner))
            return true;
    return false;
}

/* Driving, crime and fights on each preset, with a decision on every frame. */
TEST(at_every_decision_each_spawner_answers_with_a_real_key)
{
    const char *const presets[] = {"city",     "metropolis", "horde",    "outposts",
                                   "outbreak", "gangland",   "frontier", "siege"};
    struct rng rng = {26};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        struct scenario *scenario = scenario_new(quoted("{'extends': '%s'}", presets[i]));
        scenario->fps = 2;
        scenario->each_frame = scenario_win_fights;
        for (int frame = 0; frame < 2400; frame++) {
            double speed_mps = rng_below(&rng, 2) ? rng_between(&rng, 0, 25) : 0;
            if (frame % 40 == 0)
                scenario->players[0].velocity.x =
                    scenario->players[0].pos.x > 500 ? -speed_mps : speed_mps;
            if (rng_below(&rng, 100) == 0)
                scenario_crime(scenario, rng_below(&rng, 2) ? "theft" : "murder");
            scenario_run(scenario, 0);
            FOR_EACH (const struct spawner_setup, setup, &scenario->config->rules.spawners)
                if (!has_just_answered(scenario, setup->entry.name))
                    FAIL("%s is silent in %s:\n%s", setup->entry.name, presets[i],
                         scenario_why(scenario));
            if (frame % 100 == 0)
                why_names(scenario, "");
        }
    }
}

static struct scenario *start_a_wave(const char *over)
{
    struct scenario *scenario = scenario_only("notoriety", over);
    scenario_crime(scenario, "assault");
    RUN_UNTIL(scenario, 20, scenario_alive(scenario, "cop") >= 2);
    return scenario;
}

static const char *key_of(const struct scenario *scenario, const char *reason)
{
    return text_at(scenario_verdict(scenario, "notoriety", reason), "key");
}

static void attack(struct scenario *scenario)
{
    struct test_npc *cop = scenario->npcs.items[0];
    cop->state = "combat";
    cop->target = "p0";
    cop->pos = (struct vec){5, 0, 0};
}

TEST(holding_back_names_the_load_or_the_defences_whichever_caused_it)
{
    const char *const cases[][2] = {
        {"'pacing': {'rout_defenses': 0}", "pacing.rout_load"},
        {"'pacing': {'rout_load': 100}", "pacing.rout_defenses"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct scenario *scenario = start_a_wave(cases[i][0]);
        attack(scenario);
        scenario_run(scenario, 1);
        scenario->players[0].shield = 0;
        scenario->players[0].health = 20;
        RUN_UNTIL(scenario, 3, scenario_verdict(scenario, "notoriety", "held_back"));
        assert_string_equal(key_of(scenario, "held_back"), cases[i][1]);
    }
}

TEST(a_budget_that_losses_have_used_up_names_the_load_and_not_the_threat)
{
    struct scenario *scenario =
        start_a_wave("'pacing': {'rout_load': 0.05}, 'arc': {'order': ['calm']}");
    attack(scenario);
    scenario_run(scenario, 1);
    scenario->players[0].shield = 0;
    scenario_run(scenario, 1);
    scenario_kill_some(scenario, "cop", 99);
    RUN_UNTIL(scenario, 20, scenario_verdict(scenario, "notoriety", "budget"));
    assert_string_equal(key_of(scenario, "budget"), "pacing.rout_load");
}

TEST(a_protected_player_is_not_blamed_on_the_grace_after_a_death)
{
    struct scenario *scenario = scenario_only("notoriety", "'arc': {'order': ['calm']}");
    scenario->players[0].extra = "{'tags': ['protected']}";
    scenario_crime(scenario, "assault");
    scenario_run(scenario, 5);
    assert_string_equal(key_of(scenario, "no_target"), LAW);
    scenario->players[0].extra = "{'state': 'dead'}";
    scenario_run(scenario, 1);
    scenario->players[0].extra = NULL;
    scenario_run(scenario, 1);
    scenario_crime(scenario, "assault");
    scenario_run(scenario, 1);
    assert_string_equal(key_of(scenario, "no_target"), "pacing.grace_s");
}

TEST(a_site_that_waits_names_the_timer_that_it_waits_for)
{
    json_t *edits = edit_parse("{}");
    edit_set(edits, DOCKS ".alarm", "{'roster': 'thug', 'delay_s': 900}");
    edit_set(edits, DOCKS ".counterattack", "{'roster': 'thug', 'after_s': 900}");
    edit_set(edits, "spawners.flashpoint.refill_s", "900");
    struct scenario *scenario = play(&site, edits);
    attack(scenario);
    scenario_vanish(scenario, scenario->npcs.items[1]);
    scenario_run(scenario, 20);
    assert_true(why_names(scenario, DOCKS ".alarm.delay_s"));
    assert_true(why_names(scenario, "spawners.flashpoint.refill_s"));
    scenario_kill_some(scenario, NULL, 99);
    RUN_UNTIL(scenario, 120, why_names(scenario, DOCKS ".counterattack.after_s"));
}

/* Each edit of the city is valid, and draws a warning at a key. Its sound twin draws none. */
static const struct dead_rule {
    const char *key, *dead, *sound;
    const char *warning; /* begins with the rest of the key, or with @ and another key */
} dead_rules[] = {
    /* Ranges that are inverted, or that the input never reaches. */
    {AMBUSH ".when", "[{'input': 'threat', 'min': 5, 'max': 1}]",
     "[{'input': 'threat', 'min': 1, 'max': 5}]", "[0].min: warning: is above max"},
    {DOCKS ".when", "[{'input': 'load', 'ranges': [{'min': 2, 'max': 1}]}]",
     "[{'input': 'load', 'ranges': [{'min': 1, 'max': 2}]}]",
     "[0].ranges[0].min: warning: is above max"},
    {AMBUSH ".when", "[{'input': 'defenses', 'min': 60}]", "[{'input': 'defenses', 'min': 0.6}]",
     "[0].min: warning: is never met: defenses reads from 0 to 1"},
    {"archetypes.swat.when", "[{'input': 'notoriety', 'min': 4}]",
     "[{'input': 'notoriety', 'min': 3}]",
     "[0].min: warning: is never met: notoriety reads whole numbers from 0 to 3"},
    {CROWD ".when", "[{'input': 'players', 'max': 0}]", "[{'input': 'players', 'max': 1}]",
     "[0].max: warning: is never met"},
    {AMBUSH ".when", "[{'input': 'tension', 'curve': [[1, 0], [50, 1]]}]",
     "[{'input': 'tension', 'curve': [[0, 0], [50, 1]]}]",
     "[0]: warning: never holds, whatever tension"},
    {DOCKS ".when", "[{'input': 'tag', 'name': 'a', 'weight': 0}]",
     "[{'input': 'tag', 'name': 'a', 'weight': 0, 'otherwise': 1}]",
     "[0].weight: warning: is 0, and so is"},
    {AMBUSH ".when", "[{'input': 'region', 'name': 'safehose'}]",
     "[{'input': 'region', 'name': 'safehouse'}]",
     "[0].name: warning: no region has the name or tag \"safehose\"; did you mean \"safehouse\"?"},
    /* Conditions that exclude each other, or their own option. */
    {AMBUSH ".when",
     "[{'input': 'value', 'name': 'hour', 'min': 22}, {'input': 'value', 'name': 'hour', 'max': "
     "5}]",
     "[{'input': 'value', 'name': 'hour', 'min': 22}, {'input': 'value', 'name': 'day', 'max': 5}]",
     "[1]: warning: never holds together with " AMBUSH ".when[0]"},
    {DOCKS ".when", "[{'input': 'phase', 'name': 'calm'}, {'input': 'phase', 'name': 'peak'}]",
     "[{'input': 'phase', 'name': 'calm'}, {'input': 'phase', 'name': 'peak', 'is': false}]",
     "[1]: warning: never holds together"},
    {"considerations.a", "{'all': [{'input': 'in_view'}, {'input': 'in_view', 'is': false}]}",
     "{'any': [{'input': 'in_view'}, {'input': 'in_view', 'is': false}]}",
     ".all[1]: warning: never holds together"},
    {AMBUSH ".when", "[{'input': 'runs', 'min': 1}]", "[{'input': 'runs', 'max': 1}]",
     "[0]: warning: never holds here"},
    {AMBUSH, "{'when': [{'input': 'offered'}]}", "{'prefer': [{'input': 'offered'}]}",
     ".when[0]: warning: never holds here"},
    /* Shadows. */
    {AMBUSH ".when", "[{'input': 'threat', 'ranges': [{'max': 9}, {'min': 2, 'max': 3}]}]",
     "[{'input': 'threat', 'ranges': [{'min': 2, 'max': 3}, {'max': 9}]}]",
     "[0].ranges[1]: warning: is shadowed"},
    {AMBUSH ".roster", "{'reasoner': 'priority', 'options': ['thug', 'brute']}",
     "{'reasoner': 'priority', 'options': ['brute', 'thug']}", ".options[1]: warning: is shadowed"},
    {LAW ".levels",
     "[{'points': 9, 'roster': {'reasoner': 'priority', 'options': ['cop', 'swat']}}]",
     "[{'points': 9, 'roster': [{'pick': 'cop', 'rank': 1}, 'swat']}]",
     "[0].roster.options[1]: warning: is shadowed"},
    {CROWD ".roster", "[{'pick': 'civilian', 'rank': 1}, 'medic']",
     "[{'pick': 'civilian', 'rank': 1}, {'pick': 'medic', 'when': [{'input': 'threat', 'rank': "
     "2}]}]",
     "[1]: warning: is shadowed by " CROWD ".roster[0], which has a higher rank"},
    {AMBIENT, "{'allow_repeats': true, 'encounters': {'raid': {'roster': 'thug', 'rank': 1}}}",
     "{'encounters': {'raid': {'roster': 'thug', 'rank': 1}}}",
     ".encounters.ambush: warning: is shadowed"},
    {AMBIENT ".encounters", "{'a': {'roster': 'thug', 'rank': 1}, 'b': {'extends': 'a'}}",
     "{'a': {'roster': 'thug', 'rank': 1}, 'b': {'extends': 'a', 'cooldown_s': 60}}",
     ".ambush: warning: is shadowed"},
    {"placement.delivery", "{'reasoner': 'priority', 'options': ['drop', 'drop']}",
     "{'reasoner': 'priority', 'options': ['drop', 'offscreen']}",
     ".options[1]: warning: is shadowed"},
    {"arc.phases.peak.exit", "{'reasoner': 'priority', 'options': ['fade', 'calm']}",
     "{'reasoner': 'deck', 'options': ['fade', 'calm']}", ".options[1]: warning: is shadowed"},
    {DOCKS ".zones", "[{'pos': [0, 0], 'when_lost': 0.5}, {'pos': [1, 1]}]",
     "[{'pos': [1, 1]}, {'pos': [0, 0], 'when_lost': 0.5}]",
     "[0]: warning: is shadowed by a later zone"},
    /* Dearer than any budget, or than the limits. */
    {AMBUSH ".max_threat", "3", "4",
     "@" AMBUSH ".roster[1]: warning: \"brute\", of threat 4, costs more than the largest"},
    {"learning.enabled", "false", "true",
     "@" AMBUSH ".roster[1]: warning: \"brute\", of threat 4, costs more"},
    {LAW ".levels", "[{'points': 9, 'share': 0.2, 'roster': ['cop', 'warden']}]",
     "[{'points': 9, 'share': 0.2, 'roster': ['warden']}]",
     "[0].roster[1]: warning: \"warden\", of threat 12, costs more"},
    {DOCKS ".alarm", "{'share': 0.1, 'roster': ['thug', 'brute']}", "{'roster': ['thug', 'brute']}",
     ".roster[1]: warning: \"brute\", of threat 4, costs more"},
    {"archetypes.swat.threat", "31", "20", ": warning: is above limits.threat_on_one_player"},
    {"limits.threat_on_one_player", "11", "12", "@" LAW ".capstone.archetype: warning: the limits"},
    {"archetypes.courier.max_alive", "0", "1", "@" LAW ".chase.archetype: warning: the limits"},
    {"archetypes.brute.max_alive", "0", "1", "@" DOCKS ".garrison.brute: warning: the limits"},
    {"archetypes.medic.weight", "0", "0.1",
     "@" AMBIENT ".responses.casualty.roster: warning: holds nobody"},
    {LAW ".roadblocks", "{'roster': {'pick': 'cop', 'weight': 0}}", "{'roster': 'cop'}",
     ".roster: warning: holds nobody"},
    {DOCKS ".counterattack", "{'roster': {'pick': 'thug', 'weight': 0}}", "{'roster': 'thug'}",
     ".roster: warning: holds nobody"},
    {"limits.npcs", "0", "20", ": warning: is 0"},
    /* Never reached. */
    {AMBIENT, "{'choose': 'raid', 'encounters': {'raid': {'roster': 'thug'}}}",
     "{'choose': 'raid', 'encounters': {'raid': {'roster': 'thug'}, 'ambush': {'weight': 0}}}",
     ".encounters.ambush: warning: is not in " AMBIENT ".choose"},
    {"arc.phases.build.wants_fight", "false", "true",
     "@" AMBIENT ".encounters: warning: never fires"},
    {"arc.order", "['fade', 'relax']", "['build', 'relax']",
     "@" LAW ".levels: warning: never fires"},
    {"arc", "{'order': ['build'], 'phases': {'build': {'spawners': {'flashpoint': 0}}}}",
     "{'phases': {'build': {'spawners': {'flashpoint': 0}}}}",
     "@spawners.flashpoint: warning: never fires"},
    {"arc", "{'phases': {'storm': {}}}", "{'phases': {'storm': {}}, 'order': ['build', 'storm']}",
     ".phases.storm: warning: is not in arc.order"},
    {LAW ".crimes", "{'theft': 0, 'assault': 0, 'murder': null}", "{'theft': 0}",
     ": warning: none earns points"},
    {LAW ".roadblocks", "{'roster': 'cop', 'min_level': 4}", "{'roster': 'cop', 'min_level': 3}",
     ".min_level: warning: is above the top level"},
    {CROWD ".weight", "0.01", "0.1", ": warning: scales the count to 0.12"},
    {CROWD ".delivery", "{'pick': 'drop', 'weight': 0}", "'drop'", ": warning: offers no way"},
    {DOCKS ".zones", "[{'pos': [0, 0], 'squad': ['cop']}]", "[{'pos': [0, 0], 'squad': ['brute']}]",
     "[0].squad: warning: has nobody"},
    {DOCKS ".zones", "[{'pos': [0, 0], 'when_lost': 1}]", "[{'pos': [0, 0], 'when_lost': 0.9}]",
     "[0].when_lost: warning: is never reached"},
    {"regions.safehouse.circle.radius_m", "2000", "900",
     "@" DOCKS ".pos: warning: lies deep in a no_spawn region"},
    {"styles.a", "{'mask': ['brute']}", "{'mask': ['brute'], 'when': " AT_NIGHT "}",
     ".mask[0]: warning: the style is always in force"},
    {"styles.a", "{'budget': 0}", "{'budget': 0, 'when': " AT_NIGHT "}", ".budget: warning: is 0"},
    {"regions.yard", "{'box': {'min': [0, 0, 0], 'max': [9, 3, 9]}}",
     "{'box': {'min': [0, 0, 0], 'max': [9, 3, 9]}, 'heights': [0, 3]}",
     ".box: warning: its corners differ in height"},
    {"regions.safehouse.heights", "3", "[-1, 3]", ": warning: has no thickness"},
    {"styles.a.bias", "{'brut': 2}", "{'brute': 2}",
     ".brut: warning: nothing has the name or tag \"brut\"; did you mean \"brute\"?"},
};

static const char *warnings_with(const char *key, const char *value)
{
    json_t *config = edit_parse("{'extends': 'city'}");
    edit_set(config, key, value);
    const char *text = edit_text(config);
    return problems_in(text, strlen(text), true);
}

TEST(a_rule_that_can_never_fire_is_reported_and_its_sound_twin_is_not)
{
    for (const struct dead_rule *rule = dead_rules; rule < dead_rules + COUNT_OF(dead_rules);
         rule++) {
        assert_contains(warnings_with(rule->key, rule->dead),
                        rule->warning[0] == '@'
                            ? rule->warning + 1
                            : arena_format(test_arena(), "%s%s", rule->key, rule->warning));
        assert_string_equal(warnings_with(rule->key, rule->sound), "");
    }
}

static int brutes_in_an_hour(const char *edit)
{
    struct scenario *scenario = scenario_only(
        "ambient",
        quoted("'spawners': {'ambient': {'populations': null, 'encounters': {'ambush': %s}}}",
               edit));
    scenario->fps = 1;
    scenario->each_frame = scenario_win_fights;
    scenario_run(scenario, 3600);
    assert_at_least(scenario_count(scenario, "type=spawn archetype=thug"), 20);
    return scenario_count(scenario, "type=spawn archetype=brute");
}

TEST(what_is_reported_as_shadowed_or_too_dear_really_never_spawns)
{
    assert_at_least(brutes_in_an_hour("{}"), 5);
    assert_int_equal(brutes_in_an_hour("{'max_threat': 3}"), 0);
    assert_int_equal(
        brutes_in_an_hour("{'roster': {'reasoner': 'priority', 'options': ['thug', 'brute']}}"), 0);
}

/* As the daemon does, this frees the config from before, so that the sanitizers see any use of it.
 */
static bool reload(struct scenario *scenario, const json_t *edited)
{
    static struct config *owned;
    struct problems problems = {0};
    char *text = json_dumps(edited, JSON_OUT_FLAGS);
    struct config *config = config_parse("my.json", text, strlen(text), &problems);
    free(text);
    problems_free(&problems);
    if (!config)
        return false;
    session_use_config(scenario->session, config);
    config_free(owned);
    scenario->config = owned = config;
    return true;
}

static struct scenario *fight_at_the_docks(json_t *config)
{
    struct scenario *scenario = scenario_city("");
    edit_set(config, "spawners.flashpoint.sites.docks.scales", "1");
    assert_true(reload(scenario, config));
    scenario->players[0].pos.x = 520;
    scenario_run(scenario, 1);
    for (int i = 0; i < 3; i++)
        scenario_crime(scenario, "murder");
    RUN_UNTIL(scenario, 60,
              scenario_alive(scenario, "thug") == 10 &&
                  scenario_count(scenario, "type=spawn spawner=notoriety"));
    attack(scenario);
    scenario_kill_some(scenario, "thug", 7);
    scenario_run(scenario, 1);
    return scenario;
}

static json_t *reversed(json_t *json)
{
    if (!json_is_object(json))
        return json_incref(json);
    struct list names = {0};
    const char *name;
    json_t *value;
    json_object_foreach (json, name, value)
        list_push_in(test_arena(), &names, (void *)name);
    json_t *copy = json_object();
    for (size_t i = names.count; i-- > 0;)
        json_put(copy, names.items[i], reversed(json_object_get(json, names.items[i])));
    return copy;
}

TEST(reordering_archetypes_and_sites_in_mid_fight_changes_no_decision)
{
    json_t *config = edit_preset("city");
    edit_set(config, "spawners.flashpoint.sites.yard",
             "{'pos': [500, 0, 60], 'garrison': {'brute': 1}}");
    const char *stories[2] = {"", ""};
    for (int reorder = 0; reorder <= 1; reorder++) {
        struct scenario *scenario = fight_at_the_docks(config);
        if (reorder)
            assert_true(reload(scenario, kept(reversed(config))));
        scenario->fps = 2;
        scenario->each_frame = scenario_win_fights;
        size_t before = scenario->commands.count;
        scenario_run(scenario, 200);
        assert_at_least((double)(scenario->commands.count - before), 10);
        FOR_EACH (const struct timed_command, timed, &scenario->commands)
            stories[reorder] =
                quoted("%s%g %d %s %s %g\n", stories[reorder], timed->time_s, timed->command.type,
                       timed->command.npc, timed->command.archetype, timed->command.pos.x);
    }
    assert_string_equal(stories[1], stories[0]);
}

TEST(a_site_that_is_deleted_in_mid_fight_sends_no_more_and_remembers_its_losses_when_put_back)
{
    json_t *config = edit_preset("city");
    edit_set(config, AMBIENT, "null");
    struct scenario *scenario = fight_at_the_docks(config);
    json_t *without = kept(json_deep_copy(config));
    edit_set(without, DOCKS, "null");
    assert_true(reload(scenario, without));
    double since_s = scenario->time_s;
    scenario_run(scenario, 20);
    scenario->players[0].pos.x = 0;
    RUN_UNTIL(scenario, 60,
              scenario_alive(scenario, "thug") + scenario_alive(scenario, "brute") <= 1);
    assert_int_equal(scenario_count_since(scenario, since_s, "type=spawn spawner=flashpoint"), 0);
    assert_int_equal(scenario_count(scenario, "name=flashpoint_cleared"), 0);

    assert_true(reload(scenario, config));
    scenario->players[0].pos.x = 520;
    scenario_run(scenario, 20);
    assert_int_equal(scenario_alive(scenario, "thug"), 3);
}

/* Renames or, with no new name, removes every key and list member of that name. */
static void rewrite(json_t *json, const char *name, const char *new_name)
{
    for (size_t i = json_array_size(json); i-- > 0;) {
        json_t *member = json_array_get(json, i);
        if (!json_is_string(member) || !text_equal(json_string_value(member), name))
            rewrite(member, name, new_name);
        else if (new_name)
            json_array_set_new(json, i, json_string(new_name));
        else
            json_array_remove(json, i);
    }
    if (new_name && json_object_get(json, name))
        json_object_set(json, new_name, json_object_get(json, name));
    json_object_del(json, name);
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        if (new_name && json_is_string(value) && text_equal(json_string_value(value), name))
            json_string_set(value, new_name);
        rewrite(value, name, new_name);
    }
}

TEST(an_archetype_that_is_deleted_or_renamed_in_mid_fight_is_sent_no_more_and_the_fight_can_be_won)
{
    for (int rename = 0; rename <= 1; rename++) {
        json_t *config = edit_preset("city");
        edit_set(config, AMBIENT, "null");
        struct scenario *scenario = fight_at_the_docks(config);
        double notoriety = scenario_meter(scenario, "notoriety");
        rewrite(config, "brute", rename ? "ogre" : NULL);
        assert_true(reload(scenario, config));
        double since_s = scenario->time_s;
        scenario_run(scenario, 5);
        assert_true(scenario_meter(scenario, "notoriety") == notoriety);
        assert_int_equal(scenario_alive(scenario, "thug"), 3);
        assert_int_equal(scenario_alive(scenario, "ogre"), rename);
        scenario_kill_some(scenario, NULL, 99);
        RUN_UNTIL(scenario, 5, scenario_count(scenario, "name=flashpoint_cleared") == 1);
        assert_int_equal(scenario_count_since(scenario, since_s, "archetype=brute"), 0);
    }
}

static const char *any_key_of(json_t *object, struct rng *rng)
{
    void *at = json_object_iter(object);
    for (size_t skip = at ? rng_below(rng, json_object_size(object)) : 0; skip > 0; skip--)
        at = json_object_iter_next(object, at);
    return arena_text(test_arena(), at ? json_object_iter_key(at) : "nothing");
}

static void edit_at_random(json_t *config, struct rng *rng)
{
    static const char *const maps[] = {"archetypes",
                                       "archetypes",
                                       "spawners.flashpoint.sites",
                                       DOCKS,
                                       "spawners",
                                       LAW,
                                       "deliveries",
                                       "factions",
                                       AMBIENT ".encounters",
                                       AMBIENT ".populations",
                                       AMBIENT ".responses",
                                       AMBIENT ".nodes",
                                       "arc.phases",
                                       "map.areas",
                                       "regions",
                                       "resources",
                                       "styles"};
    const char *name = any_key_of(json_at(config, maps[rng_below(rng, COUNT_OF(maps))]), rng);
    size_t kind = rng_below(rng, 8);
    if (kind == 0)
        json_array_remove(json_at(config, LAW ".levels"), 0);
    else
        rewrite(config, name, kind < 4 ? quoted("a_%.20s", name) : NULL);
}

/* The scenario audits every command, and why_names every verdict. */
static int play_with_edits(const char *preset, double x, struct rng *rng)
{
    json_t *original = edit_preset(preset);
    json_t *config = original;
    struct scenario *scenario = scenario_new(edit_text(original));
    scenario->fps = 2;
    scenario->each_frame = scenario_win_fights;
    scenario->players[0].pos.x = x;
    int reloads = 0;
    for (int round = 0; round < 150; round++) {
        scenario_crime(scenario, "murder");
        scenario_event(scenario,
                       quoted("{'type': 'incident', 'name': 'fire', 'pos': [%g, 0, 40]}", x));
        scenario_kill_some(scenario, NULL, (int)rng_below(rng, 3));
        scenario_run(scenario, rng_between(rng, 0.5, 6));
        json_t *edited = kept(json_deep_copy(round % 10 ? config : original));
        edit_at_random(edited, rng);
        if (!reload(scenario, edited))
            continue;
        config = edited;
        reloads++;
        json_decref(reply_why(scenario->session));
        json_decref(reply_world(scenario->session, true));
    }
    assert_true(reload(scenario, original));
    double since_s = scenario->time_s;
    scenario_kill_some(scenario, NULL, 999);
    RUN_UNTIL(scenario, 400, scenario_count_since(scenario, since_s, "type=spawn player=p0"));
    scenario_run(scenario, 125);
    why_names(scenario, "");
    return reloads;
}

TEST(any_run_of_deletions_and_renamings_in_mid_fight_keeps_the_limits_and_the_game_going)
{
    struct rng rng = {27};
    assert_at_least(play_with_edits("city", 520, &rng), 50);
    assert_at_least(play_with_edits("metropolis", 520, &rng), 50);
    assert_at_least(play_with_edits("horde", 0, &rng), 50);
    assert_at_least(play_with_edits("outposts", 250, &rng), 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(when_nothing_spawns_why_names_the_key_whose_change_mends_it),
        cmocka_unit_test(with_several_causes_at_once_following_why_leads_through_them_all),
        cmocka_unit_test(at_every_decision_each_spawner_answers_with_a_real_key),
        cmocka_unit_test(holding_back_names_the_load_or_the_defences_whichever_caused_it),
        cmocka_unit_test(a_budget_that_losses_have_used_up_names_the_load_and_not_the_threat),
        cmocka_unit_test(a_protected_player_is_not_blamed_on_the_grace_after_a_death),
        cmocka_unit_test(a_site_that_waits_names_the_timer_that_it_waits_for),
        cmocka_unit_test(a_rule_that_can_never_fire_is_reported_and_its_sound_twin_is_not),
        cmocka_unit_test(what_is_reported_as_shadowed_or_too_dear_really_never_spawns),
        cmocka_unit_test(reordering_archetypes_and_sites_in_mid_fight_changes_no_decision),
        cmocka_unit_test(
            a_site_that_is_deleted_in_mid_fight_sends_no_more_and_remembers_its_losses_when_put_back),
        cmocka_unit_test(
            an_archetype_that_is_deleted_or_renamed_in_mid_fight_is_sent_no_more_and_the_fight_can_be_won),
        cmocka_unit_test(
            any_run_of_deletions_and_renamings_in_mid_fight_keeps_the_limits_and_the_game_going),
    };
    return cmocka_run_group_tests_name("tuning", tests, NULL, NULL);
}
