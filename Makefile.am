AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests -D_GNU_SOURCE $(MHD_CFLAGS) $(CJSON_CFLAGS) $(CHECK_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden $(WARNING_CFLAGS) $(HARDENING_CFLAGS)
AM_LDFLAGS = $(HARDENING_LDFLAGS)
ARFLAGS = cr
ACLOCAL_AMFLAGS = -I build-aux/m4
# One position-independent object serves the shared library, the static one and the programs.
AM_LIBTOOLFLAGS = --tag=disable-static

# The library and the programs

# libcore is the library with its inner names still visible, which our own programs link statically.
noinst_LTLIBRARIES = libcore.la
noinst_LIBRARIES =
lib_LTLIBRARIES = libfourline.la
include_HEADERS = src/fourline.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = fourline.pc
bin_PROGRAMS =

if BUILD_COMMAND
bin_PROGRAMS += fourline
noinst_LIBRARIES += libos.a
endif

if BUILD_SERVER
bin_PROGRAMS += fourlined
noinst_LIBRARIES += libserver.a
endif

# Each folder lists its own sources and their unit tests.
libcore_la_SOURCES = src/lib/fourline.c
nodist_libcore_la_SOURCES =
libos_a_SOURCES =
libserver_a_SOURCES =
fourline_SOURCES =
unit_sources = tests/unit/fourline_test.c
include $(srcdir)/src/lib/base/files.am
include $(srcdir)/src/lib/rules/files.am
include $(srcdir)/src/lib/search/files.am
include $(srcdir)/src/lib/generate/files.am
include $(srcdir)/src/lib/problem/files.am
include $(srcdir)/src/lib/input/files.am
include $(srcdir)/src/lib/check/files.am
include $(srcdir)/src/lib/api/files.am
include $(srcdir)/src/os/files.am
include $(srcdir)/src/server/files.am
include $(srcdir)/src/cli/files.am
include $(srcdir)/src/lang/files.am
include $(srcdir)/src/web/files.am
include $(srcdir)/src/js/files.am
include $(srcdir)/man/files.am

libcore_la_LIBADD = $(CJSON_LIBS)
libfourline_la_SOURCES =
libfourline_la_LIBADD = libcore.la
libfourline_la_LIBTOOLFLAGS =
libfourline_la_LDFLAGS = $(AM_LDFLAGS) -version-info 0:0:0 -no-undefined

# An archive cannot hide a name that two of its members share. So the members are joined into one,
# and then no inner name can clash with one of the caller's. The linker of macOS makes the hidden
# names local as it joins them; elsewhere that takes a second step.
if FOR_MACOS
hide_inner_names = :
else
hide_inner_names = $(OBJCOPY) --wildcard --keep-global-symbol='fourline_*'
endif

install-exec-hook:
	test ! -f .libs/libfourline.a || { \
	    rm -rf joined && mkdir joined && (cd joined && $(AR) x ../.libs/libfourline.a) && \
	    $(CC) -r -nostdlib joined/*.o -o joined/libfourline.o && \
	    $(hide_inner_names) joined/libfourline.o && \
	    $(AR) $(ARFLAGS)s joined/libfourline.a joined/libfourline.o && \
	    $(INSTALL_DATA) joined/libfourline.a '$(DESTDIR)$(libdir)' && rm -r joined; }

nodist_libserver_a_SOURCES = embedded.c
if BUILD_CJSON
nodist_libcore_la_SOURCES += cjson-source.c
endif

cjson-source.c:
	$(AM_V_GEN)echo '#include <cJSON.c>' >$@

fourlined_SOURCES = src/server/main.c
fourlined_LDADD = libserver.a libos.a libcore.la $(MHD_LIBS)
fourline_LDADD = libos.a libcore.la $(SECCOMP_LIBS)

embed_files = cd $(srcdir) && $(SHELL) build-aux/embed-files openapi.yaml $(web_files) \
	"$(abs_builddir)/src/web/views/compilers.js"
embedded.c: build-aux/embed-files openapi.yaml $(web_files) src/web/views/compilers.js Makefile \
	    $(enabled_reference)
	$(AM_V_GEN)($(embed_files) $(enabled_reference_files)) >$@.new
	$(AM_V_at)mv $@.new $@

# The tests

e2e_programs =
bench_programs =
include $(srcdir)/tests/oracle/files.am
include $(srcdir)/tests/solutions/files.am
include $(srcdir)/tests/bench/files.am
include $(srcdir)/tests/fuzz/files.am

# A copy of the command in which a test can make one call fail. faults.c has a WRAP for each.
# Link-time optimisation would defeat the wrapping and gain only about 1%, so it is not used.
e2e_programs += tests/faults/fourline
tests_faults_fourline_SOURCES = $(fourline_SOURCES) tests/faults/faults.c
tests_faults_fourline_LDADD = $(fourline_LDADD)
tests_faults_fourline_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=syscall \
	$$(sed -n 's/^WRAP([^,]*, \([a-z0-9_]*\),.*/-Wl,--wrap=\1/p' $(srcdir)/tests/faults/faults.c)

check_PROGRAMS =
if BUILD_COMMAND
check_PROGRAMS += $(e2e_programs)
endif
EXTRA_PROGRAMS = $(bench_programs) $(js_programs)

tests_unit_unit_SOURCES = $(oracle_sources) \
	tests/unit/allocations.c tests/unit/main.c tests/unit/support.c tests/unit/support.h \
	$(unit_sources)
tests_unit_unit_LDADD = libserver.a libos.a libcore.la $(MHD_LIBS) $(CHECK_LIBS)
tests_unit_unit_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free

if HAVE_CHECK
check_PROGRAMS += tests/unit/unit
check-unit: tests/unit/unit$(EXEEXT)
	tests/unit/unit$(EXEEXT)
else
check-unit:
	@echo 'The unit tests need the check library: install it and run configure again.' >&2; exit 1
endif

# Node's packages go in the build folder, since the source folder may be read-only. If SHARED_BUILD
# names another build folder that has them and the oracle's answers, both are borrowed from there.
tools/installed: $(srcdir)/tests/package.json $(srcdir)/tests/package-lock.json
	$(AM_V_GEN)rm -rf tools; \
	if test -n "$$SHARED_BUILD"; then \
	    ln -s "$$SHARED_BUILD/tools" tools; \
	else \
	    mkdir tools && cp $(srcdir)/tests/package.json $(srcdir)/tests/package-lock.json tools && \
	    (cd tools && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error) && touch $@; \
	fi

answers.txt: tests/oracle/oracle$(EXEEXT)
	$(AM_V_GEN)if test -n "$$SHARED_BUILD"; then cat "$$SHARED_BUILD/answers.txt"; \
	else tests/oracle/oracle$(EXEEXT); fi >$@.new
	$(AM_V_at)mv $@.new $@

test-programs: $(man_MANS) $(bin_PROGRAMS) $(lib_LTLIBRARIES) $(check_PROGRAMS) answers.txt

check-smoke: $(bin_PROGRAMS) answers.txt
	$(srcdir)/tests/smoke.sh answers.txt $(bin_PROGRAMS)

check-e2e: $(bin_PROGRAMS) $(lib_LTLIBRARIES) $(e2e_programs) answers.txt tools/installed
	$(srcdir)/tests/e2e/run.sh

# `make check` takes two minutes at most, and needs no browser and no service. So `make check-slow`
# has the tests that take long, and those that need more programs. `make check long_tests=` puts back
# the two that alone reach many branches, for the coverage and sanitizer builds.
long_tests = cli/faults cli/findings
slow_tests = $(long_tests) cli/diagnosis cli/findings-languages cli/mark-languages server/browser \
	server/proxy

# Runs check-e2e where Node is new enough, and otherwise says why not.
e2e_if_possible = if why=$$($(srcdir)/build-aux/check-node); then \
	    $(MAKE) $(AM_MAKEFLAGS) check-e2e; \
	else \
	    echo "Left out: the end-to-end tests, because $$why."; test -z "$$REQUIRE_ALL_TESTS"; \
	fi

if BUILD_SERVER
check-local:
	$(MAKE) $(AM_MAKEFLAGS) check-smoke
	CK_EXCLUDE_TAGS=sweep $(MAKE) $(AM_MAKEFLAGS) check-unit
	+export E2E="$${E2E:-cli/* server/* api/*}" E2E_EXCEPT="$(slow_tests) $$E2E_EXCEPT"; $(e2e_if_possible)
else
if BUILD_COMMAND
check-local: check-smoke
	@echo 'Left out: the unit and end-to-end tests, because they need the server.'
else
check-local:
	@echo 'Left out: all the tests, because they need Linux.'
endif
endif

check-slow:
	CK_INCLUDE_TAGS=sweep $(MAKE) $(AM_MAKEFLAGS) check-unit
	+export E2E='$(slow_tests) tooling/*'; $(e2e_if_possible)

check-page:
	+export E2E='page/*'; $(e2e_if_possible)

# Coverage, fuzzing and the benchmark

# It builds from a copy, because the source folder may have been configured itself. Only src/ gets
# counters, so the tests' own code stays fast. Only the searches are optimised, and they get their
# counters before anything is inlined. gcov works some branches out from others, and a count lost
# between threads would make them up, so the counters are atomic. That slows the searches most, so
# they are built again for the programs that have one thread. With a fixed seed, both builds add to
# the same counts.
counters = --coverage -frandom-seed=1 -fprofile-update=atomic
in_covered = $(MAKE) $(AM_MAKEFLAGS) -C covered/build
searches = $$(cd $(srcdir) && ls src/lib/search/*.c src/lib/check/*.c | sed 's/c$$/lo/')

coverage: $(e2e_programs) answers.txt tools/installed
	$(MAKE) $(AM_MAKEFLAGS) distdir distdir=covered
	mkdir covered/build && cd covered/build && ../configure --quiet --disable-hardening LDFLAGS=--coverage
	+$(in_covered) CFLAGS='-O2 -fno-early-inlining $(counters)' $(searches)
	+$(in_covered) CFLAGS='-O0 $(counters)'
	mv covered/build/fourlined covered/build/threaded
	objects=$(searches) && cd covered/build && rm $$objects
	+$(in_covered) CFLAGS='-O2 -fno-early-inlining $(counters) -fprofile-update=single' $(searches)
	+$(in_covered) CFLAGS='-O0 $(counters)'
	cp covered/build/threaded covered/build/fourlined
	+SHARED_BUILD="$$PWD" CK_FORK=no $(in_covered) check long_tests=
	cd covered && gcovr --filter src/ --json coverage.json build/src
	node $(srcdir)/tests/coverage.js covered/coverage.json

FUZZ_FLAGS = -max_total_time=600

fuzz_compile = clang -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
	-I. -I$(srcdir)/src -I$(srcdir)/tests $(CJSON_CFLAGS)
fuzzed_sources = $(libcore_la_SOURCES)

# The targets share one instrumented copy of the library.
fuzzing/compiled: $(fuzzed_sources) $(nodist_libcore_la_SOURCES) config.h
	$(AM_V_GEN)$(MKDIR_P) fuzzing && rm -f fuzzing/*.o
	$(AM_V_at)for source in $(fuzzed_sources); do \
	    case $$source in *.h) continue ;; esac; \
	    $(fuzz_compile) -fsanitize=fuzzer-no-link $(FUZZ_CFLAGS) -c $(srcdir)/$$source \
	        -o fuzzing/$$(echo $$source | tr / -).o || exit 1; \
	done
	$(AM_V_at)touch $@

$(fuzzers): fuzzing/compiled $(srcdir)/tests/fuzz/*
	$(AM_V_GEN)$(fuzz_compile) -fsanitize=fuzzer -o $@ $(srcdir)/tests/fuzz/$(@F).c \
	    $(nodist_libcore_la_SOURCES) fuzzing/*.o $(CJSON_LIBS)

fuzz: $(fuzzers)
	node $(srcdir)/tests/fuzz/seed.js fuzzing
	for fuzzer in $(fuzzers); do \
	    $$fuzzer $(FUZZ_FLAGS) -verbosity=0 -print_final_stats=1 -timeout=10 \
	        -artifact_prefix=$$fuzzer- $$fuzzer-corpus || exit 1; \
	done

# BENCH='nginx log' picks scenarios.
bench: $(bin_PROGRAMS) $(e2e_programs) $(bench_programs) answers.txt tools/installed npm site
	$(srcdir)/build-aux/install-packages wrk nginx hyperfine valgrind --if-offered chromium
	BUILD_DIR=. node $(srcdir)/tests/bench/run.js $(BENCH)

.PHONY: $(js_phony) bench check-e2e check-page check-slow check-smoke check-unit coverage fuzz test-programs

# Distribution and cleaning

EXTRA_DIST = $(manual_sources) NEWS README.md bootstrap build-aux/check-node build-aux/embed-files build-aux/fetch-cjson \
	build-aux/install-packages docker docs .dockerignore openapi.yaml $(web_files) src/web/tsconfig.json \
	src/web/views/compilers.d.ts build-aux/compile-sentences src/lib/search/geometry.awk src/lang/README.md $(sentences) $(js_dist) tests

# Automake copies a listed folder from the build folder too, with whatever was built in it.
dist-hook:
	chmod -R u+w $(distdir)/tests
	cd $(distdir) && rm -f $(check_PROGRAMS) $(EXTRA_PROGRAMS)
	find $(distdir)/tests \( -name '*.o' -o -name .libs -o -name '*.gc??' -o -name .deps -o -name .dirstamp \
	    -o -name __pycache__ \) -prune -exec rm -rf {} +

CLEANFILES = $(man_MANS) $(npm_tarball) answers.txt catalogue.c src/web/views/compilers.js cjson-source.c embedded.c geometry.c $(EXTRA_PROGRAMS)

clean-local:
	rm -rf covered fuzzing joined js site

distclean-local:
	rm -rf cjson tools
