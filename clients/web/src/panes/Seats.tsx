import { useState } from "preact/hooks";
import { useTable } from "../table/context";
import { lineup, PARTY } from "../table/sides";
import { Badge } from "../widgets/Badge";
import { Check } from "../widgets/Check";
import type { Invite, Link, SeatView } from "../wire/types";
import { Invitation } from "./Invitation";

type Request = Omit<Invite, "type" | "id">;

export function Seats() {
  const table = useTable();
  const [link, setLink] = useState<Link | null>(null);
  const guests = table.view.seats.filter(({ role }) => role !== "gm");
  const unseated = lineup(table.view).filter(([id, { side }]) => side === PARTY && table.runs(id));

  async function invite(request: Request) {
    const reply = await table.ask({ type: "invite", ...request });
    if (reply?.type === "link") setLink(reply);
    else table.notice.value = reply?.text ?? "No link can be made while the connection is lost.";
  }

  return (
    <>
      <button type="button" class="option primary" onClick={() => invite({ open: true })}>
        <b>Show the QR code</b>
        <small>Players scan it and pick a character</small>
      </button>
      {table.view.inviting && (
        <button type="button" onClick={() => table.act({ by: "gm", step: { do: "close_invitation" } })}>
          Close the invitation
        </button>
      )}
      {guests.length > 0 && <h3>Seated</h3>}
      <ul class="rows" aria-label="Seated">
        {guests.map((seat) => (
          <Guest key={seat.id} seat={seat} invite={invite} />
        ))}
      </ul>
      <h3>A link for one seat</h3>
      <ul class="rows">
        {unseated.map(([id, token]) => (
          <li key={id}>
            <Badge token={token} />
            <b>{token.name}</b>
            <button type="button" aria-label={`Invite ${token.name}`} onClick={() => invite({ combatants: [id] })}>
              Invite
            </button>
          </li>
        ))}
        <li>
          <b>A spectator or a TV</b>
          <button type="button" aria-label="Invite a spectator" onClick={() => invite({ role: "spectator" })}>
            Invite
          </button>
        </li>
      </ul>
      <details>
        <summary>One player, several combatants</summary>
        <Combatants label="Invite their player" ticked={[]} submit={(combatants) => invite({ combatants })} />
      </details>
      {link && <Invitation link={link} close={() => setLink(null)} />}
    </>
  );
}

function Combatants({ label, ticked, submit }: { label: string; ticked: string[]; submit(ids: string[]): void }) {
  const { view } = useTable();
  const [combatants, setCombatants] = useState(ticked.filter((id) => id in view.tokens));
  const tick = (id: string, on: boolean) =>
    setCombatants(on ? [...combatants, id] : combatants.filter((other) => other !== id));

  function send() {
    submit(combatants);
    setCombatants([]);
  }

  return (
    <div>
      {lineup(view).map(([id, { name }]) => (
        <Check key={id} checked={combatants.includes(id)} set={(on) => tick(id, on)}>
          {name}
        </Check>
      ))}
      <button type="button" disabled={combatants.length + ticked.length === 0} onClick={send}>
        {label}
      </button>
    </div>
  );
}

function Guest({ seat: { id, name, combatants }, invite }: { seat: SeatView; invite(request: Request): void }) {
  const table = useTable();
  const [moving, setMoving] = useState(false);
  const presence = table.asides.present.value?.includes(id) ? "online" : "offline";

  function revoke() {
    if (confirm(`Revoke the seat of ${name}? Its links stop working.`)) {
      table.act({ by: "gm", step: { do: "revoke", seat: id } });
    }
  }

  function move(combatants: string[]) {
    setMoving(false);
    table.act({ by: "gm", step: { do: "move_seat", seat: id, combatants } });
  }

  return (
    <li class="guest">
      <p>
        <b>{name}</b> <span class={`presence is-${presence}`}>{presence}</span>
      </p>
      <div class="chips">
        <a class="button" aria-label={`View as ${name}`} href={`?as=${id}`}>
          View as
        </a>
        <button type="button" aria-label={`Move ${name}`} aria-expanded={moving} onClick={() => setMoving(!moving)}>
          Move
        </button>
        <button type="button" aria-label={`New link for ${name}`} onClick={() => invite({ seat: id })}>
          New link
        </button>
        <button type="button" aria-label={`Revoke ${name}`} onClick={revoke}>
          Revoke
        </button>
      </div>
      {moving && <Combatants label="Give the seat these" ticked={combatants} submit={move} />}
    </li>
  );
}
