# Fuzzing the parsers. Each tests/fuzz/NAME_fuzz.c is a harness for libFuzzer.

.PHONY: fuzz fuzz-quick

FUZZ_SECONDS ?= 600
FUZZERS = $(patsubst tests/fuzz/%.c,$(BIN)/%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_NAMES = $(or $(ONLY),$(FUZZERS:$(BIN)/%_fuzz=%))
FUZZ_CFLAGS = -O1 -gline-tables-only -fno-omit-frame-pointer -fsanitize=fuzzer-no-link $(SANITIZERS)
HAVE_LIBFUZZER = $(wildcard $(shell clang --print-runtime-dir 2>/dev/null)/libclang_rt.fuzzer*.a)
MISSING_FOR_FUZZ = $(MISSING_TO_BUILD) $(if $(HAVE_NCURSES),,libncurses-dev) $(if $(HAVE_CMOCKA),,libcmocka-dev) \
	$(call unless_found,clang) $(if $(HAVE_LIBFUZZER),,libclang-rt-dev)
SEED_MAKERS = $(BIN)/tviewer $(BIN)/traceTOslog2 \
	$(addprefix $(TEST_BIN)/,make_trace make_clog2 make_halo_clog2 make_etl_job make_fuzz_seeds)

fuzz: ## Fuzz each parser for FUZZ_SECONDS (600); ONLY=NAME picks one
fuzz-quick: ## Fuzz each parser briefly, with the same inputs every time
fuzz fuzz-quick:
	@$(INSTALL_PACKAGES) $(MISSING_FOR_FUZZ)
	@$(MAKE) $(JOBS) -k $(FUZZ_NAMES:%=fuzzed/%) FUZZ_LENGTH=$(if $(filter fuzz,$@),$(FUZZ_SECONDS),quick) \
		CC=clang BUILD=$(BUILD)/fuzz CFLAGS='$(FUZZ_CFLAGS)' HAVE_MPI=

$(FUZZERS:$(BIN)/%_fuzz=fuzzed/%): fuzzed/%: $(BIN)/%_fuzz $(BUILD)/seeds/grown
	@BUILD=$(BUILD) tests/fuzz/run $* $(FUZZ_LENGTH)

$(BUILD)/seeds/grown: tests/fuzz/seeds/grow $(SEED_MAKERS)
	$(call step,GEN) PATH="$(abspath $(BIN)):$(abspath $(TEST_BIN)):$$PATH" $< $(@D) && touch $@

everything: $(call objects,tests/fuzz/*.c tests/fuzz/support/*.c) $(TEST_BIN)/make_fuzz_seeds

$(TEST_BIN)/make_fuzz_seeds: $(call objects,tests/fuzz/seeds/*.c) $(TEST_SUPPORT) $(TRACE_CODE) $(SLOG2_CODE)
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(objects_first) $(CMOCKA_LIBS) -lm $(LDLIBS)

# A harness links whole commands. Each becomes one object, whose main is NAME_main and whose other
# names are its own, and all of the product calls the system through the fence.
FENCED = $(BUILD)/fenced
FENCE = tests/fuzz/support/fence.symbols

$(FENCED)/converter.o: $(call objects,sync/team/solo/*.c) $(filter %.o,$(CONVERTER_CODE))
$(FENCED)/slog2print.o: $(call objects,slog2/print/*.c)
$(FENCED)/slog2filter.o: $(call objects,slog2/filter/*.c)
$(FENCED)/clog2_print.o: $(call objects,trace/clog2/print/*.c)
$(FENCED)/clog2_join.o: $(call objects,trace/clog2/join/*.c)
$(FENCED)/clog2_repair.o: $(call objects,trace/clog2/repair/*.c)
$(FENCED)/tviewer.o: $(filter-out %/viewer/heap.o %.a,$(VIEWER_CODE))
$(FENCED)/tviewer.o: SHOWN = *

$(FENCED)/%.o: $(FENCE)
	$(call step,LD) $(LD) -r -o $@ $(filter %.o,$^) && $(OBJCOPY) --redefine-syms=$(FENCE) \
		--redefine-sym main=$*_main --wildcard --keep-global-symbol='$(or $(SHOWN),$*_main)' $@

$(FENCED)/trace.a: $(TRACE_CODE)
$(FENCED)/slog2.a: $(SLOG2_CODE)
$(FENCED)/trace.a $(FENCED)/slog2.a: $(FENCE)
	$(call step,AR) $(OBJCOPY) --redefine-syms=$(FENCE) $(filter %.a,$^) $@

$(FUZZERS): $(BIN)/%: $(BUILD)/obj/tests/fuzz/%.o $(call objects,tests/fuzz/support/*.c) \
		$(FENCED)/converter.o $(FENCED)/trace.a $(FENCED)/slog2.a
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $(objects_first) \
		$(NCURSES_LIBS) $(ARCHIVE_LIBS) -lm $(LDLIBS)

$(BIN)/slog2_fuzz $(BIN)/find_fuzz $(BIN)/commands_fuzz: $(FENCED)/tviewer.o
$(BIN)/slog2_fuzz: $(FENCED)/slog2print.o $(FENCED)/slog2filter.o
$(BIN)/clog2_fuzz: $(addprefix $(FENCED)/clog2_,print.o join.o repair.o)
