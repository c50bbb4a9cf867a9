#include "director/mesh/build.h"

#include <stdlib.h>

bool mesh_refuse(struct mesh_fault *fault, int polygon, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fault->polygon = polygon;
    text_vformat(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    return false;
}

struct mesh *mesh_build(const struct mesh_source *source, struct mesh_fault *fault)
{
    struct mesh *mesh = alloc_zeroed(sizeof *mesh);
    mesh->step_m = source->step_m;
    if (!mesh_add_cells(mesh, source, fault) || !mesh_add_seams(mesh, fault)) {
        mesh_free(mesh);
        return NULL;
    }
    mesh_add_patches(mesh);
    return mesh;
}

void mesh_free(struct mesh *mesh)
{
    if (!mesh)
        return;
    free(mesh->corners.items);
    free(mesh->cells.items);
    free(mesh->seams.items);
    free(mesh->patches.items);
    free(mesh->patch_cells.items);
    free(mesh->paths.items);
    box_tree_free(&mesh->tree);
    free(mesh);
}
