# Targets for developers.

.PHONY: test-programs everything test-sanitized lint format \
	check-format check-tidy check-warnings check-shell check-man

FOLDERS = $(wildcard common slog2 trace sync convert viewer packaging tests)
C_FILES = $(sort $(shell find $(FOLDERS) -name '*.[ch]'))
SCRIPTS = $(shell grep -rlIE '^.(!.*sh$$| shellcheck shell=)' .ci completion packaging setup tests) $(wildcard docs/*-picture*)
SANITIZERS = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

test-programs: all $(COMMANDS) $(TEST_COMMANDS) $(UNIT_TESTS) examples
everything: test-programs

test-sanitized: ## Run the tests under ASan and UBSan
	@TEST_TIMEOUT=$${TEST_TIMEOUT:-900} $(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS)'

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
	@mandoc -Tlint $(MAN_PAGES) </dev/null

check-warnings: ## Build everything with gcc and clang, with warnings as errors
	@$(MAKE) -s everything CC=gcc BUILD=$(BUILD)/gcc CFLAGS='-O2 -Werror' V=1
	@$(MAKE) -s everything CC=clang BUILD=$(BUILD)/clang CFLAGS='-O2 -Werror' V=1

check-tidy: $(addprefix tidy/,$(filter %.c,$(C_FILES))) ## Run clang-tidy; tidy/FILE does one file

# Even with --quiet it counts the warnings that it hid, so a clean file's output is dropped.
tidy/%: %
	@report=$$(clang-tidy --quiet $< -- $(LANGUAGE) $(NCURSES_CFLAGS) $(CMOCKA_CFLAGS) \
		-Itrace/record/mpe $(MPI_INCLUDES) $(OTF_CFLAGS) $(OTF2_CFLAGS) $(CPPFLAGS) 2>&1) || \
		{ printf '%s\n' "$$report"; exit 1; }
