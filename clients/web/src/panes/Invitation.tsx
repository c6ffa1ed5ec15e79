import { useEffect, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { squares, type Tile } from "../map/tiles";
import { useTable } from "../table/context";
import type { Link } from "../wire/types";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function Invitation({ link, close }: { link: Link; close(): void }) {
  const seat = useTable().view.seats.find(({ id }) => id === link.seat);
  const dialog = useRef<HTMLDialogElement>(null);
  const address = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const url = new URL(link.url, location.href);
  useEffect(() => dialog.current?.showModal(), []);

  // Over plain http there is no `navigator.clipboard`.
  function copy() {
    address.current?.select();
    setCopied(document.execCommand("copy"));
  }

  return (
    <dialog class="invitation" ref={dialog} onClose={close} aria-label="Invitation">
      <h2>{seat?.name}</h2>
      <p class="faint">Whoever has this link has the seat. It is shown only now.</p>
      <QrCode text={url.href} />
      {LOOPBACK.test(url.hostname) && (
        <p class="warning">
          This link works on this computer only. To let phones in, start the server with <code>--lan</code>.
        </p>
      )}
      <input ref={address} readOnly aria-label="Link" value={url.href} onFocus={() => address.current?.select()} />
      <div class="chips">
        <button type="button" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </button>
        <a class="button" href={url.pathname + url.hash} target="_blank" rel="noopener">
          Open
        </a>
        {seat?.role === "spectator" && (
          <a class="button" href={`${url.pathname}?tv${url.hash}`} target="_blank" rel="noopener">
            Open for a TV
          </a>
        )}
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
      <path d={squares(dark)} />
    </svg>
  );
}
