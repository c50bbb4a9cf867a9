noinst_LIBRARIES += libmeshes.a
libmeshes_a_SOURCES = \
	src/meshes/mesh_pool.c \
	src/meshes/mesh_pool.h \
	src/meshes/polygons.c \
	src/meshes/polygons.h \
	src/meshes/polygons_json.c \
	src/meshes/polygons_json.h \
	src/meshes/polygons_obj.c \
	src/meshes/polygons_obj.h \
	src/meshes/pool_lock.c \
	src/meshes/pool_lock.h
