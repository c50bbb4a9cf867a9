dist_man_MANS = man/directorctl.1 man/director-pacing.7 man/director-protocol.7 \
	man/director-telemetry.7 man/directord.8 man/libdirector.3
nodist_man_MANS = generated/directord.json.5
EXTRA_DIST += man/directord.json.5.in
CLEANFILES += $(nodist_man_MANS)

noinst_PROGRAMS = man/keys
man_keys_SOURCES = man/keys.c
man_keys_LDADD = libsim.a $(SHARED_LIBS) $(DEPS_LIBS)

generated/directord.json.5: man/directord.json.5.in man/keys$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) generated && \
	man/keys <$(srcdir)/man/directord.json.5.in >$@.new && mv $@.new $@
