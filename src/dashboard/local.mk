# These are built into the programs. A template takes another in as {{NAME}}; see page.h.
dashboard_files = \
	src/dashboard/dashboard.html \
	src/dashboard/report.html

noinst_LIBRARIES += libdashboard.a
libdashboard_a_SOURCES = src/dashboard/page.c src/dashboard/page.h
nodist_libdashboard_a_SOURCES = generated/dashboard.c
CLEANFILES += generated/dashboard.c
EXTRA_DIST += $(dashboard_files)

generated/dashboard.c: $(dashboard_files) src/codec/embed.sh Makefile
	$(AM_V_GEN)$(MKDIR_P) generated && \
	(cd $(srcdir) && $(SHELL) src/codec/embed.sh embedded_dashboard $(dashboard_files)) >$@.new && \
	mv $@.new $@
