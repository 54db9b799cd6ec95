CFLAGS ?= -O2 -g
BUILD ?= build

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wundef -Wvla -Wwrite-strings
ALL_CFLAGS = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))

all: $(BUILD)/lib/libslog2.a

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/lib/libslog2.a: $(call objects,common/*.c slog2/*.c)
	@mkdir -p $(@D)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/bin/slog2print: $(call objects,slog2/print/*.c) $(BUILD)/lib/libslog2.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/bin/tviewer: $(call objects,viewer/*.c viewer/*/*.c) $(BUILD)/lib/libslog2.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs ncursesw) -lm

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

$(BUILD)/tests/bin/make_trace: $(call objects,tests/support/commands/make_trace.c tests/support/trace_builder*.c)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm
