#include "tests/daemon/flood_game.h"

#include <stdio.h>
#include <stdlib.h>

#include "director/base/text.h"
#include "director/model/frame.h"
#include "json/json_out.h"

enum { ROW = 32, SPACING_M = 500, AREA_ROW = 128, AREA_M = 125, ATTACKER_ONE_IN = 7 };

static FILE *begin_text(struct flood_game *game)
{
    free(game->text);
    return open_memstream(&game->text, &game->length);
}

/* The texts are written with ' for ". */
static const char *end_text(const struct flood_game *game, FILE *out)
{
    fclose(out);
    for (char *quote = game->text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return game->text;
}

static const char *comma(int index)
{
    return index ? "," : "";
}

static void put_map(const struct flood_game *game, FILE *out)
{
    fputs("'map':{'areas':{", out);
    for (int i = 0; i < game->areas; i++)
        fprintf(out, "%s'a%d':{'pos':[%d,0,%d]}", comma(i), i, i % AREA_ROW * AREA_M,
                i / AREA_ROW * AREA_M);
    fputs("},'links':[", out);
    for (int i = 1; i < game->areas; i++)
        fprintf(out, "%s{'from':'a%d','to':'a%d','door':'n0.%d'}", comma(i - 1),
                i % AREA_ROW ? i - 1 : i - AREA_ROW, i, i);
    fputs("]},", out);
}

static void put_roster(const struct flood_game *game, FILE *out, const char *first)
{
    fprintf(out, "'roster':['%s'", first);
    for (int i = 0; i < game->archetypes; i++)
        fprintf(out, ",'k%d'", i);
    fputs("]", out);
}

const char *flood_game_config(struct flood_game *game)
{
    FILE *out = begin_text(game);
    fprintf(out, "{'extends':'city','limits':{'npcs':%d},", 100 + 2 * game->npcs);
    if (game->areas)
        put_map(game, out);
    fputs("'items':{'bandage':{'restores':{'health':25}}},'archetypes':{", out);
    for (int i = 0; i < game->archetypes; i++)
        fprintf(out, "%s'k%d':{'faction':'gang','threat':1}", comma(i), i);
    fputs("},'spawners':{'supply':{'roster':['bandage']},'ambient':{'encounters':{'ambush':{", out);
    put_roster(game, out, "thug");
    fputs("}},'populations':{'patrols':{", out);
    put_roster(game, out, "cop");
    fputs(",'count':20}}},'flashpoint':{'sites':{", out);
    for (int i = 0; i < game->sites; i++)
        fprintf(out, "%s's%d':{'pos':[%d,0,%d],'garrison':{'thug':3}}", comma(i), i,
                i % AREA_ROW * AREA_M, i / AREA_ROW * AREA_M);
    fputs("}}}}", out);
    return end_text(game, out);
}

static long long generation(const struct flood_game *game)
{
    return game->fresh_every ? game->frames / game->fresh_every : 0;
}

/* Names the player that the thing of this index belongs to. */
static void put_player_id(const struct flood_game *game, FILE *out, const char *key, int index)
{
    int player = index % game->players;
    fprintf(out, ",'%s':'p%lld.%d'", key, player && !game->keeps_players ? generation(game) : 0,
            player);
}

/* Within 50 m of that player. */
static void put_pos(const struct flood_game *game, FILE *out, int index)
{
    int player = index % game->players;
    int place = index / game->players;
    fprintf(out, "'pos':[%d.%d,0,%d]", player % ROW * SPACING_M + place * 37 % 35,
            (int)(game->frames % 10), player / ROW * SPACING_M + place * 11 % 33);
}

static void put_event(const struct flood_game *game, FILE *out, int index)
{
    int type = game->event_type;
    if (type == FLOOD_EVERY_EVENT)
        type = (int)((index + game->frames) % (EVENT_TIME_SKIPPED + 1));
    fprintf(out, "%s{'type':'%s',", comma(index), event_words[type]);
    put_pos(game, out, index);
    put_player_id(game, out, "player", index);
    fprintf(out, ",'%s':'n%lld.%d'", type == EVENT_DAMAGE ? "source" : "npc", generation(game),
            index);
    if (type == EVENT_CRIME || type == EVENT_INCIDENT || type == EVENT_ENCOUNTER_ENDED)
        fprintf(out, ",'outcome':'won','name':'%s'}",
                type == EVENT_CRIME      ? "assault"
                : type == EVENT_INCIDENT ? "fire"
                                         : "ambush");
    else
        fprintf(out, ",'name':'n%lld.%d','item':'i%lld.%d','open':%s,'command':%lld,'seconds':1}",
                generation(game), index, generation(game), index,
                game->frames % 2 ? "true" : "false", game->ack + 1 + index);
}

static void put_npc(const struct flood_game *game, FILE *out, int index)
{
    fprintf(out, "%s{'id':'n%lld.%d',", comma(index), generation(game), index);
    put_pos(game, out, index);
    if (index % ATTACKER_ONE_IN) {
        fputs(",'archetype':'civilian'}", out);
        return;
    }
    put_player_id(game, out, "target", index);
    if (game->archetypes)
        fprintf(out, ",'state':'combat','archetype':'k%d'}", index % game->archetypes);
    else
        fputs(",'state':'combat','archetype':'thug'}", out);
}

const char *flood_game_next_frame(struct flood_game *game)
{
    FILE *out = begin_text(game);
    game->frames++;
    fprintf(out, "{'time':%.2f,'ack':%lld,'values':{'v%lld':1},'players':[",
            (double)game->frames * game->step_s, game->ack, generation(game));
    for (int i = 0; i < game->players; i++) {
        fprintf(out, "%s{'health':%d,", comma(i), 70 - (int)((game->frames + i) / 2 % 40));
        put_pos(game, out, i);
        put_player_id(game, out, "id", i);
        fputs("}", out);
    }
    fputs("],'npcs':[", out);
    for (int i = 0; i < game->npcs; i++)
        put_npc(game, out, i);
    fputs("],'items':[", out);
    for (int i = 0; i < game->items; i++) {
        fprintf(out, "%s{'id':'i%lld.%d','name':'bandage',", comma(i), generation(game), i);
        put_pos(game, out, i);
        fputs("}", out);
    }
    fputs("],'events':[", out);
    for (int i = 0; i < game->events; i++)
        put_event(game, out, i);
    fputs("]}", out);
    return end_text(game, out);
}

void flood_game_hear(struct flood_game *game, const char *reply)
{
    json_t *json = json_loads(reply, 0, NULL);
    const json_t *commands = json_object_get(json, "commands");
    if (json_array_size(commands))
        game->ack = json_integer_value(
            json_object_get(json_array_get(commands, json_array_size(commands) - 1), "id"));
    json_decref(json);
}

void flood_game_free(struct flood_game *game)
{
    free(game->text);
    game->text = NULL;
}
