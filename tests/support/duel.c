#include "tests/support/duel.h"

static const double SPEED_MPS = 5, RANGE_M = 20, HARM_PER_S = 2.5, HEAL_PER_S = 10, OVER_S = 20;

struct wound {
    char npc[ID_SIZE];
    double health;
};

static double worth_of(const struct duel *duel, const struct test_npc *npc)
{
    if (text_equal(npc->archetype, "brute"))
        return duel->brute_worth > 0 ? duel->brute_worth : 3;
    return text_equal(npc->archetype, "warden") ? 6 : 1;
}

static void hurt(struct test_player *player, double points)
{
    double absorbed = lesser(points, player->shield);
    player->shield -= absorbed;
    player->health = greater(1, player->health - (points - absorbed));
}

static struct wound *wound_of(struct duel *duel, const struct test_npc *npc)
{
    FOR_EACH (struct wound, wound, &duel->wounds)
        if (text_equal(wound->npc, npc->id))
            return wound;
    struct wound *wound = arena_take(test_arena(), sizeof *wound);
    TEXT_SET(wound->npc, npc->id);
    wound->health = 1;
    list_push_in(test_arena(), &duel->wounds, wound);
    return wound;
}

static void shoot(struct scenario *scenario, int index, struct test_npc *npc)
{
    struct duel *duel = scenario->context;
    struct test_player *player = &scenario->players[index];
    struct wound *wound = wound_of(duel, npc);
    wound->health -= 1 / (scenario->fps * duel->kill_s[index] * worth_of(duel, npc));
    player->ammo = greater(0, player->ammo - duel->ammo_per_s / scenario->fps);
    npc->extra = quoted("{'health': %g}", greater(wound->health, 0.001));
    if (wound->health > 1e-6)
        return;
    scenario_event(scenario,
                   quoted("{'type': 'killed', 'npc': '%s', 'player': '%s'}", npc->id, player->id));
    scenario_vanish(scenario, npc);
}

/* Returns whether anyone is fighting this player. */
static bool play_for(struct scenario *scenario, int index)
{
    struct duel *duel = scenario->context;
    struct test_player *player = &scenario->players[index];
    struct test_npc *nearest = NULL;
    FOR_EACH (struct test_npc, npc, &scenario->npcs) {
        if (npc->pending || !text_equal(npc->player, player->id))
            continue;
        struct vec toward = vec_sub(player->pos, npc->pos);
        npc->target = player->id;
        npc->state = vec_length(toward) > RANGE_M ? "alert" : "combat";
        if (vec_length(toward) > RANGE_M) {
            npc->pos = vec_add(npc->pos, vec_scale(vec_unit(toward), SPEED_MPS / scenario->fps));
            continue;
        }
        nearest = nearest ? nearest : npc;
        hurt(player, duel->traps ? 0 : HARM_PER_S * worth_of(duel, npc) / scenario->fps);
    }
    if (nearest && duel->traps) {
        scenario_event(scenario, quoted("{'type': 'killed', 'npc': '%s'}", nearest->id));
        scenario_vanish(scenario, nearest);
    } else if (nearest) {
        shoot(scenario, index, nearest);
    }
    return nearest != NULL;
}

static void note_spawn(struct scenario *scenario, const struct timed_command *timed)
{
    struct duel *duel = scenario->context;
    struct duel_fight *fight = &duel->current;
    const struct archetype *archetype =
        entry_find(&scenario->config->rules.archetypes, timed->command.archetype);
    fight->batches += timed->time_s != duel->sent_s;
    fight->opening += fight->batches == 1;
    fight->brutes += text_equal(timed->command.archetype, "brute");
    duel->sent_s = timed->time_s;
    for (int i = 0; i < scenario->player_count; i++)
        fight->threat[i] +=
            text_equal(timed->command.player, scenario->players[i].id) ? archetype->threat : 0;
}

static void follow_commands(struct scenario *scenario)
{
    struct duel *duel = scenario->context;
    for (; duel->commands_seen < scenario->commands.count; duel->commands_seen++) {
        const struct timed_command *timed = scenario->commands.items[duel->commands_seen];
        struct test_npc *npc = scenario_npc(scenario, timed->command.npc);
        if (timed->command.player[0] && command_matches(&timed->command, "type=spawn"))
            note_spawn(scenario, timed);
        if (npc && command_matches(&timed->command, "name=withdraw") &&
            !text_equal(npc->state ? npc->state : "", "combat")) {
            npc->player = "";
            npc->target = NULL;
            npc->state = "idle";
        }
    }
}

static void keep_score(struct scenario *scenario, bool fought)
{
    struct duel *duel = scenario->context;
    struct duel_fight *fight = &duel->current;
    if (fought && fight->began_s == 0) {
        fight->began_s = scenario->time_s;
        fight->wanted = scenario_meter(scenario, "target_intensity");
    }
    fight->ended_s = fought ? scenario->time_s : fight->ended_s;
    json_t *players = json_at(scenario->reply, "players");
    for (size_t i = 0; fight->began_s > 0 && i < json_array_size(players); i++)
        fight->peak = greater(fight->peak, number_at(json_array_get(players, i), "intensity"));
    if (fight->began_s == 0 || scenario->time_s - fight->ended_s < OVER_S)
        return;
    struct duel_fight *kept_fight = arena_take(test_arena(), sizeof *kept_fight);
    *kept_fight = *fight;
    list_push_in(test_arena(), &duel->fights, kept_fight);
    *fight = (struct duel_fight){0};
    duel->wounds.count = 0;
}

static void play_frame(struct scenario *scenario)
{
    struct duel *duel = scenario->context;
    bool fought = false;
    follow_commands(scenario);
    for (int i = 0; i < scenario->player_count; i++) {
        struct test_player *player = &scenario->players[i];
        fought = play_for(scenario, i) || fought;
        if (duel->no_healing || scenario->time_s - duel->current.ended_s < 6)
            continue;
        player->health = lesser(100, player->health + HEAL_PER_S / scenario->fps);
        player->shield = lesser(50, player->shield + HEAL_PER_S / scenario->fps);
    }
    if (scenario->reply)
        keep_score(scenario, fought);
}

struct scenario *duel_begin(struct duel *duel, struct scenario *scenario)
{
    scenario->fps = 10;
    scenario->each_frame = play_frame;
    scenario->context = duel;
    return scenario;
}

const struct duel_fight *duel_fight(struct scenario *scenario, int count)
{
    const struct duel *duel = scenario->context;
    size_t enough = duel->fights.count + (size_t)count;
    RUN_UNTIL(scenario, 400.0 * count, duel->fights.count >= enough);
    return duel->fights.items[enough - 1];
}
