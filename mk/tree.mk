# All that is installed. It lies in BUILD as it will in PREFIX, and no file holds the name of either.

# $(call copy,FOLDER,FILES) names the files' copies in that folder of BUILD, and makes their rules.
copy = $(foreach file,$(2),$(BUILD)/$(1)/$(notdir $(file))$(eval $(BUILD)/$(1)/$(notdir $(file)): $(file)))

MAN_PAGES = $(wildcard man/*.[1-9])
INSTALLED_PAGES = $(filter-out $(patsubst $(BIN)/%,man/%.1,$(SKIPPED)),$(MAN_PAGES))
COPIES := $(call copy,include,slog2/slog2.h convert/plugin/trace_API.h $(wildcard trace/record/mpe/mpe*.h)) \
	$(foreach section,1 3 5 7,$(call copy,share/man/man$(section),$(filter %.$(section),$(INSTALLED_PAGES)))) \
	$(call copy,share/doc/tviewer,README.md LICENSE) \
	$(call copy,share/doc/tviewer/docs,$(wildcard docs/*.md)) \
	$(call copy,share/doc/tviewer/docs/pictures,$(wildcard docs/pictures/*)) \
	$(call copy,share/tviewer,completion/tviewer.bash tests/data/halo16.slog2)
# $(call function_pages,PAGE,HEADERS) names a link to the page for each function, and makes their rules.
MAN3 = $(BUILD)/share/man/man3
function_pages = $(foreach name,$(sort $(shell grep -ohP '\b(slog2|MPE|TRACE)_\w+(?=\x28)' $(2))),\
	$(MAN3)/$(name).3$(eval $(MAN3)/$(name).3: $(MAN3)/$(1).3))
FUNCTION_PAGES := $(call function_pages,slog2,slog2/slog2.h) $(call function_pages,trace_API,convert/plugin/trace_API.h) \
	$(call function_pages,mpe_log,trace/record/mpe/mpe*.h)
COMPLETIONS = $(patsubst $(BIN)/%,$(BUILD)/share/bash-completion/completions/%,$(BUILT_COMMANDS) $(OTHER_NAMES))
PKG_CONFIG_FILES = $(addprefix $(BUILD)/lib/pkgconfig/,slog2.pc $(if $(HAVE_MPI),mpe.pc))

TREE = $(BUILT_COMMANDS) $(OTHER_NAMES) $(CONVERTER_TWIN) $(SLOG2_LIBRARIES) $(RECORDER_LIBRARIES) \
	$(PKG_CONFIG_FILES) $(COPIES) $(FUNCTION_PAGES) $(COMPLETIONS)

# A page that is a link to another stays one.
$(COPIES):
	@mkdir -p $(@D) && cp -P --remove-destination $< $@

$(FUNCTION_PAGES):
	@ln -sf $(<F) $@

$(COMPLETIONS): $(BUILD)/share/tviewer/tviewer.bash
	@mkdir -p $(@D) && ln -sf ../../tviewer/$(<F) $@

$(PKG_CONFIG_FILES): $(BUILD)/lib/pkgconfig/%: packaging/%.in common/command.h
	$(call step,GEN) sed 's/@VERSION@/$(VERSION)/' $< >$@
