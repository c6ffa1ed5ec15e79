import { isOut, sideClass } from "../../../model/combatants";
import type { Bounds } from "../../../model/explored";
import { tileOf, tilesBetween } from "../../../model/tiles";
import { useTable } from "../../../state/context";

/** The height of a name, in rem, and the width of an average letter, as a part of that. */
const HEIGHT = 0.8;
const LETTER = 0.56;
const MOST_LETTERS = 16;
/** Such a copy has its number on its pawn. */
const NUMBERED = /\s\d+$/;

const overlap = (one: Bounds, other: Bounds) =>
  one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];

/**
 * `NameTags` writes names by the tokens, as large at any `scale`. A name that has no room is left out, but for that of
 * whoever has the turn.
 */
export function NameTags({ scale }: { scale: number }) {
  const table = useTable();
  const view = table.stage.shown(table.view);
  const walking = table.stage.walking.value;
  const height = (HEIGHT * Number.parseFloat(getComputedStyle(document.documentElement).fontSize)) / scale;
  const standing = Object.entries(view.tokens)
    .filter(([, token]) => !isOut(token))
    .sort(([one], [other]) => Number(other === view.turn) - Number(one === view.turn))
    .map(([id, token]) => ({ id, token, at: walking[id] ?? tileOf(token) }));
  const taken = standing.map(({ token: { size }, at: [x, y] }): Bounds => {
    return [x + 0.15, y + 0.15, x + size - 0.15, y + size - 0.15];
  });

  const drawn = ({ token, at }: (typeof standing)[number]) => ({ ...token, at });
  // A blow between neighbors is drawn where their names are, and its plates name them instead.
  const atCloseQuarters = table.stage.scene.value.now.swings.flatMap(({ line: { who, whom = [] } }) => {
    const [striker, target] = [who, whom[0]].map((id) => standing.find((one) => one.id === id));
    return striker && target && tilesBetween(drawn(striker), drawn(target)) <= 1 ? [who, whom[0]] : [];
  });

  const tags = standing.map(({ id, token, at: [x, y] }) => {
    if (atCloseQuarters.includes(id)) return null;
    if (id !== view.turn && NUMBERED.test(token.name)) return null;
    const letters = [...token.name];
    const name = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : token.name;
    const [half, size] = [(Math.min(letters.length, MOST_LETTERS) * LETTER * height) / 2, token.size];
    const around = (across: number, down: number): Bounds => [across - half, down, across + half, down + height];
    const places = [
      around(x + size / 2, y + size - 0.05),
      around(x + size / 2, y - height),
      around(x + size + half, y + (size - height) / 2),
      around(x - half, y + (size - height) / 2),
    ];
    const place = places.find((it) => !taken.some((other) => overlap(it, other))) ?? (id === view.turn && places[0]);
    if (!place) return null;
    taken.push(place);
    // Browsers round very small font sizes, so the text is 100 high and scaled down.
    const transform = `translate(${place[0] + half}px, ${place[1]}px) scale(${height / 100})`;
    return (
      <text key={id} class={`name-tag ${sideClass(view, token.side)}`} y="80" style={{ transform }}>
        {name}
      </text>
    );
  });
  return <>{tags}</>;
}
