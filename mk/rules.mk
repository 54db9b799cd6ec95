# How it is built.

COMPILER = $(CC)

# Begins a command that makes $@. V=1 shows the whole command.
step = $(if $(V),,@printf '  %-5s %s\n' $(1) $@ && )mkdir -p $(@D) &&
quoted = '$(subst ','\'',$(1))'

# $(call record,FILE,VARIABLE): FILE holds the variable's value, and is rewritten when that differs.
define record
ifneq ($$($(2)),$$(shell cat $(1) 2>/dev/null))
.PHONY: $(1)
endif
$(1):
	@mkdir -p $$(@D) && printf '%s\n' $$(call quoted,$$($(2))) >$$@
endef

# Objects depend on the first record, and what is made of them on the second.
COMPILE_SETTINGS := $(strip $(CC) $(MPICC) $(ALL_CFLAGS))
LINK_SETTINGS := $(strip $(LDFLAGS) $(LDLIBS) $(NCURSES_LIBS) $(ARCHIVE_LIBS))
$(eval $(call record,$(BUILD)/settings,COMPILE_SETTINGS))
$(eval $(call record,$(BUILD)/link-settings,LINK_SETTINGS))

$(BUILD)/obj/%.o: %.c $(BUILD)/settings
	$(call step,CC) $(COMPILER) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

# Code that lives in other people's programs. objcopy cannot hide names in an object made for LTO.
LIBRARY_CFLAGS = $(ALL_CFLAGS) -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections -fno-lto

$(BUILD)/pic/%.o: %.c $(BUILD)/settings
	$(call step,CC) $(COMPILER) $(LIBRARY_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/nompi/%.o: %.c $(BUILD)/settings
	$(call step,CC) $(CC) $(LIBRARY_CFLAGS) -DCLOG_NOMPI -MMD -MP -c -o $@ $<

objects_first = $(filter %.o,$^) $(filter %.a,$^)

$(LIBMPILOG): $(BUILD)/link-settings
	$(call step,LD) $(MPI_COMPILER) $(CFLAGS) $(LDFLAGS) -shared -Wl,--gc-sections -o $@ \
		$(objects_first) -ldl -pthread -lm $(LDLIBS)

$(SLOG2_SHARED): $(BUILD)/link-settings
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,--gc-sections,-soname,$(notdir $(SLOG2_SONAME)) \
		-o $@ $(objects_first) -lm $(LDLIBS)

# One object, in which all but the API is local and so cannot clash with the program's names.
# It keeps no section groups, since a local name must not point into one that the linker drops.
$(SLOG2_STATIC) $(MPE_LIBRARIES):
	$(call step,AR) $(CC) -r -nostdlib -Wl,--force-group-allocation -o $(@:.a=.o) $(objects_first) && \
		$(OBJCOPY) --localize-hidden $(@:.a=.o) && rm -f $@ && $(AR) qcs $@ $(@:.a=.o) && rm $(@:.a=.o)

# Its members depend on which libraries were found.
$(TRACE_CODE): $(BUILD)/link-settings
$(SLOG2_CODE) $(TRACE_CODE) $(TESTED_CODE) $(TEST_SUPPORT) $(LIBRARY_SUPPORT) $(LIBMPE_F2CMPI):
	$(call step,AR) rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

$(COMMANDS) $(CONVERTER_TWIN) $(TEST_COMMANDS) $(UNIT_TESTS): $(BUILD)/link-settings
	$(call step,LD) $(COMPILER) $(CFLAGS) $(LDFLAGS) -o $@ $(objects_first) $(PART_LIBS) \
		$(if $(filter $(TRACE_CODE),$^),$(ARCHIVE_LIBS)) -lm $(LDLIBS)

$(OTHER_NAMES) $(SLOG2_SONAME):
	$(call step,LN) ln -sf $(<F) $@

$(SLOG2_LINK_NAME):
	$(call step,LN) ln -sf ../$(<F) $@

$(MPI_EXAMPLES): $(TEST_BIN)/%: tests/examples/%.c $(BUILD)/settings $(BUILD)/link-settings
	$(call step,MPICC) $(MPICC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $< $(LDLIBS)

-include $(shell find $(addprefix $(BUILD)/,obj pic nompi) -name '*.d' 2>/dev/null)
