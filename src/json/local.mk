noinst_LIBRARIES += libjson.a
libjson_a_SOURCES = \
	src/json/fault.c \
	src/json/fault.h \
	src/json/fields.c \
	src/json/fields.h \
	src/json/json_dump.c \
	src/json/json_dump.h \
	src/json/json_out.c \
	src/json/json_out.h \
	src/json/pack.c \
	src/json/pack.h \
	src/json/reader.c \
	src/json/reader.h
