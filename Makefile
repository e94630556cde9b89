# Each target installs the tools that it lacks, or says what to install.
TOOLS := scripts/with-tools
BROWSER := tests/browser
NODE_BIN := $(BROWSER)/node_modules/.bin
WEB := --target wasm32-unknown-unknown --features web --lib $(patsubst %,--bin loopscope-%,site embed figures course sections worker)

.PHONY: run dist cli test lint test-rust test-browser test-other-browsers test-firefox examples generated

run:
	$(TOOLS) trunk serve --release

# LOOPSCOPE_SITE, the URL that the site will have, goes into its link previews.
dist: $(BROWSER)/node_modules
	$(TOOLS) trunk build --release
	node scripts/minify.js dist
	node scripts/seal-release.js dist

cli:
	$(TOOLS) cargo build --release --locked

# The site's build leaves a core idle, so the Rust tests run beside it. The browser then gets the machine to itself.
test: lint
	$(MAKE) -j test-rust dist
	$(MAKE) --old-file=dist test-browser

lint: $(BROWSER)/node_modules
	$(TOOLS) cargo fmt --check
	$(TOOLS) cargo clippy --locked --all-targets -- -D warnings
	$(TOOLS) cargo clippy --locked $(WEB) -- -D warnings
	$(NODE_BIN)/biome lint --error-on-warnings
	$(NODE_BIN)/tsc --project .
	$(NODE_BIN)/tsc --project static/offline
	$(NODE_BIN)/tsc --project scripts

test-rust:
	$(TOOLS) cargo test --locked

# The browser tests compare the page with the command line.
test-browser: dist $(BROWSER)/node_modules
	$(TOOLS) cargo build --locked
	cd $(BROWSER) && CHROMIUM="$$(../../scripts/find-chromium)" && export CHROMIUM && node_modules/.bin/playwright test

# The main paths in the system's Firefox and WebKit. `make test` leaves them out.
test-other-browsers: dist
	$(TOOLS) cargo build --locked
	$(if $(DISPLAY),,xvfb-run --auto-servernum) node --test $(BROWSER)/other-browsers/main-paths.js

test-firefox: dist
	$(TOOLS) cargo build --locked
	node --test --test-name-pattern=firefox $(BROWSER)/other-browsers/main-paths.js

# Builds the mdBook and MkDocs sites around the embed, and tests them. `make test` leaves them out.
examples: dist $(BROWSER)/node_modules
	examples/build
	CHROMIUM="$$(scripts/find-chromium)" && export CHROMIUM && $(NODE_BIN)/playwright test --config examples

# The files that the product makes of itself. Tests fail when they are out of date.
CLI := cargo run --quiet --
generated:
	$(CLI) schema > static/scenario.schema.json
	$(CLI) schema figure > static/figure.schema.json
	$(CLI) svg first-minute --theme auto --width 958 > static/pages/poster-wide.svg
	$(CLI) svg first-minute --theme auto --width 480 > static/pages/poster-narrow.svg
	$(CLI) svg zone-failure --at 100 --png > static/pages/preview.png
	$(CLI) svg zone-failure --theme auto --animate > docs/zone-failure.svg

$(BROWSER)/node_modules: $(BROWSER)/package-lock.json
	@command -v npm >/dev/null || { echo "Node.js 20 or later is missing. Install it from https://nodejs.org." >&2; exit 1; }
	cd $(BROWSER) && npm ci
	@touch $@
