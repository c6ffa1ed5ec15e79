import { useEffect, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { storedSignal } from "../../lib/localStorage";
import type { Tile } from "../../model/tiles";
import { tilesPath } from "../../model/tiles";
import { useTable } from "../../state/context";
import type { Link } from "../../wire/types";
import { DelayWarning } from "./DelayedInvite";
import { copyFrom, OverlayLinks } from "./OverlayLinks";
import { SeatClaims } from "./SeatClaims";

const pickedHost = storedSignal("counterturn.linkHost", "");
const SCREENS = { "Phone or desktop": "", TV: "?tv", OBS: "?tv=clear" };

/** `InvitationDialog` shows a seat's link or the open invitation, as a QR code and as text. */
export function InvitationDialog({ link, close }: { link: Link; close(): void }) {
  const { view, unlogged } = useTable();
  const seat = view.seats.find(({ id }) => id === link.seat);
  const arrived = view.seats.filter(({ id, role }) => role === "player" && unlogged.onlineSeats.value?.includes(id));
  const dialog = useRef<HTMLDialogElement>(null);
  const address = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const [screen, setScreen] = useState("");
  const urls = [link.url, ...(link.others ?? [])].map((text) => new URL(text));
  const url = urls.find(({ host }) => host === pickedHost.value) ?? new URL(link.url);
  url.search = screen;
  useEffect(() => dialog.current?.showModal(), []);

  function pickHost(host: string) {
    pickedHost.value = host;
    setCopied(false);
  }

  return (
    <dialog class="invitation" ref={dialog} onClose={close} aria-label="Invitation">
      <h2>{link.seat ? seat?.name : "Scan to join"}</h2>
      <p class="faint">
        {link.seat
          ? `Whoever has this link has the seat${seat?.role === "gm" ? ", and sees every secret" : ""}. It is shown only now.`
          : "Anybody with this can take a free character or watch, until you close the invitation."}
      </p>
      {seat?.role === "spectator" && (
        <div class="segments">
          {Object.entries(SCREENS).map(([label, search]) => (
            <button type="button" key={label} aria-pressed={search === screen} onClick={() => setScreen(search)}>
              {label}
            </button>
          ))}
        </div>
      )}
      {seat && <DelayWarning {...seat} />}
      {screen === SCREENS.OBS ? (
        <>
          <p class="faint">Add each as a Browser source of that size. All are transparent.</p>
          <OverlayLinks url={url} />
          <p class="overlay-all">
            <b>All in one</b> <small>1920 × 1080</small>
          </p>
        </>
      ) : (
        <QrCode text={url.href} />
      )}
      {urls.length > 1 && (
        <label class="faint">
          If phones cannot open it, try another address{" "}
          <select value={url.host} onChange={({ currentTarget }) => pickHost(currentTarget.value)}>
            {urls.map(({ host }) => (
              <option key={host}>{host}</option>
            ))}
          </select>
        </label>
      )}
      {link.local && screen !== SCREENS.OBS && (
        <p class="warning">
          This link works on this computer only. To let phones in, start the server with <code>--lan</code>, or behind a
          tunnel with <code>--public-url</code>.
        </p>
      )}
      {!link.seat && <p role="status">{arrived.length > 0 && `Here: ${arrived.map(({ name }) => name).join(", ")}`}</p>}
      <SeatClaims />
      <input ref={address} readOnly aria-label="Link" value={url.href} onFocus={() => address.current?.select()} />
      <div class="chips">
        <button type="button" onClick={() => setCopied(copyFrom(address.current))}>
          {copied ? "Copied" : "Copy"}
        </button>
        <a class="button" href={location.pathname + url.search + url.hash} target="_blank" rel="noopener">
          Open
        </a>
        <button type="button" class="primary" onClick={() => dialog.current?.close()}>
          Done
        </button>
      </div>
    </dialog>
  );
}

function QrCode({ text }: { text: string }) {
  const { size, data: rows } = encode(text, { border: 3 });
  const dark = rows.flatMap((row, y) => row.flatMap((isDark, x): Tile[] => (isDark ? [[x, y]] : [])));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={tilesPath(dark)} />
    </svg>
  );
}
