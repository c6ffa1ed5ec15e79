import { PARTY, sideClass } from "../model/combatants";
import { Pawn } from "../ui/Pawn";
import { TokenBadge } from "../ui/TokenBadge";
import type { SmallPawn, Thumbnail } from "../wire/types";
import { Doorway, spanAcross } from "./Doorway";
import { Terrain } from "./Terrain";

const MOST_CARDS = 4;

interface Props {
  /** Until it has come, its place is kept empty. */
  thumbnail?: Thumbnail | null;
  /** The address of the map's own picture, if it has one. */
  address?: string;
}

/** `ThumbnailView` draws an encounter small: a part of its map with the pawns, or with no map, its cards. */
export function ThumbnailView({ thumbnail, address }: Props) {
  const { pawns = [], map, doors = [], window } = thumbnail ?? {};
  const tokens = Object.fromEntries(pawns.entries());
  const looks = ({ name, icon, side }: SmallPawn) => ({
    name,
    icon: icon ?? undefined,
    color: sideClass({ tokens }, side),
  });
  const cards = (some: SmallPawn[]) => (
    <span class="small-cards">
      {some.slice(0, MOST_CARDS).map((one, place) => (
        <span key={place} class={`${looks(one).color} ${one.out ? "out" : ""}`}>
          <TokenBadge {...looks(one)} />
          <span>{one.name}</span>
        </span>
      ))}
    </span>
  );
  return (
    <span class="thumbnail on-table" aria-hidden="true">
      {map && window ? (
        <svg viewBox={window.join(" ")} preserveAspectRatio="xMidYMid slice" aria-hidden="true">
          <Terrain map={map} address={address} />
          {doors.map(({ at, span, closed }) => (
            <Doorway
              key={`${at} ${span}`}
              state={closed ? "closed" : "open"}
              span={span?.map((length) => length / map.unit) ?? spanAcross(at, map.solid)}
            />
          ))}
          {pawns.map((one, place) => (
            <g
              key={place}
              class={`${looks(one).color} ${one.out ? "out" : ""}`}
              transform={`translate(${one.at}) scale(${(one.size ?? 1) / 100}) translate(-8 -10) scale(1.16)`}
            >
              <Pawn {...looks(one)} />
            </g>
          ))}
        </svg>
      ) : (
        <>
          {cards(pawns.filter(({ side }) => side === PARTY))}
          {cards(pawns.filter(({ side }) => side !== PARTY))}
        </>
      )}
    </span>
  );
}
