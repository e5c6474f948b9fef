import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { Failure } from '../support/failure.js';
import { isProgram, isRoot, which } from '../support/process.js';
import { canInstallPackages, installPackage } from '../toolchain/debian.js';

const programNames = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const shellNames = ['chromium-headless-shell', 'chrome-headless-shell'];

const flags = [
  // So that two pages can open a WebRTC channel on a machine with no network.
  '--allow-loopback-in-peer-connection',
  '--disable-gpu',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
];

function usualPlaces(): string[] {
  const mac = ['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
    ['Chromium', 'Google Chrome', 'Microsoft Edge'].map(
      (app) => `${folder}/${app}.app/Contents/MacOS/${app}`,
    ),
  );
  const programs = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];
  const windows = ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)']
    .flatMap((name) => process.env[name] ?? [])
    .flatMap((folder) => programs.map((program) => join(folder, program)));
  return [...mac, ...windows];
}

function findChromium(): string | undefined {
  const chosen = process.env.ORRERY_BROWSER;
  if (!chosen) return which(programNames) ?? usualPlaces().find(isProgram);
  const program = isProgram(chosen) ? chosen : which(chosen);
  if (!program) throw new Failure(`ORRERY_BROWSER is "${chosen}", which is not a program.`);
  return program;
}

function requireChromium(): string {
  const program = findChromium();
  if (program) return program;
  throw new Failure(
    'Found no Chromium or Chrome. Install one (on Debian: sudo apt-get install chromium), ' +
      'or set ORRERY_BROWSER to its program.',
  );
}

/** Installs Chromium if it is missing and that takes no password; otherwise says how to get it. */
export async function ensureChromium(): Promise<string> {
  if (!findChromium() && canInstallPackages()) await installPackage('chromium');
  return requireChromium();
}

/** Starts a headless Chromium that draws in software, so that pixels do not depend on the graphics card. */
export async function launchChromium(
  extraFlags: string[] = [],
  executablePath = requireChromium(),
): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  // Chromium refuses to start its sandbox as root.
  return chromium.launch({ executablePath, chromiumSandbox: !isRoot(), args: [...flags, ...extraFlags] });
}

/**
 * For tests, Chromium's headless shell if it is installed. The whole browser builds a window for each page, which takes
 * seven times the work.
 */
export function launchLightChromium(): Promise<Browser> {
  return launchChromium([], process.env.ORRERY_BROWSER ? undefined : which(shellNames));
}
