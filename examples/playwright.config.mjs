import shared from "../tests/browser/playwright.config.js";

export default { ...shared, testMatch: "*.spec.mjs", outputDir: "../tests/browser/test-results" };
