// Small SVG files, each of 100 × 100 pixels, and the test that one matches the browser's picture.
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { wrap } from './svg-reference.js';

const examine = async (given) => (await import('/support/svg-reference.js')).examine(given);

/** At a longer side of `side` pixels, most of a small drawing is edges. At 8 times that, little is. */
export async function assertMatches(page, url, side) {
  const { small, large, errors } = await page.evaluate(examine, [url, side]);
  const figures = JSON.stringify({ small, large });
  assert.deepEqual(errors, []);
  assert.ok(small.inked > 100 && small.wrong < 0.02 && small.mean < 8, figures);
  assert.ok(large.wrong < 0.005 && large.mean < 2, figures);
}

const png = Object.assign(new PNG({ width: 2, height: 2 }), {
  data: Buffer.from([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 128]),
});
const IMAGE = `data:image/png;base64,${PNG.sync.write(png).toString('base64')}`;
const STOPS =
  '<stop stop-color="gold"/><stop offset=".5" stop-color="teal" stop-opacity=".5"/><stop offset="100%" style="stop-color:navy"/>';
const GROUND =
  '<rect width="100" height="100" fill="#c63"/><circle cx="40" cy="40" r="30" fill="#39c"/>';
const quarters = (...attributes) =>
  attributes
    .map(
      (each, i) =>
        `<rect x="${4 + 50 * (i % 2)}" y="${4 + 50 * (i >> 1)}" width="42" height="36" ${each}/>`,
    )
    .join('');
const urls = (name) => quarters(...[...'abcd'].map((id) => `${name}="url(#${id})"`));

/** Those that need no raster. */
export const VECTORS = {
  'functions of CSS':
    wrap(`<rect height="20" style="width:calc(100% - 2em);opacity:calc(2 / 3);fill:light-dark(rgb(200, 90, 0), navy)"/>
    <rect x="10" y="35" width="30" height="20" color="blue" fill="color-mix(in srgb, currentColor 40%, white)" stroke="red" style="stroke-width:max(2px, 10%)"/>
    <rect width="20" height="20" style="transform:translate(calc(50% + 1em), 40%)"/>`),
  'translate, rotate and scale as properties':
    wrap(`<rect width="20" height="10" transform="translate(5)" style="translate:50% 10px;rotate:45deg;scale:1 2"/>
    <rect x="10" y="60" width="20" height="20" fill="teal" style="scale:150%;transform-box:fill-box;transform-origin:center"/>`),
  'transforms of gradients in CSS':
    wrap(`<style>#b { transform: rotate(90deg) }</style><linearGradient id="a" style="transform:rotate(45deg) scale(1.4)">${STOPS}</linearGradient>
    <linearGradient id="b" href="#a" gradientTransform="scale(.2)"/><linearGradient id="c" href="#b"/>
    <radialGradient id="d" href="#a" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="20" style="transform:translate(75px, 70px)"/>${urls('fill')}`),
  'a turned root': wrap(
    '<rect width="60" height="30"/>',
    'width="100" height="100" transform="rotate(90)"',
  ),
  'inherited ems and fallback paints':
    wrap(`<g stroke-width="1em"><path d="M0 15H99" stroke="red" font-size="40"/></g>
    <linearGradient id="g">${STOPS}</linearGradient><path d="M0 40H99" stroke="url(#g) green" stroke-width="10"/>`),
  'basic shapes':
    wrap(`<g fill="teal" stroke="navy" stroke-width="2"><rect x="5%" y="5" width="1cm" height="20" rx="5"/>
    <rect x="55" y="5" width="40" height="20" rx="15" ry="5"/><circle cx="20" cy="50" r="1em"/>
    <ellipse cx="70" cy="50" rx="22" ry="10"/><line x1="5" y1="72" x2="95" y2="75"/>
    <polyline points="5,95 20,80 35,95"/><polygon points="55 95 70 80 85 95 1"/><rect width="-5" height="5"/></g>`),
  'path data':
    wrap(`<g fill="gold" stroke="navy" stroke-width="2"><path d="m5 5h20v2e1l-10-5-10 5zl9.5.5"/>
    <path d="M35 20c5-20 15-20 20 0s15 20 20 0q5-15 10 0t10 0"/><path d="M20 60a15 10 30 1020 0a1 1 0 01 20 0A20 20 0 0 0 85 50"/>
    <path fill-rule="evenodd" d="M5 85h40v12H5zm5 3h30v6H10z"/><path d="M60 80l30 0 0 15 oops L0 0"/></g>`),
  strokes:
    wrap(`<g fill="none" stroke="navy" stroke-width="8"><path d="M10 30l15-20 15 20" stroke-linejoin="round" stroke-linecap="square"/>
    <path d="M60 30l15-20 15 20" stroke-miterlimit="1" stroke-opacity=".5"/><circle cx="25" cy="70" r="18" stroke-dasharray="9,4 2" stroke-dashoffset="3"/>
    <rect x="58" y="55" width="32" height="32" fill="gold" paint-order="stroke" stroke-dasharray="20 5"/></g>`),
  transforms:
    wrap(`<g transform="translate(50,50) rotate(20)"><rect width="30" height="15" transform="skewX(30)scale(-1,1)"/>
    <rect width="20" height="9" fill="red" transform="matrix(1 .3 .2 -1 5 -20)"/></g>
    <rect x="10" y="10" width="20" height="10" fill="teal" style="transform:rotate(45deg);transform-origin:center;transform-box:fill-box"/>
    <rect x="60" y="70" width="20" height="10" transform="rotate(-30 70 75)" fill="blue"/>`),
  viewports: wrap(
    `<svg x="-10" y="-10" width="100" height="50" viewBox="0 0 10 10" preserveAspectRatio="xMaxYMin slice"><circle cx="5" cy="5" r="5" fill="teal"/></svg>
    <svg y="60" width="80" height="40" viewBox="0 0 10 10" overflow="visible"><circle cx="50%" cy="5" r="7"/></svg><circle cx="190" cy="100" r="40" fill="red"/>`,
    'width="100" height="100" viewBox="-10 -10 200 150" style="background-color:#ffd"',
  ),
  'style sheets':
    wrap(`<style><![CDATA[ #a { fill: teal } .b, g > .c { fill: var(--ink, red) } rect { fill: gold; stroke: navy }
    .d { fill: purple !important } :root { --ink: lime } @media print { rect { fill: black } } ]]></style>
    <g>${quarters('id="a" class="b"', 'class="c" fill="blue"', 'class="d" style="fill:red"', 'style="fill:nonsense;stroke-width:4"')}</g>`),
  currentColor: wrap(
    `<g color="teal" fill="currentColor">${quarters('', 'color="red"', 'fill="inherit" style="color:hsl(50 90% 50% / .5)"', 'fill="url(#gone) blue"')}</g>`,
  ),
  'selectors with capitals in names': wrap(
    `<style>linearGradient stop { stop-color: teal } [gradientUnits] > .fooBar { stop-color: gold } .foobar { stop-opacity: 0 }
    svg[viewBox] [id="foobar"] { fill: red }</style><linearGradient id="a"><stop/></linearGradient>
    <radialGradient id="b" gradientUnits="objectBoundingBox"><stop class="fooBar"/></radialGradient>
    ${quarters('fill="url(#a)"', 'fill="url(#b)"', 'id="foobar"', 'id="fooBar"')}`,
    'width="100" height="100" viewBox="0 0 100 100"',
  ),
  'selectors in a copy':
    wrap(`<style>defs rect, #layer rect { fill: red } #pair > circle { fill: gold } rect + circle { stroke: navy; stroke-width: 4 }</style>
    <defs><rect id="r" width="40" height="40"/></defs><g id="layer"><g id="pair"><rect width="20" height="40"/><circle id="c" cx="35" cy="20" r="10"/></g></g>
    <g fill="teal"><use href="#r" x="55"/><use href="#pair" y="55"/><use href="#c" x="40" y="55"/></g>`),
  'linear gradients': wrap(`<linearGradient id="a" x2="1" y2="1">${STOPS}</linearGradient>
    <linearGradient id="b" xlink:href="#a" x2=".3" y2="0" spreadMethod="reflect" gradientTransform="skewX(20)"/>
    <linearGradient id="c" href="#a" gradientUnits="userSpaceOnUse" x1="10" x2="25" y2="5" spreadMethod="repeat"/>
    <linearGradient id="d" href="#a" x2="0" y2="0"/><g fill-opacity=".9">${urls('fill')}</g>`),
  'radial gradients':
    wrap(`<radialGradient id="a">${STOPS}</radialGradient><radialGradient id="b" href="#a" fx=".2" fy=".3"/>
    <radialGradient id="c" href="#a" r=".2" fx=".6" spreadMethod="reflect"/>
    <radialGradient id="d" href="#a" cx="0" cy="0" r="1" gradientUnits="userSpaceOnUse" gradientTransform="translate(75 72) rotate(30) scale(25 10)"/>${urls('fill')}`),
  'paints under a scale':
    wrap(`<linearGradient id="a">${STOPS}</linearGradient><linearGradient id="b" href="#a" gradientUnits="userSpaceOnUse" x2="20"/>
    <g transform="translate(4 6) scale(2)" fill="none" stroke-width="3"><rect x="2" y="2" width="16" height="14" rx="4" stroke="url(#a)"/>
    <ellipse cx="35" cy="9" rx="9" ry="6" stroke="teal" stroke-dasharray="4 2"/><path d="M2 25h18" stroke="url(#b)"/><path d="M2 32h18" stroke="url(#a)"/>
    <path d="M26 24l18 4-16 12" stroke="navy" vector-effect="non-scaling-stroke"/><path d="M6 40h0M14 40z" stroke="red" stroke-linecap="round"/></g>`),
  'a root with a style': wrap(
    `<mask id="m"><circle cx="5" cy="5" r="5" fill="#fff"/></mask><g id="a" mask="url(#m)" opacity=".8" style="mix-blend-mode:multiply">
    <rect width="7" height="7"/><g id="b" transform="rotate(20)"><rect id="c" x="4" y="2" width="7" height="4" fill="red"/></g><rect y="6" width="7" height="2" fill="lime"/></g>`,
    'id="root" width="100" height="100" viewBox="0 0 10 10" fill="teal" opacity=".9"',
  ),
  'use and symbol':
    wrap(`<defs><circle id="dot" r="10"/><symbol id="s" viewBox="0 0 20 20"><use href="#dot" x="5" y="10"/></symbol></defs>
    <use href="#dot" x="15" y="15" fill="red"/><use xlink:href="#s" x="40" width="50" height="40" fill="teal"/>
    <g id="loop"><use href="#loop"/><use href="#s" y="50" width="40" height="40" transform="rotate(-10)"/></g>
    <switch><foreignObject requiredExtensions="http://ns.adobe.com/AdobeIllustrator/10.0/"/><use href="#dot" x="75" y="75"/><rect width="99" height="99"/></switch>`),
  markers:
    wrap(`<marker id="m" viewBox="0 0 10 10" refX="5" refY="5" markerWidth="5" markerHeight="5" orient="auto-start-reverse"><path d="M0 0l12 5L0 10z" fill="context-stroke"/></marker>
    <g fill="none" stroke-width="2" style="marker:url(#m)"><path d="M10 30L30 10Q50 40 70 15a10 10 0 0 1 20 10" stroke="teal"/><polygon points="20 55 80 60 50 90" stroke="red"/></g>`),
  clips:
    wrap(`<clipPath id="a"><circle cx="20" cy="20" r="15"/><rect x="20" y="20" width="40" height="9"/></clipPath>
    <clipPath id="b" clipPathUnits="objectBoundingBox"><path clip-rule="evenodd" d="M0 0h1L.5 1zM.4.1h.2v.3H.4z"/></clipPath>
    <clipPath id="c"><rect x="22" y="52" width="30" height="24" rx="6" transform="rotate(10)"/></clipPath>
    <clipPath id="d" clip-path="url(#e)"><path d="M60 60h30v25H60z"/></clipPath><clipPath id="e"><circle cx="70" cy="70" r="18"/></clipPath>${urls('clip-path')}`),
  masks:
    wrap(`<linearGradient id="g">${STOPS}</linearGradient><mask id="a"><circle cx="25" cy="22" r="22" fill="url(#g)"/></mask>
    <mask id="b" style="mask-type:alpha"><circle cx="75" cy="22" r="22" fill="url(#g)"/></mask>
    <mask id="c" maskContentUnits="objectBoundingBox" x=".2" width=".6"><circle cx=".5" cy=".5" r=".5" fill="#fff"/></mask>
    <mask id="d"><rect width="100" height="100" fill="#fff"/><circle cx="75" cy="72" r="12"/></mask>${urls('mask')}`),
  opacity:
    wrap(`<g opacity=".5"><circle cx="30" cy="30" r="25" fill="red"/><circle cx="55" cy="30" r="25" fill="blue"/></g>
    <rect x="10" y="62" width="30" height="28" fill="gold" stroke="navy" stroke-width="10" opacity=".6"/><g opacity=".5"><rect x="60" y="60" width="30" height="30" opacity="50%"/></g>
    <rect width="99" height="99" display="none"/><g visibility="hidden"><rect width="99" height="99"/><circle cx="90" cy="10" r="8" visibility="visible"/></g>`),
  'blend modes':
    wrap(`${GROUND}<g fill="#8c4">${quarters(...['multiply', 'difference', 'hue', 'overlay'].map((mode) => `style="mix-blend-mode:${mode}"`))}</g>
    <g style="isolation:isolate"><circle cx="50" cy="50" r="12" fill="#888" style="mix-blend-mode:screen"/></g>`),
  text: wrap(`<rect width="100" height="100" fill="#fff"/><g font-family="Arial, sans-serif" font-size="16"><text x="5" y="20">  Plain <tspan fill="red" font-weight="bold">bold</tspan></text>
    <text x="50" y="45" text-anchor="middle" dominant-baseline="central" font-style="italic">Middle</text>
    <text style="font-size:2" transform="scale(8)" x="11.5" y="9" text-anchor="end"><tspan>One</tspan><tspan x="11.5" dy="1.2em">Two</tspan></text></g>`),
};

export const RASTERS = {
  'borrowed gradients': wrap(`<linearGradient id="g">${STOPS}</linearGradient>
    <defs><rect id="r" width="50" height="30" fill="context-fill"/></defs><use href="#r" fill="url(#g)"/>
    <marker id="m" overflow="visible"><circle r="3" fill="context-stroke"/></marker>
    <path d="M20 50L70 80" stroke-width="4" stroke="url(#g)" marker-end="url(#m)"/>`),
  'a clip on a nested viewport': wrap(`<clipPath id="c"><rect width="50" height="50"/></clipPath>
    <svg x="30" clip-path="url(#c)"><rect width="70" height="80"/></svg>`),
  filters:
    wrap(`<filter id="a"><feGaussianBlur stdDeviation="2"/></filter><filter id="b"><feDropShadow dx="2" dy="2" stdDeviation="0" flood-color="red"/></filter>
    <filter id="c"><feColorMatrix type="hueRotate" values="90"/></filter><style>.d { filter: invert(1) }</style>
    <g fill="teal" transform="scale(.95)">${quarters('filter="url(#a)"', 'filter="url(#b)" opacity=".5"', 'filter="url(#c)" transform="rotate(3)"', 'class="d"')}</g>`),
  patterns:
    wrap(`<pattern id="a" width="10" height="10" patternUnits="userSpaceOnUse"><circle cx="5" cy="5" r="4" fill="teal"/></pattern>
    <pattern id="b" href="#a" patternTransform="rotate(30)"/><pattern id="c" width=".5" height=".5" viewBox="0 0 2 2"><path d="M0 0h2L0 2z"/></pattern>
    <pattern id="d" width="1" height="1" patternContentUnits="objectBoundingBox"><use href="#i" transform="scale(.5)"/></pattern>
    <defs><image id="i" width="2" height="2" href="${IMAGE}"/></defs>${urls('fill')}`),
  'rasters in masks and copies':
    wrap(`<filter id="f" filterUnits="userSpaceOnUse" x="-50" y="-50" width="200%" height="200%"><feGaussianBlur stdDeviation="2"/></filter>
    <mask id="m"><circle cx="25" cy="25" r="16" fill="#fff" filter="url(#f)"/></mask><rect width="50" height="50" fill="teal" mask="url(#m)"/>
    <defs><rect id="r" width="20%" height="20" filter="url(#f)"/><circle id="c" r="12"/></defs><use href="#r" x="65" y="12" fill="red"/>
    <use href="#c" x="25" y="75" color="blue" fill="currentColor" filter="url(#f)"/>
    <clipPath id="t"><text x="55" y="90" font-size="44" font-family="Arial" font-weight="bold">A</text></clipPath><rect x="50" y="50" width="50" height="50" clip-path="url(#t)"/>`),
  'selectors in a filtered copy':
    wrap(`<style>defs rect { fill: red } feOffset + feFlood { flood-color: gold }</style><filter id="f"><feOffset/></filter><filter id="g"><feOffset/><feFlood/></filter>
    <defs><rect id="r" width="40" height="40"/><rect id="s" width="40" height="40" filter="url(#f)"/></defs>
    <g fill="teal"><use href="#r" filter="url(#f)"/><use href="#s" x="50"/><use href="#r" x="10" y="50" filter="url(#g)"/></g>`),
  'a filter on the root': wrap(
    '<circle cx="5" cy="5" r="3" fill="teal"/>',
    'width="100" height="100" viewBox="0 0 10 10" style="filter:invert(1)"',
  ),
  'a filter that fills the root': wrap(
    `<filter id="f" x="0" y="0" width="1" height=".8"><feFlood flood-color="gold"/><feComposite in="SourceGraphic"/></filter>
    <circle cx="5" cy="5" r="2" fill="teal"/>`,
    'width="100" height="100" viewBox="0 0 10 10" filter="url(#f)"',
  ),
  'filters that draw from nothing':
    wrap(`<filter id="f" filterUnits="userSpaceOnUse" x="10" y="10" width="30" height="30"><feFlood flood-color="teal"/></filter>
    <g filter="url(#f)"/><g filter="url(#f)" transform="translate(50)"><g/></g><rect width="5" height="5" fill="none" filter="url(#f)" transform="translate(0 50)"/>`),
  'a background image': wrap(
    '<circle cx="5" cy="5" r="3" fill="teal"/>',
    'width="100" height="100" viewBox="0 0 10 10" style="background:navy linear-gradient(45deg, gold, #f000) 50% 50% / 80% 60% no-repeat"',
  ),
  images: wrap(`<image x="5" y="5" width="60" height="40" xlink:href="${IMAGE}"/>
    <image x="30" y="50" width="60" height="40" preserveAspectRatio="none" href="data:image/svg+xml,${encodeURIComponent(wrap(GROUND, 'viewBox="0 0 100 100"'))}"/>`),
  'rare text':
    wrap(`<rect width="100" height="100" fill="#fff"/><path id="p" d="M5 50Q50 0 95 50" fill="none"/><g font-family="Arial" font-size="18">
    <text><textPath href="#p">On a path</textPath></text><text x="5" y="85" fill="gold" stroke="navy" font-size="30">Edge</text></g>`),
  'foreign objects':
    wrap(`<style>div { background: teal; height: 40px; border-radius: 12px }</style>
    <foreignObject x="10" y="10" width="80" height="60"><div xmlns="http://www.w3.org/1999/xhtml"/></foreignObject>`),
  'rare gradients and clips':
    wrap(`<radialGradient id="a" fr=".2">${STOPS}</radialGradient><radialGradient id="b" href="#a" fr="0" fx="1.2"/>
    <symbol id="s" viewBox="0 0 10 10" filter="blur(.2px)"><circle cx="5" cy="5" r="3"/></symbol><use href="#s" x="35" y="35" width="30" height="30"/>
    ${quarters('fill="url(#a)"', 'fill="url(#b)"', 'style="clip-path:circle(40%)"', 'fill="none" stroke="red" stroke-width="4" pathLength="10" stroke-dasharray="1"')}`),
};

/** Has ids on vectors, on a hidden element and in a raster. */
export const NAMED = wrap(`<filter id="f"><feOffset/></filter>
  <g id="land" fill="red"><path id="north" d="M0 0h40L0 40z"/><rect x="50" width="20" height="20" transform="translate(5)"/>
    <rect x="80" width="20" height="20" fill="none"/></g>
  <rect y="50" width="20" height="20" fill="currentColor"/><rect id="secret" x="25" y="50" width="20" height="20" display="none"/>
  <g id="soft" filter="url(#f)"><circle id="dot" cx="75" cy="75" r="20" fill="red"/></g>`);
