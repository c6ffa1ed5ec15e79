import { formatDateTime } from "../../lib/text";
import { useTable } from "../../state/context";
import { SendButton } from "../../ui/SendButton";
import type { Device, SeatView } from "../../wire/types";

/** `DeviceList` lists the devices that can open a seat, for the GM to tell apart, name and sign out. */
export function DeviceList({ seat }: { seat: SeatView }) {
  if (!seat.devices?.length) return <p class="faint">No device is signed in.</p>;
  return (
    <ul class="devices" aria-label={`Devices of ${seat.name}`}>
      {seat.devices.map((device) => (
        <Row key={device.id} seat={seat} device={device} />
      ))}
    </ul>
  );
}

function Row({ seat, device: { id, name, since } }: { seat: SeatView; device: Device }) {
  const table = useTable();
  const { online, own } = table.unlogged.devices.value;
  const here = online.filter((one) => one.seat === seat.id && one.device === id);
  const browsers = here.map(({ browser }) => browser).filter((browser) => browser && browser !== name);
  const isThis = seat.role === "gm" && id === own;
  const facts = [
    isThis
      ? "this device"
      : here.length === 0
        ? "not open"
        : browsers.length
          ? `open in ${browsers.join(", ")}`
          : "open",
    since && `since ${formatDateTime(since)}`,
  ];
  const send = (step: object) => table.act({ by: "gm", step: { seat: seat.id, device: id, ...step } });

  async function rename() {
    const typed = prompt("Call this device", name)?.trim().slice(0, 40);
    if (typed && typed !== name) await send({ do: "name_seat", name: typed });
  }

  const sure = () => confirm(`Sign out “${name}” from the seat of ${seat.name}? Its link stops working for good.`);
  return (
    <li>
      <span class="device">
        {name}
        <small>{facts.filter(Boolean).join(", ")}</small>
      </span>
      <SendButton class="quiet" aria-label={`Rename ${name}`} send={rename}>
        Rename
      </SendButton>
      {!isThis && (
        <SendButton aria-label={`Sign out ${name}`} send={async () => sure() && send({ do: "sign_out" })}>
          Sign out
        </SendButton>
      )}
    </li>
  );
}
