EXTRA_DIST += \
	config/packaging/deb.sh \
	config/packaging/debian \
	config/packaging/fetch-sources.sh \
	config/packaging/windows
