#include "sim/games.h"

#include "config/aliases.h"
#include "config/bind.h"
#include "config/source.h"
#include "util/embedded.h"

/* The standard figures, and then the other games. */
extern const struct embedded embedded_games[];

static const char *name_of(const struct embedded *game, struct arena *arena)
{
    return game == embedded_games
               ? STANDARD_GAME
               : arena_format(arena, "%.*s", (int)strcspn(game->name, "."), game->name);
}

struct list games_built_in(struct arena *arena)
{
    struct list names = {0};
    for (const struct embedded *game = embedded_games; game->name; game++)
        list_push_in(arena, &names, (void *)name_of(game, arena));
    return names;
}

static bool has_item_for(const struct rules *rules, enum resource_kind kind)
{
    FOR_EACH (const struct resource, resource, &rules->resources)
        FOR_EACH (const struct item_kind, item, &rules->items)
            if (resource->kind == kind && item_kind_restores(item, resource->entry.name) > 0)
                return true;
    return false;
}

void games_implied(const struct rules *rules, struct arena *arena, struct list *names)
{
    if (has_item_for(rules, RESOURCE_DEFENSIVE))
        list_push_in(arena, names, "no-regen");
    if (has_item_for(rules, RESOURCE_OFFENSIVE))
        list_push_in(arena, names, "finite-ammo");
}

void games_split(const char *text, struct arena *arena, struct list *names)
{
    if (!text)
        return;
    const char *separators = source_file_exists(text) ? "" : ",";
    do {
        int length = (int)strcspn(text, separators);
        list_push_in(arena, names, arena_format(arena, "%.*s", length, text));
        text += length;
    } while (*text++);
}

static struct source *parse_built_in(const struct embedded *game, struct problems *problems)
{
    return source_parse(game->name, game->data, game->size, problems);
}

/* As with a preset, a file of the same name comes first. */
static struct source *read_game(const char *name, struct arena *arena, struct problems *problems)
{
    if (source_file_exists(name))
        return source_read(name, problems);
    char known[MESSAGE_SIZE] = "";
    for (const struct embedded *game = embedded_games; game->name; game++) {
        if (text_equal(name_of(game, arena), name))
            return parse_built_in(game, problems);
        TEXT_JOIN(known, "%s", name_of(game, arena));
    }
    problems_add_at(problems, name, 0, "there is no such file; the built-in games are %s", known);
    return NULL;
}

/* Takes `over`. */
static void lay_over(json_t **json, json_t *over)
{
    json_t *merged = json_merged(*json, over);
    json_decref(*json);
    json_decref(over);
    *json = merged;
}

/* `sources` has the topmost first. */
static void bind_games(struct game_params *params, const struct list *sources, json_t *values,
                       struct problems *problems)
{
    json_t *merged = json_object();
    for (size_t i = sources->count; i-- > 0;) {
        struct source *source = sources->items[i];
        aliases_resolve(&game_params_schema, source, problems);
        lay_over(&merged, json_incref(source->json));
    }
    if (values)
        lay_over(&merged, json_pack("{sO}", "values", values));
    struct binder binder = {.arena = &params->arena, .problems = problems};
    json_decref(bind_section(&binder, &game_params_schema, merged, params, ""));
    bind_finish(&binder, &(struct rules){0}); /* a game refers to nothing in a config */
    json_decref(merged);
    sources_locate(sources, problems);
}

/* Of a game that is named twice, the later takes effect. */
static bool comes_again(const struct list *names, size_t index)
{
    for (size_t i = index + 1; i < names->count; i++)
        if (text_equal(names->items[i], names->items[index]))
            return true;
    return false;
}

struct game_params *games_load(const struct list *names, json_t *values, struct problems *problems)
{
    struct game_params *params = alloc_zeroed(sizeof *params);
    struct list sources = {0};
    for (size_t i = names->count; i-- > 0;) {
        struct source *source = read_game(names->items[i], &params->arena, problems);
        if (source)
            list_push_in(&params->arena, &sources, source);
    }
    list_push_in(&params->arena, &sources, parse_built_in(embedded_games, problems));
    bind_games(params, &sources, values, problems);
    FOR_EACH (struct source, source, &sources)
        source_free(source);
    FOR_EACH (const char, name, names)
        if (!comes_again(names, name_index))
            list_push_in(&params->arena, &params->games, arena_text(&params->arena, name));
    if (!problems->errors)
        return params;
    game_params_free(params);
    return NULL;
}

struct game_params *game_params_load(const char *text, struct problems *problems)
{
    struct arena arena = {0};
    struct list names = {0};
    games_split(text, &arena, &names);
    struct game_params *params = games_load(&names, NULL, problems);
    arena_free(&arena);
    return params;
}
