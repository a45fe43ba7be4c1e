// The numbers that make the game easy or hard. Lengths are the map's pixels, and times seconds.
export const SHRINES_A_NIGHT = 2;
export const MOST_CARRIED = 8;

/** `cost` is the fireflies that a shrine takes, and `period` the time between shades. `advice` is markup. */
export const NIGHTS = [
  {
    name: 'First night',
    cost: 6,
    period: 2.6,
    mostShades: 4,
    shadeSpeed: 145,
    advice:
      'Gather <firefly/> <light>fireflies</light>, and carry them to a dark shrine. Keep away from the <danger>shades</danger>!',
  },
  {
    name: 'Second night',
    cost: 10,
    period: 1.7,
    mostShades: 7,
    shadeSpeed: 175,
    advice:
      'Each touch of a <danger>shade</danger> costs a <heart/> heart. Lead them across your <light>ribbon</light>, and they burn.',
  },
  {
    name: 'Last night',
    cost: 14,
    period: 1.1,
    mostShades: 11,
    shadeSpeed: 205,
    advice:
      'The last two shrines are hungry for <firefly/> <light>fireflies</light>. Hurry: the <danger>shades</danger> are <i>quick</i> tonight.',
  },
];

export const freshPowers = () => ({
  hearts: 3,
  speed: 340,
  wading: 0.55,
  reach: 100,
  ribbon: 1,
  burn: 1,
  shadePace: 1,
  discount: 0,
  spoils: 1,
  fireflies: 20,
});

/** Each replaces some of the powers for the rest of the game. */
export const CHARMS = [
  ['moth', 'Moth wings', 'Run a quarter faster.', { speed: 425 }],
  ['silk', 'Long silk', 'Your ribbon lasts half as long again.', { ribbon: 1.5 }],
  ['honey', 'Honey jar', 'Fireflies come from twice as far.', { reach: 200 }],
  ['heart', 'Rose heart', 'Two more hearts, every night.', { hearts: 5 }],
  ['thorn', 'Briar thorn', 'One touch of ribbon ends a shade.', { burn: 2 }],
  ['moon', 'Moonstone', 'Shades drift a quarter slower.', { shadePace: 0.75 }],
  ['lotus', 'Lotus slippers', 'Water speeds you up.', { wading: 1.3 }],
  ['ember', 'Old ember', 'Shrines take two fireflies fewer.', { discount: 2 }],
  ['bell', 'Dusk bell', 'Each shade leaves three fireflies.', { spoils: 3 }],
  ['comet', 'Fallen star', 'Twice as many fireflies wake.', { fireflies: 40 }],
].map(([icon, name, about, powers]) => ({ icon, name, about, powers }));
