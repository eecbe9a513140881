# Each target first installs the Debian packages that it lacks.

# Warnings are errors in CI. Elsewhere a newer compiler must not stop a user's build.
WERROR ?= $(if $(CI),ON,OFF)
# Each folder as one file: a full build takes a third of the time. With OFF an edit rebuilds less.
UNITY ?= ON
CONFIGURE = cmake -S . -G Ninja --log-level=WARNING -DRAILWRIGHT_WERROR=$(WERROR) -DRAILWRIGHT_UNITY=$(UNITY) \
	-DRAILWRIGHT_UNITY_TARGETS=$(if $(CI),ON,OFF)
CONFIGURE_CLANG = $(CONFIGURE) -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DRAILWRIGHT_UNITY_TARGETS=ON
CTEST = ctest --output-on-failure --no-tests=error -j $(shell nproc)

.PHONY: all run installable install deb dist test sanitized test-sanitized threaded test-threads test-interop \
	test-browser test-package newest test-newest fuzz lint format clangd docs bench clean

all:
	@scripts/install-packages build
	@test -f build/build.ninja || $(CONFIGURE) -B build
	@cmake --build build --target railwright

run: all
	build/railwright design examples/dgx-h100.yaml --out out/dgx-h100

installable: all
	@cmake --build build --target railwright_library railwright_help

PREFIX ?= /usr/local
install: installable
	cmake --install build --prefix $(PREFIX)

deb: installable
	@scripts/install-packages package
	@cd build && rm -f railwright_*.deb && cpack

dist: installable
	@cmake --build build --target railwright_launcher
	@rm -f build/railwright-*.tar.gz && scripts/dist build

test:
	@scripts/install-packages build test
	@$(CONFIGURE) -B build -DRAILWRIGHT_TESTS=ON
	@cmake --build build
	$(CTEST) --test-dir build

# One build under AddressSanitizer and UndefinedBehaviorSanitizer serves the tests and the fuzzers.
sanitized:
	@scripts/install-packages build test fuzz
	@$(CONFIGURE_CLANG) -B build-sanitized -DRAILWRIGHT_TESTS=ON -DRAILWRIGHT_FUZZERS=ON -DRAILWRIGHT_SANITIZE=address
	@cmake --build build-sanitized

test-sanitized: sanitized
	$(CTEST) --test-dir build-sanitized -LE optimised

threaded:
	@scripts/install-packages build test fuzz
	@$(CONFIGURE_CLANG) -B build-threads -DRAILWRIGHT_SANITIZE=thread
	@cmake --build build-threads --target railwright

test-threads: threaded
	python3 -B tests/threads.py build-threads/railwright

# These run other makers' programs beside ours. The first and the third need root.
test-interop: all
	tests/interop/run build/railwright
	tests/roundtrip/run build/railwright

test-browser: all
	tests/browser/run build/railwright
	RAILWRIGHT_BROWSER=firefox tests/browser/run build/railwright tests/browser/jobs.test.js

test-package: deb dist
	tests/package/run build/railwright_*.deb
	tests/package/portable build/railwright-*.tar.gz

# The oldest CMake, clang, and the newest releases of the libraries.
newest:
	@scripts/install-packages build lint package
	tests/package/newest

test-newest: all newest
	tests/package/newest build/railwright

fuzz: sanitized
	fuzz/run

lint:
	@scripts/install-packages build test lint bench fuzz
	scripts/lint

format:
	@scripts/install-packages lint
	git ls-files -co --exclude-standard '*.cpp' '*.hpp' | xargs clang-format-19 -i

# Writes the commands that compile each file alone, where .clangd looks for them.
clangd:
	@scripts/install-packages build test lint bench fuzz
	@$(CONFIGURE_CLANG) -B build-files -DRAILWRIGHT_UNITY=OFF -DRAILWRIGHT_TESTS=ON -DRAILWRIGHT_BENCHMARKS=ON -DRAILWRIGHT_FUZZERS=ON \
		-DRAILWRIGHT_PYTHON=ON

# Rewrites the generated parts of the docs, and the schema. Review the difference.
docs:
	RAILWRIGHT_UPDATE=1 $(MAKE) test

bench:
	@scripts/install-packages build bench
	@$(CONFIGURE) -B build -DRAILWRIGHT_BENCHMARKS=ON
	@cmake --build build --target railwright benchmarks
	for program in build/bench/bench_*; do $$program || exit; done
	bench/whole-process build/railwright
	bench/scaling build/railwright
	tests/browser/run build/railwright bench/web.js

clean:
	rm -rf build build-* out
