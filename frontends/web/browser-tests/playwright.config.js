import { defineConfig } from "@playwright/test";
import { LAUNCH, MORE_SCREENS, SCREENS } from "./browser.js";

const screens = process.env.SCREENSHOTS ? { ...SCREENS, ...MORE_SCREENS } : SCREENS;

export default defineConfig({
  outputDir: "../test-results",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  // Tests wait for conditions and never for time, so these only bound a failure.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: LAUNCH, actionTimeout: 60_000 },
  projects: Object.entries(screens).map(([name, use]) => ({ name, use })),
});
