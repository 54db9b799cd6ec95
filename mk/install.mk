# Installing.

.PHONY: install

install: all ## Install under DESTDIR and PREFIX
	install -D -t "$(DESTDIR)$(PREFIX)/bin" $(BUILT_COMMANDS)
	cp -Pf $(OTHER_NAMES) "$(DESTDIR)$(PREFIX)/bin"
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/lib" $(LIBSLOG2) $(RECORDER_LIBRARIES)
	$(if $(CONVERTER_TWIN),install -t "$(DESTDIR)$(PREFIX)/lib" $(CONVERTER_TWIN))
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include" slog2/slog2.h convert/plugin/trace_API.h \
		$(MPE_HEADERS)
	for page in $(MAN_PAGES); do \
		install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/man/man$${page##*.}" $$page || exit; \
	done
