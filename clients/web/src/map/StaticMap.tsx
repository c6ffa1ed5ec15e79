import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { PieceSource } from "../api/pieces";
import { describeToken } from "../model/combatants";
import { knownBounds } from "../model/explored";
import type { Tile } from "../model/tiles";
import { Icon } from "../ui/Icon";
import type { View } from "../wire/types";
import { CameraView } from "./CameraView";
import { Camera } from "./camera";
import { MapBackground } from "./MapBackground";
import { Rulers } from "./Rulers";
import { Tokens } from "./Tokens";

interface Props {
  view: View;
  /** The tile to keep in sight. */
  action?: Tile;
  /** Where the picture comes from, for a view under fog. */
  pieces?: PieceSource;
  tap?(tile: Tile): void;
  /** Drawn between the floor and the tokens. */
  children?: ComponentChildren;
  /** Where to draw the tokens that are off their tiles. */
  underway?: Record<string, Tile>;
  /** Drawn over the map, in pixels. */
  over?(camera: Camera): ComponentChildren;
}

/**
 * `StaticMap` draws any view of the table, present or past, and needs no connection. The replay and the verdict form
 * use it.
 */
export function StaticMap({ view, action, pieces, tap, children, underway, over }: Props) {
  const { width, height } = view.map;
  const svg = useRef<SVGSVGElement>(null);
  const camera = useMemo(() => new Camera(), []);
  const places = Object.values(view.tokens).map((token) => `${describeToken(token)}, at ${token.at?.join(", ")}.`);

  useEffect(() => (svg.current ? camera.attach(svg.current, [width, height]) : undefined), [camera, width, height]);
  useEffect(() => camera.know(knownBounds(view.explored)), [camera, view.explored]);
  // With nobody acting in sight, it opens on somebody rather than on an empty corner.
  useEffect(() => {
    const [anybody] = Object.values(view.tokens);
    if (anybody?.at && !action) camera.follow(anybody.at);
  }, [camera]);
  useEffect(() => action && camera.follow(action), [camera, String(action)]);

  return (
    <div class={view.explored?.own ? "map fogged" : "map"}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: whatever a tap picks can also be typed in a field. */}
      <svg ref={svg} role="img" aria-label={["Map.", ...places].join(" ")} onClick={(at) => tap?.(camera.tileAt(at))}>
        <CameraView camera={camera}>
          <MapBackground view={view} pieces={pieces} />
          {children}
          <Tokens view={view} underway={underway} />
        </CameraView>
        <Rulers camera={camera} width={width} height={height} />
      </svg>
      {over?.(camera)}
      <div class="zoom">
        <button type="button" aria-label="Show the whole map" onClick={() => camera.showAll()}>
          <Icon name="fit" />
        </button>
      </div>
    </div>
  );
}
