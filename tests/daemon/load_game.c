#include "tests/daemon/load_game.h"

#include <stdlib.h>

#include "director/base/alloc.h"
#include "director/base/text.h"
#include "json/json_out.h"

enum { ENTITY_BYTES_MAX = 320, CRIME_EVERY = 150, FIGHT_EVERY = 25 };

static const double DISTRICT_M = 1000;
static const double ROAM_M = 90;

struct body {
    char id[WORD_SIZE], archetype[WORD_SIZE];
    double x, z, step_x, step_z;
    double health;
    int target; /* a player's index, or -1 */
};

struct load_game {
    uint64_t random;
    int player_count, npc_count;
    int players_each, npcs_each; /* in a district */
    struct body *players, *npcs;
    long long seq, ack, npcs_made, spawns;
    char *text, *at;
};

/* From 0 up to 1. */
static double draw(struct load_game *game)
{
    game->random = game->random * 6364136223846793005U + 1442695040888963407U;
    return (double)(game->random >> 11) / (double)(1ULL << 53);
}

static int pick(struct load_game *game, int count)
{
    return (int)(draw(game) * count);
}

static void place(struct load_game *game, struct body *body, int district, double within_m)
{
    double heading = draw(game) * 2 * M_PI;
    double step_m = (1 + draw(game) * 3) / LOAD_GAME_FRAMES_PER_S;
    *body = (struct body){.step_x = cos(heading) * step_m, .step_z = sin(heading) * step_m};
    body->x = (draw(game) * 2 - 1) * within_m;
    body->z = (draw(game) * 2 - 1) * within_m + district * DISTRICT_M;
    body->health = 1;
    body->target = -1;
}

static void make_own_npc(struct load_game *game, int index)
{
    static const char *const archetypes[] = {"civilian", "civilian", "civilian", "civilian",
                                             "civilian", "medic",    "civilian", "firefighter"};
    struct body *npc = &game->npcs[index];
    place(game, npc, index / game->npcs_each, ROAM_M);
    TEXT_FORMAT(npc->id, "npc%lld", ++game->npcs_made);
    TEXT_SET(npc->archetype, index % 25 ? archetypes[(size_t)index % COUNT_OF(archetypes)] : "cop");
}

struct load_game *load_game_of(unsigned seed, int districts, int players_each, int npcs_each)
{
    struct load_game *game = alloc_zeroed(sizeof *game);
    game->random = seed * 0x9e3779b97f4a7c15U;
    game->players_each = players_each;
    game->npcs_each = npcs_each;
    game->player_count = players_each * districts;
    game->npc_count = npcs_each * districts;
    game->players = alloc_zeroed((size_t)game->player_count * sizeof *game->players);
    game->npcs = alloc_zeroed((size_t)game->npc_count * sizeof *game->npcs);
    game->text = alloc_zeroed((size_t)(game->player_count + game->npc_count) * ENTITY_BYTES_MAX);
    for (int i = 0; i < game->player_count; i++) {
        place(game, &game->players[i], i / game->players_each, ROAM_M / 4);
        TEXT_FORMAT(game->players[i].id, "p%d", i + 1);
    }
    for (int i = 0; i < game->npc_count; i++)
        make_own_npc(game, i);
    return game;
}

struct load_game *load_game_new(unsigned seed, int scale)
{
    return load_game_of(seed, scale, LOAD_GAME_PLAYERS, LOAD_GAME_NPCS);
}

void load_game_free(struct load_game *game)
{
    free(game->players);
    free(game->npcs);
    free(game->text);
    free(game);
}

static void put(struct load_game *game, const char *before, const char *text)
{
    game->at = stpcpy(stpcpy(game->at, before), text);
}

/* printf would cost a load generator more than the daemon spends on the frame. */
static void put_digits(struct load_game *game, const char *before, long long number, int decimals)
{
    char digits[WORD_SIZE] = "";
    char *first = digits + sizeof digits - 1;
    long long rest = llabs(number);
    for (int i = 0; rest || i <= decimals; i++, rest /= 10) {
        if (decimals && i == decimals)
            *--first = '.';
        *--first = (char)('0' + rest % 10);
    }
    if (number < 0)
        *--first = '-';
    put(game, before, first);
}

static void put_number(struct load_game *game, const char *before, double number)
{
    put_digits(game, before, (long long)(number * 100), 2);
}

static void move_and_put(struct load_game *game, struct body *body, int district, double within_m)
{
    double z = body->z - district * DISTRICT_M;
    if (fabs(body->x) > within_m && body->x * body->step_x > 0)
        body->step_x = -body->step_x;
    if (fabs(z) > within_m && z * body->step_z > 0)
        body->step_z = -body->step_z;
    body->x += body->step_x;
    body->z += body->step_z;
    put_number(game, "\",\"pos\":{\"x\":", body->x);
    put_number(game, ",\"y\":", body->x / 50 + z / 80); /* the ground slopes */
    put_number(game, ",\"z\":", body->z);
}

static void put_player(struct load_game *game, int index)
{
    struct body *player = &game->players[index];
    player->health = lesser(1, player->health + 0.002);
    put(game, index ? ",{\"id\":\"" : "{\"id\":\"", player->id);
    move_and_put(game, player, index / game->players_each, ROAM_M / 4);
    put_number(game, "},\"facing\":{\"x\":", player->step_x * LOAD_GAME_FRAMES_PER_S);
    put_number(game, ",\"y\":0,\"z\":", player->step_z * LOAD_GAME_FRAMES_PER_S);
    put_number(game, "},\"health\":", player->health * 100);
    put(game, ",\"shield\":50,\"ammo\":120}", "");
}

static void put_npc(struct load_game *game, int index)
{
    struct body *npc = &game->npcs[index];
    put(game, index ? ",{\"id\":\"" : "{\"id\":\"", npc->id);
    put(game, "\",\"archetype\":\"", npc->archetype);
    move_and_put(game, npc, index / game->npcs_each, ROAM_M);
    put_number(game, "},\"health\":", npc->health);
    if (npc->target >= 0)
        put(game, ",\"state\":\"combat\",\"target\":\"", game->players[npc->target].id);
    put(game, npc->target >= 0 ? "\"}" : ",\"state\":\"idle\"}", "");
}

static const char *event_start(const struct load_game *game)
{
    return game->at[-1] == '[' ? "{\"type\":\"" : ",{\"type\":\"";
}

static void put_events(struct load_game *game, int district)
{
    if (pick(game, CRIME_EVERY) == 0) {
        put(game, event_start(game), "crime\",\"name\":\"assault\",\"player\":\"");
        put(game, game->players[district * game->players_each + pick(game, game->players_each)].id,
            "\"}");
    }
    for (int i = district * game->npcs_each; i < (district + 1) * game->npcs_each; i++) {
        struct body *npc = &game->npcs[i];
        if (npc->target < 0 || pick(game, FIGHT_EVERY))
            continue;
        struct body *player = &game->players[npc->target];
        player->health = greater(0.1, player->health - 0.03);
        npc->health -= 0.25;
        if (npc->health > 0)
            continue;
        put(game, event_start(game), "killed\",\"npc\":\"");
        put(game, npc->id, "\",\"player\":\"");
        put(game, player->id, "\"}");
        make_own_npc(game, i);
        return;
    }
}

const char *load_game_next_frame(struct load_game *game, size_t *length)
{
    game->at = game->text;
    put_digits(game, "{\"seq\":", ++game->seq, 0);
    put_digits(game, ",\"time\":", game->seq * 100 / LOAD_GAME_FRAMES_PER_S, 2);
    put_digits(game, ",\"ack\":", game->ack, 0);
    put(game, ",\"events\":[", "");
    for (int district = 0; district < game->player_count / game->players_each; district++)
        put_events(game, district);
    put(game, "],\"players\":[", "");
    for (int i = 0; i < game->player_count; i++)
        put_player(game, i);
    put(game, "],\"npcs\":[", "");
    for (int i = 0; i < game->npc_count; i++)
        put_npc(game, i);
    put(game, "]}", "");
    *length = (size_t)(game->at - game->text);
    return game->text;
}

static int index_of(const struct body *bodies, int count, const char *id)
{
    for (int i = 0; i < count; i++)
        if (text_equal(bodies[i].id, id))
            return i;
    return -1;
}

/* It takes the place of one of the game's own NPCs, while there are any. */
static int spawn(struct load_game *game, const json_t *command)
{
    const json_t *pos = json_object_get(command, "pos");
    double last_district = (double)game->player_count / game->players_each - 1;
    int district = (int)clamp(round(json_get_number(pos, "z") / DISTRICT_M), 0, last_district);
    int first = district * game->npcs_each;
    int index = first + pick(game, game->npcs_each);
    for (int i = 0; i < game->npcs_each && game->npcs[index].id[0] != 'n'; i++)
        index = first + (index + 1) % game->npcs_each;
    struct body *npc = &game->npcs[index];
    place(game, npc, district, 0);
    game->spawns++;
    npc->x = json_get_number(pos, "x");
    npc->z = json_get_number(pos, "z");
    TEXT_SET(npc->id, json_get_text(command, "npc"));
    return index;
}

static void carry_out(struct load_game *game, const json_t *command)
{
    const char *type = json_get_text(command, "type");
    int index = text_equal(type, "spawn")
                    ? spawn(game, command)
                    : index_of(game->npcs, game->npc_count, json_get_text(command, "npc"));
    if (index < 0)
        return;
    struct body *npc = &game->npcs[index];
    if (json_object_get(command, "archetype"))
        TEXT_SET(npc->archetype, json_get_text(command, "archetype"));
    if (text_equal(type, "spawn") || text_equal(json_get_text(command, "name"), "engage"))
        npc->target = index_of(game->players, game->player_count, json_get_text(command, "player"));
    else if (text_equal(type, "despawn"))
        make_own_npc(game, index);
}

void load_game_obey(struct load_game *game, const char *reply)
{
    if (strstr(reply, "\"commands\":[]"))
        return;
    json_t *json = json_loads(reply, 0, NULL);
    size_t index;
    const json_t *command;
    json_array_foreach (json_object_get(json, "commands"), index, command) {
        long long id = json_integer_value(json_object_get(command, "id"));
        if (id > game->ack) {
            carry_out(game, command);
            game->ack = id;
        }
    }
    json_decref(json);
}

long long load_game_count_spawns(const struct load_game *game)
{
    return game->spawns;
}
