import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PieceSource } from "../api/pieces";
import type { Piece } from "../wire/types";
import { placeOf } from "./pictures";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 30_000;

/** `PicturePieces` draws what a side has explored of the map's picture. */
export function PicturePieces({ pieces, unit, source }: { pieces: Piece[]; unit: number; source: PieceSource }) {
  // Each runs on under those to its right and below, so they are drawn in that order.
  const inOrder = [...pieces].sort(({ corners: a }, { corners: b }) => a[1] - b[1] || a[0] - b[0]);
  return (
    <g class="pieces">
      {inOrder.map((piece) => (
        <PieceImage key={`${placeOf(piece.name)} ${piece.corners}`} piece={piece} unit={unit} source={source} />
      ))}
    </g>
  );
}

/** Shows the latest piece to have arrived for one place. It asks for one at a time, and skips those outdated meanwhile. */
function PieceImage({ piece, unit, source }: { piece: Piece; unit: number; source: PieceSource }) {
  const [last, setLast] = useState<{ name?: string; address?: string; failed?: string; failures: number }>({
    failures: 0,
  });
  const asking = useRef(false);
  const { name } = piece;

  useLayoutEffect(() => {
    if (asking.current || last.name === name) return;
    async function ask() {
      asking.current = true;
      const address = await source(name).catch(() => undefined);
      asking.current = false;
      setLast(address ? { name, address, failures: 0 } : { ...last, failed: name, failures: last.failures + 1 });
    }
    if (last.failed !== name) return void ask();
    const retry = setTimeout(ask, Math.min(FIRST_RETRY_MS * 2 ** (last.failures - 1), LAST_RETRY_MS));
    return () => clearTimeout(retry);
  }, [name, last]);

  const [left = 0, top = 0, right = 0, bottom = 0] = piece.corners.map((at) => at / unit);
  return (
    <image
      class={last.name === name ? undefined : "loading"}
      href={last.address}
      x={left}
      y={top}
      width={right - left}
      height={bottom - top}
      preserveAspectRatio="none"
    />
  );
}
