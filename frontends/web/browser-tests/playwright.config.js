import { defineConfig } from "@playwright/test";
import { LAUNCH, SCREENS } from "./browser.js";

export default defineConfig({
  outputDir: "../test-results",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  // Tests wait for conditions and never for time, so these only bound a failure.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: LAUNCH, actionTimeout: 60_000 },
  projects: Object.entries(SCREENS).map(([name, use]) => ({ name, use })),
});
