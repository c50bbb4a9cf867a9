#include "ctl/offers.h"

#include <strings.h>

#include "codec/config.h"
#include "codec/origins.h"
#include "codec/utf8.h"
#include "ctl/client.h"
#include "director/model/override.h"
#include "sim/figures.h"
#include "spawners/registry.h"

void offer_word(struct offers *offers, const char *word)
{
    char printable[2 * PATH_SIZE];
    utf8_printable(printable, sizeof printable, word);
    if (!text_equal(printable, word) || strncmp(word, offers->start, strlen(offers->start)) != 0)
        return;
    FOR_EACH (const char, known, &offers->words)
        if (text_equal(known, word))
            return;
    list_push_in(&offers->arena, &offers->words, arena_text(&offers->arena, word));
}

static void offer_files(struct offers *offers)
{
    offers->files = true;
}

static void offer_folders(struct offers *offers)
{
    offers->folders = true;
}

static void offer_presets(struct offers *offers)
{
    struct list presets = config_presets(&offers->arena);
    FOR_EACH (const char, name, &presets)
        offer_word(offers, name);
}

static void offer_configs(struct offers *offers)
{
    offer_presets(offers);
    offer_files(offers);
}

static void offer_actions(struct offers *offers)
{
    for (const char *const *word = override_words; *word; word++)
        offer_word(offers, *word);
}

static void offer_spawners(struct offers *offers)
{
    for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++)
        offer_word(offers, (*kind)->name);
}

static void offer_models(struct offers *offers, bool styles)
{
    struct problems problems = {0};
    struct figures *figures = figures_load(ctl_flag(offers->ctl, "game"), &problems);
    /* A list of parties is completed after its last + or comma. */
    int done = (int)strlen(offers->start);
    while (done > 0 && (styles || !strchr("+,", offers->start[done - 1])))
        done--;
    if (figures)
        FOR_EACH (const struct entry, model, styles ? &figures->styles : &figures->skills)
            offer_word(offers,
                       arena_format(&offers->arena, "%.*s%s", done, offers->start, model->name));
    figures_free(figures);
    problems_free(&problems);
}

static void offer_skills(struct offers *offers)
{
    offer_models(offers, false);
}

static void offer_styles(struct offers *offers)
{
    offer_models(offers, true);
}

static void offer_members(struct offers *offers, const json_t *list, const char *key)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        offer_word(offers, json_get_text(json_array_get(list, i), key));
}

static void offer_worlds(struct offers *offers)
{
    json_t *answer = client_peek(offers->ctl, "/v1/worlds");
    offer_members(offers, json_object_get(answer, "worlds"), "world");
    json_decref(answer);
}

static void offer_players(struct offers *offers)
{
    json_t *answer = client_peek(offers->ctl, "/v1/worlds");
    const json_t *worlds = json_object_get(answer, "worlds");
    for (size_t i = 0; i < json_array_size(worlds); i++)
        offer_members(offers, json_object_get(json_array_get(worlds, i), "players"), "id");
    json_decref(answer);
}

/* What the action that was typed last takes, by the daemon's config. */
static void offer_arguments(struct offers *offers)
{
    const struct ctl *ctl = offers->ctl;
    int action = ctl->count ? text_index(override_words, ctl->arguments[ctl->count - 1]) : -1;
    json_t *config = client_peek(offers->ctl, "/v1/config");
    const json_t *phases = json_object_get(json_object_get(config, "arc"), "order");
    for (size_t i = 0; action == OVERRIDE_SET_PHASE && i < json_array_size(phases); i++)
        if (json_is_string(json_array_get(phases, i)))
            offer_word(offers, json_string_value(json_array_get(phases, i)));
    const char *name;
    json_t *spawner;
    json_object_foreach (json_object_get(config, "spawners"), name, spawner) {
        json_t *encounter;
        const char *own;
        if (action == OVERRIDE_START_ENCOUNTER)
            json_object_foreach (json_object_get(spawner, "encounters"), own, encounter)
                offer_word(offers, own);
        size_t levels = json_array_size(json_object_get(spawner, "levels"));
        for (size_t i = 0; action == OVERRIDE_SET_NOTORIETY && i <= levels; i++)
            offer_word(offers, arena_format(&offers->arena, "%zu", i));
    }
    json_decref(config);
}

/* One step at a time, as a shell does with folders. A word that ends in a dot goes on. */
static void offer_keys(struct offers *offers)
{
    struct problems problems = {0};
    struct ctl *ctl = offers->ctl;
    struct config *config = ctl->count ? config_load(ctl->arguments[0], &problems) : NULL;
    json_t *origins = config ? config_origins(config) : NULL;
    if (!ctl->count)
        origins = client_peek(ctl, "/v1/config/origins");
    const json_t *values = json_object_get(origins, "values");
    size_t typed = strlen(offers->start);
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *key = json_get_text(json_array_get(values, i), "key");
        if (strlen(key) >= typed)
            offer_word(offers, arena_format(&offers->arena, "%.*s",
                                            (int)(typed + strcspn(key + typed, ".") + 1), key));
    }
    json_decref(origins);
    config_free(config);
    problems_free(&problems);
}

bool offer_kind(struct offers *offers, const char *kind)
{
    static const struct {
        const char *kind;
        void (*offer)(struct offers *offers);
    } kinds[] = {
        {"file", offer_files},     {"output", offer_files},       {"folder", offer_folders},
        {"config", offer_configs}, {"preset", offer_presets},     {"key", offer_keys},
        {"world", offer_worlds},   {"player", offer_players},     {"spawner", offer_spawners},
        {"action", offer_actions}, {"argument", offer_arguments}, {"skill", offer_skills},
        {"style", offer_styles},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcasecmp(kinds[i].kind, kind) == 0) {
            kinds[i].offer(offers);
            return true;
        }
    }
    return false;
}
