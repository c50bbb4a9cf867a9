#include "ctl/completion/completions.h"

#include <strings.h>

#include "config/config.h"
#include "config/origins.h"
#include "ctl/common/client.h"
#include "director/model/override.h"
#include "sim/games.h"
#include "sim/level/town.h"
#include "spawners/registry.h"
#include "util/utf8.h"

void offer_word(struct completions *completions, const char *word)
{
    char printable[2 * PATH_SIZE];
    utf8_printable(printable, sizeof printable, word);
    if (!text_equal(printable, word) ||
        strncmp(word, completions->start, strlen(completions->start)) != 0)
        return;
    FOR_EACH (const char, known, &completions->words)
        if (text_equal(known, word))
            return;
    list_push_in(&completions->arena, &completions->words, arena_text(&completions->arena, word));
}

static void offer_files(struct completions *completions)
{
    completions->files = true;
}

static void offer_folders(struct completions *completions)
{
    completions->folders = true;
}

static void offer_presets(struct completions *completions)
{
    struct list presets = config_presets(&completions->arena);
    FOR_EACH (const char, name, &presets)
        offer_word(completions, name);
}

static void offer_configs(struct completions *completions)
{
    offer_presets(completions);
    offer_files(completions);
}

static void offer_actions(struct completions *completions)
{
    for (const char *const *word = override_words; *word; word++)
        offer_word(completions, *word);
}

static void offer_spawners(struct completions *completions)
{
    for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++)
        offer_word(completions, (*kind)->name);
}

/* A list is completed after its last separator. */
static void offer_in_list(struct completions *completions, const char *separators, const char *word)
{
    int done = (int)strlen(completions->start);
    while (done > 0 && !strchr(separators, completions->start[done - 1]))
        done--;
    offer_word(completions,
               arena_format(&completions->arena, "%.*s%s", done, completions->start, word));
}

static void offer_games(struct completions *completions)
{
    struct list games = games_built_in(&completions->arena);
    FOR_EACH (const char, name, &games)
        offer_in_list(completions, ",", name);
    offer_files(completions);
}

static void offer_levels(struct completions *completions)
{
    offer_word(completions, TOWN_LEVEL);
    offer_files(completions);
}

static void offer_models(struct completions *completions, bool styles)
{
    struct problems problems = {0};
    struct game_params *params = game_params_load(ctl_flag(completions->ctl, "game"), &problems);
    if (params)
        FOR_EACH (const struct entry, model, styles ? &params->styles : &params->skills)
            offer_in_list(completions, styles ? "" : "+,", model->name);
    game_params_free(params);
    problems_free(&problems);
}

static void offer_skills(struct completions *completions)
{
    offer_models(completions, false);
}

static void offer_styles(struct completions *completions)
{
    offer_models(completions, true);
}

static void offer_members(struct completions *completions, const json_t *list, const char *key)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        offer_word(completions, json_get_text(json_array_get(list, i), key));
}

static void offer_worlds(struct completions *completions)
{
    json_t *answer = client_peek(completions->ctl, "/v1/worlds");
    offer_members(completions, json_object_get(answer, "worlds"), "world");
    json_decref(answer);
}

static void offer_tracks(struct completions *completions)
{
    json_t *config = client_peek(completions->ctl, "/v1/config");
    const char *name;
    json_t *spawner;
    json_object_foreach (json_object_get(config, "spawners"), name, spawner) {
        const char *own;
        json_t *track;
        json_object_foreach (json_object_get(spawner, "tracks"), own, track)
            offer_word(completions, own);
    }
    json_decref(config);
}

static void offer_players(struct completions *completions)
{
    json_t *answer = client_peek(completions->ctl, "/v1/worlds");
    const json_t *worlds = json_object_get(answer, "worlds");
    for (size_t i = 0; i < json_array_size(worlds); i++)
        offer_members(completions, json_object_get(json_array_get(worlds, i), "players"), "id");
    json_decref(answer);
}

/* What the action that was typed last takes, by the daemon's config. */
static void offer_arguments(struct completions *completions)
{
    const struct ctl *ctl = completions->ctl;
    int action = ctl->count ? text_index(override_words, ctl->arguments[ctl->count - 1]) : -1;
    json_t *config = client_peek(completions->ctl, "/v1/config");
    const json_t *phases = json_object_get(json_object_get(config, "arc"), "order");
    for (size_t i = 0; action == OVERRIDE_SET_PHASE && i < json_array_size(phases); i++)
        if (json_is_string(json_array_get(phases, i)))
            offer_word(completions, json_string_value(json_array_get(phases, i)));
    const char *name;
    json_t *spawner;
    json_object_foreach (json_object_get(config, "spawners"), name, spawner) {
        json_t *encounter;
        const char *own;
        if (action == OVERRIDE_START_ENCOUNTER)
            json_object_foreach (json_object_get(spawner, "encounters"), own, encounter)
                offer_word(completions, own);
        size_t levels = json_array_size(json_object_get(spawner, "levels"));
        json_t *track;
        json_object_foreach (json_object_get(spawner, "tracks"), own, track)
            if (json_array_size(json_object_get(track, "levels")) > levels)
                levels = json_array_size(json_object_get(track, "levels"));
        for (size_t i = 0; action == OVERRIDE_SET_NOTORIETY && i <= levels; i++)
            offer_word(completions, arena_format(&completions->arena, "%zu", i));
    }
    json_decref(config);
}

/* One step at a time, as a shell does with folders. A word that ends in a dot goes on. */
static void offer_keys(struct completions *completions)
{
    struct problems problems = {0};
    struct ctl *ctl = completions->ctl;
    struct config *config = ctl->count ? config_load(ctl->arguments[0], &problems) : NULL;
    json_t *origins = config ? config_origins(config) : NULL;
    if (!ctl->count)
        origins = client_peek(ctl, "/v1/config/origins");
    const json_t *values = json_object_get(origins, "values");
    size_t typed = strlen(completions->start);
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *key = json_get_text(json_array_get(values, i), "key");
        if (strlen(key) >= typed)
            offer_word(completions,
                       arena_format(&completions->arena, "%.*s",
                                    (int)(typed + strcspn(key + typed, ".") + 1), key));
    }
    json_decref(origins);
    config_free(config);
    problems_free(&problems);
}

bool offer_kind(struct completions *completions, const char *kind)
{
    static const struct {
        const char *kind;
        void (*offer)(struct completions *completions);
    } kinds[] = {
        {"file", offer_files},     {"output", offer_files},       {"folder", offer_folders},
        {"config", offer_configs}, {"preset", offer_presets},     {"key", offer_keys},
        {"world", offer_worlds},   {"player", offer_players},     {"spawner", offer_spawners},
        {"action", offer_actions}, {"argument", offer_arguments}, {"skill", offer_skills},
        {"style", offer_styles},   {"game", offer_games},         {"level", offer_levels},
        {"track", offer_tracks},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcasecmp(kinds[i].kind, kind) == 0) {
            kinds[i].offer(completions);
            return true;
        }
    }
    return false;
}
