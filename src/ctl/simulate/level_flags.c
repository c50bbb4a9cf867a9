#include "ctl/simulate/level_flags.h"

#include "config/source.h"
#include "sim/level/town.h"

/* As with a game, a file of the same name comes first. NULL after an error. */
static const struct mesh *load_mesh(const char *name, const struct units *units,
                                    struct chosen_level *chosen)
{
    if (source_file_exists(name)) {
        struct problems problems = {0};
        chosen->loaded = map_mesh_load(name, units, &problems);
        problems_print(&problems, stderr);
        problems_free(&problems);
        return chosen->loaded.mesh;
    }
    if (text_equal(name, TOWN_LEVEL)) {
        chosen->built_in = town_build();
        return chosen->built_in;
    }
    ctl_fail("%s: there is no such file; the built-in level is " TOWN_LEVEL, name);
    return NULL;
}

static void warn_of_unreachable(const struct config *config, const struct sim_level *level)
{
    struct arena arena = {0};
    struct landmarks landmarks;
    char names[MESSAGE_SIZE] = "";
    landmarks_find(&landmarks, config, level, &arena);
    FOR_EACH (const char, name, &landmarks.unreachable)
        TEXT_JOIN(names, "%s", name);
    if (names[0])
        ctl_fail("the level has no way to these places, so the players leave them out: %s", names);
    arena_free(&arena);
}

int level_flags_load(const struct ctl *ctl, const struct config *config,
                     struct chosen_level *chosen)
{
    const char *name = ctl_flag(ctl, "level");
    const char *word = ctl_flag_or(ctl, "tell", telling_words[TELLS_MESH]);
    int tells = text_index(telling_words, word);
    *chosen = (struct chosen_level){.name = name ? name : "the config's mesh"};
    if (tells < 0)
        return ctl_misuse(ctl, "--tell takes nothing, points or mesh, not \"%s\"", word);
    if (!name && !config->rules.map.mesh)
        return ctl_flag(ctl, "tell")
                   ? ctl_misuse(ctl, "--tell needs --level, or a config whose map has a mesh")
                   : 0;
    const struct mesh *mesh =
        name ? load_mesh(name, &config->rules.units, chosen) : config->rules.map.mesh;
    if (!mesh)
        return EXIT_FAILURE;
    chosen->level = sim_level_new(mesh);
    chosen->tells = (enum telling)tells;
    warn_of_unreachable(config, chosen->level);
    return 0;
}

void level_flags_free(struct chosen_level *chosen)
{
    sim_level_free(chosen->level);
    mesh_free(chosen->built_in);
    map_mesh_release(&chosen->loaded);
}
