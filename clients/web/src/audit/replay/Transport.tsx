import { useMemo } from "preact/hooks";
import { Icon, type IconName } from "../../widgets/Icon";
import type { Outline } from "../../wire/types";
import { LAST_LINE } from "./address";
import { PACES_MS, type Projector, type Unit } from "./projector";

/** With more than this, round marks would run together. */
const MOST_MARKS = 60;

export function Transport({ projector }: { projector: Projector }) {
  const outline = projector.outline.value;
  const moment = projector.moment.value;
  const unit = projector.unit.value;
  const playing = projector.playing.value;
  const round = projector.frame.value?.view.round;
  const place = `${round ? `Round ${round}` : "Setting up"}, entry ${moment.entry} of ${outline.last}`;
  const marks = useMemo(() => <Marks outline={outline} />, [outline]);
  return (
    <section class="transport" aria-label="Playback">
      <div class="scrubber">
        {marks}
        <input
          type="range"
          aria-label="Entry"
          aria-valuetext={place}
          min={outline.first}
          max={outline.last}
          value={moment.entry}
          onInput={(event) => projector.seek({ entry: event.currentTarget.valueAsNumber, line: LAST_LINE })}
        />
      </div>
      <p class="place">
        {projector.isLive && projector.following.value && <b class="live">Live</b>} {place}
      </p>
      <div class="keys" data-repeats>
        <Key glyph="start" label="To the start" shortcut="Home" press={() => projector.toStart()} />
        <Key glyph="back" label={`Previous ${unit}`} shortcut="ArrowLeft" press={() => projector.step(-1)} />
        <Key
          glyph={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          press={() => projector.togglePlay()}
        />
        <Key glyph="forward" label={`Next ${unit}`} shortcut="ArrowRight" press={() => projector.step(1)} />
        <Key
          glyph="end"
          label={projector.isLive ? "Follow the table" : "To the end"}
          shortcut="End"
          press={() => projector.toEnd()}
        />
      </div>
      <select
        aria-label="Step by"
        value={unit}
        onChange={(event) => {
          projector.unit.value = event.currentTarget.value as Unit;
        }}
      >
        {Object.keys(PACES_MS).map((name) => (
          <option key={name} value={name}>
            By {name}
          </option>
        ))}
      </select>
    </section>
  );
}

interface KeyProps {
  glyph: IconName;
  label: string;
  shortcut: string;
  press(): void;
}

function Key({ glyph, label, shortcut, press }: KeyProps) {
  return (
    <button
      type="button"
      class={shortcut === "Space" ? "primary" : undefined}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      title={`${label} (${shortcut.replace("Arrow", "")})`}
      onClick={press}
    >
      <Icon name={glyph} />
    </button>
  );
}

/** The track: a tick where each round begins, and a bar under what was undone. */
function Marks({ outline: { first, last, landmarks, rewinds } }: { outline: Outline }) {
  const rounds = landmarks.filter(({ turn }) => turn === null);
  const ticks = rounds.filter((_, index) => index % Math.ceil(rounds.length / MOST_MARKS) === 0);
  return (
    <svg viewBox={`${first} 0 ${Math.max(1, last - first)} 10`} preserveAspectRatio="none" aria-hidden="true">
      <path class="track" d={`M${first} 5H${Math.max(last, first + 1)}`} />
      <path class="taken-back" d={rewinds.map(([from, to]) => `M${from + 0.5} 5H${to - 0.5}`).join("")} />
      <path class="ticks" d={ticks.map(({ entry }) => `M${entry} 2v6`).join("")} />
    </svg>
  );
}
