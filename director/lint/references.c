#include "director/lint/references.h"

#include "director/space/region.h"

enum { USE_DEPTH_MAX = 8, USE_PARTS_MAX = 256 };

/* Spends `parts_left` on each part, so that a circle or a blow-up of uses ends the walk. */
static bool expands_within(const struct consideration *consideration, const struct rules *rules,
                           int depth_left, int *parts_left)
{
    if (depth_left < 0 || --*parts_left < 0)
        return false;
    const struct consideration *used = entry_find(&rules->considerations, consideration->use);
    if (used && !expands_within(used, rules, depth_left - 1, parts_left))
        return false;
    const struct list *parts = consideration->any.count ? &consideration->any : &consideration->all;
    FOR_EACH (const struct consideration, part, parts)
        if (!expands_within(part, rules, depth_left - 1, parts_left))
            return false;
    return true;
}

static void check_region_label(const char *name, const struct entry *entry,
                               const struct rules *rules, struct findings *findings)
{
    struct list labels = {0};
    FOR_EACH (const struct region, region, &rules->regions)
        findings_list_labels(findings, &labels, &region->entry, &region->tags);
    FOR_EACH (const struct map_area, area, &rules->map.areas)
        findings_list_labels(findings, &labels, &area->entry, &area->tags);
    FOR_EACH (const char, label, &labels)
        if (text_equal(label, name))
            return;
    findings_warn(findings, entry, "name", "no region has the name or tag \"%s\"%s", name,
                  findings->suggest(&labels, name, findings->arena));
}

static void check_input_name(enum input input, const char *name, const struct entry *entry,
                             const struct rules *rules, struct findings *findings)
{
    if (input == INPUT_RESOURCE && !entry_find(&rules->resources, name)) {
        if (rules->resources.count || findings_trust(findings, &rules->entry, "resources"))
            findings_error(findings, entry, "name", "\"%s\" is not in resources%s", name,
                           findings_suggest(findings, &rules->resources, name));
    } else if (input == INPUT_PHASE && !names_have(&rules->arc.order, name)) {
        if (findings_trust(findings, &rules->arc.entry, "order"))
            findings_error(findings, entry, "name", "\"%s\" is not in arc.order%s", name,
                           entry_find(&rules->arc.phases, name)
                               ? ""
                               : findings_suggest(findings, &rules->arc.phases, name));
    } else if (input == INPUT_REGION || input == INPUT_DISTANCE) {
        check_region_label(name, entry, rules, findings);
    }
}

void check_references(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct consideration *consideration = section;
    int parts_left = USE_PARTS_MAX;
    if (!expands_within(consideration, rules, USE_DEPTH_MAX, &parts_left))
        findings_error(findings, &consideration->entry, NULL,
                       "uses itself, or is more than %d deep or %d parts large", USE_DEPTH_MAX,
                       USE_PARTS_MAX);
    if (consideration->name)
        check_input_name(consideration->input, consideration->name, &consideration->entry, rules,
                         findings);
}
