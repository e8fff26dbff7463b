import { defineConfig } from "@playwright/test";
import { browserOptions } from "./tests/sites.js";

export default defineConfig({
  testMatch: "tests/*.spec.js",
  reporter: "list",
  workers: 2,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: browserOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 20_000 },
  projects: ["socket", "static"].map((transport) => ({ name: transport, use: { transport } })),
});
