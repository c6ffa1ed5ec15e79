/** A texture repeats after this many tiles. Inside one, lengths are in hundredths of a tile. */
const REPEAT = 5;

const TILES = Array.from({ length: REPEAT * REPEAT }, (_, place) => place);

/** Draws something on some of a texture's tiles, which are picked to look scattered. */
function scattered(share: number, seed: number, draw: (chance: number) => string): string {
  return TILES.map((place) => {
    const chance = Math.abs(Math.sin(place * 12.9898 + seed * 78.233) * 43758.5453) % 1;
    const corner = `M${(place % REPEAT) * 100} ${Math.floor(place / REPEAT) * 100}`;
    return chance < share ? corner + draw(Math.round((chance / share) * 50)) : "";
  }).join("");
}

const SLAB = () => "h100v100h-100z";
const tuft = (x: number, y: number) => `m${x} ${y}l-7-12m10 12v-17m4 17l7-11`;
const pebble = (x: number, y: number) => `m${x} ${y}l3-7 9-1 5 6-4 6h-9z`;

/** Each texture's layers, as a class and a path. */
const LAYERS = {
  flagstones: [
    ["lit", scattered(0.35, 1, SLAB)],
    ["shaded", scattered(0.35, 2, SLAB)],
    ["lit-edge", scattered(1, 0, () => "m4 94v-90h90")],
    ["crack", scattered(0.16, 3, (at) => `m${20 + at} 0l5 14-8 9 6 13m-6-13l-11 3`)],
    ["crack", scattered(0.2, 4, (at) => `m100 ${55 + at / 2}l-12 6-4 12-9 ${7 - at / 2}`)],
    ["crack", scattered(0.5, 5, (at) => `m${14 + at} ${78 - at}h2m9 6h1m-6 7h2`)],
  ],
  masonry: [
    ["lit", scattered(0.5, 6, () => "h100v50h-100z")],
    ["shaded", scattered(0.5, 7, () => "m0 50h100v50h-100z")],
    ["mortar", scattered(1, 8, (at) => `h100m-100 50h100m${-25 - at}-50v50m${at > 25 ? 38 : -38} 0v50`)],
  ],
  undergrowth: [
    ["shaded", scattered(0.4, 9, SLAB)],
    ["tufts", scattered(1, 10, (at) => tuft(16 + at, 34))],
    ["tufts", scattered(1, 11, (at) => tuft(18 + at, 86))],
    ["pebbles", scattered(0.8, 12, (at) => pebble(12 + at * 1.3, 56))],
  ],
};

/**
 * `Textures` defines the patterns of a drawn map, as `ID-flagstones` and so on. They are clear but for light and shade,
 * so each lies over a color of the theme. They follow from a tile's place alone, and so tell nothing of the map.
 */
export function Textures({ id }: { id: string }) {
  return (
    <defs class="textures">
      {Object.entries(LAYERS).map(([name, layers]) => (
        <pattern
          key={name}
          id={`${id}-${name}`}
          width={REPEAT}
          height={REPEAT}
          viewBox={`0 0 ${REPEAT * 100} ${REPEAT * 100}`}
          patternUnits="userSpaceOnUse"
        >
          {layers.map(([kind, path]) => (
            <path key={path} class={kind} d={path} />
          ))}
        </pattern>
      ))}
    </defs>
  );
}
