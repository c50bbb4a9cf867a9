
#include "config/key_path.h"
#include "config/origins.h"
#include "config/source.h"
#include "ctl/common/client.h"
#include "ctl/common/print.h"
#include "ctl/simulate/sim_flags.h"
#include "platform/path.h"

enum { WIDTH_MAX = 72 };

struct listing {
    json_t *effective, *origins;
    const char *key; /* "" for all */
    struct key_found found;
    struct arena arena;
};

/* A name that is not a top-level key, such as docks, is searched for at every depth. */
static bool is_wanted(const struct listing *listing, const char *key)
{
    if (listing->found.exists)
        return listing->found.value &&
               (key_lies_in(key, listing->key) || key_lies_in(listing->key, key));
    for (const char *dot = key; (dot = strchr(dot, '.')); dot++)
        if (key_lies_in(dot + 1, listing->key))
            return true;
    return false;
}

static json_t *narrow(struct listing *listing)
{
    json_t *all = json_object_get(listing->origins, "values");
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(all); i++)
        if (is_wanted(listing, json_get_text(json_array_get(all, i), "key")))
            json_array_append(rows, json_array_get(all, i));
    json_put(listing->origins, "values", rows);
    return rows;
}

static const char *dumped(struct arena *arena, const json_t *value)
{
    char *text = json_dumps(value, JSON_REAL_PRECISION(15) | JSON_ENCODE_ANY);
    const char *copy = arena_text(arena, text ? text : "");
    free(text);
    return copy;
}

static const char *origin_of(struct arena *arena, const json_t *row)
{
    const char *parent = json_get_text(row, "inherited_from");
    if (!json_object_get(row, "file"))
        return "default";
    return arena_format(arena, "%s:%.0f%s%s", json_get_text(row, "file"),
                        json_get_number(row, "line"), parent[0] ? ", inherited from " : "", parent);
}

static void show_rows(struct arena *arena, const json_t *rows)
{
    struct list lines = {0};
    size_t width = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        char *line = arena_format(arena, "%s = %s", json_get_text(row, "key"),
                                  dumped(arena, json_object_get(row, "value")));
        list_push_in(arena, &lines, line);
        if (strlen(line) > width && strlen(line) <= WIDTH_MAX)
            width = strlen(line);
    }
    FOR_EACH (const char, line, &lines)
        print_line("%-*s  // %s", (int)width, line,
                   origin_of(arena, json_array_get(rows, line_index)));
}

/* The first that is not from a file, and a number if there is one. */
static const json_t *pick_example(const json_t *rows)
{
    const json_t *example = NULL;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (text_equal(json_get_text(row, "origin"), "file"))
            continue;
        if (json_is_number(json_object_get(row, "value")))
            return row;
        example = example ? example : row;
    }
    return example;
}

/* A preset's value has no line to change, so the designer is shown the one to add. */
static void advise(struct listing *listing, const json_t *example)
{
    const char *key = json_get_text(example, "key");
    struct key_found found = key_follow(listing->effective, key, &listing->arena);
    putchar('\n');
    if (found.list_end) {
        print_line(
            "A list is replaced whole: to change part of %.*s, your file must state all of it.",
            (int)found.list_end, key);
        return;
    }
    json_t *nested = json_incref(found.value);
    for (size_t i = found.names.count; i-- > 0;)
        nested = json_pack("{so}", found.names.items[i], nested);
    print_line("To change a preset's value or a default, state it in your own file, as in:");
    print_line("  %s", dumped(&listing->arena, nested));
    json_decref(nested);
}

static int refuse_key(const struct listing *listing)
{
    const struct key_found *found = &listing->found;
    if (!found->meant)
        return ctl_fail("the config has no key %s", listing->key);
    return ctl_fail("the config has no key %s; did you mean %.*s%s%s?", listing->key,
                    (int)found->matched, listing->key, found->matched ? "." : "", found->meant);
}

static int show(const struct ctl *ctl, struct listing *listing)
{
    const struct key_found *found = &listing->found;
    listing->found = key_follow(listing->effective, listing->key, &listing->arena);
    if (found->exists)
        listing->key = found->path;
    const json_t *rows = narrow(listing);
    if (!found->exists && !json_array_size(rows))
        return refuse_key(listing);
    if (ctl->json)
        return print_answer(ctl, json_incref(listing->origins), NULL);
    if (found->exists && found->help)
        print_line("// %s", found->help);
    if (!json_array_size(rows))
        print_line("%s is not set", listing->key);
    show_rows(&listing->arena, rows);
    if (listing->key[0] && pick_example(rows))
        advise(listing, pick_example(rows));
    return EXIT_SUCCESS;
}

static bool names_a_config(const char *word)
{
    const char *dot = strrchr(word, '.');
    return config_is_preset(word) || path_folder_length(word) ||
           (dot && strncmp(dot, ".json", 5) == 0) || source_file_exists(word);
}

static void fetch(struct ctl *ctl, const char *name, bool with_origins, struct listing *listing)
{
    if (!name) {
        listing->effective = client_get(ctl, "/v1/config");
        if (listing->effective && with_origins)
            listing->origins = client_get(ctl, "/v1/config/origins");
        return;
    }
    struct config *config = sim_flags_config(name);
    if (config) {
        listing->effective = json_incref(config->effective);
        listing->origins = with_origins ? config_origins(config) : NULL;
    }
    config_free(config);
}

static int run(struct ctl *ctl)
{
    bool offline = ctl->count == 2 || (ctl->count == 1 && names_a_config(ctl->arguments[0]));
    struct listing listing = {.key = ctl->count > offline ? ctl->arguments[offline] : ""};
    bool with_origins = !ctl->json || listing.key[0] || ctl_flag(ctl, "origins");
    fetch(ctl, offline ? ctl->arguments[0] : NULL, with_origins, &listing);
    if (!with_origins)
        return print_answer(ctl, listing.effective, NULL);
    int status = listing.origins ? show(ctl, &listing) : EXIT_FAILURE;
    json_decref(listing.effective);
    json_decref(listing.origins);
    arena_free(&listing.arena);
    return status;
}

static const struct flag flags[] = {
    {"origins", NULL, "with --json and no key: list the values with their origins"},
    {0},
};

const struct ctl_command config_command = {
    "config",
    "[CONFIG] [KEY]",
    0,
    2,
    "Show each value of the config in force, or of a file, and where it came from",
    flags,
    run};
