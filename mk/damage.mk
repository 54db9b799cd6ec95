# Damaged copies of real files, given to every command that reads them.

.PHONY: check-damage

TEST_COMMANDS += $(TEST_BIN)/damage
$(TEST_BIN)/damage: $(call objects,tests/damage/*.c) $(SLOG2_CODE)

check-damage: all $(TEST_BIN)/damage ## Damage each file of ../shared/corpus 220 times; ONLY=REGEX picks some
	@BUILD=$(BUILD) tests/damage/run $(call quoted,$(ONLY))
