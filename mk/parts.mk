# What is built from what.

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))
BIN = $(BUILD)/bin
TEST_BIN = $(BUILD)/tests/bin
# With its inner names and common/, for the commands and tests. Users get SLOG2_LIBRARIES.
SLOG2_CODE = $(BUILD)/obj/slog2.a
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

$(SLOG2_CODE): $(call objects,common/*.c slog2/*.c slog2/write/*.c)
$(TRACE_CODE): $(call objects,trace/*.c trace/clog/*.c trace/clog2/*.c trace/etl/*.c trace/etl/msmpi/*.c \
	sync/*.c)
$(TRACE_CODE): $(call objects,trace/archive/*.c trace/otf/$(if $(HAVE_OTF),,absent/)*.c \
	trace/otf2/$(if $(HAVE_OTF2),,absent/)*.c)
$(BUILD)/obj/trace/otf/%.o: PART_CFLAGS = $(OTF_CFLAGS)
$(BUILD)/obj/trace/otf2/%.o: PART_CFLAGS = $(OTF2_CFLAGS)
$(BIN)/slog2print: $(call objects,slog2/print/*.c) $(SLOG2_CODE)
$(BIN)/slog2printrecur: $(BIN)/slog2print
$(BIN)/slog2filter: $(call objects,slog2/filter/*.c) $(SLOG2_CODE)
$(BIN)/slog2updater: $(BIN)/slog2filter
# The converter links no MPI. Under mpiexec it becomes its twin, which does.
CONVERTER_CODE = $(call objects,convert/*.c convert/plugin/*.c convert/textlog/*.c) $(TRACE_CODE) $(SLOG2_CODE)
CONVERTER_TWIN = $(if $(HAVE_MPI),$(BUILD)/lib/traceTOslog2-mpi)
$(BIN)/traceTOslog2: $(call objects,sync/team/solo/*.c) $(CONVERTER_CODE) | $(CONVERTER_TWIN)
$(CONVERTER_TWIN): $(call objects,sync/team/team.c) $(CONVERTER_CODE)
$(BIN)/traceTOslog2 $(CONVERTER_TWIN): PART_LIBS = -ldl -pthread
$(BIN)/clog2TOslog2 $(BIN)/clogTOslog2 $(BIN)/textlogTOslog2 $(BIN)/otfTOslog2: $(BIN)/traceTOslog2
$(BIN)/clog2_print: $(call objects,trace/clog2/print/*.c) $(TRACE_CODE) $(SLOG2_CODE)
$(BIN)/clog2print: $(BIN)/clog2_print
$(BIN)/clog2_join: $(call objects,trace/clog2/join/*.c) $(TRACE_CODE) $(SLOG2_CODE)
$(BIN)/clog2_repair: $(call objects,trace/clog2/repair/*.c) $(TRACE_CODE) $(SLOG2_CODE)
$(BIN)/mpicsync: $(call objects,sync/mpicsync/*.c sync/team/*.c) $(TRACE_CODE) $(SLOG2_CODE)
$(BIN)/etl2otf: $(call objects,convert/etl2otf/*.c sync/team/*.c) $(TRACE_CODE) $(SLOG2_CODE)
$(BIN)/etl2otf: PART_LIBS = $(OTF_LIBS)
$(BUILD)/obj/convert/etl2otf/%.o: PART_CFLAGS = $(OTF_CFLAGS)
$(MPI_COMMANDS) $(CONVERTER_TWIN) $(BUILD)/obj/sync/team/team.o: private COMPILER = $(MPI_COMPILER)
VIEWER_CODE = $(call objects,viewer/*.c viewer/*/*.c viewer/*/*/*.c) $(SLOG2_CODE)
$(BIN)/tviewer: $(VIEWER_CODE)
$(BIN)/tviewer: PART_LIBS = $(NCURSES_LIBS) -pthread
$(BUILD)/obj/viewer/ui/%.o: PART_CFLAGS = $(NCURSES_CFLAGS)

# The libraries live in other people's programs, so they are compiled apart and show only their API.
# MPE's are static, as they always were; libmpilog.so is their shared form, and is only preloaded.
library_objects = $(patsubst %.c,$(BUILD)/$(or $(2),pic)/%.o,$(wildcard $(1)))
LIBMPILOG = $(BUILD)/lib/libmpilog.so
MPE_LIBRARIES = $(addprefix $(BUILD)/lib/,libmpe_nompi.a libmpe_nompi_null.a \
	$(if $(HAVE_MPI),libmpe.a liblmpe.a libmpe_null.a))
# Empty, for old link lines: MPI's Fortran calls reach the wrappers without it.
LIBMPE_F2CMPI = $(BUILD)/lib/libmpe_f2cmpi.a
RECORDER_LIBRARIES = $(MPE_LIBRARIES) $(if $(HAVE_MPI),$(LIBMPILOG) $(LIBMPE_F2CMPI))
LIBRARY_SUPPORT = $(BUILD)/pic/support.a
RECORDER_CORE = $(call library_objects,trace/record/*.c)
RECORDER_WITH_MPI = $(RECORDER_CORE) $(call library_objects,trace/record/job/*.c trace/record/job/mpi/*.c \
	trace/record/mpe/*.c)
RECORDER_WRAPPERS = $(call library_objects,trace/record/wrappers/*.c)

$(BIN)/mpilog: $(call library_objects,$(addprefix trace/record/wrappers/,selection.c call_names.c))
$(BIN)/mpilog: $(call objects,trace/record/launcher/*.c) $(TRACE_CODE) $(SLOG2_CODE) | $(LIBMPILOG)
$(LIBRARY_SUPPORT): $(call library_objects,common/*.c trace/mpe_states.c trace/clog2/*.c)
$(LIBMPILOG): $(call library_objects,trace/record/preload/*.c)
$(LIBMPILOG) $(BUILD)/lib/liblmpe.a: $(RECORDER_WRAPPERS) $(RECORDER_WITH_MPI) $(LIBRARY_SUPPORT)
$(BUILD)/lib/libmpe.a: $(RECORDER_WITH_MPI) $(LIBRARY_SUPPORT)
$(BUILD)/lib/libmpe_nompi.a: $(RECORDER_CORE) $(LIBRARY_SUPPORT) \
	$(call library_objects,trace/record/job/*.c trace/record/solo/*.c trace/record/mpe/*.c,nompi)
MPE_NULL_CODE = $(addprefix trace/record/mpe/,calls.c cargo.c fortran.c null/*.c)
$(BUILD)/lib/libmpe_null.a: $(call library_objects,$(MPE_NULL_CODE))
$(BUILD)/lib/libmpe_nompi_null.a: $(call library_objects,$(MPE_NULL_CODE),nompi)
$(foreach folder,job mpe preload wrappers,$(BUILD)/pic/trace/record/$(folder)/%.o): \
	private COMPILER = $(MPI_COMPILER)
$(BUILD)/pic/trace/record/wrappers/wrappers.o: private PART_CFLAGS = -fexceptions

SLOG2_STATIC = $(BUILD)/lib/libslog2.a
SLOG2_SHARED = $(BUILD)/lib/libslog2.so.$(VERSION)
SLOG2_SONAME = $(BUILD)/lib/libslog2.so.$(firstword $(subst ., ,$(VERSION)))
# Only slog2.pc, which gives an rpath too, leads the linker here. So a bare -lslog2 takes the
# archive, and its program runs although the loader does not know the prefix.
SLOG2_LINK_NAME = $(BUILD)/lib/slog2/libslog2.so
SLOG2_LIBRARIES = $(SLOG2_STATIC) $(SLOG2_SHARED) $(SLOG2_SONAME) $(SLOG2_LINK_NAME)
ONLY_FOR_COMMANDS = $(addprefix slog2/,explain.c header_text.c write/options.c write/summary.c)

$(SLOG2_STATIC) $(SLOG2_SHARED): $(LIBRARY_SUPPORT) \
	$(call library_objects,$(filter-out $(ONLY_FOR_COMMANDS),$(wildcard slog2/*.c slog2/write/*.c)))
$(SLOG2_SONAME): $(SLOG2_SHARED)
$(SLOG2_LINK_NAME): $(SLOG2_SONAME)

UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
SHELL_TESTS = $(wildcard tests/screen/*_test.sh tests/cli/*_test.sh)
TEST_COMMANDS = $(TEST_BIN)/msmpi_tally $(TEST_BIN)/make_trace $(TEST_BIN)/make_clog2 $(TEST_BIN)/make_halo_clog2 $(TEST_BIN)/measure
TEST_COMMANDS += $(TEST_BIN)/measure_keys $(TEST_BIN)/slow_link $(TEST_BIN)/make_etl_job $(TEST_BIN)/etl_stamps
TEST_COMMANDS += $(TEST_BIN)/make_uneven_clog2
TEST_COMMANDS += $(if $(and $(HAVE_OTF),$(HAVE_OTF2)),$(TEST_BIN)/make_archive)
include mk/damage.mk
MPI_EXAMPLES = $(TEST_BIN)/halo $(TEST_BIN)/poll

$(TESTED_CODE): $(call objects,viewer/analysis/*.c viewer/analysis/*/*.c viewer/render/*.c viewer/ui/pace.c)
$(TEST_SUPPORT): $(call objects,tests/support/*.c)
$(TEST_BIN)/make_trace: $(call objects,tests/support/commands/make_trace.c) $(TEST_SUPPORT)
$(TEST_BIN)/make_clog2: $(call objects,tests/support/commands/make_clog2.c) $(TRACE_CODE) $(SLOG2_CODE)
$(TEST_BIN)/make_halo_clog2: $(call objects,tests/examples/make_halo_clog2.c)
$(TEST_BIN)/make_uneven_clog2: $(call objects,tests/support/commands/make_uneven_clog2.c) $(TRACE_CODE) $(SLOG2_CODE)
$(TEST_BIN)/make_etl_job: $(call objects,tests/support/etl_job/*.c) $(SLOG2_CODE)
$(TEST_BIN)/etl_stamps: $(call objects,tests/support/commands/etl_stamps.c) $(TRACE_CODE) $(SLOG2_CODE)
$(TEST_BIN)/msmpi_tally: $(call objects,tests/support/commands/msmpi_tally.c) $(TRACE_CODE) $(SLOG2_CODE)
$(TEST_BIN)/make_archive: $(call objects,tests/support/archives/*.c)
$(TEST_BIN)/make_archive: PART_LIBS = $(ARCHIVE_LIBS)
$(BUILD)/obj/tests/support/archives/%.o: PART_CFLAGS = $(OTF_CFLAGS) $(OTF2_CFLAGS)
$(TEST_BIN)/measure: $(call objects,tests/bench/measure.c)
$(TEST_BIN)/measure_keys: $(call objects,tests/bench/measure_keys.c)
$(TEST_BIN)/slow_link: $(call objects,tests/bench/slow_link.c) $(SLOG2_CODE)
$(TEST_BIN)/measure_keys $(TEST_BIN)/slow_link: PART_LIBS = -lutil
$(UNIT_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(TEST_SUPPORT) $(TESTED_CODE) $(TRACE_CODE) $(SLOG2_CODE)
$(UNIT_TESTS): PART_LIBS = $(CMOCKA_LIBS) -pthread
$(BUILD)/obj/tests/%.o: PART_CFLAGS = $(CMOCKA_CFLAGS)
