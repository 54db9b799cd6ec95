# How many of the lines the tests run.

.PHONY: coverage

COVERED_FOLDERS = slog2 trace sync convert
LEAST_COVERAGE = 90
COVERAGE_CFLAGS = -O1 --coverage -fprofile-update=atomic -include tests/support/room_for_counts.h

coverage: ## Run the tests, and list the lines that they miss in BUILD/coverage/missed.txt
	@find $(BUILD)/coverage -name '*.gcda' -delete 2>/dev/null || true
	@TEST_TIMEOUT=$${TEST_TIMEOUT:-900} $(MAKE) test CC=gcc BUILD=$(BUILD)/coverage CFLAGS='$(COVERAGE_CFLAGS)'
	@tests/support/count-lines $(BUILD)/coverage $(LEAST_COVERAGE) $(COVERED_FOLDERS)
