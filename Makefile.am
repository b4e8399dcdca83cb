AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests -D_GNU_SOURCE $(MHD_CFLAGS) $(CJSON_CFLAGS) $(CHECK_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS) $(HARDENING_CFLAGS)
AM_LDFLAGS = $(HARDENING_LDFLAGS)
ARFLAGS = cr

# The programs

bin_PROGRAMS = fourline fourlined
dist_man_MANS = man/fourline.1 man/fourlined.1
noinst_LIBRARIES = libcore.a libapi.a libserver.a

# Each folder lists its own sources and their unit tests. The core needs only the C library.
libcore_a_SOURCES =
libapi_a_SOURCES =
libserver_a_SOURCES =
fourline_SOURCES =
unit_sources =
include $(srcdir)/src/base/files.am
include $(srcdir)/src/puzzle/files.am
include $(srcdir)/src/solver/files.am
include $(srcdir)/src/judge/files.am
include $(srcdir)/src/wire/files.am
include $(srcdir)/src/api/files.am
include $(srcdir)/src/server/files.am
include $(srcdir)/src/cli/files.am
include $(srcdir)/src/web/files.am

nodist_libapi_a_SOURCES = embedded.c

fourlined_SOURCES = src/server/main.c
fourlined_LDADD = libserver.a libapi.a libcore.a $(MHD_LIBS) $(CJSON_LIBS)
fourline_LDADD = libcore.a

embedded.c: build-aux/embed-files openapi.yaml $(web_files) Makefile
	$(AM_V_GEN)(cd $(srcdir) && build-aux/embed-files openapi.yaml $(web_files)) >$@.new
	$(AM_V_at)mv $@.new $@

# The tests

e2e_programs =
bench_programs =
include $(srcdir)/tests/oracle/files.am
include $(srcdir)/tests/solutions/files.am
include $(srcdir)/tests/bench/files.am
include $(srcdir)/tests/fuzz/files.am

check_PROGRAMS = $(e2e_programs)
EXTRA_PROGRAMS = $(bench_programs)

tests_unit_unit_SOURCES = $(oracle_sources) \
	tests/unit/allocations.c tests/unit/main.c tests/unit/support.c tests/unit/support.h \
	$(unit_sources)
tests_unit_unit_LDADD = libserver.a libapi.a libcore.a $(CJSON_LIBS) $(CHECK_LIBS)
tests_unit_unit_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free

if HAVE_CHECK
check_PROGRAMS += tests/unit/unit
check-unit: tests/unit/unit$(EXEEXT)
	tests/unit/unit$(EXEEXT)
else
check-unit:
	@echo 'The unit tests need the check library: install it and run configure again.' >&2; exit 1
endif

answers.txt: tests/oracle/oracle$(EXEEXT)
	$(AM_V_GEN)tests/oracle/oracle$(EXEEXT) >$@.new
	$(AM_V_at)mv $@.new $@

# The source folder may be read-only, so Node's packages go here. Builds can share one TOOLS_DIR.
TOOLS_DIR = $(abs_builddir)/tools

$(TOOLS_DIR)/installed: $(srcdir)/tests/package.json $(srcdir)/tests/package-lock.json
	$(AM_V_GEN)$(MKDIR_P) $(TOOLS_DIR)
	$(AM_V_at)cp -f $(srcdir)/tests/package.json $(srcdir)/tests/package-lock.json $(TOOLS_DIR)
	$(AM_V_at)cd $(TOOLS_DIR) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	$(AM_V_at)touch $@

run_node = BUILD_DIR=$(abs_builddir) TOOLS_DIR=$(TOOLS_DIR) $(NODE)
node_inputs = $(bin_PROGRAMS) answers.txt $(TOOLS_DIR)/installed

# E2E='http solve' picks files of tests/e2e. They run one at a time, because some wait on deadlines.
check-e2e: $(node_inputs) $(e2e_programs)
	$(AM_V_at)set -f; files=; \
	for name in $${E2E:-*}; do files="$$files $(srcdir)/tests/e2e/$$name.test.js"; done; \
	set +f; $(run_node) --test --test-reporter=spec --test-concurrency=1 $$files

check-local:
	$(MAKE) $(AM_MAKEFLAGS) check-unit
	$(MAKE) $(AM_MAKEFLAGS) check-e2e

# Coverage, fuzzing and the benchmark

coverage: distdir
	rm -rf covered && mv $(distdir) covered
	cd covered && ./configure --quiet --disable-hardening CFLAGS='-O0 --coverage'
	cd covered && $(MAKE) $(AM_MAKEFLAGS) check-unit
	cd covered && gcovr --branches --filter 'src/(puzzle|solver|api)/' --fail-under-branch 95 \
	    src tests

FUZZ_FLAGS = -max_total_time=600

$(fuzzers): $(libcore_a_SOURCES) $(libapi_a_SOURCES) embedded.c config.h $(srcdir)/tests/fuzz/*
	$(AM_V_GEN)$(MKDIR_P) fuzzing
	$(AM_V_at)clang -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	    -I. $(AM_CPPFLAGS) -o $@ $(srcdir)/tests/fuzz/$(@F).c embedded.c \
	    $$(find $(srcdir)/src -name '*.c' ! -path '*/src/server/*' ! -path '*/src/cli/*') $(CJSON_LIBS)

fuzz: $(fuzzers)
	$(run_node) $(srcdir)/tests/fuzz/seed.js fuzzing
	for fuzzer in $(fuzzers); do \
	    $$fuzzer $(FUZZ_FLAGS) -verbosity=0 -print_final_stats=1 -timeout=10 \
	        -artifact_prefix=$$fuzzer- $$fuzzer-corpus || exit 1; \
	done

# BENCH='nginx log' picks scenarios.
bench: $(node_inputs) $(e2e_programs) $(bench_programs)
	$(srcdir)/build-aux/install-packages wrk nginx hyperfine
	$(run_node) $(srcdir)/tests/bench/run.js $(BENCH)

.PHONY: bench check-e2e check-unit coverage fuzz

# Distribution and cleaning

EXTRA_DIST = README.md bootstrap build-aux/embed-files build-aux/install-packages docker docs \
	.dockerignore openapi.yaml $(web_files) src/web/tsconfig.json tests

# Automake copies a listed folder from the build folder too, with whatever was built in it.
dist-hook:
	chmod -R u+w $(distdir)/tests
	cd $(distdir) && rm -f $(check_PROGRAMS) $(EXTRA_PROGRAMS)
	find $(distdir)/tests \( -name '*.o' -o -name '*.gc??' -o -name .deps -o -name .dirstamp \
	    -o -name __pycache__ \) -prune -exec rm -rf {} +

CLEANFILES = answers.txt embedded.c $(EXTRA_PROGRAMS)

clean-local:
	rm -rf covered fuzzing

distclean-local:
	rm -rf tools
