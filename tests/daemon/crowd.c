#include "tests/daemon/crowd.h"

#include <stdlib.h>

#include "codec/json_out.h"
#include "director/base/alloc.h"
#include "director/base/text.h"

enum { ENTITY_BYTES_MAX = 320, CRIME_EVERY = 150, FIGHT_EVERY = 25 };

static const double DISTRICT_M = 1000;
static const double ROAM_M = 90;

struct body {
    char id[WORD_SIZE], archetype[WORD_SIZE];
    double x, z, step_x, step_z;
    double health;
    int target; /* a player's index, or -1 */
};

struct crowd {
    uint64_t random;
    int player_count, npc_count;
    struct body *players, *npcs;
    long long seq, ack, npcs_made;
    char *text, *at;
};

/* From 0 up to 1. */
static double draw(struct crowd *crowd)
{
    crowd->random = crowd->random * 6364136223846793005U + 1442695040888963407U;
    return (double)(crowd->random >> 11) / (double)(1ULL << 53);
}

static int pick(struct crowd *crowd, int count)
{
    return (int)(draw(crowd) * count);
}

static void place(struct crowd *crowd, struct body *body, int district, double within_m)
{
    double heading = draw(crowd) * 2 * M_PI;
    double step_m = (1 + draw(crowd) * 3) / CROWD_FRAMES_PER_S;
    *body = (struct body){.step_x = cos(heading) * step_m, .step_z = sin(heading) * step_m};
    body->x = (draw(crowd) * 2 - 1) * within_m;
    body->z = (draw(crowd) * 2 - 1) * within_m + district * DISTRICT_M;
    body->health = 1;
    body->target = -1;
}

static void make_own_npc(struct crowd *crowd, int index)
{
    static const char *const archetypes[] = {"civilian", "civilian", "civilian", "civilian",
                                             "civilian", "medic",    "civilian", "firefighter"};
    struct body *npc = &crowd->npcs[index];
    place(crowd, npc, index / CROWD_NPCS, ROAM_M);
    TEXT_FORMAT(npc->id, "npc%lld", ++crowd->npcs_made);
    TEXT_SET(npc->archetype, index % 25 ? archetypes[(size_t)index % COUNT_OF(archetypes)] : "cop");
}

struct crowd *crowd_new(unsigned seed, int scale)
{
    struct crowd *crowd = alloc_zeroed(sizeof *crowd);
    crowd->random = seed * 0x9e3779b97f4a7c15U;
    crowd->player_count = CROWD_PLAYERS * scale;
    crowd->npc_count = CROWD_NPCS * scale;
    crowd->players = alloc_zeroed((size_t)crowd->player_count * sizeof *crowd->players);
    crowd->npcs = alloc_zeroed((size_t)crowd->npc_count * sizeof *crowd->npcs);
    crowd->text = alloc_zeroed((size_t)(crowd->player_count + crowd->npc_count) * ENTITY_BYTES_MAX);
    for (int i = 0; i < crowd->player_count; i++) {
        place(crowd, &crowd->players[i], i / CROWD_PLAYERS, ROAM_M / 4);
        TEXT_FORMAT(crowd->players[i].id, "p%d", i + 1);
    }
    for (int i = 0; i < crowd->npc_count; i++)
        make_own_npc(crowd, i);
    return crowd;
}

void crowd_free(struct crowd *crowd)
{
    free(crowd->players);
    free(crowd->npcs);
    free(crowd->text);
    free(crowd);
}

static void put(struct crowd *crowd, const char *before, const char *text)
{
    crowd->at = stpcpy(stpcpy(crowd->at, before), text);
}

/* printf would cost a load generator more than the daemon spends on the frame. */
static void put_digits(struct crowd *crowd, const char *before, long long number, int decimals)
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
    put(crowd, before, first);
}

static void put_number(struct crowd *crowd, const char *before, double number)
{
    put_digits(crowd, before, (long long)(number * 100), 2);
}

static void move_and_put(struct crowd *crowd, struct body *body, int district, double within_m)
{
    double z = body->z - district * DISTRICT_M;
    if (fabs(body->x) > within_m && body->x * body->step_x > 0)
        body->step_x = -body->step_x;
    if (fabs(z) > within_m && z * body->step_z > 0)
        body->step_z = -body->step_z;
    body->x += body->step_x;
    body->z += body->step_z;
    put_number(crowd, "\",\"pos\":{\"x\":", body->x);
    put_number(crowd, ",\"y\":", body->x / 50 + z / 80); /* the ground slopes */
    put_number(crowd, ",\"z\":", body->z);
}

static void put_player(struct crowd *crowd, int index)
{
    struct body *player = &crowd->players[index];
    player->health = lesser(1, player->health + 0.002);
    put(crowd, index ? ",{\"id\":\"" : "{\"id\":\"", player->id);
    move_and_put(crowd, player, index / CROWD_PLAYERS, ROAM_M / 4);
    put_number(crowd, "},\"facing\":{\"x\":", player->step_x * CROWD_FRAMES_PER_S);
    put_number(crowd, ",\"y\":0,\"z\":", player->step_z * CROWD_FRAMES_PER_S);
    put_number(crowd, "},\"health\":", player->health * 100);
    put(crowd, ",\"shield\":50,\"ammo\":120}", "");
}

static void put_npc(struct crowd *crowd, int index)
{
    struct body *npc = &crowd->npcs[index];
    put(crowd, index ? ",{\"id\":\"" : "{\"id\":\"", npc->id);
    put(crowd, "\",\"archetype\":\"", npc->archetype);
    move_and_put(crowd, npc, index / CROWD_NPCS, ROAM_M);
    put_number(crowd, "},\"health\":", npc->health);
    if (npc->target >= 0)
        put(crowd, ",\"state\":\"combat\",\"target\":\"", crowd->players[npc->target].id);
    put(crowd, npc->target >= 0 ? "\"}" : ",\"state\":\"idle\"}", "");
}

static const char *event_start(const struct crowd *crowd)
{
    return crowd->at[-1] == '[' ? "{\"type\":\"" : ",{\"type\":\"";
}

static void put_events(struct crowd *crowd, int district)
{
    if (pick(crowd, CRIME_EVERY) == 0) {
        put(crowd, event_start(crowd), "crime\",\"name\":\"assault\",\"player\":\"");
        put(crowd, crowd->players[district * CROWD_PLAYERS + pick(crowd, CROWD_PLAYERS)].id, "\"}");
    }
    for (int i = district * CROWD_NPCS; i < (district + 1) * CROWD_NPCS; i++) {
        struct body *npc = &crowd->npcs[i];
        if (npc->target < 0 || pick(crowd, FIGHT_EVERY))
            continue;
        struct body *player = &crowd->players[npc->target];
        player->health = greater(0.1, player->health - 0.03);
        npc->health -= 0.25;
        if (npc->health > 0)
            continue;
        put(crowd, event_start(crowd), "killed\",\"npc\":\"");
        put(crowd, npc->id, "\",\"player\":\"");
        put(crowd, player->id, "\"}");
        make_own_npc(crowd, i);
        return;
    }
}

const char *crowd_next_frame(struct crowd *crowd, size_t *length)
{
    crowd->at = crowd->text;
    put_digits(crowd, "{\"seq\":", ++crowd->seq, 0);
    put_digits(crowd, ",\"time\":", crowd->seq * 100 / CROWD_FRAMES_PER_S, 2);
    put_digits(crowd, ",\"ack\":", crowd->ack, 0);
    put(crowd, ",\"events\":[", "");
    for (int district = 0; district < crowd->player_count / CROWD_PLAYERS; district++)
        put_events(crowd, district);
    put(crowd, "],\"players\":[", "");
    for (int i = 0; i < crowd->player_count; i++)
        put_player(crowd, i);
    put(crowd, "],\"npcs\":[", "");
    for (int i = 0; i < crowd->npc_count; i++)
        put_npc(crowd, i);
    put(crowd, "]}", "");
    *length = (size_t)(crowd->at - crowd->text);
    return crowd->text;
}

static int index_of(const struct body *bodies, int count, const char *id)
{
    for (int i = 0; i < count; i++)
        if (text_equal(bodies[i].id, id))
            return i;
    return -1;
}

/* It takes the place of one of the game's own NPCs, while there are any. */
static int spawn(struct crowd *crowd, const json_t *command)
{
    const json_t *pos = json_object_get(command, "pos");
    double last_district = (double)crowd->player_count / CROWD_PLAYERS - 1;
    int district = (int)clamp(round(json_get_number(pos, "z") / DISTRICT_M), 0, last_district);
    int first = district * CROWD_NPCS;
    int index = first + pick(crowd, CROWD_NPCS);
    for (int i = 0; i < CROWD_NPCS && crowd->npcs[index].id[0] != 'n'; i++)
        index = first + (index + 1) % CROWD_NPCS;
    struct body *npc = &crowd->npcs[index];
    place(crowd, npc, district, 0);
    npc->x = json_get_number(pos, "x");
    npc->z = json_get_number(pos, "z");
    TEXT_SET(npc->id, json_get_text(command, "npc"));
    return index;
}

static void carry_out(struct crowd *crowd, const json_t *command)
{
    const char *type = json_get_text(command, "type");
    int index = text_equal(type, "spawn")
                    ? spawn(crowd, command)
                    : index_of(crowd->npcs, crowd->npc_count, json_get_text(command, "npc"));
    if (index < 0)
        return;
    struct body *npc = &crowd->npcs[index];
    if (json_object_get(command, "archetype"))
        TEXT_SET(npc->archetype, json_get_text(command, "archetype"));
    if (text_equal(type, "spawn") || text_equal(json_get_text(command, "name"), "engage"))
        npc->target =
            index_of(crowd->players, crowd->player_count, json_get_text(command, "player"));
    else if (text_equal(type, "despawn"))
        make_own_npc(crowd, index);
}

void crowd_obey(struct crowd *crowd, const char *reply)
{
    if (strstr(reply, "\"commands\":[]"))
        return;
    json_t *json = json_loads(reply, 0, NULL);
    size_t index;
    const json_t *command;
    json_array_foreach (json_object_get(json, "commands"), index, command) {
        long long id = json_integer_value(json_object_get(command, "id"));
        if (id > crowd->ack) {
            carry_out(crowd, command);
            crowd->ack = id;
        }
    }
    json_decref(json);
}
