# Libraries that may be absent, and their flags.

# $(call links,HEADER,EXPRESSION,FLAGS[,COMPILER]) is "yes" if a program that uses them builds.
links = $(shell echo 'int main(void) { return !$(2); }' | $(or $(4),$(CC)) $(CPPFLAGS) $(LDFLAGS) \
	-include $(1) -x c - -x none -o /dev/null $(3) 2>/dev/null && echo yes)
package_flags = $(shell $(PKG_CONFIG) $(1) 2>/dev/null || echo $(2))

NCURSES_CFLAGS := -DNCURSES_WIDECHAR=1 $(call package_flags,--cflags ncursesw)
NCURSES_LIBS := $(call package_flags,--libs ncursesw,-lncursesw)
HAVE_NCURSES := $(call links,curses.h,add_wch(0),$(NCURSES_CFLAGS) $(NCURSES_LIBS))
system_includes = $(patsubst -I%,-isystem %,$(1))
OTF_CFLAGS := $(call system_includes,$(shell otfconfig --includes 2>/dev/null))
# Named ahead of mpicc's folders, the system's would give -lmpi from the system's MPI.
SYSTEM_FOLDER := $(realpath $(dir $(shell $(CC) -print-file-name=libc.so 2>/dev/null)))
OTF_LIBS := $(filter-out -L$(SYSTEM_FOLDER),$(shell otfconfig --libs 2>/dev/null || echo -lopen-trace-format)) -lz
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
