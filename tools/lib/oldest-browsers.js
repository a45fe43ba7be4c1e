// The oldest browsers that the package runs in. The bundler compiles for them, and the linter refuses
// any API that one of them lacks. docs/errors.md states the same versions.
import { createRequire } from 'node:module';

export const OLDEST_BROWSERS = { chrome: '111', firefox: '125', safari: '16.4' };

function lacks(feature, browser) {
  const [{ version_added: added }] = [feature.__compat.support[browser]].flat();
  const isOlder = (version) =>
    version.localeCompare(OLDEST_BROWSERS[browser], 'en', { numeric: true }) <= 0;
  // The data writes '≤4' where the first version is unknown.
  const [first] = /[\d.]+/.exec(added) ?? [];
  return !(first && isOlder(first));
}

/**
 * Options for `no-restricted-properties`, with what the typed rule does not check: static members,
 * and those that elements inherit.
 */
export function newerMembers() {
  const { api } = createRequire(import.meta.url)('@mdn/browser-compat-data');
  return Object.entries(api).flatMap(([object, members]) =>
    Object.entries(members).flatMap(([key, feature]) => {
      const [, property] = /^(.*)_static$/.exec(key) ?? [];
      const isInherited = ['Element', 'Node'].includes(object) && !key.includes('_');
      const member = property ? { object, property } : isInherited && { property: key };
      const browser = member && Object.keys(OLDEST_BROWSERS).find((name) => lacks(feature, name));
      return browser
        ? { ...member, message: `${browser} ${OLDEST_BROWSERS[browser]} lacks it.` }
        : [];
    }),
  );
}
