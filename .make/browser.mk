PLAYWRIGHT := site/node_modules/.bin/playwright
PLAYWRIGHT_TEST := $(PLAYWRIGHT) test --config tests/browser

.PHONY: chromium test-browser screenshots

chromium: build
	@[ -n "$$CHROMIUM" ] || command -v chromium >/dev/null || command -v google-chrome >/dev/null || $(PLAYWRIGHT) install chromium

test-browser: chromium ## Test the built site in a browser (ONLY=name picks specs)
	$(PLAYWRIGHT_TEST) --project=chromium $(ONLY)

screenshots: chromium ## Retake the pictures in docs/images
	$(PLAYWRIGHT_TEST) --project screenshots
