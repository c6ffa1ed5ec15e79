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
      <h3>Invite</h3>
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
      <SeveralCombatants invite={invite} />
      {guests.length > 0 && <h3>Seated</h3>}
      <ul class="rows">
        {guests.map((seat) => (
          <Guest key={seat.id} seat={seat} invite={invite} />
        ))}
      </ul>
      {link && <Invitation link={link} close={() => setLink(null)} />}
    </>
  );
}

function SeveralCombatants({ invite }: { invite(request: Request): void }) {
  const { view } = useTable();
  const [combatants, setCombatants] = useState<string[]>([]);
  const tick = (id: string, on: boolean) =>
    setCombatants(on ? [...combatants, id] : combatants.filter((c) => c !== id));

  function submit() {
    invite({ combatants });
    setCombatants([]);
  }

  return (
    <details>
      <summary>One player, several combatants</summary>
      {lineup(view).map(([id, { name }]) => (
        <Check key={id} checked={combatants.includes(id)} set={(on) => tick(id, on)}>
          {name}
        </Check>
      ))}
      <button type="button" disabled={combatants.length === 0} onClick={submit}>
        Invite their player
      </button>
    </details>
  );
}

function Guest({ seat: { id, name }, invite }: { seat: SeatView; invite(request: Request): void }) {
  const table = useTable();

  function revoke() {
    if (confirm(`Revoke the seat of ${name}? Its links stop working.`)) {
      table.act({ by: "gm", step: { do: "revoke", seat: id } });
    }
  }

  return (
    <li>
      <b>{name}</b>
      <button type="button" aria-label={`New link for ${name}`} onClick={() => invite({ seat: id })}>
        New link
      </button>
      <button type="button" aria-label={`Revoke ${name}`} onClick={revoke}>
        Revoke
      </button>
    </li>
  );
}
