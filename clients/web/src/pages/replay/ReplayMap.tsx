import { Lineup } from "../../features/lineup/Lineup";
import { embeddedPieces } from "../../map/pictures";
import { StaticMap } from "../../map/StaticMap";
import { CardStage, MapStage } from "../../map/stage/stages";
import { plainText } from "../../model/plainWords";
import type { Tile } from "../../model/tiles";
import { covers } from "../../model/tiles";
import { isUndone } from "../../model/undone";
import { UndoneText } from "../../ui/LineButton";
import type { ReplayFrame } from "./frameCache";
import { LineHighlight, MovementTrails, ReplayFog } from "./mapOverlays";
import { PickedCards } from "./PickedCards";
import type { Playback } from "./playback";
import { useReplayStage } from "./useReplayStage";

/** `ReplayMap` draws the map, or the cards in its place, at the current moment, with its line and its open interrupts as a caption. */
export function ReplayMap({ playback }: { playback: Playback }) {
  const frame = playback.frame.value;
  return frame ? <FrameView playback={playback} frame={frame} /> : <div class="map" />;
}

function FrameView({ playback, frame }: { playback: Playback; frame: ReplayFrame }) {
  const stage = useReplayStage(playback, frame);
  const showing = stage.showing("roomy");
  const { view, replayLine } = frame;
  const { viewer } = playback.outline.value;
  const action = view.tokens[replayLine?.who[0] ?? view.turn ?? ""]?.at;
  const undone = replayLine && isUndone(replayLine.line, playback.outline.value.rewinds);
  const text = replayLine ? plainText(replayLine.line) : "Nothing to tell.";
  const tap = (tile: Tile) => {
    const [id] = Object.entries(view.tokens).find(([, token]) => covers(token, tile)) ?? [];
    if (id) playback.toggleCombatant(id);
  };
  return (
    <>
      {view.no_map ? (
        <Lineup
          view={showing.view}
          follow={[...(replayLine?.who ?? []), view.turn]}
          marks={(id) => ({ pressed: id === playback.filter.value.who })}
          tap={(id) => playback.toggleCombatant(id)}
        >
          <CardStage {...showing} />
        </Lineup>
      ) : (
        <StaticMap
          view={showing.view}
          underway={stage.poses}
          over={(camera) => <MapStage {...showing} camera={camera} />}
          action={action}
          tap={tap}
          pieces={playback.source.server?.pieces(frame.moment.entry) ?? embeddedPieces}
        >
          {viewer.id !== "gm" && <ReplayFog source={playback.source} frame={frame} />}
          <MovementTrails frame={frame} />
          <LineHighlight tokens={(replayLine?.who ?? []).flatMap((id) => view.tokens[id] ?? [])} />
        </StaticMap>
      )}
      <PickedCards view={view} id={playback.filter.value.who ?? ""} />
      <div class="caption" data-moment={`${frame.moment.entry}.${frame.moment.line}`}>
        <ol class="interrupts" aria-label="Open interrupts">
          {view.chain.map((link, depth) => (
            <li key={`${depth} ${link}`}>{link}</li>
          ))}
        </ol>
        <p role="status">
          <b class={replayLine ? undefined : "faint"}>{undone ? <UndoneText text={text} /> : text}</b>
          {view.waiting && <span class="warning"> {view.waiting.text}</span>}
          {playback.missed === frame.moment.entry && (
            <span class="warning"> {viewer.name} was not told the line that the link names.</span>
          )}
        </p>
      </div>
    </>
  );
}
