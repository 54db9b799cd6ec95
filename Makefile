# Run `make help` for the targets. docs/contributing.md says how to add a command or a test.

CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
BUILD ?= build
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy

found = $(shell command -v $(firstword $(1)) 2>/dev/null)

# On Debian, plain mpicc may be Open MPI's.
MPICC ?= $(if $(call found,mpicc.mpich),mpicc.mpich,mpicc)
MPIEXEC ?= $(subst mpicc,mpiexec,$(MPICC))
# MPICH's wrapper follows a CC that was asked for.
MPI_COMPILER = $(if $(filter default,$(origin CC)),,MPICH_CC='$(CC)') $(MPICC)

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wundef -Wvla -Wwrite-strings
LANGUAGE = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I.
ALL_CFLAGS = $(LANGUAGE) $(PART_CFLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all help install clean demo test bench test-programs examples everything \
	lint format check-format check-tidy check-warnings check-shell check-man test-sanitized

# Libraries that may be absent

# $(call links,HEADER,EXPRESSION,FLAGS[,COMPILER]) is "yes" if a program that uses them builds.
links = $(shell echo 'int main(void) { return !$(2); }' | $(or $(4),$(CC)) $(CPPFLAGS) $(LDFLAGS) \
	-include $(1) -x c - -x none -o /dev/null $(3) 2>/dev/null && echo yes)
package_flags = $(shell $(PKG_CONFIG) $(1) 2>/dev/null || echo $(2))

NCURSES_CFLAGS := -DNCURSES_WIDECHAR=1 $(call package_flags,--cflags ncursesw)
NCURSES_LIBS := $(call package_flags,--libs ncursesw,-lncursesw)
HAVE_NCURSES := $(call links,curses.h,add_wch(0),$(NCURSES_CFLAGS) $(NCURSES_LIBS))
system_includes = $(patsubst -I%,-isystem %,$(1))
OTF_CFLAGS := $(call system_includes,$(shell otfconfig --includes 2>/dev/null))
OTF_LIBS := $(shell otfconfig --libs 2>/dev/null || echo -lopen-trace-format) -lz
HAVE_OTF := $(call links,otf.h,OTF_FileManager_open(1),-include zlib.h $(OTF_CFLAGS) $(OTF_LIBS))
OTF2_CFLAGS := $(call system_includes,$(call package_flags,--cflags otf2))
OTF2_LIBS := $(call package_flags,--libs otf2,-lopen-trace-format2) -lm
# Only version 3 and later have these flags.
HAVE_OTF2 := $(call links,otf2/otf2.h,OTF2_Reader_Open("") + OTF2_COMM_FLAG_NONE,$(OTF2_CFLAGS) $(OTF2_LIBS))
ARCHIVE_LIBS = -Wl,--as-needed $(if $(HAVE_OTF),$(OTF_LIBS)) $(if $(HAVE_OTF2),$(OTF2_LIBS))
CMOCKA_CFLAGS = $(call package_flags,--cflags cmocka)
CMOCKA_LIBS = $(call package_flags,--libs cmocka,-lcmocka)
HAVE_CMOCKA = $(call links,tests/support/unit.h,&print_message,$(CMOCKA_CFLAGS) $(CMOCKA_LIBS))
HAVE_MPI := $(call links,mpi.h,MPI_Finalize(),,$(MPI_COMPILER))
MPI_INCLUDES = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(MPICC) -show 2>/dev/null)))

# What is built from what

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))
BIN = $(BUILD)/bin
TEST_BIN = $(BUILD)/tests/bin
LIBSLOG2 = $(BUILD)/lib/libslog2.a
TRACE_CODE = $(BUILD)/obj/trace.a
TESTED_CODE = $(BUILD)/tests/tested.a
TEST_SUPPORT = $(BUILD)/tests/support.a

COMMANDS = $(addprefix $(BIN)/,tviewer slog2print slog2filter traceTOslog2 \
	clog2_print clog2_join clog2_repair mpilog) $(MPI_COMMANDS)
OTHER_NAMES = $(addprefix $(BIN)/,slog2printrecur slog2updater \
	clog2TOslog2 clogTOslog2 textlogTOslog2 otfTOslog2 clog2print)
MPI_COMMANDS = $(BIN)/mpicsync $(BIN)/etl2otf
SKIPPED = $(if $(HAVE_NCURSES),,$(BIN)/tviewer) $(if $(HAVE_MPI),,$(MPI_COMMANDS) $(BIN)/mpilog) \
	$(if $(HAVE_OTF),,$(BIN)/etl2otf)
BUILT_COMMANDS = $(filter-out $(SKIPPED),$(COMMANDS))

$(LIBSLOG2): $(call objects,common/*.c slog2/*.c slog2/write/*.c)
$(TRACE_CODE): $(call objects,trace/*.c trace/clog/*.c trace/clog2/*.c trace/etl/*.c trace/etl/msmpi/*.c \
	sync/*.c)
$(TRACE_CODE): $(call objects,trace/archive/*.c trace/otf/$(if $(HAVE_OTF),,absent/)*.c \
	trace/otf2/$(if $(HAVE_OTF2),,absent/)*.c)
$(BUILD)/obj/trace/otf/%.o: PART_CFLAGS = $(OTF_CFLAGS)
$(BUILD)/obj/trace/otf2/%.o: PART_CFLAGS = $(OTF2_CFLAGS)
$(BIN)/slog2print: $(call objects,slog2/print/*.c) $(LIBSLOG2)
$(BIN)/slog2printrecur: $(BIN)/slog2print
$(BIN)/slog2filter: $(call objects,slog2/filter/*.c) $(LIBSLOG2)
$(BIN)/slog2updater: $(BIN)/slog2filter
# The converter links no MPI. Under mpiexec it becomes its twin, which does.
CONVERTER_CODE = $(call objects,convert/*.c convert/plugin/*.c convert/textlog/*.c) $(TRACE_CODE) $(LIBSLOG2)
CONVERTER_TWIN = $(if $(HAVE_MPI),$(BUILD)/lib/traceTOslog2-mpi)
$(BIN)/traceTOslog2: $(call objects,sync/team/solo/*.c) $(CONVERTER_CODE) | $(CONVERTER_TWIN)
$(CONVERTER_TWIN): $(call objects,sync/team/team.c) $(CONVERTER_CODE)
$(BIN)/traceTOslog2 $(CONVERTER_TWIN): PART_LIBS = -ldl -pthread
$(BIN)/clog2TOslog2 $(BIN)/clogTOslog2 $(BIN)/textlogTOslog2 $(BIN)/otfTOslog2: $(BIN)/traceTOslog2
$(BIN)/clog2_print: $(call objects,trace/clog2/print/*.c) $(TRACE_CODE) $(LIBSLOG2)
$(BIN)/clog2print: $(BIN)/clog2_print
$(BIN)/clog2_join: $(call objects,trace/clog2/join/*.c) $(TRACE_CODE) $(LIBSLOG2)
$(BIN)/clog2_repair: $(call objects,trace/clog2/repair/*.c) $(TRACE_CODE) $(LIBSLOG2)
$(BIN)/mpicsync: $(call objects,sync/mpicsync/*.c sync/team/*.c) $(TRACE_CODE) $(LIBSLOG2)
$(BIN)/etl2otf: $(call objects,convert/etl2otf/*.c sync/team/*.c) $(TRACE_CODE) $(LIBSLOG2)
$(BIN)/etl2otf: PART_LIBS = $(OTF_LIBS)
$(BUILD)/obj/convert/etl2otf/%.o: PART_CFLAGS = $(OTF_CFLAGS)
$(MPI_COMMANDS) $(CONVERTER_TWIN) $(BUILD)/obj/sync/team/team.o: private COMPILER = $(MPI_COMPILER)
$(BIN)/tviewer: $(call objects,viewer/*.c viewer/*/*.c viewer/*/*/*.c) $(LIBSLOG2)
$(BIN)/tviewer: PART_LIBS = $(NCURSES_LIBS) -pthread
$(BUILD)/obj/viewer/ui/%.o: PART_CFLAGS = $(NCURSES_CFLAGS)

# The recorder lives in other people's programs, so it is compiled apart and shows only its API.
recorder_objects = $(patsubst %.c,$(BUILD)/$(or $(2),pic)/%.o,$(wildcard $(1)))
LIBMPILOG = $(BUILD)/lib/libmpilog.so
MPE_LIBRARIES = $(addprefix $(BUILD)/lib/,libmpe_nompi.a libmpe_nompi_null.a \
	$(if $(HAVE_MPI),libmpe.a liblmpe.a libmpe_null.a))
# Empty, for old link lines: MPI's Fortran calls reach the wrappers without it.
LIBMPE_F2CMPI = $(BUILD)/lib/libmpe_f2cmpi.a
RECORDER_LIBRARIES = $(MPE_LIBRARIES) $(if $(HAVE_MPI),$(LIBMPILOG) $(LIBMPE_F2CMPI))
MPE_HEADERS = $(addprefix $(BUILD)/include/,$(notdir $(wildcard trace/record/mpe/mpe*.h)))
RECORDER_SUPPORT = $(BUILD)/pic/support.a
RECORDER_CORE = $(call recorder_objects,trace/record/*.c)
RECORDER_WITH_MPI = $(RECORDER_CORE) $(call recorder_objects,trace/record/job/*.c trace/record/job/mpi/*.c \
	trace/record/mpe/*.c)
RECORDER_WRAPPERS = $(call recorder_objects,trace/record/wrappers/*.c)

$(BIN)/mpilog: $(call recorder_objects,$(addprefix trace/record/wrappers/,selection.c call_names.c))
$(BIN)/mpilog: $(call objects,trace/record/launcher/*.c) $(TRACE_CODE) $(LIBSLOG2) | $(LIBMPILOG)
$(RECORDER_SUPPORT): $(call recorder_objects,common/*.c trace/mpe_states.c trace/clog2/*.c)
$(LIBMPILOG): $(call recorder_objects,trace/record/preload/*.c)
$(LIBMPILOG) $(BUILD)/lib/liblmpe.a: $(RECORDER_WRAPPERS) $(RECORDER_WITH_MPI) $(RECORDER_SUPPORT)
$(BUILD)/lib/libmpe.a: $(RECORDER_WITH_MPI) $(RECORDER_SUPPORT)
$(BUILD)/lib/libmpe_nompi.a: $(RECORDER_CORE) $(RECORDER_SUPPORT) \
	$(call recorder_objects,trace/record/job/*.c trace/record/solo/*.c trace/record/mpe/*.c,nompi)
MPE_NULL_CODE = $(addprefix trace/record/mpe/,calls.c cargo.c fortran.c null/*.c)
$(BUILD)/lib/libmpe_null.a: $(call recorder_objects,$(MPE_NULL_CODE))
$(BUILD)/lib/libmpe_nompi_null.a: $(call recorder_objects,$(MPE_NULL_CODE),nompi)
$(foreach folder,job mpe preload wrappers,$(BUILD)/pic/trace/record/$(folder)/%.o): \
	private COMPILER = $(MPI_COMPILER)

UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
SHELL_TESTS = $(wildcard tests/screen/*_test.sh tests/cli/*_test.sh)
TEST_COMMANDS = $(TEST_BIN)/msmpi_tally $(TEST_BIN)/make_trace $(TEST_BIN)/make_clog2 $(TEST_BIN)/make_halo_clog2 $(TEST_BIN)/measure
TEST_COMMANDS += $(TEST_BIN)/measure_keys $(TEST_BIN)/slow_link $(TEST_BIN)/make_etl_job $(TEST_BIN)/etl_stamps
TEST_COMMANDS += $(TEST_BIN)/make_uneven_clog2
TEST_COMMANDS += $(if $(and $(HAVE_OTF),$(HAVE_OTF2)),$(TEST_BIN)/make_archive)
MPI_EXAMPLES = $(TEST_BIN)/halo $(TEST_BIN)/poll

$(TESTED_CODE): $(call objects,viewer/analysis/*.c viewer/analysis/*/*.c viewer/render/*.c viewer/ui/pace.c)
$(TEST_SUPPORT): $(call objects,tests/support/*.c)
$(TEST_BIN)/make_trace: $(call objects,tests/support/commands/make_trace.c) $(TEST_SUPPORT)
$(TEST_BIN)/make_clog2: $(call objects,tests/support/commands/make_clog2.c) $(TRACE_CODE) $(LIBSLOG2)
$(TEST_BIN)/make_halo_clog2: $(call objects,tests/examples/make_halo_clog2.c)
$(TEST_BIN)/make_uneven_clog2: $(call objects,tests/support/commands/make_uneven_clog2.c) $(TRACE_CODE) $(LIBSLOG2)
$(TEST_BIN)/make_etl_job: $(call objects,tests/support/etl_job/*.c) $(LIBSLOG2)
$(TEST_BIN)/etl_stamps: $(call objects,tests/support/commands/etl_stamps.c) $(TRACE_CODE) $(LIBSLOG2)
$(TEST_BIN)/msmpi_tally: $(call objects,tests/support/commands/msmpi_tally.c) $(TRACE_CODE) $(LIBSLOG2)
$(TEST_BIN)/make_archive: $(call objects,tests/support/archives/*.c)
$(TEST_BIN)/make_archive: PART_LIBS = $(ARCHIVE_LIBS)
$(BUILD)/obj/tests/support/archives/%.o: PART_CFLAGS = $(OTF_CFLAGS) $(OTF2_CFLAGS)
$(TEST_BIN)/measure: $(call objects,tests/bench/measure.c)
$(TEST_BIN)/measure_keys: $(call objects,tests/bench/measure_keys.c)
$(TEST_BIN)/slow_link: $(call objects,tests/bench/slow_link.c) $(LIBSLOG2)
$(TEST_BIN)/measure_keys $(TEST_BIN)/slow_link: PART_LIBS = -lutil
$(UNIT_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(TEST_SUPPORT) $(TESTED_CODE) $(TRACE_CODE) $(LIBSLOG2)
$(UNIT_TESTS): PART_LIBS = $(CMOCKA_LIBS) -pthread
$(BUILD)/obj/tests/%.o: PART_CFLAGS = $(CMOCKA_CFLAGS)

# How it is built

COMPILER = $(CC)

# Begins a command that makes $@. V=1 shows the whole command.
step = $(if $(V),,@printf '  %-5s %s\n' $(1) $@ && )mkdir -p $(@D) &&
quoted = '$(subst ','\'',$(1))'

# Everything depends on this record of the settings, which is rewritten when they differ from it.
SETTINGS := $(strip $(CC) $(MPICC) $(ALL_CFLAGS) $(LDFLAGS) $(LDLIBS) $(ARCHIVE_LIBS))
ifneq ($(SETTINGS),$(shell cat $(BUILD)/settings 2>/dev/null))
.PHONY: $(BUILD)/settings
endif
$(BUILD)/settings:
	@mkdir -p $(@D) && printf '%s\n' $(call quoted,$(SETTINGS)) >$@

$(BUILD)/obj/%.o: %.c $(BUILD)/settings
	$(call step,CC) $(COMPILER) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

RECORDER_CFLAGS = $(ALL_CFLAGS) -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections

$(BUILD)/pic/%.o: %.c $(BUILD)/settings
	$(call step,CC) $(COMPILER) $(RECORDER_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/nompi/%.o: %.c $(BUILD)/settings
	$(call step,CC) $(CC) $(RECORDER_CFLAGS) -DCLOG_NOMPI -MMD -MP -c -o $@ $<

objects_first = $(filter %.o,$^) $(filter %.a,$^)

$(LIBMPILOG):
	$(call step,LD) $(MPI_COMPILER) $(CFLAGS) $(LDFLAGS) -shared -Wl,--gc-sections -o $@ \
		$(objects_first) -ldl -pthread -lm $(LDLIBS)

# One object, in which all but the API is local and so cannot clash with the program's names.
$(MPE_LIBRARIES):
	$(call step,AR) $(CC) -r -nostdlib -o $(@:.a=.o) $(objects_first) && \
		$(OBJCOPY) --localize-hidden $(@:.a=.o) && rm -f $@ && $(AR) qcs $@ $(@:.a=.o) && rm $(@:.a=.o)

$(BUILD)/include/%.h: trace/record/mpe/%.h
	$(call step,CP) cp $< $@

$(LIBSLOG2) $(TRACE_CODE) $(TESTED_CODE) $(TEST_SUPPORT) $(RECORDER_SUPPORT) $(LIBMPE_F2CMPI):
	$(call step,AR) rm -f $@ && $(AR) qcs $@ $^

$(COMMANDS) $(CONVERTER_TWIN) $(TEST_COMMANDS) $(UNIT_TESTS):
	$(call step,LD) $(COMPILER) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PART_LIBS) \
		$(if $(filter $(TRACE_CODE),$^),$(ARCHIVE_LIBS)) -lm $(LDLIBS)

$(OTHER_NAMES):
	$(call step,LN) ln -sf $(<F) $@

$(MPI_EXAMPLES): $(TEST_BIN)/%: tests/examples/%.c $(BUILD)/settings
	$(call step,MPICC) $(MPICC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $< $(LDLIBS)

-include $(shell find $(addprefix $(BUILD)/,obj pic nompi) -name '*.d' 2>/dev/null)

# The Debian packages that each target needs and this machine lacks

unless_found = $(if $(call found,$(1)),,$(or $(2),$(1)))
MISSING_TO_BUILD = $(if $(call links,stdio.h,puts(""),),,gcc libc6-dev)
MISSING_FOR_DEMO = $(MISSING_TO_BUILD) $(if $(HAVE_NCURSES),,libncurses-dev) \
	$(if $(HAVE_MPI),,mpich libmpich-dev)
MISSING_FOR_TEST = $(MISSING_FOR_DEMO) $(if $(HAVE_CMOCKA),,libcmocka-dev) \
	$(call unless_found,tmux) $(call unless_found,jq) $(call unless_found,strace) $(call unless_found,xz,xz-utils) \
	$(call unless_found,xmllint,libxml2-utils) $(call unless_found,dot,graphviz) \
	$(call unless_found,gfortran) $(call unless_found,g++) $(call unless_found,NPmpich2,netpipe-mpich2) \
	$(if $(HAVE_OTF),,libopen-trace-format-dev zlib1g-dev) $(call unless_found,otfprint,otf-trace) \
	$(if $(HAVE_OTF2),,libopen-trace-format2-dev) $(call unless_found,$(PKG_CONFIG),pkg-config)
MISSING_FOR_LINT = $(MISSING_FOR_TEST) \
	$(foreach tool,gcc clang clang-format clang-tidy shellcheck mandoc,$(call unless_found,$(tool)))
INSTALL_PACKAGES = tests/support/install-packages

# What follows an installation runs in a second make, which looks for the libraries afresh.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

# Targets for users

all: $(LIBSLOG2) $(RECORDER_LIBRARIES) $(MPE_HEADERS) $(BUILT_COMMANDS) $(OTHER_NAMES) ## Build what can be built; install nothing
	@$(if $(HAVE_NCURSES),:,echo 'Skipped tviewer: it needs ncursesw (Debian: libncurses-dev).')
	@$(if $(HAVE_MPI),:,echo 'Skipped mpilog, mpicsync and etl2otf: they need MPI (Debian: mpich libmpich-dev).')
	@$(if $(HAVE_OTF),:,echo 'Skipped etl2otf and the OTF reader: they need OTF (Debian: libopen-trace-format-dev zlib1g-dev).')
	@$(if $(HAVE_OTF2),:,echo 'Skipped the OTF2 reader: it needs OTF2 3 (Debian: libopen-trace-format2-dev).')

demo: ## Install what is missing; build, record, convert and view an example
	@$(INSTALL_PACKAGES) $(MISSING_FOR_DEMO)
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

examples: $(MPI_EXAMPLES) ## Build the example MPI programs with MPICC

clean: ## Remove all that was built, the benchmark's inputs too
	rm -rf $(BUILD)

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-15s %s\n", $$1, $$2 }' Makefile
	@echo 'Variables: CC CPPFLAGS CFLAGS LDFLAGS LDLIBS MPICC MPIEXEC PREFIX DESTDIR BUILD; V=1 shows commands'

# Targets for developers

FOLDERS = $(wildcard common slog2 trace sync convert viewer tests)
C_FILES = $(sort $(shell find $(FOLDERS) -name '*.[ch]'))
SCRIPTS = $(shell grep -rlIE '^.(!.*sh$$| shellcheck shell=)' .ci tests) $(wildcard docs/*-picture*)
MAN_PAGES = $(wildcard man/*.[1-9])
SANITIZERS = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

test-programs: all $(COMMANDS) $(TEST_COMMANDS) $(UNIT_TESTS) examples
everything: test-programs

test-sanitized: ## Run the tests under ASan and UBSan
	@$(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS)'

lint: ## Install what is missing and run every check-* below
	@$(INSTALL_PACKAGES) $(MISSING_FOR_LINT)
	@$(MAKE) $(JOBS) -k -O check-format check-shell check-man check-warnings check-tidy

format: ## Format the C code in place
	@clang-format -i $(C_FILES)

check-format: ## Check the C code's format
	@clang-format --dry-run --Werror $(C_FILES)

check-shell: ## Run shellcheck on the scripts
	@shellcheck --external-sources --source-path=SCRIPTDIR $(SCRIPTS)

check-man: ## Run mandoc's lint on the man pages
	@mandoc -Tlint -Wwarning $(MAN_PAGES) </dev/null

check-warnings: ## Build everything with gcc and clang, with warnings as errors
	@$(MAKE) -s everything CC=gcc BUILD=$(BUILD)/gcc CFLAGS='-O2 -Werror' V=1
	@$(MAKE) -s everything CC=clang BUILD=$(BUILD)/clang CFLAGS='-O2 -Werror' V=1

check-tidy: $(addprefix tidy/,$(filter %.c,$(C_FILES))) ## Run clang-tidy; tidy/FILE does one file

# Even with --quiet it counts the warnings that it hid, so a clean file's output is dropped.
tidy/%: %
	@report=$$(clang-tidy --quiet $< -- $(LANGUAGE) $(NCURSES_CFLAGS) $(CMOCKA_CFLAGS) \
		-Itrace/record/mpe $(MPI_INCLUDES) $(OTF_CFLAGS) $(OTF2_CFLAGS) $(CPPFLAGS) 2>&1) || \
		{ printf '%s\n' "$$report"; exit 1; }
