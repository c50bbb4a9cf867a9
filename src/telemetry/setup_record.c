#include "telemetry/setup_record.h"

#include <stdlib.h>

#include "director/model/turf.h"
#include "director/rules/height.h"
#include "director/space/region.h"
#include "json/pack.h"

const char *setup_record_place(const struct world *world, const struct location *location)
{
    const struct catalog_site *nearest = NULL;
    FOR_EACH (const struct catalog_site, site, &world->rules->catalog.sites)
        if (vec_within(location->pos, site->pos, site->activate_m) &&
            location_is_in(location, site->area) &&
            (!nearest ||
             vec_distance(location->pos, site->pos) < vec_distance(location->pos, nearest->pos)))
            nearest = site;
    if (nearest)
        return nearest->entry->name;
    FOR_EACH (const struct region, region, &world->rules->regions)
        if (region_distance_m(region, location->pos, location->area) <= 0)
            return region->entry.name;
    return location->node ? nav_area(&world->scene.graph, location->node - 1)->entry.name : "";
}

static json_t *add_named(json_t *list, const struct entry *entry)
{
    json_t *out = json_object();
    json_put_text(out, "name", entry->name);
    json_array_append_new(list, out);
    return out;
}

static json_t *write_corners(const struct units *units, const struct region *region)
{
    json_t *corners = json_array();
    FOR_EACH (const struct config_value, corner, &region->polygon)
        json_array_append_new(corners, json_position(units, corner->pos));
    for (int i = 0; region->box && i < 4; i++) {
        const struct box *box = region->box;
        struct vec corner = {i < 2 ? box->min.x : box->max.x, i % 3 ? box->max.y : box->min.y, 0};
        json_array_append_new(corners, json_position(units, corner));
    }
    return corners;
}

static json_t *write_regions(const struct world *world)
{
    const struct rules *rules = world->rules;
    const struct units *units = &rules->units;
    json_t *regions = json_array();
    FOR_EACH (const struct region, region, &rules->regions) {
        json_t *out = add_named(regions, &region->entry);
        json_t *tags = json_array();
        FOR_EACH (const struct config_value, tag, &region->tags)
            json_array_append_new(tags, json_text(tag->text));
        json_put(out, "tags", tags);
        json_put_text(out, "area", region->area ? region->area : "");
        json_put_given(out, "owner", turf_owner_of(&world->actors, region->entry.name));
        if (region->circle) {
            json_put(out, "center", json_position(units, region->circle->center));
            json_put_number(out, "radius", region->circle->radius_m * units->units_per_meter);
        } else {
            json_put(out, "polygon", write_corners(units, region));
        }
    }
    return regions;
}

static json_t *write_sites(const struct rules *rules)
{
    json_t *sites = json_array();
    FOR_EACH (const struct catalog_site, site, &rules->catalog.sites) {
        json_t *out = add_named(sites, site->entry);
        json_put(out, "pos", json_position(&rules->units, site->pos));
        json_put_number(out, "radius", site->radius_m * rules->units.units_per_meter);
        json_put_text(out, "area", site->area ? site->area : "");
        json_put_text(out, "key", site->entry->path);
    }
    return sites;
}

static json_t *write_roads(const struct world *world)
{
    const struct units *units = &world->rules->units;
    const struct map *map = world->scene.graph.map;
    json_t *roads = json_array();
    FOR_EACH (const struct map_link, link, &map->links) {
        const struct map_area *from = entry_find(&map->areas, link->from);
        const struct map_area *to = entry_find(&map->areas, link->to);
        if (from && to && link->lanes > 0)
            json_array_append_new(roads,
                                  json_pack("{soso}", "from", json_position(units, from->pos), "to",
                                            json_position(units, to->pos)));
    }
    return roads;
}

static json_t *write_resources(const struct rules *rules)
{
    json_t *resources = json_array();
    FOR_EACH (const struct resource, resource, &rules->resources) {
        json_t *out = add_named(resources, &resource->entry);
        json_put_text(out, "kind", resource_kind_words[resource->kind]);
        json_put_number(out, "max", resource->max);
    }
    return resources;
}

static json_t *write_phases(const struct arc *arc)
{
    json_t *phases = json_array();
    FOR_EACH (const struct config_value, name, &arc->order) {
        const struct phase *phase = entry_find(&arc->phases, name->text);
        json_t *out = add_named(phases, &phase->entry);
        json_put_number(out, "target_intensity", phase->target_intensity);
        json_put(out, "rest", json_boolean(phase->rest));
        json_put(out, "fighting", json_boolean(phase_is_fighting(arc, phase)));
    }
    return phases;
}

/* The names and bounds that overrides take. */
static void put_controls(json_t *setup, const struct rules *rules)
{
    json_t *spawners = json_array();
    json_t *encounters = json_array();
    FOR_EACH (const struct spawner_setup, spawner, &rules->spawners)
        if (spawner->settings)
            json_array_append_new(spawners, json_text(spawner->entry.name));
    FOR_EACH (const struct catalog_encounter, encounter, &rules->catalog.encounters)
        json_array_append_new(encounters, json_text(encounter->name));
    json_t *tracks = json_array();
    FOR_EACH (const struct catalog_track, track, &rules->catalog.tracks)
        json_put_number(add_named(tracks, &track->entry), "levels", track->levels);
    json_put(setup, "tracks", tracks);
    json_put(setup, "spawners", spawners);
    json_put(setup, "encounters", encounters);
    json_put_number(setup, "notoriety_levels", rules->catalog.notoriety_levels);
}

json_t *setup_record_write(const struct sink *sink)
{
    const struct config *config = sink->session->config;
    const struct rules *rules = &config->rules;
    json_t *setup = sink_begin(sink, RECORD_SETUP);
    json_put_number(setup, "format", TELEMETRY_FORMAT);
    json_put_text(setup, "config", config->name);
    json_put_number(setup, "sample_every_s", config->telemetry.sample_every_s);
    json_put_text(setup, "up_axis", rules->units.up_axis == UP_Y ? "y" : "z");
    json_put_number(setup, "units_per_meter", rules->units.units_per_meter);
    json_put_text(setup, "height_key", height_key(rules));
    put_controls(setup, rules);
    json_put(setup, "resources", write_resources(rules));
    json_put(setup, "phases", write_phases(&rules->arc));
    json_put(setup, "mesh", map_mesh_describe(session_mesh(sink->session)));
    json_put(setup, "regions", write_regions(sink->session->world));
    json_put(setup, "sites", write_sites(rules));
    json_put(setup, "roads", write_roads(sink->session->world));
    return setup;
}

void setup_record_add_mesh_data(json_t *setup, const struct session *session,
                                char last_added[MESH_DIGEST_SIZE])
{
    json_t *mesh = json_object_get(setup, "mesh");
    const struct mesh_shape *shape = session_mesh(session)->shape;
    if (!mesh || text_equal(shape->digest, last_added))
        return;
    struct bytes packed = pack_text(shape->encoded);
    char *text = pack_ascii("", packed);
    json_put_text(mesh, "data", text);
    text_copy(last_added, MESH_DIGEST_SIZE, shape->digest);
    free(text);
    free(packed.data);
}
