// What the tests need from the operating system: browsers, fonts, and a driver for native GL.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fail, findProgram, output, step } from './shell.js';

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

// The same engine with no browser around it. A test's fresh page costs it half as much.
const HEADLESS_SHELL = 'chromium-headless-shell';

export const findHeadlessShell = () => findProgram(HEADLESS_SHELL);
export const findFirefox = () => findProgram('firefox-esr', 'firefox');
export const findWebKitDriver = () => findProgram('WebKitWebDriver');

export function hasGlDriver() {
  return /libEGL_\w+\.so/.test(output('/sbin/ldconfig', ['-p']));
}

function hasFonts(...patterns) {
  return (
    process.platform === 'darwin' ||
    patterns.every((pattern) => output('fc-list', [pattern]) !== '')
  );
}

const NEEDS = {
  browser: {
    what: 'Chromium or Chrome',
    present: findBrowser,
    apt: ['chromium'],
    dnf: ['chromium'],
    pacman: ['chromium'],
  },
  fonts: {
    what: 'fonts for Arabic, Thai, Chinese and emoji',
    present: () => hasFonts(':lang=ar', ':lang=th', ':lang=zh-cn', ':color=true', 'DejaVu Serif'),
    apt: [
      'fontconfig',
      'fonts-dejavu-core',
      'fonts-noto-core',
      'fonts-noto-color-emoji',
      'fonts-wqy-microhei',
    ],
    dnf: [
      'dejavu-serif-fonts',
      'google-noto-sans-arabic-fonts',
      'google-noto-sans-thai-fonts',
      'google-noto-color-emoji-fonts',
      'wqy-microhei-fonts',
    ],
    pacman: ['ttf-dejavu', 'noto-fonts', 'noto-fonts-emoji', 'wqy-microhei'],
  },
  // SVG files in the tests ask for it. The benchmark's engines put their labels on the same baseline
  // only in a font of its metrics.
  arial: {
    what: 'Arial or Liberation Sans',
    present: () => hasFonts('Arial') || hasFonts('Liberation Sans'),
    apt: ['fontconfig', 'fonts-liberation'],
    dnf: ['liberation-sans-fonts'],
    pacman: ['ttf-liberation'],
  },
  driver: {
    what: "Mesa's EGL driver",
    present: hasGlDriver,
    apt: ['libegl-mesa0', 'libgl1-mesa-dri'],
    dnf: ['mesa-libEGL', 'mesa-dri-drivers'],
    pacman: ['mesa'],
  },
};

// Both draw through Mesa, on a virtual display.
const DISPLAY = ['xvfb', 'libegl1', 'libgl1', 'libgl1-mesa-dri'];
const OTHER_BROWSERS = {
  firefox: { find: findFirefox, apt: 'firefox-esr' },
  webkit: { find: findWebKitDriver, apt: 'webkit2gtk-driver' },
};

export const isOtherBrowser = (name) => Object.hasOwn(OTHER_BROWSERS, name);
export const hasOtherBrowser = (name) =>
  Boolean(OTHER_BROWSERS[name].find() && findProgram('Xvfb'));

let listsAreFresh = false;

/** Does nothing unless run as root on Debian. Callers then check what is there. */
function install(packages) {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  const options = {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    stdio: ['ignore', 2, 2],
  };
  step(`Installing ${packages.join(', ')}`);
  if (!listsAreFresh) spawnSync('apt-get', ['update'], options);
  listsAreFresh = true;
  spawnSync('apt-get', ['install', '-y', '--no-install-recommends', ...packages], options);
}

function installCommand(needs) {
  const packages = (manager) => needs.flatMap((need) => need[manager]).join(' ');
  if (process.platform === 'darwin') return 'brew install --cask google-chrome';
  if (findProgram('dnf')) return `sudo dnf install ${packages('dnf')}`;
  if (findProgram('pacman')) return `sudo pacman -S ${packages('pacman')}`;
  return `sudo apt-get install ${packages('apt')}`;
}

/**
 * Installs what is missing of the named NEEDS when run as root on Debian, and
 * otherwise names the command that would. Anything missing but the driver ends the script.
 */
export function ensureSystem(...names) {
  const missing = () => names.filter((name) => !NEEDS[name].present());
  if (missing().length > 0) install(missing().flatMap((name) => NEEDS[name].apt));
  const needs = missing().map((name) => NEEDS[name]);
  if (needs.length > 0) {
    const what = needs.map((need) => need.what).join(' and ');
    const report = needs.every((need) => need === NEEDS.driver) ? step : fail;
    report(`Could not find ${what}. Run:\n\n    ${installCommand(needs)}`);
  }
}

/** The tests pass without it, more slowly. */
export function installHeadlessShell() {
  if (!findHeadlessShell()) install([HEADLESS_SHELL]);
}

/** As `ensureSystem`, for 'firefox' and 'webkit', which only CI cannot do without. */
export function ensureOtherBrowsers(...names) {
  const missing = () => names.filter((name) => !hasOtherBrowser(name));
  const packages = () => missing().map((name) => OTHER_BROWSERS[name].apt);
  if (missing().length > 0) install([...packages(), ...DISPLAY]);
  if (missing().length === 0) return;
  const remedy = `On Debian, install ${packages().join(', ')} and xvfb.`;
  if (process.env.CI) fail(`CI must test in ${missing().join(' and ')}. ${remedy}`);
  step(`The tests in ${missing().join(' and ')} are left out. ${remedy}`);
}
