#include "director/rules/items.h"

#include "director/rules/rules.h"

static void check_item_kind(const void *section, const struct rules *rules,
                            struct findings *findings)
{
    const struct item_kind *kind = section;
    if (!rules->resources.count && !findings_trust(findings, &rules->entry, "resources"))
        return;
    FOR_EACH (const struct config_value, restored, &kind->restores)
        if (!entry_find(&rules->resources, restored->entry.name))
            findings_error(findings, &restored->entry, NULL, "\"%s\" is not in resources%s",
                           restored->entry.name,
                           findings_suggest(findings, &rules->resources, restored->entry.name));
}

#define OWNER struct item_kind
static const struct key item_kind_keys[] = {
    KEY("restores", restores, KEY_NUMBER, "How many points of each resource it gives.",
        .shape = SHAPE_MAP, .max = NO_BOUND, .required = true),
    INTEGER("max_per_hour", max_per_hour, 0, ITEMS_PER_HOUR_MAX, 3600,
            "The most that are placed for one player in any hour of play; 3600 means no cap."),
    MIXIN(option, option_schema),
    {0},
};
const struct schema item_kind_schema = {
    .size = sizeof(OWNER), .keys = item_kind_keys, .extendable = true, .check = check_item_kind};
#undef OWNER

double item_kind_restores(const struct item_kind *kind, const char *resource)
{
    const struct config_value *restored = entry_find(&kind->restores, resource);
    return restored ? restored->number : 0;
}
