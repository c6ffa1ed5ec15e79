import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { describeToken } from "../model/combatants";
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
  tap?(tile: Tile): void;
  /** Drawn between the floor and the tokens. */
  children?: ComponentChildren;
}

/**
 * `StaticMap` draws any view of the table, present or past, and needs no connection. The replay and the verdict form
 * use it.
 */
export function StaticMap({ view, action, tap, children }: Props) {
  const { width, height } = view.map;
  const svg = useRef<SVGSVGElement>(null);
  const camera = useMemo(() => new Camera(), []);
  const places = Object.values(view.tokens).map((token) => `${describeToken(token)}, at ${token.at.join(", ")}.`);

  useEffect(() => (svg.current ? camera.attach(svg.current, [width, height]) : undefined), [camera, width, height]);
  // With nobody acting in sight, it opens on somebody rather than on an empty corner.
  useEffect(() => {
    const [anybody] = Object.values(view.tokens);
    if (anybody && !action) camera.follow(anybody.at);
  }, [camera]);
  useEffect(() => action && camera.follow(action), [camera, String(action)]);

  return (
    <div class="map">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: whatever a tap picks can also be typed in a field. */}
      <svg ref={svg} role="img" aria-label={["Map.", ...places].join(" ")} onClick={(at) => tap?.(camera.tileAt(at))}>
        <CameraView camera={camera}>
          <MapBackground view={view} />
          {children}
          <Tokens view={view} />
        </CameraView>
        <Rulers camera={camera} width={width} height={height} />
      </svg>
      <div class="zoom">
        <button type="button" aria-label="Show the whole map" onClick={() => camera.showAll()}>
          <Icon name="fit" />
        </button>
      </div>
    </div>
  );
}
