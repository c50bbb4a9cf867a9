EXTRA_DIST += src/embed/director.pc.in src/embed/example/embed.c

if LIBRARY
noinst_LIBRARIES += libembed.a
libembed_a_SOURCES = \
	src/embed/answers.c \
	src/embed/call.c \
	src/embed/call.h \
	src/embed/config_handle.c \
	src/embed/config_handle.h \
	src/embed/director.h \
	src/embed/frame_structs.h \
	src/embed/frame_structs_read.c \
	src/embed/frame_structs_write.c \
	src/embed/given_files.c \
	src/embed/heap.c \
	src/embed/heap.h \
	src/embed/inputs.c \
	src/embed/own_pool.c \
	src/embed/recording.c \
	src/embed/recording.h \
	src/embed/reply_structs.c \
	src/embed/reply_structs.h \
	src/embed/sized.h \
	src/embed/stand_ins.c \
	src/embed/world_handle.c \
	src/embed/world_handle.h \
	src/platform/c_locale.c \
	src/platform/c_locale.h

# Both libraries are made of one object, which holds the engine and jansson. In it, the calls named
# here go to stand_ins.c, and every name but director_* is made local. What libembed.a defines is
# not taken from the later archives.
engine_libs = libjournal.a libtelemetry.a libsession.a libprotocol.a libconfig.a libmeshes.a \
	libjson.a libutil.a libspawners.a libcore.a
stood_in_for = malloc calloc realloc free abort localeconv \
	__assert_fail fclose fgetc fopen fwrite read stdin strerror write

generated/director.o: libembed.a $(engine_libs) src/embed/local.mk
	$(AM_V_GEN)$(MKDIR_P) generated && \
	$(CC) -r -nostdlib -o $@.new $$(printf ' -Wl,--wrap=%s' $(stood_in_for)) \
		-Wl,--whole-archive libembed.a -Wl,--no-whole-archive $(engine_libs) \
		$(JANSSON_ARCHIVE) $(runtime_archives) && \
	$(OBJCOPY) --wildcard --keep-global-symbol='director_*' $@.new && mv $@.new $@

lib_LIBRARIES = libdirector.a
libdirector_a_SOURCES =
libdirector_a_LIBADD = generated/director.o

# The number changes only if a host that was built before would break.
if WINDOWS
shared_library = director.dll
shared_library_flags = -Wl,--export-all-symbols,--exclude-libs,ALL,--out-implib,libdirector.dll.a \
	-Wl,--output-def,director.def
runtime_archives = -lmingwex
shared_execdir = $(bindir)
link_execdir = $(libdir)
link_exec_DATA = libdirector.dll.a
libdirector.dll.a: $(shared_library)
CLEANFILES += director.def libdirector.dll.a
else
shared_library = libdirector.so.0
shared_library_flags = -Wl,-soname,$(shared_library),--as-needed
shared_execdir = $(libdir)
shared_library_link = libdirector.so
endif
shared_exec_DATA = $(shared_library)

$(shared_library): generated/director.o
	$(AM_V_GEN)$(CC) $(SANITIZER_CFLAGS) $(CFLAGS) $(LDFLAGS) -shared $(shared_library_flags) \
		-o $@ generated/director.o $(LIBRARY_DEPS_LIBS) -lm
CLEANFILES += generated/director.o $(shared_library)

include_HEADERS = src/embed/director.h
examplesdir = $(docdir)/examples
examples_DATA = src/embed/example/embed.c

# director.pc is written only now, since "make install" may be given other folders than configure.
install-exec-local:
	$(MKDIR_P) '$(DESTDIR)$(libdir)/pkgconfig'
	sed -e 's|%prefix%|$(prefix)|; s|%libdir%|$(libdir)|; s|%includedir%|$(includedir)|' \
		-e 's|%version%|$(VERSION)|; s|=$(prefix)/|=$${prefix}/|' \
		$(srcdir)/src/embed/director.pc.in >'$(DESTDIR)$(libdir)/pkgconfig/director.pc'
	chmod 644 '$(DESTDIR)$(libdir)/pkgconfig/director.pc'
	for link in $(shared_library_link); do ln -sf $(shared_library) "$(DESTDIR)$(libdir)/$$link"; done
uninstall-local:
	rm -f '$(DESTDIR)$(libdir)/pkgconfig/director.pc' '$(DESTDIR)$(libdir)/libdirector.so'

install-library: install-libLIBRARIES install-shared_execDATA install-includeHEADERS \
	install-examplesDATA install-exec-local
endif
.PHONY: install-library
