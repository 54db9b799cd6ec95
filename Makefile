# Run `make help` for the targets. docs/contributing.md says how to add a command or a test.

CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
BUILD ?= build
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy
VERSION := $(subst ",,$(lastword $(shell grep 'define TVIEWER_VERSION' common/command.h)))

found = $(shell command -v $(firstword $(1)) 2>/dev/null)

# On Debian, plain mpicc may be Open MPI's.
MPICC ?= $(if $(call found,mpicc.mpich),mpicc.mpich,mpicc)
MPIEXEC ?= $(subst mpicc,mpiexec,$(MPICC))
# The wrappers of MPICH and Open MPI follow a CC that was asked for.
MPI_COMPILER = $(if $(filter default,$(origin CC)),,MPICH_CC='$(CC)' OMPI_CC='$(CC)') $(MPICC)

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wundef -Wvla -Wwrite-strings
LANGUAGE = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I.
ALL_CFLAGS = $(LANGUAGE) $(PART_CFLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all demo test bench examples clean help

include mk/setup.mk mk/libraries.mk mk/parts.mk mk/rules.mk mk/tree.mk

# What follows an installation runs in a second make, which looks for the libraries afresh.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

all: $(TREE) ## Build what can be built; install nothing
	@$(if $(HAVE_NCURSES),:,echo 'Skipped tviewer: it needs ncursesw (Debian: libncurses-dev).')
	@$(if $(HAVE_MPI),:,echo 'Skipped mpilog, mpicsync and etl2otf: they need MPI (Debian: mpich libmpich-dev).')
	@$(if $(HAVE_OTF),:,echo 'Skipped etl2otf and the OTF reader: they need OTF (Debian: libopen-trace-format-dev zlib1g-dev).')
	@$(if $(HAVE_OTF2),:,echo 'Skipped the OTF2 reader: it needs OTF2 3 (Debian: libopen-trace-format2-dev).')

demo: packages-for-demo ## Install what is missing; build, record, convert and view an example
	@$(MAKE) $(JOBS) $(addprefix $(BIN)/,mpilog clog2TOslog2 tviewer) $(TEST_BIN)/halo
	$(MPIEXEC) -n 4 $(BIN)/mpilog -o $(BUILD)/halo $(TEST_BIN)/halo 20 15000 </dev/null
	$(BIN)/clog2TOslog2 -q $(BUILD)/halo.clog2
	$(BIN)/tviewer $(BUILD)/halo.slog2

test: ## Install what is missing and run the tests; ONLY=WORD picks files by name
	@$(INSTALL_PACKAGES) $(MISSING_FOR_TEST)
	@$(MAKE) $(JOBS) test-programs
	@BUILD=$(BUILD) tests/run \
		$(foreach file,$(SHELL_TESTS) $(UNIT_TESTS),$(if $(findstring $(or $(ONLY),_test),$(file)),$(file)))

bench: $(COMMANDS) $(OTHER_NAMES) $(TEST_COMMANDS) examples ## Measure beside MPE's tools; ONLY=SUBJECT picks one
	@BUILD=$(BUILD) tests/bench/run $(ONLY)

examples: $(MPI_EXAMPLES) ## Build the example MPI programs with MPICC

clean: ## Remove all that was built, the benchmark's inputs too
	rm -rf $(BUILD)

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-15s %s\n", $$1, $$2 }' $(filter-out %.d,$(MAKEFILE_LIST))
	@echo 'Variables: CC CPPFLAGS CFLAGS LDFLAGS LDLIBS MPICC MPIEXEC PREFIX DESTDIR BUILD PACKAGES_DIR; V=1 shows commands'

include mk/delivery.mk mk/checks.mk mk/coverage.mk mk/fuzz.mk
