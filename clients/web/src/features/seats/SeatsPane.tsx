import { useState } from "preact/hooks";
import { duration } from "../../lib/text";
import { Portrait } from "../../map/Portrait";
import { inTurnOrder, PARTY } from "../../model/combatants";
import { useTable } from "../../state/context";
import { Checkbox } from "../../ui/Checkbox";
import { SendButton } from "../../ui/SendButton";
import type { Invite, Link, SeatView } from "../../wire/types";
import { DelayedInvite } from "./DelayedInvite";
import { DeviceList } from "./DeviceList";
import { InvitationDialog } from "./InvitationDialog";

type RequestLink = (request: Omit<Invite, "type" | "id">) => Promise<void>;

/** `SeatsPane` shows the GM who is at the table and on which devices, and makes the links that let more in. */
export function SeatsPane() {
  const table = useTable();
  const [link, setLink] = useState<Link | null>(null);
  const guests = table.view.seats.filter(({ role }) => role !== "gm");
  const spectators = guests.filter(({ role }) => role === "spectator").length;
  const unseated = inTurnOrder(table.view).filter(([id, { side }]) => side === PARTY && table.runs(id));

  const invite: RequestLink = async (request) => {
    const reply = await table.ask({ type: "invite", ...request });
    if (reply?.type === "link") setLink(reply);
    else table.notice.value = reply?.text ?? "No link can be made while the connection is lost.";
  };

  const revokeSpectators = async () =>
    confirm(`Revoke all ${spectators} spectators’ seats, any TV’s too? Their links stop working.`) &&
    table.act({ by: "gm", step: { do: "revoke_spectators" } });

  return (
    <>
      <SendButton class="option primary" send={() => invite({ open: true })}>
        <b>Show the QR code</b>
        <small>Players scan it and pick a character</small>
      </SendButton>
      {table.view.inviting && (
        <SendButton send={() => table.act({ by: "gm", step: { do: "close_invitation" } })}>
          Close the invitation
        </SendButton>
      )}
      {guests.length > 0 && <h3>Seated</h3>}
      {spectators > 2 && <SendButton send={revokeSpectators}>Revoke all spectators</SendButton>}
      <ul class="rows" aria-label="Seated">
        {guests.map((seat) => (
          <SeatRow key={seat.id} seat={seat} invite={invite} />
        ))}
      </ul>
      <h3>A link for one seat</h3>
      <ul class="rows">
        {unseated.map(([id, token]) => (
          <li key={id}>
            <Portrait view={table.view} id={id} />
            <b>{token.name}</b>
            <SendButton aria-label={`Invite ${token.name}`} send={() => invite({ combatants: [id] })}>
              Invite
            </SendButton>
          </li>
        ))}
        <li>
          <b>A spectator or a TV</b>
          <SendButton aria-label="Invite a spectator" send={() => invite({ role: "spectator" })}>
            Invite
          </SendButton>
        </li>
        <li>
          <b>A TV on this device</b>
          <a
            class="button"
            href="?tv"
            target="_blank"
            rel="noopener"
            aria-label="Open the TV here"
            title="It shows only what a spectator sees"
          >
            Open
          </a>
        </li>
      </ul>
      <details>
        <summary>One player, several combatants</summary>
        <CombatantPicker label="Invite their player" submit={(combatants, share) => invite({ combatants, share })} />
      </details>
      <DelayedInvite invite={invite} />
      <OwnDevices invite={invite} />
      {link && <InvitationDialog link={link} close={() => setLink(null)} />}
    </>
  );
}

interface PickerProps {
  label: string;
  /** The seat that is being moved. */
  seat?: SeatView;
  submit(combatants: string[], share: boolean): Promise<unknown>;
}

/** Picks a seat's combatants, and says first which other seats would lose them. */
function CombatantPicker({ label, seat, submit }: PickerProps) {
  const { view } = useTable();
  const had = seat?.combatants ?? [];
  const [combatants, setCombatants] = useState(had.filter((id) => id in view.tokens));
  const [share, setShare] = useState(false);
  const tick = (id: string, on: boolean) =>
    setCombatants(on ? [...combatants, id] : combatants.filter((other) => other !== id));
  const taken = combatants.filter((id) => !had.includes(id) && view.seats.some((one) => one.combatants.includes(id)));
  const names = taken.map((id) => view.tokens[id]?.name).join(" and ");

  async function send() {
    await submit(combatants, share && taken.length > 0);
    setCombatants([]);
    setShare(false);
  }

  return (
    <div>
      {inTurnOrder(view).map(([id, { name }]) => (
        <Checkbox key={id} checked={combatants.includes(id)} set={(on) => tick(id, on)}>
          {name}
        </Checkbox>
      ))}
      {taken.length > 0 && (
        <>
          <p class="warning">
            {share ? `Both seats will play ${names}.` : `The seat that plays ${names} now will stop doing so.`}
          </p>
          <Checkbox checked={share} set={setShare}>
            Share with that seat
          </Checkbox>
        </>
      )}
      <SendButton disabled={combatants.length + had.length === 0} send={send}>
        {label}
      </SendButton>
    </div>
  );
}

function SeatRow({ seat, invite }: { seat: SeatView; invite: RequestLink }) {
  const { id, name, person, devices, delay, sees_all } = seat;
  const table = useTable();
  const [moving, setMoving] = useState(false);
  const presence = table.unlogged.onlineSeats.value?.includes(id) ? "online" : "offline";
  const send = (step: object) => table.act({ by: "gm", step: { seat: id, ...step } });

  const revoke = async () => confirm(`Revoke the seat of ${name}? Its links stop working.`) && send({ do: "revoke" });
  const relink = async () =>
    (!devices?.length || confirm(`Make a new link for ${name}? The seat’s present devices are signed out.`)) &&
    invite({ seat: id });

  async function rename() {
    const typed = prompt("The name of whoever has this seat", person)?.trim().slice(0, 40);
    if (typed && typed !== person) await send({ do: "name_seat", name: typed });
  }

  async function move(combatants: string[], share: boolean) {
    if (await send({ do: "move_seat", combatants, share })) setMoving(false);
  }

  return (
    <li class="guest">
      <p>
        <b>{name}</b> {person && person !== name && `(${person})`}{" "}
        <span class={`presence is-${presence}`}>{presence}</span>
      </p>
      {delay ? (
        <p class="faint">
          {duration(delay)} behind{sees_all && ", and sees hidden foes"}
        </p>
      ) : null}
      <DeviceList seat={seat} />
      <div class="chips">
        <a class="button" aria-label={`View as ${name}`} href={`?as=${id}`}>
          View as
        </a>
        {!delay && (
          <button type="button" aria-label={`Move ${name}`} aria-expanded={moving} onClick={() => setMoving(!moving)}>
            Move
          </button>
        )}
        <SendButton aria-label={`Name ${name}`} send={rename}>
          Name
        </SendButton>
        <SendButton aria-label={`New link for ${name}`} send={relink}>
          New link
        </SendButton>
        <SendButton aria-label={`Add a device for ${name}`} send={() => invite({ seat: id, add: true })}>
          Add a device
        </SendButton>
        <SendButton aria-label={`Revoke ${name}`} send={revoke}>
          Revoke
        </SendButton>
      </div>
      {moving && <CombatantPicker label="Give the seat these" seat={seat} submit={move} />}
    </li>
  );
}

function OwnDevices({ invite }: { invite: RequestLink }) {
  const table = useTable();
  const signOutOthers = async () =>
    confirm("Sign out every other GM device? Whoever has the host key can still reopen the table.") &&
    table.act({ by: "gm", step: { do: "revoke", seat: "gm" } });
  return (
    <section class="guest">
      <h3>The GM’s devices</h3>
      <DeviceList seat={table.seat} />
      <div class="chips">
        <SendButton aria-label="Add a device for the GM" send={() => invite({ seat: "gm", add: true })}>
          Add a device
        </SendButton>
        {(table.seat.devices?.length ?? 0) > 1 && <SendButton send={signOutOthers}>Sign out the others</SendButton>}
      </div>
    </section>
  );
}
