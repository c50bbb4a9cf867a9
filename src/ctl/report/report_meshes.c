#include "ctl/report/report_meshes.h"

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

static json_t *write_mesh(const struct play *play, const char *digest)
{
    char folder[FOLDER_PATH_SIZE];
    folder_of(play->file, folder);
    const char *data = json_get_text(play->mesh_data, digest);
    const struct mesh_shape *shape =
        data[0] ? shape_in_text(data) : mesh_files_find(folder, digest);
    if (!shape) {
        ctl_fail(
            "%s: its navigation mesh is not in a state folder around it, so the map lacks that",
            play->file);
        return json_null();
    }
    char *text = pack_ascii("", shape->encoded);
    json_t *json = json_string_nocheck(text);
    free(text);
    mesh_shape_release(shape);
    return json;
}

json_t *report_meshes_write(const struct list *plays)
{
    json_t *meshes = json_object();
    FOR_EACH (const struct play, play, plays) {
        const char *digest = mesh_digest_in(play->setup);
        if (digest[0] && !json_is_string(json_object_get(meshes, digest)))
            json_put(meshes, digest, write_mesh(play, digest));
    }
    return meshes;
}
