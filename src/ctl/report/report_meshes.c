#include "ctl/report/report_meshes.h"

#include "ctl/common/ctl.h"
#include "json/json_out.h"
#include "platform/folder.h"
#include "storage/mesh_files.h"

static const struct mesh_shape *shape_in_text(const char *text)
{
    struct bytes packed = unpack_ascii(text);
    struct bytes encoded = packed.data ? unpack_bytes(packed.data, packed.size) : packed;
    free(packed.data);
    return encoded.data ? mesh_shape_of_encoded(encoded) : NULL;
}

static json_t *write_mesh(const char *digest, const char *data, const char *file)
{
    char folder[FOLDER_PATH_SIZE];
    folder_of(file, folder);
    const struct mesh_shape *shape =
        data[0] ? shape_in_text(data) : mesh_files_find(folder, digest);
    if (!shape) {
        ctl_fail(
            "%s: its navigation mesh is not in a state folder around it, so the map lacks that",
            file);
        return json_null();
    }
    char *text = pack_ascii("", shape->encoded);
    json_t *json = json_string_nocheck(text);
    free(text);
    mesh_shape_release(shape);
    return json;
}

void report_meshes_add(json_t *meshes, json_t *setup, const char *file)
{
    json_t *mesh = json_object_get(setup, "mesh");
    const char *digest = mesh_digest_in(setup);
    const char *data = json_get_text(mesh, "data");
    const json_t *known = json_object_get(meshes, digest);
    if (digest[0] && (!known || (json_is_null(known) && data[0])))
        json_put(meshes, digest, write_mesh(digest, data, file));
    json_object_del(mesh, "data");
}
