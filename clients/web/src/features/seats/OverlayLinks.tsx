import { useRef, useState } from "preact/hooks";

const OVERLAYS = [
  { part: "map", name: "The map", size: "1280 × 720" },
  { part: "order", name: "The turn order", size: "360 × 720" },
  { part: "blow", name: "The last blow", size: "1100 × 140" },
  { part: "interrupts", name: "Open interrupts", size: "640 × 420" },
];

/** `OverlayLinks` gives a spectator's link once for each overlay, with the size to give its source in OBS. */
export function OverlayLinks({ url }: { url: URL }) {
  return (
    <ul class="overlay-links" aria-label="Overlays">
      {OVERLAYS.map(({ part, name, size }) => {
        const href = new URL(`?tv=${part}${url.hash}`, url).href;
        return <OverlayLink key={href} href={href} name={name} size={size} />;
      })}
    </ul>
  );
}

function OverlayLink({ href, name, size }: { href: string; name: string; size: string }) {
  const address = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  return (
    <li>
      <p>
        <b>{name}</b> <small>{size}</small>
      </p>
      <input ref={address} readOnly aria-label={name} value={href} onFocus={() => address.current?.select()} />
      <button type="button" aria-label={`Copy: ${name}`} onClick={() => setCopied(copyFrom(address.current))}>
        {copied ? "Copied" : "Copy"}
      </button>
    </li>
  );
}

/** Copies a box's text, and returns whether it could. Over plain http there is no `navigator.clipboard`. */
export function copyFrom(input: HTMLInputElement | null): boolean {
  input?.select();
  return document.execCommand("copy");
}
