import { useMemo } from "preact/hooks";
import { conditionCard } from "../model/cards";
import { describeToken, isOut, sideClass } from "../model/combatants";
import type { Tile } from "../model/tiles";
import { tileOf } from "../model/tiles";
import { IconPath } from "../ui/GameIcon";
import type { PawnProps } from "../ui/Pawn";
import { Nameplate, Pawn, Ring } from "../ui/Pawn";
import type { FallenView, Token, View } from "../wire/types";
import { pawnOf } from "./Portrait";

const HEALTH_BARS = { unhurt: 3, hurt: 2, "badly hurt": 1, down: 0, dead: 0 };
const MOST_CONDITIONS = 3;

interface Props {
  view: View;
  underway?: Record<string, Tile>;
  marks?(id: string): Record<string, boolean>;
}

/** `Tokens` draws the tokens of any view, live or past. */
export function Tokens({ view, underway, marks }: Props) {
  const fallenFirst = Object.entries(view.tokens).sort(([, a], [, b]) => Number(isOut(b)) - Number(isOut(a)));
  return (
    <>
      {view.fallen?.map((one) => (
        <Remembered key={`${one.at} ${one.name}`} one={one} side={sideClass(view, one.side)} />
      ))}
      {fallenFirst.map(([id, token]) => {
        const [x, y] = underway?.[id] ?? tileOf(token);
        const pawn = pawnOf(view, id, token);
        const icons = token.conditions.map((condition) => conditionCard(view, condition)?.icon);
        const states = Object.entries({
          out: isOut(token),
          concealed: token.hidden,
          active: id === view.turn,
          awaited: id === view.waiting?.on,
          ...marks?.(id),
        }).flatMap(([state, holds]) => (holds ? [state] : []));
        return (
          <g
            key={id}
            class={["token", pawn.color, ...states].join(" ")}
            data-id={id}
            data-at={String(token.at)}
            style={{ transform: `translate(${x}px, ${y}px) scale(${token.size})` }}
          >
            <CachedTokenShape token={token} pawn={pawn} icons={icons} />
          </g>
        );
      })}
    </>
  );
}

/** Draws somebody who is out of sight, as last seen. Nothing can be aimed at it, so taps go through. */
function Remembered({ one: { fate, ...one }, side }: { one: FallenView; side: string }) {
  const hands = { main_hand: null, off_hand: null, armor: null };
  const token: Token = {
    ...one,
    ...hands,
    hidden: false,
    conditions: [],
    health: fate === "yielded" ? "unhurt" : fate,
  };
  return (
    <g class={`token out ${side}`} pointer-events="none" transform={`translate(${one.at}) scale(${one.size})`}>
      <TokenShape token={token} pawn={{ name: one.name, icon: one.icon, color: side }} />
    </g>
  );
}

interface ShapeProps {
  token: Token;
  pawn: PawnProps;
  /** Those of its conditions. */
  icons?: (string | undefined)[];
}

/** Draws a token again only when it has changed. A patch keeps the objects of those that have not. */
function CachedTokenShape(props: ShapeProps) {
  const { token, pawn, icons } = props;
  return useMemo(() => <TokenShape {...props} />, [token, pawn.color, pawn.tag, String(icons)]);
}

/** Draws one token: its pawn, with its health, its conditions and its name. */
function TokenShape({ token, pawn, icons = [] }: ShapeProps) {
  const bars = HEALTH_BARS[token.health];
  const shown = icons.length > MOST_CONDITIONS ? icons.slice(0, MOST_CONDITIONS - 1) : icons;
  return (
    <g transform="scale(0.01)">
      <title>{describeToken(token)}</title>
      <Ring color={pawn.color} />
      <Pawn {...pawn} />
      {isOut(token) && <path class="cross" d="M27 27L73 73M73 27L27 73" />}
      {bars > 0 && bars < HEALTH_BARS.unhurt && (
        <g class={`vigor-${bars}`}>
          <rect class="lost" x="17" y="73" width="66" height="14" rx="7" />
          <rect class="left" x="20" y="76" width={20 * bars} height="8" rx="4" />
        </g>
      )}
      {icons.slice(0, MOST_CONDITIONS).map((icon, place) => (
        <g key={place} class="afflicted" transform={`translate(87 ${15 + 31 * place})`}>
          <circle r="17" />
          {place < shown.length ? (
            <IconPath name={icon} x={0} y={0} size={26} />
          ) : (
            <text y="8">+{icons.length - place}</text>
          )}
        </g>
      ))}
      <Nameplate name={token.name} size={token.size} />
    </g>
  );
}
