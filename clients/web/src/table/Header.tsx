import { Docket } from "../audit/contests/Docket";
import { Inquiry, ReplayLink } from "../audit/contests/Inquiry";
import { Alarm, Seal } from "../audit/proof/Seal";
import { Icon } from "../widgets/Icon";
import { muted, toggleSound } from "./attention";
import { useTable } from "./context";
import { isTv } from "./screen";
import { Trouble } from "./Trouble";
import { UndoRedo } from "./UndoRedo";

export function Header() {
  const table = useTable();
  const { title, phase, round, paused } = table.view;
  const stage = { staging: "Setting up", fighting: `Round ${round}`, ended: "Ended" }[phase];
  return (
    <header class="header">
      {table.isGm && (
        <a href="/" class="home">
          <img src="/static/icon.svg" alt="Lobby" width="26" height="26" />
        </a>
      )}
      <h1>{title}</h1>
      <span class="round">{paused ? `${stage}, paused` : stage}</span>
      <span class="seat-name">{table.seat.name}</span>
      {table.isGm && !isTv && <UndoRedo />}
      <Seal />
      <ReplayLink label="Replay" />
      {!isTv && (
        <button type="button" class="quiet" aria-label="Sound" aria-pressed={!muted.value} onClick={toggleSound}>
          <Icon name={muted.value ? "muted" : "sound"} />
        </button>
      )}
      {table.viewing && !isTv && (
        <p class="viewing">
          You see what {table.seat.name} sees. <a href={location.pathname}>Back to the GM’s screen</a>
        </p>
      )}
      <Trouble />
      <Alarm />
      <Docket />
      <Inquiry />
    </header>
  );
}
