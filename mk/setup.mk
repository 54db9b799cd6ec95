# The Debian packages that each target needs and this machine lacks, and where they go without root.

INSTALL_PACKAGES = setup/install-packages

# Exported, so that the builds in BUILD's subfolders share it.
override PACKAGES_DIR := $(abspath $(or $(PACKAGES_DIR),$(BUILD)/packages))
export PACKAGES_DIR
export PATH := $(PACKAGES_DIR)/bin:$(PATH)
# Before make 4.4, the shell function does not see what is exported.
SHELL := $(or $(wildcard $(PACKAGES_DIR)/sh),$(SHELL))
NOTE_ON_PACKAGES = $(if $(wildcard $(PACKAGES_DIR)/sh),echo 'It loads libraries from $(PACKAGES_DIR): keep that folder.')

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

.PHONY: packages-for-demo check-bare-root

# A target of its own, so that the demo's recipe chooses its mpiexec afterwards.
packages-for-demo:
	@$(INSTALL_PACKAGES) $(MISSING_FOR_DEMO)

check-bare-root: ## As root, try demo and test in a new Debian root, with and without root there
	@$(INSTALL_PACKAGES) $(call unless_found,debootstrap)
	@ONLY=$(ONLY) setup/check-bare-root
