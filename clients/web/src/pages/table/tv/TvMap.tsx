import { useMemo, useRef } from "preact/hooks";
import { servedPieces } from "../../../api/pieces";
import { Fog } from "../../../features/battlemap/Fog";
import { PointedTiles } from "../../../features/battlemap/overlays";
import { CameraView } from "../../../map/CameraView";
import { MapBackground } from "../../../map/MapBackground";
import { MapStage } from "../../../map/stage/stages";
import { Tokens } from "../../../map/Tokens";
import { describeToken } from "../../../model/combatants";
import { useTable } from "../../../state/context";
import { useFollowing } from "./following";
import { NameTags } from "./NameTags";

/** `TvMap` is the map on a screen that nobody touches. Its camera follows the action by itself. */
export function TvMap() {
  const table = useTable();
  const { view, id, secret, seat, stage } = table;
  const svg = useRef<SVGSVGElement>(null);
  const { camera, scale } = useFollowing(table, svg);
  const pieces = useMemo(() => servedPieces(id, secret, { as: seat.id }), [id, secret, seat.id]);
  const ground = useMemo(() => <MapBackground view={view} pieces={pieces} />, [view, pieces]);
  return (
    <div class={view.explored?.own ? "map fogged" : "map"}>
      <svg ref={svg} role="img" aria-label={["Map", ...Object.values(view.tokens).map(describeToken)].join(". ")}>
        <CameraView camera={camera}>
          {ground}
          <Fog />
          <Tokens view={stage.shown(view)} underway={stage.poses} />
          {scale > 0 && <NameTags scale={scale} />}
          <PointedTiles />
        </CameraView>
      </svg>
      <MapStage {...stage.showing("roomy")} camera={camera} />
    </div>
  );
}
