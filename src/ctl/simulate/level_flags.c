#include "ctl/simulate/level_flags.h"

#include "config/source.h"
#include "sim/level/town.h"

/* As with a game, a file of the same name comes first. It holds no mesh after an error. */
static struct map_mesh load_mesh(const char *name, const struct units *units)
{
    struct map_mesh held = {0};
    if (source_file_exists(name)) {
        struct problems problems = {0};
        held = map_mesh_load(name, units, &problems);
        problems_print(&problems, stderr);
        problems_free(&problems);
    } else if (text_equal(name, TOWN_LEVEL)) {
        held.shape = town_shape(units);
        held.mesh = mesh_shape_build(held.shape, units, TOWN_STEP_M, &(struct mesh_fault){0});
    } else {
        ctl_fail("%s: there is no such file; the built-in level is " TOWN_LEVEL, name);
    }
    return held;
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

int level_flags_read(const struct ctl *ctl, const struct units *units, bool config_has_mesh,
                     struct chosen_level *chosen)
{
    const char *name = ctl_flag(ctl, "level");
    const char *word = ctl_flag_or(ctl, "tell", telling_words[TELLS_MESH]);
    int tells = text_index(telling_words, word);
    *chosen = (struct chosen_level){.name = name ? name : "the config's mesh"};
    if (tells < 0)
        return ctl_misuse(ctl, "--tell takes nothing, points or mesh, not \"%s\"", word);
    if (!name && !config_has_mesh && ctl_flag(ctl, "tell"))
        return ctl_misuse(ctl, "--tell needs --level, or a config whose map has a mesh");
    chosen->tells = (enum telling)tells;
    if (name)
        chosen->held = load_mesh(name, units);
    return name && !chosen->held.mesh ? EXIT_FAILURE : 0;
}

void level_flags_use(struct chosen_level *chosen, const struct config *config,
                     const struct mesh *mesh)
{
    chosen->level = sim_level_new(mesh, &config->rules.map);
    warn_of_unreachable(config, chosen->level);
}

int level_flags_load(const struct ctl *ctl, const struct config *config,
                     struct chosen_level *chosen)
{
    const struct mesh *own = config->rules.map.mesh;
    int status = level_flags_read(ctl, &config->rules.units, own != NULL, chosen);
    if (!status && (chosen->held.mesh || own))
        level_flags_use(chosen, config, chosen->held.mesh ? chosen->held.mesh : own);
    return status;
}

void level_flags_free(struct chosen_level *chosen)
{
    sim_level_free(chosen->level);
    map_mesh_release(&chosen->held);
}
