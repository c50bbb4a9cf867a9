#include "director/lint/factions.h"

/* NULL, for the region or the faction, stands for any. */
static bool is_ever_held(const struct rules *rules, const char *region, const char *holder)
{
    FOR_EACH (const struct faction, faction, &rules->factions)
        if ((!holder || text_equal(holder, faction->entry.name)) &&
            (region ? names_have(&faction->turf, region) : faction->turf.count > 0))
            return true;
    FOR_EACH (const struct catalog_site, site, &rules->catalog.sites)
        if (site->heir && (!holder || text_equal(holder, site->heir)) &&
            (!region || text_equal(region, site->handed)))
            return true;
    return false;
}

static void advise_owner(const struct consideration *test, const struct rules *rules,
                         struct findings *findings)
{
    if (test->name && !entry_find(&rules->regions, test->name))
        findings_warn(findings, &test->entry, "name", "\"%s\" is not in regions%s", test->name,
                      findings_suggest(findings, &rules->regions, test->name));
    else if (test->equals && !entry_find(&rules->factions, test->equals))
        findings_warn(findings, &test->entry, "equals", "\"%s\" is not in factions%s", test->equals,
                      findings_suggest(findings, &rules->factions, test->equals));
    else if (!is_ever_held(rules, test->name, test->equals))
        findings_warn(findings, &test->entry, NULL,
                      "always reads 0: no turf and no site's hands_over gives %s to %s",
                      test->name ? test->name : "a region", test->equals ? test->equals : "anyone");
}

static void advise_track(const struct consideration *test, const struct rules *rules,
                         struct findings *findings)
{
    const struct list *tracks = &rules->catalog.tracks;
    const struct catalog_track *track = entry_find(tracks, test->name);
    if (!track)
        findings_warn(findings, &test->entry, "name",
                      "there is no track \"%s\", so this always reads 0%s", test->name,
                      findings_suggest(findings, tracks, test->name));
    else if (test->min > track->levels && test->min <= rules->catalog.notoriety_levels)
        findings_warn(findings, &test->entry, "min", "is never met: the top level of %s is %d",
                      test->name, track->levels);
}

void advise_faction_inputs(const void *section, const struct rules *rules,
                           struct findings *findings)
{
    const struct consideration *test = section;
    if (test->input == INPUT_OWNER)
        advise_owner(test, rules, findings);
    else if (test->input == INPUT_NOTORIETY && test->name)
        advise_track(test, rules, findings);
}
