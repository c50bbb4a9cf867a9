#include "ctl/simulate/sim_flags.h"

struct config *sim_flags_config(const char *name)
{
    struct problems problems = {0};
    struct config *config = config_load(name, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    return config;
}

static const void *find_model(const struct ctl *ctl, const struct list *models, const char *kind,
                              const char *name)
{
    const void *found = entry_find(models, name);
    if (found)
        return found;
    char names[MESSAGE_SIZE] = "";
    FOR_EACH (const struct entry, model, models)
        TEXT_JOIN(names, "%s", model->name);
    ctl_misuse(ctl, "there is no %s \"%s\"; there are %s", kind, name, names);
    return NULL;
}

bool sim_flags_party(const struct ctl *ctl, const char *party, struct sim_setup *setup)
{
    setup->players = 0;
    do {
        if (setup->players == PARTY_MAX)
            return !ctl_misuse(ctl, "a party has at most %d players", PARTY_MAX);
        char name[NAME_SIZE];
        size_t length = strcspn(party, "+");
        TEXT_FORMAT(name, "%.*s", (int)length, party);
        const struct skill *skill = find_model(ctl, &setup->params->skills, "skill", name);
        if (!skill)
            return false;
        setup->skills[setup->players++] = skill;
        party += length;
    } while (*party++);
    return true;
}

const struct play_style *sim_flags_style(const struct ctl *ctl, const struct game_params *params,
                                         const char *name)
{
    return find_model(ctl, &params->styles, "style", name);
}
