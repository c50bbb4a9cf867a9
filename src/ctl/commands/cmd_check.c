#include "config/config.h"
#include "ctl/common/print.h"
#include "json/json_out.h"

static void print_mesh(const struct map_mesh *held)
{
    size_t polygons = held->shape->polygon_count;
    int islands = held->mesh->islands;
    print_line("its mesh has %zu polygon%s, in %d %s", polygons, polygons == 1 ? "" : "s", islands,
               islands == 1 ? "island" : "separate islands");
}

static int run(struct ctl *ctl)
{
    struct problems problems = {0};
    struct config *config = config_load(ctl->arguments[0], &problems);
    if (ctl->json) {
        json_t *result = json_pack("{sbsoso}", "valid", config != NULL, "errors",
                                   problems_write(&problems, true), "warnings",
                                   problems_write(&problems, false));
        if (config && config->mesh.mesh)
            json_put(result, "mesh", map_mesh_describe(&config->mesh));
        print_json(result);
        json_decref(result);
    } else {
        problems_print(&problems, stderr);
        if (config)
            print_line("%s is valid", config->name);
        if (config && config->mesh.mesh)
            print_mesh(&config->mesh);
    }
    int status = config ? EXIT_SUCCESS : EXIT_FAILURE;
    config_free(config);
    problems_free(&problems);
    return status;
}

const struct ctl_command check_command = {"check", "CONFIG", 1, 1, "Check a config, with no daemon",
                                          NULL,    run};
