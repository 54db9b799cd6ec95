# How it is built.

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
