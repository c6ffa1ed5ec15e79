import { useMemo } from "preact/hooks";
import { describeToken, initials, isOut, PARTY, sideClass } from "../model/combatants";
import type { Tile } from "../model/tiles";
import { tileOf } from "../model/tiles";
import type { FallenView, Token, View } from "../wire/types";
import { pictureAddress } from "./pictures";

const HEALTH_BARS = { unhurt: 3, hurt: 2, "badly hurt": 1, down: 0, dead: 0 };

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
            class={["token", sideClass(view, token.side), ...states].join(" ")}
            data-id={id}
            data-at={String(token.at)}
            style={{ transform: `translate(${x}px, ${y}px) scale(${token.size})` }}
          >
            <CachedTokenShape token={token} />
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
      <TokenShape token={token} />
    </g>
  );
}

/** Draws a token again only when it has changed. A patch keeps the objects of those that have not. */
function CachedTokenShape({ token }: { token: Token }) {
  return useMemo(() => <TokenShape token={token} />, [token]);
}

/** Draws one token, a hundred units wide, because browsers round very small font sizes. */
function TokenShape({ token }: { token: Token }) {
  const corner = token.side === PARTY ? 50 : 16;
  const letters = initials(token.name);
  const bars = HEALTH_BARS[token.health];
  return (
    <g transform="scale(0.01)">
      <title>{describeToken(token)}</title>
      <rect class="ring" x="1" y="1" width="98" height="98" rx={corner + 8} />
      <rect class="body" x="10" y="10" width="80" height="80" rx={corner} />
      <text x="50" y="62" class={letters.length > 2 ? "long" : undefined}>
        {letters}
      </text>
      {token.picture && (
        <image
          class="likeness"
          href={pictureAddress(token.picture)}
          x="16"
          y="16"
          width="68"
          height="68"
          preserveAspectRatio="xMidYMid slice"
        />
      )}
      {isOut(token) && <path class="cross" d="M24 24L76 76M76 24L24 76" />}
      {bars > 0 && bars < HEALTH_BARS.unhurt && (
        <g class={`vigor-${bars}`}>
          <rect class="lost" x="17" y="78" width="66" height="14" rx="7" />
          <rect class="left" x="20" y="81" width={20 * bars} height="8" rx="4" />
        </g>
      )}
      {token.conditions.length > 0 && <circle class="afflicted" cx="82" cy="18" r="12" />}
    </g>
  );
}
