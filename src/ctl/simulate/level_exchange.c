#include "ctl/simulate/level_exchange.h"

#include "ctl/common/client.h"

struct map_mesh level_fetch(struct ctl *ctl, const char *world, const struct units *units,
                            double step_m)
{
    struct map_mesh held = {0};
    char path[PATH_SIZE];
    if (!client_world_path(ctl, world, "/mesh", path))
        return held;
    struct bytes encoded = {0};
    CURL *curl = client_handle(ctl, path);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &encoded);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    CURLcode result = curl_easy_perform(curl);
    curl_easy_cleanup(curl);
    struct mesh_fault fault = {.text = "is damaged"};
    held.shape = mesh_shape_of_encoded(encoded);
    held.mesh = held.shape ? mesh_shape_build(held.shape, units, step_m, &fault) : NULL;
    if (!held.mesh)
        ctl_fail("cannot play on the daemon's mesh: %s",
                 result == CURLE_OK ? fault.text : curl_easy_strerror(result));
    return held;
}

json_t *level_write_map(const struct config *config, const struct chosen_level *chosen)
{
    json_t *map = json_copy(json_object_get(config->effective, "map"));
    if (chosen->tells == TELLS_MESH) {
        json_t *mesh = json_pack("{sf}", "step_m", chosen->held.mesh->step_m);
        map_mesh_write_out(chosen->held.shape, mesh, MESH_POLYGONS_MAX);
        json_put(map, "mesh", mesh);
    }
    return map;
}
