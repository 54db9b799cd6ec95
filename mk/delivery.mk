# Installing and packaging.

.PHONY: install uninstall dist deb static check-delivery

# Some shells pass PREFIX=~/.local on with its tilde.
DESTINATION = $(call quoted,$(DESTDIR)$(if $(filter ~/%,$(PREFIX)),$(PREFIX:~/%=$(HOME)/%),$(PREFIX)))
install_into = packaging/install $(BUILD) $(1) $(foreach file,$(TREE),$(file:$(BUILD)/%=%))

install: all ## Install under DESTDIR and PREFIX; give the same variables as to the build
	$(if $(V),,@)$(call install_into,$(DESTINATION))
	@echo Installed tviewer $(VERSION) in $(DESTINATION)
	@$(or $(NOTE_ON_PACKAGES),:)
	@$(NOTE_ON_PACKAGES)

uninstall: ## Remove what was installed under DESTDIR and PREFIX
	$(if $(V),,@)packaging/uninstall $(DESTINATION)
	@echo Removed tviewer from $(DESTINATION)

TARBALL = $(BUILD)/tviewer-$(VERSION).tar.gz

dist: ## Pack the sources of the last commit into BUILD/tviewer-VERSION.tar.gz
	@test -e .git || { echo 'make dist needs a git checkout' >&2; exit 1; }
	@mkdir -p $(BUILD)
	git --git-dir=.git -c tar.umask=022 archive --prefix=tviewer-$(VERSION)/ -o $(TARBALL) HEAD

deb: all ## Make a Debian package in BUILD; needs dpkg-dev, and no root
	@$(if $(call found,dpkg-shlibdeps),:,echo 'make deb needs dpkg-shlibdeps (Debian: dpkg-dev)' >&2; exit 1)
	@rm -rf $(BUILD)/deb
	@$(call install_into,$(BUILD)/deb/debian/tviewer/usr)
	@packaging/make-deb $(BUILD)/deb $(VERSION) $(BUILD)/tviewer_$(VERSION)_$$(dpkg --print-architecture).deb
	@rm -rf $(BUILD)/deb

# The static viewer is the same objects, with what packaging/static puts in place of the system's files.
STATIC = $(BUILD)/static
STATIC_TERMINALS ?= xterm xterm-256color screen screen-256color tmux tmux-256color linux vt100
STATIC_NCURSES_LIBS = $(call package_flags,--static --libs ncursesw,-lncursesw -ltinfo)

static: $(STATIC)/tviewer ## Link BUILD/static/tviewer, one file that needs no other

$(STATIC)/tviewer: $(VIEWER_CODE) $(call objects,packaging/static/builtins.c) $(STATIC)/tables.o \
		$(BUILD)/link-settings
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -static -s -Wl,--wrap=setlocale,--wrap=nl_langinfo,--wrap=wcwidth \
		-o $@ $(objects_first) $(STATIC_NCURSES_LIBS) -pthread -lm $(LDLIBS)

$(STATIC)/print_tables: $(call objects,packaging/static/print_tables.c)
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(STATIC)/tables.c: $(STATIC)/print_tables
	$(call step,GEN) for name in $(STATIC_TERMINALS); do \
		entry=$$(infocmp -x -0 -q -Q2 $$name) && set -- "$$@" $$name "$$entry" || exit; done && $< "$$@" >$@

$(STATIC)/tables.o: $(STATIC)/tables.c packaging/static/tables.h
	$(call step,CC) $(CC) $(ALL_CFLAGS) -Wno-overlength-strings -c -o $@ $<

check-delivery: ## Install the last commit by every route, away from its sources, and use it
	@tests/delivery/check.sh
