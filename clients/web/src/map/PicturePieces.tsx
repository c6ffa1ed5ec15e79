import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PieceSource } from "../api/pieces";
import type { Piece } from "../wire/types";
import { placeOf } from "./pictures";

/** The server gives no more in one answer. A large map so comes in by parts. */
const MOST_AT_ONCE = 16;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 30_000;

interface Arrived {
  /** By place, the latest piece to have come for it. It is shown until the next has. */
  latest: Record<string, { name: string; address: string }>;
  /** The names that the last request did not bring. */
  failed: string[];
  failures: number;
}

const placeKey = ({ name, corners }: Piece) => `${placeOf(name)} ${corners}`;

/** `PicturePieces` draws what a side has explored of the map's picture. */
export function PicturePieces({ pieces, unit, source }: { pieces: Piece[]; unit: number; source: PieceSource }) {
  const latest = useArrived(pieces, source);
  // Each runs on under those to its right and below, so they are drawn in that order.
  const inOrder = [...pieces].sort(({ corners: a }, { corners: b }) => a[1] - b[1] || a[0] - b[0]);
  return (
    <g class="pieces">
      {inOrder.map((piece) => {
        const [left = 0, top = 0, right = 0, bottom = 0] = piece.corners.map((at) => at / unit);
        const shown = latest[placeKey(piece)];
        return (
          <image
            key={placeKey(piece)}
            class={shown?.name === piece.name ? undefined : "loading"}
            href={shown?.address}
            x={left}
            y={top}
            width={right - left}
            height={bottom - top}
            preserveAspectRatio="none"
          />
        );
      })}
    </g>
  );
}

/** Asks for all that a step has changed together, so that it is painted once. Those outdated meanwhile are skipped. */
function useArrived(pieces: Piece[], source: PieceSource): Arrived["latest"] {
  const [arrived, setArrived] = useState<Arrived>({ latest: {}, failed: [], failures: 0 });
  const asking = useRef(false);

  useLayoutEffect(() => {
    const wanted = pieces.filter((piece) => arrived.latest[placeKey(piece)]?.name !== piece.name);
    if (asking.current || wanted.length === 0) return;
    const batch = wanted.slice(0, MOST_AT_ONCE);
    async function ask() {
      asking.current = true;
      const addresses = await source(batch.map(({ name }) => name)).catch(() => undefined);
      asking.current = false;
      const [latest, failed] = [{ ...arrived.latest }, [] as string[]];
      for (const piece of batch) {
        const address = addresses?.[piece.name];
        if (address) latest[placeKey(piece)] = { name: piece.name, address };
        else failed.push(piece.name);
      }
      setArrived({ latest, failed, failures: failed.length > 0 ? arrived.failures + 1 : 0 });
    }
    if (batch.some(({ name }) => !arrived.failed.includes(name))) return void ask();
    const retry = setTimeout(ask, Math.min(FIRST_RETRY_MS * 2 ** (arrived.failures - 1), LAST_RETRY_MS));
    return () => clearTimeout(retry);
  }, [pieces, arrived]);

  return arrived.latest;
}
