// The system's Chromium, kept off the network, and the screens that it pretends to have.

import { execFileSync } from "node:child_process";

const program = process.env.CHROMIUM ?? "chromium";

export const LAUNCH = {
  executablePath: execFileSync("which", [program], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
};

export const SCREENS = {
  phone: { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

/** The tests also run on these when they leave screenshots. */
export const MORE_SCREENS = {
  sideways: { viewport: { width: 720, height: 360 }, hasTouch: true, isMobile: true },
  projector: { viewport: { width: 1024, height: 768 } },
};
