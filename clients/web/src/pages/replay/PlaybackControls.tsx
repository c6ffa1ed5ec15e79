import { useMemo } from "preact/hooks";
import { LAST_LINE } from "../../state/replayAddress";
import type { IconName } from "../../ui/Icon";
import { Icon } from "../../ui/Icon";
import type { Outline, View } from "../../wire/types";
import type { Playback, StepUnit } from "./playback";
import { PACES_MS } from "./playback";

/** With more than this, round marks would run together. */
const MOST_MARKS = 60;

/** `PlaybackControls` holds the timeline, and the buttons that play and step. */
export function PlaybackControls({ playback }: { playback: Playback }) {
  const outline = playback.outline.value;
  const moment = playback.moment.value;
  const unit = playback.unit.value;
  const playing = playback.playing.value;
  const place = `${stageOf(playback.frame.value?.view)}, entry ${moment.entry} of ${outline.last}`;
  const marks = useMemo(() => <Timeline outline={outline} />, [outline]);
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
          onInput={(event) => playback.seek({ entry: event.currentTarget.valueAsNumber, line: LAST_LINE })}
        />
      </div>
      <p class="place">
        {playback.isLive && playback.following.value && <b class="live">Live</b>} {place}
      </p>
      <div class="keys" data-repeats>
        <PlaybackButton icon="start" label="To the start" shortcut="Home" press={() => playback.toStart()} />
        <PlaybackButton icon="back" label={`Previous ${unit}`} shortcut="ArrowLeft" press={() => playback.step(-1)} />
        <PlaybackButton
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          press={() => playback.togglePlay()}
        />
        <PlaybackButton icon="forward" label={`Next ${unit}`} shortcut="ArrowRight" press={() => playback.step(1)} />
        <PlaybackButton
          icon="end"
          label={playback.isLive ? "Follow the table" : "To the end"}
          shortcut="End"
          press={() => playback.toEnd()}
        />
      </div>
      <select
        aria-label="Step by"
        value={unit}
        onChange={(event) => {
          playback.unit.value = event.currentTarget.value as StepUnit;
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

interface ButtonProps {
  icon: IconName;
  label: string;
  shortcut: string;
  press(): void;
}

function PlaybackButton({ icon, label, shortcut, press }: ButtonProps) {
  return (
    <button
      type="button"
      class={shortcut === "Space" ? "primary" : undefined}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      title={`${label} (${shortcut.replace("Arrow", "")})`}
      onClick={press}
    >
      <Icon name={icon} />
    </button>
  );
}

function stageOf(view: View | undefined): string {
  if (!view?.round) return view && view.phase !== "staging" ? "Exploring" : "Setting up";
  return view.fights_over ? `Fight ${view.fights_over + 1}, round ${view.round}` : `Round ${view.round}`;
}

/** The track: a tick where each round begins, and a bar under what was undone. */
function Timeline({ outline: { first, last, landmarks, rewinds } }: { outline: Outline }) {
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
