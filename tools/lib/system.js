// What the tests need from the operating system: a browser, and a driver for native GL.
import { existsSync } from 'node:fs';
import { fail, findProgram, output, run, step } from './shell.js';

const MAC_BROWSERS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
];

export function findBrowser() {
  return (
    process.env.QUADRILLE_BROWSER ??
    findProgram('chromium', 'chromium-browser', 'google-chrome') ??
    MAC_BROWSERS.find(existsSync)
  );
}

function hasGlDriver() {
  return /libEGL_\w+\.so/.test(output('/sbin/ldconfig', ['-p']));
}

const NEEDS = {
  browser: {
    what: 'Chromium or Chrome',
    present: findBrowser,
    apt: ['chromium'],
    dnf: ['chromium'],
    pacman: ['chromium'],
  },
  driver: {
    what: "Mesa's EGL driver",
    present: hasGlDriver,
    apt: ['libegl-mesa0', 'libgl1-mesa-dri'],
    dnf: ['mesa-libEGL', 'mesa-dri-drivers'],
    pacman: ['mesa'],
  },
};

function installCommand(needs) {
  const packages = (manager) => needs.flatMap((need) => need[manager]).join(' ');
  if (process.platform === 'darwin') return 'brew install --cask google-chrome';
  if (findProgram('dnf')) return `sudo dnf install ${packages('dnf')}`;
  if (findProgram('pacman')) return `sudo pacman -S ${packages('pacman')}`;
  return `sudo apt-get install ${packages('apt')}`;
}

/**
 * Installs what is missing of 'browser' and 'driver' when run as root on Debian, and otherwise
 * names the command that would. A missing browser ends the script. Returns what is still missing.
 */
export function ensureSystem(...names) {
  const missing = () => names.filter((name) => !NEEDS[name].present());
  if (missing().length > 0 && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    const packages = missing().flatMap((name) => NEEDS[name].apt);
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    step(`Installing ${packages.join(', ')}`);
    run('apt-get', ['update'], { env });
    run('apt-get', ['install', '-y', '--no-install-recommends', ...packages], { env });
  }
  const needs = missing().map((name) => NEEDS[name]);
  if (needs.length > 0) {
    const what = needs.map((need) => need.what).join(' and ');
    const report = needs.includes(NEEDS.browser) ? fail : step;
    report(`Could not find ${what}. Run:\n\n    ${installCommand(needs)}`);
  }
  return missing();
}
